//! Anytime search of a board with walls, like tiles, several blanks, open cells or another shape.
//!
//! It gives each tile a home, and runs the beam of the tile boards. A complete method finishes what
//! a beam leaves, and takes the boards that are too large for one.

mod construct;
mod homes;
mod macros;
mod setup;

use slidewise_algorithms::{Algorithm, Cost, SearchResult, Solution, StopReason};
use slidewise_core::{GraphPuzzle, GraphStep, Moves, Solvability};

use super::beam::{self, BeamSettings};
use super::board::BeamBoard;
use super::budget::{Budget, LATE_GROWTH, Rounds};
use super::round;
use super::splice::unproved;
use super::tiles::{FIRST_WORK, last_work, tries};
use crate::engine::families::graph::{self, NANOS_PER_NODE};
use crate::engine::families::numberings::{blank_steps, is_full_rectangle, numbered};
use crate::engine::job::Job;
use crate::engine::plan::Plan;
use crate::puzzles::graph::model::Model;

/// While no beam has reached the goal, the rounds go on to this many times the usual work.
const EXTRA_WORK: u64 = 32;
/// A proof gets one part in so many of a round's work, once the answer is this close to the bound.
const PROOF_SHARE: u64 = 4;
const PROVABLE_GAP: Cost = 24;

/// Shortens `known`, or a solution of its own. `most_work` caps the rounds if there is no time limit.
pub(super) fn solve(
    puzzle: &GraphPuzzle,
    known: Option<Solution<Moves>>,
    most_work: u64,
    job: &Job,
) -> SearchResult<Moves> {
    let (monitor, metric) = (job.monitor, job.plan.metric);
    if let Solvability::Unsolvable(_) = puzzle.solvability() {
        return graph::solve(puzzle, job);
    }
    let model = &Model::new(puzzle, metric);
    let bound = graph::lower_bound(model);
    monitor.record_start_estimate(bound);
    let settings = BeamSettings { metric, variant: 0, bytes: 0, monitor };
    let Some(mut best) = known.map_or_else(|| first_solution(puzzle, settings, job), |s| Ok(Some(s)))?
    else {
        return Ok(None);
    };
    monitor.record_strategy("fast");

    let last = last_work(puzzle.tiles().len()).min(most_work);
    let (mut has_arrived, most) = (false, last.saturating_mul(EXTRA_WORK).min(most_work));
    let extra = std::iter::successors(Some(last * LATE_GROWTH), |work| Some(work * LATE_GROWTH));
    let extra = extra.take_while(|&work| work <= most).map(|work| Budget { work });
    for (number, budget) in Rounds::new(FIRST_WORK, last, monitor).chain(extra).enumerate() {
        let has_beam = beam::width(puzzle.size(), metric, bound.into(), budget.work).is_some();
        let is_late = budget.work > if has_arrived || !has_beam { last } else { most };
        if monitor.poll().is_err() || is_late && monitor.limits().time.is_none() || best.length <= monitor.lower_bound() {
            break;
        }
        let try_once = &|settings, is_backward| {
            let (steps, end) = search(puzzle, settings, budget, is_backward)?;
            Ok(end.is_solved().then_some(Moves::Graph(steps)))
        };
        if let Some(found) = tries(try_once, settings, (number, is_late)) {
            best = std::cmp::min_by_key(best, found, |solution| solution.length);
            has_arrived = true;
        }
        if monitor.poll().is_ok() && (!has_beam || best.length <= monitor.lower_bound() + PROVABLE_GAP) {
            let mut limits = monitor.remaining_limits();
            limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(budget.work / PROOF_SHARE / NANOS_PER_NODE));
            let report = job.apart(&limits, |job| job.monitor.report(graph::tableless(model, job)));
            monitor.prove_at_least(report.lower_bound);
            best = report.solution().cloned().unwrap_or(best);
        }
    }
    Ok(Some(best))
}

/// What the complete method makes of a narrow beam's end. No node limit cuts it short. Where that
/// method does not apply, a greedy search finds a solution or shows that there is none.
fn first_solution(puzzle: &GraphPuzzle, settings: BeamSettings, job: &Job) -> SearchResult<Moves> {
    let mut limits = job.monitor.remaining_limits();
    limits.nodes = None;
    let steps = job.apart(&limits, |job| {
        let (settings, budget) = (BeamSettings { monitor: job.monitor, ..settings }, Budget { work: FIRST_WORK });
        let (steps, end) = search(puzzle, settings, budget, false)?;
        construct::finish(&end, steps, job)
    });
    if let Some(steps) = steps? {
        return Ok(Some(unproved(Moves::Graph(steps), settings.metric)));
    }
    graph::solve(puzzle, &Job { plan: Plan { algorithm: Algorithm::Greedy, ..job.plan }, ..*job })
}

/// The steps of one try, and the position that they lead to. Only a whole goal can be searched from.
fn search(
    puzzle: &GraphPuzzle,
    mut settings: BeamSettings,
    mut budget: Budget,
    is_backward: bool,
) -> Result<(Vec<GraphStep>, GraphPuzzle), StopReason> {
    let inverse = puzzle.inverse().filter(|_| is_backward);
    if is_backward && inverse.is_none() {
        settings.variant = !settings.variant;
    }
    let start = inverse.as_ref().unwrap_or(puzzle);
    let model = &Model::new(start, settings.metric);
    let (free, distance) = (homes::free_tiles(start), graph::lower_bound(model).into());
    let has_beam = beam::width(start.size(), settings.metric, distance, budget.work).is_some();
    let mut steps = Vec::new();
    let sources = || homes::sources(model, settings.variant);
    if is_full_rectangle(start)
        && !free.contains(&true)
        && !start.goal().contains(&None)
        && let tiles = numbered(start, &sources())
        && tiles.is_solvable()
    {
        steps = blank_steps(start, &round::solve(&tiles, settings, budget)?);
    } else if has_beam {
        let board = BeamBoard::of_graph(start, &sources(), &free);
        let choices = beam::search(&board, settings, &mut budget)?;
        steps = match board.any_move {
            None => blank_steps(start, &beam::directions(&choices)),
            Some(_) => chosen_steps(model, &choices),
        };
    }
    if inverse.is_some() {
        steps = steps.iter().rev().map(|step| puzzle.graph().step(step.to, step.from)).collect();
    }
    // A backward beam that fell short leaves steps that do not begin at the start.
    let mut end = puzzle.clone();
    let is_legal = steps.iter().all(|&step| end.step(step).is_ok());
    Ok(if is_legal { (steps, end) } else { (Vec::new(), puzzle.clone()) })
}

/// The steps of moves that are given by their numbers among the legal ones.
fn chosen_steps(model: &Model, choices: &[usize]) -> Vec<GraphStep> {
    let mut position = model.puzzle.clone();
    let steps = choices.iter().flat_map(|&choice| {
        let steps = position.moves(model.metric).nth(choice).expect("the beam chose a move");
        steps.iter().for_each(|&step| position.step(step).expect("the move is legal"));
        steps
    });
    steps.collect()
}
