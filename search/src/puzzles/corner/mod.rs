//! The corner-to-corner problem: its space, its heuristics, and the one-blank construction.

pub(crate) mod as_graph;
pub(crate) mod bound;
pub(crate) mod construct;
pub(crate) mod encode;
pub(crate) mod packing;
pub(crate) mod space;
pub(crate) mod step_bound;
