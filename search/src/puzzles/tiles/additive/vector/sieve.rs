//! SIMD expansion of a batch of nodes, with one move in each lane. Each stage filters the moves,
//! and packs the survivors together by stream compaction.

use std::array::from_fn;
use std::ops::Range;

use slidewise_algorithms::platform::cpu::prefetch;
use slidewise_algorithms::platform::lanes::{Isa, Lanes, MOST_LANES};

use super::candidate::{Candidate, Exits};
use super::rows::{
    FIRST_CHILD, HISTORY, MOST_CHILDREN, MOVES_PER_ROW, OWNERS, ROOT, Row, STATUS, Status, map_row,
};
use crate::puzzles::tiles::additive::directory::{Cohorts, Directory};
use crate::puzzles::tiles::additive::index::Index;
use crate::puzzles::tiles::additive::lookup::{Table, Word};
use crate::puzzles::tiles::additive::orders::{BLOCK_LEN, MAX_TILES, Order};
use crate::puzzles::tiles::additive::tables::{Partition, PatternTables};
use crate::puzzles::tiles::additive::views::{FEW_PATTERNS, VIEWS};
use crate::puzzles::tiles::grid::Grid;
use crate::puzzles::tiles::pruner::Pruner;

/// Consecutive moves whose nodes lie within one vector of the batch, so that one permutation gives
/// each move a word of its node. The moves are sorted by node, so they fill most of the lanes.
#[derive(Clone, Copy)]
struct Window<I> {
    candidate: Candidate<I>,
    len: usize,
    first_node: usize,
    offsets: Lanes<I>,
}

impl<I: Isa> Window<I> {
    /// The moves from `at` on, and before `end`.
    #[inline(always)]
    fn new(candidates: &Row, at: usize, end: usize) -> Self {
        let candidate = Candidate(candidates.get::<I>(at));
        let first_node = Candidate(candidates.get::<u32>(at)).node().0;
        let offsets = candidate.node() - first_node;
        let len = (offsets >> I::LANES.ilog2()).0.zeros().trailing_ones() as usize;
        Self {
            candidate,
            len: len.min(end - at),
            first_node: (first_node as usize).min(FIRST_CHILD + MOST_CHILDREN),
            offsets,
        }
    }

    #[inline(always)]
    fn read(self, batch: &[Row], row: usize) -> Lanes<I> {
        self.offsets.select(&batch[row].0, self.first_node)
    }
}

/// A partition, and what it says about each move.
struct View<'a> {
    tables: [Table<'a>; FEW_PATTERNS],
    /// For each pattern, the length of its table's rows.
    row_lens: [u32; MOST_LANES],
    /// For each pattern, the first cell of the board in the pattern's orientation.
    origins: [u32; MOST_LANES],
    /// For each pattern, a byte for each direction: what a step the opposite way adds to such a cell.
    strides: [u32; MOST_LANES],
    /// The moved tile's pattern, and its placement afterwards.
    patterns: Row,
    maps: Row,
    orders: Row,
}

impl<'a> View<'a> {
    fn new(index: &Index, partition: &'a Partition, cols: usize) -> Self {
        let member = |pattern: usize| &partition.members[pattern % partition.members.len()];
        let strides = |pattern| {
            let cells = &member(pattern).cells;
            let [down, right] = [cols, 1].map(|cell| cells[cell].wrapping_sub(cells[0]));
            u32::from_le_bytes([down, right, right.wrapping_neg(), down.wrapping_neg()])
        };
        let tables: [_; FEW_PATTERNS] = from_fn(|pattern| Table::new(index, member(pattern)));
        Self {
            tables,
            row_lens: from_fn(|pattern| tables[pattern % FEW_PATTERNS].row_len),
            origins: from_fn(|pattern| member(pattern).cells[0].into()),
            strides: from_fn(strides),
            patterns: Row::EMPTY,
            maps: Row::EMPTY,
            orders: Row::EMPTY,
        }
    }
}

/// The lookups of one view that are under way.
struct Lookups<'a> {
    /// For `Orders::shift_at`, and then the first word of the order's row.
    places: Row,
    /// The blank's cell, in the pattern's orientation.
    blanks: Row,
    records: Row,
    cohorts: Row,
    words: [&'a Word; MOST_CHILDREN + MOST_LANES],
}

