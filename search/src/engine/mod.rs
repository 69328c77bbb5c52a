//! From a puzzle and options to an encoding, a heuristic, its tables and an algorithm.

pub(crate) mod escalation;
pub(crate) mod external;
pub(crate) mod families;
pub(crate) mod hooks;
pub(crate) mod job;
pub(crate) mod options;
pub(crate) mod plan;
pub(crate) mod resources;
pub(crate) mod rules;

use std::sync::Arc;

use slidewise_algorithms::platform::memory::measure_default_limit;
use slidewise_algorithms::storage::tables::cache::TableCache;
use slidewise_algorithms::storage::tables::store::TableStore;
use slidewise_algorithms::{Stats, StopReason};
use slidewise_core::{Board, Goal, TilePuzzle};

use crate::engine::families::tiles;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::engine::resources::Resources;
use crate::puzzles::error::RequestError;
use crate::puzzles::table::HeuristicKind;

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

    /// Measures the default memory limit afresh, for a process that has other uses for its memory.
    /// This must be the only engine, and no search may be running.
    #[doc(hidden)]
    pub fn measure_memory(&self) {
        measure_default_limit(self.resources.memory.used());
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
}
