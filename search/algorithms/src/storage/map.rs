//! A hash map that counts against the memory limit.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;

/// A hash map whose memory is reserved before it grows.
pub struct BoundedMap<K, V> {
    pub map: FxHashMap<K, V>,
    /// What an entry holds outside the table.
    extra_bytes: usize,
    memory: Reservation,
}

impl<K: Eq + Hash, V> BoundedMap<K, V> {
    pub fn new(extra_bytes: usize, monitor: &Monitor) -> Result<Self, StopReason> {
        Ok(Self { map: FxHashMap::default(), extra_bytes, memory: monitor.reserve(0)? })
    }

    /// The map, with room for one more entry.
    #[inline]
    pub fn with_room(&mut self) -> Result<&mut FxHashMap<K, V>, StopReason> {
        if self.map.len() == self.map.capacity() {
            self.grow()?;
        }
        Ok(&mut self.map)
    }

    /// Sets the value of a key.
    pub fn insert(&mut self, key: K, value: V) -> Result<(), StopReason> {
        match self.map.get_mut(&key) {
            Some(old) => *old = value,
            None => drop(self.with_room()?.insert(key, value)),
        }
        Ok(())
    }

    /// The bytes that it will hold once it has grown again.
    pub fn next_bytes(&self) -> usize {
        // The table has a control byte for each slot, and fills seven slots in eight.
        let per_entry = (size_of::<(K, V)>() + 1) * 8 / 7 + 1 + self.extra_bytes;
        self.next_capacity().saturating_mul(per_entry)
    }

    fn next_capacity(&self) -> usize {
        (2 * self.map.capacity()).max(14)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), StopReason> {
        let (bytes, more) = (self.next_bytes(), self.next_capacity() - self.map.len());
        self.memory.resize(self.memory.bytes().saturating_add(bytes))?;
        self.map.try_reserve(more).or(Err(StopReason::Memory))?;
        self.memory.resize(bytes)
    }
}
