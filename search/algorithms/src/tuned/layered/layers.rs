//! The states that one breadth-first search has reached, by depth.
//!
//! A layer lists its keys in the order in which a plain queue would first meet them, on any number
//! of threads. So the children of a group of parents lie together, and one number for each group
//! takes the place of a parent pointer for each state.

use super::chunk::{Chunk, GROUP};
use super::edges::Edges;
use crate::contracts::event::{Expansion, TracedNode};
use crate::contracts::monitor::{Meter, Monitor};
use crate::contracts::outcome::StopReason;
use crate::contracts::space::Cost;
use crate::platform::threads;
use crate::storage::vec::BoundedVec;
use crate::storage::visited::set::VisitedSet;
use crate::storage::visited::table::Key;

/// The size that a chunk's children should have, so that they stay in the cache.
const CHUNK_BYTES: usize = 1 << 14;
/// The chunks that each thread fills before all join for duplicate detection.
const CHUNKS_PER_THREAD: usize = 32;
/// A layer of fewer chunks is not worth starting threads for.
const PARALLEL_CHUNKS: usize = 16;
const MAX_THREADS: usize = 64;
/// The least room that the set of seen keys is given.
const MIN_SEEN_BYTES: usize = 1 << 13;
/// What the allocator keeps for the two blocks of a layer.
const LAYER_OVERHEAD: usize = 64;

struct Layer<K> {
    keys: BoundedVec<K>,
    /// For each group of parents in the layer before, where the keys that it added end.
    group_ends: BoundedVec<usize>,
}

/// The layers of a search in one direction. There is always at least one.
pub struct Layers<'a, K> {
    edges: &'a dyn Edges<K>,
    monitor: &'a Monitor,
    meter: Meter<'a>,
    layers: BoundedVec<Layer<K>>,
    /// The keys of all layers, or at least of the last two if the edges are reversible: no edge
    /// then skips a layer in either direction.
    seen: VisitedSet<'a, K>,
    chunks: Vec<Chunk<K>>,
    states: usize,
    /// The keys of the layers that were freed.
    forgotten: usize,
    /// The children for each parent in the last chunk, rounded up.
    branching: usize,
}

impl<'a, K: Key> Layers<'a, K> {
    /// A search whose layer 0 holds the `roots`, of which there must be at least one.
    pub fn new(
        edges: &'a dyn Edges<K>,
        roots: &[K],
        monitor: &'a Monitor,
    ) -> Result<Self, StopReason> {
        let mut search = Self {
            edges,
            monitor,
            meter: monitor.meter(),
            layers: BoundedVec::new(LAYER_OVERHEAD, monitor)?,
            seen: VisitedSet::new(roots[0].clone(), edges.key_heap_bytes(), monitor),
            chunks: Vec::new(),
            states: 0,
            forgotten: 0,
            branching: 1,
        };
        let mut first = search.new_layer()?;
        first.keys.try_push(roots[0].clone())?;
        let mut chunk = Chunk::new(edges.key_heap_bytes(), 1, monitor)?;
        chunk.routes[0].extend(0..u32::try_from(roots.len()).or(Err(StopReason::Memory))?)?;
        chunk.children.extend(roots.iter().cloned())?;
        search.seen.refill(1, chunk.children.len() + 1, &[&first.keys])?;
        search.seen.keep_new([chunk.batch()].into_iter(), 1)?;
        first.keys.extend(chunk.routes[0].iter().map(|&at| chunk.children[at as usize].clone()))?;
        search.states = first.keys.len();
        search.layers.try_push(first)?;
        Ok(search)
    }

    /// The number of moves from the roots to the frontier.
    pub fn depth(&self) -> Cost {
        (self.layers.len() - 1) as Cost
    }

    /// The last layer.
    pub fn frontier(&self) -> &[K] {
        &self.layers[self.layers.len() - 1].keys
    }

