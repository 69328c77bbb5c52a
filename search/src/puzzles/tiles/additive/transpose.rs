//! A bit-matrix transposition, from the layout that suits building to the one that suits searching.
//!
//! The builder keeps the orders of a cohort together. A search wants the cohorts of an order
//! together: a horizontal move keeps the order, so its entry is then close to one just read.

use slidewise_algorithms::contracts::monitor::Monitor;
use slidewise_algorithms::contracts::outcome::StopReason;
use slidewise_algorithms::platform::threads;
use slidewise_algorithms::storage::pages;

const WORD_BITS: usize = u64::BITS as usize;
/// A thread takes the columns of one cache line at once.
const COLUMNS_PER_TASK: usize = 512;

/// A matrix of bits, row by row.
pub(crate) struct Matrix<'a> {
    pub(crate) bits: &'a [u8],
    pub(crate) row_bytes: usize,
}

impl Matrix<'_> {
    /// Its first `columns` columns as rows, each padded to whole words.
    pub(crate) fn transposed(
        &self,
        columns: usize,
        monitor: &Monitor,
    ) -> Result<Vec<u8>, StopReason> {
        let words = (self.bits.len() / self.row_bytes).div_ceil(WORD_BITS);
        let mut image = pages::try_filled(columns * words * size_of::<u64>(), 0)?;
        let tasks = image.as_chunks_mut().0.chunks_mut(COLUMNS_PER_TASK * words).enumerate();
        let threads = monitor.limits().thread_count().min(tasks.len());
        threads::try_for_each(threads, tasks, |(task, image)| {
            for word in 0..words {
                for (part, rows) in image.chunks_mut(WORD_BITS * words).enumerate() {
                    let column = task * COLUMNS_PER_TASK + part * WORD_BITS;
                    let square =
                        std::array::from_fn(|row| self.word(word * WORD_BITS + row, column));
                    for (row, bits) in rows.chunks_mut(words).zip(transpose(square)) {
                        row[word] = bits.to_le_bytes();
                    }
                }
            }
            monitor.check()
        })?;
        Ok(image)
    }

    /// The bits from a place on. Past the end of a row they mean nothing; past the last they are 0.
    fn word(&self, row: usize, column: usize) -> u64 {
        let rest = self.bits.get(row * self.row_bytes + column / 8..).unwrap_or_default();
        match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        }
    }
}

/// Transposes by recursive block swaps: it swaps the two off-diagonal quarters of the whole square,
/// then those of each quarter, and so on.
fn transpose(mut square: [u64; WORD_BITS]) -> [u64; WORD_BITS] {
    let mut low_halves = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << half;
        for rows in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> half ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ change << half, *lower ^ change);
            }
        }
    }
    square
}
