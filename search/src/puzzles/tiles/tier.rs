//! The sizes of tables, and what it costs to get them ready.

use slidewise_algorithms::contracts::choice::choice;
use slidewise_algorithms::storage::tables::cache::{Availability, TableCache};

choice! {
    /// The size of pattern databases.
    pub enum Tier {
        Small = "small", "Quick to build";
        Large = "large", "Quick to search with";
        Huge = "huge", "Gigabytes, for hard 24-puzzles; on other boards the same as large";
    }
}

impl Tier {
    /// Whether this is the large tier or the huge one.
    pub(crate) fn is_large(self) -> bool {
        matches!(self, Self::Large | Self::Huge)
    }
}

/// A table that a tier needs, with rough costs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TableCost {
    pub(crate) name: String,
    pub(crate) bytes: u64,
    /// The time to build it on one core.
    pub(crate) build_nanos: u64,
}

impl TableCost {
    /// The time until it is ready on one core, supposing that nothing is there if `cache` is not.
    pub(crate) fn nanos(&self, cache: Option<&TableCache>) -> u64 {
        match cache.map_or(Availability::Missing, |cache| cache.availability(&self.name)) {
            Availability::Held => 0,
            Availability::Stored => self.bytes,
            Availability::Missing => self.build_nanos,
        }
    }
}
