//! Breadth-first search from both ends.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{SearchResult, Solution, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::{Bidirectional, StateSpace};
use crate::shared::two_way::{MOST_GOALS, goal_keys};
use crate::tuned::layered::edges::{Parents, Successors, replay};
use crate::tuned::layered::layers::Layers;

/// The work, in states, that is spent on listing the goals before the search begins.
const FIRST_GOAL_LIMIT: usize = 16;
/// Later attempts may list one goal for this many states of the forward frontier.
const FRONTIER_PER_GOAL: usize = 4;

/// Breadth-first search from the start and from the goals, always on the side with the smaller
/// frontier, until the two meet.
///
/// Where there are many goals it searches forward only, until its frontier is so much larger than
/// the goal set that listing that pays.
///
/// ```
/// use slidewise_algorithms::{BidirectionalBfs, Limits, Solver, example::Doubling};
///
/// let solver = BidirectionalBfs::new();
/// assert_eq!(solver.solve(&Doubling, &1, &Limits::new()).length(), Some(8));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BidirectionalBfs;

impl<S: Bidirectional> Solver<S> for BidirectionalBfs {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        if space.is_goal(start) {
            monitor.record_states(1);
            return Ok(Some(Solution::optimal(Vec::new(), 0)));
        }
        let (successors, predecessors) = (Successors(space, monitor), Parents(space, monitor));
        let mut forward = Layers::new(&successors, &[space.key(start)], monitor)?;
        let goals = match list_goals(space, &mut forward, monitor)? {
            Continue(goals) => goals,
            Break(path) => return Ok(path.map(|path| replay(space, start, &path))),
        };
        let mut backward = Layers::new(&predecessors, &goals, monitor)?;
        drop(goals);
        while !forward.frontier().is_empty() && !backward.frontier().is_empty() {
            // Both sides hold whole layers and share no state, so every solution is longer than
            // their depths together. Any meeting in the next layer is just one move longer.
            monitor.prove_at_least(forward.depth() + backward.depth() + 1);
            let meeting = if forward.frontier().len() <= backward.frontier().len() {
                forward.advance(Some(&backward))
            } else {
                backward.advance(Some(&forward))
            };
            if let Some(meeting) = meeting? {
                let mut path = forward.path_to(&meeting)?;
                path.extend(backward.path_to(&meeting)?.into_iter().rev().skip(1));
                return Ok(Some(replay(space, start, &path)));
            }
        }
        Ok(None)
    }
}

impl BidirectionalBfs {
    /// The solver.
    pub fn new() -> Self {
        Self
    }
}

/// Searches forward until the goals are worth listing. If the search ends first, it breaks with the
/// path to a goal, or with none.
fn list_goals<S: Bidirectional>(
    space: &S,
    forward: &mut Layers<S::Key>,
    monitor: &Monitor,
) -> Result<ControlFlow<Option<Keys<S>>, Keys<S>>, StopReason> {
    let mut limit_tried = 0;
    while !forward.frontier().is_empty() {
        monitor.prove_at_least(forward.depth() + 1);
        let limit = forward.frontier().len() / FRONTIER_PER_GOAL;
        let limit = limit.clamp(FIRST_GOAL_LIMIT, MOST_GOALS);
        if limit >= 2 * limit_tried {
            limit_tried = limit;
            if let Some(goals) = goal_keys(space, S::goals, limit, monitor)? {
                return Ok(if goals.is_empty() { Break(None) } else { Continue(goals) });
            }
        }
        if let Some(goal) = forward.advance(None)? {
            return Ok(Break(Some(forward.path_to(&goal)?)));
        }
    }
    Ok(Break(None))
}

type Keys<S> = Vec<<S as StateSpace>::Key>;
