//! Two perfect hashes from a map and the blank's cell to a cohort: direct indexing on small boards,
//! and ranking by two tables on large ones.

use slidewise_algorithms::platform::cpu::prefetch;
use slidewise_core::Size;

use super::orders::{MAX_TILES, zeroed};

/// The most cells of a board.
pub(crate) const MAX_CELLS: usize = 25;
/// The most cells of a board that has a record for every set of cells.
pub(crate) const SMALL_CELLS: usize = 16;
const LOW_CELLS: usize = 13;
const HIGH_CELLS: usize = MAX_CELLS - LOW_CELLS;
const RUNS: usize = (MAX_TILES + 1).next_power_of_two() << HIGH_CELLS;
const FIRST_COHORT_SHIFT: usize = 2 * MAX_CELLS;

/// A lookup has two steps, so that a search can start many before it waits for one.
pub(crate) trait Cohorts {
    /// Prefetches the record of a map. Returns its number, and the cohort that it counts from.
    fn find(&self, map: u32) -> [u32; 2];

    /// `blank` is a cell outside the map that was found.
    fn cohort(&self, found: [u32; 2], blank: u32) -> u32;
}

#[derive(Debug)]
pub(crate) enum Directory {
    Small(Listed),
    Large(Ranked),
}

/// A record at each map's own number: three bits for the region of each cell, and then the first cohort.
#[derive(Debug)]
pub(crate) struct Listed(Box<[u64; 1 << SMALL_CELLS]>);

/// A record for each map, in rising order.
#[derive(Debug)]
pub(crate) struct Ranked {
    /// For the low cells of a map, how many smaller sets of as many cells there are.
    low_ranks: Box<[u16; 1 << LOW_CELLS]>,
    /// For a number of tiles and the high cells of a map, the first such record and cohort.
    runs: Box<[[u32; 2]; RUNS]>,
    /// Two bits for the region of each cell, and above them the first cohort, counted in its run.
    records: Vec<u64>,
}

impl Cohorts for Listed {
    #[inline(always)]
    fn find(&self, map: u32) -> [u32; 2] {
        prefetch(&*self.0, map as usize);
        [map, 0]
    }

    #[inline(always)]
    fn cohort(&self, [map, _]: [u32; 2], blank: u32) -> u32 {
        let record = self.0[map as usize % (1 << SMALL_CELLS)];
        ((record >> (3 * SMALL_CELLS)) + (record.wrapping_shr(3 * blank) & 7)) as u32
    }
}

impl Cohorts for Ranked {
    #[inline(always)]
    fn find(&self, map: u32) -> [u32; 2] {
        let [first_record, first_cohort] = self.runs[run_of(map)];
        let number = first_record + self.low_rank(map);
        prefetch(&self.records, number as usize);
        [number, first_cohort]
    }

    #[inline(always)]
    fn cohort(&self, [number, first_cohort]: [u32; 2], blank: u32) -> u32 {
        let record = self.records[number as usize];
        let region = record.wrapping_shr(2 * blank) as u32 & 3;
        first_cohort + (record >> FIRST_COHORT_SHIFT) as u32 + region
    }
}

impl Ranked {
    #[inline(always)]
    fn low_rank(&self, map: u32) -> u32 {
        self.low_ranks[map as usize % (1 << LOW_CELLS)].into()
    }
}

#[inline(always)]
fn run_of(map: u32) -> usize {
    ((map.count_ones() as usize) << HIGH_CELLS | map as usize >> LOW_CELLS) % RUNS
}

impl Directory {
    pub(crate) fn new(size: Size, maps: usize) -> Self {
        if size.area() <= SMALL_CELLS {
            return Self::Small(Listed(zeroed()));
        }
        let mut counts = [0; LOW_CELLS + 1];
        let low_ranks = Box::new(std::array::from_fn(|low| {
            counts[low.count_ones() as usize] += 1;
            counts[low.count_ones() as usize] - 1
        }));
        Self::Large(Ranked { low_ranks, runs: zeroed(), records: Vec::with_capacity(maps) })
    }

    /// The regions of one map that it can tell apart.
    pub(crate) fn most_regions(&self) -> usize {
        match self {
            Self::Small(_) => 8,
            Self::Large(_) => 4,
        }
    }

    /// Enters a map, its first cohort, and the cells whose region is not number 0. The maps of
    /// one size must come in rising order.
    pub(crate) fn add(&mut self, map: u32, first: u32, cells: impl Iterator<Item = (usize, u32)>) {
        let bits = self.most_regions().ilog2() as usize;
        let regions: u64 = cells.map(|(cell, region)| u64::from(region) << (bits * cell)).sum();
        match self {
            Self::Small(Listed(records)) => {
                records[map as usize] = regions | u64::from(first) << (3 * SMALL_CELLS)
            }
            Self::Large(ranked) => {
                if ranked.low_rank(map) == 0 {
                    ranked.runs[run_of(map)] = [ranked.records.len() as u32, first];
                }
                let first = u64::from(first - ranked.runs[run_of(map)][1]);
                ranked.records.push(regions | first << FIRST_COHORT_SHIFT);
            }
        }
    }
}
