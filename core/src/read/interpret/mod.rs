//! Interpreting: which cells make the board, and what the mark in each means.

pub(crate) mod layout;
pub(crate) mod marks;
pub(crate) mod shape;
