//! Settings, records and formatting that only front ends need.

pub(crate) mod embedding;
pub mod format;
pub(crate) mod inputs;
pub(crate) mod record;
pub(crate) mod records;
pub(crate) mod settings;
