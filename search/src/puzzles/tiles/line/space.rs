//! Numbered tiles as a state space in which a run of tiles is pushed in one move.

use slidewise_algorithms::{Bidirectional, Predecessors, StateSpace, UnitCost};

use crate::puzzles::tiles::cells::Cells;
use crate::puzzles::tiles::grid::Grid;
use crate::puzzles::tiles::space::{TileMove, TileSpace, TileState};

/// The blank jumps to any cell of its row or column.
pub(crate) struct LineSpace<C: Cells>(pub(crate) TileSpace<C>);

/// Histories are sets of the axes along which the next move may go.
const VERTICAL: u32 = 1;
const HORIZONTAL: u32 = 2;

impl<C: Cells> LineSpace<C> {
    #[inline(always)]
    fn grid(&self) -> &Grid {
        &self.0.grid
    }
}

impl<C: Cells> StateSpace for LineSpace<C> {
    type State = TileState<C>;
    type Key = C;
    type Move = TileMove;

    const PRUNES_CYCLES: bool = true;
    const REVERSIBLE: bool = true;

    #[inline(always)]
    fn moves(&self, state: &TileState<C>, mut visit: impl FnMut(TileMove)) {
        self.moves_after(state, self.empty_history(state), |step, _| visit(step));
    }

    fn empty_history(&self, _: &TileState<C>) -> u32 {
        VERTICAL | HORIZONTAL
    }

    /// Two moves along one axis can be made as one, so no shortest solution has them.
    #[inline(always)]
    fn moves_after(
        &self,
        state: &TileState<C>,
        axes: u32,
        mut visit: impl FnMut(TileMove, Option<u32>),
    ) {
        let [row, col] = self.grid().place(state.blank as usize);
        let (rows, cols) = (self.grid().size.rows() as u32, self.grid().size.cols() as u32);
        let skipping = |own: u32, other: u32| other + u32::from(other >= own);
        if axes & VERTICAL != 0 {
            for other in 0..rows - 1 {
                visit(TileMove { to: skipping(row, other) * cols + col }, Some(HORIZONTAL));
            }
        }
        if axes & HORIZONTAL != 0 {
            for other in 0..cols - 1 {
                visit(TileMove { to: row * cols + skipping(col, other) }, Some(VERTICAL));
            }
        }
    }

    #[inline(always)]
    fn apply(&self, state: &TileState<C>, step: TileMove) -> TileState<C> {
        let direction = self.grid().direction(state.blank as usize, step.to as usize);
        let mut next = state.clone();
        while next.blank != step.to {
            next.step(self.grid().exits(next.blank as usize)[direction as usize]);
        }
        next
    }

    #[inline(always)]
    fn is_goal(&self, state: &TileState<C>) -> bool {
        self.0.is_goal(state)
    }

    #[inline(always)]
    fn key(&self, state: &TileState<C>) -> C {
        self.0.key(state)
    }

    #[inline(always)]
    fn state(&self, key: &C) -> TileState<C> {
        self.0.state(key)
    }

    fn describe(&self, state: &TileState<C>) -> String {
        self.0.describe(state)
    }

    fn key_heap_bytes(&self) -> usize {
        self.0.key_heap_bytes()
    }
}

impl<C: Cells> UnitCost for LineSpace<C> {}

impl<C: Cells> Bidirectional for LineSpace<C> {
    fn predecessors(&self, state: &TileState<C>, mut visit: impl FnMut(TileState<C>)) {
        self.moves(state, |step| visit(self.apply(state, step)));
    }

    fn goals(&self, limit: usize) -> Option<Vec<TileState<C>>> {
        self.0.goals(limit)
    }
}

impl<C: Cells> Predecessors for LineSpace<C> {
    #[inline(always)]
    fn moves_into(&self, state: &Self::State, mut visit: impl FnMut(Self::State, Self::Move)) {
        self.moves(state, |step| visit(self.apply(state, step), TileMove { to: state.blank }));
    }

    fn goal_states(&self, limit: usize) -> Option<Vec<Self::State>> {
        self.goals(limit)
    }
}
