//! The header that guards a stored table.
//!
//! A damaged table would give legal but longer solutions, which no replay can catch, so every byte
//! is checked at every load.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const MAGIC: &[u8; 16] = b"slidewise table\n";
const VERSION: u64 = 1;
/// The magic, then the version, the length and the checksum in eight bytes each, then zeros.
pub const HEADER_LEN: usize = 64;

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

pub fn header(name: &str, body: &[u8]) -> [u8; HEADER_LEN] {
    // The name says what the table holds, so the checksum covers it.
    let checksum = xxh3_64_with_seed(body, xxh3_64(name.as_bytes()));
    let fields = [VERSION, body.len() as u64, checksum].map(u64::to_le_bytes);
    let mut header = [0; HEADER_LEN];
    header[..16].copy_from_slice(MAGIC);
    header[16..40].copy_from_slice(fields.as_flattened());
    header
}

pub fn check(name: &str, stored: &[u8]) -> Result<(), TableError> {
    let parts = stored.split_first_chunk::<HEADER_LEN>().filter(|_| stored.starts_with(MAGIC));
    let (found, body) = parts.ok_or(TableError::NotATable)?;
    let field = |index: usize| u64::from_le_bytes(found.as_chunks().0[index]);
    if field(2) != VERSION {
        Err(TableError::Version(field(2)))
    } else if field(3) != body.len() as u64 {
        Err(TableError::Length)
    } else if *found != header(name, body) {
        Err(TableError::Checksum)
    } else {
        Ok(())
    }
}
