//! An open and a closed list, kept in step.

use std::hash::Hash;

use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::Cost;
use crate::shared::graph::{Edge, PathResult, Traversal};
use crate::storage::closed::index::NodeId;
use crate::storage::closed::nodes::{Arrival, ClosedList, Lookup};
use crate::storage::open::entry::{Entry, Priority, Ties};
use crate::storage::open::list::{OpenList, Queue};

/// The states that a best-first search has reached. Those that are open also have a memo `M`.
pub struct SearchTree<'a, K, M> {
    pub nodes: ClosedList<'a, K>,
    open: OpenList<M>,
    ties: Ties,
    pushes: u32,
    /// Whether a state was left out because its cost does not fit a [`Cost`].
    overflowed: bool,
}

/// A node that was taken from the open list.
#[derive(Clone, Copy)]
pub struct Node<M> {
    pub id: NodeId,
    pub parent: NodeId,
    pub g: Cost,
    /// What the open list is sorted by.
    pub f: u64,
    pub memo: M,
}

impl<'a, K: Eq + Hash, M: Copy> SearchTree<'a, K, M> {
    pub fn new(
        key_heap_bytes: usize,
        queue: Queue,
        ties: Ties,
        monitor: &'a Monitor,
    ) -> Result<Self, StopReason> {
        // In the order of arrival no two priorities are alike, which buckets store badly.
        let by_arrival = queue == Queue::Auto && matches!(ties, Ties::Fifo | Ties::Lifo);
        let queue = if by_arrival { Queue::Heap } else { queue };
        let nodes = ClosedList::new(key_heap_bytes, monitor)?;
        Ok(Self { nodes, open: OpenList::new(queue, monitor)?, ties, pushes: 0, overflowed: false })
    }

    /// A tree for a search of a graph, with its root open.
    pub fn rooted(
        search: &Traversal<'a, K>,
        ties: Ties,
        root: K,
        memo: M,
        f: u64,
    ) -> Result<Self, StopReason> {
        let mut tree = Self::new(search.graph.key_heap_bytes(), Queue::Auto, ties, search.monitor)?;
        tree.add_root(root, memo, f).map(|()| tree)
    }

    /// Opens a state at no cost.
    pub fn add_root(&mut self, key: K, memo: M, f: u64) -> Result<(), StopReason> {
        let root = self.nodes.relax(self.nodes.look_up(key), Arrival::ROOT)?;
        root.map_or(Ok(()), |id| self.push(id, 0, memo, f))
    }

    /// Takes the open node with the least `f`.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Node<M>> {
        loop {
            let (Entry { id, memo }, priority) = self.open.pop(|next| self.nodes.prefetch(next))?;
            let Arrival { parent, cost: g } = self.nodes.arrival(id);
            // Otherwise a cheaper way there was found while this entry waited.
            if priority.g() == g {
                return Some(Node { id, parent, g, f: priority.f(), memo });
            }
        }
    }

    /// Records a move from `parent`. Returns the node and its cost, unless a way as cheap is known.
    #[inline(always)]
    pub fn relax(
        &mut self,
        parent: &Node<M>,
        to: Lookup<K>,
        cost: Cost,
    ) -> Result<Option<(NodeId, Cost)>, StopReason> {
        let Some(g) = parent.g.checked_add(cost) else {
            self.overflowed |= self.nodes.find(&to).is_none();
            return Ok(None);
        };
        Ok(self.nodes.relax(to, Arrival { parent: parent.id, cost: g })?.map(|id| (id, g)))
    }

    /// Puts a node on the open list, for the first time or again.
    #[inline(always)]
    pub fn push(&mut self, id: NodeId, g: Cost, memo: M, f: u64) -> Result<(), StopReason> {
        self.pushes = self.pushes.wrapping_add(1);
        let tie = match self.ties {
            Ties::Auto | Ties::HighG => 0,
            Ties::LowG => !g,
            Ties::Fifo => !self.pushes,
            Ties::Lifo => self.pushes,
        };
        self.open.push(Entry { id, memo }, Priority::new(f, tie, g))
    }

    #[inline(always)]
    pub fn key(&self, id: NodeId) -> &K {
        self.nodes.key(id)
    }

    /// The keys on the way from a root, which is left out, to a node.
    pub fn path_to(&self, id: NodeId) -> Vec<&K> {
        self.nodes.path_to(id)
    }

    /// [`path_to`](Self::path_to), as the result of a search.
    pub fn found(&self, id: NodeId) -> PathResult<K>
    where
        K: Clone,
    {
        Ok(Some(self.path_to(id).into_iter().cloned().collect()))
    }

    /// Records an edge from `parent`. Returns the node and its cost, unless a way as cheap is known.
    #[inline]
    pub fn relax_edge(
        &mut self,
        parent: &Node<M>,
        edge: &Edge<K>,
    ) -> Result<Option<(NodeId, Cost)>, StopReason>
    where
        K: Clone,
    {
        self.relax(parent, self.nodes.look_up(edge.to.clone()), edge.cost)
    }

    /// Whether the end of an edge has been reached before.
    pub fn has_reached(&self, edge: &Edge<K>) -> bool
    where
        K: Clone,
    {
        self.nodes.find(&self.nodes.look_up(edge.to.clone())).is_some()
    }

    /// The edges from a node, less those back to its parent.
    #[inline]
    pub fn expand<'s>(
        &self,
        search: &'s mut Traversal<K>,
        node: &Node<M>,
    ) -> Result<&'s [Edge<K>], StopReason> {
        search.expand(self.key(node.id), (node.g > 0).then(|| self.key(node.parent)), node.g)
    }

    /// Whether the order of arrival breaks ties, so that successors must arrive in move order.
    #[inline(always)]
    pub fn opens_in_move_order(&self) -> bool {
        matches!(self.ties, Ties::Fifo | Ties::Lifo)
    }

    /// What an empty open list proves.
    pub fn exhausted<T>(&self) -> Result<Option<T>, StopReason> {
        if self.overflowed { Err(StopReason::Hopeless) } else { Ok(None) }
    }
}
