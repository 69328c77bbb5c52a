//! Breadth-first heuristic search with a growing bound (Zhou and Hansen, 2006).

use std::collections::VecDeque;

use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Guarantee, SearchResult, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::{Cost, UnitCost};
use crate::shared::graph::{PathResult, Traversal, Vertex, search_graph};
use crate::storage::map::BoundedMap;

/// Breadth-first search that leaves out the states whose depth plus estimate is over a bound, and
/// raises the bound until it reaches a goal.
///
/// Where [moves can be undone](crate::StateSpace::REVERSIBLE) it keeps three layers, and one in the
/// middle. Each state knows only its ancestor there, and the two halves of the path are found by
/// searching again. In other spaces it keeps every layer.
#[derive(Clone, Debug)]
pub struct FrontierSearch<H> {
    heuristic: H,
}

struct Sweeper<'a, K> {
    search: Traversal<'a, K>,
    /// Whether old layers may be dropped.
    forgets: bool,
}

enum Sweep<K> {
    /// The goal, its depth, and its ancestor at the middle depth if it lies deeper than that.
    Reached(K, Cost, Option<K>),
    /// The least depth plus estimate that was left out, if any, and the number of states visited.
    Missed(Option<Cost>, usize),
}

impl<K: Vertex> Sweeper<'_, K> {
    /// One breadth-first search from a vertex at depth `first`, to `target` or else to any goal.
    fn sweep(
        &mut self,
        (from, first): (&K, Cost),
        target: Option<&K>,
        middle: Cost,
        bound: Cost,
    ) -> Result<Sweep<K>, StopReason> {
        let Traversal { graph, monitor, .. } = self.search;
        let (mut layer, mut relay) =
            (self.search.new_list::<(K, usize)>()?, self.search.new_list()?);
        let mut seen = VecDeque::from([BoundedMap::new(graph.key_heap_bytes(), monitor)?]);
        let (mut next_bound, mut visited) = (None::<Cost>, 0);
        layer.try_push((from.clone(), 0))?;
        seen[0].insert(from.clone(), ())?;
        for depth in first..Cost::MAX {
            let is_end = |vertex: &K| {
                target.map_or_else(|| graph.is_goal(vertex), |target| vertex == target)
            };
            if let Some((end, ancestor)) = layer.iter().find(|(vertex, _)| is_end(vertex)) {
                return Ok(Sweep::Reached(
                    end.clone(),
                    depth,
                    relay.get(*ancestor).map(|(k, _): &(K, _)| k.clone()),
                ));
            } else if layer.is_empty() {
                break;
            }
            if self.forgets {
                seen.truncate(2);
                seen.push_front(BoundedMap::new(graph.key_heap_bytes(), monitor)?);
            }
            let mut next = self.search.new_list()?;
            for (index, (vertex, ancestor)) in layer.iter().enumerate() {
                for edge in self.search.expand(vertex, None, depth)? {
                    let f = (depth + 1).saturating_add(edge.h);
                    if seen.iter().any(|layer| layer.map.contains_key(&edge.to)) {
                        continue;
                    } else if f > bound {
                        next_bound = Some(next_bound.map_or(f, |least| least.min(f)));
                    } else {
                        seen[0].insert(edge.to.clone(), ())?;
                        next.try_push((
                            edge.to.clone(),
                            if depth == middle { index } else { *ancestor },
                        ))?;
                    }
                }
            }
            visited += layer.len();
            monitor.record_states(
                relay.len() + seen.iter().map(|layer| layer.map.len()).sum::<usize>(),
            );
            let expanded = std::mem::replace(&mut layer, next);
            relay = if depth == middle { expanded } else { relay };
        }
        Ok(Sweep::Missed(next_bound, visited))
    }

    /// Appends the way between two vertices of a shortest solution of `length` moves, less the first.
    fn rebuild(
        &mut self,
        from: (&K, Cost),
        to: (&K, Cost),
        length: Cost,
        path: &mut Vec<K>,
    ) -> Result<(), StopReason> {
        if to.1 - from.1 < 2 {
            path.extend((to.1 > from.1).then(|| to.0.clone()));
            return Ok(());
        }
        let depth = Cost::midpoint(from.1, to.1);
        // Only a heuristic that overestimates can hide the way the second time.
        let Sweep::Reached(_, _, Some(middle)) = self.sweep(from, Some(to.0), depth, length)?
        else {
            return Err(StopReason::Inconsistent);
        };
        self.rebuild(from, (&middle, depth), length, path)?;
        self.rebuild((&middle, depth), to, length, path)
    }
}

fn deepen<K: Vertex>(mut sweeper: Sweeper<K>, start: K) -> PathResult<K> {
    let (mut bound, mut slack, mut last_visited) = (sweeper.search.estimate_start(&start), 0, 0);
    loop {
        let depth = bound / 2;
        match sweeper.sweep((&start, 0), None, depth, bound)? {
            Sweep::Reached(goal, length, middle) => {
                sweeper.search.monitor.prove_at_least(length);
                let (mut path, middle) =
                    (Vec::new(), middle.as_ref().map_or((&start, 0), |vertex| (vertex, depth)));
                sweeper.rebuild((&start, 0), middle, length, &mut path)?;
                sweeper.rebuild(middle, (&goal, length), length, &mut path)?;
                return Ok(Some(path));
            }
            Sweep::Missed(None, _) => return Ok(None),
            Sweep::Missed(Some(least), visited) => {
                sweeper.search.monitor.prove_at_least(least);
                // A bound that is too high still gives the shortest solution, so it is raised faster
                // while the work fails to double.
                slack = if visited < 2 * last_visited { 2 * slack + 1 } else { slack / 2 };
                (bound, last_visited) = (least.saturating_add(slack), visited);
            }
        }
    }
}

impl<H> FrontierSearch<H> {
    /// The solver, with a heuristic.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic }
    }
}

impl<S: UnitCost, H: Heuristic<S>> Solver<S> for FrontierSearch<H> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        let mut search =
            |search: Traversal<_>, start| deepen(Sweeper { search, forgets: S::REVERSIBLE }, start);
        search_graph((space, start, &self.heuristic), Guarantee::Optimal, monitor, &mut search)
    }
}
