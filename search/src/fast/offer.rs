//! An upper bound for an optimal search that has been stopped: the best solution to be had at once.
//!
//! The search's time and nodes are used up by then, so this does a small, fixed amount of work.
//! It gives up soon after a time limit or a cancellation.

use slidewise_algorithms::{Cost, Solution};
use slidewise_core::{Moves, Puzzle};

use super::anytime;
use super::blocks::position_cost;
use crate::engine::job::Job;

/// The work of the last round, and of an optimal search for a hint.
pub(crate) const WORK: u64 = 12 << 20;
/// A block puzzle gets this many expansions, divided by its pieces.
const PIECE_NODES: u64 = 4 << 20;
/// The successors allowed, times the cost of one. On an open board one expansion can have a
/// million.
const SUCCESSOR_WORK: u64 = 128 << 20;
/// A solution has about cells × (rows + columns) steps. More than these take too long to write
/// down.
const MAX_STEPS: usize = 1 << 24;

/// The best solution that can be had at once, if any can.
pub(crate) fn at_once(puzzle: &Puzzle, lower_bound: Cost, job: &Job) -> Option<Solution<Moves>> {
    let size = puzzle.size();
    let is_quick = size.area().saturating_mul(size.rows() + size.cols()) <= MAX_STEPS;
    let limits = job.monitor.side_limits();
    let limits = match puzzle {
        Puzzle::Tiles(tiles) if is_quick && tiles.is_solvable() => limits,
        Puzzle::Corner(corner) if is_quick && corner.is_solvable() => limits,
        Puzzle::Blocks(blocks) => {
            let cost = position_cost(blocks);
            limits.nodes(PIECE_NODES / cost).generated(SUCCESSOR_WORK / cost)
        }
        Puzzle::Graph(graph) => limits.generated(SUCCESSOR_WORK / graph.tiles().len() as u64),
        _ => return None,
    };
    let monitor = &job.resources.monitor(&limits);
    monitor.prove_at_least(lower_bound);
    let job = Job::new(job.resources, job.plan.as_fast(), monitor);
    let found = anytime::solve(puzzle, None, WORK, &job).ok()??;
    monitor.report(Ok(Some(job.plan.replayed(puzzle, found)))).solution().cloned()
}
