//! The bucket queue: one stack for each priority.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::entry::{Entry, Priority};
use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::storage::chunked::ChunkedVec;
use crate::storage::closed::index::NodeId;

/// Entries in one block of a stack.
const BLOCK: u32 = 16;
const FRONT: usize = 32;
const NONE: u32 = u32::MAX;

/// Only the priorities in use have a stack, so costs may be as large and as scattered as they like.
///
/// The stacks are chains of blocks from one pool, so what one gives up, another takes.
pub struct Buckets<M> {
    /// Entries that were first in line when they came, in order. Most leave again at once, and
    /// so never need a stack.
    front: Vec<(Entry<M>, Priority)>,
    /// For each stack, the place in `pool` of its top entry.
    tops: FxHashMap<Priority, u32>,
    /// The keys of `tops`.
    priorities: BinaryHeap<Priority>,
    pool: ChunkedVec<Entry<M>>,
    /// For a block in use, the place of the entry under its first. For a free one, the next.
    links: ChunkedVec<u32>,
    free_block: u32,
    memory: Reservation,
}

impl<M: Copy> Buckets<M> {
    pub fn new(monitor: &Monitor) -> Result<Self, StopReason> {
        Ok(Self {
            front: Vec::with_capacity(FRONT),
            tops: FxHashMap::default(),
            priorities: BinaryHeap::new(),
            pool: ChunkedVec::new(monitor)?,
            links: ChunkedVec::new(monitor)?,
            free_block: NONE,
            memory: monitor.reserve(0)?,
        })
    }

    #[inline(always)]
    fn first_in_front(&self) -> Priority {
        self.front.last().map_or(Priority::LAST, |&(_, priority)| priority)
    }

    #[inline(always)]
    fn first_stack(&self) -> Priority {
        self.priorities.peek().copied().unwrap_or(Priority::LAST)
    }

    /// Starts a block with `entry` on top of the one at `under`, and returns its place.
    fn start_block(&mut self, entry: Entry<M>, under: u32) -> Result<u32, StopReason> {
        if self.free_block != NONE {
            let block = self.free_block;
            self.free_block = std::mem::replace(&mut self.links[block], under);
            self.pool[block * BLOCK] = entry;
            return Ok(block * BLOCK);
        }
        let place = self.pool.len();
        if place >= (NONE - BLOCK) as usize {
            return Err(StopReason::Memory);
        }
        self.links.push(under)?;
        (0..BLOCK).try_for_each(|_| self.pool.push(entry))?;
        Ok(place as u32)
    }

    #[inline(never)]
    fn drop_first_stack(&mut self) {
        self.priorities.pop().and_then(|priority| self.tops.remove(&priority));
    }

    #[cold]
    fn make_room_for_stacks(&mut self) -> Result<(), StopReason> {
        /// A heap slot, and the slots of a hash table that may be a quarter full and moving.
        const STACK_BYTES: usize = size_of::<Priority>() + 6 * size_of::<(Priority, u32)>();
        let more = self.priorities.len().max(16);
        self.memory.resize((self.priorities.len() + more).saturating_mul(STACK_BYTES))?;
        self.priorities.try_reserve_exact(more).or(Err(StopReason::Memory))?;
        self.tops.try_reserve(more).or(Err(StopReason::Memory))
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry<M>, priority: Priority) -> Result<(), StopReason> {
        let is_first = (priority >= self.first_in_front()) & (priority >= self.first_stack());
        if is_first && self.front.len() < FRONT {
            self.front.push((entry, priority));
            return Ok(());
        }
        match self.tops.get_mut(&priority) {
            Some(top) if !(*top + 1).is_multiple_of(BLOCK) => {
                *top += 1;
                self.pool[*top] = entry;
                Ok(())
            }
            _ => self.push_on_new_block(entry, priority),
        }
    }

    #[inline(never)]
    fn push_on_new_block(&mut self, entry: Entry<M>, priority: Priority) -> Result<(), StopReason> {
        let under = self.tops.get(&priority).copied().unwrap_or(NONE);
        if under == NONE {
            if self.priorities.len() == self.priorities.capacity() {
                self.make_room_for_stacks()?;
            }
            self.priorities.push(priority);
        }
        let top = self.start_block(entry, under)?;
        self.tops.insert(priority, top);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self, upcoming: impl FnOnce(NodeId)) -> Option<(Entry<M>, Priority)> {
        if self.first_in_front() >= self.first_stack() {
            return self.front.pop();
        }
        let priority = *self.priorities.peek()?;
        let top = self.tops.get_mut(&priority)?;
        let entry = self.pool[*top];
        if top.is_multiple_of(BLOCK) {
            let block = *top / BLOCK;
            *top = std::mem::replace(&mut self.links[block], self.free_block);
            self.free_block = block;
            if *top == NONE {
                self.drop_first_stack();
            }
        } else {
            *top -= 1;
            upcoming(self.pool[*top].id);
        }
        Some((entry, priority))
    }
}
