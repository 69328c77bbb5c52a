//! The *views* of a search: the two partitions that it looks up, and their memo for each state.

use std::array::from_fn;

use slidewise_algorithms::Cost;

use super::lookup::{Lookup, Pending, Placement};
use super::tables::{Partition, PatternTables};

/// The partitions that are looked up for every state.
pub(super) const VIEWS: usize = 2;
/// The most patterns in a built-in partition, and in a user's. Room for more makes a memo slower.
pub(crate) const FEW_PATTERNS: usize = 4;
pub(crate) const MOST_PATTERNS: usize = 8;

/// The most nodes that are expanded at once: enough lookups to keep the memory busy, and few enough
/// to stay in the nearest cache.
pub(super) const MOST_NODES: usize = 64;

/// The numbers of two partitions.
pub(crate) type Pair = [usize; 2];

/// The pair that is best on average.
pub(crate) const USUAL_PAIR: Pair = [0, 1];

/// The larger of two additive bounds. It is for solvable boards only.
pub(crate) struct Additive<'a, const PATTERNS: usize> {
    pub(super) tables: &'a PatternTables,
    pub(super) partitions: [&'a Partition; VIEWS],
    /// For each tile, the tables of its patterns, and their numbers in the partitions.
    pub(super) lookups: [[Lookup<'a>; VIEWS]; 32],
    pub(super) patterns: [[u8; VIEWS]; 32],
}

#[derive(Clone, Copy)]
pub(crate) struct Memo<const PATTERNS: usize> {
    pub(super) placements: [[Placement; PATTERNS]; VIEWS],
    pub(super) sums: [Cost; VIEWS],
}

/// The lookups for a move of one tile, and the patterns that they are for.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub(super) lookups: [Pending<'a>; VIEWS],
    pub(super) patterns: [u8; VIEWS],
}

impl PatternTables {
    pub(crate) fn heuristic<'a, const PATTERNS: usize>(
        &'a self,
        partitions: [&'a Partition; VIEWS],
    ) -> Additive<'a, PATTERNS> {
        let patterns = from_fn(|tile| from_fn(|view| partitions[view].member_of[tile]));
        let lookup = |view: usize, pattern: u8| {
            Lookup::new(&self.index, &partitions[view].members[pattern as usize])
        };
        let lookups = patterns.map(|patterns| from_fn(|view| lookup(view, patterns[view])));
        Additive { tables: self, partitions, lookups, patterns }
    }
}
