//! Numbered tiles: their spaces, their heuristics and their tables.

pub(crate) mod additive;
pub(crate) mod all_distances;
pub(crate) mod cells;
pub(crate) mod encode;
pub(crate) mod gaschnig;
pub(crate) mod grid;
pub(crate) mod inversion_distance;
pub(crate) mod layout;
pub(crate) mod line;
pub(crate) mod linear_conflict;
pub(crate) mod manhattan;
pub(crate) mod numbered;
pub(crate) mod order;
pub(crate) mod partition;
pub(crate) mod pruner;
pub(crate) mod space;
pub(crate) mod tables;
pub(crate) mod tier;
pub(crate) mod walking_distance;
