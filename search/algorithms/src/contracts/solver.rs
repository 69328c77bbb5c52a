//! The trait that every algorithm stands behind.

use super::limits::Limits;
use super::monitor::Monitor;
use super::outcome::{Report, SearchResult};
use super::space::StateSpace;

/// A search algorithm for a space. It can be boxed: that costs one virtual call a solve.
pub trait Solver<S: StateSpace>: Sync {
    /// Searches from `start`, reporting its work to `monitor` and stopping when that says so.
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>>;

    /// Searches from `start` within `limits`.
    fn solve(&self, space: &S, start: &S::State, limits: &Limits) -> Report<Vec<S::Move>> {
        let monitor = Monitor::new(limits);
        monitor.report(self.search(space, start, &monitor))
    }
}
