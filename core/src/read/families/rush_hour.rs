//! Rush Hour: straight cars that move along their length, and a red one that must reach the exit.
//!
//! The red car is found by where it stands, since each source has its own letter for it.

use crate::base::geometry::{Cell, Direction, Size};
use crate::base::text::counted;
use crate::puzzles::blocks::canvas::Canvas;
use crate::puzzles::blocks::puzzle::{BlockPuzzle, Piece};
use crate::puzzles::blocks::setup::{BlockFault, BlockSetup};
use crate::read::draft::{Grid, Reading};
use crate::read::error::Result;
use crate::read::families::blocks::NO_EMPTY_CELL;
use crate::read::families::pieces::Pieces;
use crate::read::interpret::marks::Marked;
use crate::read::options::{Notation, ReadOptions};
use crate::read::rules::Rules;
use crate::read::spelling::is_mark;
use crate::read::text::{Place, Text};

/// The letters that sources give the red car.
const RED_LETTERS: &str = "XxAaRrP";

/// The most cells of a board.
const MAX_AREA: usize = 1024;

/// The side through which the red car leaves, and the row or column of the gap.
#[derive(Clone, Copy)]
pub(crate) struct Exit(Direction, usize);

/// A place on the board, and what is wrong there.
pub(crate) type Fault = (Cell, String);

/// Straight cars on a board.
pub(crate) struct Jam {
    board: Canvas,
    cars: Vec<Piece>,
    /// The exit, if the text marks one.
    exit: Option<Exit>,
    notes: Vec<String>,
}

impl Jam {
    /// In Michael Fogleman's notation, which has no other small letters, `o` is empty and `x` a wall.
    fn of_grid(mut grid: Grid, exit: Option<Exit>) -> Result<Self> {
        if grid.texts().all(|cell| !cell.contains(char::is_lowercase) || "ox".contains(cell)) {
            let row = &grid.rows[(grid.rows.len() - 1) / 2];
            let cars = || row.windows(2).filter(|pair| *pair[0] == *pair[1]).map(|pair| &*pair[0]);
            let is_car = cars().any(|car| car == "x")
                && !cars().any(|car| car.contains(char::is_uppercase))
                && grid.texts().filter(|&cell| cell == "x").count() == 2;
            let has_blank = grid.texts().any(|cell| cell == "o" || cell != "x" && is_mark(cell));
            for cell in grid.rows.iter_mut().flatten() {
                match &**cell {
                    "x" if !is_car && has_blank => *cell = Text::new("#", cell.at),
                    "o" => *cell = Text::new(".", cell.at),
                    _ => {}
                }
            }
        }
        let mut pieces = Pieces::of(&Marked::new(&grid, None))?;
        pieces.name_pieces();
        let jam = Self::new(pieces.board).map_err(|(cell, cause)| grid.place(cell).error(cause))?;
        Ok(Self { exit, notes: pieces.notes, ..jam })
    }

    pub(crate) fn new(board: Canvas) -> std::result::Result<Self, Fault> {
        let setup =
            BlockSetup { axis_locked: true, ..BlockSetup::new(&board.rows(), &board.rows()) };
        let puzzle = BlockPuzzle::try_from(setup).map_err(|error| match error.fault {
            BlockFault::EmptyGoal => (error.at, "there is no car".to_owned()),
            fault => (error.at, fault.to_string()),
        })?;
        match puzzle.pieces().iter().find(|car| car.extent().0.min(car.extent().1) > 1) {
            Some(bent) => Err((bent.cells()[0], format!("piece {} is not straight", bent.label()))),
            None => {
                Ok(Self { board, cars: puzzle.pieces().to_vec(), exit: None, notes: Vec::new() })
            }
        }
    }

    /// Without a mark, the exit is on the right, in the third of six rows.
    fn exit(&self) -> Exit {
        self.exit.unwrap_or(Exit(Direction::Right, (self.board.size.rows() - 1) / 2))
    }

    /// The cars that could drive to the exit if the way were clear.
    pub(crate) fn facing_exit(&self) -> impl Iterator<Item = &Piece> {
        let Exit(side, lane) = self.exit();
        let lane_of = move |cell: &Cell| if side.is_vertical() { cell.col } else { cell.row };
        self.cars.iter().filter(move |car| car.cells().iter().all(|cell| lane_of(cell) == lane))
    }

    fn red_car(&self, target: Option<char>) -> std::result::Result<&Piece, String> {
        let is_aligned = |car: &&Piece| (car.extent().1 == 1) == self.exit().0.is_vertical();
        let facing: Vec<&Piece> = self.facing_exit().collect();
        let possible = if self.exit.is_some() {
            facing.clone()
        } else {
            self.cars.iter().filter(is_aligned).collect()
        };
        if let Some(target) = target {
            let car = possible.into_iter().find(|car| car.label() == target);
            return car.ok_or(format!(
                "option `target` names {target:?}, but no such car can drive to the exit"
            ));
        }
        let lettered = |letters: &str, cars: &[&Piece]| -> Vec<char> {
            cars.iter()
                .map(|car| car.label())
                .filter(|&label| letters.is_empty() || letters.contains(label))
                .collect()
        };
        let candidates = match facing.len() {
            0 => lettered("XA", &possible),
            1 => lettered("", &facing),
            _ => lettered(RED_LETTERS, &facing),
        };
        let red = self.cars.iter().find(|car| candidates == [car.label()]);
        red.ok_or_else(|| {
            let cars = counted(facing.len(), "car");
            format!(
                "the red car is unclear, with {cars} facing the exit; name it with option `target`"
            )
        })
    }

