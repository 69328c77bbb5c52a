//! The general open list: a binary heap with decrease-key.

use std::hash::{Hash, Hasher};

use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use super::entry::{Entry, Priority};
use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::storage::closed::index::NodeId;

/// An entry that is told apart by its node alone.
struct ByNode<M>(Entry<M>);

impl<M> PartialEq for ByNode<M> {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl<M> Eq for ByNode<M> {}

impl<M> Hash for ByNode<M> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.id.hash(hasher);
    }
}

/// Holds each node once. Ties go to the newest node, so the heap's inner order never chooses.
pub struct Heap<M> {
    queue: PriorityQueue<ByNode<M>, (Priority, NodeId), FxBuildHasher>,
    capacity: usize,
    memory: Reservation,
}

impl<M> Heap<M> {
    /// An item with its priority and hash, two heap indices, and the slots of a hash table that
    /// may be a quarter full.
    const ENTRY_BYTES: usize = size_of::<(Entry<M>, (Priority, NodeId), [usize; 8])>();

    pub fn new(monitor: &Monitor) -> Result<Self, StopReason> {
        let queue = PriorityQueue::with_hasher(FxBuildHasher);
        Ok(Self { queue, capacity: 0, memory: monitor.reserve(0)? })
    }

    #[cold]
    fn grow(&mut self) -> Result<(), StopReason> {
        let (old, more) = (self.capacity, (self.capacity / 2).max(64));
        // While the entries move, the old room and the new are both held.
        self.memory.resize((2 * old + more).saturating_mul(Self::ENTRY_BYTES))?;
        self.queue.try_reserve_exact(more).or(Err(StopReason::Memory))?;
        self.capacity += more;
        self.memory.resize(self.capacity * Self::ENTRY_BYTES)
    }

    #[inline(never)]
    pub fn push(&mut self, entry: Entry<M>, priority: Priority) -> Result<(), StopReason> {
        if self.queue.len() == self.capacity {
            self.grow()?;
        }
        let id = entry.id;
        self.queue.push(ByNode(entry), (priority, id));
        Ok(())
    }

    #[inline(never)]
    pub fn pop(&mut self) -> Option<(Entry<M>, Priority)> {
        self.queue.pop().map(|(ByNode(entry), (priority, _))| (entry, priority))
    }
}
