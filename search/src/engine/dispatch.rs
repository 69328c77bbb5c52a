//! From a puzzle to its family, and from the family's solution to a checked one.

use slidewise_core::{Moves, Puzzle, PuzzleView};

use super::families::blocks;
use super::families::corner;
use super::families::graph;
use super::job::Job;
use crate::fast;
use slidewise_algorithms::contracts::outcome::SearchResult;

impl Job<'_> {
    /// Solves a puzzle that the plan was made for, and replays the solution.
    pub(crate) fn solve(&self, puzzle: &Puzzle) -> SearchResult<Moves> {
        let solution = match puzzle.view() {
            PuzzleView::Tiles(puzzle) if !puzzle.is_solvable() => {
                self.monitor.record_strategy("parity");
                None
            }
            _ if self.plan.fast => fast::anytime::solve(puzzle, None, u64::MAX, self)?,
            PuzzleView::Tiles(tiles) => fast::forecast::warn_if_hopeless(tiles, self, || {
                fast::shortcut::solve(tiles, self)
            })?,
            PuzzleView::Blocks(puzzle) => blocks::solve(puzzle, self)?,
            PuzzleView::Corner(puzzle) => corner::solve(puzzle, self)?,
            PuzzleView::Graph(puzzle) => graph::solve(puzzle, self)?,
        };
        Ok(solution.map(|solution| self.plan.replayed(puzzle, solution)))
    }
}
