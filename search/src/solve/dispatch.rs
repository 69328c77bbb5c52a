//! From a puzzle to its family, and from the family's solution to a checked one.

use slidewise_algorithms::SearchResult;
use slidewise_core::{Moves, Puzzle};

use crate::engine::families::{blocks, corner, graph};
use crate::engine::job::Job;
use crate::fast;
use crate::puzzles::blocks::estimate::plain_bound;
use crate::puzzles::graph::model::Model;

impl Job<'_> {
    /// Solves a puzzle that the plan was made for, and replays the solution.
    pub(crate) fn solve(&self, puzzle: &Puzzle) -> SearchResult<Moves> {
        let found = self.solve_in_family(puzzle).inspect_err(|_| self.prove_something(puzzle))?;
        Ok(found.map(|solution| self.plan.replayed(puzzle, solution)))
    }

    /// Gives a search that was stopped before it began a bound that takes no search.
    pub(crate) fn prove_something(&self, puzzle: &Puzzle) {
        if self.monitor.lower_bound() == 0 || self.monitor.expanded() == 0 {
            self.monitor.prove_at_least(match puzzle {
                Puzzle::Tiles(tiles) => fast::bound::lower_bound(tiles, self.plan.metric),
                Puzzle::Blocks(blocks) => plain_bound(blocks, self.plan.metric),
                Puzzle::Corner(puzzle) => corner::lower_bound(puzzle, self.plan.metric),
                Puzzle::Graph(graph) => graph::lower_bound(&Model::new(graph, self.plan.metric)),
            });
        }
    }

    fn solve_in_family(&self, puzzle: &Puzzle) -> SearchResult<Moves> {
        Ok(match puzzle {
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
        })
    }
}
