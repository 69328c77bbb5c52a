//! The beam's evaluation function. It is not admissible: it only has to rank boards well.
//!
//! It is a weighted sum of terms for single tiles, for adjacent tiles, and for linear conflicts, so
//! a step updates it incrementally by a few lookups. The [`Weights`] say what each term is worth.

use slidewise_algorithms::StopReason;
use slidewise_algorithms::storage::pages;
use slidewise_core::{Cell, CellGraph, Direction, GraphMove, Metric, Random, Size};

use super::board::{BeamBoard, Content};
use super::weights::{self, Place, Weights};

/// A tile, named by the slot where it belongs.
pub(super) trait Tile: Copy + Into<usize> + Send {
    fn named(slot: usize) -> Self;
}

impl Tile for u8 {
    fn named(slot: usize) -> Self {
        slot as Self
    }
}

impl Tile for u16 {
    fn named(slot: usize) -> Self {
        slot as Self
    }
}

/// A padded (mailbox) board in `SLOTS` slots: the rows, each followed by an unused slot, and then
/// an unused row. Slots count modulo `SLOTS`, so every cell has eight neighbours. Unused slots hold
/// blanks.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Slots<T, const SLOTS: usize>(pub(super) [T; SLOTS]);

impl<T: Tile, const SLOTS: usize> Slots<T, SLOTS> {
    #[inline(always)]
    pub(super) fn tile(&self, slot: usize) -> usize {
        self.0[slot % SLOTS].into() % SLOTS
    }
}

/// The slots that a board needs.
pub(super) fn slots(size: Size) -> usize {
    (size.rows() + 1) * (size.cols() + 1)
}

/// Where the neighbours of a cell lie: the four [`Direction`]s, and then the diagonals. In each four,
/// the opposite of number `n` is `3 - n`.
const NEIGHBOURS: [[isize; 2]; 8] =
    [[-1, 0], [0, -1], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];

/// The terms for one tile. All those of the blank are 0.
#[derive(Clone)]
struct Terms<const SLOTS: usize> {
    /// The tile's own term on each slot.
    alone: [i32; SLOTS],
    distance: [u8; SLOTS],
    /// Its term with each tile in each of the eight neighbouring slots. On a board that is no
    /// rectangle, the first serves all neighbours.
    touching: [[i16; SLOTS]; 8],
    /// Its linear conflict with each tile that stands before or after it, in its own row or column.
    conflicts: [[[i16; SLOTS]; 2]; 2],
}

/// Scores and fingerprints the boards of one puzzle.
pub(super) struct Evaluator<const SLOTS: usize> {
    size: Size,
    weights: &'static Weights,
    is_rectangle: bool,
    /// The names of a blank and of a free tile, which are unused slots.
    pub(super) blank: usize,
    free: usize,
    /// The slot of each cell.
    pub(super) slots: Vec<usize>,
    terms: Box<[Terms<SLOTS>; SLOTS]>,
    offsets: [usize; 8],
    pub(super) is_cell: [bool; SLOTS],
    /// The row and column of each slot.
    lines: [[u8; 2]; SLOTS],
    /// Random factors for each slot, as a tile and as a place. Their products are Zobrist-style
    /// keys.
    factors: [[u32; 2]; SLOTS],
}

impl<const SLOTS: usize> Evaluator<SLOTS> {
    pub(super) const BYTES: usize = SLOTS * size_of::<Terms<SLOTS>>();

    /// Each `variant` perturbs the weights a little, so that beams with different ones diverge.
    pub(super) fn new(board: &BeamBoard, metric: Metric, variant: u64) -> Result<Self, StopReason> {
        let (size, mut random) = (board.size, Random::new(variant));
        let (stride, slots) =
            (size.cols() + 1, Vec::from_iter(board.cells.iter().map(|&cell| slot(size, cell))));
        let none = Terms {
            alone: [0; _],
            distance: [0; _],
            touching: [[0; _]; _],
            conflicts: [[[0; _]; _]; _],
        };
        let Ok(terms) = pages::try_filled(SLOTS, none)?.try_into() else { unreachable!() };
        let mut factor = || (random.below(1 << 16) << 16 | random.below(1 << 16)) as u32;
        let mut evaluator = Self {
            size,
            weights: Weights::of(metric),
            is_rectangle: board.is_rectangle(),
            blank: stride - 1,
            free: 2 * stride - 1,
            terms,
            offsets: NEIGHBOURS.map(|[down, right]| (down * stride as isize + right) as usize),
            is_cell: std::array::from_fn(|slot| slots.binary_search(&slot).is_ok()),
            lines: std::array::from_fn(|slot| [(slot / stride) as u8, (slot % stride) as u8]),
            factors: std::array::from_fn(|_| [factor() | 1, factor()]),
            slots,
        };
        evaluator.add_tiles(board, (variant != 0).then_some(&mut random));
        Ok(evaluator)
    }

