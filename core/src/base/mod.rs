//! What every puzzle is made of: cells, metrics, random choices and text.

pub(crate) mod compact;
pub(crate) mod geometry;
pub(crate) mod metric;
pub(crate) mod random;
pub(crate) mod spelling;
pub(crate) mod text;
