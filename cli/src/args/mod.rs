//! Options that several commands share.

pub(crate) mod flags;
pub(crate) mod numbers;
pub(crate) mod output;
