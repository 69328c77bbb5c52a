//! A position of any family as one number a cell.

use slidewise_core::{Floor, GraphPuzzle, Piece, Puzzle};

/// A position as one number a cell, row by row, which is how a learned heuristic wants it.
///
/// Numbered tiles on a full rectangle have their own numbers, and a blank 0. In a corner puzzle a
/// blank is 0, a tile 1 and the marked tile 2. Otherwise the numbers are places in [`cell_labels`].
///
/// ```
/// use slidewise_search::frontend::{cell_labels, cell_numbers};
///
/// let blocks = "A#\nb.\ngoal:\n..\n.A".parse()?;
/// assert_eq!(cell_numbers(&blocks), [2, 1, 3, 0]);
/// assert_eq!(cell_labels(&blocks).unwrap(), [".", "#", "A", "b"]);
/// # Ok::<(), slidewise_core::ReadError>(())
/// ```
pub fn cell_numbers(position: &Puzzle) -> Vec<u32> {
    let size = position.size();
    match position {
        Puzzle::Tiles(puzzle) => {
            puzzle.board().tiles().iter().map(|&tile| puzzle.board().number(tile)).collect()
        }
        Puzzle::Blocks(puzzle) => {
            let mut cells: Vec<_> =
                size.cells().map(|cell| u32::from(puzzle.floor(cell) == Floor::Wall)).collect();
            for (number, piece) in (2..).zip(puzzle.pieces()) {
                piece.cells().iter().for_each(|&cell| cells[size.index(cell)] = number);
            }
            cells
        }
        Puzzle::Corner(puzzle) => {
            let mut cells = vec![1; size.area()];
            puzzle.blanks().for_each(|blank| cells[size.index(blank)] = 0);
            cells[size.index(puzzle.marked())] = 2;
            cells
        }
        Puzzle::Graph(puzzle) => {
            let (numbers, wall) = (tile_numbers(puzzle), puzzle.labels().len() as u32);
            let mut cells = vec![wall; size.area()];
            for (cell, &tile) in puzzle.tiles().iter().enumerate() {
                cells[size.index(puzzle.graph().place(cell))] =
                    numbers.as_ref().map_or(tile.into(), |numbers| numbers[usize::from(tile)]);
            }
            cells
        }
    }
}

/// What each of the [`cell_numbers`] stands for, in a family whose pieces have labels. Moves do not
/// change it.
pub fn cell_labels(puzzle: &Puzzle) -> Option<Vec<String>> {
    match puzzle {
        Puzzle::Tiles(_) | Puzzle::Corner(_) => None,
        Puzzle::Blocks(puzzle) => {
            let pieces = puzzle.pieces().iter().map(Piece::label);
            Some(['.', '#'].into_iter().chain(pieces).map(String::from).collect())
        }
        Puzzle::Graph(puzzle) => {
            tile_numbers(puzzle).is_none().then(|| [puzzle.labels(), &["#".into()]].concat())
        }
    }
}

/// The number of each kind of tile, if every label is one and the cells fill a rectangle.
fn tile_numbers(puzzle: &GraphPuzzle) -> Option<Vec<u32>> {
    let number = |label: &String| label.parse::<u16>().ok().filter(|n| n.to_string() == *label);
    let numbers = puzzle.labels()[1..].iter().map(|label| number(label).map(u32::from));
    let is_full = puzzle.tiles().len() == puzzle.size().area();
    std::iter::once(is_full.then_some(0)).chain(numbers).collect()
}
