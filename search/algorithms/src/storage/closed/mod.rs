//! The closed list of a best-first search.

pub mod index;
pub mod nodes;
