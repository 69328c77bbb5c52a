//! SIMD expansion of a batch of nodes, with one move in each lane. Each stage filters the moves,
//! and packs the survivors together by stream compaction.

use slidewise_algorithms::contracts::stack::MOST_NODES;
use slidewise_algorithms::platform::cpu::prefetch;
use slidewise_algorithms::platform::lanes::{Isa, Lanes, MOST_LANES};

use super::candidate::{Candidate, Exits};
use super::rows::{Batch, HISTORY, MOVES_PER_ROW, OWNERS, ROOT, Rows, STATUS, Status, map_row};
use crate::puzzles::tiles::additive::directory::{Cohorts, Directory};
use crate::puzzles::tiles::additive::index::Index;
use crate::puzzles::tiles::additive::lookup::{Table, Word};
use crate::puzzles::tiles::additive::orders::{MAX_TILES, Order, Orders};
use crate::puzzles::tiles::additive::tables::{Partition, PatternTables};
use crate::puzzles::tiles::additive::views::{FEW_PATTERNS, VIEWS};
use crate::puzzles::tiles::grid::Grid;
use crate::puzzles::tiles::pruner::Pruner;

const ROOM: usize = 4 * MOST_NODES + MOST_LANES;

/// One word of every move.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u32; ROOM]);

impl Row {
    #[inline(always)]
    fn get<I: Isa>(&self, at: usize) -> Lanes<I> {
        Lanes::load(&self.0, at)
    }

    #[inline(always)]
    fn set<I: Isa>(&mut self, at: usize, words: Lanes<I>) {
        words.store(&mut self.0, at);
    }

    /// Makes a compress-store: it writes the chosen lanes one after another.
    #[inline(always)]
    fn pack<I: Isa>(&mut self, at: usize, words: Lanes<I>, lanes: u32) {
        self.set(at, Lanes(words.0.compress(lanes)));
    }
}

