//! Searching the subtrees of one iteration on every worker that is idle, here or in another process.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use super::schedule::{Findings, Schedule};
use super::sharing::GiveUp;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::workers::Worker;
use crate::platform::clock::Stopwatch;
use crate::platform::threads::{self, lock};

/// Searches some units, unless it gives up.
pub type UnitSearch<'a, M> =
    Box<dyn FnMut(Range<usize>, &GiveUp) -> Result<Option<Findings<M>>, StopReason> + 'a>;

/// The units of an iteration, and how to search them.
pub struct Parallel<'a, M> {
    pub schedule: &'a Schedule,
    pub monitor: &'a Monitor,
    /// This gives a worker its search, and the number of units that it should take at once.
    pub equip: &'a (dyn Fn(Worker) -> (UnitSearch<'a, M>, usize) + Sync),
}

/// The lowest unit that did not simply finish, with its solution or why it stopped.
type Verdict<M> = Option<(usize, Result<Vec<M>, StopReason>)>;

impl<M: Send> Parallel<'_, M> {
    /// The solution in the lowest unit that has one. Workers join in as they become idle.
    pub fn search(&self) -> Result<Option<Vec<M>>, StopReason> {
        let (pool, own_worker) = self.monitor.pool();
        let (verdict, pace) = (Mutex::new(None), Pace::new(self.monitor));
        threads::scope(&|scope| {
            self.work(own_worker, &verdict, &pace, &|| {
                while self.schedule.has_more()
                    && let Some(lease) = pool.try_take()
                {
                    let (pool, verdict, pace) = (&pool, &verdict, &pace);
                    let help =
                        move || self.work(lease.worker(), verdict, pace, &|| !pool.is_wanted());
                    if !scope.spawn(Box::new(help)) {
                        break;
                    }
                }
                true
            });
        });
        self.monitor.record_iteration_remaining(None);
        let verdict = lock(&verdict).take();
        verdict.map(|(_, result)| result).transpose()
    }

    /// Claims and searches units for as long as `go_on` says so.
    fn work(
        &self,
        worker: Worker,
        verdict: &Mutex<Verdict<M>>,
        pace: &Pace,
        go_on: &dyn Fn() -> bool,
    ) {
        let (mut search, most) = (self.equip)(worker);
        while go_on()
            && let Some(units) = self.schedule.claim(most)
        {
            let result = match search(units.clone(), &|| !self.schedule.needs(units.start)) {
                Ok(None) => continue,
                Ok(Some(Findings { solution: Some(moves), .. })) => Ok(moves),
                Ok(Some(findings)) => {
                    pace.update(self.schedule.finish(units, &findings));
                    continue;
                }
                Err(reason) => Err(reason),
            };
            self.schedule.end_at(units.start);
            let mut verdict = lock(verdict);
            if verdict.as_ref().is_none_or(|&(unit, _)| units.start < unit) {
                *verdict = Some((units.start, result));
            }
        }
    }
}

/// Estimates the rest of an iteration from how fast its units are finished.
struct Pace<'a> {
    monitor: &'a Monitor,
    stopwatch: Stopwatch,
    /// The share that was finished at first, which is large in a resumed iteration.
    first_share: std::sync::OnceLock<f64>,
}

impl<'a> Pace<'a> {
    fn new(monitor: &'a Monitor) -> Self {
        Self { monitor, stopwatch: Stopwatch::start(), first_share: std::sync::OnceLock::new() }
    }

    fn update(&self, share: f64) {
        const ENOUGH_TO_JUDGE: f64 = 0.002;
        let gained = share - self.first_share.get_or_init(|| share);
        if gained > ENOUGH_TO_JUDGE {
            let seconds = self.stopwatch.elapsed().as_secs_f64() * (1.0 - share) / gained;
            self.monitor.record_iteration_remaining(Duration::try_from_secs_f64(seconds).ok());
        }
    }
}
