//! From a puzzle to its family, and from the family's solution to a checked one.

use slidewise_algorithms::SearchResult;
use slidewise_core::{Moves, Puzzle};

use crate::engine::families::{blocks, corner, graph};
use crate::engine::job::Job;
use crate::fast;

impl Job<'_> {
    /// Solves a puzzle that the plan was made for, and replays the solution.
    pub(crate) fn solve(&self, puzzle: &Puzzle) -> SearchResult<Moves> {
        let solution = match puzzle {
            Puzzle::Tiles(puzzle) if !puzzle.is_solvable() => {
                self.monitor.record_strategy("parity");
                None
            }
            _ if self.plan.fast => fast::anytime::solve(puzzle, None, u64::MAX, self)?,
            Puzzle::Tiles(tiles) => fast::forecast::warn_if_hopeless(tiles, self, || {
                fast::shortcut::solve(tiles, self)
            })?,
            Puzzle::Blocks(puzzle) => blocks::solve(puzzle, self)?,
            Puzzle::Corner(puzzle) => corner::solve(puzzle, self)?,
            Puzzle::Graph(puzzle) => graph::solve(puzzle, self)?,
        };
        Ok(solution.map(|solution| self.plan.replayed(puzzle, solution)))
    }
}
