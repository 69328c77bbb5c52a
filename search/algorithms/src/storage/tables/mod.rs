//! Keeping tables: in memory, and in a store between runs.

pub mod cache;
#[cfg(feature = "files")]
pub mod disk;
pub mod format;
pub mod store;