    /// Enters the terms of the free tiles, and of each tile that has a home.
    fn add_tiles(&mut self, board: &BeamBoard, mut random: Option<&mut Random>) {
        let blank = Place::new(self.size, board.blank_home);
        let places = Vec::from_iter(board.cells.iter().map(|&cell| Place::new(self.size, cell)));
        let is_home = Vec::from_iter(
            (0..places.len()).map(|cell| board.contents.contains(&Content::Tile(cell))),
        );
        for (cell, home) in places.iter().enumerate() {
            let (tile, ways) = (self.slots[cell], board.ways(cell));
            let length = |other: usize| ways[other].map(|[a, b]| a.saturating_add(b));
            let to_free =
                board.free_cells.iter().filter_map(|&free| length(free)).min().unwrap_or(0);
            self.terms[self.free].distance[tile] = to_free;
            self.terms[self.free].alone[tile] = weights::free(to_free);
            if !is_home[cell] {
                continue;
            }
            let emphasis = random.as_mut().map_or(64, |random| 60 + random.below(9) as i32);
            for (other, place) in places.iter().enumerate() {
                let (slot, distance) = (self.slots[other], length(other).unwrap_or(0));
                let alone = match self.is_rectangle {
                    true => {
                        self.weights.alone(home, place, ways[other].unwrap_or_default(), &blank)
                    }
                    false => weights::alone_anywhere(distance),
                };
                self.terms[tile].alone[slot] = alone.min(1 << 24) * emphasis / 64;
                self.terms[tile].distance[slot] = distance;
                match self.is_rectangle {
                    _ if other == cell || !is_home[other] => {}
                    true => self.add_pair([tile, slot], [home, place]),
                    false => {
                        self.terms[tile].touching[0][slot] = weights::beside_anywhere(distance)
                    }
                }
            }
        }
    }

    /// Enters the terms for two tiles, of which the second stands below or right of the first.
    fn add_pair(&mut self, [first, second]: [usize; 2], homes: [&Place; 2]) {
        let weights = self.weights;
        let scores = [
            (3, weights.beside(homes, 0)),
            (2, weights.beside(homes, 1)),
            (6, weights.diagonal(homes, -1.0)),
            (7, weights.diagonal(homes, 1.0)),
        ];
        for (side, score) in scores {
            self.terms[first].touching[side][second] = score;
            self.terms[second].touching[side ^ 3][first] = score;
        }
        for axis in 0..2 {
            let score = weights.conflict(homes, 1 - axis);
            self.terms[first].conflicts[axis][1][second] = score;
            self.terms[second].conflicts[axis][0][first] = score;
        }
    }

    /// The slots of a board, that of a blank, and the sum of the tiles' distances.
    pub(super) fn start<T: Tile>(&self, start: &BeamBoard) -> (Slots<T, SLOTS>, usize, u16) {
        let (mut board, mut blank, mut distance) = ([T::named(self.blank); SLOTS], 0, 0_u16);
        for (&slot, &content) in self.slots.iter().zip(&start.contents) {
            let tile = match content {
                Content::Tile(home) => self.slots[home],
                Content::Free => self.free,
                Content::Blank => {
                    blank = slot;
                    continue;
                }
            };
            (board[slot], distance) = (T::named(tile), distance + self.distance(tile, slot));
        }
        (Slots(board), blank, distance)
    }

