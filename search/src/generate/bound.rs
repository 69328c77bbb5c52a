//! An upper bound on the lengths of Rush Hour up to 6×6, from a small share of the positions.
//!
//! While the columns stand still, the rows are independent. So the positions that differ only by
//! moves along rows form a class, and lie at most one move for each of those cars apart. The search
//! visits one position of each class, and knows a way from there to the goal.

use slidewise_algorithms::{Cost, contracts::monitor::Meter};
use slidewise_core::{Cell, Floor, Metric};

use super::rules::{Position, Rules, Stoppable};
use crate::puzzles::blocks::reach::{bits, flood_bits};

/// One way to put cars on a line. A position has the number of one for each row and then column.
struct Pattern {
    /// A bit for each car: twice its first cell, and one more if it is long.
    cars: u64,
    /// Its cells, as the first column of a board that has a byte for each row.
    column: u64,
    /// The patterns that are one step away, and for any blocked cells all that it can reach.
    steps: u64,
    reach: [u64; 64],
}

pub(super) struct Bound {
    patterns: Vec<Pattern>,
    /// For each cell, the patterns that leave it free.
    free: [u64; 6],
    /// For each place, its line and its car. A wall has line 12, and its cell of the board.
    places: Vec<(usize, u64)>,
    walls: u64,
}

impl Bound {
    /// `None` unless the board is small and has no gates, and the usual cars make the usual moves.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        let (layout, size) = (&rules.layout, rules.layout.puzzle.size());
        let is = |at: &usize, floor| layout.puzzle.floor(Cell::new(at / 8, at % 8)) == floor;
        let floor = |floor| (0..64).filter(|at| is(at, floor)).map(|at| 1_u64 << at).sum::<u64>();
        let is_plain = size.rows().max(size.cols()) <= 6 && floor(Floor::Gate) == 0;
        (is_plain && rules.is_rush_hour() && layout.metric != Metric::Step).then_some(())?;
        let place = |at| match (size.cell(layout.spot(at).1), layout.cells(at).count()) {
            (Cell { row, col }, 1) => Some((12, 1 << (8 * row + col))),
            (_, 4..) => None,
            (Cell { row, col }, n) if rules.line(at)?.0 => Some((6 + col, 1 << (2 * row + n - 2))),
            (Cell { row, col }, n) => Some((row, 1 << (2 * col + n - 2))),
        };
        let places = layout.all_places().map(place).collect::<Option<_>>()?;
        let add = |all: u64, car: u64| (all & car == 0 && car < 64).then_some(all | car);
        let cells = |cars| bits(cars).map(|car| [3, 7][car % 2] << (car / 2)).try_fold(0, add);
        let all = Vec::from_iter((0..1 << 10).filter_map(|cars| Some((cars, cells(cars)?))));
        let avoiding =
            |cells| all.iter().rfold(0, |set, it| set << 1 | u64::from(it.1 & cells == 0));
        let is_step = |a: u64, b: u64| (a & !b).count_ones() == 1 && b & !a == (a & !b) << 2;
        let are_next = |a, b| u64::from(is_step(a, b) || is_step(b, a));
        let steps = |at: usize| all.iter().rfold(0, |set, it| set << 1 | are_next(all[at].0, it.0));
        let pattern = |(at, &(cars, cells)): (usize, &(u64, u64))| {
            let reach = std::array::from_fn(|blocked| {
                let (open, mut reach) = (avoiding(blocked as u64), 1 << at);
                flood_bits(at, steps(at) & open, |from| steps(from) & open, |to| reach |= 1 << to);
                reach
            });
            let column = bits(cells).map(|row| 1 << (8 * row)).sum();
            Pattern { cars, column, steps: steps(at), reach }
        };
        let patterns = all.iter().enumerate().map(pattern).collect();
        let free = std::array::from_fn(|cell| avoiding(1 << cell));
        Some(Self { patterns, free, places, walls: floor(Floor::Wall) })
    }

    /// The patterns of a position in five bits each, and the cells of its walls and columns.
    fn encode(&self, position: &Position) -> (u64, u64) {
        let (mut lines, parts) = ([0; 13], position.iter().map(|&at| self.places[at as usize]));
        parts.for_each(|(line, car)| lines[line] |= car);
        let numbers = lines.map(|cars| self.patterns.partition_point(|it| it.cars < cars));
        let columns = (0..6).map(|col| self.patterns[numbers[6 + col]].column << col);
        let state = numbers[..12].iter().rfold(0, |state, &number| state << 5 | number as u64);
        (state, self.walls | lines[12] | columns.sum::<u64>())
    }

    /// Whether a position of `length` may lie in the sets of these goals, which have the same cars.
    pub(super) fn allows(
        &self,
        (rules, meter): (&Rules, &mut Meter),
        starts: impl Iterator<Item = Position>,
        length: Cost,
    ) -> Stoppable<bool> {
        let Self { patterns, free, .. } = self;
        let number = |state: u64, line: usize| (state >> (5 * line) & 31) as usize;
        let cars = |state, row| patterns[number(state, row)].cars.count_ones();
        let reach =
            |at: usize, row, cells: u64| patterns[at].reach[(cells >> (8 * row) & 63) as usize];
        let class = |state: u64, blocked| {
            let first = |row| u64::from(reach(number(state, row), row, blocked).trailing_zeros());
            (0..6).fold(state >> 30, |key, row| key << 5 | first(row))
        };
        let (goal, mut seen) = (self.encode(&rules.goal).0, rustc_hash::FxHashSet::default());
        let named: u64 = (0..12).filter(|&at| number(goal, at) > 0).map(|at| 31 << (5 * at)).sum();
        let starts = starts.map(|at| self.encode(&at)).filter(|at| seen.insert(class(at.0, at.1)));
        let mut queue = std::collections::VecDeque::from_iter(starts.map(|at| (at, 0, None)));
        let within: Cost = queue.front().map_or(0, |it| (0..6).map(|row| cars(it.0.0, row)).sum());
        seen.reserve(8 * queue.len());
        // The step `onward` would go on with the last slide, and so costs no move.
        while let Some(((state, blocked), moves, onward)) = queue.pop_front() {
            let (moves, onward) = if state & named == goal { (0, None) } else { (moves, onward) };
            if moves + within >= length {
                return Ok(true);
            }
            for (col, old) in (0..6).map(|col| (col, number(state, 6 + col))) {
                for new in bits(patterns[old].steps) {
                    let [from, to] = [old, new].map(|at| patterns[at].column << col);
                    let (row, after) = ((to & !from).ilog2() as usize / 8, blocked ^ from ^ to);
                    let (own, step) = (number(state, row), if new > old { 1 } else { -1 });
                    // The row can make way in several ways, which the car then cuts off from each other.
                    let mut ways = reach(own, row, blocked) & free[col];
                    while ways != 0 && to & !from & blocked == 0 {
                        let way = if ways >> own & 1 == 1 { own } else { ways.ilog2() as usize };
                        ways &= !reach(way, row, after);
                        let child = state ^ ((old ^ new) as u64) << (30 + 5 * col);
                        let child = child ^ ((own ^ way) as u64) << (5 * row);
                        if seen.insert(class(child, after)) {
                            let slide = Cost::from(onward != Some((col as u8, row as i8, step)));
                            let moves = moves + slide + Cost::from(way != own) * cars(state, row);
                            let onward = Some((col as u8, row as i8 + step, step));
                            queue.push_back(((child, after), moves, onward));
                        }
                    }
                }
            }
            meter.count(1, 0)?;
        }
        Ok(false)
    }
}
