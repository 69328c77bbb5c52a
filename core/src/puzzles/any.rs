//! Any puzzle, and moves on it.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Cell, Direction, Size};
use crate::base::metric::Metric;
use crate::puzzles::blocks::puzzle::{BlockPuzzle, BlockStep};
use crate::puzzles::corner::puzzle::{CornerPuzzle, CornerStep};
use crate::puzzles::graph::moves::{GraphStep, graph_moves};
use crate::puzzles::graph::puzzle::GraphPuzzle;
use crate::puzzles::graph::shape::Shape;
use crate::puzzles::illegal::IllegalMove;
use crate::puzzles::tiles::puzzle::TilePuzzle;

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Family {
    /// Numbered tiles and one blank.
    Tiles,
    /// Rigid pieces of any shape.
    Blocks,
    /// One marked tile among like tiles.
    Corner,
    /// Labelled tiles on a board of any shape, with any goal.
    Graph,
}

impl Family {
    /// The metrics that have a meaning for some puzzles of this family.
    pub fn metrics(self) -> &'static [Metric] {
        match self {
            Self::Tiles | Self::Corner | Self::Graph => {
                &[Metric::Step, Metric::Line, Metric::Slide, Metric::Piece]
            }
            Self::Blocks => &[Metric::Step, Metric::Slide, Metric::Piece],
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tiles => "tiles",
            Self::Blocks => "blocks",
            Self::Corner => "corner",
            Self::Graph => "graph",
        })
    }
}

/// A position and its goal, of any family.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "family", rename_all = "lowercase")]
pub enum Puzzle {
    /// Numbered tiles.
    Tiles(TilePuzzle),
    /// Sliding blocks.
    Blocks(BlockPuzzle),
    /// The corner-to-corner problem.
    Corner(CornerPuzzle),
    /// Like tiles, several blanks, walls, partial goals and other shapes.
    Graph(GraphPuzzle),
}

/// Moves, spelled out as single steps. A [`Metric`] decides how many moves they count as.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Moves {
    /// The directions in which the blank moves.
    Tiles(Vec<Direction>),
    /// Steps of named pieces.
    Blocks(Vec<BlockStep>),
    /// Steps of the tiles on given cells.
    Corner(Vec<CornerStep>),
    /// Steps from one cell of a graph to another.
    Graph(Vec<GraphStep>),
}

/// The first illegal step of a replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {} is illegal: {cause}", .index + 1)]
#[non_exhaustive]
pub struct ReplayError {
    /// The number of legal steps before it.
    pub index: usize,
    /// What is wrong with it.
    pub cause: IllegalMove,
}

impl Puzzle {
    /// The kind of puzzle.
    pub fn family(&self) -> Family {
        match self {
            Self::Tiles(_) => Family::Tiles,
            Self::Blocks(_) => Family::Blocks,
            Self::Corner(_) => Family::Corner,
            Self::Graph(_) => Family::Graph,
        }
    }

