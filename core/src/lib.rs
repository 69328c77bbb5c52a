//! Sliding puzzles as plain data: boards, moves, solvability, notations, scrambles and pictures.
//!
//! Nothing here searches, opens a file or starts a thread. To solve a [`Puzzle`], give it to the
//! `Engine` of `slidewise-search`.
//!
//! | Task | Start at |
//! |---|---|
//! | Numbered tiles | [`Board`], [`Goal`], [`TilePuzzle`] |
//! | Klotski, Rush Hour and other blocks | [`BlockSetup`], [`BlockPuzzle`] |
//! | One marked tile from corner to corner | [`CornerPuzzle`] |
//! | Like tiles, walls, partial goals, triangles, any graph | [`GraphPuzzle`], [`Shape`] |
//! | Read what people type or save | [`str::parse`], [`read_puzzle`], [`PuzzleReader`] |
//! | Replay, count, read and write moves | [`Puzzle`], [`Moves`], [`Metric`] |
//! | Stages of a solution, and answers in prose or tables | [`Puzzle::stages`], [`Puzzle::find_answer`], [`read_submissions`] |
//! | Random and built-in puzzles | [`TilePuzzle::random`], [`Fixture`] |
//! | Animate a solution, or print puzzles | [`Animation`], [`Sheet`] |
//!
//! Every puzzle is valid from the moment it is made, whether by a constructor, a reader or serde.
//!
//! # Read a board, and see whether it can be solved
//!
//! ```
//! use slidewise_core::{Board, Goal, TilePuzzle};
//!
//! let board: Board = "[[7, 2, 4], [5, None, 6], [8, 3, 1]]".parse()?;
//! assert_eq!(board.to_string(), "7 2 4/5 0 6/8 3 1");
//!
//! let puzzle = TilePuzzle::new(board, &Goal::Snail)?;
//! assert!(!puzzle.is_solvable());
//! assert_eq!(puzzle.reachable_goals(), [Goal::Last, Goal::First]);
//!
//! let error = "1 2 3/4 5 5/7 8 0".parse::<Board>().unwrap_err();
//! assert_eq!(error.to_string(), "line 1, column 11: 5 appears twice; 6 is missing");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Make moves
//!
//! [`Moves`] are single steps, and a [`Metric`] decides how many moves they count as.
//!
//! ```
//! use slidewise_core::{Metric, MoveStyle, Puzzle};
//!
//! let puzzle: Puzzle = "A..\nb..\ngoal:\n...\n..A".parse()?;
//! let moves = puzzle.read_moves("A:RRD", MoveStyle::Blank)?;
//! assert!(puzzle.replay(&moves)?.is_solved());
//! assert_eq!([Metric::Step, Metric::Slide, Metric::Piece].map(|m| moves.count(m)), [3, 2, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Scramble
//!
//! A seed gives the same boards on every platform and in every release.
//!
//! ```
//! use slidewise_core::{Goal, Random, Size, TilePuzzle};
//!
//! let goal = Goal::Last.board(Size::new(4, 4)?)?;
//! let puzzle = TilePuzzle::random(&goal, &mut Random::new(1));
//! assert_eq!(puzzle.board().to_string(), "2 11 9 6/8 3 5 13/4 0 1 14/7 15 12 10");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The layers, lowest first. A module imports only from its own layer and earlier ones.
mod base;

mod puzzles;

mod notation;

mod read;

mod fixtures;
mod picture;

#[cfg(feature = "state-space")]
mod state_space;

#[doc(hidden)]
pub use base::compact::{CompactSort, insert_all};
pub use base::geometry::{Cell, Direction, MAX_CELLS, Size, SizeError};
pub use base::metric::Metric;
pub use base::{random::Random, spelling::OptionSpelling};
pub use fixtures::catalogue::Fixture;
pub use notation::{error::MoveError, verify::Verification, write::MoveStyle};
pub use picture::animation::{Animation, PictureError};
pub use picture::sheet::Sheet;
pub use puzzles::any::{Family, Moves, Puzzle, ReplayError};
pub use puzzles::blocks::puzzle::{BlockPuzzle, BlockStep, Floor, Piece};
pub use puzzles::blocks::setup::{BlockError, BlockFault, BlockGrid, BlockSetup};
pub use puzzles::corner::formula::{CornerFormula, corner_rectangle};
pub use puzzles::corner::puzzle::{CornerError, CornerLayout, CornerPuzzle, CornerStep};
pub use puzzles::corner::{conjecture::CornerConjecture, verdict::CornerVerdict};
pub use puzzles::graph::conjecture::ShapeConjecture;
pub use puzzles::graph::error::{GraphError, MAX_GRAPH_CELLS};
pub use puzzles::graph::solvability::{GraphObstacle, Solvability};
#[doc(hidden)]
pub use puzzles::graph::{biconnected::Component, moves::GraphMove, solvability::is_even};
pub use puzzles::graph::{cells::CellGraph, pattern::GoalPattern, shape::Shape};
pub use puzzles::graph::{moves::GraphStep, puzzle::GraphPuzzle};
pub use puzzles::illegal::IllegalMove;
pub use puzzles::tiles::board::{Board, BoardError};
pub use puzzles::tiles::method::{Method, Stage, Subgoal};
pub use puzzles::tiles::{goal::Goal, parity::Obstacle, puzzle::TilePuzzle};
pub use read::error::{ReadError, ReadErrorKind};
pub use read::options::{Notation, ReadOptions};
pub use read::reader::{Entry, PuzzleReader, read_puzzle};
pub use read::single::read_goal;
pub use read::submissions::{Submission, read_submissions};
