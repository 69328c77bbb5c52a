//! The frame of a checkpoint: a line with the version and a checksum, and then JSON.

use std::io::{self, Read};
use std::path::Path;

use slidewise_algorithms::platform::files;
use xxhash_rust::xxh3::xxh3_64;

use super::error::CheckpointError;

const MAGIC: &str = "slidewise checkpoint ";
const VERSION: u32 = 1;
/// The memory that a byte of the file takes: parsed, and as text while it is loaded or saved.
pub(super) const MEMORY_PER_BYTE: u64 = 3;

fn first_line(json: &[u8]) -> String {
    format!("{MAGIC}{VERSION} {:016x}\n", xxh3_64(json))
}

pub(super) fn write(path: &Path, json: &[u8]) -> io::Result<()> {
    files::replace(path, &[first_line(json).as_bytes(), json])
}

/// The JSON of a checkpoint, or `None` if there is no file yet. It must fit `limit` bytes of memory.
pub(super) fn read(path: &Path, limit: u64) -> Result<Option<Vec<u8>>, CheckpointError> {
    let mut file = match files::open_regular(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => file.map_err(CheckpointError::Read)?,
    };
    let mut bytes = Vec::new();
    file.by_ref()
        .take(MAGIC.len() as u64)
        .read_to_end(&mut bytes)
        .map_err(CheckpointError::Read)?;
    if bytes != MAGIC.as_bytes() {
        return Err(CheckpointError::NotACheckpoint);
    }
    let needed =
        file.metadata().map_err(CheckpointError::Read)?.len().saturating_mul(MEMORY_PER_BYTE);
    if needed > limit {
        return Err(CheckpointError::TooLarge { needed, limit });
    }
    file.read_to_end(&mut bytes).map_err(CheckpointError::Read)?;

    let line_end = bytes.iter().position(|&byte| byte == b'\n').ok_or(CheckpointError::Damaged)?;
    let json = bytes.split_off(line_end + 1);
    let line = String::from_utf8_lossy(&bytes);
    match line.split(' ').nth(2).and_then(|version| version.parse().ok()) {
        Some(version) if version > VERSION => Err(CheckpointError::Version(version)),
        _ if line == first_line(&json) => Ok(Some(json)),
        _ => Err(CheckpointError::Damaged),
    }
}
