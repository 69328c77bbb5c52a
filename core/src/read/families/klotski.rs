//! Klotski's notations: the bare grid, the common code, shape digits and lists of rectangles.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::base::geometry::{Cell, Size};
use crate::base::text::excerpt;
use crate::puzzles::blocks::canvas::{Canvas, labels};
use crate::puzzles::blocks::puzzle::BlockPuzzle;
use crate::read::draft::{Grid, Reading};
use crate::read::error::Result;
use crate::read::families::blocks::{NO_EMPTY_CELL, build};
use crate::read::families::pieces::{BIG, FLAT, Pieces, SINGLE, UPRIGHT};
use crate::read::interpret::marks::Marked;
use crate::read::options::{Notation, ReadOptions};
use crate::read::spelling::{may_be_blank, number};
use crate::read::text::Place;

const SIZE: [usize; 2] = [5, 4];
const EXIT: Cell = Cell::new(3, 1);

/// A piece: its rows and columns, and the row and column of its top left cell.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rectangle {
    shape: [usize; 2],
    position: [usize; 2],
}

/// An empty Klotski board.
fn empty_board() -> Canvas {
    Canvas::empty(Size::new(SIZE[0], SIZE[1]).expect("it is a small board"))
}

/// The puzzle in which the 2×2 piece `A` must reach the exit.
fn classic(board: &Canvas) -> Option<BlockPuzzle> {
    board.with_goal(EXIT, BIG, 'A')?.try_into().ok()
}

fn note(notation: &str, label: char) -> String {
    format!("Read as {notation}: the 2×2 piece, {label}, must reach the bottom centre.")
}

/// The first digit places the big piece. Then every two bits fill the next free cell.
fn decode(code: &str) -> Option<BlockPuzzle> {
    let code = code.strip_prefix("0x").unwrap_or(code);
    if !(1..=9).contains(&code.len()) || !code.chars().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let bits = u64::from_str_radix(code, 16).ok()? << (4 * (9 - code.len()));
    let (head, mut items) = ((bits >> 32) as usize, bits as u32);
    let (mut board, mut labels) = (empty_board(), labels());
    board.place(board.size.cell(head), BIG, labels.next()?)?;
    for index in 0..board.cells.len() {
        if board.cells[index] == '.' {
            if let Some(shape) =
                [None, Some(FLAT), Some(UPRIGHT), Some(SINGLE)][items as usize >> 30]
            {
                board.place(board.size.cell(index), shape, labels.next()?)?;
            }
            items <<= 2;
        }
    }
    classic(&board).filter(|_| items == 0)
}

pub(crate) fn is_common_code(word: &str) -> bool {
    decode(word).is_some()
}

pub(crate) fn common_code(word: &str, at: Place) -> Result<Reading> {
    let invalid = || at.error(format!("{} is not a valid Klotski common code", excerpt(word)));
    Ok(Reading::new(decode(word).ok_or_else(invalid)?, vec![note("a Klotski common code", 'A')]))
}

