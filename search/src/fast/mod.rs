//! Suboptimal search: short solutions at once, not necessarily in the fewest moves.
//!
//! Each family has an anytime search, in rounds of growing work. *Work* is counted in units of
//! roughly a nanosecond, and not timed, so a time limit only decides where the rounds end.

pub(crate) mod anytime;
mod arrangement;
mod beam;
mod blocks;
pub(crate) mod bound;
mod budget;
pub(crate) mod corner;
pub(crate) mod detour;
pub(crate) mod exact;
pub(crate) mod forecast;
mod graph;
mod novelty;
pub(crate) mod offer;
mod partial;
mod reduction;
mod round;
pub(crate) mod route;
pub(crate) mod shortcut;
pub(crate) mod splice;
mod sweep;
mod tiles;
mod tries;
