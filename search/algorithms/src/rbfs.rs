//! Recursive best-first search (Korf, 1993).

use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::{Cost, StateSpace};
use crate::shared::graph::{PathResult, Traversal, Vertex, search_graph};
use crate::storage::vec::BoundedVec;

/// The value of a subtree that holds no goal.
const INFINITE: u64 = u64::MAX;

/// Recursive best-first search: follows the best path until another looks better, and remembers
/// only the best value of the subtree that it leaves.
///
/// It holds the current path and the moves beside it, and avoids only the states of that path.
#[derive(Clone, Debug)]
pub struct Rbfs<H> {
    heuristic: H,
}

struct Child<K> {
    vertex: K,
    g: u64,
    /// No solution below it is cheaper.
    value: u64,
}

/// One level of the recursion, which is kept on the heap so that no depth overflows the stack.
struct Call {
    /// The node and its first child, in the list of all children. The others follow that one.
    node: usize,
    children: usize,
    /// The value of the best alternative higher up.
    limit: u64,
}

fn best_first<K: Vertex>(mut search: Traversal<K>, start: K) -> PathResult<K> {
    let (mut nodes, mut calls) = (search.new_list()?, BoundedVec::<Call>::new(0, search.monitor)?);
    let value = search.estimate_start(&start).into();
    nodes.try_push(Child { vertex: start, g: 0, value })?;
    let (mut next, mut most_held) = (Call { node: 0, children: 1, limit: INFINITE - 1 }, 0);
    loop {
        let Child { ref vertex, g, value } = nodes[next.node];
        let cost = Cost::try_from(g).or(Err(StopReason::Hopeless))?;
        calls.try_push(next)?;
        if search.graph.is_goal(vertex) {
            return Ok(Some(
                calls[1..].iter().map(|call| nodes[call.node].vertex.clone()).collect(),
            ));
        }
        // The node has the lowest value of all, and its children inherit that.
        search.monitor.prove_at_least(value.try_into().unwrap_or(Cost::MAX));
        for edge in search.expand(vertex, None, cost)? {
            if calls.iter().all(|call| nodes[call.node].vertex != edge.to) {
                let g = g + u64::from(edge.cost);
                nodes.try_push(Child {
                    vertex: edge.to.clone(),
                    g,
                    value: value.max(g + u64::from(edge.h)),
                })?;
            }
        }
        if nodes.len() > most_held {
            most_held = nodes.len();
            search.monitor.record_states(most_held);
        }
        // Return from each call whose best child is over its limit, and back that value up.
        next = loop {
            let Some(&Call { node, children, limit }) = calls.last() else { return Ok(None) };
            let (best, [value, second]) = two_best(&nodes[children..]);
            if value <= limit {
                break Call {
                    node: children + best,
                    children: nodes.len(),
                    limit: limit.min(second),
                };
            }
            nodes.truncate(children);
            nodes[node].value = value;
            calls.pop();
        };
    }
}

/// The first child with the lowest value, that value, and the next lowest.
fn two_best<K>(children: &[Child<K>]) -> (usize, [u64; 2]) {
    children.iter().enumerate().fold(
        (0, [INFINITE; 2]),
        |(best, [lowest, second]), (index, child)| {
            if child.value < lowest {
                (index, [child.value, lowest])
            } else {
                (best, [lowest, second.min(child.value)])
            }
        },
    )
}

impl<H> Rbfs<H> {
    /// The solver, with a heuristic.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic }
    }
}

impl<S: StateSpace, H: Heuristic<S>> Solver<S> for Rbfs<H> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        search_graph((space, start, &self.heuristic), Guarantee::Optimal, monitor, &mut best_first)
    }
}
