//! Every state that a search has reached, with the cheapest known way there.

use std::hash::Hash;

use super::index::{self, KeyIndex, NodeId};
use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::Cost;
use crate::storage::chunked::ChunkedVec;

/// One node for each key. Dropping it records how many there were.
pub struct ClosedList<'a, K> {
    keys: ChunkedVec<K>,
    arrivals: Arrivals,
    index: KeyIndex,
    key_heap_bytes: usize,
    key_memory: Reservation,
    monitor: &'a Monitor,
}

/// A key whose part of the table is on its way into the cache.
pub struct Lookup<K> {
    key: K,
    hash: u64,
}

impl<'a, K: Eq + Hash> ClosedList<'a, K> {
    pub fn new(key_heap_bytes: usize, monitor: &'a Monitor) -> Result<Self, StopReason> {
        Ok(Self {
            keys: ChunkedVec::new(monitor)?,
            arrivals: Arrivals::Narrow(ChunkedVec::new(monitor)?),
            index: KeyIndex::new(monitor)?,
            key_heap_bytes,
            key_memory: monitor.reserve(0)?,
            monitor,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    /// Frees the hash table. No key can be looked up afterwards.
    pub fn drop_index(&mut self) {
        self.index.free();
    }

    #[inline(always)]
    pub fn key(&self, id: NodeId) -> &K {
        &self.keys[id]
    }

    #[inline(always)]
    pub fn arrival(&self, id: NodeId) -> Arrival {
        match &self.arrivals {
            Arrivals::Narrow(arrivals) => arrivals[id].widen(),
            Arrivals::Wide(arrivals) => arrivals[id],
        }
    }

    /// Starts loading a node into the cache.
    #[inline(always)]
    pub fn prefetch(&self, id: NodeId) {
        self.keys.prefetch(id);
        match &self.arrivals {
            Arrivals::Narrow(arrivals) => arrivals.prefetch(id),
            Arrivals::Wide(arrivals) => arrivals.prefetch(id),
        }
    }

    #[inline(always)]
    pub fn look_up(&self, key: K) -> Lookup<K> {
        let hash = index::hash(&key);
        self.index.prefetch(hash);
        Lookup { key, hash }
    }

    /// Starts loading the place of a key that another list is looking up.
    #[inline(always)]
    pub fn look_up_too(&self, lookup: &Lookup<K>) {
        self.index.prefetch(lookup.hash);
    }

    #[inline(always)]
    pub fn find(&self, lookup: &Lookup<K>) -> Option<NodeId> {
        self.index.find(lookup.hash, |id| self.keys[id] == lookup.key).ok()
    }

    /// Records a path to a key, and returns its node unless a path as cheap was known.
    #[inline(always)]
    pub fn relax(
        &mut self,
        Lookup { key, hash }: Lookup<K>,
        arrival: Arrival,
    ) -> Result<Option<NodeId>, StopReason> {
        if self.keys.len() == self.index.capacity() {
            self.index.grow(&self.keys, self.monitor)?;
        }
        let id = match self.index.find(hash, |id| self.keys[id] == key) {
            Ok(id) if self.arrival(id).cost <= arrival.cost => return Ok(None),
            Ok(id) => {
                self.arrivals.lower(id, arrival);
                id
            }
            Err(vacancy) => {
                let id = self.keys.len() as NodeId;
                if self.key_heap_bytes > 0 {
                    self.key_memory.resize(self.key_memory.bytes() + self.key_heap_bytes)?;
                }
                self.keys.push(key)?;
                self.arrivals.push(arrival, self.monitor)?;
                self.index.fill(vacancy, id);
                id
            }
        };
        Ok(Some(id))
    }

    /// The key of a node's parent, that of its parent, and so on up to a root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = &K> {
        let parent =
            |&id: &NodeId| Some(self.arrival(id)).filter(|way| way.cost > 0).map(|way| way.parent);
        std::iter::successors(parent(&id), parent).map(|id| self.key(id))
    }

    /// The keys on the way from a root, which is left out, to a node.
    pub fn path_to(&self, mut id: NodeId) -> Vec<&K> {
        let mut path = Vec::new();
        while self.arrival(id).cost > 0 {
            path.push(self.key(id));
            id = self.arrival(id).parent;
        }
        path.reverse();
        path
    }
}

impl<K> Drop for ClosedList<'_, K> {
    fn drop(&mut self) {
        self.monitor.record_states(self.keys.len());
    }
}

/// The end of the cheapest known way to a node.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub parent: NodeId,
    pub cost: Cost,
}

impl Arrival {
    /// Only roots cost nothing. Their parent is the first of them.
    pub const ROOT: Self = Self { parent: 0, cost: 0 };
}

/// An [`Arrival`] in five bytes.
#[derive(Clone, Copy)]
struct Narrow([u8; 4], u8);

impl Narrow {
    #[inline(always)]
    fn of(arrival: Arrival) -> Self {
        Self(arrival.parent.to_ne_bytes(), arrival.cost as u8)
    }

    #[inline(always)]
    fn widen(self) -> Arrival {
        Arrival { parent: NodeId::from_ne_bytes(self.0), cost: self.1.into() }
    }
}

/// Costs take one byte each, until one of them needs more.
enum Arrivals {
    Narrow(ChunkedVec<Narrow>),
    Wide(ChunkedVec<Arrival>),
}

impl Arrivals {
    #[inline(always)]
    fn push(&mut self, arrival: Arrival, monitor: &Monitor) -> Result<(), StopReason> {
        match self {
            Self::Narrow(all) if arrival.cost <= u8::MAX.into() => all.push(Narrow::of(arrival)),
            _ => self.push_wide(arrival, monitor),
        }
    }

    #[inline(never)]
    fn push_wide(&mut self, arrival: Arrival, monitor: &Monitor) -> Result<(), StopReason> {
        match self {
            Self::Wide(all) => all.push(arrival),
            Self::Narrow(all) => {
                let mut wide = ChunkedVec::new(monitor)?;
                let widened = all.chunks().flatten().map(|narrow| narrow.widen());
                widened.chain([arrival]).try_for_each(|arrival| wide.push(arrival))?;
                *self = Self::Wide(wide);
                Ok(())
            }
        }
    }

    /// A lower cost fits wherever the old one did.
    #[inline(never)]
    fn lower(&mut self, id: NodeId, arrival: Arrival) {
        match self {
            Self::Narrow(all) => all[id] = Narrow::of(arrival),
            Self::Wide(all) => all[id] = arrival,
        }
    }
}
