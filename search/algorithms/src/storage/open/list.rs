//! The open list of a best-first search.

use super::buckets::Buckets;
use super::entry::{Entry, Priority};
#[cfg(feature = "priority-queue")]
use super::heap::Heap;
use crate::contracts::choice::choice;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::storage::closed::index::NodeId;

choice! {
    /// The open list of A*.
    pub enum Queue {
        Buckets = "buckets", "One stack for each priority";
        Heap = "heap", "A heap with decrease-key, which needs the `priority-queue` feature";
    }
}

/// The nodes that wait to be expanded. As an enum it spares compiling each search once for each kind.
pub enum OpenList<M> {
    Buckets(Buckets<M>),
    #[cfg(feature = "priority-queue")]
    Heap(Heap<M>),
}

impl<M: Copy> OpenList<M> {
    /// The heap if it is wanted and there is one, and otherwise the buckets.
    pub fn new(queue: Queue, monitor: &Monitor) -> Result<Self, StopReason> {
        match queue {
            #[cfg(feature = "priority-queue")]
            Queue::Heap => Heap::new(monitor).map(Self::Heap),
            _ => Buckets::new(monitor).map(Self::Buckets),
        }
    }

    /// Adds a node. If it is waiting already, the older entry may stay or go.
    #[inline(always)]
    pub fn push(&mut self, entry: Entry<M>, priority: Priority) -> Result<(), StopReason> {
        match self {
            Self::Buckets(buckets) => buckets.push(entry, priority),
            #[cfg(feature = "priority-queue")]
            Self::Heap(heap) => heap.push(entry, priority),
        }
    }

    /// Takes out a node of the greatest priority. If it is cheap to know which node is likely to
    /// be taken out soon, it tells `upcoming`.
    #[inline(always)]
    pub fn pop(&mut self, upcoming: impl FnOnce(NodeId)) -> Option<(Entry<M>, Priority)> {
        match self {
            Self::Buckets(buckets) => buckets.pop(upcoming),
            #[cfg(feature = "priority-queue")]
            Self::Heap(heap) => heap.pop(),
        }
    }
}
