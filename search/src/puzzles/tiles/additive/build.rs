//! Building a zero-aware pattern database by bit-parallel breadth-first search, 24 entries a word.
//!
//! A pattern move takes one tile to a cell of the other colour, so all distances in a cohort have
//! the same parity. Each level therefore reads the cohorts of one parity and writes those of the
//! other, and threads need no locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use slidewise_algorithms::platform::cpu::with_best_instructions;
use slidewise_algorithms::platform::threads;
use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Monitor, StopReason};

use super::index::{Index, place};
use super::orders::{
    BLOCK_BYTES, INNER_SHIFTS, Orders, SHIFTS, block_count, order_count, shift_number,
};
use super::pattern::Pattern;
use super::transpose::Matrix;

/// A thread takes cohorts of about this many blocks at once.
const BLOCKS_PER_TASK: usize = 1 << 17;

struct Cohort {
    map: u32,
    region: u32,
    /// Its number among the cohorts of its parity.
    slot: u32,
    is_odd: bool,
}

/// The cohorts of one parity.
struct Half {
    /// A bit for each entry that has been reached, one word a block.
    reached: Vec<u32>,
    tallies: Vec<Tally>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    reached: u16,
    /// Whether the last level of this parity added to it.
    grew: bool,
}

/// Builds a table, which holds bit 1 of every entry's distance. `lookup.rs` says why that is
/// enough.
pub(crate) fn build(
    pattern: &Pattern,
    index: &Index,
    monitor: &Monitor,
) -> Result<Vec<u8>, StopReason> {
    let (tiles, blocks) = (pattern.tiles(), block_count(pattern.tiles()));
    // The transposed copy takes the place of the words that say what has been reached.
    let per_cohort = blocks * size_of::<u32>() + size_of::<Cohort>() + size_of::<Tally>();
    let _memory = monitor.reserve_for_table(index.cohorts[tiles].saturating_mul(per_cohort))?;
    let bits = &search(pattern, index, monitor)?;
    Matrix { bits, row_bytes: blocks * BLOCK_BYTES }.transposed(order_count(tiles), monitor)
}

/// The same bits, cohort by cohort.
fn search(pattern: &Pattern, index: &Index, monitor: &Monitor) -> Result<Vec<u8>, StopReason> {
    let (orders, blocks) = (order_count(pattern.tiles()), block_count(pattern.tiles()));
    let (cohorts, counts) = list_cohorts(pattern, index);
    let half = |count: usize| {
        let reached = pages::try_filled(count * blocks, 0)?;
        Ok(Half { reached, tallies: vec![Tally::default(); count] })
    };
    let (mut source, mut target) = (half(counts[0])?, half(counts[1])?);
    let mut bits = pages::try_filled(cohorts.len() * blocks * BLOCK_BYTES, 0)?;

    let goal = cohorts[index.cohort(pattern.map, pattern.blank)].slot as usize;
    source.reached[goal * blocks] = 1;
    source.tallies[goal] = Tally { reached: 1, grew: true };

    let (name, shifts) = (pattern.name(), Shifts::new(&index.orders, blocks));
    let (done, total) = (AtomicU64::new(1), cohorts.len() as u64 * orders as u64);
    for distance in 1.. {
        let before = done.load(Relaxed);
        let level = Level {
            index,
            orders,
            blocks,
            shifts: &shifts,
            cohorts: &cohorts,
            source: &source,
            distance,
        };
        let tasks = level.tasks(&mut target, &mut bits);
        let threads = monitor.limits().thread_count().min(tasks.len());
        threads::try_for_each(threads, tasks.into_iter(), |task| {
            let added = with_best_instructions(
                #[inline(always)]
                || level.run(task),
            );
            monitor.poll_table(
                &name,
                (done.fetch_add(added, Relaxed) + added).min(total - 1),
                total,
            )
        })?;
        if done.load(Relaxed) == before {
            break;
        }
        std::mem::swap(&mut source, &mut target);
    }
    monitor.poll_table(&name, total, total).map(|()| bits)
}

/// Every cohort, and how many are even and odd.
fn list_cohorts(pattern: &Pattern, index: &Index) -> (Vec<Cohort>, [usize; 2]) {
    let mut counts = [0; 2];
    let mut cohorts = Vec::with_capacity(index.cohorts[pattern.tiles()]);
    for (map, region) in index.each_cohort(pattern.tiles()) {
        let is_odd = ((map ^ pattern.map) & index.board.dark_cells).count_ones() % 2 == 1;
        cohorts.push(Cohort { map, region, slot: counts[usize::from(is_odd)] as u32, is_odd });
        counts[usize::from(is_odd)] += 1;
    }
    (cohorts, counts)
}

/// One level of the breadth-first search, which finds the entries at one distance.
struct Level<'a> {
    index: &'a Index,
    orders: usize,
    blocks: usize,
    shifts: &'a Shifts,
    cohorts: &'a [Cohort],
    source: &'a Half,
    distance: u32,
}

/// Consecutive cohorts with their part of the table, and the state of those of the level's parity.
struct Task<'a> {
    cohorts: &'a [Cohort],
    bits: &'a mut [u8],
    reached: &'a mut [u32],
    tallies: &'a mut [Tally],
}

