//! A vector that counts against the memory limit.

use std::ops::{Deref, DerefMut};

use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;

/// A vector that reserves memory before it grows.
pub struct BoundedVec<T> {
    items: Vec<T>,
    /// What an item owns on the heap.
    heap_bytes: usize,
    memory: Reservation,
    /// Whether an item was dropped for lack of memory.
    overflowed: bool,
}

impl<T> BoundedVec<T> {
    /// An empty buffer for items that each own `heap_bytes` more.
    pub fn new(heap_bytes: usize, monitor: &Monitor) -> Result<Self, StopReason> {
        Ok(Self { items: Vec::new(), heap_bytes, memory: monitor.reserve(0)?, overflowed: false })
    }

    /// Makes room for `additional` more items.
    #[inline]
    pub fn reserve(&mut self, additional: usize) -> Result<(), StopReason> {
        self.memory.make_room(&mut self.items, additional, self.heap_bytes)
    }

    /// Appends an item.
    #[inline]
    pub fn try_push(&mut self, item: T) -> Result<(), StopReason> {
        self.reserve(1).map(|()| self.items.push(item))
    }

    /// Appends an item if there is memory for it. Call [`check`](Self::check) afterwards.
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.items.len() < self.items.capacity() {
            self.items.push(item);
        } else {
            self.grow_and_push(item);
        }
    }

    #[cold]
    fn grow_and_push(&mut self, item: T) {
        self.overflowed = self.overflowed || self.try_push(item).is_err();
    }

    /// Fails if any [`push`](Self::push) has.
    #[inline(always)]
    pub fn check(&self) -> Result<(), StopReason> {
        if self.overflowed { Err(StopReason::Memory) } else { Ok(()) }
    }

    #[inline]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), StopReason> {
        self.reserve(items.len()).map(|()| self.items.extend(items))
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    /// Gives back the room that is not in use.
    pub fn shrink(&mut self) -> Result<(), StopReason> {
        self.items.shrink_to_fit();
        self.memory.resize(self.items.len() * (size_of::<T>() + self.heap_bytes))
    }
}

impl<T> Deref for BoundedVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for BoundedVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