    /// The number of keys in all layers.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Adds a layer. It is cut short at the first key that is a goal or that the `opposite` search
    /// has seen, and that key is returned.
    pub fn advance(&mut self, opposite: Option<&Self>) -> Result<Option<K>, StopReason> {
        self.monitor.check_states(self.states + opposite.map_or(0, |other| other.states))?;
        let found = self.add_layer(opposite);
        let held = self.states - self.forgotten + opposite.map_or(0, |other| other.states);
        self.monitor.record_states(held);
        found
    }

    fn add_layer(&mut self, opposite: Option<&Self>) -> Result<Option<K>, StopReason> {
        let (edges, monitor, width) = (self.edges, self.monitor, self.frontier().len());
        let is_wide = width >= PARALLEL_CHUNKS * self.chunk_len();
        let threads = if is_wide { monitor.threads().min(MAX_THREADS) } else { 1 };
        self.prepare_seen(threads)?;
        let mut next = self.new_layer()?;
        next.keys.reserve(width + width / 4)?;
        next.group_ends.reserve(width.div_ceil(GROUP))?;

        let (mut done, mut found) = (0, None);
        while done < width && found.is_none() {
            let chunk_len = self.chunk_len();
            let round = if threads == 1 { 1 } else { threads * CHUNKS_PER_THREAD };
            let round = round.min((width - done).div_ceil(chunk_len));
            while self.chunks.len() < round {
                self.chunks.push(Chunk::new(edges.key_heap_bytes(), self.seen.shards(), monitor)?);
            }
            let chunks = &mut self.chunks[..round];
            let parents = self.layers[self.layers.len() - 1].keys[done..].chunks(chunk_len);
            threads::try_for_each(threads, chunks.iter_mut().zip(parents), |(chunk, parents)| {
                monitor.check().and_then(|()| chunk.fill(edges, parents))
            })?;
            self.seen.keep_new(chunks.iter_mut().map(Chunk::batch), threads)?;

            for chunk in chunks {
                let added = next.append(chunk)?;
                self.states += added.len();
                if monitor.is_tracing() {
                    let parents =
                        &self.layers[self.layers.len() - 1].keys[done..][..chunk.expanded];
                    trace(edges, parents, self.layers.len() as Cost - 1, monitor)?;
                }
                done += chunk.expanded;
                found = match opposite {
                    Some(opposite) => opposite.seen.first_of(added).cloned(),
                    None => added.last().filter(|_| chunk.reached_goal).cloned(),
                };
                let within_limits = self.meter.count(chunk.expanded, chunk.children.len());
                if found.is_some() {
                    break;
                }
                within_limits?;
            }
            self.branching = self.chunks[0].children.len().div_ceil(self.chunks[0].expanded).max(1);
        }
        next.keys.shrink()?;
        self.layers.try_push(next)?;
        Ok(found)
    }

    /// Adds a layer, and frees the one that reversible edges cannot reach again. No path can be
    /// traced afterwards.
    pub fn advance_and_forget(&mut self) -> Result<(), StopReason> {
        self.advance(None)?;
        if let Some(old) = self.layers.len().checked_sub(3) {
            self.forgotten += self.layers[old].keys.len();
            self.layers[old] = self.new_layer()?;
        }
        Ok(())
    }

    /// Drops keys from the frontier. Those that come up again must be dropped again.
    pub fn prune_frontier(&mut self, keep: impl FnMut(&K) -> bool) {
        let (last, before) = (self.layers.len() - 1, self.frontier().len());
        self.layers[last].keys.retain(keep);
        self.states -= before - self.frontier().len();
    }

    pub fn into_frontier(mut self) -> BoundedVec<K> {
        self.layers.pop().expect("there is always a layer").keys
    }