    /// What a message calls puzzles like this one, such as `boards with walls`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Tiles(_) => "numbered tiles",
            Self::Blocks(_) => "block puzzles",
            Self::Corner(_) => "corner puzzles",
            Self::Graph(puzzle) => match puzzle.graph().shape() {
                Shape::Torus => "boards that wrap around",
                Shape::Triangle | Shape::Hexagon => "boards of hexagonal cells",
                Shape::Edges(_) => "boards that are given by their edges",
                _ if puzzle.tiles().len() < puzzle.size().area() => "boards with walls",
                _ if puzzle.blanks().nth(1).is_some() => "boards with several blanks",
                _ if puzzle.labels().len() < puzzle.tiles().len() => "boards with like tiles",
                _ if puzzle.goal().contains(&None) => "boards with a partial goal",
                _ => "labelled tiles in a single row or column",
            },
        }
    }

    /// The puzzle, if it is one of numbered tiles.
    pub fn as_tiles(&self) -> Option<&TilePuzzle> {
        if let Self::Tiles(puzzle) = self { Some(puzzle) } else { None }
    }

    /// The puzzle, if it is one of blocks.
    pub fn as_blocks(&self) -> Option<&BlockPuzzle> {
        if let Self::Blocks(puzzle) = self { Some(puzzle) } else { None }
    }

    /// The puzzle, if it is a corner puzzle.
    pub fn as_corner(&self) -> Option<&CornerPuzzle> {
        if let Self::Corner(puzzle) = self { Some(puzzle) } else { None }
    }

    /// The puzzle, if it is one of tiles on a graph.
    pub fn as_graph(&self) -> Option<&GraphPuzzle> {
        if let Self::Graph(puzzle) = self { Some(puzzle) } else { None }
    }

    /// The rows and columns of the board.
    pub fn size(&self) -> Size {
        match self {
            Self::Tiles(puzzle) => puzzle.size(),
            Self::Blocks(puzzle) => puzzle.size(),
            Self::Corner(puzzle) => puzzle.size(),
            Self::Graph(puzzle) => puzzle.size(),
        }
    }

    /// The metrics that have a meaning for this puzzle. A list of edges has no straight lines.
    pub fn metrics(&self) -> &'static [Metric] {
        match self.as_graph().map(|puzzle| puzzle.graph().shape()) {
            Some(Shape::Edges(_)) => &[Metric::Step, Metric::Piece],
            _ => self.family().metrics(),
        }
    }

    /// The metric in which this puzzle is customarily counted.
    pub fn default_metric(&self) -> Metric {
        match self {
            Self::Blocks(puzzle) if puzzle.is_axis_locked() => Metric::Slide,
            Self::Blocks(_) => Metric::Piece,
            Self::Tiles(_) | Self::Corner(_) | Self::Graph(_) => Metric::Step,
        }
    }

    /// Whether the position meets the goal.
    pub fn is_solved(&self) -> bool {
        match self {
            Self::Tiles(puzzle) => puzzle.is_solved(),
            Self::Blocks(puzzle) => puzzle.is_solved(),
            Self::Corner(puzzle) => puzzle.is_solved(),
            Self::Graph(puzzle) => puzzle.is_solved(),
        }
    }

    /// The puzzle as it stands after the moves.
    pub fn replay(&self, moves: &Moves) -> Result<Self, ReplayError> {
        let mut position = self.clone();
        position.advance(moves).map(|()| position)
    }

    /// Makes the moves on this puzzle, up to any illegal one.
    pub fn advance(&mut self, moves: &Moves) -> Result<(), ReplayError> {
        fn each<T: Copy>(
            steps: &[T],
            mut play: impl FnMut(T) -> Result<(), IllegalMove>,
        ) -> Result<(), ReplayError> {
            let mut steps = steps.iter().enumerate();
            steps.try_for_each(|(index, &s)| play(s).map_err(|cause| ReplayError { index, cause }))
        }

        match (self, moves) {
            (Self::Tiles(puzzle), Moves::Tiles(steps)) => each(steps, |s| puzzle.step(s)),
            (Self::Blocks(puzzle), Moves::Blocks(steps)) => each(steps, |s| puzzle.step(s)),
            (Self::Corner(puzzle), Moves::Corner(steps)) => each(steps, |s| puzzle.step(s)),
            (Self::Graph(puzzle), Moves::Graph(steps)) => each(steps, |s| puzzle.step(s)),
            _ => Err(ReplayError { index: 0, cause: IllegalMove::WrongFamily }),
        }
    }

    /// The cells of the pieces that `moves` moved, if those led to this position.
    ///
    /// ```
    /// use slidewise_core::{Cell, Direction::Right, Moves, Puzzle};
    ///
    /// let after: Puzzle = "1 2/3 0".parse()?;
    /// assert_eq!(after.moved_cells(&Moves::Tiles(vec![Right])), [Cell::new(1, 0)]);
    /// # Ok::<(), slidewise_core::ReadError>(())
    /// ```
    pub fn moved_cells(&self, moves: &Moves) -> Vec<Cell> {
        let (size, mut cells) = (self.size(), BTreeSet::new());
        match (self, moves) {
            (Self::Tiles(puzzle), Moves::Tiles(steps)) => {
                let back = |blank: &mut Cell, step: &Direction| {
                    size.neighbour(*blank, step.opposite()).inspect(|&cell| *blank = cell)
                };
                cells.extend(steps.iter().rev().scan(puzzle.board().blank(), back));
                cells.remove(&puzzle.board().blank());
            }
            (Self::Blocks(puzzle), Moves::Blocks(steps)) => {
                let moved = puzzle
                    .pieces()
                    .iter()
                    .filter(|piece| steps.iter().any(|step| step.piece == piece.label()));
                cells.extend(moved.flat_map(|piece| piece.cells()));
            }
            (Self::Corner(_), Moves::Corner(steps)) => {
                for step in steps {
                    cells.remove(&step.from);
                    cells.extend(size.neighbour(step.from, step.direction));
                }
            }
            (Self::Graph(puzzle), Moves::Graph(steps)) => {
                let graph = puzzle.graph();
                for step in
                    steps.iter().filter(|step| graph.cells().contains(&step.from.max(step.to)))
                {
                    cells.remove(&graph.place(step.from));
                    cells.insert(graph.place(step.to));
                }
            }
            _ => {}
        }
        cells.into_iter().collect()
    }
}