/// Reads five rows of four with a 2×2 piece, however the pieces are labelled.
pub(crate) fn klotski(marked: &Marked, options: &ReadOptions) -> Option<Result<Reading>> {
    let grid = marked.board;
    grid.size().filter(|&size| size == empty_board().size)?;
    let has_dots = grid.texts().any(|cell| cell == ".");
    match (options.notation, shape_digits(grid)) {
        (Notation::Auto, Ok(_)) if has_dots => {}
        (Notation::ShapeDigits, puzzle) | (Notation::Auto, puzzle @ Ok(_)) => {
            return Some(
                puzzle.map(|puzzle| Reading::new(puzzle, vec![note("shape digits", 'A')])),
            );
        }
        (Notation::Auto | Notation::Blocks, _) => {}
        _ => return None,
    }
    let ambiguous = |cause| Some(Err(grid.at().ambiguity(cause)));
    let mut pieces = Pieces::of(marked).ok()?;
    if let Err(cause) = pieces.split_shared(true) {
        return ambiguous(cause);
    }
    pieces.name_pieces();
    let Pieces { board, mut notes, .. } = pieces;
    let is_big = |&label: &char| label.is_alphanumeric() && board.corner_of(label, BIG).is_some();
    let big: BTreeSet<char> = board.cells.iter().copied().filter(is_big).collect();
    let label = match options.target.filter(is_big) {
        None if big.len() > 1 => {
            return ambiguous(
                "this grid has several 2×2 pieces; name the one that must escape with option \
                 `target`, or add a `goal:` grid",
            );
        }
        target => target.or(big.first().copied())?,
    };
    if board.cells.iter().all(|&symbol| symbol == label || symbol == '.') {
        return ambiguous(
            "this grid has only one piece; if it is a goal, put `goal:` between its board and it, \
             or use option `pairs`",
        );
    } else if !board.cells.contains(&'.') {
        return Some(Err(grid.at().error(NO_EMPTY_CELL)));
    }
    notes.push(note("classic Klotski", label));
    let puzzle = build(board.with_goal(EXIT, BIG, label)?, grid, grid);
    Some(puzzle.map(|puzzle| Reading::new(puzzle, notes)))
}

/// Each digit that no earlier piece covers is the top left cell of a piece of its shape.
fn shape_digits(grid: &Grid) -> Result<BlockPuzzle> {
    let digit = |cell: &str| match number(cell) {
        Some(number) => char::from_digit(number, 10),
        None => {
            if may_be_blank(cell) {
                Some('0')
            } else {
                cell.parse().ok()
            }
        }
    };
    let digits: Vec<char> = grid.texts().map(|cell| digit(cell).unwrap_or('?')).collect();
    let (mut board, mut labels) = (empty_board(), labels().skip(1));
    for (index, &digit) in digits.iter().enumerate() {
        let cell = board.size.cell(index);
        let fail = |cause: String| grid.place(cell).error(cause);
        let shape = match digit {
            _ if board.cells[index] != '.' => continue,
            '0' => continue,
            '1' => SINGLE,
            '2' => UPRIGHT,
            '3' => FLAT,
            '4' => BIG,
            _ => return Err(fail(format!("{digit:?} is not a shape digit from 0 to 4"))),
        };
        let label = if shape == BIG { 'A' } else { labels.next().unwrap_or('z') };
        let is_whole = board.place(cell, shape, label).is_some()
            && board
                .cells
                .iter()
                .zip(&digits)
                .skip(index)
                .all(|(&drawn, &other)| drawn != label || other == digit);
        if !is_whole {
            return Err(fail(format!("this {digit} does not start a whole piece of its shape")));
        }
    }
    classic(&board).ok_or_else(|| grid.at().error("there must be exactly one 2×2 piece"))
}

/// The puzzle in which the first rectangle escapes, and a note on it.
pub(crate) fn from_rectangles(
    pieces: &[Rectangle],
    size: Option<[usize; 2]>,
    exit: Option<[usize; 2]>,
) -> std::result::Result<(BlockPuzzle, String), String> {
    let ([rows, cols], exit) =
        (size.unwrap_or(SIZE), exit.map_or(EXIT, |[row, col]| Cell::new(row, col)));
    let mut board = Canvas::empty(Size::new(rows, cols).map_err(|error| error.to_string())?);
    let mut labels = labels();
    for (index, &piece) in pieces.iter().enumerate() {
        let label = labels.next().ok_or("there are too many blocks")?;
        board
            .place(Cell::new(piece.position[0], piece.position[1]), piece.shape, label)
            .ok_or_else(|| format!("block {} overlaps another or the edge", index + 1))?;
    }
    let first = pieces.first().ok_or("there are no blocks")?;
    let puzzle = board
        .with_goal(exit, first.shape, 'A')
        .and_then(|setup| setup.try_into().ok())
        .ok_or("the first block does not fit at the escape point")?;

    Ok((puzzle, format!("Read as a list of Klotski blocks: the first, A, must reach {exit}.")))
}
