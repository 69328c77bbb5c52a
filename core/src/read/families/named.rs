//! Goals that have a name and leave cells open: `row`, `column`, `fringe`, and a piece with a cell.

use crate::base::compact::CompactSort;
use crate::base::geometry::Cell;
use crate::base::text::{excerpt, in_words, shorten};
use crate::puzzles::blocks::canvas::Canvas;
use crate::puzzles::blocks::puzzle::BlockPuzzle;
use crate::puzzles::blocks::setup::BlockSetup;
use crate::puzzles::graph::shape::Shape;
use crate::puzzles::tiles::{board::Board, goal::Goal, puzzle::TilePuzzle};
use crate::read::draft::{Grid, Reading};
use crate::read::error::Result;
use crate::read::families::labelled::{labelled, put_in_order};
use crate::read::interpret::marks::{Mark, Marked};
use crate::read::text::Place;

/// Reads numbered tiles whose goal has a name.
pub(crate) fn of_board(board: Board, goal: &Goal, at: Place) -> Result<Reading> {
    if goal.is_whole() {
        let puzzle = TilePuzzle::new(board, goal).map_err(|error| at.conflict(error))?;
        return Ok(Reading::new(puzzle, Vec::new()));
    }
    let grid = Grid::of(&board, at);
    of_labels(Marked::new(&grid, None), goal, &Shape::Rectangle)
}

/// Reads tiles with any labels whose goal has a name.
pub(crate) fn of_labels(mut marked: Marked, goal: &Goal, shape: &Shape) -> Result<Reading> {
    let (at, lengths) = (marked.board.at(), marked.board.lengths().enumerate());
    let cells = lengths.flat_map(|(row, cols)| (0..cols).map(move |col| Cell::new(row, col)));
    if goal.is_whole() {
        put_in_order(&mut marked, goal, shape)?;
    } else if matches!(shape, Shape::Edges(_)) {
        return Err(at.conflict(format!("the goal `{goal}` needs rows; write this one out")));
    } else if let Goal::Pieces(places) = goal {
        marked.end = vec![Mark::Anything; marked.start.len()];
        for (label, place) in places {
            let index = cells.clone().position(|cell| cell == *place);
            let is_floor = |&index: &usize| marked.start[index] != Mark::Wall;
            let free = index.filter(is_floor).filter(|&index| marked.end[index] == Mark::Anything);
            let is_blank = label == "0" && marked.labels().all(|other| other != "0");
            let cause =
                format!("the goal has no free cell {} for {}", place.name(), excerpt(label));
            marked.end[free.ok_or(at.conflict(cause))?] =
                if is_blank { Mark::Blank } else { Mark::Label(label.into()) };
        }
    } else {
        put_in_order(&mut marked, &Goal::Last, shape)?;
        // A frame of walls is no row or column.
        let open = cells.clone().zip(&marked.end).filter(|(_, mark)| **mark != Mark::Wall);
        let top = open.clone().map(|(cell, _)| cell.row).min().filter(|_| *goal != Goal::Column);
        let left = open.map(|(cell, _)| cell.col).min().filter(|_| *goal != Goal::Row);
        for (cell, mark) in cells.zip(&mut marked.end) {
            if *mark == Mark::Blank || Some(cell.row) != top && Some(cell.col) != left {
                *mark = Mark::Anything;
            }
        }
    }
    labelled(&marked, shape.clone())
}

/// Whether a goal places single cells, on a board where most other cells share one label.
pub(crate) fn may_be_like_tiles(marked: &Marked, goal: &Goal) -> bool {
    let Goal::Pieces(places) = goal else { return false };
    let (mut labels, count) = (Vec::from_iter(marked.labels()), marked.labels().count());
    labels.compact_sort();
    let cells = |label: &str| labels.iter().filter(|&&other| other == label).count();
    places.iter().all(|(label, _)| cells(label) == 1)
        && labels.get(count / 2).is_some_and(|median| 2 * cells(median) > count.max(4))
}

/// Gives a named goal to a reading that is a block puzzle, in place of the one that it has.
pub(crate) fn for_blocks(reading: Reading, goal: Option<&Goal>, at: Place) -> Result<Reading> {
    let Some((goal, own)) = goal.zip(reading.puzzle.as_blocks()) else { return Ok(reading) };
    let Goal::Pieces(places) = goal else {
        let advice = "blocks take a grid, or a piece and a cell such as `A r4c2`";
        return Err(at.conflict(format!("the goal `{goal}` is for tiles; {advice}")));
    };
    let puzzle = with_places(own, places).map_err(|cause| at.conflict(cause))?;
    let is_replaced = own.targets() != own.pieces() && own.targets() != puzzle.targets();
    let note = is_replaced.then(|| format!("The goal `{goal}` replaces that of the puzzle."));
    Ok(Reading::new(puzzle, reading.notes).noting(note))
}

/// The puzzle in which the origin of each piece must reach its cell.
fn with_places(
    puzzle: &BlockPuzzle,
    places: &[(String, Cell)],
) -> std::result::Result<BlockPuzzle, String> {
    let (size, mut goal) = (puzzle.size(), Canvas::empty(puzzle.size()));
    for (name, corner) in places {
        let piece = puzzle.pieces().iter().find(|piece| name.parse() == Ok(piece.label()));
        let piece = piece.ok_or_else(|| {
            let labels = String::from_iter(puzzle.pieces().iter().map(|piece| piece.label()));
            format!("there is no piece {}; the pieces are {}", excerpt(name), shorten(&labels, 64))
        })?;
        let shift = |cell: Cell| {
            Cell::new(cell.row.saturating_add(corner.row), cell.col.saturating_add(corner.col))
        };
        let cells = Vec::from_iter(piece.shape().into_iter().map(shift));
        let fault = if goal.cells.contains(&piece.label()) {
            "have a second goal".to_owned()
        } else if !cells.iter().all(|&cell| size.contains(cell)) {
            format!("leave the board, which has {}", in_words(size))
        } else if cells.iter().any(|&cell| goal.get(cell) != Some('.')) {
            "overlap another".to_owned()
        } else {
            goal.paint(&cells, piece.label());
            continue;
        };
        let corner = corner.name();
        return Err(format!("with its top left corner at {corner}, piece {name} would {fault}"));
    }
    let setup = BlockSetup { goal: goal.rows(), ..puzzle.clone().into() };
    BlockPuzzle::try_from(setup).map_err(|error| error.to_string())
}
