//! The public spaces of the families, behind one trait.

use slidewise_algorithms::StateSpace;
use slidewise_core::{GraphPuzzle, GraphStep, Metric, Moves, Puzzle};

use crate::puzzles::blocks::general::BlockPuzzleSpace;
use crate::puzzles::corner::packing::CornerCells;
use crate::puzzles::corner::space::CornerSpace;
use crate::puzzles::error::RequestError;
use crate::puzzles::tiles::cells::Cells;
use crate::puzzles::tiles::space::TileSpace;

/// A space that plain puzzles can be put in, so that its solvers can be
/// [compared](crate::Comparison::puzzle_solver) with an engine's.
pub trait PuzzleSpace: StateSpace + Sized {
    /// The space that a puzzle lies in under a metric, and its position there.
    fn of(puzzle: &Puzzle, metric: Metric) -> Result<(Self, Self::State), RequestError>;

    /// Legal moves from the puzzle's position, as those of the plain puzzle.
    fn plain_moves(&self, start: &Self::State, moves: &[Self::Move]) -> Option<Moves>;
}

impl<C: Cells> PuzzleSpace for TileSpace<C> {
    fn of(puzzle: &Puzzle, metric: Metric) -> Result<(Self, Self::State), RequestError> {
        let tiles = puzzle.as_tiles().ok_or_else(|| other_family("a solver for tiles", puzzle))?;
        if metric != Metric::Step {
            let metric = format!("the {metric} metric");
            return Err(RequestError::Conflict("a solver in single steps".into(), metric));
        }
        Self::new(tiles).ok_or_else(|| {
            RequestError::TooLarge(format!("the solver takes at most {} cells", C::CAPACITY))
        })
    }

    fn plain_moves(&self, start: &Self::State, moves: &[Self::Move]) -> Option<Moves> {
        Some(Moves::Tiles(self.directions(start, moves)))
    }
}

impl PuzzleSpace for BlockPuzzleSpace {
    fn of(puzzle: &Puzzle, metric: Metric) -> Result<(Self, Self::State), RequestError> {
        let blocks = puzzle.as_blocks().ok_or_else(|| other_family("a solver for blocks", puzzle));
        Self::new(blocks?, metric)
    }

    fn plain_moves(&self, _: &Self::State, moves: &[Self::Move]) -> Option<Moves> {
        self.steps(moves).map(Moves::Blocks)
    }
}

impl<C: CornerCells> PuzzleSpace for CornerSpace<C> {
    fn of(puzzle: &Puzzle, metric: Metric) -> Result<(Self, Self::State), RequestError> {
        let corner = puzzle.as_corner().ok_or_else(|| other_family("a solver for corners", puzzle));
        Self::new(corner?, metric)
            .ok_or_else(|| RequestError::TooLarge("its blanks do not fit the solver's key".into()))
    }

    fn plain_moves(&self, start: &Self::State, moves: &[Self::Move]) -> Option<Moves> {
        Some(Moves::Corner(self.steps(start, moves)))
    }
}

impl PuzzleSpace for GraphPuzzle {
    fn of(puzzle: &Puzzle, metric: Metric) -> Result<(Self, Self), RequestError> {
        if metric != Metric::Step {
            let one = "a solver for `GraphPuzzle`, whose moves are steps,".to_owned();
            return Err(RequestError::Conflict(one, format!("the {metric} metric")));
        }
        let graph =
            puzzle.as_graph().ok_or_else(|| other_family("a solver for `GraphPuzzle`", puzzle))?;
        Ok((graph.clone(), graph.clone()))
    }

    fn plain_moves(&self, _: &Self, moves: &[GraphStep]) -> Option<Moves> {
        Some(Moves::Graph(moves.to_vec()))
    }
}

fn other_family(what: &'static str, puzzle: &Puzzle) -> RequestError {
    RequestError::Family { what, kind: puzzle.kind() }
}
