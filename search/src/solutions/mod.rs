//! Listing and counting all the shortest solutions.

pub(crate) mod count;
pub(crate) mod listing;
pub(crate) mod paths;
