//! How much work the rounds of an anytime search get.
//!
//! No round is planned by the clock. Every run goes through the same rounds, and a time limit only
//! decides where it ends, so more time never gives a longer answer.

use slidewise_algorithms::Monitor;

/// Each round has this many times the work of the one before.
const GROWTH: u64 = 6;
/// The same past the last round of a run without a time limit. The round that the limit cuts short
/// is mostly lost, so these grow slowly.
pub(super) const LATE_GROWTH: u64 = 2;

/// What one search may still spend.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// The work left, in units of very roughly a nanosecond.
    pub(super) work: u64,
}

impl Budget {
    pub(super) fn spend(&mut self, work: u64) {
        self.work = self.work.saturating_sub(work);
    }
}

/// The budgets of ever larger rounds: up to a given one, and then on to the time limit if there is one.
pub(super) struct Rounds<'a> {
    monitor: &'a Monitor,
    next: u64,
    last: u64,
}

impl<'a> Rounds<'a> {
    pub(super) fn new(first: u64, last: u64, monitor: &'a Monitor) -> Self {
        Self { monitor, next: first, last }
    }
}

impl Iterator for Rounds<'_> {
    type Item = Budget;

    fn next(&mut self) -> Option<Budget> {
        self.monitor.poll().ok()?;
        let work = match self.next {
            next if next > self.last => self.monitor.limits().time.map(|_| next)?,
            next if next.saturating_mul(GROWTH) > self.last => self.last,
            next => next,
        };
        let growth = if work < self.last { GROWTH } else { LATE_GROWTH };
        self.next = work.saturating_mul(growth).min(u64::MAX >> 8);
        Some(Budget { work })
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
            Vec::from_iter(Rounds::new(first, 100, &Monitor::new(&limits)).take(5).map(|b| b.work))
        };
        assert_eq!((works(1, Limits::new()), works(150, Limits::new())), (vec![1, 6, 100], vec![]));
        for hours in [1, 1000] {
            let limits = Limits::new().time(std::time::Duration::from_secs(3600 * hours));
            assert_eq!(works(1, limits.clone()), [1, 6, 100, 200, 400]);
            assert_eq!(works(150, limits), [150, 300, 600, 1200, 2400]);
        }
    }
}
