//! Numbered tiles: each number from 1 once, and one blank.

use crate::base::text::{excerpt, shorten};
use crate::puzzles::tiles::board::{Board, BoardError};
use crate::puzzles::tiles::goal::Goal;
use crate::read::draft::{Grid, Reading};
use crate::read::error::{ReadError, Result};
use crate::read::families::named;
use crate::read::spelling::{GAP, may_be_blank, number, permutation};

/// The board that the grid is, and a note if its blank is not plain to see.
pub(crate) fn board(grid: &Grid) -> Option<(Board, Option<String>)> {
    let board = Board::from_permutation(grid.size()?, permutation(grid.texts())?);
    let blank = &**grid.rows.get(board.blank().row)?.get(board.blank().col)?;
    let note = match blank {
        GAP => Some(format!("The gap at {} was read as the blank.", board.blank())),
        _ if may_be_blank(blank) => None,
        _ if number(blank).is_some() => {
            Some(format!("There is no 0, so {} was read as the blank.", board.size().area()))
        }
        _ => Some(format!("{} was read as the blank.", excerpt(blank))),
    };
    Some((board, note))
}

/// The puzzle, if the board and any grid of its goal are numbered tiles of one size.
pub(crate) fn numbered(grid: &Grid, goal: Option<&Grid>, named: &Goal) -> Option<Result<Reading>> {
    let (start, note) = board(grid)?;
    let end = goal.map(|goal| board(goal).filter(|(end, _)| end.size() == start.size()));
    let reading = match end {
        Some(end) => named::of_board(start, &Goal::Board(end?.0), grid.at()),
        None => named::of_board(start, named, grid.at()),
    };
    Some(reading.map(|reading| reading.noting(note)))
}

/// Whether most cells are numbers, so that any others are slips.
pub(crate) fn is_mostly_numbers(grid: &Grid) -> bool {
    let numbers = grid.texts().filter(|cell| number(cell).is_some()).count();
    let others = grid.texts().filter(|cell| number(cell).is_none() && !may_be_blank(cell));
    numbers > others.count()
}

/// Why a grid is no board of numbered tiles, if it is none.
pub(crate) fn fault(grid: &Grid) -> Option<ReadError> {
    let size = match grid.rectangle() {
        Ok(size) => size,
        Err(error) if grid.texts().any(may_be_blank) => return Some(error),
        Err(error) => return Some(error.adding("; write a blank as 0")),
    };
    let tile = |cell: &str| {
        let letter = cell.parse::<char>().ok().and_then(|symbol| symbol.to_digit(36));
        let letter = letter.filter(|&tile| grid.is_spelled && (tile as usize) < size.area());
        number(cell).or(letter).or(may_be_blank(cell).then_some(0))
    };
    if let Some(word) = grid.cells().find(|cell| tile(cell).is_none()) {
        let cause = format!("{} is neither a tile number nor a blank", excerpt(word));
        return board(grid).is_none().then(|| word.at.error(cause));
    }
    let mut tiles: Vec<u32> = grid.texts().filter_map(tile).collect();
    if !tiles.contains(&0) && size.area() >= 4 {
        tiles.iter_mut().find(|tile| **tile as usize == size.area()).map(std::mem::take);
    }
    let (fault, advice) = match Board::new(size, tiles.clone()).err()? {
        fault @ BoardError::OutOfRange { missing, .. }
            if Board::with_home_numbers(size, tiles).is_ok() =>
        {
            let home = size.cell(missing as usize - 1).name();
            (fault, format!("; if the pieces keep their home numbers, use option `goal = {home}`"))
        }
        fault => (fault, String::new()),
    };
    let cell = match fault {
        BoardError::Duplicate { at, .. } | BoardError::OutOfRange { at, .. } => {
            &grid.rows[at.row][at.col]
        }
        _ => &grid.rows[0][0],
    };
    // A huge number is quoted as it was written.
    let cause = fault.to_string().replace(&u32::MAX.to_string(), &shorten(cell, 24));
    Some(cell.at.error(cause + &advice))
}
