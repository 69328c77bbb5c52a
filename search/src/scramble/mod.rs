//! Random positions at a known distance from the goal.

pub(crate) mod error;
pub(crate) mod exact;
mod graph;
pub(crate) mod scrambler;
pub(crate) mod walk;
