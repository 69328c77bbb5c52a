//! How a beam stores boards, and the geometry of one puzzle.
//!
//! A board is a padded (mailbox) array of *slots*: the rows, each followed by a wall, and then a row
//! of walls. A tile is named by the slot where it belongs. The *inverse* of a board may follow it: the
//! board on which each tile and its slot have traded names. It is as far from the goal, and its
//! tuples tell what those of the board cannot.

use slidewise_algorithms::StopReason;
use slidewise_algorithms::storage::pages;
use slidewise_core::{Cell, CellGraph, GraphMove, Metric, Size};

use super::board::{BeamBoard, Content};
use super::tuples::{self, BLANK, FREE, Offset, Tuples, WALL};

/// The most slots that an [`Occupant`] can name.
pub(crate) const MAX_SLOTS: usize = 1 << 12;
/// The steps of the four directions. The opposite of number `n` is `3 - n`.
pub(crate) const SIDES: [Offset; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];
/// The score of a step depends on the cells this far from the blank.
const REACH: usize = 3;

/// The slots that a board needs.
pub(crate) fn slots(size: Size) -> usize {
    (size.rows() + 1) * (size.cols() + 1)
}

/// What stands on a slot: the name of a tile, and its class there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Occupant(u16);

impl Occupant {
    /// The name of all that has no home. The last slot is a wall on every board.
    pub(crate) const NAMELESS: usize = MAX_SLOTS - 1;
    pub(crate) const BLANK: Self = Self::new(Self::NAMELESS, BLANK);

    #[inline(always)]
    pub(crate) const fn new(tile: usize, class: usize) -> Self {
        Self((tile << 4 | class) as u16)
    }

    #[inline(always)]
    pub(crate) fn tile(self) -> usize {
        usize::from(self.0 >> 4)
    }

    #[inline(always)]
    pub(crate) fn class(self) -> usize {
        usize::from(self.0 & 15)
    }
}

/// Boards end to end, between two margins of walls, so that every slot has a [`Patch`].
#[derive(Default)]
pub(crate) struct Boards {
    occupants: Vec<Occupant>,
    stride: usize,
    slots: usize,
}

impl Boards {
    pub(crate) fn new(grid: &Grid, count: usize) -> Result<Self, StopReason> {
        let (stride, slots) = (grid.stride, grid.cells.len() + grid.inverse.unwrap_or(0));
        let wall = Occupant::new(Occupant::NAMELESS, WALL);
        let occupants = pages::try_filled(count * slots + 2 * REACH * (stride + 1), wall)?;
        Ok(Self { occupants, stride, slots })
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> &[Occupant] {
        &self.occupants[REACH * (self.stride + 1) + index * self.slots..][..self.slots]
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, index: usize) -> &mut [Occupant] {
        &mut self.occupants[REACH * (self.stride + 1) + index * self.slots..][..self.slots]
    }

    #[inline(always)]
    pub(crate) fn patch(&self, index: usize, slot: usize) -> Patch<'_> {
        let row = |row: usize| {
            let rest = &self.occupants[index * self.slots + slot + row * self.stride..];
            rest.first_chunk().expect("the margin holds the patch")
        };
        Patch([row(0), row(1), row(2), row(3), row(4), row(5), row(6)])
    }
}

/// The occupants around a slot. Those beyond a wall may belong to another row or board.
pub(crate) struct Patch<'a>([&'a [Occupant; 2 * REACH + 1]; 2 * REACH + 1]);

impl Patch<'_> {
    #[inline(always)]
    pub(crate) fn at(&self, [down, right]: Offset) -> Occupant {
        self.0[REACH.wrapping_add_signed(down)][REACH.wrapping_add_signed(right)]
    }

    #[inline(always)]
    pub(crate) fn tuples(&self) -> Tuples {
        Tuples::new(|row, first| {
            let lane = |col: usize| u64::from(self.0[row][first + col].0) << (16 * col);
            (lane(0) | lane(1) | lane(2) | lane(3)) & 0x000f_000f_000f_000f
        })
    }
}

