//! Adding up the tables of some partitions.

use slidewise_algorithms::{Cost, Heuristic};

use super::lookup::{Lookup, Placement};
use super::views::{Additive, MOST_NODES, Memo, Probe, first_slot};
use crate::puzzles::tiles::cells::Cells;
use crate::puzzles::tiles::space::{TileMove, TileSpace, TileState};

impl<'a, C: Cells, const VIEWS: usize> Heuristic<TileSpace<C>> for Additive<'a, VIEWS> {
    type Memo = Memo<VIEWS>;
    type Probe = Probe<'a, VIEWS>;

    fn evaluate(&self, space: &TileSpace<C>, state: &TileState<C>) -> Self::Memo {
        let mut memo = Memo { placements: [[Placement::default(); _]; _], sums: [0; _] };
        for (view, partition) in self.partitions.iter().enumerate() {
            for (member, slot) in partition.members.iter().zip(first_slot(view, partition)..) {
                let lookup = Lookup::new(&self.tables.index, member);
                let (placement, value) = lookup.evaluate(space.homes(state), state.blank as usize);
                *memo.placement_mut(slot) = placement;
                memo.sums[view] += value;
            }
        }
        memo
    }

    /// Each batch waits for memory, and each of its places costs a path's length of nodes beyond the
    /// goal. The sum of the two is least when the width grows as the square root of the work. A search that
    /// goes straight to the goal takes one node at a time.
    #[inline]
    fn batch_width(&self, work: u64) -> usize {
        (1 + (work.saturating_sub(MOST_NODES as u64) as f32).sqrt() as usize / 2).min(MOST_NODES)
    }

    #[cfg(target_arch = "x86_64")]
    fn stack<'s>(
        &'s self,
        space: &'s TileSpace<C>,
        start: &TileState<C>,
        memo: &Self::Memo,
    ) -> Option<Box<dyn slidewise_algorithms::contracts::stack::NodeStack<TileMove> + 's>> {
        super::vector::stack(self, space, (start.clone(), *memo))
    }

    #[inline(always)]
    fn bound(&self, memo: &Self::Memo) -> Cost {
        memo.sums.into_iter().fold(0, Cost::max)
    }

    #[inline(always)]
    fn probe(
        &self,
        _: &TileSpace<C>,
        state: &TileState<C>,
        memo: &Self::Memo,
        step: TileMove,
    ) -> Self::Probe {
        let (from, to) = (step.to as usize, state.blank as usize);
        let tile = state.cells.get(from) % 32;
        let (tables, slots) = (&self.lookups[tile], self.slots[tile]);
        // `array::from_fn` would not be inlined.
        let mut lookups = [tables[0].start(memo.placement(slots[0]), from, to); VIEWS];
        for (view, lookup) in lookups.iter_mut().enumerate().skip(1) {
            *lookup = tables[view].start(memo.placement(slots[view]), from, to);
        }
        Probe { lookups, slots }
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Self::Memo, Probe { lookups, slots }: &Self::Probe) {
        for (view, lookup) in lookups.iter().enumerate() {
            let (placement, falls) = (lookup.finish(), lookup.falls());
            *memo.placement_mut(slots[view]) = placement;
            memo.sums[view] = memo.sums[view] + 1 - 2 * falls;
        }
    }

    #[inline(always)]
    fn bound_after(&self, memo: &Self::Memo, Probe { lookups, .. }: &Self::Probe) -> Cost {
        (0..VIEWS).fold(0, |most, view| most.max(memo.sums[view] + 1 - 2 * lookups[view].falls()))
    }
}
