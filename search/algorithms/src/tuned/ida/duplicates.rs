//! Duplicate detection in a depth-first search: move pruning, cycle checking or a transposition
//! table.

use std::hash::Hash;

use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::{Cost, StateSpace};
use crate::storage::map::BoundedMap;

pub enum Duplicates<K> {
    /// The space prunes moves itself.
    Pruned,
    /// A path may not return to one of its own states.
    OnPath,
    /// A state is searched only by the cheapest path there. What the table has no room for is
    /// checked against the path.
    Table(Transpositions<K>),
}

impl<K> Duplicates<K> {
    /// The way that needs no table.
    pub fn by_path<S: StateSpace>() -> Self {
        if S::PRUNES_CYCLES { Self::Pruned } else { Self::OnPath }
    }
}

/// The cheapest visit to each state. It is kept from one iteration to the next, because every
/// later iteration generates the same path, or a better one.
pub struct Transpositions<K>(BoundedMap<K, Visit>);

#[derive(Clone, Copy)]
pub struct Visit {
    pub cost: Cost,
    /// The bound identifies the iteration.
    pub bound: Cost,
}

impl<K: Eq + Hash> Transpositions<K> {
    pub fn new(key_heap_bytes: usize, monitor: &Monitor) -> Result<Self, StopReason> {
        BoundedMap::new(key_heap_bytes, monitor).map(Self)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.map.len()
    }

    /// Records a visit and says so, unless another path reaches the state more cheaply, or as
    /// cheaply in this iteration. It hands the key back if the table is full.
    pub fn visit(&mut self, key: K, visit: Visit, monitor: &Monitor) -> Result<bool, K> {
        if let Some(best) = self.0.map.get_mut(&key) {
            let is_new =
                visit.cost < best.cost || visit.cost == best.cost && visit.bound != best.bound;
            *best = if is_new { visit } else { *best };
            return Ok(is_new);
        }
        // Growing must leave room for the search itself.
        let may_grow = || 2 * self.0.next_bytes() as u64 <= monitor.free_memory();
        if (self.len() < self.0.map.capacity() || may_grow())
            && let Ok(visits) = self.0.with_room()
        {
            visits.insert(key, visit);
            return Ok(true);
        }
        Err(key)
    }
}
