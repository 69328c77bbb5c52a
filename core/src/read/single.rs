//! Reading one puzzle, board or goal from a string.

use std::str::FromStr;

use crate::puzzles::any::Puzzle;
use crate::puzzles::blocks::puzzle::BlockPuzzle;
use crate::puzzles::graph::pattern::GoalPattern;
use crate::puzzles::tiles::board::Board;
use crate::puzzles::tiles::goal::Goal;
use crate::read::draft::{Body, Draft, Target};
use crate::read::error::ReadError;
use crate::read::families::numbered::{board, fault, is_mostly_numbers};
use crate::read::fields::goal_in;
use crate::read::interpret::layout::{Layout, aligned, layouts};
use crate::read::interpret::shape::shaped;
use crate::read::options::{Notation, ReadOptions};
use crate::read::reader::{Entry, read_puzzle};
use crate::read::rules::Rules;
use crate::read::spelling::{is_mark, may_be_blank, number};
use crate::read::text::{Place, Text};

/// Reads a goal: a [name](Goal::NAMED), the blank's home cell such as `r2c2`, a piece and a cell such
/// as `A r4c2`, or a grid. The options' rows and columns give a flat list its shape.
///
/// ```
/// use slidewise_core::{Goal, ReadOptions, read_goal};
///
/// assert_eq!(read_goal(" Snail ", &ReadOptions::new())?, Goal::Snail);
/// assert_eq!(read_goal("0 1 2 3 4 5", &ReadOptions::new().cols(2))?.to_string(), "0 1/2 3/4 5");
/// # Ok::<(), slidewise_core::ReadError>(())
/// ```
pub fn read_goal(text: &str, options: &ReadOptions) -> Result<Goal, ReadError> {
    goal(text, options).map_err(|error| error.spelled(options.spelling))
}

fn goal(text: &str, options: &ReadOptions) -> Result<Goal, ReadError> {
    let grid = match goal_in(&Text::new(text, Place::START), options)? {
        Target::Named(goal) => return Ok(goal),
        Target::Grid(grid) => grid,
    };
    // A list whose shape is not known takes that of each board.
    let draft = Draft::new(grid.at(), Body::Grid(grid.clone()));
    let shape = |list| shaped(list, &draft, None, options).ok().map(|(grid, _)| grid);
    let is_open = grid.texts().any(|cell| cell == "?" || cell == "#");
    let rows = if grid.is_flat { shape(&grid) } else { Some(grid.clone()) }.filter(|_| !is_open);
    for Layout { board: grid, .. } in
        rows.iter().flat_map(|rows| layouts(rows, None, Rules::none()))
    {
        let numbers = grid.texts().map(|cell| number(cell).or(may_be_blank(cell).then_some(0)));
        let home = || Board::with_home_numbers(grid.size()?, numbers.collect::<Option<_>>()?).ok();
        if let Some(board) = board(&grid).map(|(board, _)| board).or_else(home) {
            return Ok(Goal::Board(board));
        }
    }
    let grid = aligned(&grid).unwrap_or(grid);
    let is_slip = is_mostly_numbers(&grid) && !grid.texts().any(is_mark) && grid.rows.len() > 1;
    let rows = grid.rows.iter().map(|row| row.iter().map(|cell| cell.to_string()).collect());
    fault(&grid)
        .filter(|_| is_slip)
        .map_or(Ok(Goal::Pattern(GoalPattern { rows: rows.collect() })), Err)
}

/// Reads as [`read_puzzle`] does with no options.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(read_puzzle(text, &ReadOptions::new())?.puzzle)
    }
}

/// Reads numbered tiles in any form.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match read_puzzle(text, &ReadOptions::new().notation(Notation::Tiles))? {
            Entry { puzzle: Puzzle::Tiles(puzzle), .. } => Ok(puzzle.board().clone()),
            Entry { line, .. } => Err(ReadError::new(line, 1, "this is not a board of tiles")),
        }
    }
}

/// Reads blocks in any notation that is recognised from the text.
impl FromStr for BlockPuzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        // Distinct pieces with one empty cell are read as tiles, unless blocks are asked for.
        let read = |notation| read_puzzle(text, &ReadOptions::new().notation(notation));
        let entry = read(Notation::Auto)?;
        let blocks = |entry: &Entry| entry.puzzle.as_blocks().cloned();
        let refusal = ReadError::new(entry.line, 1, "this is not a block puzzle");
        blocks(&entry).or_else(|| blocks(&read(Notation::Blocks).ok()?)).ok_or(refusal)
    }
}

/// Reads as [`read_goal`] does with no options.
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_goal(text, &ReadOptions::new())
    }
}
