//! Runs of ascending words, whatever holds them.

use std::any::Any;
use std::sync::Arc;

use super::block::{BLOCK_WORDS, Block, encode};
use super::error::Failure;
use super::word::Word;
use crate::contracts::space::Cost;

/// Where one search keeps its runs. A store that outlasts the process also keeps *checkpoints*:
/// lists of runs with a note on what they are, each under the number of a step of the search.
pub trait Store: Sync {
    fn create(&self) -> Result<Box<dyn Sink + '_>, Failure>;

    /// The bytes on disk, or `None` if the runs are in memory and there are no checkpoints.
    fn disk_bytes(&self) -> Option<u64> {
        None
    }

    /// The steps of the checkpoints that an earlier process left.
    fn checkpoints(&self) -> Result<Vec<u64>, Failure> {
        Ok(Vec::new())
    }

    /// Opens one of those, or none, and removes everything else that was left.
    fn restore(&self, _step: Option<u64>) -> Result<Option<Checkpoint>, Failure> {
        Ok(None)
    }

    /// Adds a checkpoint. Its runs outlast the process.
    fn save(&self, _step: u64, _checkpoint: Checkpoint) -> Result<(), Failure> {
        Ok(())
    }

    /// Removes all checkpoints but the last `keep`.
    fn prune(&self, _keep: usize) {}
}

#[derive(Debug)]
pub struct Checkpoint {
    pub note: serde_json::Value,
    pub lists: Vec<Vec<Run>>,
    /// No solution is shorter than this.
    pub bound: Cost,
}

/// A finished sequence of blocks. Its space is freed with the last reference.
pub type Run = Arc<dyn Stored>;

pub trait Stored: Any + Send + Sync + std::fmt::Debug {
    fn bytes(&self) -> u64;
    fn open(self: Arc<Self>) -> Result<Box<dyn Source>, Failure>;
}

/// A run that is being written.
pub trait Sink: Send {
    fn push(&mut self, block: &[u8]) -> Result<(), Failure>;
    fn finish(self: Box<Self>) -> Result<Run, Failure>;
}

/// A run that is being read.
pub trait Source: Send {
    /// The next block, with spare capacity for its padding.
    fn next(&mut self) -> Result<Option<Vec<u8>>, Failure>;
}

/// What an open sink or source may hold, beside its blocks.
pub const BUFFER_BYTES: usize = 1 << 15;

/// Writes one run. It makes none if it is given no words.
pub struct Writer<'a> {
    store: &'a dyn Store,
    sink: Option<Box<dyn Sink + 'a>>,
    bytes: Vec<u8>,
}

impl<'a> Writer<'a> {
    pub fn new(store: &'a dyn Store) -> Self {
        Self { store, sink: None, bytes: Vec::new() }
    }

    /// Adds ascending words that are above all earlier ones. No block spans two calls.
    pub fn append<W: Word>(&mut self, words: &[W]) -> Result<(), Failure> {
        for words in words.chunks(BLOCK_WORDS) {
            let sink = match &mut self.sink {
                Some(sink) => sink,
                none => none.insert(self.store.create()?),
            };
            sink.push(encode(words, &mut self.bytes))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Option<Run>, Failure> {
        self.sink.map(Sink::finish).transpose()
    }
}

/// Reads some runs, one after the other.
pub struct Reader {
    runs: std::vec::IntoIter<Run>,
    source: Option<Box<dyn Source>>,
}

impl Reader {
    pub fn new(runs: Vec<Run>) -> Self {
        Self { runs: runs.into_iter(), source: None }
    }

    pub(crate) fn next<W: Word>(&mut self) -> Result<Option<Block<W>>, Failure> {
        loop {
            if let Some(source) = &mut self.source
                && let Some(bytes) = source.next()?
            {
                return Ok(Some(Block::new(bytes)));
            }
            self.source = self.runs.next().map(Stored::open).transpose()?;
            if self.source.is_none() {
                return Ok(None);
            }
        }
    }
}

pub fn total_bytes<'a>(runs: impl IntoIterator<Item = &'a Run>) -> u64 {
    runs.into_iter().map(|run| run.bytes()).sum()
}