impl<'a> Level<'a> {
    fn writes(&self, cohort: &Cohort) -> bool {
        cohort.is_odd == (self.distance % 2 == 1)
    }

    fn tasks(&self, target: &'a mut Half, bits: &'a mut [u8]) -> Vec<Task<'a>> {
        let blocks = self.blocks;
        let len = (BLOCKS_PER_TASK / blocks).min(2048);
        let (mut reached, mut tallies) = (&mut target.reached[..], &mut target.tallies[..]);
        let parts = self.cohorts.chunks(len).zip(bits.chunks_mut(len * blocks * BLOCK_BYTES));
        let task = |(cohorts, bits): (&'a [Cohort], _)| {
            let count = cohorts.iter().filter(|cohort| self.writes(cohort)).count();
            let (reached, tallies) =
                reached.split_off_mut(..count * blocks).zip(tallies.split_off_mut(..count))?;
            Some(Task { cohorts, bits, reached, tallies })
        };
        parts.map_while(task).collect()
    }

    /// Returns the number of entries found.
    #[inline(always)]
    fn run(&self, task: Task<'_>) -> u64 {
        let blocks = self.blocks;
        let full = self.orders as u16;
        let (mut found, mut added) = (vec![0; blocks], 0);
        let mut states = task.reached.chunks_mut(blocks).zip(task.tallies);
        for (cohort, bits) in task.cohorts.iter().zip(task.bits.chunks_mut(blocks * BLOCK_BYTES)) {
            let Some((reached, tally)) = self.writes(cohort).then(|| states.next()).flatten()
            else {
                continue;
            };
            tally.grew = false;
            if tally.reached == full || !self.gather(cohort, &mut found) {
                continue;
            }
            let mut count = 0;
            for (found, reached) in found.iter_mut().zip(reached) {
                *found &= !*reached;
                *reached |= *found;
                count += found.count_ones();
            }
            if self.distance & 2 != 0 && count > 0 {
                for (bytes, found) in bits.as_chunks_mut::<BLOCK_BYTES>().0.iter_mut().zip(&found) {
                    bytes.iter_mut().zip(found.to_le_bytes()).for_each(|(byte, new)| *byte |= new);
                }
            }
            found.fill(0);
            *tally = Tally { reached: tally.reached + count as u16, grew: count > 0 };
            added += u64::from(count);
        }
        added
    }

    /// Marks the entries of a cohort that are one move from a reached one, and says whether any of
    /// those could be new.
    #[inline(always)]
    fn gather(&self, cohort: &Cohort, found: &mut [u32]) -> bool {
        let mut any = false;
        self.index.board.moves(
            cohort.map,
            cohort.region,
            #[inline(always)]
            |here, there| {
                let map = cohort.map ^ 1 << here ^ 1 << there;
                let slot = self.cohorts[self.index.cohort(map, here)].slot as usize;
                if self.source.tallies[slot].grew {
                    let reached = &self.source.reached[slot * found.len()..][..found.len()];
                    let others = cohort.map & map;
                    self.shifts.apply(place(others, there), place(others, here), reached, found);
                    any = true;
                }
            },
        );
        any
    }
}

/// The effect of each move on a whole cohort.
struct Shifts {
    /// For each shift, and each inner shift that it causes, the blocks before and after.
    blocks: Vec<[Vec<(u16, u16)>; INNER_SHIFTS]>,
    /// For each inner shift and each byte of a block, where the bits of that byte go.
    bytes: Vec<[[u32; 256]; BLOCK_BYTES]>,
}

impl Shifts {
    fn new(orders: &Orders, block_count: usize) -> Self {
        let mut blocks = vec![[const { Vec::new() }; INNER_SHIFTS]; SHIFTS];
        for before in 0..block_count {
            for (shift, lists) in blocks.iter_mut().enumerate() {
                let after = orders.shift_block(before, shift);
                lists[after.inner_shift()].push((before as u16, after.block() as u16));
            }
        }
        let spread = |inner_shift, part: usize, byte: usize| {
            let image = |bit| orders.shift_inner(inner_shift, 8 * part + bit);
            (0..8).fold(0, |word, bit| word | (byte as u32 >> bit & 1) << image(bit))
        };
        let tables = |inner_shift| {
            std::array::from_fn(|part| std::array::from_fn(|byte| spread(inner_shift, part, byte)))
        };
        Self { blocks, bytes: (0..INNER_SHIFTS).map(tables).collect() }
    }

    /// Marks in `after` what the entries of `before` become when a tile changes its place.
    #[inline(always)]
    fn apply(&self, from: usize, to: usize, before: &[u32], after: &mut [u32]) {
        if from == to {
            return after.iter_mut().zip(before).for_each(|(after, before)| *after |= before);
        }
        let lists = &self.blocks[shift_number(from, to)];
        for &(source, target) in &lists[0] {
            after[target as usize] |= before[source as usize];
        }
        for (list, [low, middle, high]) in lists.iter().zip(&self.bytes).skip(1) {
            for &(source, target) in list {
                let [a, b, c, _] = before[source as usize].to_le_bytes();
                after[target as usize] |= low[a as usize] | middle[b as usize] | high[c as usize];
            }
        }
    }
}
