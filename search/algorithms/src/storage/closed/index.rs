//! An open-addressing hash table from keys to node numbers. It stores only the numbers and hash
//! tags.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::platform::cpu::prefetch;
use crate::storage::chunked::ChunkedVec;
use crate::storage::pages::try_filled;

/// Nodes are numbered in the order in which they were first reached.
pub type NodeId = u32;

const GROUP: usize = 16;
/// Keys whose memory reads overlap while the table is rebuilt.
const BATCH: usize = 64;
/// The table grows once this many slots in a hundred are taken.
const MAX_LOAD: u64 = 90;
/// Up to this many groups the table doubles. Then it grows by half, to stay well filled.
const SMALL: usize = 512;

/// Slots that are read together. They fill from the first on, and 0 is a free slot.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Group([u32; GROUP]);

/// A slot holds a node's number plus 1 in its low bits. The bits that are left over hold some of
/// the key's hash, so that few keys need comparing.
pub struct KeyIndex {
    groups: Vec<Group>,
    /// How many slots of each group are in use.
    taken: Vec<u8>,
    capacity: usize,
    tag_mask: u32,
    memory: Reservation,
}

/// The free slot in which a missing key belongs.
#[derive(Clone, Copy)]
pub struct Vacancy {
    group: usize,
    tag: u32,
}

/// A hash whose high half chooses the group, and whose low half is the tag.
#[inline(always)]
pub fn hash(key: &impl Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(key);
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl KeyIndex {
    pub fn new(monitor: &Monitor) -> Result<Self, StopReason> {
        let memory = monitor.reserve(0)?;
        let mut index =
            Self { groups: Vec::new(), taken: Vec::new(), capacity: 0, tag_mask: 0, memory };
        index.reset(SMALL / 16).map(|()| index)
    }

    /// How many keys it can take before it must [`grow`](Self::grow).
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.groups, home(hash, self.groups.len()));
        prefetch(&self.taken, home(hash, self.groups.len()));
    }

    /// The node with this hash that `is_wanted` accepts.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(NodeId) -> bool) -> Result<NodeId, Vacancy> {
        let tag = hash as u32 & self.tag_mask;
        let mut group = home(hash, self.groups.len());
        loop {
            let Group(slots) = &self.groups[group];
            let has_tag = |slot: u32| slot & self.tag_mask == tag;
            // Without an early exit, the compiler compares the whole group at once.
            if slots.iter().fold(false, |found, &slot| found | has_tag(slot)) {
                let tagged = slots.iter().filter(|&&slot| has_tag(slot) && slot != 0);
                if let Some(id) = tagged.map(|slot| (slot ^ tag) - 1).find(|&id| is_wanted(id)) {
                    return Ok(id);
                }
            }
            if usize::from(self.taken[group]) < GROUP {
                return Err(Vacancy { group, tag });
            }
            group = after(group, self.groups.len());
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, vacancy: Vacancy, id: NodeId) {
        let taken = &mut self.taken[vacancy.group];
        self.groups[vacancy.group].0[usize::from(*taken) % GROUP] = vacancy.tag | (id + 1);
        *taken += 1;
    }

    /// Builds a larger table from the keys. After an error the table must not be used.
    #[cold]
    pub fn grow<K: Hash>(
        &mut self,
        keys: &ChunkedVec<K>,
        monitor: &Monitor,
    ) -> Result<(), StopReason> {
        let groups = self.groups.len();
        self.reset(groups + if groups < SMALL { groups } else { groups / 2 })?;
        let mut id = 0;
        for chunk in keys.chunks() {
            monitor.check()?;
            for batch in chunk.chunks(BATCH) {
                let mut hashes = [0; BATCH];
                batch.iter().zip(&mut hashes).for_each(|(key, slot)| *slot = hash(key));
                self.add_all(&hashes[..batch.len()], id);
                id += batch.len() as NodeId;
            }
        }
        Ok(())
    }

    /// Adds the nodes from number `first` on, which are known to be missing.
    #[inline(never)]
    fn add_all(&mut self, hashes: &[u64], first: NodeId) {
        // With the table in local variables, the compiler need not reload it after each store.
        let (groups, tag_mask) = (&mut self.groups[..], self.tag_mask);
        let taken = &mut self.taken[..groups.len()];
        hashes.iter().for_each(|&hash| prefetch(groups, home(hash, groups.len())));
        for (&hash, id) in hashes.iter().zip(first..) {
            let mut group = home(hash, groups.len());
            while usize::from(taken[group]) >= GROUP {
                group = after(group, groups.len());
            }
            groups[group].0[usize::from(taken[group])] = hash as u32 & tag_mask | (id + 1);
            taken[group] += 1;
        }
    }

    pub fn free(&mut self) {
        (self.groups, self.taken) = (Vec::new(), Vec::new());
        self.memory.resize(0).ok();
    }

    /// Replaces the table by an empty one. The old one goes first: the two never coexist.
    fn reset(&mut self, groups: usize) -> Result<(), StopReason> {
        let capacity = groups as u64 * GROUP as u64 * MAX_LOAD / 100;
        let capacity = u32::try_from(capacity).or(Err(StopReason::Memory))?;
        self.memory.resize(groups.saturating_mul(size_of::<Group>() + 1))?;
        (self.groups, self.taken) = (Vec::new(), Vec::new());
        self.taken = try_filled(groups, 0)?;
        self.groups = try_filled(groups, Group([0; GROUP]))?;
        self.capacity = capacity as usize;
        self.tag_mask = !(u32::MAX >> capacity.leading_zeros());
        Ok(())
    }
}

#[inline(always)]
fn home(hash: u64, groups: usize) -> usize {
    (((hash >> 32) * groups as u64) >> 32) as usize
}

#[inline(always)]
fn after(group: usize, groups: usize) -> usize {
    if group + 1 == groups { 0 } else { group + 1 }
}