/// A partition, and what it says about each move.
struct View<'a> {
    tables: [Table<'a>; FEW_PATTERNS],
    /// For each cell, a byte for each pattern: the cell in its orientation.
    cells: [u32; 32],
    /// The moved tile's pattern, and its placement afterwards.
    patterns: Row,
    maps: Row,
    orders: Row,
    /// For [`Orders::shift_at`].
    shifts: Row,
    /// The blank's cell, in the pattern's orientation.
    blanks: Row,
    cohorts: Row,
    words: [&'a Word; ROOM],
}

impl<'a> View<'a> {
    fn new(index: &Index, partition: &'a Partition) -> Self {
        let member = |pattern: usize| &partition.members[pattern % partition.members.len()];
        let cells =
            |cell| u32::from_le_bytes(std::array::from_fn(|pattern| member(pattern).cells[cell]));
        let empty = Row([0; _]);
        Self {
            tables: std::array::from_fn(|pattern| Table::new(index, member(pattern))),
            cells: std::array::from_fn(cells),
            patterns: empty,
            maps: empty,
            orders: empty,
            shifts: empty,
            blanks: empty,
            cohorts: empty,
            words: [&[0; 4]; _],
        }
    }

    /// The part of the lookups that reads memory, and so goes move by move. Gather instructions are
    /// slower than this on AMD before Zen 3, and on Intel with the microcode against Downfall.
    #[inline(always)]
    fn fetch(&mut self, len: usize, orders: &Orders, cohorts: &impl Cohorts) {
        // In short loops of their own, more reads are under way at once.
        for at in 0..len {
            self.orders.0[at] =
                orders.shift_at(Order(self.orders.0[at]), self.shifts.0[at] as usize).0;
        }
        for at in 0..len {
            self.cohorts.0[at] = cohorts.cohort(self.maps.0[at], self.blanks.0[at] as usize) as u32;
        }
        for at in 0..len {
            let table = &self.tables[self.patterns.0[at] as usize % FEW_PATTERNS];
            self.words[at] = table.fetch(self.cohorts.0[at] as usize, Order(self.orders.0[at]));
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
    pub(super) batch: Batch,
    pub(super) len: usize,
    candidates: Row,
    statuses: Row,
    histories: Row,
    views: [View<'a>; VIEWS],
}

impl<'a> Sieve<'a> {
    pub(super) fn new(
        tables: &'a PatternTables,
        partitions: [&'a Partition; VIEWS],
        grid: &Grid,
        pruner: &'a Pruner,
    ) -> Self {
        Self {
            index: &tables.index,
            exits: Exits::new(grid),
            transitions: &pruner.0,
            patterns: partitions
                .iter()
                .fold(0, |most, partition| partition.members.len().max(most)),
            batch: Batch::new(),
            len: 0,
            candidates: Row([0; _]),
            statuses: Row([0; _]),
            histories: Row([0; _]),
            views: partitions.map(|partition| View::new(&tables.index, partition)),
        }
    }

    /// Lists the moves of the first nodes of the batch, less those that the pruning automaton
    /// forbids.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, nodes: usize) {
        let mut len = 0;
        for (node, &history) in self.batch.0[HISTORY][..nodes].iter().enumerate() {
            // Only a forbidden transition has its top bit set.
            let [a, b, c, d] = self.transitions[history as usize].map(|next| !next >> 31);
            let blank = Status(Lanes(self.batch.0[STATUS][node])).blank().0;
            let (moves, count) =
                self.exits.of(node as u32, blank, (a | b << 1 | c << 2 | d << 3) as usize);
            self.candidates.0[len % (4 * MOST_NODES)..][..4].copy_from_slice(&moves);
            len += count;
        }
        self.len = len;
    }

    /// Drops the moves that a view rules out. The views take their turns in order.
    #[inline(always)]
    pub(super) fn sift<I: Isa, const VIEW: usize>(&mut self) {
        let len = self.len.min(4 * MOST_NODES);
        for at in (0..len).step_by(I::LANES) {
            self.start_lookups::<I, VIEW>(at);
        }
        let view = &mut self.views[VIEW];
        match &self.index.directory {
            Directory::Small(cohorts) => view.fetch(len, &self.index.orders, cohorts),
            Directory::Large(records) => view.fetch(len, &self.index.orders, records),
        }
        let mut kept = 0;
        for at in (0..len).step_by(I::LANES) {
            kept += self.finish_lookups::<I, VIEW>(at, kept.min(at));
        }
        self.len = kept;
    }

    #[inline(always)]
    fn start_lookups<I: Isa, const VIEW: usize>(&mut self, at: usize) {
        let (batch, view) = (&self.batch.0, &mut self.views[VIEW]);
        let candidate = Candidate(self.candidates.get::<I>(at));
        let (node, cell) = (candidate.node(), candidate.cell());
        let (low, high) =
            (node.select(&batch[OWNERS + 2 * VIEW]), node.select(&batch[OWNERS + 2 * VIEW + 1]));
        let pattern = low >> cell & 1 | (high >> cell & 1) << 1;
        let row = map_row(0, VIEW);
        let (mut map, mut order) = (node.select(&batch[row]), node.select(&batch[row + 1]));
        for other in 1..self.patterns.min(FEW_PATTERNS) {
            let row = map_row(other, VIEW);
            map = pattern.if_equal(other as u32, node.select(&batch[row]), map);
            order = pattern.if_equal(other as u32, node.select(&batch[row + 1]), order);
        }
        let from = cell.select(&view.cells) >> (pattern << 3) & 31;
        let to = candidate.blank().select(&view.cells) >> (pattern << 3) & 31;
        let others = map ^ from.bit();
        let shift =
            ((others >> from).count_ones() << MAX_TILES.ilog2()) + (others >> to).count_ones();
        view.patterns.set(at, pattern);
        view.maps.set(at, others | to.bit());
        view.orders.set(at, order);
        view.shifts.set(at, (order >> Order::ROW_SHIFT) + shift);
        view.blanks.set(at, from);
    }

    /// Puts the moves that stay within the bound at `kept`, and counts them.
    #[inline(always)]
    fn finish_lookups<I: Isa, const VIEW: usize>(&mut self, at: usize, kept: usize) -> usize {
        let (view, mut words) = (&mut self.views[VIEW], [0; MOST_LANES]);
        for (word, entry) in words.iter_mut().zip(&view.words[at..][..I::LANES]) {
            *word = u32::from_le_bytes(**entry);
        }
        let (order, entry) =
            (view.orders.get::<I>(at), Lanes::load(&words, 0) >> (view.cohorts.get(at) & 31));
        let falls = (entry ^ order >> (Order::VALUE_SHIFT + 1)) & 1;
        view.orders.set(at, order ^ falls << (Order::VALUE_SHIFT + 1));
        let candidate = Candidate(self.candidates.get::<I>(at));
        let status = match VIEW {
            0 => Status(candidate.node().select(&self.batch.0[STATUS])).moved(candidate.cell()),
            _ => Status(self.statuses.get(at)),
        };
        let status = status.charged(VIEW, falls ^ 1);
        let within = status.are_within_bound() & self.real_lanes::<I>(at);
        self.candidates.pack(kept, candidate.0, within);
        self.statuses.pack(kept, status.0, within);
        for View { patterns, maps, orders, .. } in &mut self.views[..=VIEW] {
            for row in [patterns, maps, orders] {
                row.pack::<I>(kept, row.get(at), within);
            }
        }
        within.count_ones() as usize
    }

    #[inline(always)]
    fn real_lanes<I: Isa>(&self, at: usize) -> u32 {
        (1 << (self.len - at).min(I::LANES)) - 1
    }

    /// Appends the nodes that the moves lead to, and returns the place of the last goal among them.
    #[inline(always)]
    pub(super) fn add_children<I: Isa>(&mut self, rows: &mut Rows) -> Option<usize> {
        let (batch, first, mut goal) = (&self.batch.0[..], rows.len, None);
        let transitions = self.transitions.as_flattened();
        for (history, &candidate) in self.histories.0.iter_mut().zip(&self.candidates.0[..self.len])
        {
            let candidate = Candidate(Lanes(candidate));
            let before = candidate.node().select(&batch[HISTORY]);
            *history = transitions[(before << 2 | candidate.direction()).0 as usize];
            prefetch(self.transitions, *history as usize);
        }
        for at in (0..self.len.min(4 * MOST_NODES)).step_by(I::LANES) {
            rows.len = first + at;
            let (candidate, status) =
                (Candidate(self.candidates.get::<I>(at)), Status(self.statuses.get::<I>(at)));
            let (node, direction) = (candidate.node(), candidate.direction());
            rows.write::<I>(HISTORY, self.histories.get(at));
            rows.write(STATUS, status.0);
            rows.write(ROOT, node.select(&batch[ROOT]));
            let swapped = candidate.blank().bit() | candidate.cell().bit();
            for (number, view) in self.views.iter().enumerate() {
                let moved = view.patterns.get::<I>(at);
                for (bit, row) in
                    [OWNERS + 2 * number, OWNERS + 2 * number + 1].into_iter().enumerate()
                {
                    let owners = node.select(&batch[row]);
                    rows.write(row, (moved & (1 << bit)).if_equal(0, owners, owners ^ swapped));
                }
                let (map, order) = (view.maps.get(at), view.orders.get(at));
                for pattern in 0..self.patterns.min(FEW_PATTERNS) {
                    let row = map_row(pattern, number);
                    rows.write(row, moved.if_equal(pattern as u32, map, node.select(&batch[row])));
                    rows.write(
                        row + 1,
                        moved.if_equal(pattern as u32, order, node.select(&batch[row + 1])),
                    );
                }
            }
            let path = map_row(self.patterns, 0);
            let written = (status.left() >> MOVES_PER_ROW.ilog2()) + path as u32;
            let step = direction << ((status.left() & (MOVES_PER_ROW - 1)) << 1);
            for (row, words) in batch[..rows.count()].iter().enumerate().skip(path) {
                let steps = node.select(words);
                rows.write(row, written.if_equal(row as u32, steps | step, steps));
            }
            if let goals @ 1.. = status.are_goals() & self.real_lanes::<I>(at) {
                goal = Some(rows.len + goals.ilog2() as usize);
            }
        }
        rows.len = first + self.len;
        goal
    }
}
