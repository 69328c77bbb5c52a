//! A* and weighted A* (Hart, Nilsson and Raphael, 1968; Pohl, 1970).

use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult, Solution};
use crate::contracts::solver::Solver;
use crate::contracts::space::StateSpace;
use crate::shared::best_first::expander::Expander;
use crate::shared::best_first::tree::SearchTree;
use crate::shared::best_first::weight::Weight;
use crate::shared::follow::follow;
use crate::storage::open::entry::Ties;
use crate::storage::open::list::Queue;

/// A*: always expands the state whose cost so far plus estimate is lowest.
///
/// It honours move costs, and reopens a state when it finds a cheaper way there, so the heuristic
/// need not be consistent. It keeps every state that it reaches: the key, and about 15 bytes.
///
/// A state waits as its key and its memo. So where states share a key, the heuristic must be able
/// to go on from the memo of any of them, as one that starts afresh on each state always can.
///
/// If every path that is left costs more than `Cost::MAX`, it stops with
/// [`StopReason::Hopeless`](crate::StopReason::Hopeless).
///
/// ```
/// use slidewise_algorithms::{AStar, Limits, Solver, example::Doubling};
///
/// let solver = AStar::new(Doubling::doublings_left);
/// assert_eq!(solver.solve(&Doubling, &1, &Limits::new()).length(), Some(8));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AStar<H> {
    heuristic: H,
    queue: Queue,
    ties: Ties,
    weight: f64,
}

impl<S: StateSpace, H: Heuristic<S>> Solver<S> for AStar<H> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        let (heuristic, weight) = (&self.heuristic, Weight::new(self.weight));
        let f = |g, memo: &H::Memo| weight.f(g, heuristic.bound(memo));
        let mut tree =
            SearchTree::new(space.key_heap_bytes(), self.open_list(), self.ties, monitor)?;
        let mut expander = Expander::new(space, heuristic, monitor)?;

        let memo = heuristic.evaluate(space, &space.state(&space.key(start)));
        monitor.record_start_estimate(heuristic.bound(&memo));
        tree.add_root(space.key(start), memo, f(0, &memo))?;
        let mut proven = 0;
        while let Some(node) = tree.pop() {
            weight.prove(node.f, &mut proven, monitor);
            let state = space.state(tree.key(node.id));
            if space.is_goal(&state) {
                let (moves, cost) = follow(space, start, tree.path_to(node.id));
                return Ok(Some(Solution::new(moves, cost, self.guarantee())));
            }
            expander.open_successors(&mut tree, &node, &state, f)?;
        }
        tree.exhausted()
    }
}

impl<H: Default> Default for AStar<H> {
    fn default() -> Self {
        Self::new(H::default())
    }
}

impl<H> AStar<H> {
    /// A* that finds a cheapest solution, if `heuristic` never overestimates.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, queue: Queue::Auto, ties: Ties::Auto, weight: 1.0 }
    }

    /// Chooses the open list. By default it is the buckets, or the heap if there is a weight.
    ///
    /// Without the `priority-queue` feature the buckets always serve.
    pub fn queue(self, queue: Queue) -> Self {
        Self { queue, ..self }
    }

    /// Chooses among states with the same `f`. By default the one with the highest `g` goes first.
    pub fn ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// Multiplies estimates by `weight`, which is held to the range from 1 to 1,000.
    ///
    /// The search is usually much faster, and its solution costs at most `weight` times the least.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight: if weight > 1.0 { weight.min(1000.0) } else { 1.0 }, ..self }
    }

    fn open_list(&self) -> Queue {
        if self.queue == Queue::Auto && self.weight > 1.0 { Queue::Heap } else { self.queue }
    }

    fn guarantee(&self) -> Guarantee {
        if self.weight > 1.0 { Guarantee::WithinFactor(self.weight) } else { Guarantee::Optimal }
    }
}
