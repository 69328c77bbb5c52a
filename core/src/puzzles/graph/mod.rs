//! Labelled tiles on any graph: like tiles, several blanks, walls, partial goals and other shapes.

pub(crate) mod biconnected;
pub(crate) mod cells;
pub(crate) mod conjecture;
pub(crate) mod corner;
pub(crate) mod error;
pub(crate) mod label;
pub(crate) mod moves;
pub(crate) mod pattern;
pub(crate) mod puzzle;
pub(crate) mod scramble;
pub(crate) mod shape;
pub(crate) mod solvability;
