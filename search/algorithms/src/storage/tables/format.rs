//! The header that guards a stored table.
//!
//! A damaged table would give legal but longer solutions, which no replay can catch, so every byte
//! is checked at every load.

use xxhash_rust::xxh3::xxh3_64;

use crate::storage::frame::{Frame, FrameError, VERSION};

const FRAME: Frame = Frame::Binary(b"slidewise table\n");

/// Why a stored table cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// It cannot be read.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// It does not begin like a table.
    #[error("it is not a slidewise table")]
    NotATable,
    /// It has a format version that this release does not know.
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u64),
    /// It is longer or shorter than it should be.
    #[error("it has the wrong length")]
    Length,
    /// Its contents or its name have changed.
    #[error("its checksum does not match")]
    Checksum,
}

/// The name says what the table holds, so it is the seed of the checksum.
pub fn header(name: &str, body: &[u8]) -> Vec<u8> {
    FRAME.header(xxh3_64(name.as_bytes()), body)
}

pub fn check(name: &str, stored: &[u8]) -> Result<(), TableError> {
    FRAME.body(xxh3_64(name.as_bytes()), stored).map(drop).map_err(|error| match error {
        FrameError::Magic => TableError::NotATable,
        FrameError::Version(version) => TableError::Version(version),
        FrameError::Length => TableError::Length,
        FrameError::Checksum => TableError::Checksum,
    })
}
