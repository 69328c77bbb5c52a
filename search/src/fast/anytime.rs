//! The anytime search of each family.

use slidewise_algorithms::{SearchResult, Solution};
use slidewise_core::{Moves, Puzzle};

use super::splice::unproved;
use super::{blocks, corner, graph, tiles};
use crate::engine::families::corner::lower_bound;
use crate::engine::job::Job;

/// Finds a solution no longer than `known`. A board of numbered tiles must be solvable.
/// Without a time limit, no round has more than `most_work`.
pub(crate) fn solve(
    puzzle: &Puzzle,
    known: Option<Solution<Moves>>,
    most_work: u64,
    job: &Job,
) -> SearchResult<Moves> {
    match puzzle {
        Puzzle::Tiles(puzzle) => tiles::solve(puzzle, known, most_work, job).map(Some),
        Puzzle::Blocks(puzzle) => blocks::solve(puzzle, known, most_work, job),
        Puzzle::Corner(puzzle) if !puzzle.is_solvable() => Ok(None),
        Puzzle::Corner(puzzle) => {
            job.monitor.record_strategy("fast");
            job.monitor.record_start_estimate(lower_bound(puzzle, job.plan.metric));
            let found = unproved(Moves::Corner(corner::solve(puzzle)), job.plan.metric);
            Ok(known.into_iter().chain([found]).min_by_key(|solution| solution.length))
        }
        Puzzle::Graph(puzzle) => graph::solve(puzzle, known, most_work, job),
    }
}
