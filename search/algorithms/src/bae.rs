//! BAE* (Sadhukhan, 2013; Alcázar, Riddle and Barley, 2020), which is also known as DIBBS.

use crate::contracts::heuristic::{Heuristic, TowardStart};
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{SearchResult, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::{Cost, Predecessors};
use crate::shared::graph::Vertex;
use crate::shared::two_way::{BACKWARD, FORWARD, Open, OpenQueue, TwoWay, search_two_ways};

/// Bidirectional A* that adds to `g + h` the error that the opposite heuristic has made on the way:
/// `g` less that heuristic's bound.
///
/// Both heuristics must be consistent. If a move shows that one is not, the search stops with
/// [`StopReason::Inconsistent`]; `check_heuristic` tests all moves.
///
/// ```
/// use slidewise_algorithms::{Bae, Limits, NoHeuristic, Solver, example::Doubling};
///
/// let solver = Bae::new(Doubling::doublings_left, NoHeuristic);
/// assert_eq!(solver.solve(&Doubling, &1, &Limits::new()).length(), Some(8));
/// ```
#[derive(Clone, Debug)]
pub struct Bae<H, B> {
    toward_goal: H,
    toward_start: B,
}

pub(crate) fn alternate<K: Vertex>(search: &mut TwoWay<K>) -> Result<(), StopReason> {
    // The memo of a node is the opposite heuristic's bound.
    let mut queues = OpenQueue::pair(search.monitor)?;
    for side in [FORWARD, BACKWARD] {
        search.open_roots(side)?;
        enqueue(search, side, None, &mut queues[side])?;
    }
    // The lowest priority on each side, which only rises.
    let mut least = [0; 2];
    for side in [FORWARD, BACKWARD].into_iter().cycle() {
        let Some((node, opposite, priority)) = queues[side].pop(&search.sides[side]) else { break };
        least[side] = priority;
        // The two priorities of any path's ends add up to no more than twice its cost.
        if search.proves((least[FORWARD] + least[BACKWARD]).div_ceil(2)) {
            break;
        }
        search.expand(side, node)?;
        enqueue(search, side, Some((node, opposite)), &mut queues[side])?;
    }
    Ok(())
}

#[inline]
fn enqueue<K: Vertex>(
    search: &TwoWay<K>,
    side: usize,
    parent: Option<(Open, Cost)>,
    queue: &mut OpenQueue<Cost>,
) -> Result<(), StopReason> {
    for &(node, cost) in search.opened.iter() {
        let opposite = search.sides[1 - side].graph().h(search.sides[side].key(node));
        let is_consistent = |(parent, before): (Open, Cost)| {
            parent.h <= node.h.saturating_add(cost) && opposite <= before.saturating_add(cost)
        };
        let error = node.g.checked_sub(opposite).filter(|_| parent.is_none_or(is_consistent));
        queue.push(node, opposite, node.f() + u64::from(error.ok_or(StopReason::Inconsistent)?))?;
    }
    Ok(())
}

impl<H, B> Bae<H, B> {
    /// The solver, with a heuristic for each direction.
    pub fn new(toward_goal: H, toward_start: B) -> Self {
        Self { toward_goal, toward_start }
    }
}

impl<S: Predecessors, H: Heuristic<S>, B: TowardStart<S>> Solver<S> for Bae<H, B> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        search_two_ways(
            (space, start, &self.toward_goal),
            &self.toward_start.toward(space, start),
            monitor,
            alternate,
        )
    }
}
