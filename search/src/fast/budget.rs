//! How much work the rounds of an anytime search get.

use std::time::Duration;

use slidewise_algorithms::Monitor;

/// Each round has this many times the work of the one before.
const GROWTH: u64 = 6;
/// The share of a time limit that the rounds plan for. The rest is for the replay and for bad luck.
const PLANNED_SHARE: f64 = 0.96;

/// What one search may still spend.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// The work left, in units of very roughly a nanosecond.
    pub(super) work: u64,
    /// When it should have ended, by the monitor's clock.
    pub(super) deadline: Option<Duration>,
}

impl Budget {
    pub(super) fn spend(&mut self, work: u64) {
        self.work = self.work.saturating_sub(work);
    }
}

/// The budgets of ever larger rounds: up to a given one, or to the time limit if there is one.
pub(super) struct Rounds<'a> {
    monitor: &'a Monitor,
    next: u64,
    last: u64,
    /// The work of the previous round, and when it began.
    previous: Option<(u64, Duration)>,
}

impl<'a> Rounds<'a> {
    pub(super) fn new(first: u64, last: u64, monitor: &'a Monitor) -> Self {
        Self { monitor, next: first, last, previous: None }
    }
}

impl Iterator for Rounds<'_> {
    type Item = Budget;

    fn next(&mut self) -> Option<Budget> {
        self.monitor.poll().ok()?;
        let now = self.monitor.elapsed();
        let plan = |limit: Duration| limit - (limit.mul_f64(1.0 - PLANNED_SHARE));
        let deadline = self.monitor.limits().time.map(plan);
        let work = match (deadline, self.previous) {
            (None, _) if self.next > self.last => return None,
            (None, _) if self.next.saturating_mul(GROWTH) > self.last => self.last,
            // One large round does better than two, so the last takes all the time that is left.
            (Some(deadline), Some((work, began))) => {
                let ratio = deadline.checked_sub(now)?.div_duration_f64(now - began);
                let fitting = (ratio * work as f64) as u64;
                if fitting / (2 * GROWTH) < self.next { fitting } else { self.next }
            }
            _ => self.next,
        };
        // A round that is much smaller than the one before has no chance.
        if self.previous.is_some_and(|(before, _)| work < before / 64) {
            return None;
        }
        self.next = work.saturating_mul(GROWTH).min(u64::MAX >> 8);
        self.previous = Some((work, now));
        Some(Budget { work, deadline })
    }
}
