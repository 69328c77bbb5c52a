//! Greedy best-first search (Doran and Michie, 1966).

use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult};
use crate::contracts::solver::Solver;
use crate::contracts::space::StateSpace;
use crate::shared::best_first::tree::SearchTree;
use crate::shared::graph::{PathResult, Traversal, Vertex, search_graph};
use crate::storage::open::entry::Ties;

/// Greedy best-first search: always expands the state whose estimate is lowest.
///
/// Among equals it takes the one nearest to the start. It finds a solution if there is one, but
/// promises nothing about its length.
#[derive(Clone, Debug)]
pub struct Greedy<H> {
    heuristic: H,
}

fn greedy<K: Vertex>(mut search: Traversal<K>, start: K) -> PathResult<K> {
    let h = search.estimate_start(&start);
    let mut tree = SearchTree::rooted(&search, Ties::LowG, start, (), h.into())?;
    while let Some(node) = tree.pop() {
        if search.graph.is_goal(tree.key(node.id)) {
            return tree.found(node.id);
        }
        for edge in tree.expand(&mut search, &node)? {
            if !tree.has_reached(edge)
                && let Some((id, g)) = tree.relax_edge(&node, edge)?
            {
                tree.push(id, g, (), edge.h.into())?;
            }
        }
    }
    tree.exhausted()
}

impl<H> Greedy<H> {
    /// The solver, with a heuristic.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic }
    }
}

impl<S: StateSpace, H: Heuristic<S>> Solver<S> for Greedy<H> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        search_graph((space, start, &self.heuristic), Guarantee::None, monitor, &mut greedy)
    }
}
