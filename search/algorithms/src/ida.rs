//! Iterative-deepening A* (Korf, 1985).

use std::ops::ControlFlow::{self, Break, Continue};

use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::{Cost, StateSpace};
use crate::shared::graph::{PathResult, Traversal, Vertex, search_graph};
use crate::tuned;
use crate::tuned::ida::sharing::Sharing;

/// The next bound below a state from which no path is left.
const INFINITE: u64 = u64::MAX;
/// The recursion stops at this depth, before it can overflow a thread's stack.
const MOST_CALLS: usize = 1000;

/// Iterative-deepening A*: depth-first searches with a growing bound on cost plus estimate.
///
/// It needs almost no memory. Where every move costs 1, it returns the shortest solution that comes
/// first in move order, whatever the heuristic and the threads.
///
/// By default it expands states in batches, on all cores. The plain recursion of the textbook runs
/// for a [trace](crate::Limits::trace), or if you ask for it with [`recursive`](Self::recursive).
///
/// ```
/// use slidewise_algorithms::{IdaStar, Limits, Solver, example::Doubling};
///
/// let batched = IdaStar::new(Doubling::doublings_left);
/// let report = batched.solve(&Doubling, &1, &Limits::new());
/// assert_eq!(report.length(), Some(8));
/// assert_eq!(batched.recursive().solve(&Doubling, &1, &Limits::new()).outcome, report.outcome);
/// ```
#[derive(Clone, Debug, Default)]
pub struct IdaStar<H> {
    heuristic: H,
    variant: Variant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Variant {
    Recursive,
    #[default]
    Batched,
    Transpositions,
}

fn ida_star<K: Vertex>(mut search: Traversal<K>, start: K) -> PathResult<K> {
    let h = search.estimate_start(&start);
    let (mut path, mut bound) = (vec![start], h);
    loop {
        search.monitor.prove_at_least(bound);
        bound = match depth_first(&mut search, &mut path, 0, h, bound)? {
            Break(()) => return Ok(Some(path.split_off(1))),
            Continue(INFINITE) => return Ok(None),
            Continue(least) => least.try_into().or(Err(StopReason::Hopeless))?,
        };
    }
}

/// Searches below the end of `path`, which has cost `g` and estimate `h`. It breaks once the path
/// ends in a goal, and otherwise gives the least `f` that was over the bound.
fn depth_first<K: Vertex>(
    search: &mut Traversal<K>,
    path: &mut Vec<K>,
    g: u64,
    h: Cost,
    bound: Cost,
) -> Result<ControlFlow<(), u64>, StopReason> {
    let (vertex, f) = (&path[path.len() - 1], g + u64::from(h));
    if f > bound.into() {
        return Ok(Continue(f));
    } else if search.graph.is_goal(vertex) {
        return Ok(Break(()));
    } else if path.len() > MOST_CALLS {
        return Err(StopReason::Memory);
    }
    search.monitor.record_states(path.len());
    let (mut edges, mut least) = (search.new_list()?, INFINITE);
    edges.extend(search.expand(vertex, None, g as Cost)?.iter().cloned())?;
    for edge in edges.iter() {
        if !path.contains(&edge.to) {
            path.push(edge.to.clone());
            match depth_first(search, path, g + u64::from(edge.cost), edge.h, bound)? {
                Break(()) => return Ok(Break(())),
                Continue(f) => least = least.min(f),
            }
            path.pop();
        }
    }
    Ok(Continue(least))
}

impl<H> IdaStar<H> {
    /// IDA* with the given heuristic.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, variant: Variant::Batched }
    }

    /// Runs the plain recursion, on one thread. It avoids only the states of the current path, and
    /// stops with [`StopReason::Memory`] where that path has more than 1,000 moves.
    #[must_use]
    pub fn recursive(self) -> Self {
        Self { variant: Variant::Recursive, ..self }
    }

    /// Keeps a transposition table, as far as memory allows, and runs in batches on one thread.
    ///
    /// This is for spaces where very many paths lead to the same state, such as block puzzles.
    /// The solution is still the same every time, but need not be the first in move order.
    #[must_use]
    pub fn with_transpositions(self) -> Self {
        Self { variant: Variant::Transpositions, ..self }
    }

    /// [`Solver::search`], with the hooks for checkpoints and other processes.
    pub(crate) fn search_shared<S: StateSpace>(
        &self,
        space: &S,
        start: &S::State,
        monitor: &Monitor,
        sharing: &Sharing<S::Move>,
    ) -> SearchResult<Vec<S::Move>>
    where
        H: Heuristic<S>,
    {
        let problem = (space, start, &self.heuristic);
        let has_table = self.variant == Variant::Transpositions;
        if self.variant == Variant::Recursive || monitor.is_textbook() && !has_table {
            return search_graph(problem, Guarantee::Optimal, monitor, &mut ida_star);
        }
        tuned::ida::deepening::search(problem, has_table, monitor, sharing)
    }
}

impl<S: StateSpace, H: Heuristic<S>> Solver<S> for IdaStar<H> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        self.search_shared(space, start, monitor, &Sharing::default())
    }
}
