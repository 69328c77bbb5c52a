//! Incremental lookups in two pattern databases for the line metric, compressed modulo 3.
//!
//! A move changes a table's value by at most one, so the value modulo 3, which is all that a table
//! stores, and the value before the move give the new one.

use slidewise_algorithms::platform::cpu::prefetch;
use slidewise_algorithms::{Cost, Heuristic, StateSpace};

use super::colouring::{BYTES_PER_SEQUENCE, MAX_CELLS};
use super::index::{BITS, Index, sequence_of};
use super::space::LineSpace;
use super::tables::{ColourTables, Member};
use crate::puzzles::tiles::cells::Cells;
use crate::puzzles::tiles::space::{TileMove, TileState};

/// The larger of two tables' values. It is for solvable boards only.
#[derive(Clone, Copy)]
pub(crate) struct Coloured<'a>([View<'a>; 2]);

#[derive(Clone, Copy)]
struct View<'a> {
    member: &'a Member,
    index: &'a Index,
    entries: &'a [u8],
}

/// A board as one table sees it.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    board: u64,
    value: u8,
    residue: u8,
}

/// A lookup that has been started.
#[derive(Clone, Copy)]
pub(crate) struct Pending<'a> {
    board: u64,
    byte: &'a u8,
    shift: u8,
}

impl Pending<'_> {
    #[inline(always)]
    fn residue(&self) -> u8 {
        self.byte >> self.shift & 3
    }

    #[inline(always)]
    fn finish(&self, before: &Projection) -> Projection {
        const CHANGE: [i8; 8] = [0, 1, -1, 0, 1, -1, 0, 0];
        let residue = self.residue();
        let change = CHANGE[usize::from(residue + 3 - before.residue) % 8];
        Projection { board: self.board, value: before.value.wrapping_add_signed(change), residue }
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    fn start(&self, board: u64, blank: usize) -> Pending<'a> {
        let byte = self.index.rank(sequence_of(board, blank)) * BYTES_PER_SEQUENCE + blank / 4;
        prefetch(self.entries, byte);
        Pending { board, byte: &self.entries[byte], shift: 2 * (blank % 4) as u8 }
    }

    /// Starts the lookup for a move of the blank between two cells of the real board.
    #[inline(always)]
    fn start_move(&self, before: &Projection, from: u32, to: u32) -> Pending<'a> {
        let push = self.member.pushes[from as usize % MAX_CELLS][to as usize % MAX_CELLS];
        self.start(push.apply(before.board), push.blank as usize)
    }

    /// Finds the value by counting the moves downhill to the goal, where none leads down any more.
    fn evaluate<C: Cells>(&self, space: &LineSpace<C>, state: &TileState<C>) -> Projection {
        let Member { cells, colours, .. } = self.member;
        let tiles = space
            .0
            .homes(state)
            .map(|(cell, home)| u64::from(colours[home]) << (BITS * cells[cell]));
        let board = tiles.sum();
        let residue = self.start(board, cells[state.blank as usize]).residue();
        let (mut projection, mut position) =
            (Projection { board, value: u8::MAX / 2, residue }, state.clone());
        let mut value = 0;
        loop {
            let mut downhill = None;
            space.moves(&position, |step| {
                let next =
                    self.start_move(&projection, position.blank, step.to).finish(&projection);
                downhill = downhill.or((next.value < projection.value).then_some((step, next)));
            });
            let Some((step, next)) = downhill else { return Projection { board, value, residue } };
            (position, projection, value) = (space.apply(&position, step), next, value + 1);
        }
    }
}

impl ColourTables {
    pub(crate) fn heuristic(&self) -> Coloured<'_> {
        let view = |number: usize| {
            let member = &self.members[number];
            View { member, index: &member.index, entries: member.table.bytes() }
        };
        Coloured(std::array::from_fn(view))
    }
}

impl<'a, C: Cells> Heuristic<LineSpace<C>> for Coloured<'a> {
    type Memo = [Projection; 2];
    type Probe = [Pending<'a>; 2];

    fn evaluate(&self, space: &LineSpace<C>, state: &TileState<C>) -> Self::Memo {
        self.0.map(|view| view.evaluate(space, state))
    }

    #[inline(always)]
    fn bound(&self, memo: &Self::Memo) -> Cost {
        memo[0].value.max(memo[1].value).into()
    }

    #[inline(always)]
    fn probe(
        &self,
        _: &LineSpace<C>,
        state: &TileState<C>,
        memo: &Self::Memo,
        step: TileMove,
    ) -> Self::Probe {
        [
            self.0[0].start_move(&memo[0], state.blank, step.to),
            self.0[1].start_move(&memo[1], state.blank, step.to),
        ]
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Self::Memo, probe: &Self::Probe) {
        *memo = [probe[0].finish(&memo[0]), probe[1].finish(&memo[1])];
    }
}
