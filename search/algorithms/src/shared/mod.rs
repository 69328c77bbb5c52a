//! What several algorithms share.

pub mod best_first;
pub mod follow;
pub mod graph;
pub mod problem;
pub mod two_way;
