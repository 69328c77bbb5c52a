//! An arrangement of numbered tiles.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Cell, Direction, Size, SizeError};
use crate::puzzles::graph::label::{BLANK, canonical, sort_naturally};
use crate::puzzles::illegal::IllegalMove;

/// The tiles `1..n` and the blank, `0`, on a rectangle of `n` cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<u32>>", into = "Vec<Vec<u32>>")]
pub struct Board {
    size: Size,
    tiles: Vec<u32>,
    blank: Cell,
    pub(crate) faces: Faces,
}

/// What the tiles show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Faces {
    Numbers,
    /// In a picture puzzle, all numbers but this one.
    Skipping(u32),
    /// The label of each tile from 1, in natural order.
    // A thin pointer keeps a board within 64 bytes, which are moved without a call.
    Labels(Arc<Vec<String>>),
}

/// Why numbers make no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum BoardError {
    /// The goal is a pattern, where a board of numbered tiles is needed.
    #[error("a goal with like tiles, walls or open cells needs a board to go with it")]
    PatternGoal,
    /// The rows and columns make no board.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The number of tiles does not fill the rectangle.
    #[error("a {size} board has {} cells, but there are {found}", .size.area())]
    Count { size: Size, found: usize },
    /// A row differs in length from the first.
    #[error("row {} has {found} cells, but the first row has {expected}", .row + 1)]
    Ragged { row: usize, expected: usize, found: usize },
    /// A number stands twice; `at` is the second place.
    #[error("{} appears twice; {} is missing", tile_name(*.tile), tile_name(*.missing))]
    Duplicate { tile: u32, at: Cell, missing: u32 },
    /// A number is too large for the board.
    #[error("{tile} is too large for this board; {} is missing", tile_name(*.missing))]
    OutOfRange { tile: u32, at: Cell, missing: u32 },
    /// The board and its goal differ in size.
    #[error("the board is {board}, but the goal is {goal}")]
    GoalSize { board: Size, goal: Size },
    /// The board has too few tiles to be arranged unsolvably.
    #[error("every {0} board is solvable")]
    AlwaysSolvable(Size),
    /// The blank's home cell is not on the board.
    #[error("a {size} board has no {home} for the blank")]
    NoSuchHome { size: Size, home: Cell },
    /// The board and its goal show different numbers.
    #[error("the board and its goal do not have the same tiles")]
    DifferentTiles,
    /// The labels are not one name for each tile.
    #[error("each tile needs its own label of up to 24 letters and digits, in sorted order")]
    Labels,
}

fn tile_name(tile: u32) -> String {
    if tile == 0 { "the blank".to_owned() } else { tile.to_string() }
}

impl Board {
    /// Checks tiles that are listed row by row.
    pub fn new(size: Size, tiles: Vec<u32>) -> Result<Self, BoardError> {
        if tiles.len() != size.area() {
            return Err(BoardError::Count { size, found: tiles.len() });
        }
        // A small filled vector is quicker to allocate than a zeroed one.
        let mut is_missing = vec![true; tiles.len()];
        let mut first_fault = None;
        for (index, &tile) in tiles.iter().enumerate() {
            match is_missing.get_mut(tile as usize) {
                Some(is_missing @ true) => *is_missing = false,
                _ => first_fault = first_fault.or(Some((tile, size.cell(index)))),
            }
        }
        let Some((tile, at)) = first_fault else { return Ok(Self::from_permutation(size, tiles)) };
        let missing = is_missing.iter().take_while(|&&is_missing| !is_missing).count() as u32;
        Err(if (tile as usize) < tiles.len() {
            BoardError::Duplicate { tile, at, missing }
        } else {
            BoardError::OutOfRange { tile, at, missing }
        })
    }

