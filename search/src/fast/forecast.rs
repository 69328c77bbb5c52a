//! Predicting the size of IDA*'s search tree, to tell whether an optimal search will ever end.
//!
//! The iterations of IDA* grow by a steady factor, and the last one has the length of the shortest
//! solution. A brief search shows the size of an early one, and fast solving nearly gives that length.

use std::time::Duration;

use slidewise_algorithms::{Algorithm, Cost, SearchResult, StopReason};
use slidewise_core::{Metric, Moves, Puzzle, Size, TilePuzzle};

use super::bound::lower_bound;
use super::{exact, tiles};
use crate::engine::job::Job;
use crate::engine::plan::Plan;
use crate::puzzles::tiles::tables::has_tables;

/// The expansions of about an hour, and of several days.
const HOURS: f64 = 5e10;
const NEVER: f64 = 3e12;
/// The work of the brief search, and of the solutions that give the length: a rough one, and if
/// that leaves doubt, a good one.
const BRIEF_WORK: u64 = 1 << 21;
const SOLUTION_WORK: [u64; 2] = [1 << 22, 1 << 25];
/// The share of its length by which each of these is taken to exceed the shortest.
const EXCESS: [f64; 2] = [0.07, 0.03];
/// A board whose tiles need fewer steps than this is never called hopeless.
const FAR: Cost = 64;
/// A search that is limited to less is not held up by a forecast.
const WORTH_A_FORECAST: (Duration, u64) = (Duration::from_millis(100), 100_000);
/// A board that looks hopeless still gets this many expansions, divided by about its cells.
const HOPEFUL_WORK: u64 = 60_000_000;

/// Runs the optimal `search` of a solvable board, with a note if that will take very long. Where
/// there are no tables and the user has made no preparations for a long search, it stops instead.
pub(crate) fn warn_if_hopeless(
    puzzle: &TilePuzzle,
    job: &Job,
    search: impl Fn() -> SearchResult<Moves>,
) -> SearchResult<Moves> {
    let (monitor, size) = (job.monitor, puzzle.size());
    let (limits, has_tables) = (monitor.limits(), has_tables(size, job.plan.metric));
    let is_brief = limits.time.is_some_and(|time| time < WORTH_A_FORECAST.0)
        || limits.nodes.is_some_and(|nodes| nodes < WORTH_A_FORECAST.1);
    let ahead = if is_brief || !job.plan.is_optimal() || job.plan.is_anytime() {
        0.0
    } else {
        work_ahead(puzzle, job)
    };
    if ahead >= NEVER && !has_tables {
        if let Some(found) = monitor.attempt(HOPEFUL_WORK / (size.area() as u64 + 30), &search)? {
            return Ok(found);
        }
        let is_prepared =
            limits.time.is_some() || limits.nodes.is_some() || job.hooks.journal.is_some();
        if job.plan.algorithm == Algorithm::Auto && !is_prepared {
            return Err(StopReason::Hopeless);
        }
    }
    if ahead >= HOURS {
        let outlook =
            if ahead >= NEVER { "is unlikely ever to end" } else { "can take hours or more" };
        monitor.note(format!(
            "an optimal search of this board {outlook}; option `fast` solves it at once"
        ));
    }
    search()
}

/// Whether the optimal search of a solvable puzzle is most unlikely to end within its time limit,
/// or without one within seconds. The forecast can be off a hundredfold.
pub(crate) fn is_out_of_reach(puzzle: &Puzzle, job: &Job) -> bool {
    let hours = job.monitor.limits().time.unwrap_or_default().as_secs_f64() / 3600.0;
    puzzle.as_tiles().is_some_and(|tiles| work_ahead(tiles, job) > HOURS * (100.0 * hours).max(1.0))
}

/// Estimates very roughly the expansions of an optimal search with the best tables that there are.
fn work_ahead(puzzle: &TilePuzzle, job: &Job) -> f64 {
    let (size, metric) = (puzzle.size(), job.plan.metric);
    let quick_cells = if metric == Metric::Line { 16 } else { 20 };
    if size.area() <= quick_cells || size.rows().min(size.cols()) == 1 {
        return 0.0;
    }
    let steps = lower_bound(puzzle, Metric::Step);
    // The solution of a large, mixed board would take long to find, and tell nothing new.
    if steps > 2000 {
        return f64::INFINITY;
    }
    let limits = job.monitor.side_limits();
    let monitor = &job.resources.monitor(&limits);
    let job = &Job::new(job.resources, job.plan.as_fast(), monitor);

    let nodes = exact::expansions(puzzle, metric, BRIEF_WORK).max(1);
    let plan = Plan { algorithm: Algorithm::IdaStar, ..job.plan };
    let brief = exact::search(puzzle, plan, &limits.nodes(nodes), job);
    if brief.solution().is_some() {
        return 0.0;
    }
    let (growth, gain) = growth_and_gain(size, metric);
    let reached = brief.lower_bound + if has_tables(size, metric) { gain } else { 0 };
    let mut ahead = 0.0;
    for (work, excess) in SOLUTION_WORK.into_iter().zip(EXCESS) {
        let Ok(solution) = tiles::solve(puzzle, None, work, job) else { break };
        let moves = f64::from(solution.length) * (1.0 - excess) - f64::from(reached);
        ahead = (0..moves as u8).fold(nodes as f64, |nodes, _| nodes * growth);
        if ahead < HOURS {
            break;
        }
    }
    // On a large board a fast solution can be far too long, so a short way gets the benefit of the doubt.
    if steps < FAR { ahead.min(HOURS) } else { ahead }
}

/// The factor by which an iteration grows with each move of its bound, and the moves that tables
/// are worth. Those for 5×5 fit the published node counts of Korf and Felner's boards; the others
/// are rough.
pub(super) fn growth_and_gain(size: Size, metric: Metric) -> (f64, Cost) {
    match size.rows().min(size.cols()) {
        _ if metric == Metric::Line => ((((size.rows() - 1) * (size.cols() - 1)) as f64).sqrt(), 4),
        2 => (1.9, 16),
        3 => (2.4, 10),
        4 => (2.6, 6),
        5 => (2.8, 4),
        _ => (3.1, 0),
    }
}