    /// Visits the moves of a board on any graph, in the order of the plain puzzle's.
    pub(super) fn each_move<T: Tile>(
        &self,
        graph: &CellGraph,
        metric: Metric,
        board: &Slots<T, SLOTS>,
        mut visit: impl FnMut(GraphMove),
    ) {
        let is_blank = |cell: usize| board.tile(self.slots[cell]) == self.blank;
        graph.each_move(
            metric,
            graph.cells().filter(|&cell| is_blank(cell)),
            is_blank,
            &mut visit as &mut dyn FnMut(_),
        );
    }

    /// The change of the score when the tile on a cell goes to any blank. It ignores linear conflicts.
    pub(super) fn any_change<T: Tile>(
        &self,
        graph: &CellGraph,
        board: &Slots<T, SLOTS>,
        from: usize,
        to: usize,
    ) -> i32 {
        let terms = &self.terms[board.tile(self.slots[from])];
        // No tile has a term with itself, so it need not be lifted first.
        let score = |cell: usize| {
            let touch = |way: usize, slot| i32::from(terms.touching[way][board.tile(slot)]);
            let slot = self.slots[cell];
            terms.alone[slot]
                + match self.is_rectangle {
                    true => (0..NEIGHBOURS.len())
                        .map(|way| touch(way, self.beside(slot, way)))
                        .sum::<i32>(),
                    false => {
                        graph.neighbours(cell).iter().map(|&next| touch(0, self.slots[next])).sum()
                    }
                }
        };
        score(to) - score(from)
    }

    /// The slot next to another, on the side with a number of [`NEIGHBOURS`].
    #[inline(always)]
    pub(super) fn beside(&self, slot: usize, side: usize) -> usize {
        slot.wrapping_add(self.offsets[side]) % SLOTS
    }

    #[inline(always)]
    pub(super) fn distance(&self, tile: usize, slot: usize) -> u16 {
        self.terms[tile].distance[slot % SLOTS].into()
    }

    /// What a tile on a slot adds to the fingerprint of a board.
    #[inline(always)]
    pub(super) fn hash_term(&self, tile: usize, slot: usize) -> u32 {
        self.factors[tile][0].wrapping_mul(self.factors[slot % SLOTS][1])
    }

    /// The change of the score when the blank steps from the slot `to`, which a tile then takes.
    #[inline(always)]
    pub(super) fn change<T: Tile>(&self, board: &Slots<T, SLOTS>, to: usize, side: usize) -> i32 {
        let (to, from) = (to % SLOTS, self.beside(to, side));
        let (tile, terms) = (board.tile(from), &self.terms[board.tile(from)]);
        let touch = |slot, way: usize| terms.touching[way][board.tile(self.beside(slot, way))];
        let mut change = terms.alone[to] - terms.alone[from];
        for way in 0..NEIGHBOURS.len() {
            change += if way == side { 0 } else { i32::from(touch(to, way)) };
            change -= if way == side ^ 3 { 0 } else { i32::from(touch(from, way)) };
        }

        let axis = usize::from(!Direction::ALL[side].is_vertical());
        let is_own_line = |slot: usize| i32::from(self.lines[slot][axis] == self.lines[tile][axis]);
        let enters = is_own_line(to) - is_own_line(from);
        if enters != 0 {
            let (line, own_place) = (self.lines[tile][axis] as usize, self.lines[to][1 - axis]);
            let strides = [self.size.cols() + 1, 1];
            for place in 0..[self.size.cols(), self.size.rows()][axis] {
                let other = board.tile(line * strides[axis] + place * strides[1 - axis]);
                let is_after = usize::from(place > own_place.into());
                change += enters * i32::from(terms.conflicts[axis][is_after][other]);
            }
        }
        change
    }

    /// The score for each place of the blank, among boards of about this Manhattan distance.
    pub(super) fn blank_scores(&self, distance: u16) -> [i32; SLOTS] {
        let (size, mut scores) = (self.size, [0; SLOTS]);
        let random_distance = size.area() * (size.rows() + size.cols()) / 3;
        let disorder = f32::from(distance) / random_distance as f32;
        for cell in size.cells() {
            scores[slot(size, cell)] = self.weights.blank(&Place::new(size, cell), disorder);
        }
        scores
    }
}

fn slot(size: Size, cell: Cell) -> usize {
    cell.row * (size.cols() + 1) + cell.col
}
