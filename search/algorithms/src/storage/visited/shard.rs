//! A set of keys that counts against the memory limit.

use std::mem::needs_drop;

use rustc_hash::FxHashSet;

use super::table::{BucketTable, Key};
use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::storage::vec::BoundedVec;

/// Keys that a search has seen. It may also claim to hold others that the search has seen.
///
/// Plain keys lie in a [`BucketTable`]. Keys that own memory are too costly to copy as freely as that
/// does, and go into a standard set instead.
pub struct Shard<K> {
    root: K,
    plain: BucketTable<K>,
    owning: FxHashSet<K>,
    len: usize,
    /// The keys that it is meant for. A table takes some more before it must grow.
    capacity: usize,
    heap_bytes: usize,
    memory: Reservation,
}

impl<K: Key> Shard<K> {
    const OWNING: bool = needs_drop::<K>();

    /// An empty set for the search from `root`, which must be [reset](Self::reset) before use.
    pub fn new(root: K, heap_bytes: usize, monitor: &Monitor) -> Result<Self, StopReason> {
        let (plain, owning) = (BucketTable::new(0, &root)?, FxHashSet::default());
        Ok(Self {
            root,
            plain,
            owning,
            len: 0,
            capacity: 0,
            heap_bytes,
            memory: monitor.reserve(0)?,
        })
    }

    /// How many more keys it is meant for.
    pub fn room(&self) -> usize {
        self.capacity.saturating_sub(self.len)
    }

    /// Forgets its keys, and makes room for about `capacity`.
    pub fn reset(&mut self, capacity: usize) -> Result<(), StopReason> {
        self.len = 0;
        if !Self::OWNING && (capacity - capacity / 4..=2 * capacity).contains(&self.capacity) {
            self.plain.clear();
            return Ok(());
        }
        (self.plain, self.owning) = (BucketTable::new(0, &self.root)?, FxHashSet::default());
        self.capacity = 0;
        self.memory.resize(0)?;
        self.grow(capacity)
    }

    /// Adds the picked keys, which must differ from each other and from those added since the reset.
    pub fn add_distinct(&mut self, keys: &[K], picks: &mut [u32]) -> Result<(), StopReason> {
        self.make_room(picks.len())?;
        if Self::OWNING {
            self.owning.extend(picks.iter().map(|&pick| keys[pick as usize].clone()));
        } else {
            self.plain.add_distinct(keys, picks);
        }
        self.len += picks.len();
        Ok(())
    }

    /// Inserts the picked keys in order, and keeps only the picks whose keys were new.
    pub fn keep_new(&mut self, keys: &[K], picks: &mut BoundedVec<u32>) -> Result<(), StopReason> {
        self.make_room(picks.len())?;
        if Self::OWNING {
            picks.retain(|&pick| {
                let key = &keys[pick as usize];
                !self.owning.contains(key) && self.owning.insert(key.clone())
            });
        } else {
            let kept = self.plain.keep_new(keys, picks);
            picks.truncate(kept);
        }
        self.len += picks.len();
        Ok(())
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &K) {
        if !Self::OWNING {
            self.plain.prefetch(key);
        }
    }

    #[inline(always)]
    pub fn contains(&self, key: &K) -> bool {
        if Self::OWNING { self.owning.contains(key) } else { self.plain.contains(key) }
    }

    fn make_room(&mut self, additional: usize) -> Result<(), StopReason> {
        let needed = self.len + additional;
        let limit = if Self::OWNING { self.capacity } else { self.plain.limit() };
        if needed <= limit {
            Ok(())
        } else {
            self.grow(needed.max(self.capacity.saturating_mul(2)))
        }
    }

    #[cold]
    fn grow(&mut self, capacity: usize) -> Result<(), StopReason> {
        let old_table = self.memory.bytes() - self.capacity * self.heap_bytes;
        let buckets = BucketTable::<K>::buckets_for(capacity);
        let table = match Self::OWNING {
            // A standard table has a control byte a slot, and up to 16 slots for 7 keys.
            true => capacity.saturating_mul(3 * size_of::<K>()),
            false => buckets.saturating_mul(BucketTable::<K>::BUCKET_BYTES),
        };
        let bytes = table.saturating_add(capacity.saturating_mul(self.heap_bytes));
        self.memory.resize(bytes.saturating_add(old_table))?;
        if Self::OWNING {
            self.owning.try_reserve(capacity - self.len).or(Err(StopReason::Memory))?;
        } else {
            let old = std::mem::replace(&mut self.plain, BucketTable::new(buckets, &self.root)?);
            self.plain.absorb(&old);
        }
        self.capacity = capacity;
        self.memory.resize(bytes)
    }
}
