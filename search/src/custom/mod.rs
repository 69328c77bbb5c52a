//! Searching with a caller's own heuristic, which sees plain puzzles.

pub(crate) mod cells;
pub(crate) mod graph;
pub(crate) mod heuristic;
pub(crate) mod solve;
