//! Many boards at once. The answers are arrays of 32-bit integers, as bytes.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use slidewise_core::{Board, BoardError, Goal, Puzzle, Size, TilePuzzle};
use slidewise_search::frontend::{cell_labels, cell_numbers};
use slidewise_search::{Distance, StopReason};

use crate::error::{Answer, Failure};
use crate::request::{Request, Text};
use crate::worker::{Caller, watched};

const UNSOLVABLE: i32 = -1;
const STOPPED: i32 = -2;
/// About so many cells are held as plain puzzles at a time.
const CHUNK_CELLS: usize = 1 << 18;

#[derive(FromPyObject)]
pub(crate) enum Given {
    /// Tile boards as 32-bit numbers, and the cells of each.
    Array(PyBackedBytes, usize),
    Texts(Vec<Text>),
}

enum Boards<'a> {
    Array { bytes: &'a [u8], size: Size, goal: Goal },
    Read(Vec<Puzzle>),
}

impl<'a> Boards<'a> {
    /// Checks all of them, so that no work is lost to a bad one near the end.
    fn new(given: &'a Given, request: &Request, caller: &Caller) -> Answer<Self> {
        let go_on =
            || if caller.token.is_cancelled() { Err(StopReason::Cancelled) } else { Ok(()) };
        match *given {
            Given::Array(ref bytes, cells) => {
                let (size, goal) = (size_of_rows(cells, request)?, request.goal()?);
                // With a partial goal they are of another family, which the reader knows how to make.
                let (is_partial, mut puzzles) = (!goal.is_whole(), Vec::new());
                for (index, row) in bytes.chunks(4 * cells).enumerate() {
                    go_on()?;
                    let board =
                        board(row, size).map_err(|error| format!("boards[{index}]: {error}"))?;
                    if is_partial {
                        puzzles.extend(request.puzzles(board.to_string().as_bytes(), None)?);
                    }
                }
                if is_partial {
                    return Ok(Self::Read(puzzles));
                }
                Ok(Self::Array { bytes, size, goal: Goal::Board(goal.board(size)?) })
            }
            Given::Texts(ref texts) => {
                let mut puzzles = Vec::new();
                for (text, name) in texts {
                    go_on()?;
                    puzzles.extend(request.puzzles(text, name.as_deref())?);
                }
                Ok(Self::Read(puzzles))
            }
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Array { bytes, size, .. } => bytes.len() / (4 * size.area()),
            Self::Read(puzzles) => puzzles.len(),
        }
    }

    fn get(&self, index: usize) -> Puzzle {
        match self {
            Self::Array { bytes, size, goal } => {
                let row = &bytes[4 * size.area() * index..][..4 * size.area()];
                let puzzle = board(row, *size).and_then(|board| TilePuzzle::new(board, goal));
                puzzle.expect("the boards were checked").into()
            }
            Self::Read(puzzles) => puzzles[index].clone(),
        }
    }

    /// Visits them in runs, each with the index of its first board.
    fn for_each_chunk(
        &self,
        caller: &Caller,
        mut visit: impl FnMut(usize, &[Puzzle]) -> Answer<()>,
    ) -> Answer<()> {
        let (mut first, mut count) = (0, caller.counter(self.len()));
        while first < self.len() && !caller.token.is_cancelled() {
            let end = self.len().min(first + CHUNK_CELLS.div_ceil(self.get(first).size().area()));
            visit(first, &Vec::from_iter((first..end).map(|index| self.get(index))))?;
            first = end;
            count(end);
        }
        Ok(())
    }
}

fn board(row: &[u8], size: Size) -> Result<Board, BoardError> {
    let tiles = row.as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes)).collect();
    Board::new(size, tiles)
}

/// The size that the options or the goal give boards of so many cells, or else a square.
fn size_of_rows(cells: usize, request: &Request) -> Answer<Size> {
    let (rows, cols) = match (request.settings.rows, request.settings.cols, request.goal()?) {
        (Some(rows), cols, _) => (rows, cols.unwrap_or(cells / rows)),
        (None, Some(cols), _) => (cells / cols, cols),
        (None, None, Goal::Board(goal)) => (goal.size().rows(), goal.size().cols()),
        _ => (cells.isqrt(), cells.isqrt()),
    };
    if rows.checked_mul(cols) != Some(cells) {
        return Err(format!(
            "each row of the array is taken as a board, but {cells} cells do not make {rows} rows \
             of {cols}; give `rows` and `cols`, or an array of N × rows × cols"
        )
        .into());
    }
    Ok(Size::new(rows, cols)?)
}

