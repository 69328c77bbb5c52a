//! Adding up the tables of two partitions.

use slidewise_algorithms::{Cost, Heuristic};

use super::lookup::{Lookup, Placement};
use super::views::{Additive, MOST_NODES, Memo, Probe};
use crate::puzzles::tiles::cells::Cells;
use crate::puzzles::tiles::space::{TileMove, TileSpace, TileState};

impl<'a, C: Cells, const PATTERNS: usize> Heuristic<TileSpace<C>> for Additive<'a, PATTERNS> {
    type Memo = Memo<PATTERNS>;
    type Probe = Probe<'a>;

    fn evaluate(&self, space: &TileSpace<C>, state: &TileState<C>) -> Self::Memo {
        let mut memo = Memo { placements: [[Placement::default(); _]; _], sums: [0; _] };
        for (view, partition) in self.partitions.iter().enumerate() {
            for (pattern, member) in partition.members.iter().enumerate() {
                let lookup = Lookup::new(&self.tables.index, member);
                let (placement, value) = lookup.evaluate(space.homes(state), state.blank as usize);
                memo.placements[view][pattern] = placement;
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
        memo.sums[0].max(memo.sums[1])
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
        let (lookups, patterns) = (&self.lookups[tile], self.patterns[tile]);
        let placement = |view: usize| &memo.placements[view][patterns[view] as usize % PATTERNS];
        let lookups =
            [lookups[0].start(placement(0), from, to), lookups[1].start(placement(1), from, to)];
        Probe { lookups, patterns }
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Self::Memo, Probe { lookups, patterns }: &Self::Probe) {
        for (view, lookup) in lookups.iter().enumerate() {
            let (placement, falls) = (lookup.finish(), lookup.falls());
            memo.placements[view][patterns[view] as usize % PATTERNS] = placement;
            memo.sums[view] = memo.sums[view] + 1 - 2 * falls;
        }
    }

    #[inline(always)]
    fn bound_after(&self, memo: &Self::Memo, Probe { lookups, .. }: &Self::Probe) -> Cost {
        let sum = |view: usize| memo.sums[view] + 1 - 2 * lookups[view].falls();
        sum(0).max(sum(1))
    }
}