impl<'a> Lookups<'a> {
    /// The part of the lookups that reads memory, and so goes move by move. Each loop prefetches
    /// for the next. Gather instructions are slower than this on AMD before Zen 3, and on Intel with
    /// the microcode against Downfall.
    #[inline(always)]
    fn fetch<I: Isa>(
        &mut self,
        len: usize,
        view: &mut View<'a>,
        index: &Index,
        cohorts: &impl Cohorts,
    ) {
        for at in 0..len {
            [self.records.0[at], self.cohorts.0[at]] = cohorts.find(view.maps.0[at]);
            view.orders.0[at] =
                index.orders.shift_at(Order(view.orders.0[at]), self.places.0[at] as usize).0;
        }
        for at in (0..len).step_by(I::LANES) {
            let order = view.orders.get::<I>(at);
            let inner = order & ((1 << Order::VALUE_SHIFT) - 1);
            let number = (order >> Order::BLOCK_SHIFT) * BLOCK_LEN as u32 + inner;
            self.places.set(at, number * view.patterns.get(at).select(&view.row_lens, 0));
        }
        for at in 0..len {
            let cohort =
                cohorts.cohort([self.records.0[at], self.cohorts.0[at]], self.blanks.0[at]);
            let table = &view.tables[view.patterns.0[at] as usize % FEW_PATTERNS];
            (self.cohorts.0[at], self.words[at]) = (cohort, table.fetch(self.places.0[at], cohort));
        }
    }
}

