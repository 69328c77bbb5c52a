//! Listing the positions that meet the goal.

use std::cmp::Reverse;

use slidewise_core::CompactSort;

use super::layout::{CellSet, Group, Layout, Place};

/// The places that can be tried in the time that a search spends on one state.
const TRIES_PER_STATE: usize = 32;

impl Layout {
    /// Whether some target could not be filled even if the pieces never got in each other's way.
    pub(crate) fn has_unreachable_target(&self) -> bool {
        self.groups.iter().any(|group| group.targets.len() > group.pieces)
    }

    /// Every way to fill the targets and put the other pieces down around them, or `None` if that
    /// is more than about `limit` states' work. Not all of them need be reachable.
    pub(crate) fn goals<T>(&self, limit: usize, state: impl Fn(&[Place]) -> T) -> Option<Vec<T>> {
        let mut goals = Vec::new();
        if self.has_unreachable_target() {
            return Some(goals);
        }
        let mut placed: Vec<_> = self.targets().collect();
        let mut covered = CellSet::of(self, placed.iter().copied());
        let (fixed, loose) = (placed.len(), self.loose_pieces());
        let mut tries = limit.saturating_mul(TRIES_PER_STATE).saturating_add(self.places.len());

        // Backtracking, in which like pieces take rising places so that each set comes up once.
        let mut lowest = 0;
        loop {
            let found = match loose.get(placed.len() - fixed) {
                Some(group) => {
                    let (from, end) = (lowest.max(group.places.start), group.places.end);
                    let found = (from..end).find(|&place| !covered.overlaps(self, place));
                    tries = tries.checked_sub((found.unwrap_or(end) - from) as usize + 1)?;
                    found
                }
                None if goals.len() == limit => return None,
                None => {
                    goals.push(state(&placed));
                    None
                }
            };
            match found {
                Some(place) => {
                    covered.toggle(self, place);
                    placed.push(place);
                    let has_twin = loose
                        .get(placed.len() - fixed)
                        .is_some_and(|next| next.places.contains(&place));
                    lowest = if has_twin { place + 1 } else { 0 };
                }
                None if placed.len() == fixed => return Some(goals),
                None => {
                    let place = placed.pop()?;
                    covered.toggle(self, place);
                    lowest = place + 1;
                }
            }
        }
    }

    /// The group of each piece that no target needs. The largest come first, as they fit least.
    fn loose_pieces(&self) -> Vec<&Group> {
        let spare = |group| std::iter::repeat_n(group, Group::spare_pieces(group));
        let mut loose: Vec<_> = self.groups.iter().flat_map(spare).collect();
        loose.compact_sort_by_key(|group| Reverse(self.kinds[group.kind].shape.len()));
        loose
    }
}
