//! Numbered-tile puzzles.

pub(crate) mod board;
pub(crate) mod goal;
pub(crate) mod method;
pub(crate) mod parity;
pub(crate) mod puzzle;
pub(crate) mod scramble;
