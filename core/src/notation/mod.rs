//! Moves as text.

pub(crate) mod error;
pub(crate) mod graph;
pub(crate) mod parse;
pub(crate) mod verify;
pub(crate) mod words;
pub(crate) mod write;
