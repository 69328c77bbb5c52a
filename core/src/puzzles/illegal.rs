//! The rules that a step can break.

use crate::base::geometry::{Cell, Direction};

/// Why one step cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The step leads off the board.
    #[error("it leads off the board")]
    OffBoard,
    /// The step leads onto a cell that is not free.
    #[error("{0} is not free")]
    Blocked(Cell),
    /// The step leads a piece that has no goal onto a gate.
    #[error("{0} is a gate, which only goal pieces may enter")]
    Gate(Cell),
    /// The piece is axis-locked and the step is across its length.
    #[error("piece {0} moves only along its length")]
    AcrossAxis(char),
    /// No piece has this label.
    #[error("there is no piece {0:?}")]
    NoSuchPiece(char),
    /// No tile has this number.
    #[error("no tile has this number")]
    NoSuchTile(u32),
    /// The tile is in neither the row nor the column of the blank.
    #[error("tile {0} is not in line with the blank")]
    NotInLine(u32),
    /// The tile is said to move away from the blank, or past it.
    #[error("tile {0} can only move {1}")]
    WrongWay(u32, Direction),
    /// There is no tile on this cell.
    #[error("there is no tile at {0}")]
    NoTile(Cell),
    /// No edge joins the cells of these names.
    #[error("cells {0} and {1} are not neighbours")]
    NotNeighbours(String, String),
    /// The cell of this name holds no tile.
    #[error("there is no tile on cell {0}")]
    EmptyCell(String),
    /// The cell of this name is no blank.
    #[error("cell {0} is not free")]
    FullCell(String),
    /// No tile with this label has a blank to slide into.
    #[error("there is no blank for tile {0} to slide into")]
    NoBlankBeside(String),
    /// The step belongs to another family of puzzles.
    #[error("it is a move for another kind of puzzle")]
    WrongFamily,
}
