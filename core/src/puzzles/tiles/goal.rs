//! The arrangement to be reached.

use std::fmt;

use crate::base::geometry::{Cell, Direction, Size};
use crate::puzzles::graph::pattern::GoalPattern;
use crate::puzzles::tiles::board::{Board, BoardError};

/// The arrangement to be reached.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// In reading order with the blank last: `1 2 3/4 5 6/7 8 0`.
    #[default]
    Last,
    /// In reading order with the blank first: `0 1 2/3 4 5/6 7 8`.
    First,
    /// A clockwise spiral with the blank at its end: `1 2 3/8 0 4/7 6 5`.
    Snail,
    /// Any other arrangement.
    Board(Board),
    /// Like tiles, several blanks, walls or open cells. It makes a [`GraphPuzzle`](crate::GraphPuzzle).
    Pattern(GoalPattern),
    /// In reading order with the blank on a given cell: `1 2 3/4 0 5/6 7 8` for `r2c2`.
    BlankAt(Cell),
    /// Just the top row of [`Last`](Self::Last): `1 2 3/* * */* * *`. The reader joins this and the
    /// goals below to each board.
    Row,
    /// Just its left column: `1 * */4 * */7 * *`.
    Column,
    /// Just its top row and left column: `1 2 3/4 * */7 * *`.
    Fringe,
    /// Pieces or tiles by their labels, each with the cell for its top left corner: `A r4c2`.
    Pieces(Vec<(String, Cell)>),
}

impl Board {
    /// The [standard goal](Goal::STANDARD) that this board is, if it is one.
    pub fn standard_goal(&self) -> Option<&'static Goal> {
        Goal::STANDARD.iter().find(|goal| goal.board(self.size()).as_ref() == Ok(self))
    }
}

impl Goal {
    /// The whole goals that have a name.
    pub const STANDARD: &'static [Self] = &[Self::Last, Self::First, Self::Snail];

    /// All the goals that have a name.
    pub const NAMED: &'static [Self] =
        &[Self::Last, Self::First, Self::Snail, Self::Row, Self::Column, Self::Fringe];

    /// Whether it is an arrangement of numbered tiles, and so has a [`board`](Self::board).
    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Last | Self::First | Self::Snail | Self::Board(_) | Self::BlankAt(_))
    }

    /// The goal as a board of the given size.
    pub fn board(&self, size: Size) -> Result<Board, BoardError> {
        let area = size.area() as u32;
        let tiles = match self {
            Self::Last => (1..area).chain([0]).collect(),
            Self::First => (0..area).collect(),
            Self::Snail => spiral(size),
            &Self::BlankAt(home) if size.contains(home) => {
                let before = size.index(home) as u32;
                (1..=before).chain([0]).chain(before + 1..area).collect()
            }
            &Self::BlankAt(home) => return Err(BoardError::NoSuchHome { size, home }),
            Self::Board(goal) if goal.size() == size => return Ok(goal.clone()),
            Self::Board(goal) => {
                return Err(BoardError::GoalSize { board: size, goal: goal.size() });
            }
            _ => return Err(BoardError::PatternGoal),
        };
        Ok(Board::from_permutation(size, tiles))
    }
}

fn spiral(size: Size) -> Vec<u32> {
    const CLOCKWISE: [Direction; 4] =
        [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let mut tiles = vec![0; size.area()];
    let (mut cell, mut heading) = (Cell::new(0, 0), 0);
    for tile in 1..size.area() as u32 {
        tiles[size.index(cell)] = tile;
        cell = loop {
            match size.neighbour(cell, CLOCKWISE[heading]) {
                Some(next) if tiles[size.index(next)] == 0 => break next,
                _ => heading = (heading + 1) % 4,
            }
        };
    }
    tiles
}

/// Displays as text that parses to the same goal.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last"),
            Self::First => f.write_str("first"),
            Self::Snail => f.write_str("snail"),
            Self::Board(board) => board.fmt(f),
            Self::Pattern(pattern) => pattern.fmt(f),
            Self::BlankAt(home) => f.write_str(&home.name()),
            Self::Row => f.write_str("row"),
            Self::Column => f.write_str("column"),
            Self::Fringe => f.write_str("fringe"),
            Self::Pieces(places) => {
                let places = places.iter().map(|(label, cell)| format!("{label} {}", cell.name()));
                f.write_str(&Vec::from_iter(places).join(", "))
            }
        }
    }
}