/// The moves of a batch that may still be within the bound.
///
/// Lanes past the last move hold leftovers, which no read of memory depends on.
pub(super) struct Sieve<'a> {
    index: &'a Index,
    exits: Exits,
    transitions: &'a [[u32; 4]],
    /// The most patterns of either view.
    pub(super) patterns: usize,
    pub(super) len: usize,
    candidates: Row,
    statuses: Row,
    views: [View<'a>; VIEWS],
    lookups: Lookups<'a>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(
        tables: &'a PatternTables,
        partitions: [&'a Partition; VIEWS],
        grid: &Grid,
        pruner: &'a Pruner,
    ) -> Self {
        let (empty, words) = (Row::EMPTY, [&[0; 4]; _]);
        Self {
            index: &tables.index,
            exits: Exits::new(grid),
            transitions: &pruner.0,
            patterns: partitions
                .iter()
                .fold(0, |most, partition| partition.members.len().max(most)),
            len: 0,
            candidates: empty,
            statuses: empty,
            views: partitions
                .map(|partition| View::new(&tables.index, partition, grid.size.cols())),
            lookups: Lookups {
                places: empty,
                blanks: empty,
                records: empty,
                cohorts: empty,
                words,
            },
        }
    }

    /// Lists the moves of the nodes in these places, less those that the pruning automaton
    /// forbids.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, batch: &[Row], places: Range<usize>) {
        let mut len = 0;
        let words = |row: usize| &batch[row].0[places.clone()];
        for ((&history, &status), node) in
            words(HISTORY).iter().zip(words(STATUS)).zip(places.start..)
        {
            // Only a forbidden transition has its top bit set.
            let [a, b, c, d] = self.transitions[history as usize].map(|next| next >> 31);
            let blank = Status(Lanes(status)).blank().0;
            let (moves, count) =
                self.exits.of(node as u32, blank, !(a + 2 * b + 4 * (c + 2 * d)) as usize);
            self.candidates.0[len.min(MOST_CHILDREN)..][..4].copy_from_slice(&moves);
            len += count;
        }
        assert!(len <= MOST_CHILDREN, "internal error: the automaton lets a move be undone");
        self.len = len;
    }

    /// Drops the moves that a view rules out. The views take their turns in order.
    #[inline(always)]
    pub(super) fn sift<I: Isa, const VIEW: usize>(&mut self, batch: &[Row]) {
        let (len, mut at) = (self.len.min(MOST_CHILDREN), 0);
        while at < len {
            let window = Window::<I>::new(&self.candidates, at, len);
            self.start_lookups::<I, VIEW>(batch, at, window);
            at += window.len;
        }
        let Self { index, lookups, views, .. } = self;
        match &index.directory {
            Directory::Small(cohorts) => lookups.fetch::<I>(len, &mut views[VIEW], index, cohorts),
            Directory::Large(records) => lookups.fetch::<I>(len, &mut views[VIEW], index, records),
        }
        let mut kept = 0;
        for at in (0..len).step_by(I::LANES) {
            kept += self.finish_lookups::<I, VIEW>(at, kept.min(at));
        }
        self.len = kept;
    }

    #[inline(always)]
    fn start_lookups<I: Isa, const VIEW: usize>(
        &mut self,
        batch: &[Row],
        at: usize,
        window: Window<I>,
    ) {
        let (view, candidate) = (&mut self.views[VIEW], window.candidate);
        let cell = candidate.cell();
        if VIEW == 0 {
            self.statuses.set(at, Status(window.read(batch, STATUS)).moved(cell).0);
        }
        let (low, high) =
            (window.read(batch, OWNERS + 2 * VIEW), window.read(batch, OWNERS + 2 * VIEW + 1));
        let pattern = low >> cell & 1 | (high >> cell & 1) << 1;
        let row = map_row(0, VIEW);
        let (mut map, mut order) = (window.read(batch, row), window.read(batch, row + 1));
        for other in 1..self.patterns.min(FEW_PATTERNS) {
            let row = map_row(other, VIEW);
            map = pattern.if_equal(other as u32, window.read(batch, row), map);
            order = pattern.if_equal(other as u32, window.read(batch, row + 1), order);
        }
        // An orientation is linear in the row and the column, and all of this counts modulo 32.
        let (strides, [row, col]) = (pattern.select(&view.strides, 0), candidate.place());
        let from = (pattern.select(&view.origins, 0) + row * strides + col * (strides >> 8)) & 31;
        let to = (from + (strides >> (candidate.direction() << 3))) & 31;
        let others = map ^ from.bit();
        let shift =
            ((others >> from).count_ones() << MAX_TILES.ilog2()) + (others >> to).count_ones();
        view.patterns.set(at, pattern);
        view.maps.set(at, others | to.bit());
        view.orders.set(at, order);
        self.lookups.places.set(at, (order >> Order::ROW_SHIFT) + shift);
        self.lookups.blanks.set(at, from);
    }

    /// Puts the moves that stay within the bound at `kept`, and counts them.
    #[inline(always)]
    fn finish_lookups<I: Isa, const VIEW: usize>(&mut self, at: usize, kept: usize) -> usize {
        let (view, mut words) = (&mut self.views[VIEW], [0; MOST_LANES]);
        for (word, entry) in words.iter_mut().zip(&self.lookups.words[at..][..I::LANES]) {
            *word = u32::from_le_bytes(**entry);
        }
        let entry = Lanes::load(&words, 0) >> (self.lookups.cohorts.get(at) & 31);
        let order = view.orders.get::<I>(at);
        let falls = (entry ^ order >> (Order::VALUE_SHIFT + 1)) & 1;
        view.orders.set(at, order ^ falls << (Order::VALUE_SHIFT + 1));
        let status = Status(self.statuses.get(at)).charged(VIEW, falls ^ 1);
        let within = status.are_within_bound() & first_lanes((self.len - at).min(I::LANES));
        self.candidates.pack::<I>(kept, self.candidates.get(at), within);
        self.statuses.pack(kept, status.0, within);
        for View { patterns, maps, orders, .. } in &mut self.views[..=VIEW] {
            for row in [patterns, maps, orders] {
                row.pack::<I>(kept, row.get(at), within);
            }
        }
        within.count_ones() as usize
    }

    /// Writes the nodes that the moves lead to, and returns the place of the last goal among them.
    #[inline(always)]
    pub(super) fn add_children<I: Isa>(
        &self,
        batch: &[Row],
        children: &mut [Row],
    ) -> Option<usize> {
        let (len, mut at, mut goal) = (self.len.min(MOST_CHILDREN), 0, None);
        let (children, transitions) =
            (&mut children[..batch.len()], self.transitions.as_flattened());
        while at < len {
            let window = Window::<I>::new(&self.candidates, at, len);
            let (candidate, status) = (window.candidate, Status(self.statuses.get::<I>(at)));
            let (direction, place) = (candidate.direction(), FIRST_CHILD + at);
            children[HISTORY].set(place, window.read(batch, HISTORY) << 2 | direction);
            children[STATUS].set(place, status.0);
            children[ROOT].set(place, window.read(batch, ROOT));
            let swapped = candidate.blank().bit() | candidate.cell().bit();
            for (number, view) in self.views.iter().enumerate() {
                let moved = view.patterns.get::<I>(at);
                for (bit, row) in
                    [OWNERS + 2 * number, OWNERS + 2 * number + 1].into_iter().enumerate()
                {
                    let owners = window.read(batch, row);
                    children[row]
                        .set(place, (moved & (1 << bit)).if_equal(0, owners, owners ^ swapped));
                }
                let (map, order) = (view.maps.get(at), view.orders.get(at));
                for pattern in 0..self.patterns.min(FEW_PATTERNS) {
                    let (row, pattern) = (map_row(pattern, number), pattern as u32);
                    children[row].set(place, moved.if_equal(pattern, map, window.read(batch, row)));
                    children[row + 1]
                        .set(place, moved.if_equal(pattern, order, window.read(batch, row + 1)));
                }
            }
            let path = map_row(self.patterns, 0);
            let written = (status.left() >> MOVES_PER_ROW.ilog2()) + path as u32;
            let step = direction << ((status.left() & (MOVES_PER_ROW - 1)) << 1);
            for (row, words) in (path..).zip(&mut children[path..]) {
                let steps = window.read(batch, row);
                words.set(place, written.if_equal(row as u32, steps | step, steps));
            }
            if let goals @ 1.. = status.are_goals() & first_lanes(window.len) {
                goal = Some(place + goals.ilog2() as usize);
            }
            at += window.len;
        }
        // So far this row holds the number of each child's transition.
        for history in &mut children[HISTORY].0[FIRST_CHILD..][..len] {
            *history = transitions[*history as usize];
            prefetch(self.transitions, *history as usize);
        }
        goal
    }
}

/// A mask of the first `count` lanes.
#[inline(always)]
fn first_lanes(count: usize) -> u32 {
    (1 << count) - 1
}
