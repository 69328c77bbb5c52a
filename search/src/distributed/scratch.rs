//! Scratch files for the layers of large breadth-first searches.

use std::sync::Arc;

use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::storage::sorted::folder::{Folder, saved_bound};
use slidewise_algorithms::storage::sorted::run::Store;
use slidewise_algorithms::storage::sorted::scratch::Scratch;
use slidewise_algorithms::{Cost, Monitor};
use slidewise_core::{Metric, Puzzle};
use xxhash_rust::xxh3::xxh3_64;

use crate::engine::hooks::LayerFolders;
use crate::engine::options::Options;

const PREFIX: &str = "slidewise-";

impl Options {
    /// Keeps the layers of a large breadth-first search in files, so that it needs little memory
    /// and can be resumed. That holds for `bfs` and `bidirectional`, for `auto` on block
    /// puzzles, and for [exploring](crate::Engine::explore).
    pub fn scratch(self, scratch: &Scratch) -> Self {
        Self { scratch: Some(Arc::new(scratch.clone())), ..self }
    }
}

impl LayerFolders for Scratch {
    fn open(
        &self,
        subject: (&Puzzle, Metric),
        identity: &[u8],
        rank: (usize, usize),
        monitor: &Monitor,
    ) -> Result<Box<dyn Store>, Failure> {
        let hash = xxh3_64(identity);
        let name = match rank {
            (_, 1) => format!("{PREFIX}{hash:016x}"),
            (rank, ranks) => format!("{PREFIX}{hash:016x}-rank-{rank}-of-{ranks}"),
        };
        let mut folder = Folder::open(self, &name, monitor)?;
        folder.subject = hash_of(subject);
        Ok(Box::new(folder))
    }

    fn saved_bound(&self, subject: (&Puzzle, Metric)) -> Cost {
        saved_bound(self, PREFIX, hash_of(subject))
    }
}

fn hash_of(subject: (&Puzzle, Metric)) -> u64 {
    xxh3_64(&serde_json::to_vec(&subject).expect("it is plain data"))
}
