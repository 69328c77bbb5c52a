//! Counting every position of a puzzle.

pub(crate) mod census;
pub(crate) mod graph;
pub(crate) mod one_bit;
pub(crate) mod plane;
pub(crate) mod shuffle;
pub(crate) mod smallest;
pub(crate) mod survey;
