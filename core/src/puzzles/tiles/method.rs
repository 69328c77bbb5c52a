//! The orders in which people place tiles, and the stages that these make of a solution.

use crate::base::geometry::Cell;
use crate::base::metric::Metric;
use crate::base::text::listed;
use crate::puzzles::any::{Moves, Puzzle, tile_moves};
use crate::puzzles::tiles::board::Board;

/// An order in which to place the tiles: line by line, until at most 2×3 cells are left.
///
/// A line is taken from the top or the left, unless the blank belongs there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Row by row, and the last two rows column by column.
    Rows,
    /// Column by column, and the last two columns row by row.
    Columns,
    /// A row and a column by turns.
    Fringe,
}

/// What one stage of a [`Method`] is to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subgoal {
    /// Such as `Place 3 and 4 together`.
    pub name: String,
    /// What it is for, in a sentence.
    pub purpose: String,
    /// The tiles in play, as in [`Board::tiles`].
    pub tiles: Vec<u32>,
    /// The tiles that earlier stages have placed.
    pub finished: Vec<u32>,
}

/// The moves of a solution that reach one [`Subgoal`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What they are for.
    pub subgoal: Subgoal,
    /// How many moves come before them.
    pub start: usize,
    /// The position after those.
    pub position: Puzzle,
    /// The moves.
    pub moves: Moves,
    /// Their number.
    pub length: usize,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 3] = [Self::Rows, Self::Columns, Self::Fringe];
    /// The most rows and columns of a board that has stages.
    pub const MAX_SIDE: usize = 16;

    /// `rows`, `columns` or `fringe`.
    pub const fn name(self) -> &'static str {
        ["rows", "columns", "fringe"][self as usize]
    }

    /// Its subgoals, in order. Each can be reached without moving a finished tile.
    pub fn subgoals(self, goal: &Board) -> Vec<Subgoal> {
        let (size, home) = (goal.size(), goal.blank());
        let (mut rows, mut cols) = (0..size.rows(), 0..size.cols());
        let mut subgoals = Vec::<Subgoal>::new();
        let tile = |cell: Cell| goal.tiles()[size.index(cell)];
        let mut add = |name: String, purpose: String, tiles: Vec<u32>| {
            let finished = subgoals.iter().flat_map(|done| &done.tiles).copied().collect();
            subgoals.push(Subgoal { name, purpose, tiles, finished });
        };
        while rows.len().min(cols.len()) > 2 || rows.len().max(cols.len()) > 3 {
            let is_row = match self {
                Self::Rows => rows.len() > 2,
                Self::Columns => cols.len() <= 2,
                Self::Fringe => rows.len() >= cols.len(),
            };
            let (lines, along, taken, noun) = match is_row {
                true => (&mut rows, cols.clone(), home.row, "row"),
                false => (&mut cols, rows.clone(), home.col, "column"),
            };
            let line = if lines.start == taken { lines.next_back() } else { lines.next() };
            let line = line.expect("more than two lines are left");
            let cell = |at| if is_row { Cell::new(line, at) } else { Cell::new(at, line) };
            let cells = Vec::from_iter(along.map(cell));
            let (singles, pair) = cells.split_at(cells.len().saturating_sub(2));
            for cells in singles.chunks(1).chain([pair]) {
                let tiles = Vec::from_iter(cells.iter().map(|&cell| tile(cell)));
                let names = listed(tiles.iter().map(|&tile| goal.label(tile).to_string()));
                if let [cell] = cells {
                    let purpose = format!("Bring {names} to {cell}, where it will stay.");
                    add(format!("Place {names}"), purpose, tiles);
                } else {
                    let reason = "with one of them home, the other could not get in";
                    let purpose = format!("Finish {noun} {} at one go: {reason}.", line + 1);
                    add(format!("Place {names} together"), purpose, tiles);
                }
            }
        }
        let name = match (rows.len(), cols.len()) {
            (2, 2..) => "The last two rows",
            (3, 2) => "The last two columns",
            _ => "The last tiles",
        };
        let cells = rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)));
        let tiles = cells.filter(|&cell| cell != home).map(tile).collect();
        add(name.into(), "Circle the tiles that are left until all are home.".into(), tiles);
        subgoals
    }
}

impl Puzzle {
    /// Cuts legal moves into the stages of a method. A stage ends with the first move after which
    /// its tiles and all the finished ones are home, and one that takes no move is left out.
    ///
    /// Only numbered tiles within [`Method::MAX_SIDE`] have stages.
    ///
    /// ```
    /// use slidewise_core::{Method, Metric, MoveStyle, Puzzle};
    ///
    /// let puzzle: Puzzle = "0 2 3/1 5 6/4 7 8".parse()?;
    /// let moves = puzzle.read_moves("DDRR", MoveStyle::Blank)?;
    /// let stages = puzzle.stages(&moves, Metric::Step, Method::Rows);
    /// let names = Vec::from_iter(stages.iter().map(|s| (s.subgoal.name.as_str(), s.length)));
    /// assert_eq!(names, [("Place 1", 1), ("The last two rows", 3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stages(&self, moves: &Moves, metric: Metric, method: Method) -> Vec<Stage> {
        let fits = self.size().rows().max(self.size().cols()) <= Method::MAX_SIDE;
        let (Self::Tiles(puzzle), Moves::Tiles(steps), true) = (self, moves, fits) else {
            return Vec::new();
        };
        let (mut now, mut rest, mut start) = (puzzle.clone(), tile_moves(steps, metric), 0);
        let (goal, mut homes) = (puzzle.goal().tiles(), Vec::new());
        let stages = method.subgoals(puzzle.goal()).into_iter().filter_map(|subgoal| {
            homes.extend((0..goal.len()).filter(|&cell| subgoal.tiles.contains(&goal[cell])));
            let (position, mut made, mut length) = (now.clone().into(), Vec::new(), 0);
            while homes.iter().rev().any(|&cell| now.board().tiles()[cell] != goal[cell])
                && let Some(one) = rest.next()
                && one.iter().all(|&step| now.step(step).is_ok())
            {
                made.extend(one);
                length += 1;
            }
            start += length;
            let moves = Moves::Tiles(made);
            (length > 0).then(|| Stage { subgoal, start: start - length, position, moves, length })
        });
        stages.collect()
    }
}
