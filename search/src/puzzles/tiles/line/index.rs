//! Ranking the multiset permutations of coloured tiles, read row by row without the blank.
//!
//! A *sequence* has three bits a tile and is cut into three chunks of five tiles. Sequences whose
//! chunks hold the same colours form a *family*, and are numbered by the chunks' own orders.

use std::collections::BTreeMap;

pub(crate) const BITS: usize = 3;
pub(crate) const MAX_COLOURS: usize = 1 << BITS;
const CHUNK_TILES: usize = 5;
const CHUNK_BITS: usize = BITS * CHUNK_TILES;

/// How many tiles there are of each colour.
type Counts = [u8; MAX_COLOURS];

#[derive(Clone, Copy, Debug, Default)]
struct ChunkRank {
    /// Which colours the chunk holds.
    mix: u16,
    /// Its number among the chunks of that mix, and how many those are.
    number: u8,
    count: u8,
}

/// The chunks that can stand in one third of a sequence.
#[derive(Debug)]
struct Chunks {
    ranks: Box<[ChunkRank; 1 << CHUNK_BITS]>,
    /// Each mix, with its chunks in order.
    mixes: Vec<(Counts, Vec<u16>)>,
}

impl Chunks {
    fn new(tiles: usize, supply: Counts) -> Self {
        let mut mixes = BTreeMap::<Counts, Vec<u16>>::new();
        for chunk in 0..1u16 << (BITS * tiles) {
            let mut counts = [0; MAX_COLOURS];
            (0..tiles)
                .for_each(|place| counts[(chunk >> (BITS * place)) as usize % MAX_COLOURS] += 1);
            if without(supply, counts).is_some() {
                mixes.entry(counts).or_default().push(chunk);
            }
        }
        let mut ranks = Box::new([ChunkRank::default(); _]);
        for (chunks, mix) in mixes.values().zip(0..) {
            for (&chunk, number) in chunks.iter().zip(0..) {
                ranks[chunk as usize] = ChunkRank { mix, number, count: chunks.len() as u8 };
            }
        }
        Self { ranks, mixes: mixes.into_iter().collect() }
    }
}

fn without(mut supply: Counts, taken: Counts) -> Option<Counts> {
    for (left, taken) in supply.iter_mut().zip(taken) {
        *left = left.checked_sub(taken)?;
    }
    Some(supply)
}

/// The sequences that have the same mix in each third.
#[derive(Debug)]
pub(crate) struct Family {
    pub(crate) first: usize,
    mixes: [usize; 3],
}

#[derive(Debug)]
pub(crate) struct Index {
    thirds: [Chunks; 3],
    /// The first number of each family, by its first two mixes.
    firsts: Vec<u32>,
    pub(crate) families: Vec<Family>,
    pub(crate) len: usize,
}

impl Index {
    /// The memory that an index takes, at most.
    pub(crate) const BYTES: usize = 1 << 20;

    pub(crate) fn new(colour_counts: &[usize]) -> Self {
        let supply =
            std::array::from_fn(|colour| colour_counts.get(colour).map_or(0, |&n| n as u8));
        let tiles: usize = colour_counts.iter().sum();
        let third =
            |n: usize| Chunks::new(tiles.saturating_sub(n * CHUNK_TILES).min(CHUNK_TILES), supply);
        let thirds: [Chunks; 3] = std::array::from_fn(third);
        let (mut firsts, mut families, mut len) = (Vec::new(), Vec::new(), 0);
        for (a, (first_mix, first)) in thirds[0].mixes.iter().enumerate() {
            for (b, (second_mix, second)) in thirds[1].mixes.iter().enumerate() {
                firsts.push(len as u32);
                let rest = without(supply, *first_mix).and_then(|rest| without(rest, *second_mix));
                let find = |rest| thirds[2].mixes.binary_search_by_key(&rest, |mix| mix.0).ok();
                if let Some(c) = rest.and_then(find) {
                    families.push(Family { first: len, mixes: [a, b, c] });
                    len += first.len() * second.len() * thirds[2].mixes[c].1.len();
                }
            }
        }
        Self { thirds, firsts, families, len }
    }

    #[inline(always)]
    pub(crate) fn rank(&self, sequence: u64) -> usize {
        let chunk = |n: usize| {
            self.thirds[n].ranks[(sequence >> (n * CHUNK_BITS)) as usize % (1 << CHUNK_BITS)]
        };
        let (a, b, c) = (chunk(0), chunk(1), chunk(2));
        let first = self.firsts[a.mix as usize * self.thirds[1].mixes.len() + b.mix as usize];
        let within = (a.number as usize * b.count as usize + b.number as usize) * c.count as usize;
        first as usize + within + c.number as usize
    }

    /// Visits the sequences of a family in the order of their numbers.
    #[inline(always)]
    pub(crate) fn for_each_sequence(&self, family: &Family, mut visit: impl FnMut(u64)) {
        let [first, second, third] = [0, 1, 2].map(|n| &self.thirds[n].mixes[family.mixes[n]].1);
        for &a in first {
            for &b in second {
                let head = u64::from(a) | u64::from(b) << CHUNK_BITS;
                for &c in third {
                    visit(head | u64::from(c) << (2 * CHUNK_BITS));
                }
            }
        }
    }
}

/// The sequence of a board that has three bits a cell, and 0 in the blank's.
#[inline(always)]
pub(crate) fn sequence_of(board: u64, blank: usize) -> u64 {
    let before = (1 << (BITS * blank)) - 1;
    board & before | (board >> BITS) & !before
}

#[inline(always)]
pub(crate) fn board_of(sequence: u64, blank: usize) -> u64 {
    let before = (1 << (BITS * blank)) - 1;
    sequence & before | (sequence & !before) << BITS
}

/// A move on such a board.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Push {
    /// The bits of the tiles that move.
    tiles: u64,
    rotation: u32,
    /// Where the blank ends.
    pub(crate) blank: u32,
}

impl Push {
    /// The move of the blank between two cells of one line, on a board `cols` wide.
    pub(crate) fn new(cols: usize, from: usize, to: usize) -> Self {
        let stride = if from / cols == to / cols { 1 } else { cols };
        let cells = (from.min(to)..=from.max(to)).step_by(stride).filter(|&cell| cell != from);
        let shift = (BITS * stride) as u32;
        Self {
            tiles: cells.map(|cell| (MAX_COLOURS as u64 - 1) << (BITS * cell)).sum(),
            rotation: if to < from { shift } else { u64::BITS - shift },
            blank: to as u32,
        }
    }

    #[inline(always)]
    pub(crate) fn apply(self, board: u64) -> u64 {
        board & !self.tiles | (board & self.tiles).rotate_left(self.rotation)
    }
}
