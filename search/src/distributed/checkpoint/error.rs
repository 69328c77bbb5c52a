//! Why a checkpoint cannot be used.

use std::io;

use crate::format::numbers::bytes;

/// Why a checkpoint cannot be used. A file that is refused is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The file cannot be read.
    #[error("it cannot be read: {0}")]
    Read(io::Error),
    /// The file cannot be written.
    #[error("it cannot be written: {0}")]
    Write(io::Error),
    /// The file is something else.
    #[error("it is not a slidewise checkpoint")]
    NotACheckpoint,
    /// The file has a format version that this release does not know.
    #[error("it has format version {0}, which only a later release can read")]
    Version(u32),
    /// The file was cut or changed.
    #[error("it is damaged")]
    Damaged,
    /// The file was written for other puzzles or options.
    #[error("it belongs to another search: the puzzles, the goal or the search options differ")]
    OtherSearch,
    /// Another process, or another `Checkpoint` of this one, has the file open.
    #[error("another process is using it")]
    InUse,
    /// Loading the file would pass the memory limit.
    #[error("loading it would take {}, but the memory limit leaves {}", bytes(*needed), bytes(*limit))]
    TooLarge {
        /// The bytes that it would take.
        needed: u64,
        /// The bytes that there are.
        limit: u64,
    },
}
