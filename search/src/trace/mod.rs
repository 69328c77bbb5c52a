//! Writing down the expansions of a search.

pub(crate) mod tree;
pub(crate) mod writer;
