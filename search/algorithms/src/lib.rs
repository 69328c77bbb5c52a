//! Sixteen search algorithms behind one trait, for any state space.
//!
//! Implement [`StateSpace`] for a problem, and hand it to a [`Solver`]. How few steps lead from 1 to
//! 100, if each adds one or doubles?
//!
//! ```
//! use slidewise_algorithms::{AStar, Limits, Solver, StateSpace};
//!
//! struct Doubling;
//!
//! impl StateSpace for Doubling {
//!     type State = u32;
//!     type Key = u32; // a state as it is stored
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
//! let doublings_left = |number: &u32| (100 / number).ilog2();
//! let report = AStar::new(doublings_left).solve(&Doubling, &1, &Limits::new());
//! assert_eq!(report.length(), Some(8));
//! ```
//!
//! | Implement | And you can use |
//! |---|---|
//! | [`StateSpace`] | [`AStar`], [`IdaStar`], [`Dijkstra`], [`Dfs`], [`Greedy`], [`Beam`], [`Rbfs`], [`AStarIda`], [`Anytime`] |
//! | Also [`UnitCost`] | [`Bfs`], [`Iddfs`], [`FrontierSearch`] |
//! | Also [`Bidirectional`] | [`BidirectionalBfs`] |
//! | Also [`Predecessors`] | [`Mm`], [`Nbs`], [`Bae`] |
//!
//! # Features
//!
//! All are on by default. With none, the crate needs no files, threads or clock.
//!
//! | Feature | Adds |
//! |---|---|
//! | `threads` | Searching on several cores |
//! | `clock` | Time limits and timings |
//! | `files` | Tables and layers on disk, and a memory limit that follows the machine |
//! | `priority-queue` | [`Queue::Heap`], from the `priority-queue` crate (MPL-2.0) |

// The layers, in order. Each uses only those before it, as a test in `bench-suite` checks. The empty
// lines keep rustfmt from sorting them. The hidden modules serve `slidewise-search`, and change freely.
#[doc(hidden)]
pub mod platform;

#[doc(hidden)]
pub mod contracts;

#[doc(hidden)]
pub mod storage;

#[doc(hidden)]
pub mod shared;

#[doc(hidden)]
pub mod tuned;

mod anytime;
mod astar;
mod astar_ida;
mod bae;
mod beam;
mod bfs;
mod bidirectional;
mod dfs;
mod dijkstra;
mod frontier;
mod greedy;
mod ida;
mod iddfs;
mod mm;
mod nbs;
mod rbfs;

#[doc(hidden)]
pub mod table;

#[doc(hidden)]
pub mod example;

pub use anytime::Anytime;
pub use astar::AStar;
pub use astar_ida::AStarIda;
pub use bae::Bae;
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional::BidirectionalBfs;
pub use contracts::choice::UnknownChoice;
pub use contracts::event::{
    Event, Expansion, Improvement, LayerProgress, SearchProgress, TableProgress, TracedNode,
};
pub use contracts::heuristic::{Heuristic, NoHeuristic, TowardStart, heuristic_fn};
pub use contracts::limits::{CancelToken, Limits};
pub use contracts::memory::Reservation;
pub use contracts::monitor::{Meter, Monitor};
pub use contracts::outcome::{
    Guarantee, Outcome, Report, SearchResult, Solution, Stats, StopReason,
};
pub use contracts::solver::Solver;
pub use contracts::space::{Bidirectional, Cost, Predecessors, StateSpace, UnitCost};
pub use dfs::Dfs;
pub use dijkstra::Dijkstra;
pub use frontier::FrontierSearch;
pub use greedy::Greedy;
pub use ida::IdaStar;
pub use iddfs::Iddfs;
pub use mm::Mm;
pub use nbs::Nbs;
pub use rbfs::Rbfs;
pub use storage::open::entry::Ties;
pub use storage::open::list::Queue;
pub use table::Algorithm;
