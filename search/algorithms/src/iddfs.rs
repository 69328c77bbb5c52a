//! Iterative deepening.

use crate::contracts::heuristic::NoHeuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::{Cost, UnitCost};
use crate::shared::graph::{PathResult, Traversal, Vertex, search_graph};

/// Iterative deepening: depth-first searches to depth 0, then 1, and so on.
///
/// It holds only the current path and the moves beside it, and avoids only the states of that path.
/// For a space with costs, use [`IdaStar`](crate::IdaStar) with [`NoHeuristic`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Iddfs;

fn deepen<K: Vertex>(mut search: Traversal<K>, start: K) -> PathResult<K> {
    let (mut stack, mut path) = (search.new_list::<(K, usize)>()?, search.new_list()?);
    for limit in 0..Cost::MAX as usize {
        search.monitor.prove_at_least(limit as Cost);
        let (mut cut_off, mut most_held) = (false, 0);
        stack.try_push((start.clone(), 0))?;
        while let Some((vertex, depth)) = stack.pop() {
            path.truncate(depth);
            path.try_push(vertex)?;
            if search.graph.is_goal(&path[depth]) {
                return Ok(Some(path[1..].to_vec()));
            } else if depth == limit {
                cut_off = true;
                continue;
            }
            for edge in search.expand(&path[depth], None, depth as Cost)?.iter().rev() {
                if !path.contains(&edge.to) {
                    stack.try_push((edge.to.clone(), depth + 1))?;
                }
            }
            most_held = most_held.max(stack.len() + path.len());
        }
        search.monitor.record_states(most_held);
        if !cut_off {
            return Ok(None);
        }
    }
    Err(StopReason::Hopeless)
}

impl Iddfs {
    /// The solver.
    pub fn new() -> Self {
        Self
    }
}

impl<S: UnitCost> Solver<S> for Iddfs {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        search_graph((space, start, &NoHeuristic), Guarantee::Optimal, monitor, &mut deepen)
    }
}