    /// The keys along a shortest path from a root to a key of the frontier, both included.
    pub fn path_to(&self, end: &K) -> Result<Vec<K>, StopReason> {
        let mut index = self.frontier().iter().position(|key| key == end).expect("in the frontier");
        let mut path = vec![end.clone()];
        let mut children = BoundedVec::new(self.edges.key_heap_bytes(), self.monitor)?;
        for [above, layer] in self.layers.array_windows().rev() {
            let child = &layer.keys[index];
            index = GROUP * layer.group_ends.partition_point(|&end| end <= index);
            loop {
                children.truncate(0);
                self.edges.expand(&above.keys[index..=index], &mut children)?;
                if children.contains(child) {
                    break;
                }
                index += 1;
            }
            path.push(above.keys[index].clone());
        }
        path.reverse();
        Ok(path)
    }

    fn new_layer(&self) -> Result<Layer<K>, StopReason> {
        let keys = BoundedVec::new(self.edges.key_heap_bytes(), self.monitor)?;
        Ok(Layer { keys, group_ends: BoundedVec::new(0, self.monitor)? })
    }

    fn key_bytes(&self) -> usize {
        (size_of::<K>() + self.edges.key_heap_bytes()).max(1)
    }

    /// The parents in a chunk: a whole number of groups.
    fn chunk_len(&self) -> usize {
        (CHUNK_BYTES / self.key_bytes() / self.branching / GROUP).max(1) * GROUP
    }

    /// Makes room for the next layer in the set of seen keys, with a shard for each thread.
    ///
    /// Refilling the set from the layers drops the keys that cannot come up again, and never holds
    /// an old table beside a new one.
    fn prepare_seen(&mut self, threads: usize) -> Result<(), StopReason> {
        let width = self.frontier().len();
        let before = self.layers[self.layers.len().saturating_sub(2)].keys.len();
        let growth = (width as f64 / before as f64).min(self.branching as f64);
        let expected = (width as f64 * growth * 1.05) as usize + width.min(CHUNK_BYTES / 8);
        let shards = threads.max(self.seen.shards());
        if shards == self.seen.shards() && expected <= self.seen.room() {
            return Ok(());
        }
        if shards != self.seen.shards() {
            self.chunks.clear();
        }
        let live = if self.edges.are_reversible() { 2 } else { usize::MAX };
        let keys: Vec<&[K]> = self.layers.iter().rev().take(live).map(|l| &*l.keys).collect();
        let held: usize = keys.iter().map(|keys| keys.len()).sum();
        let needed = held.saturating_add(expected);
        let ample = needed.saturating_mul(2).max(MIN_SEEN_BYTES / self.key_bytes());
        // Spare room only saves time, so it must not be what exhausts the memory.
        let affordable = self.monitor.free_memory() / 4 / self.key_bytes() as u64;
        let capacity = if ample as u64 <= affordable { ample } else { needed };
        self.seen.refill(shards, capacity, &keys)
    }
}

#[cold]
fn trace<K>(
    edges: &dyn Edges<K>,
    parents: &[K],
    depth: Cost,
    monitor: &Monitor,
) -> Result<(), StopReason> {
    let node = |key: &K, g| TracedNode { state: edges.describe(key), g, h: 0 };
    for parent in parents {
        let mut children = BoundedVec::new(edges.key_heap_bytes(), monitor)?;
        edges.expand(std::slice::from_ref(parent), &mut children)?;
        let successors = children.iter().map(|child| node(child, depth + 1)).collect();
        monitor.trace(&Expansion {
            node: node(parent, depth),
            backward: edges.are_backward(),
            successors,
            lower_bound: monitor.lower_bound(),
        });
    }
    Ok(())
}

impl<K: Key> Layer<K> {
    /// Appends the children that a chunk found to be new, and returns them.
    fn append(&mut self, chunk: &mut Chunk<K>) -> Result<&[K], StopReason> {
        chunk.merge_routes()?;
        let (first, new) = (self.keys.len(), &*chunk.routes[0]);
        self.keys.extend(new.iter().map(|&index| chunk.children[index as usize].clone()))?;
        let added_before = |&end: &usize| new.partition_point(|&index| (index as usize) < end);
        self.group_ends.extend(chunk.group_ends.iter().map(|end| first + added_before(end)))?;
        Ok(&self.keys[first..])
    }
}
