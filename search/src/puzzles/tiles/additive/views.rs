//! The *views* of a search: the partitions that it looks up, and their memo for each state.

use std::array::from_fn;

use serde::{Deserialize, Serialize};
use slidewise_algorithms::Cost;

use super::lookup::{Lookup, Pending, Placement};
use super::tables::{Partition, PatternTables};

/// The most patterns in a built-in partition. Room for more makes a memo slower.
pub(super) const FEW_PATTERNS: usize = 4;
/// The most in a user's. It is both views, so it may fill the room of both.
pub(crate) const MOST_PATTERNS: usize = 2 * FEW_PATTERNS;

/// The most nodes that are expanded at once: enough lookups to keep the memory busy, and few enough
/// to stay in the nearest cache.
pub(super) const MOST_NODES: usize = 64;

/// The numbers of the partitions that are looked up for every state. Four that suit a board leave
/// less than half the nodes of two, and a node costs about half as much again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Views {
    Two([usize; 2]),
    Four([usize; 4]),
}

impl Views {
    /// The two that are best on average.
    pub(crate) const USUAL: Self = Self::Two([0, 1]);

    pub(crate) fn numbers(&self) -> &[usize] {
        match self {
            Self::Two(numbers) => numbers,
            Self::Four(numbers) => numbers,
        }
    }

    /// The same bound, with room for two more partitions if there were only two.
    pub(crate) fn four(self) -> Self {
        Self::Four(from_fn(|view| self.numbers()[view % self.numbers().len()]))
    }

    /// Puts a partition first, and drops the last.
    pub(crate) fn led_by(self, new: usize) -> Self {
        match self {
            Self::Two([first, _]) => Self::Two([new, first]),
            Self::Four([first, second, third, _]) => Self::Four([new, first, second, third]),
        }
    }
}

/// The largest of some additive bounds. It is for solvable boards only.
pub(crate) struct Additive<'a, const VIEWS: usize> {
    pub(super) tables: &'a PatternTables,
    pub(super) partitions: [&'a Partition; VIEWS],
    /// For each tile, the tables of its patterns, and their slots in a memo.
    pub(super) lookups: [[Lookup<'a>; VIEWS]; 32],
    pub(super) slots: [[u8; VIEWS]; 32],
}

#[derive(Clone, Copy)]
pub(crate) struct Memo<const VIEWS: usize> {
    pub(super) placements: [[Placement; FEW_PATTERNS]; VIEWS],
    pub(super) sums: [Cost; VIEWS],
}

impl<const VIEWS: usize> Memo<VIEWS> {
    #[inline(always)]
    pub(super) fn placement(&self, slot: u8) -> &Placement {
        &self.placements.as_flattened()[usize::from(slot) % (VIEWS * FEW_PATTERNS)]
    }

    #[inline(always)]
    pub(super) fn placement_mut(&mut self, slot: u8) -> &mut Placement {
        &mut self.placements.as_flattened_mut()[usize::from(slot) % (VIEWS * FEW_PATTERNS)]
    }
}

/// The lookups for a move of one tile, and the slots that they are for.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a, const VIEWS: usize> {
    pub(super) lookups: [Pending<'a>; VIEWS],
    pub(super) slots: [u8; VIEWS],
}

/// The slot of a view's first pattern. The others follow it.
pub(super) fn first_slot(view: usize, partition: &Partition) -> u8 {
    if partition.members.len() > FEW_PATTERNS { 0 } else { (view * FEW_PATTERNS) as u8 }
}

impl PatternTables {
    pub(crate) fn heuristic<'a, const VIEWS: usize>(
        &'a self,
        partitions: [&'a Partition; VIEWS],
    ) -> Additive<'a, VIEWS> {
        let pattern = |tile: usize, view: usize| partitions[view].member_of[tile];
        let slot = |tile, view| first_slot(view, partitions[view]) + pattern(tile, view);
        let lookup = |tile, view: usize| {
            Lookup::new(&self.index, &partitions[view].members[usize::from(pattern(tile, view))])
        };
        let lookups = from_fn(|tile| from_fn(|view| lookup(tile, view)));
        let slots = from_fn(|tile| from_fn(|view| slot(tile, view)));
        Additive { tables: self, partitions, lookups, slots }
    }
}