#[pyfunction]
pub(crate) fn distances(py: Python, request: &Request, given: Given) -> PyResult<Vec<u8>> {
    watched(py, request, |caller| {
        let boards = Boards::new(&given, request, caller)?;
        let (mut found, mut count) = (Vec::new(), caller.counter(boards.len()));
        let puzzles = (0..boards.len()).map(|index| boards.get(index));
        caller.engine.distances(puzzles, &caller.settings.search_options(), |distance| {
            found.push(match distance {
                Distance::Exact(moves) => moves as i32,
                Distance::Unsolvable => UNSOLVABLE,
                Distance::AtLeast(_) => STOPPED,
            });
            count(found.len());
        })?;
        Ok(found.into_iter().flat_map(i32::to_ne_bytes).collect())
    })
}

#[pyfunction]
pub(crate) fn estimates(py: Python, request: &Request, given: Given) -> PyResult<Vec<u8>> {
    watched(py, request, |caller| {
        let (options, mut found) = (caller.settings.search_options(), Vec::new());
        Boards::new(&given, request, caller)?.for_each_chunk(caller, |_, puzzles| {
            let values = caller.engine.estimates(puzzles, &options)?;
            let values = values.map_err(|reason| Failure::Stopped(reason.to_string()))?;
            let values = values.into_iter().map(|value| value.map_or(UNSOLVABLE, |v| v as i32));
            found.extend(values.flat_map(i32::to_ne_bytes));
            Ok(())
        })?;
        Ok(found)
    })
}

/// The neighbours of all the boards, in order.
#[derive(Default, IntoPyObject)]
pub(crate) struct Neighbours {
    rows: usize,
    cols: usize,
    /// Their cell numbers, which are places in `labels` if there are any.
    cells: Vec<u8>,
    labels: Vec<String>,
    /// The index of the board that each comes from.
    parents: Vec<u8>,
    /// The move to each, as a place in `move_names`.
    moves: Vec<u8>,
    move_names: Vec<String>,
}

#[pyfunction]
pub(crate) fn neighbours(py: Python, request: &Request, given: Given) -> PyResult<Neighbours> {
    watched(py, request, |caller| {
        let (options, style) = (caller.settings.search_options(), caller.settings.move_style);
        let (boards, mut all) = (Boards::new(&given, request, caller)?, Neighbours::default());
        let (mut kind, mut labels, mut move_names) = (None, Names::default(), Names::default());
        boards.for_each_chunk(caller, |first, puzzles| {
            let lists = caller.engine.neighbours(puzzles, &options)?;
            for (index, (puzzle, list)) in (first..).zip(puzzles.iter().zip(lists)) {
                let (size, family) = (puzzle.size(), puzzle.family());
                let own_labels = cell_labels(puzzle);
                let own_kind = (size, family, own_labels.is_some());
                if *kind.get_or_insert(own_kind) != own_kind {
                    return Err(format!(
                        "boards[{index}] differs from the first in size or family"
                    )
                    .into());
                }
                (all.rows, all.cols) = (size.rows(), size.cols());
                let places =
                    own_labels.map(|own| Vec::from_iter(own.into_iter().map(|l| labels.place(l))));
                for (moves, next) in list {
                    let place =
                        |number| places.as_ref().map_or(number, |places| places[number as usize]);
                    all.cells.extend(
                        cell_numbers(&next).into_iter().map(place).flat_map(u32::to_ne_bytes),
                    );
                    all.parents.extend((index as u32).to_ne_bytes());
                    let name = puzzle.write_moves(&moves, options.metric_for(puzzle), style);
                    all.moves.extend(move_names.place(name).to_ne_bytes());
                }
            }
            Ok(())
        })?;
        Ok(Neighbours { labels: labels.list, move_names: move_names.list, ..all })
    })
}

/// Distinct texts, in the order in which they were met.
#[derive(Default)]
struct Names {
    list: Vec<String>,
    places: HashMap<String, u32>,
}

impl Names {
    fn place(&mut self, name: String) -> u32 {
        *self.places.entry(name).or_insert_with_key(|name| {
            self.list.push(name.clone());
            self.list.len() as u32 - 1
        })
    }
}
