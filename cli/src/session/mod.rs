//! The engine as the commands run it.

pub(crate) mod every;
pub(crate) mod long;
pub(crate) mod solving;
pub(crate) mod start;
pub(crate) mod trace;
