//! The k smallest of a stream of positions, kept in a bounded max-heap.

use std::collections::BinaryHeap;

use slidewise_algorithms::{Monitor, Reservation, StopReason};

pub(crate) struct Smallest<'a, T> {
    kept: BinaryHeap<T>,
    most: usize,
    bytes_each: usize,
    memory: Reservation,
    monitor: &'a Monitor,
}

impl<'a, T: Ord> Smallest<'a, T> {
    pub(crate) fn new(
        most: usize,
        bytes_each: usize,
        monitor: &'a Monitor,
    ) -> Result<Self, StopReason> {
        Ok(Self { kept: BinaryHeap::new(), most, bytes_each, memory: monitor.reserve(0)?, monitor })
    }

    pub(crate) fn offer(&mut self, item: impl FnOnce() -> T) -> Result<(), StopReason> {
        if self.most == 0 {
            return Ok(());
        }
        self.kept.push(item());
        if self.kept.len() > self.most {
            self.kept.pop();
        } else {
            self.memory.resize(self.kept.len().saturating_mul(self.bytes_each))?;
        }
        self.monitor.check()
    }

    pub(crate) fn ascending(self) -> impl Iterator<Item = T> + use<T> {
        self.kept.into_sorted_vec().into_iter()
    }
}
