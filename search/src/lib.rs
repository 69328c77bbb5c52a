//! Shortest solutions for sliding puzzles, and for state spaces of your own.
//!
//! | Task | Start at |
//! |---|---|
//! | Solve tiles, blocks or corner puzzles | [`Engine`], [`Options`], [`Limits`] |
//! | Hints, scrambles, all solutions, whole spaces | [`Engine::hint`], [`Engine::scramble`], [`Engine::all_solutions`], [`Engine::explore`] |
//! | Make levels of Rush Hour, Klotski and their like | [`Engine::generate`], [`Generator`] |
//! | Teach and grade | [`Engine::solve_in_stages`], [`Engine::review_stages`], [`Engine::grade`] |
//! | Run one algorithm directly | [`Solver`]: [`Bfs`], [`BidirectionalBfs`], [`AStar`], [`IdaStar`], and the others of [`Algorithm`] |
//! | Bring a puzzle or a heuristic | [`StateSpace`], [`Heuristic`], [`check_heuristic`] |
//! | Compare strategies | [`Comparison`] |
//!
//! # Solve a puzzle
//!
//! A search ends in one of three [`Outcome`]s. Only a request that makes no sense is an error.
//!
//! ```
//! use slidewise_search::{Engine, Limits, Options, Outcome, StopReason};
//!
//! // An engine keeps the tables that it builds, so make one and share it.
//! let engine = Engine::new();
//! let hardest = "8 6 7/2 5 4/3 0 1".parse()?;
//! assert_eq!(engine.solve(&hardest, &Options::new())?.length(), Some(31));
//!
//! let swapped = "1 2 3/5 4 0".parse()?;
//! assert_eq!(engine.solve(&swapped, &Options::new())?.outcome, Outcome::Unsolvable);
//!
//! let report = engine.solve(&hardest, &Options::new().limits(Limits::new().nodes(10)))?;
//! assert_eq!(report.outcome, Outcome::Stopped(StopReason::Nodes));
//! assert!(report.lower_bound >= 21);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Solve a puzzle of your own
//!
//! How few steps lead from 1 to 100, if each adds one or doubles?
//!
//! ```
//! use slidewise_search::{AStar, Bfs, IdaStar, Limits, NoHeuristic, Solver, StateSpace, UnitCost};
//!
//! struct Doubling;
//!
//! impl StateSpace for Doubling {
//!     type State = u32;
//!     type Key = u32;
//!     type Move = u32; // what is added
//!
//!     fn moves(&self, &number: &u32, visit: impl FnMut(u32)) {
//!         [1, number].into_iter().filter(|more| number + more <= 100).for_each(visit);
//!     }
//!     fn apply(&self, number: &u32, more: u32) -> u32 { number + more }
//!     fn is_goal(&self, &number: &u32) -> bool { number == 100 }
//!     fn key(&self, &number: &u32) -> u32 { number }
//!     fn state(&self, &key: &u32) -> u32 { key }
//! }
//!
//! impl UnitCost for Doubling {}
//!
//! let doublings_left = |number: &u32| (100 / number).ilog2();
//! let solvers: [&dyn Solver<Doubling>; 3] =
//!     [&Bfs::new(), &AStar::new(doublings_left), &IdaStar::new(NoHeuristic)];
//! for solver in solvers {
//!     assert_eq!(solver.solve(&Doubling, &1, &Limits::new()).length(), Some(8));
//! }
//! ```
//!
//! # Features
//!
//! Features only add. With none, the crate needs no files, threads or clock.
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `threads` | Yes | Searching and building tables on several cores |
//! | `clock` | Yes | Time limits and timings |
//! | `files` | Yes | `DiskStore`, `Checkpoint`, `Scratch`, and a memory limit that follows the machine |
//! | `priority-queue` | Yes | [`Queue::Heap`], from the `priority-queue` crate (MPL-2.0) |
//! | `mpi` | No | `Cluster`, which needs Open MPI |

// The layers, in order. Each uses only those before it, as a test in `bench-suite` checks. The empty
// lines keep rustfmt from sorting them.
mod format;

mod puzzles;

mod engine;

mod fast;

mod solve;

mod distributed;

mod distances;

mod explore;

mod hint;

mod scramble;

mod generate;

mod solutions;

mod stages;

mod shorten;

mod grade;

mod custom;

mod trace;

mod compare;

mod bulk;

#[doc(hidden)]
pub mod frontend;

pub use compare::check::{HeuristicCheck, check_heuristic};
pub use compare::fault::Fault;
pub use compare::pattern_database::PatternDatabase;
pub use compare::puzzle_space::PuzzleSpace;
pub use compare::report::document::Document;
pub use compare::results::Results;
pub use compare::runner::{Comparison, Run};
pub use compare::statistics::{Measure, Statistics};
pub use compare::strategy::Strategy;
pub use compare::summary::Summary;
pub use compare::survey::HeuristicSurvey;
pub use custom::heuristic::CustomHeuristic;
pub use distances::map::Distance;
#[cfg(feature = "files")]
pub use distributed::checkpoint::{Checkpoint, error::CheckpointError};
#[cfg(feature = "mpi")]
pub use distributed::cluster::{Cluster, error::ClusterError};
pub use engine::{Engine, options::Options};
pub use explore::survey::Census;
pub use frontend::inputs::Input;
pub use frontend::record::{csv::CsvWriter, solve::Record};
pub use frontend::settings::{Setting, Settings};
pub use generate::generator::Generator;
pub use generate::level::{Level, Levels, Shortfall};
pub use grade::Grade;
pub use hint::Hint;
pub use puzzles::blocks::general::BlockPuzzleSpace;
pub use puzzles::corner::{bound::CornerBound, space::CornerSpace};
pub use puzzles::error::RequestError;
pub use puzzles::table::HeuristicKind;
pub use puzzles::tiles::gaschnig::Gaschnig;
pub use puzzles::tiles::inversion_distance::InversionDistance;
pub use puzzles::tiles::linear_conflict::LinearConflict;
pub use puzzles::tiles::manhattan::{Manhattan, Misplaced};
pub use puzzles::tiles::partition::TilePartition;
pub use puzzles::tiles::space::{TileMove, TileSpace, TileState};
pub use puzzles::tiles::tier::Tier;
pub use puzzles::tiles::walking_distance::WalkingDistance;
pub use scramble::{error::ScrambleError, scrambler::Scrambler};
pub use shorten::whole::{ShortenError, Shortened};
pub use slidewise_algorithms::storage::tables::store::{StoredBytes, TableStore};
#[cfg(feature = "files")]
pub use slidewise_algorithms::storage::{sorted::scratch::Scratch, tables::disk::DiskStore};
pub use slidewise_algorithms::{
    AStar, AStarIda, Algorithm, Anytime, Bae, Beam, Bfs, Bidirectional, BidirectionalBfs,
    CancelToken, Cost, Dfs, Dijkstra, Event, FrontierSearch, Greedy, Guarantee, Heuristic, IdaStar,
    Iddfs, Limits, Mm, Monitor, Nbs, NoHeuristic, Outcome, Predecessors, Queue, Rbfs, Report,
    SearchProgress, SearchResult, Solution, Solver, StateSpace, Stats, StopReason, Ties, UnitCost,
    heuristic_fn,
};
pub use solutions::listing::Tally;
pub use stages::StageReview;
pub use trace::writer::Trace;
