//! Choosing: each family reads the interpreted grids, and one valid reading is accepted.

pub(crate) mod blocks;
pub(crate) mod choose;
pub(crate) mod edges;
pub(crate) mod klotski;
pub(crate) mod labelled;
pub(crate) mod like_labels;
pub(crate) mod named;
pub(crate) mod numbered;
pub(crate) mod pieces;
pub(crate) mod rush_hour;
pub(crate) mod vehicles;
