//! The loop over growing bounds.

use super::iteration::Iterations;
use super::node::Node;
use super::schedule::{COST_OVERFLOW, EXHAUSTED, Findings, Progress};
use super::searcher::searcher;
use super::sharing::Sharing;
use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{SearchResult, Solution, StopReason};
use crate::contracts::space::{Cost, StateSpace};

/// Runs IDA*, with a transposition table if `has_table` is set.
pub fn search<S: StateSpace, H: Heuristic<S>>(
    (space, start, heuristic): (&S, &S::State, &H),
    has_table: bool,
    monitor: &Monitor,
    sharing: &Sharing<S::Move>,
) -> SearchResult<Vec<S::Move>> {
    let root = Node::start(space, heuristic, start.clone());
    let estimate = heuristic.bound(&root.memo);
    monitor.record_start_estimate(estimate);
    if space.is_goal(start) {
        return Ok(Some(Solution::optimal(Vec::new(), 0)));
    }
    let new_searcher = &|| searcher(space, heuristic, root.linked(root.link), has_table, monitor);
    let next = sharing.resume.clone().unwrap_or(Progress::before(estimate, [0; 2]));
    let (searcher, helpers) = (new_searcher()?, (!has_table).then_some(new_searcher as _));
    let moves = deepen(Iterations { searcher, helpers, next, monitor, sharing })?;
    Ok(moves.map(|moves| priced(space, start, moves)))
}

fn deepen<M: Send>(mut iterations: Iterations<M>) -> Result<Option<Vec<M>>, StopReason> {
    // A skipping iteration may find a solution that is not the shortest. It is the answer only if
    // the skipped iterations have none.
    let mut unproved = None;
    loop {
        let Progress { bound, skip_to, .. } = iterations.next;
        iterations.monitor.prove_at_least(bound);
        if let Some((_, moves)) = unproved.take_if(|&mut (within, _)| within <= bound) {
            return Ok(Some(moves));
        }
        let Findings { solution, next_bound, expanded } = iterations.search()?;
        let bound = match (solution, skip_to, next_bound) {
            (Some(moves), None, _) => return Ok(Some(moves)),
            (Some(moves), Some(within), _) => {
                unproved = Some((within, moves));
                bound
            }
            (None, _, EXHAUSTED) => return Ok(None),
            (None, _, COST_OVERFLOW) => return Err(StopReason::Hopeless),
            (None, _, next_bound) => next_bound,
        };
        iterations.next = Progress::before(bound, [iterations.next.sizes[1], expanded]);
    }
}

/// The cost is the bound of the last iteration, unless the heuristic breaks its promise.
fn priced<S: StateSpace>(
    space: &S,
    start: &S::State,
    moves: Vec<S::Move>,
) -> Solution<Vec<S::Move>> {
    let follow = |(state, cost): (S::State, Cost), &step: &S::Move| {
        (space.apply(&state, step), cost + space.cost(&state, step))
    };
    let (_, cost) = moves.iter().fold((start.clone(), 0), follow);
    Solution::optimal(moves, cost)
}
