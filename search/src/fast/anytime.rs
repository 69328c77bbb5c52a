//! The anytime search of each family.

use slidewise_algorithms::{Algorithm, SearchResult, Solution, StopReason};
use slidewise_core::{Moves, Puzzle};

use super::splice::unproved;
use super::{blocks, corner, tiles};
use crate::engine::families::graph;
use crate::engine::job::Job;
use crate::engine::plan::Plan;
use crate::puzzles::table::HeuristicKind;

/// The expansions of each search of a graph puzzle, which has no method of its own.
const GRAPH_NODES: u64 = 50_000;

/// Finds a solution no longer than `known`. A tile board or a corner puzzle must be solvable.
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
        Puzzle::Corner(puzzle) => {
            let found = unproved(Moves::Corner(corner::solve(puzzle)), job.plan.metric);
            Ok(known.into_iter().chain([found]).min_by_key(|solution| solution.length))
        }
        Puzzle::Graph(puzzle) => {
            let mut best = known;
            for algorithm in [Algorithm::Greedy, Algorithm::Anytime] {
                let plan = Plan { algorithm, heuristic: HeuristicKind::Manhattan, ..job.plan };
                let search = || graph::solve(puzzle, &Job { plan, ..*job });
                match job.monitor.attempt(GRAPH_NODES, search) {
                    Ok(Some(None)) => return Ok(None),
                    Ok(Some(found)) => {
                        best = found.into_iter().chain(best).min_by_key(|s| s.length)
                    }
                    Ok(None) | Err(_) => {}
                }
            }
            best.map(Some).ok_or(StopReason::Nodes)
        }
    }
}
