//! From a setup to a valid block puzzle, and back.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::compact::insert_all;
use crate::base::geometry::{Cell, Direction, Size};
use crate::base::text::fold;
use crate::puzzles::blocks::canvas::Canvas;
use crate::puzzles::blocks::puzzle::{BlockPuzzle, Floor, Piece};
use crate::puzzles::blocks::setup::{BlockError, BlockFault, BlockGrid, BlockSetup};

impl BlockGrid {
    fn error(self, at: Cell, fault: BlockFault) -> BlockError {
        BlockError { grid: self, at, fault }
    }

    /// The floor and the pieces that the rows show.
    fn scan(self, rows: &[String], size: Size) -> Result<(Vec<Floor>, Vec<Piece>), BlockError> {
        let mut floor = Vec::new();
        let mut cells = BTreeMap::<char, Vec<Cell>>::new();
        for (row, text) in rows.iter().enumerate() {
            let (expected, found) = (size.cols(), text.chars().count());
            if found != expected {
                let at = Cell::new(row, found.min(expected));
                return Err(self.error(at, BlockFault::Ragged { expected, found }));
            }
            for (col, symbol) in text.chars().enumerate() {
                floor.push(match symbol {
                    '.' => Floor::Open,
                    '#' => Floor::Wall,
                    '-' => Floor::Gate,
                    // A variant such as a full-width letter would be read back as the plain one.
                    _ if symbol.is_alphanumeric() && fold(symbol) == Some(symbol) => {
                        cells.entry(symbol).or_default().push(Cell::new(row, col));
                        Floor::Open
                    }
                    _ => return Err(self.error(Cell::new(row, col), BlockFault::Character(symbol))),
                });
            }
        }
        Ok((floor, cells.into_iter().map(|(label, cells)| Piece { label, cells }).collect()))
    }
}

impl TryFrom<BlockSetup> for BlockPuzzle {
    type Error = BlockError;

    fn try_from(setup: BlockSetup) -> Result<Self, BlockError> {
        let corner = Cell::new(0, 0);
        let cols = setup.board.first().map_or(0, |row| row.chars().count());
        let size = Size::new(setup.board.len(), cols)
            .map_err(|error| BlockGrid::Board.error(corner, BlockFault::Size(error)))?;
        let (floor, pieces) = BlockGrid::Board.scan(&setup.board, size)?;
        if setup.goal.len() != size.rows() {
            let fault = BlockFault::GoalRows { expected: size.rows(), found: setup.goal.len() };
            return Err(BlockGrid::Goal.error(corner, fault));
        }
        let (goal_floor, targets) = BlockGrid::Goal.scan(&setup.goal, size)?;
        let BlockSetup { axis_locked, match_shape, gates, .. } = setup;
        let mut puzzle = Self { size, floor, pieces, targets, axis_locked, match_shape };
        puzzle.add_gates(&gates)?;
        puzzle.check_pieces()?;
        puzzle.check_goal(&goal_floor)?;
        Ok(puzzle)
    }
}

impl BlockPuzzle {
    fn add_gates(&mut self, gates: &[Cell]) -> Result<(), BlockError> {
        let misplaced = |at| BlockGrid::Board.error(at, BlockFault::MisplacedGate);
        for &gate in gates {
            if self.floor(gate) == Floor::Wall {
                return Err(misplaced(gate));
            }
            self.floor[self.size.index(gate)] = Floor::Gate;
        }
        for piece in &self.pieces {
            let gate = piece.cells.iter().find(|&&cell| self.floor(cell) == Floor::Gate);
            if let Some(&gate) = gate.filter(|_| !self.is_goal_piece(piece)) {
                return Err(misplaced(gate));
            }
        }
        Ok(())
    }

    fn check_pieces(&self) -> Result<(), BlockError> {
        for piece in &self.pieces {
            if let Some(stray) = stray_cell(&piece.cells, self.size) {
                return Err(BlockGrid::Board.error(stray, BlockFault::Disconnected(piece.label)));
            }
            let (rows, cols) = piece.extent();
            if self.axis_locked && rows == cols {
                return Err(BlockGrid::Board.error(piece.cells[0], BlockFault::NoAxis(piece.label)));
            }
        }
        Ok(())
    }

    fn check_goal(&self, goal_floor: &[Floor]) -> Result<(), BlockError> {
        let fail = |at, fault| Err(BlockGrid::Goal.error(at, fault));
        if self.targets.is_empty() {
            return fail(Cell::new(0, 0), BlockFault::EmptyGoal);
        }
        for target in &self.targets {
            let Ok(index) = self.pieces.binary_search_by_key(&target.label, Piece::label) else {
                return fail(target.cells[0], BlockFault::MissingPiece(target.label));
            };
            if self.pieces[index].shape() != target.shape() {
                return fail(target.cells[0], BlockFault::ChangedShape(target.label));
            }
            if let Some(&wall) = target.cells.iter().find(|&&c| self.floor(c) == Floor::Wall) {
                return fail(wall, BlockFault::OnWall(target.label));
            }
        }
        let mut floors = self.size.cells().zip(goal_floor);
        match floors.find(|&(cell, &shown)| shown != Floor::Open && shown != self.floor(cell)) {
            Some((cell, _)) => fail(cell, BlockFault::GoalFloor),
            None => Ok(()),
        }
    }

    fn draw(&self, pieces: &[Piece], floor: impl Fn(Cell) -> Floor) -> Vec<String> {
        let symbol = |cell| match floor(cell) {
            Floor::Open => '.',
            Floor::Wall => '#',
            Floor::Gate => '-',
        };
        let mut canvas = Canvas { size: self.size, cells: self.size.cells().map(symbol).collect() };
        pieces.iter().for_each(|piece| canvas.paint(&piece.cells, piece.label));
        canvas.rows()
    }
}

/// A cell that cannot be reached from the first by way of the others.
pub(crate) fn stray_cell(cells: &[Cell], size: Size) -> Option<Cell> {
    let mut unreached: BTreeSet<Cell> = insert_all(cells[1..].iter().copied());
    let mut pending = vec![cells[0]];
    while let Some(cell) = pending.pop() {
        let neighbours = Direction::ALL.into_iter().filter_map(|d| size.neighbour(cell, d));
        pending.extend(neighbours.filter(|next| unreached.remove(next)));
    }
    unreached.first().copied()
}

impl From<BlockPuzzle> for BlockSetup {
    fn from(puzzle: BlockPuzzle) -> Self {
        let covered = puzzle.pieces.iter().flat_map(|piece| &piece.cells).copied();
        Self {
            board: puzzle.draw(&puzzle.pieces, |cell| puzzle.floor(cell)),
            goal: puzzle.draw(&puzzle.targets, |_| Floor::Open),
            gates: covered.filter(|&cell| puzzle.floor(cell) == Floor::Gate).collect(),
            axis_locked: puzzle.axis_locked,
            match_shape: puzzle.match_shape,
        }
    }
}
