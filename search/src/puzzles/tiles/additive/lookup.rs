//! Incremental lookups in a pattern database that is compressed to one bit an entry.
//!
//! A pattern move changes the value by exactly one, so bit 1 of the new value, which is all that a
//! table stores, tells which way.

use std::sync::Arc;

use slidewise_algorithms::Cost;
use slidewise_algorithms::platform::cpu::{prefetch, with_best_instructions};
use slidewise_algorithms::storage::tables::cache::StoredTable;

use super::index::{Index, cells_of, place};
use super::orders::{MAX_TILES, Order, rank};
use super::pattern::Pattern;

/// One pattern of a partition, with its table.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) pattern: Pattern,
    /// For each cell of the board, the cell in the pattern's orientation.
    pub(crate) cells: [u8; 32],
    pub(crate) table: Arc<StoredTable>,
}

/// Where a pattern's tiles are, and the table's value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    pub(crate) map: u32,
    pub(crate) order: Order,
}

/// Thirty-two entries of a table.
pub(crate) type Word = [u8; 4];

/// A row of words for each order, with a bit for each cohort.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    words: &'a [Word],
    pub(super) row_len: u32,
}

impl<'a> Table<'a> {
    pub(crate) fn new(index: &Index, member: &'a Member) -> Self {
        Self {
            words: member.table.bytes().as_chunks().0,
            row_len: index.row_len(member.pattern.tiles()),
        }
    }

    /// Prefetches the word that holds an entry, given the first word of its order's row. Its bit
    /// there is `cohort % 32`.
    #[inline(always)]
    pub(crate) fn fetch(&self, row: u32, cohort: u32) -> &'a Word {
        let word = &self.words[(row + cohort / u32::BITS) as usize];
        prefetch(word, 0);
        word
    }
}

/// One table, with everything that a lookup needs close at hand.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    /// For each cell of the board, the cell in the pattern's orientation.
    cells: [u8; 32],
    index: &'a Index,
    table: Table<'a>,
    member: &'a Member,
}

/// A lookup that has been started. Until it is finished, the value is taken to go up.
#[derive(Clone, Copy)]
pub(crate) struct Pending<'a> {
    word: &'a Word,
    after: Placement,
    /// The entry's bit in the word, modulo 32.
    bit: u32,
}

impl Pending<'_> {
    /// 1 if the value goes down after all, and otherwise 0.
    #[inline(always)]
    pub(crate) fn falls(&self) -> u32 {
        (u32::from_le_bytes(*self.word).wrapping_shr(self.bit) ^ self.after.order.value_bit()) & 1
    }

    #[inline(always)]
    pub(crate) fn finish(&self) -> Placement {
        Placement { order: self.after.order.flip_value(2 * self.falls()), ..self.after }
    }
}

impl<'a> Lookup<'a> {
    pub(crate) fn new(index: &'a Index, member: &'a Member) -> Self {
        Self { cells: member.cells, index, table: Table::new(index, member), member }
    }

    /// Starts the lookup for the move of a tile between two cells of the board.
    #[inline(always)]
    pub(crate) fn start(&self, before: &Placement, from: usize, to: usize) -> Pending<'a> {
        self.start_oriented(before, self.cells[from % 32].into(), self.cells[to % 32].into())
    }

    #[inline(always)]
    fn start_oriented(&self, before: &Placement, from: usize, to: usize) -> Pending<'a> {
        let others = before.map ^ 1u32.wrapping_shl(from as u32);
        let order = self.index.orders.shift(before.order, place(others, from), place(others, to));
        self.fetch(Placement { map: others | 1u32.wrapping_shl(to as u32), order }, from)
    }

    #[inline(always)]
    fn fetch(&self, after: Placement, blank: usize) -> Pending<'a> {
        let cohort = self.index.cohort(after.map, blank) as u32;
        let word = self.table.fetch(after.order.number() * self.table.row_len, cohort);
        Pending { word, after, bit: cohort }
    }

    /// The placement of the pattern and its value, from scratch. `homes` gives each cell with the
    /// goal cell of its tile.
    pub(crate) fn evaluate(
        &self,
        homes: impl Iterator<Item = (usize, usize)>,
        blank: usize,
    ) -> (Placement, Cost) {
        let goal = self.member.pattern;
        let (mut map, mut tile_in) = (0, [0; 32]);
        for (cell, home) in homes.map(|(cell, home)| (self.cells[cell], self.cells[home])) {
            map |= (goal.map >> home & 1) << cell;
            tile_in[cell as usize] = place(goal.map, home as usize + 1) as u8;
        }
        let mut tiles = [0; MAX_TILES];
        cells_of(map).for_each(|cell| tiles[place(map, cell + 1)] = tile_in[cell]);
        let (order, blank) = (rank(&tiles[..goal.tiles()]), self.cells[blank] as usize);
        let parity = ((map ^ goal.map) & self.index.board.dark_cells).count_ones() % 2;
        let placement =
            self.fetch(Placement { map, order: order.flip_value(parity) }, blank).finish();
        (
            placement,
            with_best_instructions(
                #[inline(always)]
                || self.walk_downhill(placement, blank),
            ),
        )
    }

    /// Recovers the full value by descent: it counts the moves downhill until none is left.
    #[inline(always)]
    fn walk_downhill(&self, mut placement: Placement, mut blank: usize) -> Cost {
        let mut distance = 0;
        loop {
            let (here, mut downhill) = (placement, false);
            let region = self.index.region(here.map, blank);
            self.index.board.moves(
                here.map,
                region,
                #[inline(always)]
                |from, to| {
                    if !downhill
                        && let step = self.start_oriented(&here, from, to)
                        && step.falls() == 1
                    {
                        (placement, blank, downhill) = (step.finish(), from, true);
                    }
                },
            );
            if !downhill {
                return distance;
            }
            distance += 1;
        }
    }
}
