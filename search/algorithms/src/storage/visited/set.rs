//! The keys that a search must not store again, split by hash so that threads need no locks.

use super::shard::Shard;
use super::table::Key;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::platform::cpu::with_best_instructions;
use crate::platform::threads;
use crate::storage::vec::BoundedVec;

/// The keys that are handled at once when the set is refilled.
const REFILL_BATCH: usize = 2048;
/// The keys whose slots are fetched together when they are looked up.
const LOOKUP_BATCH: usize = 32;

/// A set of keys in shards, each of which one thread fills at a time.
pub struct VisitedSet<'a, K> {
    root: K,
    heap_bytes: usize,
    shards: Vec<Shard<K>>,
    monitor: &'a Monitor,
}

/// The shard that a key belongs to.
#[inline(always)]
pub fn shard_of(key: &impl Key, shards: usize) -> usize {
    ((u64::from(key.mixed() as u32) * shards as u64) >> 32) as usize
}

impl<'a, K: Key> VisitedSet<'a, K> {
    /// A set without shards, which must be [refilled](Self::refill) before it is used.
    pub fn new(root: K, heap_bytes: usize, monitor: &'a Monitor) -> Self {
        Self { root, heap_bytes, shards: Vec::new(), monitor }
    }

    pub fn shards(&self) -> usize {
        self.shards.len()
    }

    /// How many more keys it is meant for.
    pub fn room(&self) -> usize {
        self.shards.iter().map(Shard::room).min().unwrap_or(0) * self.shards.len()
    }

    /// Starts afresh with only `keys`, which are distinct, and room for `capacity` in all.
    pub fn refill(
        &mut self,
        shards: usize,
        capacity: usize,
        keys: &[&[K]],
    ) -> Result<(), StopReason> {
        let monitor = self.monitor;
        if shards != self.shards.len() {
            let shard = |_| Shard::new(self.root.clone(), self.heap_bytes, monitor);
            self.shards = (0..shards).map(shard).collect::<Result<_, _>>()?;
        }
        threads::try_for_each(shards, self.shards.iter_mut().enumerate(), |(shard, set)| {
            set.reset(capacity.div_ceil(shards))?;
            let mut picks = BoundedVec::new(0, monitor)?;
            for batch in keys.iter().flat_map(|keys| keys.chunks(REFILL_BATCH)) {
                monitor.check()?;
                pick_shard(batch, shard, shards, &mut picks)?;
                set.add_distinct(batch, &mut picks)?;
            }
            Ok(())
        })
    }

    /// Inserts batches of keys, each with the indices of every shard's keys, and leaves only the
    /// indices of those that were new.
    ///
    /// Equal keys share a shard, which takes the batches in order: the first occurrence wins.
    pub fn keep_new<'k>(
        &mut self,
        mut batches: impl Iterator<Item = (&'k [K], &'k mut [BoundedVec<u32>])>,
        threads: usize,
    ) -> Result<(), StopReason>
    where
        K: 'k,
    {
        if let [set] = &mut *self.shards {
            return batches.try_for_each(|(keys, routes)| set.keep_new(keys, &mut routes[0]));
        }
        let mut tasks: Vec<_> = self.shards.iter_mut().map(|set| (set, Vec::new())).collect();
        for (keys, routes) in batches {
            for ((_, batches), picks) in tasks.iter_mut().zip(routes) {
                batches.push((keys, picks));
            }
        }
        threads::try_for_each(threads.min(tasks.len()), tasks.into_iter(), |(set, batches)| {
            batches.into_iter().try_for_each(|(keys, picks)| set.keep_new(keys, picks))
        })
    }

    /// The first of the keys that is in the set.
    pub fn first_of<'k>(&self, keys: &'k [K]) -> Option<&'k K> {
        let set = |key: &K| &self.shards[shard_of(key, self.shards.len())];
        with_best_instructions(
            #[inline(always)]
            || {
                for batch in keys.chunks(LOOKUP_BATCH) {
                    batch.iter().for_each(|key| set(key).prefetch(key));
                    for key in batch {
                        if set(key).contains(key) {
                            return Some(key);
                        }
                    }
                }
                None
            },
        )
    }
}

/// Lists the indices of the keys that belong to one shard.
fn pick_shard<K: Key>(
    keys: &[K],
    shard: usize,
    shards: usize,
    picks: &mut BoundedVec<u32>,
) -> Result<(), StopReason> {
    picks.truncate(0);
    picks.extend(0..keys.len() as u32)?;
    if shards > 1 {
        let (mut kept, slots) = (0, &mut **picks);
        for (index, key) in keys.iter().enumerate() {
            slots[kept] = index as u32;
            kept += usize::from(shard_of(key, shards) == shard);
        }
        picks.truncate(kept);
    }
    Ok(())
}
