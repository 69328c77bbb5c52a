//! Block puzzles whose goal is in the text: all cells with one label are one rigid piece.

use std::collections::BTreeSet;

use crate::base::geometry::{Cell, Direction};
use crate::base::text::shorten;
use crate::puzzles::blocks::puzzle::{BlockPuzzle, Piece};
use crate::puzzles::blocks::setup::{BlockError, BlockGrid, BlockSetup};
use crate::read::draft::{Grid, Reading};
use crate::read::error::Result;
use crate::read::families::pieces::Pieces;
use crate::read::interpret::marks::{Mark, Marked};
use crate::read::rules::Rules;
use crate::read::spelling::{is_minus_one, number};
use crate::read::text::PASTE;

pub(crate) const NO_EMPTY_CELL: &str =
    "this board has no empty cell, so nothing could move; write an empty cell as `.`";

/// Checks a setup that was made from these grids.
pub(crate) fn build(setup: BlockSetup, board: &Grid, goal: &Grid) -> Result<BlockPuzzle> {
    BlockPuzzle::try_from(setup).map_err(|BlockError { grid, at, fault }| {
        if grid == BlockGrid::Board { board } else { goal }.place(at).error(fault)
    })
}

fn setup(board: &[String], goal: &[String], rules: &Rules) -> BlockSetup {
    BlockSetup {
        gates: rules.gates.clone(),
        axis_locked: rules.axis_locked == Some(true),
        match_shape: rules.match_shape == Some(true),
        ..BlockSetup::new(board, goal)
    }
}

/// Reads stored text whose board has no `.`. There `-` is a gate and `0` a piece, unless that
/// would leave an unsolved board without room to move.
pub(crate) fn without_empty_cells(board: &Grid, goal: &Grid, rules: &Rules) -> Option<Reading> {
    let has = |grid: &Grid, mark| grid.texts().any(|cell| cell == mark);
    if !board.is_spelled || has(board, ".") || !has(goal, ".") && board.texts().ne(goal.texts()) {
        return None;
    }
    let [start, end] = [board, goal].map(|grid| {
        Vec::from_iter(grid.rows.iter().map(|row| row.iter().map(|cell| &**cell).collect()))
    });
    let puzzle = BlockPuzzle::try_from(setup(&start, &end, rules)).ok()?;
    let is_meant = has(board, "-") || rules.are_for_blocks() || puzzle.is_solved();
    is_meant.then(|| Reading::new(puzzle, Vec::new()))
}

pub(crate) fn blocks(marked: &Marked, rules: &Rules) -> Result<Reading> {
    let (board, goal) = (marked.board, marked.goal.unwrap_or(marked.board));
    let labels = BTreeSet::from_iter(marked.labels().chain(["-"]));
    let is_missing = |mark: &Mark| mark.label().is_some_and(|label| !labels.contains(label));
    if let Some((cell, _)) = goal.cells().zip(&marked.end).find(|(_, mark)| is_missing(mark)) {
        let piece = shorten(cell, 24);
        return Err(cell
            .at
            .error(format!("the goal names piece {piece}, which is not on the board")));
    }
    let mut pieces = Pieces::of(marked)?;
    pieces.split_shared(false).map_err(|cause| board.at().ambiguity(cause))?;
    pieces.name_pieces();
    let mut setup = setup(&pieces.board.rows(), &pieces.goal.rows(), rules);
    let is_implied = pieces.match_shape && !setup.match_shape;
    setup.match_shape |= is_implied;
    let puzzle = build(setup, board, goal)?;
    // Matching by shape must not let a piece stand in for one that had another label.
    let stand_in = |target: &Piece| {
        let is_other =
            |piece: &Piece| pieces.origin(piece.label()) != pieces.origin(target.label());
        puzzle.pieces().iter().any(|piece| is_other(piece) && piece.shape() == target.shape())
    };
    if let Some(target) = puzzle.targets().iter().filter(|_| is_implied).find(|t| stand_in(t)) {
        return Err(goal.place(target.cells()[0]).ambiguity(format!(
            "pieces of one shape are either all alike or all different; give each its own letter, \
             or write `match: shape`, and {PASTE}"
        )));
    }
    Ok(Reading::new(puzzle, pieces.notes))
}

/// Reads blocks whose goal has yet to be given. Until then it is the board itself.
pub(crate) fn solved(marked: &Marked, rules: &Rules) -> Result<Reading> {
    let (board, mut pieces) = (marked.board, Pieces::of(marked)?);
    pieces.split_shared(false).map_err(|cause| board.at().ambiguity(cause))?;
    pieces.name_pieces();
    let rows = pieces.board.rows();
    Ok(Reading::new(build(setup(&rows, &rows, rules), board, board)?, pieces.notes))
}

/// Reads a brick matrix, in which 1 is a wall and 0 is empty. Piece 2 must cover the cells marked
/// -1, which no other piece may enter. Its walls and those cells run all around it.
pub(crate) fn brick_matrix(grid: &Grid) -> Option<Result<Reading>> {
    let size =
        grid.size().filter(|size| size.rows().min(size.cols()) > 2 && size.area() <= 4096)?;
    let is_inner = |cell| Direction::ALL.iter().all(|&side| size.neighbour(cell, side).is_some());
    let is_walled = size
        .cells()
        .zip(grid.texts())
        .all(|(cell, text)| is_inner(cell) || number(text) == Some(1) || is_minus_one(text));
    let cells_of = |is_wanted: fn(&str) -> bool| {
        Vec::from_iter(size.cells().zip(grid.texts()).filter(|c| is_wanted(c.1)).map(|c| c.0))
    };
    let (piece, exit) = (cells_of(|cell| number(cell) == Some(2)), cells_of(is_minus_one));
    if !is_walled || piece.is_empty() || exit.is_empty() {
        return None;
    }
    let mark = |text: &str| match number(text) {
        Some(0) => Mark::Blank,
        Some(1) => Mark::Wall,
        Some(label) => Mark::Label(label.to_string().into()),
        None => Mark::Label(if is_minus_one(text) { "-" } else { text }.into()),
    };
    let start: Vec<Mark> = grid.texts().map(mark).collect();
    // The cells of the piece if its first cell stood on `corner`.
    let moved = |corner: Cell| -> Option<Vec<Cell>> {
        let shifted = piece.iter().map(|cell| {
            let col = (cell.col + corner.col).checked_sub(piece[0].col)?;
            let cell = Cell::new(cell.row + corner.row - piece[0].row, col);
            (size.contains(cell) && start[size.index(cell)] != Mark::Wall).then_some(cell)
        });
        shifted.collect::<Option<Vec<_>>>().filter(|cells| exit.iter().all(|c| cells.contains(c)))
    };
    let [place] = &size.cells().filter_map(moved).take(2).collect::<Vec<_>>()[..] else {
        let cause = "in a brick matrix, piece 2 must cover the cells marked -1 in just one way";
        return Some(Err(grid.at().error(cause)));
    };
    let wanted = |cell| if place.contains(&cell) { mark("2") } else { Mark::Anything };
    let end = size.cells().map(wanted).collect();
    let marked = Marked { board: grid, goal: None, start, end, blank: None };
    let note = "Read as a brick matrix: 1 is a wall, and piece 2 must cover the cells marked -1.";
    Some(blocks(&marked, Rules::none()).map(|reading| reading.noting([note.to_owned()])))
}
