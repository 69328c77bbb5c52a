//! Writing down the expansions of a search.

mod edge;
pub(crate) mod tree;
pub(crate) mod writer;
