//! A move from a node of a batch, as one word.

use slidewise_algorithms::platform::lanes::{Isa, Lanes};

use crate::puzzles::tiles::grid::Grid;

const CELL_SHIFT: u32 = 7;
const ROW_SHIFT: u32 = CELL_SHIFT + 5;
const COL_SHIFT: u32 = ROW_SHIFT + 5;
const NODE_SHIFT: u32 = COL_SHIFT + 5;

/// From the lowest bit: the direction, the blank's cell, the cell that it goes to, that cell's row
/// and column, and the node.
#[derive(Clone, Copy)]
pub(super) struct Candidate<I = u32>(pub(super) Lanes<I>);

impl<I: Isa> Candidate<I> {
    #[inline(always)]
    pub(super) fn direction(self) -> Lanes<I> {
        self.0 & 3
    }

    #[inline(always)]
    pub(super) fn blank(self) -> Lanes<I> {
        self.0 >> 2 & 31
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Lanes<I> {
        self.0 >> CELL_SHIFT & 31
    }

    /// The row and column of [`cell`](Self::cell), modulo 32.
    #[inline(always)]
    pub(super) fn place(self) -> [Lanes<I>; 2] {
        [self.0 >> ROW_SHIFT, self.0 >> COL_SHIFT]
    }

    #[inline(always)]
    pub(super) fn node(self) -> Lanes<I> {
        self.0 >> NODE_SHIFT
    }
}

/// For each cell of the blank and each set of directions, the moves that stay on the board, last
/// first, and how many they are.
#[derive(Debug)]
pub(super) struct Exits {
    moves: [[[u32; 4]; 16]; 32],
    counts: [[u8; 16]; 32],
}

impl Exits {
    pub(super) fn new(grid: &Grid) -> Self {
        let mut exits = Self { moves: [[[0; _]; _]; _], counts: [[0; _]; _] };
        for (blank, direction, cell) in steps(grid).rev() {
            let [row, col] = grid.place(cell);
            let step = (direction | blank << 2 | cell << CELL_SHIFT) as u32;
            for set in (0..16).filter(|set| set >> direction & 1 == 1) {
                let count = &mut exits.counts[blank][set];
                exits.moves[blank][set][*count as usize] =
                    step | row << ROW_SHIFT | col << COL_SHIFT;
                *count += 1;
            }
        }
        exits
    }

    #[inline(always)]
    pub(super) fn of(&self, node: u32, blank: u32, directions: usize) -> ([u32; 4], usize) {
        let (blank, directions) = (blank as usize % 32, directions % 16);
        let moves = self.moves[blank][directions].map(|step| step | node << NODE_SHIFT);
        (moves, self.counts[blank][directions].into())
    }
}

/// Each move as the blank's cell, a direction, and the cell that it goes to.
fn steps(grid: &Grid) -> impl DoubleEndedIterator<Item = (usize, usize, usize)> {
    let all = (0..4 * grid.size.area()).map(|n| (n / 4, n % 4, grid.exits(n / 4)[n % 4]));
    all.filter(|step| step.2 != Grid::OFF_BOARD).map(|(blank, way, to)| (blank, way, to as usize))
}
