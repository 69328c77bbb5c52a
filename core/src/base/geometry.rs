//! Rectangles, their cells, and the four directions.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most cells that a board may have: 2048 × 2048.
pub const MAX_CELLS: usize = 1 << 22;

/// A direction on the screen. The order is that of the neighbouring cells when read row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards the first row.
    Up,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// Towards the last row.
    Down,
}

impl Direction {
    /// The four directions, in order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The direction that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// Whether this is `Up` or `Down`.
    #[inline]
    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// `U`, `L`, `R` or `D`.
    pub const fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "left", "right", "down"][*self as usize])
    }
}

/// A place on a board, counted from 0 at the top left. It displays counted from 1, as people do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// Rows above this cell.
    pub row: usize,
    /// Columns to the left of this cell.
    pub col: usize,
}

impl Cell {
    /// The cell in the given row and column.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The Manhattan distance to another cell.
    #[inline]
    pub const fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The way to another cell in the same row or column.
    pub(crate) fn direction_to(self, other: Self) -> Option<Direction> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match (other.row.cmp(&self.row), other.col.cmp(&self.col)) {
            (Less, Equal) => Some(Direction::Up),
            (Equal, Less) => Some(Direction::Left),
            (Equal, Greater) => Some(Direction::Right),
            (Greater, Equal) => Some(Direction::Down),
            _ => None,
        }
    }

    /// The short name that move and block text use: `r2c3`, counted from 1.
    pub(crate) fn name(self) -> String {
        format!("r{}c{}", self.row.saturating_add(1), self.col.saturating_add(1))
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let (row, col) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        Some(Self::new(index(row)?, index(col)?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row.saturating_add(1), self.col.saturating_add(1))
    }
}

/// The rows and columns of a board: at least one of each, and at most [`MAX_CELLS`] cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u32,
    cols: u32,
}

/// Why rows and columns make no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// There are no rows or no columns.
    #[error("a board needs at least one row and one column")]
    Empty,
    /// There are more than [`MAX_CELLS`] cells.
    #[error("a board of {rows} rows and {cols} columns is over the limit of {MAX_CELLS} cells")]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
}

impl Size {
    /// Checks a number of rows and columns.
    pub fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        match rows.checked_mul(cols) {
            Some(0) => Err(SizeError::Empty),
            Some(1..=MAX_CELLS) => Ok(Self { rows: rows as u32, cols: cols as u32 }),
            _ => Err(SizeError::TooLarge { rows, cols }),
        }
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// The same rectangle with rows and columns exchanged.
    pub const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// Whether the cell lies on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows() && cell.col < self.cols()
    }

    /// The position of a cell in reading order.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row * self.cols() + cell.col
    }

    /// The cell at a position in reading order.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.cols(), index % self.cols())
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows()).flat_map(move |row| (0..self.cols()).map(move |col| Cell::new(row, col)))
    }

    /// The next cell in a direction, unless that is off the board.
    #[inline]
    pub fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        // A table, unlike a match, has no branch to mispredict in a replay.
        static OFFSETS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        let (down, right) = OFFSETS[direction as usize];
        let next =
            Cell::new(cell.row.checked_add_signed(down)?, cell.col.checked_add_signed(right)?);
        self.contains(next).then_some(next)
    }
}

/// Displays as `2×3`: rows first.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}
