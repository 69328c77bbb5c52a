//! Building a table for the line metric, breadth first.
//!
//! A horizontal move keeps the sequence, so the blank's cells for one sequence are kept as one set
//! of bits, and those moves are a mask. Only vertical moves need numbering and a random write.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use slidewise_algorithms::platform::cpu::{prefetch, with_best_instructions};
use slidewise_algorithms::platform::threads;
use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Monitor, StopReason};

use super::colouring::{BYTES_PER_SEQUENCE, Colouring, MAX_CELLS};
use super::index::{Family, Index, Push, board_of, sequence_of};

const SEQUENCES_PER_TASK: usize = 1 << 15;
/// A write is delayed behind this many others, while its memory is prefetched.
const PENDING_WRITES: usize = 64;

/// For one sequence, sets of the blank's cells.
#[derive(Clone, Copy, Default)]
struct Cells {
    reached: u16,
    /// Those at the current distance whose vertical moves can lead somewhere new: a vertical move
    /// has already reached everything in its own column.
    frontier: u16,
}

/// Every entry's distance from the goal, modulo 3.
pub(crate) fn build(
    colouring: &Colouring,
    index: &Index,
    monitor: &Monitor,
) -> Result<Vec<u8>, StopReason> {
    let _memory = monitor.reserve_for_table(index.len * (size_of::<Cells>() + size_of::<u16>()))?;
    let mut table = pages::try_filled(index.len * BYTES_PER_SEQUENCE, 0)?;
    let mut cells = pages::try_filled(index.len, Cells::default())?;
    let mut arrivals = pages::try_with_capacity(index.len)?;
    arrivals.resize_with(index.len, AtomicU16::default);

    let (size, (goal, blank)) = (colouring.0.size, colouring.goal());
    let moves = Moves::new(size.rows(), size.cols());
    cells[index.rank(sequence_of(goal, blank))] =
        Cells { reached: 1 << blank, frontier: 1 << blank };

    let threads = monitor.limits().thread_count().min(index.len.div_ceil(SEQUENCES_PER_TASK));
    let (name, done, total) =
        (colouring.name(), AtomicU64::new(1), (index.len * size.area()) as u64);
    for distance in 1.. {
        let before = done.load(Relaxed);
        threads::try_for_each(threads, index.families.chunks(4), |families| {
            with_best_instructions(
                #[inline(always)]
                || moves.push_vertically(index, families, &cells, &arrivals),
            );
            monitor.poll_table(&name, before.min(total - 1), total)
        })?;
        let entries = table.as_chunks_mut().0.chunks_mut(SEQUENCES_PER_TASK);
        let tasks = entries
            .zip(cells.chunks_mut(SEQUENCES_PER_TASK))
            .zip(arrivals.chunks_mut(SEQUENCES_PER_TASK));
        threads::try_for_each(threads, tasks, |((entries, cells), arrivals)| {
            let added = with_best_instructions(
                #[inline(always)]
                || moves.settle(distance, entries, cells, arrivals),
            );
            done.fetch_add(added, Relaxed);
            monitor.check()
        })?;
        if done.load(Relaxed) == before {
            break;
        }
    }
    monitor.poll_table(&name, total, total).map(|()| table)
}

struct Moves {
    /// The vertical moves from each cell.
    vertical: [Vec<Push>; MAX_CELLS],
    cols: u32,
    /// The last cell of each row.
    row_ends: u32,
    /// Every other cell.
    row_bodies: u32,
}

impl Moves {
    fn new(rows: usize, cols: usize) -> Self {
        let column =
            |from: usize| (from % cols..rows * cols).step_by(cols).filter(move |&to| to != from);
        let vertical =
            std::array::from_fn(|from| column(from).map(|to| Push::new(cols, from, to)).collect());
        let row_ends = (1..=rows).map(|row| 1 << (row * cols - 1)).sum();
        Self {
            vertical,
            cols: cols as u32,
            row_ends,
            row_bodies: ((1 << (rows * cols)) - 1) ^ row_ends,
        }
    }

    /// Every cell of the rows that `cells` touch. Adding carries into the end of each such row.
    #[inline(always)]
    fn whole_rows(&self, cells: u16) -> u16 {
        let cells = u32::from(cells);
        let ends = (((cells & self.row_bodies) + self.row_bodies) | cells) & self.row_ends;
        ((ends << 1) - (ends >> (self.cols - 1))) as u16
    }

    #[inline(always)]
    fn push_vertically(
        &self,
        index: &Index,
        families: &[Family],
        cells: &[Cells],
        arrivals: &[AtomicU16],
    ) {
        let (mut pending, mut next) = ([(0, 0); PENDING_WRITES], 0);
        let write = |(number, cell): (usize, u16)| arrivals[number].fetch_or(cell, Relaxed);
        for family in families {
            let mut cells = cells[family.first..].iter();
            index.for_each_sequence(
                family,
                #[inline(always)]
                |sequence| {
                    let mut frontier = cells.next().map_or(0, |cells| cells.frontier);
                    while frontier != 0 {
                        let blank = frontier.trailing_zeros() as usize;
                        frontier &= frontier - 1;
                        for push in &self.vertical[blank] {
                            let board = push.apply(board_of(sequence, blank));
                            let number = index.rank(sequence_of(board, push.blank as usize));
                            prefetch(arrivals, number);
                            write(std::mem::replace(&mut pending[next], (number, 1 << push.blank)));
                            next = (next + 1) % PENDING_WRITES;
                        }
                    }
                },
            );
        }
        for entry in pending {
            write(entry);
        }
    }

    /// Adds the horizontal moves, records what is new, and returns how many entries that is.
    #[inline(always)]
    fn settle(
        &self,
        distance: u32,
        entries: &mut [[u8; BYTES_PER_SEQUENCE]],
        cells: &mut [Cells],
        arrivals: &mut [AtomicU16],
    ) -> u64 {
        let mut added = 0;
        for ((entry, cells), arrivals) in entries.iter_mut().zip(cells).zip(arrivals) {
            let arrivals = std::mem::take(arrivals.get_mut());
            let new = (arrivals | self.whole_rows(cells.reached)) & !cells.reached;
            *cells = Cells { reached: cells.reached | new, frontier: new & !arrivals };
            *entry = (u32::from_le_bytes(*entry) | (spread(new) * (distance % 3))).to_le_bytes();
            added += new.count_ones();
        }
        added.into()
    }
}

/// Moves bit `n` to bit `2n`.
#[inline(always)]
fn spread(bits: u16) -> u32 {
    let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    steps.into_iter().fold(bits.into(), |word: u32, (shift, mask)| (word | word << shift) & mask)
}
