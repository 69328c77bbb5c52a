//! Why a search over sorted runs ends early.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::contracts::outcome::StopReason;

/// Why scratch space cannot be used. Running out of it is an outcome, not an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum ScratchError {
    #[error("cannot use {} as scratch space: {cause}", path.display())]
    Io { path: PathBuf, cause: String },
    #[error("another process is running the same search in {}", .0.display())]
    Busy(PathBuf),
    #[error(
        "the scratch file {} is damaged, missing or of another search; remove its folder to \
         start again",
        .0.display()
    )]
    Damaged(PathBuf),
    #[error("the scratch file {} has format {version}, of a later release", path.display())]
    Version { path: PathBuf, version: u32 },
}

impl ScratchError {
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(super) fn io(path: &Path, cause: impl Display) -> Self {
        Self::Io { path: path.into(), cause: cause.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Stopped(StopReason),
    Scratch(ScratchError),
    /// A key does not fit its word.
    TooWide,
}

impl From<StopReason> for Failure {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl From<ScratchError> for Failure {
    fn from(error: ScratchError) -> Self {
        Self::Scratch(error)
    }
}
