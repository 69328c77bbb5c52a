//! What the bidirectional heuristic searches share: a closed list from each end, and the cheapest
//! path through a state that both have reached. Each algorithm brings its own open lists.

use super::follow::follow;
use super::graph::{Backward, Edge, Forward, Graph, PathResult, Traversal, Vertex};
use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{SearchResult, Solution, StopReason};
use crate::contracts::space::{Cost, Predecessors, StateSpace};
use crate::storage::closed::index::NodeId;
use crate::storage::closed::nodes::{Arrival, ClosedList, Lookup};
use crate::storage::open::entry::{Entry, Priority};
use crate::storage::open::list::{OpenList, Queue};
use crate::storage::vec::BoundedVec;

pub const FORWARD: usize = 0;
pub const BACKWARD: usize = 1;
/// Listing goals cannot be interrupted, so no attempt may take longer than about a second.
pub const MOST_GOALS: usize = 1 << 21;

/// The keys of the goals that `list` gives, unless that takes more than about `limit` states' work.
pub fn goal_keys<S: StateSpace>(
    space: &S,
    list: impl FnOnce(&S, usize) -> Option<Vec<S::State>>,
    limit: usize,
    monitor: &Monitor,
) -> Result<Option<Vec<S::Key>>, StopReason> {
    let goal_bytes = size_of::<S::State>() + size_of::<S::Key>() + 2 * space.key_heap_bytes();
    let _memory = monitor.reserve(limit.saturating_mul(goal_bytes))?;
    Ok(list(space, limit).map(|goals| goals.iter().map(|goal| space.key(goal)).collect()))
}

/// A node of one direction, with its cost from that end and its estimate to the other.
#[derive(Clone, Copy)]
pub struct Open {
    pub id: NodeId,
    pub g: Cost,
    pub h: Cost,
}

impl Open {
    pub fn f(self) -> u64 {
        u64::from(self.g) + u64::from(self.h)
    }
}

/// The search in one direction.
pub struct Side<'a, K> {
    search: Traversal<'a, K>,
    nodes: ClosedList<'a, K>,
}

impl<K: Vertex> Side<'_, K> {
    pub fn key(&self, node: Open) -> &K {
        self.nodes.key(node.id)
    }

    pub fn graph(&self) -> &dyn Graph<K> {
        self.search.graph
    }

    #[inline]
    fn open(
        &mut self,
        to: Lookup<K>,
        arrival: Arrival,
        h: Cost,
    ) -> Result<Option<Open>, StopReason> {
        Ok(self.nodes.relax(to, arrival)?.map(|id| Open { id, g: arrival.cost, h }))
    }
}

/// Open nodes of one side by some number, lowest first, and then by the highest cost. An entry is
/// skipped once its node was reached more cheaply.
pub struct OpenQueue<M = ()>(OpenList<(Cost, M)>);

impl<M: Copy> OpenQueue<M> {
    pub fn new(monitor: &Monitor) -> Result<Self, StopReason> {
        OpenList::new(Queue::Buckets, monitor).map(Self)
    }

    /// One for each side.
    pub fn pair(monitor: &Monitor) -> Result<[Self; 2], StopReason> {
        Ok([Self::new(monitor)?, Self::new(monitor)?])
    }

    #[inline]
    pub fn push(&mut self, node: Open, memo: M, number: u64) -> Result<(), StopReason> {
        self.0.push(Entry { id: node.id, memo: (node.h, memo) }, Priority::new(number, 0, node.g))
    }

    /// Takes the first node, with its memo and its number.
    #[inline]
    pub fn pop<K: Vertex>(&mut self, side: &Side<K>) -> Option<(Open, M, u64)> {
        loop {
            let (Entry { id, memo: (h, memo) }, priority) =
                self.0.pop(|next| side.nodes.prefetch(next))?;
            if side.nodes.arrival(id).cost == priority.g() {
                return Some((Open { id, g: priority.g(), h }, memo, priority.f()));
            }
        }
    }

    /// The lowest number, if any node is left.
    #[inline]
    pub fn least<K: Vertex>(&mut self, side: &Side<K>) -> Result<Option<u64>, StopReason> {
        self.least_where(side, |_| true)
    }

    /// [`least`](Self::least), which drops the nodes that are no longer `wanted`.
    #[inline]
    pub fn least_where<K: Vertex>(
        &mut self,
        side: &Side<K>,
        wanted: impl Fn(Open) -> bool,
    ) -> Result<Option<u64>, StopReason> {
        let first = std::iter::from_fn(|| self.pop(side)).find(|&(node, ..)| wanted(node));
        first.map(|(node, memo, number)| self.push(node, memo, number).map(|()| number)).transpose()
    }
}

pub struct TwoWay<'a, K> {
    pub sides: [Side<'a, K>; 2],
    pub monitor: &'a Monitor,
    /// The nodes that the last step opened, each with the cost of the move that led there.
    pub opened: BoundedVec<(Open, Cost)>,
    /// The cost of the cheapest path so far, and the node of each side where its halves meet.
    pub best: u64,
    meeting: Option<[NodeId; 2]>,
    roots: [Vec<K>; 2],
    lookups: BoundedVec<[Lookup<K>; 2]>,
    overflowed: bool,
}

