//! The geometry of a board, as tables.

use slidewise_core::{Cell, CompactSort, Direction, Size};

/// The geometry of a board and the blank's place in its goal.
///
/// Any goal becomes one of these by naming each tile after the cell where it belongs. The blank
/// stays 0, so the tile that belongs in cell 0 takes the name that the blank's cell leaves free.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) size: Size,
    pub(crate) blank_home: usize,
    /// The row and column of each cell.
    places: Vec<[u32; 2]>,
    /// The neighbour of each cell in each of `Direction::ALL`.
    exits: Vec<[u32; 4]>,
    /// The same with those that are missing last, which makes a loop over them easier to predict.
    packed_exits: Vec<[u32; 4]>,
    /// On small boards, the distance of each tile from home when it is in each cell. The blank's is 0.
    distances: [[u8; Self::TABULATED_CELLS]; Self::TABULATED_CELLS],
}

impl Grid {
    /// Stands for a neighbour that a cell does not have.
    pub(crate) const OFF_BOARD: u32 = u32::MAX;

    pub(crate) const TABULATED_CELLS: usize = 32;

    pub(crate) fn new(size: Size, blank_home: Cell) -> Self {
        let exit =
            |cell, d| size.neighbour(cell, d).map_or(Self::OFF_BOARD, |c| size.index(c) as u32);
        let mut grid = Self {
            distances: [[0; _]; _],
            size,
            blank_home: size.index(blank_home),
            places: size.cells().map(|cell| [cell.row as u32, cell.col as u32]).collect(),
            exits: size.cells().map(|cell| Direction::ALL.map(|d| exit(cell, d))).collect(),
            packed_exits: Vec::new(),
        };
        grid.packed_exits.clone_from(&grid.exits);
        for exits in &mut grid.packed_exits {
            exits.compact_sort_by_key(|&to| to == Self::OFF_BOARD);
        }
        let cells = if size.area() <= Self::TABULATED_CELLS { size.area() } else { 0 };
        for (tile, cell) in (1..cells).flat_map(|tile| (0..cells).map(move |cell| (tile, cell))) {
            grid.distances[tile][cell] = grid.distance(grid.home(tile), cell) as u8;
        }
        grid
    }

    /// The distance of a tile from home, on a board of at most `TABULATED_CELLS` cells.
    #[inline(always)]
    pub(crate) fn tabulated_distance(&self, tile: usize, cell: usize) -> u32 {
        self.distances[tile % Self::TABULATED_CELLS][cell % Self::TABULATED_CELLS].into()
    }

    /// The cell where a tile belongs. It is its own inverse, so also the tile that belongs in a cell.
    #[inline(always)]
    pub(crate) fn home(&self, tile: usize) -> usize {
        match tile {
            0 => self.blank_home,
            _ if tile == self.blank_home => 0,
            _ => tile,
        }
    }

    #[inline(always)]
    pub(crate) fn place(&self, cell: usize) -> [u32; 2] {
        self.places[cell]
    }

    #[inline(always)]
    pub(crate) fn exits(&self, cell: usize) -> &[u32; 4] {
        &self.exits[cell]
    }

    #[inline(always)]
    pub(crate) fn packed_exits(&self, cell: usize) -> [u32; 4] {
        self.packed_exits[cell]
    }

    #[inline(always)]
    pub(crate) fn distance(&self, one: usize, other: usize) -> u32 {
        let ([row, col], [other_row, other_col]) = (self.place(one), self.place(other));
        row.abs_diff(other_row) + col.abs_diff(other_col)
    }

    /// The direction from one cell to another in its row or column.
    pub(crate) fn direction(&self, from: usize, to: usize) -> Direction {
        match (self.place(from)[0] == self.place(to)[0], from < to) {
            (true, true) => Direction::Right,
            (true, false) => Direction::Left,
            (false, true) => Direction::Down,
            (false, false) => Direction::Up,
        }
    }
}
