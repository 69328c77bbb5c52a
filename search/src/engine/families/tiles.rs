//! Choosing the search and the tables for a tile board.

use std::ops::ControlFlow;

use slidewise_core::{Board, Metric, Moves, TilePuzzle};

use super::deepening;
use super::escalation::Escalation;
use super::partition_trial::first_pair;
use crate::engine::hooks::Strength;
use crate::engine::job::{EachSolution, Job};
use crate::engine::plan::Plan;
use crate::puzzles::error::RequestError;
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::encode::Encoding;
use crate::puzzles::tiles::tables::has_tables;
use crate::puzzles::tiles::tier::Tier;
use slidewise_algorithms::contracts::outcome::{SearchResult, Solution, StopReason};
use slidewise_algorithms::contracts::space::Cost;
use slidewise_algorithms::table::Chosen;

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
    let auto = if job.plan.heuristic == HeuristicKind::None {
        Chosen::Bidirectional
    } else {
        Chosen::IdaStar
    };
    let algorithm = job.plan.algorithm.chosen().unwrap_or(auto);
    if algorithm.profile().same_moves_with_any_heuristic {
        return deepening::solve(puzzle, algorithm, job, &mut |_| Ok(None));
    }
    Escalation::new(puzzle, job, algorithm.profile(), Strength::Tableless)
        .run(|_, encoding| encoding.run(job.search(algorithm)))
}

/// Visits every shortest solution of a board, given the `first`, in move order, and returns their length.
pub(crate) fn all_solutions(
    puzzle: &TilePuzzle,
    first: Solution<Moves>,
    job: &Job,
    visit: &mut dyn FnMut(Moves) -> ControlFlow<()>,
) -> Result<Cost, StopReason> {
    let (bound, monitor) = (first.length, job.monitor);
    if bound == 0 {
        let _only_one = visit(first.moves);
        return Ok(0);
    }
    monitor.prove_at_least(bound);
    // Stronger tables start again, and meet the same solutions in the same order.
    let mut visited = 0u64;
    Escalation::new(puzzle, job, Chosen::IdaStar.profile(), Strength::Tableless).run(
        |_, encoding| {
            let mut met = 0;
            let visit = &mut |moves| {
                met += 1;
                if met <= visited {
                    return ControlFlow::Continue(());
                }
                visited = met;
                visit(moves)
            };
            let mut encoding = Encoding { keep_all_solutions: true, ..encoding };
            encoding.pair = first_pair(encoding, monitor)?;
            encoding.run(EachSolution { bound, monitor, visit })
        },
    )?;
    Ok(bound)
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
