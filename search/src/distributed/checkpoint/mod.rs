//! Searches that outlast their process.

pub(crate) mod error;
pub(crate) mod file;
pub(crate) mod journal;
pub(crate) mod stored;

use std::fs::TryLockError;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use slidewise_algorithms::Event;
use slidewise_algorithms::platform::files::{self, FileLock};
use slidewise_core::Puzzle;
use xxhash_rust::xxh3::xxh3_128;

use crate::distributed::checkpoint::error::CheckpointError;
use crate::distributed::checkpoint::journal::CheckpointState;
use crate::engine::options::Options;

/// Saving more often than this would only wear the disk.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);
/// How soon a cancellation is saved. `mpirun` kills a rank one second after SIGTERM, and a search
/// or its output can take longer than that to wind down.
const CANCEL_POLL: Duration = Duration::from_millis(50);

/// A file that keeps a search's finished puzzles and the finished subtrees of IDA* on tile boards.
///
/// The same search, opened on the same file, goes on from there with any number of threads, and
/// gives the same moves as an unbroken run.
///
/// ```
/// use std::time::Duration;
/// use slidewise_core::Puzzle;
/// use slidewise_search::{Checkpoint, Engine, Options};
///
/// # let directory = tempfile::tempdir()?;
/// # let path = directory.path().join("search.checkpoint");
/// let (puzzle, options): (Puzzle, _) = ("8 6 7/2 5 4/3 0 1".parse()?, Options::new());
/// let checkpoint = Checkpoint::open(path, Duration::from_secs(30), [&puzzle], &options)?;
/// let report = Engine::new().solve(&puzzle, &options.checkpoint(&checkpoint))?;
/// checkpoint.close()?;
/// assert_eq!(report.length(), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    state: Arc<CheckpointState>,
    memory: u64,
    /// The thread that saves and holds the lock. It saves once more and ends when the sender is dropped.
    saver: Option<(mpsc::Sender<()>, JoinHandle<io::Result<()>>)>,
}

impl Checkpoint {
    /// Opens or starts the checkpoint for solving `puzzles` with `options`, and from now on saves
    /// it at every `interval`, and as soon as the search is cancelled.
    ///
    /// It is refused if it is open elsewhere, or if loading it would pass the memory limit.
    pub fn open<'a>(
        path: impl Into<PathBuf>,
        interval: Duration,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        options: &Options,
    ) -> Result<Self, CheckpointError> {
        let (path, limits) = (path.into(), options.limits.clone());
        let lock = match FileLock::try_new(&path).map_err(CheckpointError::Write)? {
            Ok(lock) => Some(lock),
            Err(TryLockError::WouldBlock) => return Err(CheckpointError::InUse),
            Err(TryLockError::Error(error)) => {
                limits.notify(|| Event::Note(format!("the checkpoint cannot be locked: {error}")));
                None
            }
        };
        let (state, size) = CheckpointState::open(
            file::read(&path, limits.memory_bytes())?.as_deref(),
            puzzles,
            options,
        )?;
        files::remove_drafts(&path);
        let (state, mut saved) = (Arc::new(state), None);
        save(&state, &path, &mut saved).map_err(CheckpointError::Write)?;

        let ((closing, closed), saving) = (mpsc::channel(), Arc::clone(&state));
        let keep_saving = move || {
            let (_lock, tick) = (lock, interval.clamp(SHORTEST_INTERVAL, CANCEL_POLL));
            let (mut waited, mut failing) = (Duration::ZERO, false);
            while closed.recv_timeout(tick) == Err(RecvTimeoutError::Timeout) {
                waited += tick;
                if waited < interval && !limits.is_cancelled() {
                    continue;
                }
                waited = Duration::ZERO;
                let result = save(&saving, &path, &mut saved);
                if let (Err(error), false) =
                    (&result, std::mem::replace(&mut failing, result.is_err()))
                {
                    limits
                        .notify(|| Event::Note(format!("the checkpoint cannot be saved: {error}")));
                }
            }
            save(&saving, &path, &mut saved)
        };
        let thread =
            std::thread::Builder::new().spawn(keep_saving).map_err(CheckpointError::Write)?;
        Ok(Self { state, memory: size * file::MEMORY_PER_BYTE, saver: Some((closing, thread)) })
    }

    /// About the most bytes that it will hold. They are not the engine's, so take them out of
    /// [`Limits::memory`](crate::Limits::memory) to keep a whole process within a limit.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// Saves for the last time. Dropping does the same, but cannot report an error.
    pub fn close(mut self) -> Result<(), CheckpointError> {
        self.stop_saver().map_err(CheckpointError::Write)
    }

    fn stop_saver(&mut self) -> io::Result<()> {
        let Some((closing, thread)) = self.saver.take() else { return Ok(()) };
        drop(closing);
        thread.join().unwrap_or_else(|_| Err(io::Error::other("the saving thread failed")))
    }
}

impl Drop for Checkpoint {
    fn drop(&mut self) {
        self.stop_saver().ok();
    }
}

/// Writes the state, unless it has the hash of what was `saved` last.
fn save(state: &CheckpointState, path: &Path, saved: &mut Option<u128>) -> io::Result<()> {
    let contents = state.to_json()?;
    let hash = Some(xxh3_128(&contents));
    if hash != *saved {
        file::write(path, &contents)?;
        *saved = hash;
    }
    Ok(())
}

impl Options {
    /// Records progress in `checkpoint`, and skips what that already holds.
    pub fn checkpoint(self, checkpoint: &Checkpoint) -> Self {
        Self { journal: Some(Arc::clone(&checkpoint.state) as _), ..self }
    }
}
