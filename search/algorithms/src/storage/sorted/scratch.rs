//! The directory in which searches may keep what does not fit in memory.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::error::ScratchError;
use crate::contracts::outcome::StopReason;
use crate::platform::threads::lock;

/// Disk space for breadth-first searches that outgrow the memory.
///
/// Each such search makes a folder of its own in the directory, and removes it when it has its
/// answer. One that is stopped or killed leaves the folder, and resumes from it the next time.
/// Clones share one limit.
///
/// `Options::scratch` of `slidewise-search` takes one.
#[derive(Clone, Debug)]
pub struct Scratch(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    directory: PathBuf,
    limit: u64,
    used: AtomicU64,
    /// The folders of this process: the bytes that each was left with, or `None` while it is open.
    folders: Mutex<HashMap<String, Option<u64>>>,
}

impl Scratch {
    /// Makes the directory if need be, and checks that it can be written. A search stops rather
    /// than let the files of this process pass `limit` bytes, or when the disk is full.
    pub fn open(directory: impl AsRef<Path>, limit: Option<u64>) -> Result<Self, ScratchError> {
        let directory = directory.as_ref();
        if directory.as_os_str().is_empty() || directory.exists() && !directory.is_dir() {
            return Err(ScratchError::io(directory, "it is not a directory"));
        }
        let probe = fs::create_dir_all(directory).and_then(|()| tempfile::tempfile_in(directory));
        probe.map_err(|error| ScratchError::io(directory, error))?;
        let (directory, limit) = (directory.into(), limit.unwrap_or(u64::MAX));
        Ok(Self(Arc::new(Shared { directory, limit, used: 0.into(), folders: Mutex::default() })))
    }

    pub(super) fn directory(&self) -> &Path {
        &self.0.directory
    }

    /// The path of a folder, unless another search of this process has it open. What the folder
    /// holds counts against the limit only once it is restored.
    pub(super) fn claim(&self, name: &str) -> Option<PathBuf> {
        let left = lock(&self.0.folders).insert(name.into(), None).unwrap_or(Some(0))?;
        self.refund(left);
        Some(self.0.directory.join(name))
    }

    pub(super) fn release(&self, name: &str, bytes_left: u64) {
        self.adopt(bytes_left);
        lock(&self.0.folders).insert(name.into(), Some(bytes_left));
    }

    /// Counts bytes that are about to be written.
    pub(super) fn charge(&self, bytes: u64) -> Result<(), StopReason> {
        let within = |used: u64| used.checked_add(bytes).filter(|&total| total <= self.0.limit);
        self.0.used.fetch_update(Relaxed, Relaxed, within).map(drop).or(Err(StopReason::Disk))
    }

    /// Counts bytes that are there already, whatever the limit.
    pub(super) fn adopt(&self, bytes: u64) {
        self.0.used.fetch_add(bytes, Relaxed);
    }

    pub(super) fn refund(&self, bytes: u64) {
        self.0.used.fetch_sub(bytes, Relaxed);
    }

    pub(super) fn used(&self) -> u64 {
        self.0.used.load(Relaxed)
    }
}
