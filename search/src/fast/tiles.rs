//! Anytime search of a tile board: a constructive solution, and then rounds that try to beat it.

use std::sync::Mutex;

use slidewise_algorithms::platform::threads::{self, lock};
use slidewise_algorithms::{Monitor, Solution, StopReason};
use slidewise_core::{Metric, Moves, TilePuzzle};

use super::beam::BeamSettings;
use super::bound::lower_bound;
use super::budget::{Budget, Rounds};
use super::splice::unproved;
use super::{exact, round};
use crate::engine::job::Job;

/// The work of a try in the first round.
pub(super) const FIRST_WORK: u64 = 1 << 19;
/// Without a time limit, the work of a try in the last round: for each cell, and at most.
const LAST_WORK: (u64, u64) = (1 << 20, 300 << 20);
/// The work of one step of the constructive method.
const STEP_WORK: u64 = 10;
/// After this many rounds, every try perturbs the evaluation function.
const PLAIN_ROUNDS: usize = 6;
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
    let settings = BeamSettings { metric, variant: 0, bytes: 0, monitor };
    let construct = || {
        let steps = round::solve(puzzle, settings, Budget { work: 0 })?;
        Ok(unproved(Moves::Tiles(steps), metric))
    };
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
    for (number, budget) in Rounds::new(first, last, monitor).enumerate() {
        if best.length <= monitor.lower_bound() {
            break;
        }
        let began = monitor.elapsed();
        let try_once = &|settings, is_backward| {
            let solve = if is_backward { round::solve_backwards } else { round::solve };
            Ok(Some(Moves::Tiles(solve(puzzle, settings, budget)?)))
        };
        if let Some(found) = tries(try_once, settings, (number, budget.work > last)) {
            best = std::cmp::min_by_key(best, found, |solution| solution.length);
        }
        let took = monitor.elapsed() - began;
        if let Some(shortest) = exact::try_proof(puzzle, best.length, (budget.work, took), job) {
            return Ok(shortest);
        }
    }
    Ok(best)
}

/// The work of a try in the last round of a run without a time limit.
pub(super) fn last_work(cells: usize) -> u64 {
    (cells as u64 * LAST_WORK.0).min(LAST_WORK.1)
}

/// One try, which goes backwards if the flag is set.
pub(super) type Try<'a> =
    dyn Fn(BeamSettings<'a>, bool) -> Result<Option<Moves>, StopReason> + Sync + 'a;

/// The best of one round's tries, half of which go backwards. The better of two independent beams is
/// shorter than one of twice the width, so each core runs its own.
pub(super) fn tries<'a>(
    try_once: &Try<'a>,
    settings: BeamSettings<'a>,
    (round, is_late): (usize, bool),
) -> Option<Solution<Moves>> {
    let monitor: &Monitor = settings.monitor;
    let (pool, _) = monitor.pool();
    // The rounds of a run without a time limit must not depend on the cores.
    let most = if is_late { usize::MAX } else { 2 };
    let helpers = std::iter::from_fn(|| pool.try_take().filter(|l| l.worker().remote().is_none()));
    let helpers: Vec<_> = helpers.take(most - 1).collect();
    let (threads, count) = (helpers.len() + 1, helpers.len().max(1) + 1);
    let bytes = monitor.free_memory() / 4 * 3 / count as u64;

    let best = Mutex::new(None::<(Solution<Moves>, usize)>);
    // A try that is stopped leaves the results of the others.
    let _ = threads::try_for_each(threads, 0..count, |number| {
        // Late rounds may be no wider than earlier ones, and must not repeat them.
        let variant = (number / 2 + (round.saturating_sub(PLAIN_ROUNDS) << 16)) as u64;
        let settings = BeamSettings { variant, bytes, ..settings };
        let Ok(Some(moves)) = try_once(settings, number % 2 == 1) else { return Ok(()) };
        let found = unproved(moves, settings.metric);
        let mut best = lock(&best);
        if best.as_ref().is_none_or(|(best, its)| (found.length, number) < (best.length, *its)) {
            *best = Some((found, number));
        }
        Ok::<_, StopReason>(())
    });
    lock(&best).take().map(|(solution, _)| solution)
}
