//! An upper bound on the lengths of Rush Hour up to 6×6, for a tenth of the positions.
//!
//! While the columns stand still, the rows are independent. So the positions that differ only by
//! moves along rows form a class, and lie at most one move for each of those cars apart. The search
//! visits one position of each class, and knows a way from there to the goal.

use rustc_hash::FxHashSet;
use slidewise_algorithms::{Cost, contracts::monitor::Meter};
use slidewise_core::{Cell, Floor};

use super::rules::{Position, Rules, Stoppable};
use crate::puzzles::blocks::reach::{bits, flood_bits};

/// One way to put cars on a line. A position has the number of one for each row and then column.
#[derive(Clone)]
struct Pattern {
    /// A bit for each car: twice its first cell, and one more if it is long.
    cars: u64,
    cells: u64,
    /// The same cells down a board that has a byte for each row.
    column: u64,
    /// The patterns that are one step away, and for any blocked cells all that it can reach.
    steps: u64,
    reach: [u64; 64],
}

pub(super) struct Bound {
    patterns: Vec<Pattern>,
    /// For each cell, the patterns that leave it free.
    free: [u64; 6],
    /// For each place, its line and its car. A wall has the last line, and its cell of the board.
    places: Vec<(usize, u64)>,
    walls: u64,
}

