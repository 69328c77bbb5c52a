//! A list that grows without moving, so it never needs room for two copies of itself.

use std::ops::{Index, IndexMut};

use super::pages::try_with_capacity;
use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::platform::cpu::prefetch;

const CHUNK: usize = 1024;

/// A list in chunks of a fixed size, each reserved before it is allocated.
pub struct ChunkedVec<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
    memory: Reservation,
}

impl<T> ChunkedVec<T> {
    pub fn new(monitor: &Monitor) -> Result<Self, StopReason> {
        Ok(Self { chunks: Vec::new(), len: 0, memory: monitor.reserve(0)? })
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), StopReason> {
        match self.chunks.get_mut(self.len / CHUNK) {
            Some(chunk) => chunk.push(item),
            None => self.add_chunk(item)?,
        }
        self.len += 1;
        Ok(())
    }

    #[cold]
    fn add_chunk(&mut self, first: T) -> Result<(), StopReason> {
        /// The allocator's header, and the chunk's place in a list that doubles.
        const OVERHEAD: usize = 64;
        self.memory.resize(self.memory.bytes() + CHUNK * size_of::<T>() + OVERHEAD)?;
        let mut chunk = try_with_capacity(CHUNK)?;
        chunk.push(first);
        self.chunks.push(chunk);
        Ok(())
    }

    /// Starts loading an item into the cache.
    #[inline(always)]
    pub fn prefetch(&self, at: u32) {
        prefetch(&self.chunks[at as usize / CHUNK], at as usize % CHUNK);
    }

    /// The items in order, a chunk at a time.
    pub fn chunks(&self) -> impl Iterator<Item = &[T]> {
        self.chunks.iter().map(Vec::as_slice)
    }
}

impl<T> Index<u32> for ChunkedVec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: u32) -> &T {
        &self.chunks[at as usize / CHUNK][at as usize % CHUNK]
    }
}

impl<T> IndexMut<u32> for ChunkedVec<T> {
    #[inline(always)]
    fn index_mut(&mut self, at: u32) -> &mut T {
        &mut self.chunks[at as usize / CHUNK][at as usize % CHUNK]
    }
}
