//! Sliding-block puzzles as state spaces.
//!
//! A [`Layout`](layout::Layout) numbers every place where a piece could stand. A position is then a
//! set of places, in which like pieces have no names, and a move is a pair of places. Three spaces
//! store that set in ways that suit different sizes; everything else is shared.

pub(crate) mod abstraction;
pub(crate) mod encode;
pub(crate) mod estimate;
pub(crate) mod general;
pub(crate) mod goals;
pub(crate) mod lanes;
pub(crate) mod layout;
pub(crate) mod mirror;
pub(crate) mod neighbours;
pub(crate) mod packed;
pub(crate) mod positions;
pub(crate) mod reach;
pub(crate) mod space;
pub(crate) mod subsets;
pub(crate) mod tiny;
