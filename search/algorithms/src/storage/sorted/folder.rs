//! One search's folder in the scratch directory: its lock, its runs and its checkpoints.
//!
//! A checkpoint's file is written after its runs are on the disk, and removed before they are. So
//! whenever the process dies, every checkpoint that is there can be used.

use std::any::Any;
use std::collections::HashSet;
use std::fs::{self, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::error::{Failure, ScratchError};
use super::files::{self, Home, RunFile, failure};
use super::run::{Checkpoint, Run, Sink, Store, Stored};
use super::scratch::Scratch;
use crate::contracts::monitor::Monitor;
use crate::contracts::space::Cost;
use crate::platform::files::{FileLock, open_regular, replace, target_of_draft};
use crate::platform::threads::{lock, wait_for};
use crate::storage::frame::{Frame, FrameError};

const FRAME: Frame = Frame::Text("slidewise layers ");
const EXTENSION: &str = "swlayers";
/// No checkpoint is this long.
const MOST_BYTES: u64 = 1 << 26;

pub struct Folder {
    home: Arc<Home>,
    name: String,
    /// What the bounds in its checkpoints are about: a hash of the puzzle and the metric.
    pub subject: u64,
    /// Once the folder is this search's: its lock, if the file system has locks.
    lock: Option<Option<FileLock>>,
    next_number: AtomicU64,
    /// The checkpoints on the disk, oldest first, each with its step.
    saved: Mutex<Vec<(u64, Vec<Run>)>>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    note: serde_json::Value,
    /// The number and the length of each run.
    lists: Vec<Vec<(u64, u64)>>,
    /// The folder's subject, and a lower bound for it.
    #[serde(default)]
    proved: (u64, Cost),
}

impl Contents {
    fn read(path: &Path, seed: u64) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        let read =
            open_regular(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
        read.map_err(|error| failure(path, error))?;
        let contents = match FRAME.body(seed, &bytes) {
            Err(FrameError::Version(version)) => {
                let (path, version) = (path.into(), version as u32);
                return Err(ScratchError::Version { path, version }.into());
            }
            json => json.ok().and_then(|json| serde_json::from_slice(json).ok()),
        };
        Ok(contents.ok_or_else(|| ScratchError::Damaged(path.into()))?)
    }
}

/// The best bound on a subject that any checkpoint holds, in the folders that begin with `prefix`.
pub fn saved_bound(scratch: &Scratch, prefix: &str, subject: u64) -> Cost {
    let entries = |path: &Path| fs::read_dir(path).into_iter().flatten().flatten();
    let bound = |path: PathBuf| {
        let step: u64 = path.file_stem()?.to_str()?.parse().ok()?;
        let seed = xxh3_64(path.parent()?.file_name()?.as_encoded_bytes());
        let (about, bound) = Contents::read(&path, seed ^ step).ok()?.proved;
        (about == subject).then_some(bound)
    };
    entries(scratch.directory())
        .filter(|folder| folder.file_name().to_string_lossy().starts_with(prefix))
        .flat_map(|folder| entries(&folder.path()).map(|file| file.path()))
        .filter(|path| path.extension() == Some(EXTENSION.as_ref()))
        .filter_map(bound)
        .max()
        .unwrap_or(0)
}

impl Folder {
    /// Opens the folder of the search that `name` stands for. It waits for another search of this
    /// process that has it, but not for another process.
    pub fn open(scratch: &Scratch, name: &str, monitor: &Monitor) -> Result<Self, Failure> {
        let path = wait_for(|| scratch.claim(name), || monitor.check())?;
        let home = Home { scratch: scratch.clone(), path, seed: xxh3_64(name.as_bytes()) };
        let (name, saved) = (name.into(), Mutex::default());
        let mut folder =
            Self { home: home.into(), name, subject: 0, lock: None, next_number: 0.into(), saved };
        let path = &folder.home.path;
        folder.lock = match FileLock::try_new(path).map_err(|error| failure(path, error))? {
            Ok(lock) => Some(Some(lock)),
            Err(TryLockError::WouldBlock) => return Err(ScratchError::Busy(path.clone()).into()),
            Err(TryLockError::Error(error)) => {
                let path = path.display();
                monitor.note(format!("{path} cannot be locked ({error}), so run one search in it"));
                Some(None)
            }
        };
        fs::create_dir_all(path).map_err(|error| failure(path, error))?;
        Ok(folder)
    }

    fn path_of(&self, step: u64) -> PathBuf {
        self.home.path.join(format!("{step}.{EXTENSION}"))
    }

    /// The files that are called by a number and `extension`, and their drafts, which have no number.
    /// Nothing else in the folder is ever touched.
    fn files(&self, extension: &str) -> Result<Vec<(Option<u64>, PathBuf)>, Failure> {
        let number = |path: &PathBuf| {
            let stem = path.file_name()?.to_str()?.strip_suffix(extension)?.strip_suffix('.')?;
            stem.parse::<u64>().ok().filter(|number| number.to_string() == stem)
        };
        let own = |path: PathBuf| match target_of_draft(&path) {
            Some(target) => number(&target).map(|_| (None, path)),
            None => number(&path).map(|number| (Some(number), path)),
        };
        let entries =
            fs::read_dir(&self.home.path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.map_err(|error| failure(&self.home.path, error))?;
        Ok(entries.iter().filter_map(|entry| own(entry.path())).collect())
    }

    fn read(&self, step: u64) -> Result<Checkpoint, Failure> {
        let Contents { note, lists, proved: (_, bound) } =
            Contents::read(&self.path_of(step), self.home.seed ^ step)?;
        let run = |&(number, bytes): &(u64, u64)| RunFile::saved(&self.home, number, bytes);
        let lists = lists.iter().map(|list| list.iter().map(run).collect());
        Ok(Checkpoint { note, lists: lists.collect::<Result<_, _>>()?, bound })
    }
}

fn file(run: &Run) -> &RunFile {
    (&**run as &dyn Any).downcast_ref().expect("a folder is given only its own runs")
}

impl Store for Folder {
    fn create(&self) -> Result<Box<dyn Sink + '_>, Failure> {
        RunFile::create(&self.home, self.next_number.fetch_add(1, Relaxed))
    }

    fn disk_bytes(&self) -> Option<u64> {
        Some(self.home.scratch.used())
    }

    fn checkpoints(&self) -> Result<Vec<u64>, Failure> {
        Ok(self.files(EXTENSION)?.into_iter().filter_map(|(step, _)| step).collect())
    }

    fn restore(&self, step: Option<u64>) -> Result<Option<Checkpoint>, Failure> {
        let checkpoint = step.map(|step| self.read(step)).transpose()?;
        let runs = checkpoint.as_ref().map_or_else(Vec::new, |saved| saved.lists.concat());
        let numbers: HashSet<_> = runs.iter().map(|run| file(run).number).collect();
        self.next_number.store(numbers.iter().max().map_or(0, |last| last + 1), Relaxed);
        lock(&self.saved).extend(step.map(|step| (step, runs)));
        for (extension, needed) in
            [(EXTENSION, HashSet::from_iter(step)), (files::EXTENSION, numbers)]
        {
            for (number, path) in self.files(extension)? {
                if number.is_none_or(|number| !needed.contains(&number)) {
                    fs::remove_file(&path).map_err(|error| failure(&path, error))?;
                }
            }
        }
        Ok(checkpoint)
    }

    fn save(
        &self,
        step: u64,
        Checkpoint { note, lists, bound }: Checkpoint,
    ) -> Result<(), Failure> {
        let runs = lists.concat();
        let unsaved = runs.iter().map(file).filter(|run| !run.is_saved.load(Relaxed));
        unsaved.clone().try_for_each(RunFile::sync)?;
        let entry = |run| (file(run).number, file(run).bytes());
        let lists = lists.iter().map(|list| list.iter().map(entry).collect()).collect();
        let contents = Contents { note, lists, proved: (self.subject, bound) };
        let json = serde_json::to_vec(&contents).expect("it is plain data");
        let (path, header) = (self.path_of(step), FRAME.header(self.home.seed ^ step, &json));
        replace(&path, &[&header, &json]).map_err(|error| failure(&path, error))?;
        unsaved.for_each(|run| run.is_saved.store(true, Relaxed));
        lock(&self.saved).push((step, runs));
        Ok(())
    }

    fn prune(&self, keep: usize) {
        let mut saved = lock(&self.saved);
        while saved.len() > keep && fs::remove_file(self.path_of(saved[0].0)).is_ok() {
            let (_, runs) = saved.remove(0);
            let needed = saved.iter().flat_map(|(_, runs)| runs);
            let needed: HashSet<_> = needed.map(|run| file(run).number).collect();
            for run in runs.iter().map(file) {
                run.is_saved.store(needed.contains(&run.number), Relaxed);
            }
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let saved = std::mem::take(&mut *lock(&self.saved));
        let runs = saved.iter().flat_map(|(_, runs)| runs).map(file);
        let runs: HashSet<_> = runs.map(|run| (run.number, run.bytes())).collect();
        drop(saved);
        // This fails, as it should, if anything is left.
        if self.lock.is_some() {
            fs::remove_dir(&self.home.path).ok();
        }
        self.lock = None;
        self.home.scratch.release(&self.name, runs.iter().map(|&(_, bytes)| bytes).sum());
    }
}
