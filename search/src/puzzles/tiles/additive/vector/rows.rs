//! Nodes as a structure of arrays: each word of a node has a row, so that one vector holds the same
//! word of many nodes.

use std::ops::Range;

use slidewise_algorithms::contracts::stack::MOST_NODES;
use slidewise_algorithms::platform::lanes::{Isa, Lanes};
use slidewise_algorithms::{Reservation, StopReason};

use crate::puzzles::tiles::additive::views::{FEW_PATTERNS, VIEWS};

// The rows that every board has.
pub(super) const HISTORY: usize = 0;
pub(super) const STATUS: usize = 1;
pub(super) const ROOT: usize = 2;
/// For each view, the cells whose tile's pattern has bit 0 in its number, and those with bit 1.
pub(super) const OWNERS: usize = 3;
/// For each pattern and view, a map and an order. The rows after those have two bits for each move
/// from the root, placed by the moves that are left after it.
const PLACEMENTS: usize = OWNERS + 2 * VIEWS;

/// The row of a pattern's map. That of its order is next.
#[inline(always)]
pub(super) const fn map_row(pattern: usize, view: usize) -> usize {
    PLACEMENTS + 2 * (VIEWS * pattern + view)
}

/// The moves that one row of a path holds.
pub(super) const MOVES_PER_ROW: u32 = u32::BITS / 2;
/// The most moves to the bound. Half of them, the greatest slack, must fit into seven bits.
pub(super) const MOST_MOVES: u32 = 255;
const MOST_ROWS: usize = map_row(FEW_PATTERNS, 0) + MOST_MOVES.div_ceil(MOVES_PER_ROW) as usize;

/// From the lowest, a byte each: the slack in either view, the blank's cell, and the moves left
/// until the bound.
///
/// A *slack* is (bound − f) / 2: the number of moves that raise h which a node can still make. Its
/// byte's top bit stays set until the slack is negative.
#[derive(Clone, Copy)]
pub(super) struct Status<I = u32>(pub(super) Lanes<I>);

const IN_CREDIT: u32 = 0x8080;

impl Status {
    /// Returns `None` if the estimate of either view exceeds the moves that are left.
    pub(super) fn new(blank: u32, left: u32, sums: [u32; VIEWS]) -> Option<Self> {
        let [first, second] = sums.map(|sum| Some(left.checked_sub(sum)? / 2));
        Some(Self(Lanes(first? | second? << 8 | IN_CREDIT | blank << 16 | left << 24)))
    }
}

impl<I: Isa> Status<I> {
    #[inline(always)]
    pub(super) fn blank(self) -> Lanes<I> {
        self.0 >> 16 & 31
    }

    #[inline(always)]
    pub(super) fn left(self) -> Lanes<I> {
        self.0 >> 24
    }

    /// The status after a move of the blank, with the slacks not yet updated.
    #[inline(always)]
    pub(super) fn moved(self, blank: Lanes<I>) -> Self {
        Self((self.0 & !(31 << 16) | blank << 16) - (1 << 24))
    }

    #[inline(always)]
    pub(super) fn charged(self, view: usize, uphill: Lanes<I>) -> Self {
        Self(self.0 - (uphill << (8 * view as u32)))
    }

    /// Returns a mask of the lanes whose f is within the bound in both views.
    #[inline(always)]
    pub(super) fn are_within_bound(self) -> u32 {
        (self.0 & IN_CREDIT ^ IN_CREDIT).0.zeros()
    }

    /// Returns a mask of the lanes that hold a goal. A view's h is the moves left, less twice its
    /// slack.
    #[inline(always)]
    pub(super) fn are_goals(self) -> u32 {
        (self.left() ^ (self.0 & 127) << 1).0.zeros()
    }
}

/// The nodes that are being expanded.
#[repr(align(64))]
pub(super) struct Batch(pub(super) [[u32; MOST_NODES]; MOST_ROWS]);

impl Batch {
    pub(super) fn new() -> Self {
        Self([[0; _]; _])
    }
}

/// Any number of nodes.
#[derive(Default)]
pub(super) struct Rows {
    words: Vec<u32>,
    /// The room in each row.
    stride: usize,
    count: usize,
    pub(super) len: usize,
}

impl Rows {
    /// Drops every node, and sets how many words the next ones have.
    pub(super) fn clear(&mut self, count: usize) {
        (self.count, self.len) = (count, 0);
        // An odd number of cache lines keeps the ends of the rows from competing in the cache.
        self.stride = ((self.words.len() / count / 16).saturating_sub(1) | 1) * 16;
    }

    /// Leaves room for whole vectors and batches beyond the nodes too.
    #[inline(always)]
    pub(super) fn make_room(
        &mut self,
        more: usize,
        memory: &mut Reservation,
    ) -> Result<(), StopReason> {
        let needed = self.len + more + MOST_NODES;
        if needed <= self.stride { Ok(()) } else { self.grow(needed, memory) }
    }

    #[cold]
    fn grow(&mut self, needed: usize, memory: &mut Reservation) -> Result<(), StopReason> {
        let stride = (needed.div_ceil(8) | 1) * 16;
        let more = (self.count * stride).saturating_sub(self.words.len());
        memory.make_room(&mut self.words, more, 0)?;
        self.words.resize(self.words.len() + more, 0);
        for row in (0..self.count).rev() {
            self.words.copy_within(row * self.stride..row * self.stride + self.len, row * stride);
        }
        self.stride = stride;
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Moves the last nodes into a batch.
    #[inline(always)]
    pub(super) fn pop(&mut self, nodes: usize, batch: &mut Batch) {
        self.len -= nodes;
        for (row, words) in batch.0[..self.count].iter_mut().enumerate() {
            words.copy_from_slice(&self.words[row * self.stride + self.len..][..MOST_NODES]);
        }
    }

    /// Writes one word of the nodes beyond the last.
    #[inline(always)]
    pub(super) fn write<I: Isa>(&mut self, row: usize, words: Lanes<I>) {
        words.store(&mut self.words, row * self.stride + self.len);
    }

    pub(super) fn node(&self, place: usize) -> Vec<u32> {
        (0..self.count).map(|row| self.words[row * self.stride + place]).collect()
    }

    pub(super) fn keep(&mut self, places: Range<usize>) {
        self.words
            .chunks_mut(self.stride)
            .take(self.count)
            .for_each(|row| row.copy_within(places.clone(), 0));
        self.len = places.len();
    }
}
