//! The all-to-all exchange among the ranks of one breadth-first search.

use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::tuned::external::environment::Communicator;
use slidewise_algorithms::{Monitor, StopReason};

use super::mailbox::Packet;
use super::outbox::Outbox;

/// This rank's part in the search with some number. When it is dropped the others are told, so that
/// none waits for a payload that will never come.
pub(super) struct Ranks<'a> {
    pub(super) outbox: &'a Outbox,
    pub(super) search: u64,
    pub(super) monitor: &'a Monitor,
    /// Why this rank leaves, if it is not done.
    pub(super) failure: Option<Failure>,
}

impl Ranks<'_> {
    fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.outbox.ranks).filter(|&rank| rank != self.outbox.rank)
    }
}

impl Communicator for Ranks<'_> {
    fn rank(&self) -> (usize, usize) {
        (self.outbox.rank, self.outbox.ranks)
    }

    fn exchange(&self, mut messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, Failure> {
        for rank in self.others() {
            self.outbox.post(rank, self.search, Ok(std::mem::take(&mut messages[rank])));
        }
        for rank in self.others() {
            messages[rank] =
                self.outbox.mailbox.take(self.search, rank, &|| self.monitor.poll())?;
        }
        Ok(messages)
    }
}

impl Drop for Ranks<'_> {
    fn drop(&mut self) {
        let failure: Packet = Err(self.failure.take().unwrap_or(StopReason::Cancelled.into()));
        self.others().for_each(|rank| self.outbox.post(rank, self.search, failure.clone()));
        self.outbox.mailbox.close(self.search);
    }
}
