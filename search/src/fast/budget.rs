//! How much work the rounds of an anytime search get.
//!
//! No round is planned by the clock. Every run goes through the same rounds, and a time limit only
//! decides where it ends, so more time never gives a longer answer.

use slidewise_algorithms::{Monitor, StopReason};

/// Each round has this many times the work of the one before.
const GROWTH: u64 = 6;
/// The same past the last round of a run without a time limit. The round that the limit cuts short
/// is mostly lost, so these grow slowly.
const LATE_GROWTH: u64 = 2;

/// The work of ever larger rounds: up to a given one, and then on to the time limit if there is one.
pub(super) struct Rounds<'a> {
    monitor: &'a Monitor,
    next: u64,
    last: u64,
}

impl<'a> Rounds<'a> {
    pub(super) fn new(first: u64, last: u64, monitor: &'a Monitor) -> Self {
        Self { monitor, next: first, last }
    }

    /// The work of the next round, which is there whatever the time limit if it is within `most`.
    pub(super) fn next_up_to(&mut self, most: u64) -> Option<u64> {
        let is_wanted = self.next <= self.last.max(most) || self.monitor.limits().time.is_some();
        is_wanted.then(|| self.next_unless_stopped().ok())?
    }

    /// The work of the next round of a search that only a limit may end.
    pub(super) fn next_unless_stopped(&mut self) -> Result<u64, StopReason> {
        self.monitor.poll()?;
        let is_last = self.next <= self.last && self.next.saturating_mul(GROWTH) > self.last;
        let work = if is_last { self.last } else { self.next };
        let growth = if work < self.last { GROWTH } else { LATE_GROWTH };
        self.next = work.saturating_mul(growth).min(u64::MAX >> 8);
        Ok(work)
    }
}

impl Iterator for Rounds<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.next_up_to(0)
    }
}

#[cfg(test)]
#[cfg(feature = "clock")]
mod tests {
    use slidewise_algorithms::Limits;

    use super::*;

    #[test]
    fn a_time_limit_only_adds_rounds() {
        let works = |first, limits: Limits| {
            Vec::from_iter(Rounds::new(first, 100, &Monitor::new(&limits)).take(5))
        };
        assert_eq!((works(1, Limits::new()), works(150, Limits::new())), (vec![1, 6, 100], vec![]));
        for hours in [1, 1000] {
            let limits = Limits::new().time(std::time::Duration::from_secs(3600 * hours));
            assert_eq!(works(1, limits.clone()), [1, 6, 100, 200, 400]);
            assert_eq!(works(150, limits), [150, 300, 600, 1200, 2400]);
        }
    }
}
