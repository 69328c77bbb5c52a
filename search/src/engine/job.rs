//! One request on its way through the engine, and the one place where a puzzle meets an algorithm.

use std::ops::ControlFlow;

use slidewise_algorithms::shared::problem::Searchable;
use slidewise_algorithms::table::{Chosen, Context};
use slidewise_algorithms::tuned::ida::schedule::Findings;
use slidewise_algorithms::tuned::ida::sharing::Sharing;
use slidewise_algorithms::tuned::ida::subtrees::{Work, each_solution, search_once};
use slidewise_algorithms::{
    Cost, Event, Heuristic, Improvement, Limits, Monitor, SearchResult, StopReason,
};
use slidewise_core::{MoveStyle, Moves, Puzzle};

use super::external::{ExternalMemory, LargeSearch};
use super::hooks::Hooks;
use super::plan::Plan;
use super::resources::Resources;
use crate::puzzles::task::{Encoded, Task};

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) resources: &'a Resources,
    pub(crate) plan: Plan,
    pub(crate) monitor: &'a Monitor,
    pub(crate) hooks: Hooks<'a>,
    /// The puzzle, if the observer is to hear of each better solution.
    pub(crate) watched: Option<&'a Puzzle>,
    /// The external memory, which only the main search of a request gets.
    pub(crate) external: Option<&'a ExternalMemory<'a>>,
}

impl<'a> Job<'a> {
    pub(crate) fn new(resources: &'a Resources, plan: Plan, monitor: &'a Monitor) -> Self {
        Self { resources, plan, monitor, hooks: Hooks::default(), watched: None, external: None }
    }

    /// Runs a search within limits of its own. Its work counts for this job, but its bounds do not.
    pub(crate) fn apart<R>(&self, limits: &Limits, search: impl FnOnce(&Job) -> R) -> R {
        let monitor = &self.resources.monitor(limits);
        let (result, stats) =
            (search(&Job::new(self.resources, self.plan, monitor)), monitor.stats());
        self.monitor.record_work(stats.expanded, stats.generated);
        self.monitor.record_states(stats.peak_states as usize);
        result
    }

    /// The same within what is left of this job's limits, and at most `nodes`.
    pub(crate) fn within<R>(&self, nodes: u64, search: impl FnOnce(&Job) -> R) -> R {
        self.apart(&self.at_most(nodes), search)
    }

    /// What is left of this job's limits, with at most `nodes`.
    pub(crate) fn at_most(&self, nodes: u64) -> Limits {
        let limits = self.monitor.remaining_limits();
        let nodes = limits.nodes.map_or(nodes, |left| left.min(nodes));
        limits.nodes(nodes)
    }

    /// The task of solving with `algorithm`.
    pub(crate) fn search<Move>(&self, algorithm: Chosen) -> Solve<'a, Move> {
        Solve { job: *self, algorithm, sharing: Sharing::default() }
    }
}

/// Runs one algorithm on whatever space and heuristic a family hands it.
pub(crate) struct Solve<'a, Move> {
    job: Job<'a>,
    algorithm: Chosen,
    pub(crate) sharing: Sharing<'a, Move>,
}

impl<Move> Task<Move> for Solve<'_, Move> {
    type Output = SearchResult<Moves>;

    fn run<S: Searchable<Move = Move>, H: Heuristic<S>>(
        self,
        encoded: Encoded<S, H>,
    ) -> Self::Output {
        let Self { job: Job { plan, monitor, watched, external, .. }, algorithm, ref sharing } =
            self;
        let Encoded { problem, heuristic_name, decode } = encoded;
        monitor.record_strategy(match algorithm.profile().informed {
            true => [algorithm.name(), heuristic_name].join(", "),
            false => algorithm.name().to_owned(),
        });
        let on_improvement = &|moves: &[Move]| {
            let Some(puzzle) = watched else { return };
            monitor.limits().notify(|| {
                let moves = decode(moves);
                let text = puzzle.write_moves(&moves, plan.metric, MoveStyle::Blank);
                let length = moves.count(plan.metric) as Cost;
                Event::Improved(Improvement::new(
                    length,
                    text,
                    monitor.lower_bound(),
                    monitor.elapsed(),
                ))
            });
        };
        let context = &Context { parameters: plan.parameters, monitor, sharing, on_improvement };
        // The constant keeps each space's external search out of a build that cannot run it.
        let is_external =
            cfg!(feature = "files") && external.is_some_and(ExternalMemory::is_available);
        let large = LargeSearch { space: problem.space, start: problem.start, monitor, external };
        let found = match algorithm {
            Chosen::Bfs | Chosen::Bidirectional if is_external => large.breadth_first(algorithm)?,
            _ => algorithm.run(problem, context)?,
        };
        Ok(found.map(|solution| solution.map(|moves| decode(&moves))))
    }
}

/// Visits the solutions that cost at most `bound`, in move order.
pub(crate) struct EachSolution<'a> {
    pub(crate) bound: Cost,
    pub(crate) monitor: &'a Monitor,
    pub(crate) visit: &'a mut dyn FnMut(Moves) -> ControlFlow<()>,
}

impl<Move> Task<Move> for EachSolution<'_> {
    type Output = Result<(), StopReason>;

    fn run<S: Searchable<Move = Move>, H: Heuristic<S>>(
        self,
        encoded: Encoded<S, H>,
    ) -> Self::Output {
        let visit = &mut |moves: Vec<Move>| (self.visit)((encoded.decode)(&moves));
        each_solution(&encoded.problem, self.bound, self.monitor, visit)
    }
}

/// Searches within one bound on one thread, up to the first solution.
pub(crate) struct Bounded<'a, Move>(pub(crate) Work<Move>, pub(crate) &'a Monitor);

impl<Move> Task<Move> for Bounded<'_, Move> {
    type Output = Result<Option<Findings<Move>>, StopReason>;

    fn run<S: Searchable<Move = Move>, H: Heuristic<S>>(
        self,
        encoded: Encoded<S, H>,
    ) -> Self::Output {
        search_once(&encoded.problem, self.0, self.1)
    }
}

/// The heuristic's bound for the start.
pub(crate) struct Estimate;

impl<Move> Task<Move> for Estimate {
    type Output = Cost;

    fn run<S: Searchable<Move = Move>, H: Heuristic<S>>(self, encoded: Encoded<S, H>) -> Cost {
        encoded.problem.heuristic.estimate(encoded.problem.space, encoded.problem.start)
    }
}