    pub(crate) fn read(mut self, at: Place, target: Option<char>) -> Result<Reading> {
        if !self.board.cells.contains(&'.') {
            return Err(at.error(NO_EMPTY_CELL));
        }
        let refuse =
            |cause| if target.is_some() { at.conflict(cause) } else { at.ambiguity(cause) };
        let red = self.red_car(target).map_err(refuse)?;
        let (label, (rows, cols), Cell { row, col }, size) =
            (red.label(), red.extent(), red.origin(), self.board.size);
        let (edge, corner) = match self.exit().0 {
            Direction::Up => ("top", Cell::new(0, col)),
            Direction::Left => ("left", Cell::new(row, 0)),
            Direction::Right => ("right", Cell::new(row, size.cols() - cols)),
            Direction::Down => ("bottom", Cell::new(size.rows() - rows, col)),
        };
        let setup =
            self.board.with_goal(corner, [rows, cols], label).expect("the car is on the board");
        let puzzle = BlockPuzzle::try_from(BlockSetup { axis_locked: true, ..setup });
        self.notes.push(format!(
            "Read as Rush Hour: pieces move along their length, and {label} must reach the {edge} edge."
        ));
        Ok(Reading::new(puzzle.map_err(|error| at.error(error.fault))?, self.notes))
    }
}

/// Reads a string that lists a square row by row.
pub(crate) fn rush_hour_string(word: &Grid, options: &ReadOptions) -> Result<Reading> {
    let (count, side) = (word.area(), word.area().isqrt());
    if side * side != count || count > MAX_AREA {
        let cause = format!("a Rush Hour string has 36 characters, but this has {count}");
        return Err(word.at().error(cause));
    }
    Jam::of_grid(word.reshaped(vec![side; side]), None)?.read(word.at(), options.target)
}

/// Reads cars in rows: six of six, or any number if an exit, a rule or an option tells that they
/// are cars.
pub(crate) fn rush_hour(
    grid: &Grid,
    rules: &Rules,
    options: &ReadOptions,
) -> Option<Result<Reading>> {
    let (is_asked, is_locked) =
        (options.notation == Notation::RushHour, rules.axis_locked.is_some());
    if grid.area() > MAX_AREA || !is_asked && !is_locked && options.notation != Notation::Auto {
        return None;
    }
    let marked = walled(grid).or_else(|| beside_exit(grid).filter(|(body, _)| body.rows.len() > 3));
    let (body, exit) = marked.map_or((grid.clone(), None), |(body, exit)| (body, Some(exit)));
    let has_size = body.lengths().eq([6; 6]) || is_locked || options.target.is_some();
    let jam = Jam::of_grid(body, exit);
    let is_meant = is_asked || jam.is_ok() && (has_size || exit.is_some());
    is_meant.then(|| jam?.read(grid.at(), options.target))
}

/// The inside of a wall of `#` that has one gap, which is the exit.
fn walled(grid: &Grid) -> Option<(Grid, Exit)> {
    let size = Size::new(grid.rows.len(), grid.rows[0].len()).ok()?;
    let gap = |cell: Cell| {
        let side = Direction::ALL.into_iter().find(|&side| size.neighbour(cell, side).is_none())?;
        let lane = if side.is_vertical() { cell.col } else { cell.row };
        // A gap at the end of a row may have been trimmed away.
        let is_wall = grid.rows[cell.row].get(cell.col).is_some_and(|cell| &**cell == "#");
        (!is_wall).then_some(Exit(side, lane.wrapping_sub(1)))
    };
    let [exit] = size.cells().filter_map(gap).collect::<Vec<_>>()[..] else { return None };
    let inner = |row: &Vec<Text>| {
        row.get(1..size.cols() - 1).filter(|_| row.len() <= size.cols()).map(<[_]>::to_vec)
    };
    let rows = grid.rows.get(1..size.rows() - 1)?.iter().map(inner).collect::<Option<_>>()?;
    Some((grid.with_rows(rows)?, exit))
}

/// The rectangle beside an exit mark: one cell outside it, whose label no car has.
fn beside_exit(grid: &Grid) -> Option<(Grid, Exit)> {
    let mut rows = grid.rows.clone();
    let is_exit =
        |mark: &Text| !is_mark(mark) && grid.texts().filter(|&c| c == &**mark).count() == 1;
    let column = |mark: &[Text], row: &[Text]| match mark {
        [mark] if is_exit(mark) => row.iter().position(|cell| cell.at.column == mark.at.column),
        _ => None,
    };
    let (width, last) = (grid.lengths().min()?, rows.len() - 1);
    let exit = if let Some(lane) = column(&rows[0], rows.get(1)?) {
        rows.remove(0);
        Exit(Direction::Up, lane)
    } else if let Some(lane) = column(&rows[last], &rows[0]) {
        rows.pop();
        Exit(Direction::Down, lane)
    } else {
        let lane = rows.iter().position(|row| row.len() > width)?;
        match rows[lane].pop_if(|cell| is_exit(cell)) {
            Some(_) => Exit(Direction::Right, lane),
            None => is_exit(&rows[lane].remove(0)).then_some(Exit(Direction::Left, lane))?,
        }
    };
    Some((grid.with_rows(rows).filter(|body| body.size().is_some())?, exit))
}
