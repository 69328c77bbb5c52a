//! The facade that turns a puzzle and options into an encoding, a heuristic and an algorithm.

pub(crate) mod batch;
pub(crate) mod dispatch;
pub(crate) mod families;
pub(crate) mod hooks;
pub(crate) mod job;
pub(crate) mod options;
pub(crate) mod plan;
pub(crate) mod resources;
pub(crate) mod rules;

use std::sync::Arc;

use slidewise_core::{Board, Goal, Moves, Puzzle, TilePuzzle};

use crate::distributed::large::{Outlet, Role};
use crate::engine::families::tiles;
use crate::engine::hooks::{Hooks, JournalEntry};
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::engine::resources::Resources;
use crate::puzzles::error::RequestError;
use crate::puzzles::table::HeuristicKind;
use slidewise_algorithms::contracts::outcome::{Outcome, Report, Stats, StopReason};
use slidewise_algorithms::contracts::workers::{Worker, WorkerPool};
use slidewise_algorithms::storage::tables::cache::TableCache;
use slidewise_algorithms::storage::tables::store::TableStore;

/// Solves puzzles of every family, and keeps the tables that it builds for the next one.
///
/// Keep one for the life of the program and share it between threads.
/// Tables that no search is using are freed when the memory limit calls for it.
#[derive(Debug)]
pub struct Engine {
    pub(crate) resources: Arc<Resources>,
}

impl Default for Engine {
    fn default() -> Self {
        Self { resources: Resources::new(TableCache::default()) }
    }
}

impl Engine {
    /// An engine that keeps its tables in memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine that also keeps its tables in `store`, for later runs.
    pub fn with_store(store: impl TableStore + 'static) -> Self {
        Self { resources: Resources::new(TableCache::with_store(Box::new(store))) }
    }

    /// Makes the tables for a goal ready now, rather than when a board first needs them: those of
    /// the options' metric and tier, or of the small and large tiers if they name none.
    pub fn build_tables(
        &self,
        goal: &Board,
        options: &Options,
    ) -> Result<Result<Stats, StopReason>, RequestError> {
        let solved = TilePuzzle::new(goal.clone(), &Goal::Board(goal.clone()));
        let solved = solved.expect("a board has its own size").into();
        let plan = Plan::new(&solved, &options.clone().heuristic(HeuristicKind::Pdb))?;
        let monitor = self.resources.monitor(&options.limits);
        let job = Job::new(&self.resources, plan, &monitor);
        Ok(tiles::build_tables(goal, &job).map(|()| monitor.stats()))
    }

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
        let outlet =
            Outlet::new(puzzle, plan, options, hooks.remote.map_or(Role::Alone, Role::Leader));
        let main = Job { outlet: (!plan.fast).then_some(&outlet), ..job };
        let mut report = report.unwrap_or_else(|| monitor.report(main.solve(puzzle)));
        outlet.check()?;
        if matches!(report.outcome, Outcome::Stopped(_)) && !plan.fast && !pool.is_cancelled() {
            report.best_found = crate::fast::offer::at_once(puzzle, None, report.lower_bound, &job);
        }
        // An anytime search answers even when it is cancelled, but not with its final answer.
        let was_cut_short = matches!(report.outcome, Outcome::Stopped(_))
            || plan.is_anytime() && options.limits.is_cancelled();
        if let Some(entry) = hooks.journal.filter(|_| !was_cut_short) {
            entry.finish(&report);
        }
        Ok(report)
    }
}
