//! A board together with its goal.

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Direction, Size};
use crate::puzzles::illegal::IllegalMove;
use crate::puzzles::tiles::board::{Board, BoardError, Faces};
use crate::puzzles::tiles::goal::Goal;

/// A board of numbered tiles and the arrangement that it must reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked", into = "Unchecked")]
pub struct TilePuzzle {
    board: Board,
    goal: Board,
}

/// Rows of the numbers that the tiles show.
#[derive(Serialize, Deserialize)]
struct Unchecked {
    board: Vec<Vec<u32>>,
    goal: Vec<Vec<u32>>,
    /// What tiles 1, 2, … show instead, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    labels: Option<Vec<String>>,
}

impl TryFrom<Unchecked> for TilePuzzle {
    type Error = BoardError;

    fn try_from(puzzle: Unchecked) -> Result<Self, BoardError> {
        let check = |rows: &[Vec<u32>]| match Board::from_rows(rows) {
            Err(BoardError::OutOfRange { .. }) => {
                Board::with_home_numbers(Size::new(rows.len(), rows[0].len())?, rows.concat())
            }
            plain => plain,
        };
        let (board, goal) = (check(&puzzle.board)?, check(&puzzle.goal)?);
        if board.faces != goal.faces {
            return Board::from_rows(&puzzle.board)
                .and(Board::from_rows(&puzzle.goal))
                .and(Err(BoardError::DifferentTiles));
        }
        match puzzle.labels {
            Some(labels) => Self::new(board.with_labels(&labels)?, &Goal::Board(goal)),
            None => Self::new(board, &Goal::Board(goal)),
        }
    }
}

impl From<TilePuzzle> for Unchecked {
    fn from(puzzle: TilePuzzle) -> Self {
        let labels = puzzle.board.labels().map(<[String]>::to_vec);
        let [board, goal] = [puzzle.board, puzzle.goal].map(|board| {
            board.rows().map(|row| row.iter().map(|&tile| board.number(tile)).collect()).collect()
        });
        Self { board, goal, labels }
    }
}

impl TilePuzzle {
    /// Pairs a board with a goal of the same size. If one shows [home numbers](Board::number) or
    /// [labels](Board::labels), both do.
    pub fn new(mut board: Board, goal: &Goal) -> Result<Self, BoardError> {
        let mut goal = goal.board(board.size())?;
        match (&board.faces, &goal.faces) {
            (_, Faces::Numbers) => goal.faces = board.faces.clone(),
            (Faces::Numbers, _) => board.faces = goal.faces.clone(),
            (own, other) if own != other => return Err(BoardError::DifferentTiles),
            _ => {}
        }
        Ok(Self { board, goal })
    }

    /// The tiles as they stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The arrangement to be reached.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// Whether the board equals the goal.
    pub fn is_solved(&self) -> bool {
        self.board == self.goal
    }

    /// Moves the blank one cell.
    pub fn step(&mut self, direction: Direction) -> Result<(), IllegalMove> {
        self.board.step(direction).map(drop)
    }

    /// For each cell in reading order, the index of the cell where its tile, or the blank, belongs.
    ///
    /// This permutation is the whole puzzle, free of the tiles' names.
    pub fn destinations(&self) -> Vec<u32> {
        // Every entry is overwritten. A small copy is quicker to allocate than zeroed memory.
        let mut home = self.goal.tiles().to_vec();
        for (index, &tile) in self.goal.tiles().iter().enumerate() {
            home[tile as usize] = index as u32;
        }
        self.board.tiles().iter().map(|&tile| home[tile as usize]).collect()
    }
}
