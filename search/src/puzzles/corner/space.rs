//! The corner puzzle as a state space: the marked cell and the set of blanks.

use std::collections::{BTreeMap, VecDeque};

use slidewise_algorithms::{Bidirectional, Predecessors, StateSpace, UnitCost};
use slidewise_core::{Cell, CornerPuzzle, CornerStep, Direction, Metric, Size};

use super::packing::CornerCells;

/// A cell as its row above the bits of its column. Codes sort in reading order.
type Code = u32;

/// The corner puzzle as a state space, in any metric.
///
/// ```
/// use slidewise_core::{CornerLayout, CornerPuzzle, Metric, Size};
/// use slidewise_search::{AStar, CornerBound, CornerSpace, Limits, Solver};
///
/// let puzzle = CornerPuzzle::new(Size::new(5, 5)?, 5, CornerLayout::Row)?;
/// let (space, start) = CornerSpace::<u64>::new(&puzzle, Metric::Step).unwrap();
/// let report = AStar::new(CornerBound).solve(&space, &start, &Limits::new());
/// assert_eq!(space.steps(&start, &report.solution().unwrap().moves).len(), 18);
/// # Ok::<(), slidewise_core::CornerError>(())
/// ```
#[derive(Clone, Debug)]
pub struct CornerSpace<C: CornerCells = u64> {
    size: Size,
    pub(crate) metric: Metric,
    pub(crate) blank_count: usize,
    col_bits: u32,
    code_bits: u32,
    target: Code,
    zeros: C,
}

/// A position in a [`CornerSpace`].
//
// The list holds the marked cell, and then the blanks in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CornerState<C = u64>(C);

/// A move in a [`CornerSpace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CornerMove {
    /// The cell that becomes blank.
    from: Code,
    /// The blank that is filled.
    to: Code,
}

