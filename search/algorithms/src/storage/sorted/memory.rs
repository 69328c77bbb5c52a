//! Runs in memory.

use std::sync::Arc;

use super::block::PADDING;
use super::error::Failure;
use super::run::{Run, Sink, Source, Store, Stored};
use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;

/// What the allocator and the list keep for a block.
const BLOCK_OVERHEAD: usize = 48;

/// Keeps runs within the memory limit.
pub struct InMemory<'a>(pub &'a Monitor);

impl Store for InMemory<'_> {
    fn create(&self) -> Result<Box<dyn Sink + '_>, Failure> {
        Ok(Box::new(Blocks { blocks: Vec::new(), memory: self.0.reserve(0)? }))
    }
}

#[derive(Debug)]
struct Blocks {
    blocks: Vec<Box<[u8]>>,
    memory: Reservation,
}

impl Sink for Blocks {
    fn push(&mut self, block: &[u8]) -> Result<(), Failure> {
        self.memory.resize(self.memory.bytes() + block.len() + BLOCK_OVERHEAD)?;
        self.blocks.push(block.into());
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Run, Failure> {
        Ok(Arc::new(*self))
    }
}

impl Stored for Blocks {
    fn bytes(&self) -> u64 {
        self.memory.bytes() as u64
    }

    fn open(self: Arc<Self>) -> Result<Box<dyn Source>, Failure> {
        Ok(Box::new(Cursor(self, 0..)))
    }
}

struct Cursor(Arc<Blocks>, std::ops::RangeFrom<usize>);

impl Source for Cursor {
    fn next(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        Ok(self.1.next().and_then(|index| self.0.blocks.get(index)).map(|block| {
            let mut bytes = Vec::with_capacity(block.len() + PADDING);
            bytes.extend_from_slice(block);
            bytes
        }))
    }
}