    /// Checks a list of rows.
    pub fn from_rows(rows: &[impl AsRef<[u32]>]) -> Result<Self, BoardError> {
        let expected = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != expected) {
            return Err(BoardError::Ragged { row, expected, found: rows[row].as_ref().len() });
        }
        let size = Size::new(rows.len(), expected)?;
        Self::new(size, rows.iter().flat_map(AsRef::as_ref).copied().collect())
    }

    /// `tiles` must hold each of `0..size.area()` once.
    pub(crate) fn from_permutation(size: Size, tiles: Vec<u32>) -> Self {
        let blank = size.cell(tiles.iter().take_while(|&&tile| tile != 0).count());
        Self { size, tiles, blank, faces: Faces::Numbers }
    }

    /// Checks the tiles of a picture puzzle, which keep the numbers of their home cells: all of 1 to
    /// the number of cells, apart from the blank's.
    pub(crate) fn with_home_numbers(size: Size, mut numbers: Vec<u32>) -> Result<Self, BoardError> {
        match Self::new(size, numbers.clone()) {
            Err(error @ BoardError::OutOfRange { tile, missing: missing @ 1.., .. })
                if tile as usize == size.area() =>
            {
                numbers
                    .iter_mut()
                    .filter(|number| **number > missing)
                    .for_each(|number| *number -= 1);
                Ok(Self {
                    faces: Faces::Skipping(missing),
                    ..Self::new(size, numbers).map_err(|_| error)?
                })
            }
            plain => plain,
        }
    }

    /// The number that a tile of [`tiles`](Self::tiles) shows. They differ only in a picture puzzle
    /// whose pieces keep their home numbers, and so skip the blank's.
    ///
    /// ```
    /// let puzzle: slidewise_core::Puzzle = "1 0/3 4 goal: 0 1/3 4".parse()?;
    /// let board = puzzle.as_tiles().unwrap().board();
    /// assert_eq!(board.tiles(), [1, 0, 2, 3]);
    /// assert_eq!(board.number(2), 3);
    /// # Ok::<(), slidewise_core::ReadError>(())
    /// ```
    pub fn number(&self, tile: u32) -> u32 {
        tile.saturating_add(
            matches!(self.faces, Faces::Skipping(skipped) if tile >= skipped).into(),
        )
    }

    /// The same board with a label for each tile from 1. Labels that are the tiles' numbers, or
    /// their home numbers, are taken as those.
    pub(crate) fn with_labels(self, labels: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        let labels: Vec<&str> = labels.iter().map(AsRef::as_ref).collect();
        let mut sorted = labels.clone();
        sort_naturally(&mut sorted);
        sorted.dedup();
        let is_label = |&label: &&str| {
            label == "0" || canonical(label) == Some(label) && !".#*".contains(label)
        };
        if sorted != labels || labels.len() + 1 != self.tiles.len() || !labels.iter().all(is_label)
        {
            return Err(BoardError::Labels);
        }
        let counts_from = |labels: &[&str], first: usize| {
            labels
                .iter()
                .zip(first..)
                .take_while(|(label, tile)| label.parse() == Ok(*tile))
                .count()
        };
        let own = counts_from(&labels, 1);
        let faces = match own + counts_from(&labels[own..], own + 2) {
            _ if own == labels.len() => Faces::Numbers,
            all if all == labels.len() => Faces::Skipping(own as u32 + 1),
            _ => Faces::Labels(Arc::new(labels.into_iter().map(String::from).collect())),
        };
        Ok(Self { faces, ..self })
    }

    /// The label of each tile from 1, if the tiles show letters, words or other numbers.
    pub fn labels(&self) -> Option<&[String]> {
        if let Faces::Labels(labels) = &self.faces { Some(labels) } else { None }
    }

    /// What a tile of [`tiles`](Self::tiles) shows: its [number](Self::number) or its label.
    ///
    /// ```
    /// let board: slidewise_core::Board = "B A/. C".parse()?;
    /// assert_eq!(board.tiles(), [2, 1, 0, 3]);
    /// assert_eq!(board.label(2).to_string(), "B");
    /// # Ok::<(), slidewise_core::ReadError>(())
    /// ```
    pub fn label(&self, tile: u32) -> impl fmt::Display + '_ {
        fmt::from_fn(move |f| match self.labels() {
            Some(labels) => f.pad(labels.get((tile as usize).wrapping_sub(1)).map_or(BLANK, |l| l)),
            None => fmt::Display::fmt(&self.number(tile), f),
        })
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.tiles.chunks(self.size.cols())
    }

    /// Where the blank is.
    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// Moves the blank one cell, and returns the tile that takes its place.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Result<u32, IllegalMove> {
        let next = self.size.neighbour(self.blank, direction).ok_or(IllegalMove::OffBoard)?;
        let tile = std::mem::take(&mut self.tiles[self.size.index(next)]);
        self.tiles[self.size.index(self.blank)] = tile;
        self.blank = next;
        Ok(tile)
    }
}

/// Displays on one line, as `1 2 3/4 5 6/7 8 0`. A single row of four or more cells ends in `/`,
/// which tells it from a flat list.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, tile) in self.tiles.iter().enumerate() {
            if index > 0 {
                f.write_str(if index % self.size.cols() == 0 { "/" } else { " " })?;
            }
            write!(f, "{}", self.label(*tile))?;
        }
        if self.size.rows() == 1 && self.size.cols() >= 4 {
            f.write_str("/")?;
        }
        Ok(())
    }
}

impl TryFrom<Vec<Vec<u32>>> for Board {
    type Error = BoardError;

    fn try_from(rows: Vec<Vec<u32>>) -> Result<Self, BoardError> {
        Self::from_rows(&rows)
    }
}

impl From<Board> for Vec<Vec<u32>> {
    fn from(board: Board) -> Self {
        board.rows().map(<[u32]>::to_vec).collect()
    }
}
