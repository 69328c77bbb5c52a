//! The file of a checkpoint: JSON in a text frame.

use std::io::{self, Read};
use std::path::Path;

use slidewise_algorithms::platform::files;
use slidewise_algorithms::storage::frame::{Frame, FrameError};

use super::error::CheckpointError;

const MAGIC: &str = "slidewise checkpoint ";
const FRAME: Frame = Frame::Text(MAGIC);
/// The memory that a byte of the file takes: parsed, and as text while it is loaded or saved.
pub(super) const MEMORY_PER_BYTE: u64 = 3;

pub(super) fn write(path: &Path, json: &[u8]) -> io::Result<()> {
    files::replace(path, &[&FRAME.header(0, json), json])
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
    match FRAME.body(0, &bytes).map(<[u8]>::len) {
        Ok(length) => Ok(Some(bytes.split_off(bytes.len() - length))),
        Err(FrameError::Version(version)) => Err(CheckpointError::Version(version as u32)),
        Err(_) => Err(CheckpointError::Damaged),
    }
}
