//! Zero-aware additive pattern databases (Korf and Felner, 2002; Clausecker and Reinefeld, 2019).
//!
//! The tiles are split into patterns. A pattern's table holds the fewest moves of its own tiles
//! that bring them home, given where the blank is, so the values of a partition add up to a lower
//! bound. The heuristic is the larger sum of two partitions.
//!
//! | Term | Meaning |
//! |---|---|
//! | Map, region | The cells that a pattern's tiles cover; the connected other cells that hold the blank |
//! | Cohort, order | A map with a region; the permutation of the tiles on it. The two index an entry |
//! | Block | The 24 orders that differ only in the first four tiles |
//! | View, member | One of the two partitions; one of its patterns, with its table |

pub(crate) mod build;
pub(crate) mod catalogue;
pub(crate) mod directory;
pub(crate) mod heuristic;
pub(crate) mod index;
pub(crate) mod lookup;
pub(crate) mod orders;
pub(crate) mod partition;
pub(crate) mod pattern;
pub(crate) mod tables;
pub(crate) mod transpose;
#[cfg(target_arch = "x86_64")]
pub(crate) mod vector;
pub(crate) mod views;
