//! Where a search runs: its store, its limits, and the processes that share it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::contracts::monitor::Monitor;
use crate::storage::sorted::error::Failure;
use crate::storage::sorted::run::Store;
use crate::storage::sorted::word::Word;

/// Less work than this, in compressed bytes, is not worth another thread.
const BYTES_PER_THREAD: u64 = 1 << 13;
/// Each thread keeps a file open, and leaves a run of each layer.
const MAX_THREADS: usize = 32;

/// The processes that share a search, as in MPI. They all make the same calls in the same order.
pub trait Communicator: Sync {
    /// The number of this process, and how many there are.
    fn rank(&self) -> (usize, usize);

    /// Makes an all-to-all exchange: it sends each process a message, and waits for one from each.
    /// It fails if another process has left the search, with the reason for that.
    fn exchange(&self, messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, Failure>;
}

/// The communicator of a search that no other process shares.
pub struct SingleProcess;

impl Communicator for SingleProcess {
    fn rank(&self) -> (usize, usize) {
        (0, 1)
    }

    fn exchange(&self, messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, Failure> {
        Ok(messages)
    }
}

#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub store: &'a dyn Store,
    pub comm: &'a dyn Communicator,
    pub monitor: &'a Monitor,
}

impl Environment<'_> {
    /// The values of all processes, by rank.
    pub fn gather<T: Serialize + DeserializeOwned>(&self, value: &T) -> Result<Vec<T>, Failure> {
        let message = serde_json::to_vec(value).expect("it is plain data");
        let messages = self.comm.exchange(vec![message; self.comm.rank().1])?;
        let read = |message: &Vec<u8>| serde_json::from_slice(message).expect("all take one step");
        Ok(messages.iter().map(read).collect())
    }

    /// Looks at the limits, and tells the observer how the search is going.
    pub fn poll(&self) -> Result<(), Failure> {
        self.store.disk_bytes().into_iter().for_each(|bytes| self.monitor.record_disk_bytes(bytes));
        Ok(self.monitor.poll()?)
    }

    /// The threads for a task that reads so many bytes.
    pub fn threads(&self, bytes: u64) -> usize {
        let useful = (1 + bytes / BYTES_PER_THREAD).min(MAX_THREADS as u64);
        self.monitor.threads().min(useful as usize)
    }

    /// The memory that a task may fill with buffers. The rest is for runs, and for other searches.
    pub fn room(&self) -> usize {
        let share = if self.store.disk_bytes().is_some() { 2 } else { 4 };
        (self.monitor.free_memory() / share).min(isize::MAX as u64) as usize
    }
}

/// The rank that keeps a state, by hash distribution. States that differ only in their lowest bits
/// stay together: most moves change only those, and such states compress well.
#[inline(always)]
pub fn owner<W: Word>(word: W, ranks: usize) -> usize {
    let mut bytes = [0; 32];
    word.write(&mut bytes);
    (((xxh3_64(&bytes[2..W::BYTES]) >> 32) * ranks as u64) >> 32) as usize
}
