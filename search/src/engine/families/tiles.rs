//! Choosing the search and the tables for a tile board.

use std::ops::ControlFlow;

use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::{Algorithm, Cost, SearchResult, Solution, StopReason};
use slidewise_core::{Board, Metric, Moves, TilePuzzle};

use super::deepening::{self, Advice};
use super::partition_trial::first_pair;
use super::tile_tiers::TileTiers;
use crate::engine::job::{EachSolution, Job};
use crate::engine::plan::Plan;
use crate::puzzles::error::RequestError;
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::encode::Encoding;
use crate::puzzles::tiles::numbered::MAX_AREA;
use crate::puzzles::tiles::tables::has_tables;
use crate::puzzles::tiles::tier::Tier;

pub(crate) fn check(goal: &Board, plan: &Plan) -> Result<(), RequestError> {
    let &Plan { metric, heuristic, partition, .. } = plan;
    let (size, scope) = (goal.size(), heuristic.scope());
    if heuristic == HeuristicKind::Pdb && !has_tables(size, metric) {
        Err(RequestError::NoTables { size, metric })
    } else if metric == Metric::Line && !scope.line_metric {
        Err(RequestError::Unsound { heuristic, metric })
    } else if metric == Metric::Line && partition.is_some() {
        Err(RequestError::Conflict(
            "a partition, whose tables add up,".into(),
            "the line metric".into(),
        ))
    } else if size.rows().max(size.cols()) > scope.max_side {
        Err(RequestError::HeuristicSize { heuristic, most: scope.max_side, size })
    } else {
        partition.map_or(Ok(()), |partition| partition.check(goal).map_err(RequestError::Partition))
    }
}

/// Solves a board that is known to be solvable.
pub(crate) fn solve(puzzle: &TilePuzzle, job: &Job) -> SearchResult<Moves> {
    if let Some(solution) = look_up(puzzle, job) {
        return job.monitor.check().map(|()| Some(solution));
    }
    let auto = if job.plan.heuristic == HeuristicKind::None {
        Chosen::Bidirectional
    } else {
        Chosen::IdaStar
    };
    let algorithm = job.plan.algorithm.chosen().unwrap_or(auto);
    if algorithm.profile().same_moves_with_any_heuristic {
        return deepening::solve(puzzle, algorithm, job, &mut |_| Ok(Advice::Search));
    }
    TileTiers::new(puzzle, job, algorithm.profile(), None)
        .run(|encoding| encoding.run(job.search(algorithm)))
}

/// Reads the solution that IDA* would find from a table of all distances, if the search is left to
/// the engine. A node limit or a trace must meet the same search whatever was solved before.
fn look_up(puzzle: &TilePuzzle, job: &Job) -> Option<Solution<Moves>> {
    let Job { plan, monitor, resources, .. } = job;
    let is_free = (plan.algorithm, plan.heuristic) == (Algorithm::Auto, HeuristicKind::Auto);
    if !is_free
        || puzzle.size().area() > MAX_AREA
        || monitor.limits().nodes.is_some()
        || monitor.is_tracing()
    {
        return None;
    }
    let board = resources.tiles.board(puzzle.goal(), plan.metric, None);
    let steps = board.all_distances(monitor)?.solution(puzzle, &board.grid);
    let length = steps.len() as Cost;
    monitor.record_strategy("all distances");
    monitor.record_start_estimate(length);
    Some(Solution::optimal(Moves::Tiles(steps), length))
}

/// Visits every shortest solution of a board, in move order. They have `bound` moves.
pub(crate) fn all_solutions(
    puzzle: &TilePuzzle,
    bound: Cost,
    job: &Job,
    visit: &mut dyn FnMut(Moves) -> ControlFlow<()>,
) -> Result<(), StopReason> {
    if bound == 0 {
        let _only_one = visit(Moves::Tiles(Vec::new()));
        return Ok(());
    }
    // Stronger tables start again, and meet the same solutions in the same order.
    let (mut visited, monitor) = (0u64, job.monitor);
    TileTiers::new(puzzle, job, Chosen::IdaStar.profile(), None).run(|encoding| {
        let mut met = 0;
        let visit = &mut |moves| {
            met += 1;
            if met <= visited {
                return ControlFlow::Continue(());
            }
            visited = met;
            visit(moves)
        };
        first_pair(Encoding { keep_all_solutions: true, ..encoding }, job)?.run(EachSolution {
            bound,
            monitor,
            visit,
        })
    })
}

/// Makes ready the tables of the plan's tier for a goal, or the small and large ones if it names none.
pub(crate) fn build_tables(goal: &Board, job: &Job) -> Result<(), StopReason> {
    let all = &job.resources.tiles;
    let board = all.board(goal, job.plan.metric, job.plan.partition);
    let tiers = match job.plan.tables {
        Tier::Auto if job.plan.partition.is_some() => vec![Tier::Small],
        Tier::Auto => vec![Tier::Small, Tier::Large],
        tier => vec![tier],
    };
    tiers.into_iter().try_for_each(|tier| all.tables(&board, tier, job.monitor).map(drop))
}
