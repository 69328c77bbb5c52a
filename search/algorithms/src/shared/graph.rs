//! A space and its heuristic, seen as a graph of keys.
//!
//! An algorithm that is written against [`Graph`] is compiled once for each type of key, and not for
//! each pair of space and heuristic. It pays one virtual call an expansion, and evaluates the
//! heuristic afresh for each state that it expands.

use std::hash::Hash;

use super::follow::follow;
use crate::contracts::event::{Expansion, TracedNode};
use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::{Meter, Monitor};
use crate::contracts::outcome::{Guarantee, SearchResult, Solution, StopReason};
use crate::contracts::space::{Cost, Predecessors, StateSpace};
use crate::storage::vec::BoundedVec;

/// What the searches need of a key.
pub trait Vertex: Clone + Eq + Hash {}

impl<K: Clone + Eq + Hash> Vertex for K {}

/// A move, and where it leads.
#[derive(Clone)]
pub struct Edge<K> {
    pub to: K,
    pub cost: Cost,
    /// The heuristic's bound there.
    pub h: Cost,
}

pub trait Graph<K> {
    /// Appends the edges from a vertex, less those to `except`. Returns how many there are in all.
    fn edges(&self, from: &K, except: Option<&K>, edges: &mut Edges<K>) -> usize;
    fn h(&self, vertex: &K) -> Cost;
    fn is_goal(&self, vertex: &K) -> bool;
    fn describe(&self, vertex: &K) -> String;
    fn is_backward(&self) -> bool;
    /// See [`StateSpace::key_heap_bytes`].
    fn key_heap_bytes(&self) -> usize;
    /// See [`StateSpace::foresee`].
    fn foresee(&self, _vertices: &mut dyn Iterator<Item = &K>) {}
}

/// The edges of one vertex. It takes no more once a limit is reached.
pub struct Edges<'a, K> {
    list: BoundedVec<Edge<K>>,
    within_limits: Result<(), StopReason>,
    monitor: &'a Monitor,
}

impl<K> Edges<'_, K> {
    #[inline(always)]
    fn push(&mut self, edge: impl FnOnce() -> Option<Edge<K>>) {
        if self.within_limits.is_ok()
            && let Some(edge) = edge()
        {
            self.within_limits = self.list.try_push(edge);
            if self.list.len().is_multiple_of(64) {
                self.within_limits = self.within_limits.and(self.monitor.check());
            }
        }
    }
}

/// The moves of a space, with a heuristic toward the goal.
pub struct Forward<'a, S, H>(pub &'a S, pub &'a H);

impl<S: StateSpace, H: Heuristic<S>> Graph<S::Key> for Forward<'_, S, H> {
    fn edges(&self, from: &S::Key, except: Option<&S::Key>, edges: &mut Edges<S::Key>) -> usize {
        let Self(space, heuristic) = *self;
        let (state, mut count) = (space.state(from), 0);
        let memo = heuristic.evaluate(space, &state);
        space.moves(&state, |step| {
            count += 1;
            edges.push(|| {
                let to =
                    Some(space.key(&space.apply(&state, step))).filter(|to| Some(to) != except)?;
                let h = heuristic.bound_after(&memo, &heuristic.probe(space, &state, &memo, step));
                Some(Edge { to, cost: space.cost(&state, step), h })
            });
        });
        count
    }

    fn h(&self, vertex: &S::Key) -> Cost {
        self.1.estimate(self.0, &self.0.state(vertex))
    }

    fn is_goal(&self, vertex: &S::Key) -> bool {
        self.0.is_goal(&self.0.state(vertex))
    }

    fn describe(&self, vertex: &S::Key) -> String {
        self.0.describe(&self.0.state(vertex))
    }

    fn is_backward(&self) -> bool {
        false
    }

    fn key_heap_bytes(&self) -> usize {
        self.0.key_heap_bytes()
    }

    fn foresee(&self, vertices: &mut dyn Iterator<Item = &S::Key>) {
        self.0.foresee(vertices);
    }
}

/// The moves of a space in reverse, with a heuristic toward the start.
pub struct Backward<'a, S: StateSpace>(pub &'a S, pub &'a dyn Fn(&S::State) -> Cost);

