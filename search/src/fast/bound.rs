//! Manhattan distance with linear conflicts on a board of any size, in near-linear time.

use slidewise_algorithms::Cost;
use slidewise_core::{Cell, Metric, TilePuzzle};

/// No solution in `metric` is shorter than this.
pub(crate) fn lower_bound(puzzle: &TilePuzzle, metric: Metric) -> Cost {
    let size = puzzle.size();
    let (mut rows, mut cols) = (Axis::new(size.rows()), Axis::new(size.cols()));
    for (cell, home) in size.cells().zip(puzzle.destinations()) {
        if cell != puzzle.board().blank() {
            let Cell { row, col } = size.cell(home as usize);
            rows.add(cell.row, row, col);
            cols.add(cell.col, col, row);
        }
    }
    let bound = if metric == Metric::Line {
        // Two pushes in a row along one axis are one push or none, so the axes take turns.
        let (vertical, horizontal) = (rows.pushes(), cols.pushes());
        (vertical + horizontal).max((2 * vertical.max(horizontal)).saturating_sub(1))
    } else {
        rows.steps + cols.steps
    };
    Cost::try_from(bound).unwrap_or(Cost::MAX)
}

/// The steps that tiles must take from row to row, or from column to column: their Manhattan
/// distance, and two for each tile that has to leave its own line to let others pass.
struct Axis {
    steps: u64,
    /// For each line, the piles of patience sorting, which finds a longest increasing subsequence
    /// of the tiles that belong in the line. Only those tiles can stay in it.
    runs: Vec<Vec<u32>>,
}

impl Axis {
    fn new(lines: usize) -> Self {
        Self { steps: 0, runs: vec![Vec::new(); lines] }
    }

    /// Adds a tile. The tiles of one line must come in the order in which they stand.
    fn add(&mut self, line: usize, home_line: usize, place: usize) {
        self.steps += line.abs_diff(home_line) as u64;
        if line == home_line {
            let (run, place) = (&mut self.runs[line], place as u32);
            let length = run.partition_point(|&last| last < place);
            if let Some(last) = run.get_mut(length) {
                *last = place;
                self.steps += 2;
            } else {
                run.push(place);
            }
        }
    }

    /// One push moves at most a whole row or column, less the blank.
    fn pushes(&self) -> u64 {
        self.steps.div_ceil((self.runs.len() as u64 - 1).max(1))
    }
}