impl Bound {
    /// `None` unless the board is small and has no gates, and its cars are the usual ones.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        let (layout, size) = (&rules.layout, rules.layout.puzzle.size());
        let floor =
            |kind| (0..64).filter(move |at| layout.puzzle.floor(Cell::new(at / 8, at % 8)) == kind);
        let is_plain = size.rows().max(size.cols()) <= 6 && floor(Floor::Gate).count() == 0;
        let place = |place| {
            let (at, length) = (size.cell(layout.spot(place).1), layout.cells(place).count());
            match (rules.line(place), length) {
                _ if !is_plain
                    || !rules.is_rush_hour()
                    || layout.metric == slidewise_core::Metric::Step =>
                {
                    None
                }
                (None, 1) => Some((12, 1 << (8 * at.row + at.col))),
                (Some((true, ..)), 2 | 3) => Some((6 + at.col, 1 << (2 * at.row + length - 2))),
                (Some(_), 2 | 3) => Some((at.row, 1 << (2 * at.col + length - 2))),
                _ => None,
            }
        };
        let places = layout.all_places().map(place).collect::<Option<_>>()?;
        let add = |all: u64, car: u64| (all & car == 0 && car < 64).then_some(all | car);
        let cells = |cars| bits(cars).map(|car| [3, 7][car % 2] << (car / 2)).try_fold(0, add);
        let all = Vec::from_iter((0..1 << 10).filter_map(|cars| Some((cars, cells(cars)?))));
        let those = |holds: &dyn Fn(&(u64, u64)) -> bool| {
            (0..all.len()).filter(|&at| holds(&all[at])).map(|at| 1 << at).sum::<u64>()
        };
        let is_step = |a: u64, b: u64| {
            a & !b != 0
                && (a & !b).count_ones() == 1
                && [(a & !b) << 2, (a & !b) >> 2].contains(&(b & !a))
                && b & !a != 0
        };
        let steps = Vec::from_iter(all.iter().map(|from| those(&|to| is_step(from.0, to.0))));
        let pattern = |(at, &(cars, cells)): (usize, &(u64, u64))| {
            let reach = std::array::from_fn(|blocked| {
                let (open, mut reach) = (those(&|to| to.1 & blocked as u64 == 0), 1 << at);
                flood_bits(at, steps[at] & open, |from| steps[from] & open, |to| reach |= 1 << to);
                reach
            });
            Pattern {
                cars,
                cells,
                column: bits(cells).map(|row| 1 << (8 * row)).sum(),
                steps: steps[at],
                reach,
            }
        };
        let (patterns, walls) = (
            all.iter().enumerate().map(pattern).collect(),
            floor(Floor::Wall).map(|at| 1 << at).sum(),
        );
        Some(Self {
            patterns,
            free: std::array::from_fn(|cell| those(&|to| to.1 >> cell & 1 == 0)),
            places,
            walls,
        })
    }

    /// The patterns of a position in five bits each, and its walls.
    fn encode(&self, position: &Position) -> (u64, u64) {
        let mut lines = [0; 13];
        position
            .iter()
            .map(|&at| self.places[at as usize])
            .for_each(|(line, car)| lines[line] |= car);
        let number =
            |cars: &u64| self.patterns.partition_point(|pattern| pattern.cars < *cars) as u64;
        (
            lines[..12].iter().rfold(0, |state, cars| state << 5 | number(cars)),
            self.walls | lines[12],
        )
    }

    /// Whether the sets of these goals, which have the same pieces, may hold a position of `length`.
    pub(super) fn allows(
        &self,
        length: Cost,
        goal: &Position,
        starts: impl Iterator<Item = Position>,
        meter: &mut Meter,
    ) -> Stoppable<bool> {
        let number = |state: u64, line: usize| (state >> (5 * line) & 31) as usize;
        let line = |state, line| &self.patterns[number(state, line)];
        let reach = |at: usize, row, blocked: u64| {
            self.patterns[at].reach[(blocked >> (8 * row) & 63) as usize]
        };
        let class = |state: u64, blocked| {
            let first = |row| u64::from(reach(number(state, row), row, blocked).trailing_zeros());
            (0..6).fold(state >> 30, |key, row| key << 5 | first(row))
        };
        let (goal, mut seen, mut queue, mut next) =
            (self.encode(goal).0, FxHashSet::default(), Vec::new(), 0);
        let goal_lines: u64 =
            (0..12).filter(|&at| number(goal, at) != 0).map(|at| 31 << (5 * at)).sum();
        for (state, walls) in starts.map(|start| self.encode(&start)) {
            let blocked =
                (0..6).fold(walls, |cells, col| cells | line(state, 6 + col).column << col);
            queue.extend(seen.insert(class(state, blocked)).then_some((state, blocked, 0, None)));
        }
        seen.reserve(8 * queue.len());
        let cars = |state, row| line(state, row).cars.count_ones();
        let within: Cost =
            queue.first().map_or(0, |first| (0..6).map(|row| cars(first.0, row)).sum());
        // `onward` is the step that would go on with the last slide, and so costs no move.
        while let Some(&(state, blocked, moves, onward)) = queue.get(next) {
            if moves + within >= length {
                return Ok(true);
            }
            for col in 0..6 {
                let (old, from) = (number(state, 6 + col), line(state, 6 + col));
                for new in bits(from.steps) {
                    let row = (self.patterns[new].cells & !from.cells).trailing_zeros() as usize;
                    let after = blocked ^ (from.column ^ self.patterns[new].column) << col;
                    let (own, is_wall) = (number(state, row), after & !blocked == 0);
                    let mut ways =
                        if is_wall { 0 } else { reach(own, row, blocked) & self.free[col] };
                    while ways != 0 {
                        let way = if ways >> own & 1 == 1 { own } else { ways.ilog2() as usize };
                        ways &= !reach(way, row, after);
                        let child = state
                            ^ ((old ^ new) as u64) << (30 + 5 * col)
                            ^ ((own ^ way) as u64) << (5 * row);
                        if seen.insert(class(child, after)) {
                            let step = if new > old { 1 } else { -1 };
                            let slide = Cost::from(onward != Some((col as u8, row as i8, step)));
                            let moves = moves + slide + Cost::from(way != own) * cars(state, row);
                            let known = (moves, Some((col as u8, row as i8 + step, step)));
                            let (moves, onward) =
                                if child & goal_lines == goal { (0, None) } else { known };
                            queue.push((child, after, moves, onward));
                        }
                    }
                }
            }
            next += 1;
            meter.count(1, 0)?;
        }
        Ok(false)
    }
}
