//! Numbers, sizes, durations and tables, from and to text.

pub(crate) mod numbers;
pub(crate) mod parse;
pub(crate) mod table;
pub(crate) mod text;
