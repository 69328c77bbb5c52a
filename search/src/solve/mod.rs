//! Solving one puzzle or a batch, by the engine's searches or the fast ones.

mod batch;
mod dispatch;
pub(crate) mod in_order;
pub(crate) mod solvable;
pub(crate) mod status;

use std::sync::Arc;

use slidewise_algorithms::contracts::workers::{Worker, WorkerPool};
use slidewise_algorithms::{Outcome, Report};
use slidewise_core::{Moves, Puzzle};

use crate::engine::Engine;
use crate::engine::external::{ExternalMemory, Role};
use crate::engine::hooks::{Hooks, JournalEntry};
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::fast::offer;
use crate::puzzles::error::RequestError;

impl Engine {
    /// Solves one puzzle. Every solution is replayed on the plain puzzle before it is returned.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Result<Report<Moves>, RequestError> {
        let (local, remote) = options.workers();
        let pool = Arc::new(WorkerPool::new(local, remote));
        self.solve_on(puzzle, options, &pool, pool.take().worker())
    }

    fn solve_on(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        pool: &Arc<WorkerPool>,
        worker: Worker,
    ) -> Result<Report<Moves>, RequestError> {
        let plan = Plan::new(puzzle, options)?;
        let monitor = &self.resources.monitor(&options.limits).in_pool(Arc::clone(pool), worker);
        let entry =
            options.journal.as_ref().map(|journal| journal.entry(puzzle, &plan, &options.limits));
        let hooks = Hooks { journal: entry.as_deref(), remote: options.remote.as_deref() };
        if let Some(report) = hooks.journal.and_then(JournalEntry::finished) {
            return Ok(report);
        }
        let is_new = hooks.journal.and_then(JournalEntry::progress).is_none();
        let remote = hooks.remote.zip(worker.remote()).filter(|_| is_new);
        let report =
            remote.and_then(|(remote, worker)| remote.solve(worker, puzzle, plan, monitor));
        let job = Job { hooks, watched: Some(puzzle), ..Job::new(&self.resources, plan, monitor) };
        let external = ExternalMemory::new(
            puzzle,
            plan,
            options,
            hooks.remote.map_or(Role::Alone, Role::Leader),
        );
        let main = Job { external: (!plan.fast).then_some(&external), ..job };
        let mut report = report.unwrap_or_else(|| monitor.report(main.solve(puzzle)));
        external.check()?;
        if matches!(report.outcome, Outcome::Stopped(_)) {
            // A resumed search can be stopped before it is back where it was.
            let journal = hooks.journal.and_then(JournalEntry::progress).map(|saved| saved.1.bound);
            let scratch = options.scratch.as_ref().map(|s| s.saved_bound((puzzle, plan.metric)));
            report.lower_bound = report.lower_bound.max(journal.max(scratch).unwrap_or(0));
            if !plan.fast
                && !options.makes_no_offer
                && !pool.is_cancelled()
                && let Some(found) = offer::at_once(puzzle, report.lower_bound, &job)
            {
                report = report.offering(found);
            }
        } else if let Some(entry) = hooks.journal {
            // An anytime search answers even when it is cancelled, but not with its final answer.
            if !(plan.is_anytime() && options.limits.is_cancelled()) {
                entry.finish(&report);
            }
        }
        Ok(report)
    }
}