/// The slots of one puzzle, and the ways between them.
pub(crate) struct Grid<'a> {
    pub(crate) start: &'a BeamBoard<'a>,
    pub(crate) stride: usize,
    /// The first slot of the inverse, if boards have one.
    pub(crate) inverse: Option<usize>,
    /// The slot of each cell.
    pub(crate) slots: Vec<usize>,
    /// The number of the cell on each slot.
    cells: Vec<Option<usize>>,
    /// On a graph, the [`BeamBoard::ways`] from each cell.
    ways: Vec<Vec<Option<[u8; 2]>>>,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(start: &'a BeamBoard<'a>, has_inverse: bool) -> Self {
        let stride = start.size.cols() + 1;
        let slots = Vec::from_iter(start.cells.iter().map(|cell| cell.row * stride + cell.col));
        let mut cells = vec![None; self::slots(start.size)];
        slots.iter().enumerate().for_each(|(cell, &slot)| cells[slot] = Some(cell));
        let ways = Vec::from_iter((0..slots.len()).map_while(|cell| start.ways(cell)));
        Self { start, stride, inverse: has_inverse.then_some(cells.len()), slots, cells, ways }
    }

    /// The memory of the ways.
    pub(crate) fn bytes(&self) -> usize {
        self.ways.iter().map(|ways| size_of_val(&ways[..])).sum()
    }

    pub(crate) fn cell(&self, slot: usize) -> Cell {
        Cell::new(slot / self.stride, slot % self.stride)
    }

    /// The slot next to another, on a side with a number of [`SIDES`].
    #[inline(always)]
    pub(crate) fn beside(&self, slot: usize, side: usize) -> usize {
        slot.wrapping_add_signed(SIDES[side][0] * self.stride as isize + SIDES[side][1])
    }

    /// The vertical and the other steps of a shortest way between two slots, if there is one.
    pub(crate) fn way(&self, from: usize, to: usize) -> Option<[u8; 2]> {
        let [a, b] = [(*self.cells.get(from)?)?, (*self.cells.get(to)?)?];
        let [from, to] = [a, b].map(|cell| self.start.cells[cell]);
        let straight = [from.row.abs_diff(to.row) as u8, from.col.abs_diff(to.col) as u8];
        self.ways.get(a).map_or(Some(straight), |ways| ways[b])
    }

    /// The steps from a slot to a tile's home, or for a free tile to the nearest free cell.
    pub(crate) fn distance(&self, tile: usize, slot: usize) -> Option<u8> {
        let from = |home| self.way(home, slot).map(|[a, b]| a.saturating_add(b));
        match tile {
            Occupant::NAMELESS => {
                self.start.free_cells.iter().filter_map(|&cell| from(self.slots[cell])).min()
            }
            _ => from(tile),
        }
    }

    /// A tile on a slot. Its class names the steps that bring it nearer, which lead round walls.
    pub(crate) fn occupant(&self, tile: usize, slot: usize) -> Occupant {
        if tile == Occupant::NAMELESS {
            return Occupant::new(tile, FREE);
        }
        let distance = self.distance(tile, slot).unwrap_or(0);
        let is_nearer =
            |side| self.distance(tile, self.beside(slot, side)).is_some_and(|left| left < distance);
        let sign = |side| if is_nearer(side) { -1 } else { i8::from(is_nearer(3 - side)) };
        Occupant::new(tile, tuples::class([sign(0), sign(1)], distance == 1))
    }

    /// Sets up the start on a board of walls, and returns the slot of a blank and the sum of the
    /// tiles' distances.
    pub(crate) fn set_up(&self, board: &mut [Occupant]) -> (usize, u32) {
        let (mut blank, mut distance) = (0, 0);
        if let Some(inverse) = self.inverse {
            self.slots.iter().for_each(|slot| board[inverse + slot] = Occupant::BLANK);
        }
        for (&slot, content) in self.slots.iter().zip(&self.start.contents) {
            let tile = match *content {
                Content::Tile(home) => self.slots[home],
                Content::Free => Occupant::NAMELESS,
                Content::Blank => {
                    (board[slot], blank) = (Occupant::BLANK, slot);
                    continue;
                }
            };
            board[slot] = self.occupant(tile, slot);
            if let Some(inverse) = self.inverse {
                board[inverse + tile] = self.occupant(slot, tile);
            }
            distance += u32::from(self.distance(tile, slot).unwrap_or(0));
        }
        (blank, distance)
    }

    /// Visits the moves of a board on any graph, in the order of the plain puzzle's.
    pub(crate) fn each_move(
        &self,
        (graph, metric): (&CellGraph, Metric),
        board: &[Occupant],
        visit: &mut dyn FnMut(GraphMove),
    ) {
        let is_blank = |cell: usize| board[self.slots[cell]] == Occupant::BLANK;
        graph.each_move(metric, graph.cells().filter(|&cell| is_blank(cell)), is_blank, visit);
    }
}
