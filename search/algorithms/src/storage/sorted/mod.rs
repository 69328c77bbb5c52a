//! Sets of states that are too large for a hash table: sorted, compressed runs of words, which are
//! written once and read from front to back, in memory or in files.

pub mod block;
pub mod error;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "files")]
pub mod folder;
pub mod memory;
pub mod ranges;
pub mod run;
#[cfg(feature = "files")]
pub mod scratch;
pub mod word;
