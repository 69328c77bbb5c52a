//! Depth-first search.

use crate::contracts::heuristic::NoHeuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult};
use crate::contracts::solver::Solver;
use crate::contracts::space::StateSpace;
use crate::shared::best_first::tree::{Node, SearchTree};
use crate::shared::graph::{PathResult, Traversal, Vertex, search_graph};
use crate::storage::open::entry::Ties;
use crate::storage::vec::BoundedVec;

/// Depth-first search: always goes on from the state that it reached last.
///
/// It remembers every state, so it ends on any finite space, and proves a puzzle unsolvable. Its
/// solution can be as long as the space is large.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dfs;

fn depth_first<K: Vertex>(mut search: Traversal<K>, start: K) -> PathResult<K> {
    let mut tree = SearchTree::rooted(&search, Ties::Auto, start, (), 0)?;
    let mut stack = BoundedVec::new(0, search.monitor)?;
    stack.extend(tree.pop().into_iter())?;
    while let Some(node) = stack.pop() {
        if search.graph.is_goal(tree.key(node.id)) {
            return tree.found(node.id);
        }
        // The first move goes on the stack last.
        for edge in tree.expand(&mut search, &node)?.iter().rev() {
            if !tree.has_reached(edge)
                && let Some((id, g)) = tree.relax_edge(&node, edge)?
            {
                stack.try_push(Node { id, parent: node.id, g, ..node })?;
            }
        }
    }
    tree.exhausted()
}

impl Dfs {
    /// The solver.
    pub fn new() -> Self {
        Self
    }
}

impl<S: StateSpace> Solver<S> for Dfs {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        search_graph((space, start, &NoHeuristic), Guarantee::None, monitor, &mut depth_first)
    }
}