impl<C: CornerCells> CornerSpace<C> {
    /// The space that a puzzle lies in and its position there, or `None` if it does not fit `C`.
    pub fn new(puzzle: &CornerPuzzle, metric: Metric) -> Option<(Self, CornerState<C>)> {
        let (size, blank_count) = (puzzle.size(), puzzle.blanks().len());
        let bits = |count: usize| count.next_power_of_two().ilog2();
        let col_bits = bits(size.cols());
        let code_bits = bits(size.rows()) + col_bits;
        let zeros = C::zeros(1 + blank_count, code_bits)?;
        let mut space = Self { size, metric, blank_count, col_bits, code_bits, target: 0, zeros };
        space.target = space.code(puzzle.target());
        let start = space.position(puzzle.marked(), puzzle.blanks());
        Some((space, start))
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where the marked tile stands.
    #[inline(always)]
    pub fn marked(&self, state: &CornerState<C>) -> Cell {
        self.cell(self.marked_code(state))
    }

    /// The blanks, in reading order.
    #[inline(always)]
    pub fn blanks(&self, state: &CornerState<C>) -> impl ExactSizeIterator<Item = Cell> {
        (1..self.blank_count + 1).map(|index| self.cell(state.0.get(index, self.code_bits)))
    }

    /// The single steps that make up moves from `start`.
    pub fn steps(&self, start: &CornerState<C>, moves: &[CornerMove]) -> Vec<CornerStep> {
        let (mut state, mut steps) = (start.clone(), Vec::new());
        for &step in moves {
            let mut route = self.route(&state, step);
            if self.metric == Metric::Line {
                route.reverse(); // The tile next to the blank goes first.
            }
            steps.extend(route);
            state = self.apply(&state, step);
        }
        steps
    }

    /// A shortest way between a move's two cells: over tiles for a line, and otherwise over blanks.
    fn route(&self, state: &CornerState<C>, step: CornerMove) -> Vec<CornerStep> {
        let (from, to) = (self.cell(step.from), self.cell(step.to));
        let passable = |cell: Cell| match self.metric {
            Metric::Piece => self.is_blank(state, cell),
            _ => from.distance(cell) + cell.distance(to) == from.distance(to),
        };
        let mut onward = BTreeMap::new();
        let mut waiting = VecDeque::from([to]);
        while let Some(cell) = waiting.pop_front() {
            for (direction, next) in self.neighbours(cell) {
                if next != to && (next == from || passable(next)) && !onward.contains_key(&next) {
                    onward.insert(next, (direction.opposite(), cell));
                    waiting.extend((next != from).then_some(next));
                }
            }
        }
        let (mut route, mut from) = (Vec::new(), from);
        while let Some(&(direction, next)) = onward.get(&from) {
            route.push(CornerStep { from, direction });
            from = next;
        }
        route
    }

    /// `blanks` must be in reading order.
    fn position(&self, marked: Cell, blanks: impl Iterator<Item = Cell>) -> CornerState<C> {
        let mut list = self.zeros.clone();
        for (index, cell) in [marked].into_iter().chain(blanks).enumerate() {
            list.set(index, self.code_bits, self.code(cell));
        }
        CornerState(list)
    }

    #[inline(always)]
    fn code(&self, cell: Cell) -> Code {
        (cell.row << self.col_bits | cell.col) as Code
    }

    #[inline(always)]
    fn cell(&self, code: Code) -> Cell {
        Cell::new(code as usize >> self.col_bits, code as usize & ((1 << self.col_bits) - 1))
    }

    #[inline(always)]
    fn marked_code(&self, state: &CornerState<C>) -> Code {
        state.0.get(0, self.code_bits)
    }

    /// Where in the list a blank on this cell is, or else would be.
    #[inline(always)]
    fn place(&self, state: &CornerState<C>, code: Code) -> usize {
        let (mut first, mut len) = (1, self.blank_count);
        while len > 1 {
            let half = len / 2;
            first += half * usize::from(state.0.get(first + half, self.code_bits) <= code);
            len -= half;
        }
        first
    }

    #[inline(always)]
    fn is_blank(&self, state: &CornerState<C>, cell: Cell) -> bool {
        let code = self.code(cell);
        state.0.get(self.place(state, code), self.code_bits) == code
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        let size = self.size;
        Direction::ALL.into_iter().filter_map(move |d| Some((d, size.neighbour(cell, d)?)))
    }

    /// The moves that fill a blank from one side.
    #[inline(always)]
    fn straight_moves(&self, state: &CornerState<C>, mut visit: impl FnMut(Cell, Cell)) {
        for blank in self.blanks(state) {
            for direction in Direction::ALL {
                let mut cell = blank;
                while let Some(next) = self.size.neighbour(cell, direction) {
                    let is_tile = !self.is_blank(state, next);
                    if is_tile {
                        visit(next, blank);
                    }
                    // A line goes on over tiles, and a sliding tile comes over blanks.
                    if self.metric != if is_tile { Metric::Line } else { Metric::Slide } {
                        break;
                    }
                    cell = next;
                }
            }
        }
    }

    /// Any tile that touches a connected region of blanks may go to any cell of it.
    fn winding_moves(&self, state: &CornerState<C>, mut visit: impl FnMut(Cell, Cell)) {
        let mut seen = vec![false; self.blank_count + 1];
        let mut is_new =
            |cell| !std::mem::replace(&mut seen[self.place(state, self.code(cell))], true);
        let (mut region, mut shore) = (Vec::new(), Vec::new());
        for blank in self.blanks(state) {
            region.extend(is_new(blank).then_some(blank));
            let mut done = 0;
            while let Some(&cell) = region.get(done) {
                for (_, next) in self.neighbours(cell) {
                    if !self.is_blank(state, next) {
                        shore.push(next);
                    } else if is_new(next) {
                        region.push(next);
                    }
                }
                done += 1;
            }
            shore.sort_unstable();
            shore.dedup();
            for tile in shore.drain(..) {
                region.iter().for_each(|&cell| visit(tile, cell));
            }
            region.clear();
        }
    }

    /// Where a move leaves the marked tile.
    #[inline(always)]
    fn marked_after(&self, marked: Code, step: CornerMove) -> Code {
        if self.metric != Metric::Line {
            return if marked == step.from { step.to } else { marked };
        }
        let [from, at, to] = [step.from, marked, step.to].map(|code| self.cell(code));
        if from.distance(at) + at.distance(to) != from.distance(to) {
            return marked;
        }
        let stride = if from.row == to.row { 1 } else { 1 << self.col_bits };
        if step.to > step.from { marked + stride } else { marked - stride }
    }
}

impl<C: CornerCells> StateSpace for CornerSpace<C> {
    type State = CornerState<C>;
    type Key = C;
    type Move = CornerMove;

