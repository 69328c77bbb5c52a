//! Traversal algorithms for any state space.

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

#[doc(hidden)]
pub mod anytime;
#[doc(hidden)]
pub mod astar;
#[doc(hidden)]
pub mod astar_ida;
#[doc(hidden)]
pub mod bae;
#[doc(hidden)]
pub mod beam;
#[doc(hidden)]
pub mod bfs;
#[doc(hidden)]
pub mod bidirectional;
#[doc(hidden)]
pub mod dfs;
#[doc(hidden)]
pub mod dijkstra;
#[doc(hidden)]
pub mod frontier;
#[doc(hidden)]
pub mod greedy;
#[doc(hidden)]
pub mod iddfs;
#[doc(hidden)]
pub mod mm;
#[doc(hidden)]
pub mod nbs;
#[doc(hidden)]
pub mod rbfs;
#[doc(hidden)]
pub mod table;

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
pub use iddfs::Iddfs;
pub use mm::Mm;
pub use nbs::Nbs;
pub use rbfs::Rbfs;
pub use storage::open::entry::Ties;
pub use storage::open::list::Queue;
pub use table::Algorithm;
pub use tuned::ida::IdaStar;
