//! Accounting for memory before it is allocated.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, Weak};

use super::outcome::StopReason;

/// Something that is kept only to save time, such as tables, and gives way when memory is short.
pub trait Evict: Send + Sync {
    /// Frees whatever no running search uses.
    fn evict(&self);
}

/// A running total of reserved bytes.
#[derive(Debug, Default)]
pub struct MemoryUse {
    used: AtomicU64,
    peak: AtomicU64,
    pub cache: OnceLock<Weak<dyn Evict>>,
}

impl MemoryUse {
    pub fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    pub fn peak(&self) -> u64 {
        self.peak.load(Relaxed)
    }

    fn add(&self, bytes: u64, limit: u64) -> Result<(), StopReason> {
        let within = |used: u64| used.checked_add(bytes).filter(|&total| total <= limit);
        let try_add = || self.used.fetch_update(Relaxed, Relaxed, within).ok();
        let after_eviction = || {
            self.cache.get().filter(|_| bytes <= limit)?.upgrade()?.evict();
            try_add()
        };
        let before = try_add().or_else(after_eviction).ok_or(StopReason::Memory)?;
        self.peak.fetch_max(before + bytes, Relaxed);
        Ok(())
    }
}

/// Bytes that count against the memory limit until this is dropped.
#[derive(Debug)]
pub struct Reservation {
    bytes: u64,
    limit: u64,
    /// Everything that shares the limit.
    shared: Arc<MemoryUse>,
    /// One search, for its statistics.
    own: Arc<MemoryUse>,
}

impl Reservation {
    pub(super) fn empty(limit: u64, shared: Arc<MemoryUse>, own: Arc<MemoryUse>) -> Self {
        Self { bytes: 0, limit, shared, own }
    }

    /// The bytes held.
    pub fn bytes(&self) -> usize {
        self.bytes as usize
    }

    /// Changes the bytes held. Call it before allocating: it fails if that would pass the limit.
    pub fn resize(&mut self, bytes: usize) -> Result<(), StopReason> {
        let bytes = bytes as u64;
        if bytes > self.bytes {
            self.shared.add(bytes - self.bytes, self.limit)?;
            self.own.add(bytes - self.bytes, u64::MAX)?;
            self.bytes = bytes;
        } else {
            self.shrink_to(bytes);
        }
        Ok(())
    }

    /// Makes room in `items` for `more` that each own `heap_bytes`, and holds the bytes for that.
    /// One reservation can serve several vectors.
    #[doc(hidden)]
    #[inline(always)]
    pub fn make_room<T>(
        &mut self,
        items: &mut Vec<T>,
        more: usize,
        heap_bytes: usize,
    ) -> Result<(), StopReason> {
        let spare = items.capacity() - items.len();
        if more <= spare { Ok(()) } else { self.grow(items, more, heap_bytes) }
    }

    #[cold]
    fn grow<T>(
        &mut self,
        items: &mut Vec<T>,
        more: usize,
        heap_bytes: usize,
    ) -> Result<(), StopReason> {
        // Linux moves so large a block by remapping its pages, so it can grow in small steps. Any
        // other is copied, and is held twice for a moment.
        let (len, held) = (items.len(), size_of_val(&items[..]));
        let is_remapped = cfg!(target_os = "linux") && held >= 32 << 20;
        let (growth, copy) = if is_remapped { (len / 8, 0) } else { (len / 2, held) };
        let capacity = len.saturating_add(more.max(growth).max(8));
        let added = (capacity - items.capacity()).saturating_mul(size_of::<T>() + heap_bytes);
        let bytes = self.bytes().saturating_add(added);
        self.resize(bytes.saturating_add(copy))?;
        items.try_reserve_exact(capacity - len).or(Err(StopReason::Memory))?;
        self.resize(bytes)
    }

    fn shrink_to(&mut self, bytes: u64) {
        self.shared.used.fetch_sub(self.bytes - bytes, Relaxed);
        self.own.used.fetch_sub(self.bytes - bytes, Relaxed);
        self.bytes = bytes;
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
