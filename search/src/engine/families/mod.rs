//! What `auto` means for each family, and what is settled there without a search.

pub(crate) mod blocks;
pub(crate) mod corner;
pub(crate) mod deepening;
pub(crate) mod graph;
pub(crate) mod numberings;
pub(crate) mod partition_trial;
#[cfg(test)]
mod tests;
pub(crate) mod tile_tiers;
pub(crate) mod tiles;
