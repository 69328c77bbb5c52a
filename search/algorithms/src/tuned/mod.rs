//! The batched, parallel and external searches.

pub mod batch_astar;
pub mod best_first;
pub mod external;
pub mod ida;
pub mod layered;