impl Moves {
    /// How many moves the steps make in a metric.
    pub fn count(&self, metric: Metric) -> usize {
        match self {
            Self::Tiles(steps) => tile_moves(steps, metric).count(),
            Self::Blocks(steps) => block_moves(steps, metric).count(),
            Self::Corner(steps) => corner_moves(steps, metric).count(),
            Self::Graph(steps) => graph_moves(steps, metric).count(),
        }
    }

    /// The steps, cut into one entry for each move of a metric.
    pub fn split(&self, metric: Metric) -> Vec<Self> {
        self.each(metric).collect()
    }

    /// [`split`](Self::split), one move at a time.
    #[doc(hidden)]
    pub fn each(&self, metric: Metric) -> Box<dyn Iterator<Item = Self> + '_> {
        match self {
            Self::Tiles(s) => Box::new(tile_moves(s, metric).map(|m| Self::Tiles(m.into()))),
            Self::Blocks(s) => Box::new(block_moves(s, metric).map(|m| Self::Blocks(m.into()))),
            Self::Corner(s) => Box::new(corner_moves(s, metric).map(|m| Self::Corner(m.into()))),
            Self::Graph(s) => Box::new(graph_moves(s, metric).map(|m| Self::Graph(m.into()))),
        }
    }

    /// The memory of the steps.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        match self {
            Self::Tiles(steps) => size_of_val(&steps[..]),
            Self::Blocks(steps) => size_of_val(&steps[..]),
            Self::Corner(steps) => size_of_val(&steps[..]),
            Self::Graph(steps) => size_of_val(&steps[..]),
        }
    }
}

/// With one blank no tile can travel two cells, so `slide` and `piece` count like `step`.
pub(crate) fn tile_moves(
    steps: &[Direction],
    metric: Metric,
) -> impl Iterator<Item = &[Direction]> {
    steps.chunk_by(move |a, b| metric == Metric::Line && a == b)
}

pub(crate) fn block_moves(
    steps: &[BlockStep],
    metric: Metric,
) -> impl Iterator<Item = &[BlockStep]> {
    steps.chunk_by(move |a, b| match metric {
        Metric::Step | Metric::Line => false,
        Metric::Slide => a == b,
        Metric::Piece => a.piece == b.piece,
    })
}

pub(crate) fn corner_moves(
    steps: &[CornerStep],
    metric: Metric,
) -> impl Iterator<Item = &[CornerStep]> {
    steps.chunk_by(move |a, b| match metric {
        Metric::Step => false,
        Metric::Line => a.direction == b.direction && b.ends_on(a.from),
        Metric::Slide => a.direction == b.direction && a.ends_on(b.from),
        Metric::Piece => a.ends_on(b.from),
    })
}

impl From<TilePuzzle> for Puzzle {
    fn from(puzzle: TilePuzzle) -> Self {
        Self::Tiles(puzzle)
    }
}

impl From<BlockPuzzle> for Puzzle {
    fn from(puzzle: BlockPuzzle) -> Self {
        Self::Blocks(puzzle)
    }
}

impl From<CornerPuzzle> for Puzzle {
    fn from(puzzle: CornerPuzzle) -> Self {
        Self::Corner(puzzle)
    }
}

impl From<GraphPuzzle> for Puzzle {
    fn from(puzzle: GraphPuzzle) -> Self {
        Self::Graph(puzzle)
    }
}