impl<K: Vertex> TwoWay<'_, K> {
    /// Opens the start or the goals, and lists them in `opened`.
    pub fn open_roots(&mut self, side: usize) -> Result<(), StopReason> {
        self.opened.truncate(0);
        for root in std::mem::take(&mut self.roots[side]) {
            self.monitor.check()?;
            let [own, other] =
                [side, 1 - side].map(|side| self.sides[side].nodes.look_up(root.clone()));
            let h = self.sides[side].graph().h(&root);
            if let Some(node) = self.sides[side].open(own, Arrival::ROOT, h)? {
                self.meet(side, node, &other);
                self.opened.try_push((node, 0))?;
            }
        }
        Ok(())
    }

    /// Expands a node, and lists in `opened` the successors that are new or cheaper than before and
    /// could still be part of a better path.
    #[inline]
    pub fn expand(&mut self, side: usize, node: Open) -> Result<(), StopReason> {
        let [own, other] =
            self.sides.get_disjoint_mut([side, 1 - side]).expect("there are two sides");
        let Side { search, nodes } = own;
        let parent = (node.g > 0).then(|| nodes.key(nodes.arrival(node.id).parent));
        let edges = search.expand(nodes.key(node.id), parent, node.g)?;
        // All the memory reads are started before the first is waited for.
        let look_up = |key: &K| [nodes.look_up(key.clone()), other.nodes.look_up(key.clone())];
        self.lookups.extend(edges.iter().rev().map(|edge| look_up(&edge.to)))?;
        self.opened.truncate(0);
        let mut index = 0;
        while let Some([own, other]) = self.lookups.pop() {
            let Edge { cost, h, .. } = self.sides[side].search.last_edges()[index];
            index += 1;
            let Some(g) = node.g.checked_add(cost) else {
                self.overflowed = true;
                continue;
            };
            if u64::from(g) + u64::from(h) < self.best
                && let Some(child) =
                    self.sides[side].open(own, Arrival { parent: node.id, cost: g }, h)?
            {
                self.meet(side, child, &other);
                self.opened.try_push((child, cost))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn meet(&mut self, side: usize, node: Open, lookup: &Lookup<K>) {
        let other = &self.sides[1 - side].nodes;
        let Some(twin) = other.find(lookup) else { return };
        let cost = u64::from(node.g) + u64::from(other.arrival(twin).cost);
        if cost < self.best {
            (self.best, self.meeting) =
                (cost, Some(if side == FORWARD { [node.id, twin] } else { [twin, node.id] }));
        }
    }

    /// Records that no path is cheaper than `bound` unless the best one is, and says whether that
    /// proves the best one cheapest.
    #[inline]
    pub fn proves(&self, bound: u64) -> bool {
        let proven = bound.min(self.best).try_into().unwrap_or(Cost::MAX);
        if proven > self.monitor.lower_bound() {
            self.monitor.prove_at_least(proven);
        }
        bound >= self.best
    }

    fn path(&self) -> PathResult<K> {
        let [forward, backward] = &self.sides;
        match self.meeting {
            Some([from_start, from_goal]) if self.best <= Cost::MAX.into() => {
                let to_goal = backward.nodes.ancestors(from_goal);
                Ok(Some(
                    forward.nodes.path_to(from_start).into_iter().chain(to_goal).cloned().collect(),
                ))
            }
            None if !self.overflowed => Ok(None),
            _ => Err(StopReason::Hopeless),
        }
    }
}

/// Runs an algorithm, which returns once it has proved the best path cheapest or has no node left.
pub fn search_two_ways<S: Predecessors>(
    (space, start, heuristic): (&S, &S::State, &impl Heuristic<S>),
    toward_start: &dyn Fn(&S::State) -> Cost,
    monitor: &Monitor,
    algorithm: fn(&mut TwoWay<S::Key>) -> Result<(), StopReason>,
) -> SearchResult<Vec<S::Move>> {
    monitor.record_start_estimate(heuristic.estimate(space, start));
    if space.is_goal(start) {
        return Ok(Some(Solution::optimal(Vec::new(), 0)));
    }
    let limits = std::iter::successors(Some(8), |limit| {
        Some(8 * limit).filter(|&limit| limit <= MOST_GOALS)
    });
    let mut attempts = limits.map(|limit| {
        monitor.check().and_then(|()| goal_keys(space, S::goal_states, limit, monitor))
    });
    let goals = attempts.find_map(Result::transpose).ok_or(StopReason::TooManyGoals)??;
    let graphs: [&dyn Graph<S::Key>; 2] =
        [&Forward(space, heuristic), &Backward(space, toward_start)];
    let path = meet(graphs, [vec![space.key(start)], goals], monitor, algorithm)?;
    Ok(path
        .map(|path| follow(space, start, &path))
        .map(|(moves, cost)| Solution::optimal(moves, cost)))
}

fn meet<K: Vertex>(
    graphs: [&dyn Graph<K>; 2],
    roots: [Vec<K>; 2],
    monitor: &Monitor,
    algorithm: fn(&mut TwoWay<K>) -> Result<(), StopReason>,
) -> PathResult<K> {
    let heap_bytes = graphs[FORWARD].key_heap_bytes();
    let side = |graph| {
        Ok(Side {
            search: Traversal::new(graph, monitor)?,
            nodes: ClosedList::new(heap_bytes, monitor)?,
        })
    };
    let mut search = TwoWay {
        sides: [side(graphs[FORWARD])?, side(graphs[BACKWARD])?],
        monitor,
        opened: BoundedVec::new(0, monitor)?,
        best: u64::MAX,
        meeting: None,
        roots,
        lookups: BoundedVec::new(2 * heap_bytes, monitor)?,
        overflowed: false,
    };
    let ended = algorithm(&mut search);
    monitor.record_states(search.sides.iter().map(|side| side.nodes.len()).sum());
    ended.and_then(|()| search.path())
}
