//! Counting every position of a puzzle.

pub(crate) mod census;
pub(crate) mod graph;
pub(crate) mod least;
pub(crate) mod plane;
pub(crate) mod shuffle;
pub(crate) mod survey;
pub(crate) mod sweep;
