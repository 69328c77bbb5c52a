//! Results as JSON objects and CSV rows.
//!
//! The fields are a stored format: add to them, and never change them.

mod batch;
pub(crate) mod corner;
pub(crate) mod csv;
pub(crate) mod explore;
pub(crate) mod extended;
mod fields;
pub(crate) mod grade;
pub(crate) mod hint;
pub(crate) mod levels;
pub(crate) mod shorten;
pub(crate) mod solve;
pub(crate) mod verify;
