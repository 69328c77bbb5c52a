//! Whether a puzzle can be solved.

use slidewise_algorithms::{Outcome, StopReason};
use slidewise_core::{Puzzle, Solvability};

use crate::engine::Engine;
use crate::engine::options::Options;
use crate::puzzles::error::RequestError;

impl Engine {
    /// Whether a puzzle has a solution. It searches only where no rule, such as parity, decides.
    pub fn is_solvable(
        &self,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Result<Result<bool, StopReason>, RequestError> {
        if let Some(is_solvable) = known_solvability(puzzle) {
            return Ok(Ok(is_solvable));
        }
        Ok(match self.solve(puzzle, &options.without_offer())?.outcome {
            Outcome::Solved(_) => Ok(true),
            Outcome::Unsolvable => Ok(false),
            Outcome::Stopped(reason) => Err(reason),
        })
    }
}

/// Whether a puzzle is solvable, if a rule such as parity decides that without a search.
pub fn known_solvability(puzzle: &Puzzle) -> Option<bool> {
    match puzzle {
        Puzzle::Tiles(puzzle) => Some(puzzle.is_solvable()),
        Puzzle::Blocks(_) => None,
        Puzzle::Corner(puzzle) => Some(puzzle.is_solvable()),
        Puzzle::Graph(puzzle) => match puzzle.solvability() {
            Solvability::Solvable => Some(true),
            Solvability::Unsolvable(_) => Some(false),
            _ => None,
        },
    }
}
