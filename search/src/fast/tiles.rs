//! Anytime search of a tile board: a constructive solution, and then rounds that try to beat it.

use slidewise_algorithms::{Solution, StopReason};
use slidewise_core::{Metric, Moves, TilePuzzle};

use super::bound::lower_bound;
use super::budget::Rounds;
use super::splice::unproved;
use super::tries::Tries;
use super::{exact, round};
use crate::engine::hooks::BeamOrder;
use crate::engine::job::Job;

/// The work of a try in the first round.
pub(super) const FIRST_WORK: u64 = 1 << 19;
/// Without a time limit, the work of a try in the last round: for each cell, and at most.
const LAST_WORK: (u64, u64) = (1 << 20, 300 << 20);
/// The work of one step of the constructive method.
const STEP_WORK: u64 = 10;
/// A board of up to this many cells is solved optimally in a few milliseconds.
const TINY_CELLS: usize = 9;

/// Shortens `known`, or a solution of its own. `most_work` caps the rounds if there is no time limit.
pub(super) fn solve(
    puzzle: &TilePuzzle,
    known: Option<Solution<Moves>>,
    most_work: u64,
    job: &Job,
) -> Result<Solution<Moves>, StopReason> {
    let (monitor, metric, size) = (job.monitor, job.plan.metric, puzzle.size());
    monitor.record_strategy("fast");
    monitor.record_start_estimate(lower_bound(puzzle, metric));
    let try_once = |order, bytes| {
        let steps = round::solve(puzzle, order, (metric, bytes), monitor)?;
        Ok(unproved(Moves::Tiles(steps), metric))
    };
    let construct = || try_once(BeamOrder { backward: false, variant: 0, work: 0 }, 0);
    let mut best = known.map_or_else(construct, Ok)?;
    let is_one_line = size.rows() == 1 || size.cols() == 1;
    if is_one_line || size.area() <= TINY_CELLS {
        let shortest = if is_one_line { construct().ok() } else { exact::shortest(puzzle, job) };
        return Ok(shortest.map_or(best, |found| Solution::optimal(found.moves, found.length)));
    }
    let steps = best.moves.count(Metric::Step);
    let Ok(_kept) = monitor.reserve(steps) else { return Ok(best) };

    // Every try repeats the constructive work on what its beam cannot take.
    let first = FIRST_WORK.max(steps as u64 * STEP_WORK);
    let last = last_work(size.area()).min(most_work);
    for (number, work) in Rounds::new(first, last, monitor).enumerate() {
        if best.length <= monitor.lower_bound() {
            break;
        }
        let began = monitor.elapsed();
        let tries = Tries::of_round(number, work, work > last, monitor);
        best = tries.improve(best, monitor, &|order, bytes| try_once(order, bytes).ok());
        let took = monitor.elapsed() - began;
        if let Some(shortest) = exact::try_proof(puzzle, best.length, (work, took), job) {
            return Ok(shortest);
        }
    }
    Ok(best)
}

/// The work of a try in the last round of a run without a time limit.
pub(super) fn last_work(cells: usize) -> u64 {
    (cells as u64 * LAST_WORK.0).min(LAST_WORK.1)
}
