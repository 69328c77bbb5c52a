//! Breadth-first search over sorted, compressed layers, with delayed duplicate detection (Korf,
//! 2004). With a heuristic it is External A* (Edelkamp, Jabbar and Schrödl, 2004).
//!
//! No state is ever looked up. The children of a whole layer are written out in sorted runs, and
//! one merge then drops the repeats and the states of the two layers before, which is all that
//! reversible moves can lead back to. So the runs can as well lie in files, and be shared out among
//! processes. The layers are sets, so nothing depends on threads, memory or processes.
//!
//! A *word* is a state packed into an integer, and a *run* is a compressed list of ascending words.
//!
//! Only `graph.rs` is compiled for each space. The rest is compiled for each width of word.

pub mod environment;
pub mod expand;
pub mod graph;
pub mod merge;
pub mod path;
pub mod saving;
pub mod search;
pub mod side;
pub mod survey;
#[cfg(all(test, feature = "files", feature = "threads"))]
mod tests;
