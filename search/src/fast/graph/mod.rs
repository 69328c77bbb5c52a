//! Anytime search of a board with walls, like tiles, several blanks, open cells or another shape.
//!
//! It gives each tile a home, and runs the beam of the tile boards. A complete method finishes what
//! a beam leaves, and takes the boards that are too large for one.

mod construct;
mod homes;
mod macros;
mod setup;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use slidewise_algorithms::{Algorithm, SearchResult, Solution, StopReason};
use slidewise_core::{GraphPuzzle, GraphStep, Metric, Moves, Solvability};

use super::beam::board::BeamBoard;
use super::beam::search::{self as beam, BeamSettings};
use super::beam::work::graph_width;
use super::budget::Rounds;
use super::exact::{self, PROVABLE_GAP};
use super::round;
use super::splice::unproved;
use super::tiles::{FIRST_WORK, last_work};
use super::tries::Tries;
use crate::engine::families::graph::{self, NANOS_PER_NODE};
use crate::engine::families::numberings::{blank_steps, is_full_rectangle, numbered};
use crate::engine::hooks::BeamOrder;
use crate::engine::job::Job;
use crate::engine::plan::Plan;
use crate::puzzles::graph::model::Model;

/// While no beam has reached the goal, the rounds go on up to this work.
const EXTRA_WORK: u64 = 600 << 20;
/// A proof gets one part in so many of a round's work, once the answer is close to the bound.
const PROOF_SHARE: u64 = 4;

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
    let _memory = monitor.reserve(model.bytes())?;
    let distance = graph::lower_bound(&model.of(puzzle, Metric::Step)).into();
    monitor.record_start_estimate(graph::lower_bound(model));
    let attempts = Attempts { model, distance, has_arrived: AtomicBool::new(false), job };
    let Some(mut best) = known.map_or_else(|| attempts.first(), |known| Ok(Some(known)))? else {
        return Ok(None);
    };
    monitor.record_strategy("fast");

    let (last, most) = (last_work(puzzle.tiles().len()).min(most_work), EXTRA_WORK.min(most_work));
    let mut rounds = Rounds::new(FIRST_WORK, last, monitor);
    for number in 0.. {
        let is_lost = attempts.has_beam(most) && !attempts.has_arrived.load(Relaxed);
        let untimed = if is_lost { most } else { last };
        let work = rounds.next_up_to(untimed).filter(|_| best.length > monitor.lower_bound());
        let Some(work) = work else { break };
        // What follows a beam must not cost more than the beam.
        let (has_beam, nodes) = (attempts.has_beam(work), work / NANOS_PER_NODE);
        if has_beam {
            let tries = Tries::of_round(number, work, work > untimed, monitor);
            best = tries
                .improve(best, monitor, &|order, bytes| attempts.one(order, bytes, nodes).ok()?);
        }
        let gap = exact::gap(best.length, monitor);
        if gap > 0 && (gap <= PROVABLE_GAP || !has_beam) {
            let report = job.within(nodes / PROOF_SHARE, |job| {
                job.monitor.report(graph::tableless(model, job))
            });
            monitor.prove_at_least(report.lower_bound);
            best = report.solution().cloned().unwrap_or(best);
        }
    }
    Ok(Some(best))
}

struct Attempts<'a> {
    model: &'a Model,
    /// A lower bound in single steps.
    distance: u64,
    /// Whether a beam has reached the goal.
    has_arrived: AtomicBool,
    job: &'a Job<'a>,
}

impl Attempts<'_> {
    fn has_beam(&self, work: u64) -> bool {
        graph_width(self.model.puzzle.size(), self.model.metric, self.distance, work).is_some()
    }

    /// A try that no node limit cuts short. Where the complete method does not apply, a greedy search
    /// finds a solution or shows that there is none.
    fn first(&self) -> SearchResult<Moves> {
        let (job, mut limits) = (self.job, self.job.monitor.remaining_limits());
        limits.nodes = None;
        let found = job.apart(&limits, |job| {
            let attempts = Attempts { has_arrived: AtomicBool::new(false), job, ..*self };
            attempts.one(BeamOrder { backward: false, variant: 0, work: FIRST_WORK }, 0, u64::MAX)
        });
        let greedy = Job { plan: Plan { algorithm: Algorithm::Greedy, ..job.plan }, ..*job };
        found?.map_or_else(|| graph::solve(&self.model.puzzle, &greedy), |found| Ok(Some(found)))
    }

    /// A beam, and then the complete method with so many `nodes`. Only a whole goal can be searched from.
    fn one(&self, order: BeamOrder, bytes: u64, nodes: u64) -> SearchResult<Moves> {
        let BeamOrder { backward, variant, mut work } = order;
        let inverse = backward.then(|| self.model.puzzle.inverse()).flatten();
        let variant = if backward && inverse.is_none() { !variant } else { variant };
        let (metric, monitor) = (self.model.metric, self.job.monitor);
        let settings = BeamSettings { metric, variant, bytes, monitor };
        let start = inverse.as_ref().unwrap_or(&self.model.puzzle);
        let (model, free) = (&self.model.of(start, metric), homes::free_tiles(start));
        let (sources, mut steps) = (|| homes::sources(model, variant), Vec::new());
        if is_full_rectangle(start)
            && !free.contains(&true)
            && !start.goal().contains(&None)
            && let tiles = numbered(start, &sources())
            && tiles.is_solvable()
        {
            steps = blank_steps(start, &round::solve_forwards(&tiles, settings, work)?);
        } else if self.has_beam(work) {
            let board = BeamBoard::of_graph(start, &sources(), &free);
            let choices = match beam::search(&board, settings, &mut work) {
                Err(StopReason::Memory) => Vec::new(),
                result => result?,
            };
            steps = match board.any_move {
                None => blank_steps(start, &beam::directions(&choices)),
                Some(_) => chosen_steps(model, &choices),
            };
        }
        let mut end = start.clone();
        steps.iter().for_each(|&step| end.step(step).expect("a beam makes legal steps"));
        self.has_arrived.fetch_or(end.is_solved(), Relaxed);
        let steps = self
            .job
            .within(nodes, |job| construct::finish(&model.of(&end, Metric::Step), steps, job))?;
        let back = |step: GraphStep| start.graph().step(step.to, step.from);
        let turned = |steps: Vec<_>| steps.into_iter().rev().map(back).collect();
        let steps = if inverse.is_some() { steps.map(turned) } else { steps };
        Ok(steps.map(|steps| unproved(Moves::Graph(steps), metric)))
    }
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