    const REVERSIBLE: bool = true;

    #[inline]
    fn moves(&self, state: &CornerState<C>, mut visit: impl FnMut(CornerMove)) {
        let visit = |from, to| visit(CornerMove { from: self.code(from), to: self.code(to) });
        match self.metric {
            Metric::Piece => self.winding_moves(state, visit),
            _ => self.straight_moves(state, visit),
        }
    }

    #[inline]
    fn apply(&self, state: &CornerState<C>, step: CornerMove) -> CornerState<C> {
        let (bits, mut list) = (self.code_bits, state.0.clone());
        list.set(0, bits, self.marked_after(self.marked_code(state), step));
        // The new blank takes the old one's place in the list, and sinks or rises to its own.
        let mut place = self.place(state, step.to);
        while place > 1 && list.get(place - 1, bits) > step.from {
            list.set(place, bits, list.get(place - 1, bits));
            place -= 1;
        }
        while place < self.blank_count && list.get(place + 1, bits) < step.from {
            list.set(place, bits, list.get(place + 1, bits));
            place += 1;
        }
        list.set(place, bits, step.from);
        CornerState(list)
    }

    #[inline(always)]
    fn is_goal(&self, state: &CornerState<C>) -> bool {
        self.marked_code(state) == self.target
    }

    #[inline(always)]
    fn key(&self, state: &CornerState<C>) -> C {
        state.0.clone()
    }

    #[inline(always)]
    fn state(&self, key: &C) -> CornerState<C> {
        CornerState(key.clone())
    }

    /// Rows joined by `/`: `X` is the marked tile, `o` another, and `.` a blank.
    fn describe(&self, state: &CornerState<C>) -> String {
        let symbol = |cell| {
            if cell == self.marked(state) {
                'X'
            } else if self.is_blank(state, cell) {
                '.'
            } else {
                'o'
            }
        };
        let symbols: Vec<char> = self.size.cells().map(symbol).collect();
        symbols.chunks(self.size.cols()).map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    fn key_heap_bytes(&self) -> usize {
        // A header and the rounding of the allocator come on top of the list.
        if std::mem::needs_drop::<C>() { 4 * (self.blank_count + 1) + 24 } else { 0 }
    }
}

impl<C: CornerCells> UnitCost for CornerSpace<C> {}

impl<C: CornerCells> Bidirectional for CornerSpace<C> {
    /// In every metric one move undoes another.
    fn predecessors(&self, state: &CornerState<C>, mut visit: impl FnMut(CornerState<C>)) {
        self.moves(state, |step| visit(self.apply(state, step)));
    }

    /// The blanks may end anywhere, so there is a goal for each choice of their cells.
    fn goals(&self, limit: usize) -> Option<Vec<CornerState<C>>> {
        let (cells, blanks) = (self.size.area() - 1, self.blank_count);
        let count = (0..blanks.min(cells - blanks)).try_fold(1, |count: u128, taken| {
            Some(count * (cells - taken) as u128 / (taken + 1) as u128)
                .filter(|&count| count <= limit as u128)
        })?;
        let mut goals = Vec::with_capacity(count as usize);
        let mut chosen: Vec<_> = (0..blanks).collect();
        loop {
            let choice = chosen.iter().map(|&index| self.size.cell(index));
            goals.push(self.position(self.cell(self.target), choice));
            let Some(last) = (0..blanks).rfind(|&i| chosen[i] < cells - blanks + i) else {
                return Some(goals);
            };
            let restart = chosen[last] + 1..;
            chosen[last..].iter_mut().zip(restart).for_each(|(index, next)| *index = next);
        }
    }
}

impl<C: CornerCells> Predecessors for CornerSpace<C> {
    #[inline(always)]
    fn moves_into(&self, state: &Self::State, mut visit: impl FnMut(Self::State, Self::Move)) {
        self.moves(state, |step| {
            visit(self.apply(state, step), CornerMove { from: step.to, to: step.from })
        });
    }

    fn goal_states(&self, limit: usize) -> Option<Vec<Self::State>> {
        self.goals(limit)
    }
}
