//! A bucketed open-addressing hash table of plain keys. It inserts a batch with prefetching, and
//! without unpredictable branches.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::contracts::outcome::StopReason;
use crate::platform::cpu::{prefetch, with_best_instructions};
use crate::storage::pages;

/// What a visited set needs of a key.
pub trait Key: Clone + Eq + Hash + Send + Sync {
    /// A hash whose high half picks a bucket, and whose low half picks a shard.
    #[inline(always)]
    fn mixed(&self) -> u64 {
        FxBuildHasher.hash_one(self).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl<K: Clone + Eq + Hash + Send + Sync> Key for K {}

const SLOTS: usize = 8;
/// How many keys ahead of its use a bucket is fetched.
const LOOKAHEAD: usize = 32;
/// A table up to this size stays in the cache, where full buckets cost more than empty ones do.
const CACHED_BYTES: usize = 1 << 18;

/// Slots that are compared all at once. Those of `u64` keys make one cache line.
#[derive(Clone)]
#[repr(align(64))]
struct Bucket<K>([K; SLOTS]);

/// Buckets that fill from the front, and overflow into the next.
///
/// A slot that is not in use holds any key that the search has seen, so no key value is set aside
/// to mean "vacant", and a match there is as good as any other.
pub struct BucketTable<K> {
    buckets: Vec<Bucket<K>>,
    /// The slots in use in each bucket.
    used: Vec<u8>,
}

impl<K: Key> BucketTable<K> {
    pub const BUCKET_BYTES: usize = size_of::<Bucket<K>>() + 1;

    /// The buckets that suit a number of keys.
    pub fn buckets_for(keys: usize) -> usize {
        (keys / 2).min(CACHED_BYTES / Self::BUCKET_BYTES).max(keys / 5) + 2
    }

    /// An empty table. `seen` is any key that the search has seen.
    pub fn new(buckets: usize, seen: &K) -> Result<Self, StopReason> {
        let filler = Bucket(std::array::from_fn(|_| seen.clone()));
        Ok(Self {
            buckets: pages::try_filled(buckets, filler)?,
            used: pages::try_filled(buckets, 0)?,
        })
    }

    /// The most keys that it may hold, so that every probe ends.
    pub fn limit(&self) -> usize {
        self.buckets.len() * (SLOTS - 1)
    }

    /// Frees every slot. Keys that it held may or may not be found afterwards.
    pub fn clear(&mut self) {
        self.used.fill(0);
    }

    /// Adds the keys of another table.
    pub fn absorb(&mut self, other: &Self) {
        for (Bucket(slots), &used) in other.buckets.iter().zip(&other.used) {
            slots[..usize::from(used)].iter().for_each(|key| self.add(self.home(key), key));
        }
    }

    /// Adds the picked keys, which must differ from each other and from those in use.
    pub fn add_distinct(&mut self, keys: &[K], picks: &mut [u32]) {
        self.retain(
            keys,
            picks,
            #[inline(always)]
            |table, home, key| {
                table.add(home, key);
                true
            },
        );
    }

    /// Inserts the picked keys in order, moves the picks of new ones to the front, and counts them.
    pub fn keep_new(&mut self, keys: &[K], picks: &mut [u32]) -> usize {
        with_best_instructions(
            #[inline(always)]
            || {
                // `Self::insert` itself would be called through a shim, which need not be inlined.
                self.retain(
                    keys,
                    picks,
                    #[inline(always)]
                    |table, home, key| table.insert(home, key),
                )
            },
        )
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &K) {
        self.fetch(self.home(key));
    }

    #[inline(always)]
    pub fn contains(&self, key: &K) -> bool {
        let mut bucket = self.home(key);
        while !self.holds(bucket, key) {
            if usize::from(self.used[bucket]) < SLOTS {
                return false;
            }
            bucket = self.after(bucket);
        }
        true
    }

    /// Calls `keep` with each picked key and its home bucket, which was fetched some keys earlier.
    #[inline(always)]
    fn retain(
        &mut self,
        keys: &[K],
        picks: &mut [u32],
        keep: impl Fn(&mut Self, usize, &K) -> bool,
    ) -> usize {
        // The vectors' own words are kept apart from the slots, which lets them stay in registers.
        let mut table = Self {
            buckets: std::mem::take(&mut self.buckets),
            used: std::mem::take(&mut self.used),
        };
        let mut homes = [0; LOOKAHEAD];
        for (home, &pick) in homes.iter_mut().zip(&*picks) {
            *home = table.home(&keys[pick as usize]);
            table.fetch(*home);
        }
        let mut kept = 0;
        for at in 0..picks.len() {
            let (pick, home) = (picks[at], homes[at % LOOKAHEAD]);
            if let Some(&ahead) = picks.get(at + LOOKAHEAD) {
                homes[at % LOOKAHEAD] = table.home(&keys[ahead as usize]);
                table.fetch(homes[at % LOOKAHEAD]);
            }
            picks[kept] = pick;
            kept += usize::from(keep(&mut table, home, &keys[pick as usize]));
        }
        *self = table;
        kept
    }

    /// Stores a key, and says whether it is new.
    #[inline(always)]
    fn insert(&mut self, mut bucket: usize, key: &K) -> bool {
        while usize::from(self.used[bucket]) >= SLOTS {
            std::hint::cold_path();
            if self.holds(bucket, key) {
                return false;
            }
            bucket = self.after(bucket);
        }
        // No branch lies between the comparison and its use, or it would compile to slower code.
        let (used, Bucket(slots)) = (&mut self.used[bucket], &mut self.buckets[bucket]);
        let is_new = !slots.contains(key);
        // A duplicate is written too, but its slot stays free.
        slots[usize::from(*used) % SLOTS] = key.clone();
        *used += u8::from(is_new);
        is_new
    }

    #[inline(always)]
    fn add(&mut self, mut bucket: usize, key: &K) {
        while usize::from(self.used[bucket]) >= SLOTS {
            bucket = self.after(bucket);
        }
        self.buckets[bucket].0[usize::from(self.used[bucket])] = key.clone();
        self.used[bucket] += 1;
    }

    #[inline(always)]
    fn holds(&self, bucket: usize, key: &K) -> bool {
        self.buckets[bucket].0.contains(key)
    }

    #[inline(always)]
    fn home(&self, key: &K) -> usize {
        ((u128::from(key.mixed()) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 }
    }

    #[inline(always)]
    fn fetch(&self, bucket: usize) {
        prefetch(&self.used, bucket);
        prefetch(&self.buckets, bucket);
        if size_of::<Bucket<K>>() > 64 {
            prefetch(&self.buckets[bucket].0, SLOTS - 1);
        }
    }
}
