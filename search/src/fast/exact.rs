//! The optimal searches that prove bounds for fast solving of tile boards, and when to try one.

use std::time::Duration;

use slidewise_algorithms::{Algorithm, Cost, Limits, Monitor, Report, Solution};
use slidewise_core::{Metric, Moves, TilePuzzle};

use crate::engine::families::tiles;
use crate::engine::job::Job;
use crate::engine::plan::Plan;
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::tables::has_tables;

/// Without tables, a proof is tried once the answer is this close to the lower bound.
pub(super) const PROVABLE_GAP: Cost = 24;
/// A proof gets one part in so many of a round's time.
const TIME_SHARE: u32 = 8;
/// With more moves than this from each position, a breadth-first search fills the memory within a
/// few layers. Such a board is too large for tables, so IDA* builds none.
const MOST_STORED_PUSHES: u64 = 15;

/// Searches with a monitor of its own, so that it can stop before the whole job does.
pub(super) fn search(puzzle: &TilePuzzle, plan: Plan, limits: &Limits, job: &Job) -> Report<Moves> {
    job.apart(limits, |job| job.monitor.report(tiles::solve(puzzle, &Job { plan, ..*job })))
}

/// An optimal search that needs no tables and runs on one thread, so it ends the same way everywhere.
pub(crate) fn tableless(puzzle: &TilePuzzle, limits: Limits, job: &Job) -> Report<Moves> {
    let (algorithm, heuristic) = match job.plan.metric {
        Metric::Line if pushes(puzzle) > MOST_STORED_PUSHES => {
            (Algorithm::IdaStar, HeuristicKind::Auto)
        }
        Metric::Line => (Algorithm::Bidirectional, HeuristicKind::Auto),
        _ => (Algorithm::IdaStar, HeuristicKind::LinearConflict),
    };
    search(puzzle, Plan { algorithm, heuristic, ..job.plan.as_fast() }, &limits.threads(1), job)
}

/// The expansions of a [`tableless`] search that `work` pays for.
pub(crate) fn expansions(puzzle: &TilePuzzle, metric: Metric, work: u64) -> u64 {
    let area = puzzle.size().area() as u64;
    work / match metric {
        Metric::Line if pushes(puzzle) > MOST_STORED_PUSHES => 4 * pushes(puzzle) * area,
        Metric::Line => 300 + 30 * area,
        _ => 20 + 2 * area,
    }
}

/// The moves from any position in the line metric.
fn pushes(puzzle: &TilePuzzle) -> u64 {
    (puzzle.size().rows() + puzzle.size().cols() - 2) as u64
}

/// Solves a tiny board, whatever the time limit.
pub(super) fn shortest(puzzle: &TilePuzzle, job: &Job) -> Option<Solution<Moves>> {
    let limits = Limits::new().memory(job.monitor.limits().memory_bytes());
    tableless(puzzle, limits, job).solution().cloned()
}

/// How far `length` is above the lower bound. It is 0 once a limit is reached, so no proof begins.
pub(super) fn gap(length: Cost, monitor: &Monitor) -> Cost {
    monitor.poll().map_or(0, |()| length.saturating_sub(monitor.lower_bound()))
}

/// Gives an optimal search its share of a round that took `work` and `time` and ended with
/// `length`. That at least raises the lower bound. A time limit adds a search with the tables that
/// fit the share, and takes nothing away.
pub(super) fn try_proof(
    puzzle: &TilePuzzle,
    length: Cost,
    (work, time): (u64, Duration),
    job: &Job,
) -> Option<Solution<Moves>> {
    let (monitor, metric) = (job.monitor, job.plan.metric);
    let found = |report: Report<Moves>| {
        monitor.prove_at_least(report.lower_bound);
        report.solution().cloned()
    };
    let nodes = expansions(puzzle, metric, work / 2);
    let is_near = (1..=PROVABLE_GAP).contains(&gap(length, monitor));
    let without_tables = || found(tableless(puzzle, job.at_most(nodes), job));
    is_near.then(without_tables).flatten().or_else(|| {
        let mut limits = monitor.remaining_limits().threads(monitor.threads());
        limits.time = Some(limits.time?.min(time / TIME_SHARE));
        let is_worth = gap(length, monitor) > 0 && has_tables(puzzle.size(), metric);
        is_worth.then(|| found(search(puzzle, job.plan, &limits, job)))?
    })
}