impl<S: Predecessors> Graph<S::Key> for Backward<'_, S> {
    fn edges(&self, from: &S::Key, except: Option<&S::Key>, edges: &mut Edges<S::Key>) -> usize {
        let (Self(space, estimate), mut count) = (self, 0);
        space.moves_into(&space.state(from), |before, step| {
            count += 1;
            edges.push(|| {
                let to = Some(space.key(&before)).filter(|to| Some(to) != except)?;
                Some(Edge { to, cost: space.cost(&before, step), h: estimate(&before) })
            });
        });
        count
    }

    fn h(&self, vertex: &S::Key) -> Cost {
        self.1(&self.0.state(vertex))
    }

    /// A search from the goal ends by meeting the other one.
    fn is_goal(&self, _: &S::Key) -> bool {
        false
    }

    fn describe(&self, vertex: &S::Key) -> String {
        self.0.describe(&self.0.state(vertex))
    }

    fn is_backward(&self) -> bool {
        true
    }

    fn key_heap_bytes(&self) -> usize {
        self.0.key_heap_bytes()
    }
}

/// A traversal of a graph by one search. It counts and traces each expansion, and enforces the
/// limits.
pub struct Traversal<'a, K> {
    pub graph: &'a dyn Graph<K>,
    pub monitor: &'a Monitor,
    meter: Meter<'a>,
    edges: Edges<'a, K>,
}

impl<'a, K> Traversal<'a, K> {
    pub fn new(graph: &'a dyn Graph<K>, monitor: &'a Monitor) -> Result<Self, StopReason> {
        let edges = Edges {
            list: BoundedVec::new(graph.key_heap_bytes(), monitor)?,
            within_limits: Ok(()),
            monitor,
        };
        Ok(Self { graph, monitor, meter: monitor.meter(), edges })
    }

    /// The edges from a vertex that was reached at cost `g`, in move order, less those to `parent`.
    #[inline]
    pub fn expand(
        &mut self,
        vertex: &K,
        parent: Option<&K>,
        g: Cost,
    ) -> Result<&[Edge<K>], StopReason> {
        if self.monitor.is_tracing() {
            trace(self.graph, vertex, g, self.monitor)?;
        }
        let generated = self.list(vertex, parent)?;
        self.meter.count(1, generated).map(|()| &*self.edges.list)
    }

    /// What [`expand`](Self::expand) gave last.
    pub fn last_edges(&self) -> &[Edge<K>] {
        &self.edges.list
    }

    fn list(&mut self, vertex: &K, except: Option<&K>) -> Result<usize, StopReason> {
        self.edges.list.truncate(0);
        let count = self.graph.edges(vertex, except, &mut self.edges);
        std::mem::replace(&mut self.edges.within_limits, Ok(())).map(|()| count)
    }

    /// An empty list for items that each hold a key.
    pub fn new_list<T>(&self) -> Result<BoundedVec<T>, StopReason> {
        BoundedVec::new(self.graph.key_heap_bytes(), self.monitor)
    }

    /// The start's estimate, which is recorded.
    pub fn estimate_start(&self, start: &K) -> Cost {
        let h = self.graph.h(start);
        self.monitor.record_start_estimate(h);
        h
    }
}

/// Shows an expansion to the tracer.
#[cold]
pub fn trace<K>(
    graph: &dyn Graph<K>,
    vertex: &K,
    g: Cost,
    monitor: &Monitor,
) -> Result<(), StopReason> {
    let mut search = Traversal::new(graph, monitor)?;
    search.list(vertex, None)?;
    let node = |vertex, g, h| TracedNode { state: graph.describe(vertex), g, h };
    let successors =
        search.edges.list.iter().map(|edge| node(&edge.to, g.saturating_add(edge.cost), edge.h));
    let (node, successors) = (node(vertex, g, graph.h(vertex)), successors.collect());
    let (backward, lower_bound) = (graph.is_backward(), monitor.lower_bound());
    monitor.trace(&Expansion { node, backward, successors, lower_bound });
    Ok(())
}

/// The keys from the start, which is left out, to a goal; or `None` if there is no way.
pub type PathResult<K> = Result<Option<Vec<K>>, StopReason>;

/// An algorithm, which is given the graph and the start.
pub type GraphSearch<'a, K> = dyn FnMut(Traversal<K>, K) -> PathResult<K> + 'a;

/// Runs a search on the graph of a space, and turns the path that it finds into moves.
pub fn search_graph<S: StateSpace>(
    (space, start, heuristic): (&S, &S::State, &impl Heuristic<S>),
    guarantee: Guarantee,
    monitor: &Monitor,
    search: &mut GraphSearch<S::Key>,
) -> SearchResult<Vec<S::Move>> {
    let path = search(Traversal::new(&Forward(space, heuristic), monitor)?, space.key(start))?;
    let solution = |(moves, cost)| Solution::new(moves, cost, guarantee);
    Ok(path.map(|path| solution(follow(space, start, &path))))
}
