//! What the best-first searches share.

pub mod expander;
pub mod tree;
pub mod weight;
