//! The visited set of a breadth-first search.

pub mod set;
pub mod shard;
pub mod table;
