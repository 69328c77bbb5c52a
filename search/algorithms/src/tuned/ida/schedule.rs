//! The units of work of one iteration: which are handed out, and which are finished.
//!
//! A unit is the subtree below one node of the iteration's frontier, numbered in move order.
//! Threads, checkpoints and other processes all deal in these units.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use crate::contracts::space::Cost;
use crate::platform::threads::lock;

/// The next bound when every path that is left costs more than a [`Cost`] can hold.
pub const COST_OVERFLOW: Cost = Cost::MAX - 1;
/// The next bound when no path is left.
pub const EXHAUSTED: Cost = Cost::MAX;

/// What the search of some subtrees found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings<M> {
    /// The first solution, from the start of the whole search.
    pub solution: Option<Vec<M>>,
    /// The least cost plus heuristic that was over the bound, or [`EXHAUSTED`].
    pub next_bound: Cost,
    pub expanded: u64,
}

/// How far an iteration has come. This is part of the checkpoint format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// No solution is shorter.
    pub bound: Cost,
    /// The higher bound that the iteration searches, if it skips the one for `bound`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skip_to: Option<Cost>,
    /// The expansions of the two iterations before, which fix the frontier.
    pub sizes: [u64; 2],
    /// A hash of the frontier. Under another frontier the unit numbers mean nothing.
    pub frontier: u64,
    /// The units that hold no solution, as sorted half-open ranges that do not touch.
    pub finished: Vec<(usize, usize)>,
    /// The least `next_bound` of those units.
    pub next_bound: Cost,
    /// Their expansions.
    pub expanded: u64,
}

impl Progress {
    /// An iteration that has not begun.
    pub fn before(bound: Cost, sizes: [u64; 2]) -> Self {
        let (finished, next_bound) = (Vec::new(), EXHAUSTED);
        Self { bound, skip_to: None, sizes, frontier: 0, finished, next_bound, expanded: 0 }
    }

    /// The bound that the iteration searches.
    pub fn searched_bound(&self) -> Cost {
        self.skip_to.unwrap_or(self.bound)
    }
}

/// Hands out units in order, and collects what they find. The lowest unit with a solution wins.
#[derive(Debug)]
pub struct Schedule {
    units: usize,
    /// No unit from here on is needed.
    end: AtomicUsize,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    next: usize,
    progress: Progress,
}

impl Schedule {
    pub fn new(units: usize, progress: Progress) -> Self {
        Self { units, end: AtomicUsize::new(units), state: Mutex::new(State { next: 0, progress }) }
    }

    /// Up to `most` consecutive units that nobody has had.
    pub fn claim(&self, most: usize) -> Option<Range<usize>> {
        let mut state = lock(&self.state);
        let (mut start, mut end) = (state.next, self.end.load(Relaxed));
        for &(from, to) in &state.progress.finished {
            if from > start {
                end = end.min(from);
                break;
            }
            start = start.max(to);
        }
        let claim = start..end.min(start + most);
        state.next = claim.end.max(start);
        (!claim.is_empty()).then_some(claim)
    }

    /// Whether a helper could still find a unit to claim.
    pub fn has_more(&self) -> bool {
        self.needs(lock(&self.state).next)
    }

    /// Whether the answer can still depend on a unit.
    pub fn needs(&self, unit: usize) -> bool {
        unit < self.end.load(Relaxed)
    }

    /// Gives up every unit from `unit` on.
    pub fn end_at(&self, unit: usize) {
        self.end.fetch_min(unit, Relaxed);
    }

    /// Records that units hold no solution, and returns the share of all units that is finished.
    pub fn finish<M>(&self, units: Range<usize>, findings: &Findings<M>) -> f64 {
        let progress = &mut lock(&self.state).progress;
        progress.next_bound = progress.next_bound.min(findings.next_bound);
        progress.expanded += findings.expanded;
        let finished = &mut progress.finished;
        finished.insert(
            finished.partition_point(|&(from, _)| from < units.start),
            (units.start, units.end),
        );
        finished.dedup_by(|later, earlier| {
            let touch = earlier.1 == later.0;
            earlier.1 = if touch { later.1 } else { earlier.1 };
            touch
        });
        finished.iter().map(|(from, to)| to - from).sum::<usize>() as f64 / self.units as f64
    }

    pub fn progress(&self) -> Progress {
        lock(&self.state).progress.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_schedule_hands_out_exactly_the_unfinished_units() {
        let finished = vec![(0, 2), (5, 6), (9, 10)];
        let progress =
            Progress { finished, next_bound: 13, expanded: 5, ..Progress::before(9, [0; 2]) };
        let schedule = Schedule::new(10, progress);
        let claims: Vec<_> = std::iter::from_fn(|| schedule.claim(2)).collect();
        assert_eq!(claims, [2..4, 4..5, 6..8, 8..9]);

        let findings = Findings::<()> { solution: None, next_bound: 11, expanded: 1 };
        let shares: Vec<_> =
            claims.into_iter().rev().map(|c| schedule.finish(c, &findings)).collect();
        assert_eq!(shares, [0.5, 0.7, 0.8, 1.0]);
        let progress = schedule.progress();
        assert_eq!(
            (progress.finished, progress.next_bound, progress.expanded),
            (vec![(0, 10)], 11, 9)
        );
    }
}
