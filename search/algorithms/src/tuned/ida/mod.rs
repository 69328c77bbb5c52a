//! IDA* for speed: it expands nodes in batches, and shares large iterations among threads and processes.
//!
//! The plain algorithm is in `ida.rs` of the top folder. Read this one from [`deepening`], the loop over growing
//! bounds, through [`iteration`] to [`depth_first`], the search within one bound.

pub mod batch;
pub mod deepening;
pub mod depth_first;
pub mod duplicates;
pub mod iteration;
pub mod node;
pub mod parallel;
pub mod schedule;
pub mod searcher;
pub mod sharing;
pub mod subtrees;
