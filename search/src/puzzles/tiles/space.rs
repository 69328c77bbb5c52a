//! Numbered tiles as a state space, one step a move.

use std::sync::Arc;

use slidewise_algorithms::contracts::numbering::Numbering;
use slidewise_algorithms::{Bidirectional, Cost, Predecessors, StateSpace, UnitCost};
use slidewise_core::{Board, Cell, Direction, Size, TilePuzzle};

use super::cells::Cells;
use super::grid::Grid;
use super::numbered::NumberedBoards;
use super::pruner::{FORBIDDEN, Pruner};

/// Numbered tiles as a state space, one step a move.
#[derive(Clone, Debug)]
pub struct TileSpace<C: Cells = u64> {
    pub(crate) grid: Arc<Grid>,
    pub(crate) pruner: Arc<Pruner>,
    goal: C,
    /// The goal as its user wrote it, for traces.
    shown: Option<Arc<Board>>,
}

/// A position in a [`TileSpace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileState<C = u64> {
    pub(crate) cells: C,
    pub(crate) blank: u32,
}

/// A move in a [`TileSpace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct TileMove {
    /// The cell that the blank moves to.
    pub(crate) to: u32,
}

impl<C: Cells> TileSpace<C> {
    /// The space that a puzzle lies in and its position there, or `None` if it does not fit `C`.
    pub fn new(puzzle: &TilePuzzle) -> Option<(Self, TileState<C>)> {
        (puzzle.size().area() <= C::CAPACITY).then(|| {
            let grid = Arc::new(Grid::new(puzzle.size(), puzzle.goal().blank()));
            let space = Self::on(grid, Pruner::shallow()).numbered(puzzle.goal());
            let start = space.position(&puzzle.destinations());
            (space, start)
        })
    }

    pub(crate) fn on(grid: Arc<Grid>, pruner: Arc<Pruner>) -> Self {
        let goal = pack(&grid, 0..grid.size.area());
        Self { grid, pruner, goal, shown: None }
    }

    /// The same space, which describes its states with the numbers or labels of this goal.
    pub(crate) fn numbered(self, goal: &Board) -> Self {
        Self { shown: Some(goal.clone().into()), ..self }
    }

    /// Turns a bound toward the goal into one toward `start`, by renaming each tile after the cell
    /// where it stands there.
    pub(crate) fn toward<F>(
        &self,
        start: &TileState<C>,
        bound: F,
    ) -> impl Fn(&TileState<C>) -> Cost + Sync + use<C, F>
    where
        F: Fn(&Self, &TileState<C>) -> Cost + Sync,
    {
        let (size, cells) = (self.size(), self.size().area());
        let reversed = Self::on(
            Arc::new(Grid::new(size, size.cell(start.blank as usize))),
            Pruner::reversals(),
        );
        let mut names = vec![0; cells];
        (0..cells).for_each(|cell| names[start.cells.get(cell)] = reversed.grid.home(cell));
        move |state| {
            // Unused cells hold blanks, and a loop of fixed length is faster.
            let (mut renamed, cells) = (
                C::zeros(cells),
                if C::CAPACITY <= Grid::TABULATED_CELLS { C::CAPACITY } else { cells },
            );
            (0..cells).for_each(|cell| renamed.toggle(cell, names[state.cells.get(cell)]));
            bound(&reversed, &TileState { cells: renamed, blank: state.blank })
        }
    }

    /// The state that has these [destinations](TilePuzzle::destinations).
    pub(crate) fn position(&self, destinations: &[u32]) -> TileState<C> {
        self.state(&pack(&self.grid, destinations.iter().map(|&cell| cell as usize)))
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// For each tile of a state, where it is and where it belongs. The blank is left out.
    pub fn tiles(&self, state: &TileState<C>) -> impl Iterator<Item = (Cell, Cell)> {
        let size = self.size();
        self.homes(state).map(move |(cell, home)| (size.cell(cell), size.cell(home)))
    }

    /// [`tiles`](Self::tiles) as cell indices.
    #[inline(always)]
    pub(crate) fn homes(&self, state: &TileState<C>) -> impl Iterator<Item = (usize, usize)> {
        let cells = (0..self.size().area()).filter(|&cell| cell != state.blank as usize);
        cells.map(|cell| (cell, self.grid.home(state.cells.get(cell))))
    }

    /// The directions in which the blank travels, step by step, along moves from `start`.
    pub fn directions(&self, start: &TileState<C>, moves: &[TileMove]) -> Vec<Direction> {
        let mut directions = Vec::with_capacity(moves.len());
        let mut blank = start.blank as usize;
        for to in moves.iter().map(|step| step.to as usize) {
            let steps = self.grid.distance(blank, to) as usize;
            directions.extend(std::iter::repeat_n(self.grid.direction(blank, to), steps));
            blank = to;
        }
        directions
    }
}

/// The cells whose tiles belong in `homes`.
pub(super) fn pack<C: Cells>(grid: &Grid, homes: impl Iterator<Item = usize>) -> C {
    let mut cells = C::zeros(grid.size.area());
    homes.enumerate().for_each(|(cell, home)| cells.toggle(cell, grid.home(home)));
    cells
}

impl<C: Cells> TileState<C> {
    /// Moves the blank to a neighbouring cell.
    #[inline(always)]
    pub(crate) fn step(&mut self, to: u32) {
        let tile = self.cells.get(to as usize);
        self.cells.toggle(to as usize, tile);
        self.cells.toggle(self.blank as usize, tile);
        self.blank = to;
    }
}

impl<C: Cells> StateSpace for TileSpace<C> {
    type State = TileState<C>;
    type Key = C;
    type Move = TileMove;

