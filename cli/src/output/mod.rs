//! Results as text, as records and as files.

pub(crate) mod board;
pub(crate) mod file;
pub(crate) mod pictures;
pub(crate) mod printer;
mod steps;
pub(crate) mod text;
