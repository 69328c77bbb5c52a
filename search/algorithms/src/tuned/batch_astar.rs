//! Batch weighted A* (Agostinelli et al., 2019), for a heuristic that is cheap only in bulk.
//!
//! It expands the best few open nodes together. A goal counts only when it is the best of all, and
//! no batch is under way, so the solution has the guarantee of weighted A*.

use crate::shared::best_first::tree::SearchTree;
use crate::shared::best_first::weight::Weight;
use crate::shared::graph::{PathResult, Traversal, Vertex};
use crate::storage::open::entry::Ties;
use crate::storage::open::list::Queue;

/// Expands up to `nodes` nodes at a time. `weight` is at least 1.
pub fn batch_astar<K: Vertex>(
    mut search: Traversal<K>,
    start: K,
    (nodes, weight, ties): (usize, f64, Ties),
) -> PathResult<K> {
    let (weight, graph, monitor) = (Weight::new(weight), search.graph, search.monitor);
    let mut tree = SearchTree::new(graph.key_heap_bytes(), Queue::Heap, ties, monitor)?;
    let f = weight.f(0, search.estimate_start(&start));
    tree.add_root(start, (), f)?;
    let (mut batch, mut proven) = (search.new_list()?, 0);
    while let Some(best) = tree.pop() {
        weight.prove(best.f, &mut proven, monitor);
        if graph.is_goal(tree.key(best.id)) {
            return tree.found(best.id);
        }
        batch.truncate(0);
        batch.try_push(best)?;
        while batch.len() < nodes
            && let Some(node) = tree.pop()
        {
            if graph.is_goal(tree.key(node.id)) {
                tree.push(node.id, node.g, (), node.f)?;
                break;
            }
            batch.try_push(node)?;
        }
        graph.foresee(&mut batch.iter().map(|node| tree.key(node.id)));
        for node in batch.iter() {
            for edge in tree.expand(&mut search, node)? {
                if let Some((id, g)) = tree.relax_edge(node, edge)? {
                    tree.push(id, g, (), weight.f(g, edge.h))?;
                }
            }
        }
    }
    tree.exhausted()
}
