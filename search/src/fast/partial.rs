//! A solution under construction.

use std::cmp::Ordering;

use slidewise_algorithms::{Cost, Monitor, Reservation, StopReason};
use slidewise_core::{Board, Cell, Direction, Goal, Size, TilePuzzle};

/// The steps made so far and the board that they lead to. A tile is named by its home cell.
///
/// Every tile outside the *region*, a rectangle around the blank and its home, is in place.
pub(super) struct PartialSolution {
    size: Size,
    /// The tile on each cell.
    tiles: Vec<u32>,
    /// The cell of each tile.
    cells: Vec<u32>,
    blank: usize,
    blank_home: usize,
    /// The first and last cell of the region.
    corners: [Cell; 2],
    steps: Vec<Direction>,
    memory: Reservation,
}

impl PartialSolution {
    pub(super) fn new(puzzle: &TilePuzzle, monitor: &Monitor) -> Result<Self, StopReason> {
        let size = puzzle.size();
        let memory = monitor.reserve(2 * size_of::<u32>() * size.area())?;
        let tiles = puzzle.destinations();
        let mut cells = vec![0; size.area()];
        for (cell, &tile) in tiles.iter().enumerate() {
            cells[tile as usize] = cell as u32;
        }
        let [blank, blank_home] = [puzzle.board(), puzzle.goal()].map(|b| size.index(b.blank()));
        let corners = [Cell::new(0, 0), size.cell(size.area() - 1)];
        Ok(Self { size, tiles, cells, blank, blank_home, corners, steps: Vec::new(), memory })
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn blank(&self) -> Cell {
        self.size.cell(self.blank)
    }

    pub(super) fn blank_home(&self) -> Cell {
        self.size.cell(self.blank_home)
    }

    /// Where the tile that belongs on `home` stands.
    pub(super) fn find(&self, home: Cell) -> Cell {
        self.size.cell(self.cells[self.size.index(home)] as usize)
    }

    /// Where the tile that stands on `cell` belongs.
    pub(super) fn home(&self, cell: Cell) -> Cell {
        self.size.cell(self.tiles[self.size.index(cell)] as usize)
    }

    pub(super) fn corners(&self) -> [Cell; 2] {
        self.corners
    }

    pub(super) fn region(&self) -> Size {
        let [first, last] = self.corners;
        Size::new(last.row - first.row + 1, last.col - first.col + 1).expect("it holds the blank")
    }

    /// Takes the line on one side, whose tiles must be in place, out of the region.
    pub(super) fn shrink(&mut self, side: Direction) {
        let [first, last] = &mut self.corners;
        match side {
            Direction::Up => first.row += 1,
            Direction::Left => first.col += 1,
            Direction::Right => last.col -= 1,
            Direction::Down => last.row -= 1,
        }
    }

    /// The region as a puzzle of its own.
    pub(super) fn remainder(&self) -> TilePuzzle {
        let (region, [first, _]) = (self.region(), self.corners);
        let name = |home: Cell| {
            let inside = Cell::new(home.row - first.row, home.col - first.col);
            match self.size.index(home).cmp(&self.blank_home) {
                Ordering::Less => region.index(inside) as u32 + 1,
                Ordering::Equal => 0,
                Ordering::Greater => region.index(inside) as u32,
            }
        };
        let cells = region.cells().map(|c| Cell::new(first.row + c.row, first.col + c.col));
        let board = Board::new(region, cells.clone().map(|cell| name(self.home(cell))).collect());
        let goal = Board::new(region, cells.map(name).collect());
        goal.and_then(|goal| TilePuzzle::new(board?, &Goal::Board(goal)))
            .expect("the region holds its own tiles")
    }

    /// Makes room for `more` steps. A solution too long for a [`Cost`] counts as out of memory.
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), StopReason> {
        let needed = self.steps.len().saturating_add(more);
        if needed > self.steps.capacity() {
            Cost::try_from(needed).or(Err(StopReason::Memory))?;
            // The steps can be most of the memory, and a large block grows without being copied.
            let capacity = needed + self.steps.len() / 8;
            self.memory.resize(self.memory.bytes() + capacity - self.steps.capacity())?;
            self.steps
                .try_reserve_exact(capacity - self.steps.len())
                .or(Err(StopReason::Memory))?;
        }
        Ok(())
    }

    /// Moves the blank. A step that undoes the last one cancels it.
    #[inline]
    pub(super) fn step(&mut self, direction: Direction) {
        let cols = self.size.cols() as isize;
        let next = self.blank.wrapping_add_signed([-cols, -1, 1, cols][direction as usize]);
        self.tiles.swap(self.blank, next);
        self.cells[self.tiles[self.blank] as usize] = self.blank as u32;
        self.cells[self.blank_home] = next as u32;
        self.blank = next;
        if self.steps.pop_if(|last| *last == direction.opposite()).is_none() {
            self.steps.push(direction);
        }
    }

    pub(super) fn extend(&mut self, steps: &[Direction]) -> Result<(), StopReason> {
        self.reserve(steps.len())?;
        steps.iter().for_each(|&direction| self.step(direction));
        Ok(())
    }

    pub(super) fn into_steps(self) -> Vec<Direction> {
        self.steps
    }
}

/// The steps from one cell to another in its row or column.
pub(super) fn straight(from: Cell, to: Cell) -> impl Iterator<Item = Direction> {
    let direction = match (from.row == to.row, from < to) {
        (true, true) => Direction::Right,
        (true, false) => Direction::Left,
        (false, true) => Direction::Down,
        (false, false) => Direction::Up,
    };
    std::iter::repeat_n(direction, from.distance(to))
}
