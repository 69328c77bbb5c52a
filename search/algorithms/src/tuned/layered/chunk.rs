//! One thread's share of a layer. Duplicate detection is hash-partitioned: each child is *routed*
//! to one *shard* of the visited set, so the threads need no locks.

use super::edges::Edges;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::storage::vec::BoundedVec;
use crate::storage::visited::set::shard_of;
use crate::storage::visited::table::Key;

/// Parents are expanded in groups of this many, and a child remembers only its parent's group.
pub const GROUP: usize = 16;

/// The children of a run of parents. Its buffers are used again for the next run.
pub struct Chunk<K> {
    /// Every child in order, duplicates included.
    pub children: BoundedVec<K>,
    /// For each shard, the indices of the children that belong to it, in order.
    pub routes: Vec<BoundedVec<u32>>,
    /// For each group of parents, where its children end.
    pub group_ends: Vec<usize>,
    /// The parents that were expanded: all, unless a goal was reached.
    pub expanded: usize,
    /// Whether the last child is a goal.
    pub reached_goal: bool,
}

impl<K: Key> Chunk<K> {
    pub fn new(heap_bytes: usize, shards: usize, monitor: &Monitor) -> Result<Self, StopReason> {
        Ok(Self {
            children: BoundedVec::new(heap_bytes, monitor)?,
            routes: (0..shards).map(|_| BoundedVec::new(0, monitor)).collect::<Result<_, _>>()?,
            group_ends: Vec::new(),
            expanded: 0,
            reached_goal: false,
        })
    }

    /// Lists the children of `parents` and routes them to their shards.
    pub fn fill(&mut self, edges: &dyn Edges<K>, parents: &[K]) -> Result<(), StopReason> {
        self.children.truncate(0);
        self.group_ends.clear();
        (self.expanded, self.reached_goal) = (0, false);
        for group in parents.chunks(GROUP) {
            let goal_parent = edges.expand(group, &mut self.children)?;
            self.group_ends.push(self.children.len());
            self.expanded += goal_parent.map_or(group.len(), |index| index + 1);
            if goal_parent.is_some() {
                self.reached_goal = true;
                break;
            }
        }

        let count = u32::try_from(self.children.len()).or(Err(StopReason::Memory))?;
        self.routes.iter_mut().for_each(|route| route.truncate(0));
        if let [route] = &mut *self.routes {
            return route.extend(0..count);
        }
        let routes = &mut *self.routes;
        for (index, child) in (0..count).zip(&*self.children) {
            routes[shard_of(child, routes.len())].push(index);
        }
        routes.iter().try_for_each(BoundedVec::check)
    }

    /// The children and their routes, as the visited set takes them.
    pub fn batch(&mut self) -> (&[K], &mut [BoundedVec<u32>]) {
        (&self.children, &mut self.routes)
    }

    /// Gathers what is left of all routes in the first, in order.
    pub fn merge_routes(&mut self) -> Result<(), StopReason> {
        if self.routes.len() == 1 {
            return Ok(());
        }
        let mut present = vec![0_u64; self.children.len().div_ceil(64)];
        for route in &self.routes {
            route.iter().for_each(|&index| present[index as usize / 64] |= 1 << (index % 64));
        }
        let merged = &mut self.routes[0];
        merged.truncate(0);
        for (base, mut word) in (0..).step_by(64).zip(present) {
            while word != 0 {
                merged.push(base + word.trailing_zeros());
                word &= word - 1;
            }
        }
        merged.check()
    }
}
