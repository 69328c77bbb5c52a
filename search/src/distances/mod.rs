//! Exact distances of plain positions, which hints, scrambles and the other uses share.

pub(crate) mod cache;
pub(crate) mod choices;
pub(crate) mod layout;
pub(crate) mod map;
pub(crate) mod oracle;
pub(crate) mod ranking;
