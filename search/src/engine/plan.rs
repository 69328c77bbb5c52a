//! Options that are known to suit a puzzle.

use slidewise_algorithms::shared::problem::Parameters;
use slidewise_algorithms::{Algorithm, Solution};
use slidewise_core::{Metric, Moves, Puzzle};

use crate::puzzles::table::{Basic, HeuristicKind};
use crate::puzzles::tiles::partition::TilePartition;
use crate::puzzles::tiles::tier::Tier;

/// Options that are known to suit a puzzle. What is still `Auto` is settled for each family.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Plan {
    pub(crate) metric: Metric,
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: HeuristicKind,
    pub(crate) tables: Tier,
    pub(crate) partition: Option<TilePartition>,
    pub(crate) parameters: Parameters,
    pub(crate) fast: bool,
}

impl Plan {
    /// Whether a search that runs to its end proves its solution shortest.
    pub(crate) fn is_optimal(&self) -> bool {
        !self.fast && self.algorithm.is_optimal() && self.parameters.weight.is_none_or(|w| w == 1.0)
    }

    /// Whether a search that is stopped answers with its best solution so far.
    pub(crate) fn is_anytime(&self) -> bool {
        self.fast || self.algorithm.chosen().is_some_and(|chosen| chosen.profile().anytime)
    }

    /// The plan for fast solving in the same metric.
    pub(crate) fn as_fast(&self) -> Self {
        Self {
            metric: self.metric,
            algorithm: Algorithm::Auto,
            heuristic: HeuristicKind::Auto,
            tables: Tier::Auto,
            partition: None,
            parameters: Parameters::default(),
            fast: true,
        }
    }

    /// A solution that has been replayed on the plain puzzle, and counted again.
    pub(crate) fn replayed(&self, puzzle: &Puzzle, solution: Solution<Moves>) -> Solution<Moves> {
        let solved = puzzle.replay(&solution.moves).is_ok_and(|end| end.is_solved());
        let length = solution.moves.count(self.metric) as u32;
        // A solution that is not shortest may hold two moves in a row that count as one.
        let counted = length == solution.length || !solution.is_optimal();
        assert!(solved && counted, "internal error: a solution failed its replay");
        Solution::new(solution.moves, length, solution.guarantee)
    }

    /// The heuristic, for a family that has only the basic ones.
    pub(crate) fn basic_heuristic(&self) -> Basic {
        self.heuristic.scope().basic.expect("other heuristics are refused for such a family")
    }
}
