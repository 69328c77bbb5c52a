//! Choosing the search for a corner puzzle.

use slidewise_algorithms::shared::problem::Profile;
use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::{Cost, Heuristic, SearchResult, Solution};
use slidewise_core::{CornerPuzzle, Metric, Moves};

use crate::engine::job::Job;
use crate::puzzles::corner::bound::CornerBound;
use crate::puzzles::corner::construct::construct;
use crate::puzzles::corner::encode::{encode, unpacked};
use crate::puzzles::error::RequestError;
use crate::puzzles::table::Basic;

/// With more blanks, one state has so many moves that a search could not keep to its limits.
const MAX_BLANKS: usize = 1000;

pub(crate) fn check(puzzle: &CornerPuzzle) -> Result<(), RequestError> {
    match puzzle.blanks().len() {
        0..=MAX_BLANKS => Ok(()),
        blanks => Err(RequestError::TooLarge(format!(
            "it has {blanks} blanks, and the most is {MAX_BLANKS}"
        ))),
    }
}

/// No solution is shorter than this, which takes no search.
pub(crate) fn lower_bound(puzzle: &CornerPuzzle, metric: Metric) -> Cost {
    let (space, start) = unpacked(puzzle, metric);
    CornerBound.estimate(&space, &start)
}

pub(crate) fn solve(puzzle: &CornerPuzzle, job: &Job) -> SearchResult<Moves> {
    let (metric, algorithm, heuristic) =
        (job.plan.metric, job.plan.algorithm.chosen(), job.plan.basic_heuristic());
    if !puzzle.is_solvable() {
        job.monitor.record_strategy("tiles in one line cannot pass each other");
        return Ok(None);
    }
    if (algorithm, heuristic) == (None, Basic::Best)
        && let Some(moves) = construct(puzzle).map(Moves::Corner)
    {
        // The construction is called shortest only because it meets a lower bound.
        let bound = lower_bound(puzzle, metric);
        if moves.count(metric) == bound as usize {
            job.monitor.record_strategy("construction, which meets the lower bound");
            job.monitor.record_start_estimate(bound);
            return Ok(Some(Solution::optimal(moves, bound)));
        }
    }
    let algorithm = algorithm.unwrap_or(Chosen::AStar);
    let heuristic = match algorithm.profile() {
        Profile { informed: false, .. } => Basic::Zero,
        Profile { needs_consistency: true, .. } if heuristic == Basic::Best => Basic::Manhattan,
        _ => heuristic,
    };
    encode(puzzle, metric, heuristic, job.search(algorithm))
}
