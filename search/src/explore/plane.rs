//! Sets of the boards that have the blank on one cell, in one bit for each [rank](crate::distances::ranking).
//!
//! A word holds the 60 boards that differ only in their last five tiles, and a chunk those that
//! differ only in their last eight. The rest of a smaller board's word or chunk stays zero.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use slidewise_algorithms::platform::cpu::with_best_instructions;
use slidewise_algorithms::platform::threads;
use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Monitor, StopReason};

pub(crate) const WORD_TILES: usize = 5;
pub(crate) const WORD_RANKS: usize = 60;
pub(crate) const WORDS: usize = 8 * 7 * 6;
pub(crate) const CHUNK_RANKS: u64 = (WORDS * WORD_RANKS) as u64;
/// The chunks of each plane that a thread takes at a time.
const TASK_CHUNKS: usize = 90;

pub(crate) type Words = [u64; WORDS];
pub(crate) type Plane = Vec<Chunk>;

#[derive(Clone)]
#[repr(align(32))]
pub(crate) struct Chunk {
    pub(crate) words: Words,
    /// How many of its boards are in the frontier. A chunk with none is never read for moves.
    pub(crate) fresh: u32,
}

impl Chunk {
    pub(crate) const EMPTY: Self = Self { words: [0; WORDS], fresh: 0 };

    /// Adds the boards of a chunk that has fresh ones.
    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        if other.fresh > 0 {
            self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
            self.fresh = 1;
        }
    }

    /// Empties a chunk that has no boards unless it has fresh ones.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        if self.fresh > 0 {
            *self = Self::EMPTY;
        }
    }

    /// Adds the boards that were `reached`, and leaves only the new ones there. They are now the
    /// fresh ones of both chunks.
    #[inline(always)]
    pub(crate) fn absorb(&mut self, reached: &mut Self) {
        if reached.fresh > 0 {
            let mut count = 0;
            for (seen, new) in self.words.iter_mut().zip(&mut reached.words) {
                *new &= !*seen;
                *seen |= *new;
                count += u64::from(new.count_ones());
            }
            reached.fresh = count as u32;
        }
        self.fresh = reached.fresh;
    }

    /// The ranks of its boards, if it is the chunk at `index`.
    pub(crate) fn ranks(&self, index: usize) -> impl Iterator<Item = u64> {
        let firsts = (index as u64 * CHUNK_RANKS..).step_by(WORD_RANKS);
        firsts.zip(&self.words).flat_map(|(first, &word)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0).map(move |w| first + u64::from(w.trailing_zeros()))
        })
    }
}

/// A plane without boards, whose memory the caller has reserved.
pub(crate) fn empty(chunks: usize, monitor: &Monitor) -> Result<Plane, StopReason> {
    let mut plane = pages::try_with_capacity(chunks)?;
    while plane.len() < chunks {
        monitor.check()?;
        plane.resize(chunks.min(plane.len() + (1 << 12)), Chunk::EMPTY);
    }
    Ok(plane)
}

/// Adds the board that has a rank, as a fresh one.
pub(crate) fn insert(plane: &mut Plane, rank: u64) {
    let (chunk, bit) = (&mut plane[(rank / CHUNK_RANKS) as usize], (rank % CHUNK_RANKS) as usize);
    chunk.words[bit / WORD_RANKS] |= 1 << (bit % WORD_RANKS);
    chunk.fresh += 1;
}

/// The counts of a task's expansions, successors and new boards.
#[derive(Default)]
pub(crate) struct Counters {
    expanded: u64,
    generated: u64,
    pub(crate) found: u64,
}

impl Counters {
    /// Counts frontier boards that each have this many moves.
    #[inline(always)]
    pub(crate) fn expand(&mut self, boards: u32, moves: usize) {
        self.expanded += u64::from(boards);
        self.generated += u64::from(boards) * moves as u64;
    }
}

/// Calls `work` with each index and the chunks that the planes have there, on all threads, and
/// returns how many boards it found.
///
/// Only what is inlined into `work` gets the best instructions.
pub(crate) fn update<'a>(
    planes: impl IntoIterator<Item = &'a mut Plane>,
    monitor: &Monitor,
    work: impl Fn(usize, &mut [&mut Chunk], &mut Counters) + Sync,
) -> Result<u64, StopReason> {
    let mut planes: Vec<_> = planes.into_iter().map(|p| p.chunks_mut(TASK_CHUNKS)).collect();
    let (threads, found) = (monitor.threads().min(planes[0].len()), AtomicU64::new(0));
    let tasks = std::iter::from_fn(|| planes.iter_mut().map(Iterator::next).collect());
    threads::try_for_each(threads, tasks.enumerate(), |(task, parts): (_, Vec<&mut [Chunk]>)| {
        let indices = (task * TASK_CHUNKS..).take(parts[0].len());
        let mut parts: Vec<_> = parts.into_iter().map(|part| part.iter_mut()).collect();
        let (mut chunks, mut counters) = (Vec::with_capacity(parts.len()), Counters::default());
        for index in indices {
            chunks.clear();
            chunks.extend(parts.iter_mut().filter_map(Iterator::next));
            with_best_instructions(
                #[inline(always)]
                || work(index, &mut chunks, &mut counters),
            );
        }
        found.fetch_add(counters.found, Relaxed);
        monitor.record_work(counters.expanded, counters.generated);
        monitor.poll()
    })?;
    Ok(found.into_inner())
}
