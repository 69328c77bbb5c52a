//! A* followed by IDA* (Bu and Korf, 2019).

use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::{Cost, StateSpace};
use crate::shared::best_first::tree::{Node, SearchTree};
use crate::shared::graph::{PathResult, Traversal, Vertex, search_graph};
use crate::storage::open::entry::Ties;
use crate::tuned::ida::schedule::{COST_OVERFLOW, EXHAUSTED};
use crate::tuned::ida::subtrees::{Below, searcher_below};

/// A* until the memory limit is reached, and then IDA* from each state of its frontier.
///
/// The frontier holds no duplicates, and is tried nearest to the goal first, which saves most of
/// IDA*'s last iteration. Which shortest solution it finds may depend on the memory limit.
#[derive(Clone, Debug)]
pub struct AStarIda<H> {
    heuristic: H,
}

fn astar_then_ida<K: Vertex>(
    mut search: Traversal<K>,
    start: K,
    below: &mut Below<K>,
) -> PathResult<K> {
    let (monitor, h) = (search.monitor, search.estimate_start(&start));
    let mut tree = SearchTree::rooted(&search, Ties::Auto, start, (), h.into())?;
    // The depth-first searches need some memory too, and so does reordering the frontier.
    let mut kept_back =
        Some(monitor.reserve_for_table((monitor.free_memory() / 8).try_into().unwrap_or(0))?);
    while let Some(node) = tree.pop() {
        let bound = Cost::try_from(node.f).or(Err(StopReason::Hopeless))?;
        monitor.prove_at_least(bound);
        if search.graph.is_goal(tree.key(node.id)) {
            return tree.found(node.id);
        }
        if kept_back.is_some() {
            match open_successors(&mut search, &mut tree, &node) {
                Err(StopReason::Memory) => kept_back = None,
                other => {
                    other?;
                    continue;
                }
            }
            tree.nodes.drop_index();
        }
        match below(tree.key(node.id), node.g, bound)? {
            Ok(rest) => return Ok(tree.found(node.id)?.map(|path| [path, rest].concat())),
            Err(EXHAUSTED) => {}
            Err(COST_OVERFLOW) => tree.push(node.id, node.g, (), u64::MAX >> 1)?,
            Err(next_bound) => tree.push(node.id, node.g, (), next_bound.into())?,
        }
    }
    tree.exhausted()
}

fn open_successors<K: Vertex>(
    search: &mut Traversal<K>,
    tree: &mut SearchTree<K, ()>,
    node: &Node<()>,
) -> Result<(), StopReason> {
    for edge in tree.expand(search, node)? {
        if let Some((id, g)) = tree.relax_edge(node, edge)? {
            tree.push(id, g, (), u64::from(g) + u64::from(edge.h))?;
        }
    }
    Ok(())
}

impl<H> AStarIda<H> {
    /// The solver, with a heuristic.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic }
    }
}

impl<S: StateSpace, H: Heuristic<S>> Solver<S> for AStarIda<H> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        let below = &mut *searcher_below(space, &self.heuristic, monitor)?;
        let mut search = |search: Traversal<_>, start| astar_then_ida(search, start, below);
        search_graph((space, start, &self.heuristic), Guarantee::Optimal, monitor, &mut search)
    }
}
