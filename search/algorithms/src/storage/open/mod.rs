//! The open list of a best-first search.

pub mod buckets;
pub mod entry;
#[cfg(feature = "priority-queue")]
pub mod heap;
pub mod list;
