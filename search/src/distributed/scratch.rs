//! Scratch files for the layers of large breadth-first searches.

use std::sync::Arc;

use slidewise_algorithms::Monitor;
use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::storage::sorted::folder::Folder;
use slidewise_algorithms::storage::sorted::run::Store;
use slidewise_algorithms::storage::sorted::scratch::Scratch;

use crate::engine::hooks::LayerFolders;
use crate::engine::options::Options;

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
        identity: &[u8],
        rank: (usize, usize),
        monitor: &Monitor,
    ) -> Result<Box<dyn Store>, Failure> {
        let hash = xxhash_rust::xxh3::xxh3_64(identity);
        let name = match rank {
            (_, 1) => format!("slidewise-{hash:016x}"),
            (rank, ranks) => format!("slidewise-{hash:016x}-rank-{rank}-of-{ranks}"),
        };
        Ok(Box::new(Folder::open(self, &name, monitor)?))
    }
}
