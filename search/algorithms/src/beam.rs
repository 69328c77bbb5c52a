//! Beam search.

use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::StateSpace;
use crate::shared::best_first::tree::{Node, SearchTree};
use crate::shared::graph::{Edge, PathResult, Traversal, Vertex, search_graph};
use crate::storage::open::entry::Ties;
use crate::storage::vec::BoundedVec;

pub(crate) const DEFAULT_WIDTH: usize = 1000;

/// Beam search: a breadth-first search that keeps only the states with the lowest cost plus
/// estimate at each depth, 1,000 unless told otherwise.
///
/// It never returns to a state that it has kept, so it ends. If it has dropped every way to the
/// goal, it stops with [`StopReason::Discarded`].
#[derive(Clone, Debug)]
pub struct Beam<H> {
    heuristic: H,
    width: usize,
}

fn beam<K: Vertex>(mut search: Traversal<K>, start: K, width: usize) -> PathResult<K> {
    search.estimate_start(&start);
    let mut tree = SearchTree::rooted(&search, Ties::Auto, start, (), 0)?;
    let (mut beam, mut discarded) = (BoundedVec::new(0, search.monitor)?, false);
    let mut candidates = search.new_list::<(u64, usize, Node<()>, Edge<K>)>()?;
    beam.extend(tree.pop().into_iter())?;
    while !beam.is_empty() {
        if let Some(goal) = beam.iter().find(|node| search.graph.is_goal(tree.key(node.id))) {
            return tree.found(goal.id);
        }
        search.graph.foresee(&mut beam.iter().map(|node| tree.key(node.id)));
        for node in beam.iter() {
            for edge in
                tree.expand(&mut search, node)?.iter().filter(|edge| !tree.has_reached(edge))
            {
                let f = u64::from(node.g) + u64::from(edge.cost) + u64::from(edge.h);
                candidates.try_push((f, candidates.len(), *node, edge.clone()))?;
            }
        }
        candidates.sort_unstable_by_key(|&(f, arrival, ..)| (f, arrival));
        beam.truncate(0);
        for (f, _, parent, edge) in candidates.iter() {
            if beam.len() == width {
                discarded = true;
                break;
            } else if !tree.has_reached(edge)
                && let Some((id, g)) = tree.relax_edge(parent, edge)?
            {
                beam.try_push(Node { id, parent: parent.id, g, f: *f, memo: () })?;
            }
        }
        candidates.truncate(0);
    }
    if discarded { Err(StopReason::Discarded) } else { tree.exhausted() }
}

impl<H> Beam<H> {
    /// The solver, with a heuristic.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, width: DEFAULT_WIDTH }
    }

    /// Keeps this many states at each depth, and at least one.
    #[must_use]
    pub fn width(self, width: usize) -> Self {
        Self { width: width.max(1), ..self }
    }
}

impl<S: StateSpace, H: Heuristic<S>> Solver<S> for Beam<H> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        let mut search = |search: Traversal<_>, start| beam(search, start, self.width);
        search_graph((space, start, &self.heuristic), Guarantee::None, monitor, &mut search)
    }
}
