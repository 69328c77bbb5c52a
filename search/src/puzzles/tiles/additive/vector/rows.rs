//! Nodes as a structure of arrays: each word of a node has a row, so that one vector holds the same
//! word of many nodes.

use std::ops::Range;

use slidewise_algorithms::platform::lanes::{Isa, Lanes, MOST_LANES};
use slidewise_algorithms::{Reservation, StopReason};

use crate::puzzles::tiles::additive::views::{MOST_NODES, VIEWS};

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

/// Only the start has four moves, since the automaton forbids undoing one.
pub(super) const MOST_CHILDREN: usize = 3 * MOST_NODES;
/// The place of a batch's first child. There is room before it to fill the next batch up.
pub(super) const FIRST_CHILD: usize = MOST_NODES + MOST_LANES;
/// An odd number of cache lines keeps the rows from competing in the cache.
const ROOM: usize = ((FIRST_CHILD + MOST_CHILDREN + MOST_LANES).div_ceil(16) | 1) * 16;

/// One word of every move of a batch, or of every node of a front.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [u32; ROOM]);

impl Row {
    pub(super) const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    pub(super) fn get<I: Isa>(&self, at: usize) -> Lanes<I> {
        Lanes::load(&self.0, at)
    }

    #[inline(always)]
    pub(super) fn set<I: Isa>(&mut self, at: usize, words: Lanes<I>) {
        words.store(&mut self.0, at);
    }

    /// Makes a compress-store: it writes the chosen lanes one after another.
    #[inline(always)]
    pub(super) fn pack<I: Isa>(&mut self, at: usize, words: Lanes<I>, lanes: u32) {
        self.set(at, Lanes(words.0.compress(lanes)));
    }
}

/// The nodes that wait, with the next in move order last. The children of one batch are about the
/// next batch, so they stay in a *front*, and only the difference is copied to or from the rest.
#[derive(Default)]
pub(super) struct Waiting {
    pub(super) front: Vec<Row>,
    pub(super) places: Range<usize>,
    /// The rows into which the children of the front are written.
    pub(super) children: Vec<Row>,
    /// The rows of the other nodes, each after a vector of padding.
    rest: Vec<u32>,
    stride: usize,
    rest_len: usize,
}

impl Waiting {
    pub(super) fn len(&self) -> usize {
        self.rest_len + self.places.len()
    }

    /// Drops every node, and sets how many words the next ones have.
    pub(super) fn clear(
        &mut self,
        words: usize,
        memory: &mut Reservation,
    ) -> Result<(), StopReason> {
        for rows in [&mut self.front, &mut self.children] {
            memory.make_room(rows, words.saturating_sub(rows.len()), 0)?;
            rows.resize(words, Row::EMPTY);
        }
        (self.places, self.rest_len) = (FIRST_CHILD..FIRST_CHILD, 0);
        self.stride = self.rest.len() / words;
        Ok(())
    }

    /// Makes room for the whole front to join the rest.
    #[inline(always)]
    pub(super) fn make_room(&mut self, memory: &mut Reservation) -> Result<(), StopReason> {
        let needed = self.len() + 2 * MOST_LANES;
        if needed <= self.stride { Ok(()) } else { self.grow(needed, memory) }
    }

    #[cold]
    fn grow(&mut self, needed: usize, memory: &mut Reservation) -> Result<(), StopReason> {
        let (rows, stride) = (self.front.len(), (needed.div_ceil(8) | 1) * 16);
        let more = (rows * stride).saturating_sub(self.rest.len());
        memory.make_room(&mut self.rest, more, 0)?;
        self.rest.resize(self.rest.len() + more, 0);
        for row in (0..rows).rev() {
            self.rest.copy_within(row * self.stride..(row + 1) * self.stride, row * stride);
        }
        self.stride = stride;
        Ok(())
    }

    /// Adds a node that comes before all others.
    pub(super) fn push(
        &mut self,
        words: &[u32],
        memory: &mut Reservation,
    ) -> Result<(), StopReason> {
        self.make_room(memory)?;
        self.resize_front::<u32>(0);
        self.front.iter_mut().zip(words).for_each(|(row, &word)| row.0[FIRST_CHILD] = word);
        self.places = FIRST_CHILD..FIRST_CHILD + 1;
        Ok(())
    }

    /// Makes the front the next `count` nodes.
    #[inline(always)]
    pub(super) fn resize_front<I: Isa>(&mut self, count: usize) {
        let (Range { start, end }, top) = (self.places.clone(), MOST_LANES + self.rest_len);
        let wanted = end - count;
        for step in (0..start.abs_diff(wanted)).step_by(I::LANES) {
            for (number, row) in self.front.iter_mut().enumerate() {
                let (top, back) = (number * self.stride + top, step + I::LANES);
                if start < wanted {
                    row.get::<I>(start + step).store(&mut self.rest, top + step);
                } else {
                    row.set::<I>(start - back, Lanes::load(&self.rest, top - back));
                }
            }
        }
        (self.places, self.rest_len) = (wanted..end, self.rest_len + wanted - start);
    }

    /// Replaces the front by the `count` children that were written.
    #[inline(always)]
    pub(super) fn descend(&mut self, count: usize) {
        std::mem::swap(&mut self.front, &mut self.children);
        self.places = FIRST_CHILD..FIRST_CHILD + count;
    }

    /// Takes out the node in a place of the front, and drops every node after it.
    #[cold]
    pub(super) fn end_at(&mut self, place: usize) -> Vec<u32> {
        (self.places.start, self.rest_len) = (place + 1, 0);
        self.front.iter().map(|row| row.0[place]).collect()
    }
}