    const PRUNES_CYCLES: bool = true;
    const REVERSIBLE: bool = true;

    #[inline(always)]
    fn moves(&self, state: &TileState<C>, mut visit: impl FnMut(TileMove)) {
        for to in self.grid.packed_exits(state.blank as usize) {
            if to == Grid::OFF_BOARD {
                break;
            }
            visit(TileMove { to });
        }
    }

    #[inline(always)]
    fn moves_after(
        &self,
        state: &TileState<C>,
        history: u32,
        mut visit: impl FnMut(TileMove, Option<u32>),
    ) {
        let (exits, next) =
            (self.grid.exits(state.blank as usize), &self.pruner.0[history as usize]);
        for (&to, &history) in exits.iter().zip(next) {
            // Only `OFF_BOARD` has its top bit set, and `FORBIDDEN` has every bit.
            let history = history | (to.cast_signed() >> 31).cast_unsigned();
            visit(TileMove { to }, (history != FORBIDDEN).then_some(history));
        }
    }

    #[inline(always)]
    fn apply(&self, state: &TileState<C>, step: TileMove) -> TileState<C> {
        let mut next = state.clone();
        next.step(step.to);
        next
    }

    #[inline(always)]
    fn is_goal(&self, state: &TileState<C>) -> bool {
        state.cells == self.goal
    }

    #[inline(always)]
    fn key(&self, state: &TileState<C>) -> C {
        state.cells.clone()
    }

    #[inline(always)]
    fn state(&self, key: &C) -> TileState<C> {
        TileState { cells: key.clone(), blank: key.first_zero() as u32 }
    }

    fn perfect_numbering(&self) -> Option<(&impl Numbering<C>, u32)> {
        NumberedBoards::of(&self.grid).map(|boards| (boards, boards.number(&self.goal)))
    }

    fn describe(&self, state: &TileState<C>) -> String {
        let Some(goal) = &self.shown else { return String::new() };
        let label = |cell| goal.label(goal.tiles()[self.grid.home(state.cells.get(cell))]);
        let labels: Vec<_> = (0..self.size().area()).map(|cell| label(cell).to_string()).collect();
        labels.chunks(self.size().cols()).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
    }

    fn key_heap_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 24;
        if std::mem::needs_drop::<C>() { 4 * self.size().area() + ALLOCATOR_OVERHEAD } else { 0 }
    }
}

impl<C: Cells> UnitCost for TileSpace<C> {}

impl<C: Cells> Bidirectional for TileSpace<C> {
    #[inline(always)]
    fn predecessors(&self, state: &TileState<C>, mut visit: impl FnMut(TileState<C>)) {
        self.moves(state, |step| visit(self.apply(state, step)));
    }

    fn goals(&self, _: usize) -> Option<Vec<TileState<C>>> {
        Some(vec![self.state(&self.goal)])
    }
}

impl<C: Cells> Predecessors for TileSpace<C> {
    #[inline(always)]
    fn moves_into(&self, state: &Self::State, mut visit: impl FnMut(Self::State, Self::Move)) {
        self.moves(state, |step| visit(self.apply(state, step), TileMove { to: state.blank }));
    }

    fn goal_states(&self, limit: usize) -> Option<Vec<Self::State>> {
        self.goals(limit)
    }
}

/// Lets a tile heuristic guide a search from the goal too.
macro_rules! impl_toward_start {
    ($heuristic:ty) => {
        impl<C: Cells> slidewise_algorithms::contracts::heuristic::TowardStart<TileSpace<C>>
            for $heuristic
        {
            fn toward<'a>(
                &'a self,
                space: &'a TileSpace<C>,
                start: &'a TileState<C>,
            ) -> impl Fn(&TileState<C>) -> Cost + Sync + 'a {
                space.toward(start, |space, state| self.estimate(space, state))
            }
        }
    };
}
pub(crate) use impl_toward_start;

/// Makes a tile heuristic of a function of the space and a state, computed afresh each time.
macro_rules! tile_heuristic {
    ($heuristic:ty, $estimate:expr) => {
        impl<C: Cells> Heuristic<TileSpace<C>> for $heuristic {
            slidewise_algorithms::contracts::heuristic::memo_is_the_bound!();

            fn evaluate(&self, space: &TileSpace<C>, state: &TileState<C>) -> Cost {
                $estimate(space, state)
            }

            fn probe(
                &self,
                space: &TileSpace<C>,
                state: &TileState<C>,
                _: &Cost,
                step: TileMove,
            ) -> Cost {
                $estimate(
                    space,
                    &slidewise_algorithms::contracts::space::StateSpace::apply(space, state, step),
                )
            }
        }

        $crate::puzzles::tiles::space::impl_toward_start!($heuristic);
    };
}
pub(crate) use tile_heuristic;
