//! Uniform-cost search (Dijkstra, 1959).

use crate::contracts::heuristic::NoHeuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult};
use crate::contracts::solver::Solver;
use crate::contracts::space::StateSpace;
use crate::shared::best_first::tree::SearchTree;
use crate::shared::graph::{PathResult, Traversal, Vertex, search_graph};
use crate::storage::open::entry::Ties;

/// Dijkstra's algorithm: always expands the state that is cheapest to reach.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dijkstra;

fn uniform_cost<K: Vertex>(mut search: Traversal<K>, start: K) -> PathResult<K> {
    let mut tree = SearchTree::rooted(&search, Ties::Auto, start, (), 0)?;
    while let Some(node) = tree.pop() {
        search.monitor.prove_at_least(node.g);
        if search.graph.is_goal(tree.key(node.id)) {
            return tree.found(node.id);
        }
        for edge in tree.expand(&mut search, &node)? {
            if let Some((id, g)) = tree.relax_edge(&node, edge)? {
                tree.push(id, g, (), g.into())?;
            }
        }
    }
    tree.exhausted()
}

impl Dijkstra {
    /// The solver.
    pub fn new() -> Self {
        Self
    }
}

impl<S: StateSpace> Solver<S> for Dijkstra {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        search_graph((space, start, &NoHeuristic), Guarantee::Optimal, monitor, &mut uniform_cost)
    }
}
