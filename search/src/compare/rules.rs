//! What holds for every contender: its limits, and how it is timed.

use std::time::Duration;

use slidewise_algorithms::{Limits, Outcome, Report, Solution};
use slidewise_core::{CompactSort, Metric};

use super::statistics::median;
use crate::puzzles::error::RequestError;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// The limit where there is no clock.
const DEFAULT_NODES: u64 = 10_000_000;
/// A run this short is mostly cold caches and chance, so it is timed again.
const BRIEF: Duration = Duration::from_millis(10);
const BRIEF_TIMINGS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Rules {
    /// The limits as they were given, which hold for building tables too.
    pub(super) limits: Limits,
    pub(super) metric: Option<Metric>,
    pub(super) repeats: Option<usize>,
    /// The memory of the results so far.
    pub(super) held_bytes: u64,
    /// How long each set of tables took to make ready. Every strategy that uses it is charged that.
    pub(super) table_times: rustc_hash::FxHashMap<String, Duration>,
}

/// What a contender made of a puzzle.
#[derive(Clone, Debug)]
pub(super) struct Answer<M> {
    pub(super) report: Report<M>,
    /// Whether the solution, if there is one, reaches the goal at the cost that it claims.
    pub(super) replays: bool,
    /// Whether it is a fault, which is known once all have answered.
    pub(super) is_wrong: bool,
    /// The search time of each repeat.
    pub(super) times: Box<[Duration]>,
}

impl Rules {
    /// The limits as they were given, less the memory of the results.
    pub(super) fn remaining_limits(&self) -> Limits {
        let mut limits = self.limits.clone();
        limits.set_aside += self.held_bytes;
        limits
    }

    pub(super) fn search_limits(&self) -> Limits {
        let mut limits = self.remaining_limits();
        limits.threads.get_or_insert(1);
        match (limits.time, limits.nodes) {
            _ if limits.is_untimed => {}
            (None, None) if cfg!(feature = "clock") => limits.time = Some(DEFAULT_TIME),
            (None, None) => limits.nodes = Some(DEFAULT_NODES),
            _ => {}
        }
        limits
    }

    /// Runs a search as often as timing it takes. Its solution is taken to replay.
    pub(super) fn time<M>(
        &self,
        mut search: impl FnMut(Limits) -> Result<Report<M>, RequestError>,
    ) -> Result<Answer<M>, RequestError> {
        let is_stopped = |report: &Report<M>| matches!(report.outcome, Outcome::Stopped(_));
        let mut report = search(self.search_limits())?;
        let mut times = vec![report.stats.search_time];
        let is_brief = cfg!(feature = "clock") && times[0] < BRIEF;
        let timings = self.repeats.unwrap_or(if is_brief { BRIEF_TIMINGS } else { 1 });
        while times.len() < timings && !is_stopped(&report) {
            let again = search(self.search_limits())?;
            let is_other_work = again.stats.expanded != report.stats.expanded;
            if is_stopped(&again) || is_other_work && self.repeats.is_none() {
                break;
            }
            times.push(again.stats.search_time);
        }
        times.compact_sort();
        times.truncate(self.repeats.unwrap_or(1));
        report.stats.search_time = median(&mut times).unwrap_or_default();
        // Every puzzle has the same weight in the statistics, however often it was timed.
        times.resize(self.repeats.unwrap_or(1), report.stats.search_time);
        Ok(Answer { report, replays: true, is_wrong: false, times: times.into() })
    }
}

impl<M> Answer<M> {
    /// A copy with the moves in another form, and without the text that describes the strategy.
    pub(super) fn map<N>(&self, convert: impl FnOnce(&M) -> N) -> Answer<N> {
        let Report { outcome, lower_bound, stats, refuted_bound, .. } = &self.report;
        let outcome = match outcome {
            Outcome::Solved(s) => {
                Outcome::Solved(Solution::new(convert(&s.moves), s.length, s.guarantee))
            }
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Stopped(reason) => Outcome::Stopped(*reason),
        };
        let mut stats = stats.clone();
        stats.strategy = String::new();
        let report = Report::new(outcome, refuted_bound.unwrap_or(*lower_bound), stats);
        Answer { report, replays: self.replays, is_wrong: self.is_wrong, times: self.times.clone() }
    }

    pub(super) fn is_stopped(&self) -> bool {
        matches!(self.report.outcome, Outcome::Stopped(_))
    }

    /// Whether it has a solution that it does not prove shortest.
    pub(super) fn is_unproved(&self) -> bool {
        self.report.solution().is_some_and(|solution| !solution.is_optimal())
    }
}
