//! Joining a custom heuristic to an algorithm.

use std::sync::Arc;

use slidewise_algorithms::contracts::workers::WorkerPool;
use slidewise_algorithms::shared::graph::search_graph;
use slidewise_algorithms::shared::problem::Problem;
use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::tuned::batch_astar::batch_astar;
use slidewise_algorithms::{Algorithm, Event, Guarantee, Limits, Outcome, Report};
use slidewise_core::{Moves, Puzzle};

use super::graph::{Id, PositionGraph, START};
use super::heuristic::CustomHeuristic;
use crate::engine::Engine;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::puzzles::error::RequestError;
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::task::{Encoded, Task};
use crate::solve::solvable::known_solvability;

/// With this weight the depth hardly counts, as in a greedy search.
const GREEDY_WEIGHT: f64 = 1000.0;
/// A tile board has at most this many successors beside its parent.
const BRANCHING: usize = 3;

impl Engine {
    /// Solves a puzzle of any family with a heuristic of one's own, on one thread.
    ///
    /// The algorithm is A*, or any other that uses a heuristic and searches from the start only.
    /// Whichever it is, every position that it meets is kept. For speed, implement
    /// [`Heuristic`](crate::Heuristic) on a packed space instead.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use slidewise_search::{CustomHeuristic, Engine, Options};
    ///
    /// let misplaced = CustomHeuristic::new("misplaced", |positions, values| {
    ///     for (position, value) in positions.iter().zip(values) {
    ///         let tiles = position.as_tiles().unwrap().board().tiles().iter().zip(1..);
    ///         *value = tiles.filter(|&(&tile, home)| tile != 0 && tile != home).count() as f64;
    ///     }
    ///     ControlFlow::Continue(())
    /// });
    /// let (puzzle, heuristic) = ("4 1 2/5 0 3".parse()?, misplaced.admissible(true));
    /// let report = Engine::new().solve_with(&puzzle, &heuristic, &Options::new())?;
    /// assert!(report.length() == Some(5) && report.solution().unwrap().is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with(
        &self,
        puzzle: &Puzzle,
        heuristic: &CustomHeuristic,
        options: &Options,
    ) -> Result<Report<Moves>, RequestError> {
        let plan = Plan::new(puzzle, options)?;
        let algorithm = algorithm(&plan)?;
        if known_solvability(puzzle) == Some(false) {
            return self.solve(puzzle, options);
        }
        let limits = match heuristic.is_admissible {
            true => options.limits.clone(),
            false => without_bounds(&options.limits),
        };
        let pool = Arc::new(WorkerPool::new(1, 0));
        let lease = pool.take();
        let monitor = &self.resources.monitor(&limits).in_pool(Arc::clone(&pool), lease.worker());
        let is_greedy = !plan.algorithm.is_optimal();
        let weight = plan.parameters.weight.unwrap_or(if is_greedy { GREEDY_WEIGHT } else { 1.0 });
        // These searches dive, so nobody can guess their next nodes. They take many at a time.
        let nodes = heuristic.batch / BRANCHING;
        let is_batched =
            nodes > 1 && weight > 1.0 && matches!(algorithm, Chosen::AStar | Chosen::Greedy);
        let guessing = (!is_batched && algorithm != Chosen::Beam).then_some(weight);
        let graph = PositionGraph::new(puzzle, plan.metric, heuristic, guessing, monitor, &pool);
        let space = match &graph {
            Ok(space) => space,
            Err(reason) => return Ok(monitor.report(Err(*reason))),
        };
        let problem = Problem {
            space,
            start: &START,
            heuristic: |&id: &Id| space.estimate(id),
            toward_start: &|| Box::new(|_| 0),
        };
        let encoded =
            Encoded { problem, heuristic_name: "", decode: &|path| space.plain_moves(path) };
        let mut found = if is_batched {
            let guarantee =
                if is_greedy { Guarantee::None } else { Guarantee::WithinFactor(weight) };
            let (problem, settings) = (encoded.problem, (nodes, weight, plan.parameters.ties));
            search_graph(
                (space, &START, &problem.heuristic),
                guarantee,
                monitor,
                &mut |search, start| batch_astar(search, start, settings),
            )
            .map(|found| found.map(|solution| solution.map(|path| space.plain_moves(&path))))
        } else {
            Job::new(&self.resources, plan, monitor).search(algorithm).run(encoded)
        };
        if let Ok(Some(solution)) = &mut found {
            let solved = puzzle.replay(&solution.moves).is_ok_and(|end| end.is_solved());
            assert!(solved, "internal error: a solution failed its replay");
            // A solution that is not shortest may hold two moves in a row that count as one.
            solution.length = solution.moves.count(plan.metric) as u32;
        }

        let failure = space.failure();
        let mut report = monitor.report(failure.map_or(found, |failure| Err(failure.reason)));
        report.stats.strategy = format!("{}, {}", algorithm.name(), heuristic.name);
        report.lower_bound = failure.map_or(report.lower_bound, |failure| failure.lower_bound);
        if !heuristic.is_admissible && !puzzle.is_solved() {
            (report.lower_bound, report.refuted_bound) = (0, None);
            if let Outcome::Solved(solution) = &mut report.outcome {
                solution.guarantee = Guarantee::None;
            }
        }
        Ok(report)
    }
}

/// The plan's algorithm, unless something in the plan leaves no room for a custom heuristic.
fn algorithm(plan: &Plan) -> Result<Chosen, RequestError> {
    let &Plan { algorithm, heuristic, .. } = plan;
    let other = match algorithm {
        _ if plan.fast => "fast solving".to_owned(),
        _ if heuristic != HeuristicKind::Auto => format!("heuristic `{heuristic}`"),
        _ if !algorithm.is_informed() => format!("algorithm `{algorithm}`, which uses none"),
        Algorithm::Mm | Algorithm::Nbs | Algorithm::Bae => {
            format!("algorithm `{algorithm}`, which also needs a bound toward the start")
        }
        _ => return Ok(algorithm.chosen().unwrap_or(Chosen::AStar)),
    };
    Err(RequestError::Conflict("a custom heuristic".into(), other))
}

/// Limits whose observer hears of no lower bound.
fn without_bounds(limits: &Limits) -> Limits {
    let given = limits.clone();
    limits.clone().observer(move |event| {
        given.notify(|| match event {
            Event::Search(search) => {
                let mut search = search.clone();
                search.lower_bound = 0;
                Event::Search(search)
            }
            other => other.clone(),
        });
    })
}
