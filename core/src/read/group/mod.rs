//! Grouping and pairing: rows become grids, and each board gets its goal, rules and headers.

pub(crate) mod beside;
pub(crate) mod cut;
pub(crate) mod extent;
pub(crate) mod goal;
pub(crate) mod grouper;
pub(crate) mod header;
pub(crate) mod side_by_side;
pub(crate) mod titles;
pub(crate) mod window;
