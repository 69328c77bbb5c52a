//! Beam search on tile boards, with a learned evaluation function.
//!
//! The trainer (`bench-suite/examples/train`) compiles this folder too, so it uses nothing else of
//! the crate.

pub(crate) mod board;
pub(crate) mod evaluator;
pub(crate) mod features;
pub(crate) mod grid;
pub(crate) mod network;
pub(crate) mod search;
pub(crate) mod tuples;
pub(crate) mod work;
