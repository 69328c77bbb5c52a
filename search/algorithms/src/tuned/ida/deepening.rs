//! The loop over growing bounds.

use super::iteration::Iterations;
use super::node::Node;
use super::schedule::{COST_OVERFLOW, EXHAUSTED, Findings};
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
    let (bound, sizes) =
        sharing.resume.as_ref().map_or((estimate, [0; 2]), |saved| (saved.bound, saved.sizes));
    let (searcher, helpers) = (new_searcher()?, (!has_table).then_some(new_searcher as _));
    let moves = deepen(Iterations { searcher, helpers, sizes, monitor, sharing }, bound)?;
    Ok(moves.map(|moves| priced(space, start, moves)))
}

fn deepen<M: Send>(
    mut iterations: Iterations<M>,
    mut bound: Cost,
) -> Result<Option<Vec<M>>, StopReason> {
    let mut skip_to = iterations.sharing.resume.as_ref().and_then(|saved| saved.skip_to);
    // A skipping iteration may find a solution that is not the shortest. It is the answer only if
    // the skipped iterations have none.
    let mut unproved = None;
    loop {
        iterations.monitor.prove_at_least(bound);
        if let Some((_, moves)) = unproved.take_if(|&mut (within, _)| within <= bound) {
            return Ok(Some(moves));
        }
        let skip_to = skip_to.take();
        bound = match iterations.search(bound, skip_to)? {
            Findings { solution: Some(moves), .. } => {
                unproved = Some((skip_to.unwrap_or(bound), moves));
                bound
            }
            Findings { next_bound: EXHAUSTED, .. } => return Ok(None),
            Findings { next_bound: COST_OVERFLOW, .. } => return Err(StopReason::Hopeless),
            Findings { next_bound, .. } => next_bound,
        };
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
