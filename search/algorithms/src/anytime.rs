//! Anytime weighted A* (Hansen and Zhou, 2007).

use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult, Solution, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::{Cost, StateSpace};
use crate::shared::best_first::tree::{Node, SearchTree};
use crate::shared::best_first::weight::Weight;
use crate::shared::follow::follow;
use crate::shared::graph::{Forward, Traversal, Vertex};
use crate::storage::open::entry::Ties;

pub(crate) const DEFAULT_WEIGHT: f64 = 2.0;

/// Weighted A* that goes on after its first solution, until it has proved the last one shortest.
///
/// If a limit stops it after it has found a solution, it gives that one, with the factor that it has
/// proved. The weight is 2 unless it is set.
///
/// ```
/// use slidewise_algorithms::{Anytime, Limits, Monitor, example::Doubling};
///
/// let (monitor, mut lengths) = (Monitor::new(&Limits::new()), Vec::new());
/// let solver = Anytime::new(Doubling::doublings_left).weight(100.0);
/// solver.search_with(&Doubling, &1, &monitor, |moves| lengths.push(moves.len()))?;
/// assert!(lengths.len() > 1 && lengths.last() == Some(&8));
/// # Ok::<(), slidewise_algorithms::StopReason>(())
/// ```
#[derive(Clone, Debug)]
pub struct Anytime<H> {
    heuristic: H,
    weight: f64,
}

/// The memo of an open node is its estimate.
struct Improver<'a, K> {
    search: Traversal<'a, K>,
    tree: SearchTree<'a, K, Cost>,
    weight: Weight,
    /// The cost of the best solution so far.
    best: u64,
}

impl<K: Vertex> Improver<'_, K> {
    /// Searches until no open node can lead to a better solution. `found` is given each better path,
    /// and returns its cost.
    fn improve(&mut self, found: &mut dyn FnMut(Vec<&K>) -> Cost) -> Result<(), StopReason> {
        while let Some(node) = self.tree.pop() {
            if unweighted(&node) >= self.best {
                continue;
            } else if self.search.graph.is_goal(self.tree.key(node.id)) {
                self.best = found(self.tree.path_to(node.id)).into();
            } else if let Err(reason) = self.open_successors(&node) {
                // Some open node lies on a cheapest path, unless the best solution is one.
                let open = std::iter::from_fn(|| self.tree.pop()).chain([node]);
                let least = open.map(|node| unweighted(&node)).fold(self.best, u64::min);
                self.search.monitor.prove_at_least(least.try_into().unwrap_or(Cost::MAX));
                return Err(reason);
            }
        }
        self.tree
            .exhausted::<()>()
            .map(drop)
            .or_else(|reason| if self.best < u64::MAX { Ok(()) } else { Err(reason) })
    }

    fn open_successors(&mut self, node: &Node<Cost>) -> Result<(), StopReason> {
        for edge in self.tree.expand(&mut self.search, node)? {
            let f = u64::from(node.g) + u64::from(edge.cost) + u64::from(edge.h);
            if f < self.best
                && let Some((id, g)) = self.tree.relax_edge(node, edge)?
            {
                self.tree.push(id, g, edge.h, self.weight.f(g, edge.h))?;
            }
        }
        Ok(())
    }
}

fn unweighted(node: &Node<Cost>) -> u64 {
    u64::from(node.g) + u64::from(node.memo)
}

impl<H> Anytime<H> {
    /// The solver, with a heuristic.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, weight: DEFAULT_WEIGHT }
    }

    /// Multiplies estimates by `weight`, which is held to the range from 1 to 1,000. A higher weight
    /// gives the first solution sooner, and the proof later.
    #[must_use]
    pub fn weight(self, weight: f64) -> Self {
        Self { weight: if weight > 1.0 { weight.min(1000.0) } else { 1.0 }, ..self }
    }

    /// [`Solver::search`], which also shows `on_solution` each better solution as it is found.
    pub fn search_with<S: StateSpace>(
        &self,
        space: &S,
        start: &S::State,
        monitor: &Monitor,
        mut on_solution: impl FnMut(&[S::Move]),
    ) -> SearchResult<Vec<S::Move>>
    where
        H: Heuristic<S>,
    {
        let (graph, root, weight) =
            (Forward(space, &self.heuristic), space.key(start), Weight::new(self.weight));
        let search = Traversal::new(&graph, monitor)?;
        let h = search.estimate_start(&root);
        let tree = SearchTree::rooted(&search, Ties::Auto, root, h, weight.f(0, h))?;
        let mut best = None;
        let ended = Improver { search, tree, weight, best: u64::MAX }.improve(&mut |path| {
            let (moves, cost) = best.insert(follow(space, start, path));
            on_solution(moves);
            *cost
        });
        let Some((moves, cost)) = best else { return ended.map(|()| None) };
        let factor = f64::from(cost) / f64::from(monitor.lower_bound().max(1));
        // Rounding up keeps the promise.
        let guarantee = ended
            .map_or(Guarantee::WithinFactor((factor * 100.0).ceil() / 100.0), |()| {
                Guarantee::Optimal
            });
        Ok(Some(Solution::new(moves, cost, guarantee)))
    }
}

impl<S: StateSpace, H: Heuristic<S>> Solver<S> for Anytime<H> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        self.search_with(space, start, monitor, |_| ())
    }
}
