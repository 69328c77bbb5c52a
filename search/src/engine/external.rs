//! External-memory search: a breadth-first search that turns out to be large goes on in compressed
//! layers, which lie in memory, in scratch files, or on all the ranks of a job.

use std::sync::OnceLock;

use slidewise_algorithms::shared::problem::Searchable;
use slidewise_algorithms::shared::two_way::goal_keys;
use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::storage::sorted::memory::InMemory;
use slidewise_algorithms::storage::sorted::word::Storable;
use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::tuned::external::environment::{
    Communicator, Environment, SingleProcess,
};
use slidewise_algorithms::tuned::external::graph::{Graph, SpaceGraph, WordOf};
use slidewise_algorithms::tuned::external::search::{Mode, Query, Verdict, search};
use slidewise_algorithms::tuned::layered::edges::replay;
use slidewise_algorithms::{
    Bfs, BidirectionalBfs, Cost, Monitor, NoHeuristic, SearchResult, Solver, StopReason,
};
use slidewise_core::Puzzle;

use super::hooks::{LayerFolders, Remote};
use super::options::Options;
use super::plan::Plan;
use crate::puzzles::error::RequestError;

/// A search whose keys take no more than this is done sooner with a hash table.
const SMALL_BYTES: usize = 1 << 25;
/// The most goals of 8 bytes for a search from both ends.
const MOST_GOALS: usize = 1 << 16;

/// The scratch files and the other processes that a request may use.
pub(crate) struct ExternalMemory<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) plan: Plan,
    scratch: Option<&'a dyn LayerFolders>,
    pub(crate) role: Role<'a>,
    /// Why the search failed. It tells more than the reason for stopping that is returned.
    pub(crate) failure: OnceLock<Failure>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "mpi"), expect(dead_code))]
pub(crate) enum Role<'a> {
    Alone,
    /// This process asks the other ranks to join a large search.
    Leader(&'a dyn Remote),
    /// This process has joined a search, which is therefore known to be large.
    Member(&'a dyn Communicator),
    /// This process solves small puzzles for the leader, and hands a large one back.
    Assistant,
}

impl<'a> ExternalMemory<'a> {
    pub(crate) fn new(
        puzzle: &'a Puzzle,
        plan: Plan,
        options: &'a Options,
        role: Role<'a>,
    ) -> Self {
        Self { puzzle, plan, scratch: options.scratch.as_deref(), role, failure: OnceLock::new() }
    }

    /// Whether there is any room beyond this process's memory.
    pub(crate) fn is_available(&self) -> bool {
        self.scratch.is_some() || !matches!(self.role, Role::Alone)
    }

    /// Fails if the search ended because its scratch space cannot be used.
    pub(crate) fn check(&self) -> Result<(), RequestError> {
        match self.failure.get() {
            Some(Failure::Scratch(error)) => Err(RequestError::Scratch(error.clone())),
            _ => Ok(()),
        }
    }
}

/// A search of one space that may turn out to be large.
pub(crate) struct LargeSearch<'a, S: Searchable> {
    pub(crate) space: &'a S,
    pub(crate) start: &'a S::State,
    pub(crate) monitor: &'a Monitor,
    pub(crate) external: Option<&'a ExternalMemory<'a>>,
}

pub(crate) type Ending<S> = Result<Verdict<WordOf<S>>, Failure>;

impl<S: Searchable> LargeSearch<'_, S> {
    /// Solves with `bfs` or `bidirectional`.
    pub(crate) fn breadth_first(&self, algorithm: Chosen) -> SearchResult<Vec<S::Move>> {
        let both_ends = algorithm == Chosen::Bidirectional;
        let solver: &dyn Solver<S> = if both_ends { &BidirectionalBfs::new() } else { &Bfs::new() };
        self.solve(&|| solver.search(self.space, self.start, self.monitor), &|comm| {
            let goals = if both_ends { self.goals()? } else { None };
            self.blind(goals.as_deref(), u64::MAX, comm)
        })
    }

    /// Runs the `plain` search while that stays small and within the memory, and otherwise the `compressed` one.
    pub(crate) fn solve(
        &self,
        plain: &dyn Fn() -> SearchResult<Vec<S::Move>>,
        compressed: &dyn Fn(&dyn Communicator) -> Ending<S>,
    ) -> SearchResult<Vec<S::Move>> {
        let Self { space, start, monitor, external } = *self;
        let (key, role) =
            (space.key(start), external.map_or(Role::Alone, |external| external.role));
        if monitor.is_tracing() || space.is_goal(start) {
            return plain();
        }
        if key.to_word().is_none() {
            return self.too_wide(plain());
        } else if !matches!(role, Role::Member(_))
            && let Some(answer) = self.if_small(plain)?
        {
            return Ok(answer);
        }
        let ending = match (role, external) {
            (Role::Assistant, _) => return Err(StopReason::Nodes),
            (Role::Member(comm), _) => compressed(comm),
            // A node limit is repeatable only on one thread.
            (Role::Leader(remote), Some(external)) if monitor.limits().nodes.is_none() => {
                let mut verdict = Verdict::GaveUp;
                let lead =
                    &mut |comm: &dyn Communicator| compressed(comm).map(|found| verdict = found);
                remote.share(external.puzzle, external.plan, monitor, lead).map(|()| verdict)
            }
            _ => compressed(&SingleProcess),
        };
        match ending {
            Ok(Verdict::Path(words)) => {
                let keys: Vec<_> = words.into_iter().map(|word| key.with_word(word)).collect();
                Ok(Some(replay(space, start, &keys)))
            }
            Ok(Verdict::Unsolvable) => Ok(None),
            Ok(Verdict::GaveUp) => unreachable!("the last attempt has no budget"),
            Err(Failure::TooWide) if !matches!(role, Role::Member(_)) => self.too_wide(plain()),
            Err(failure) => Err(self.stop(failure)),
        }
    }

    /// The answer of a search with a hash table, unless that grows large or passes the memory limit.
    pub(crate) fn if_small<R>(
        &self,
        plain: impl FnOnce() -> Result<R, StopReason>,
    ) -> Result<Option<R>, StopReason> {
        let small = SMALL_BYTES / (size_of::<S::Key>() + self.space.key_heap_bytes());
        match self.monitor.attempt_within_states(small, plain) {
            Err(StopReason::Memory) => Ok(None),
            other => other,
        }
    }

    /// Passes on the result of a search that had to keep its hash table, and says why if that mattered.
    pub(crate) fn too_wide<R>(&self, result: Result<R, StopReason>) -> Result<R, StopReason> {
        if matches!(result, Err(StopReason::Memory))
            && self.external.is_some_and(ExternalMemory::is_available)
        {
            self.monitor.note("a position of over 256 bits cannot go to disk or to other ranks");
        }
        result
    }

    /// Records a failure for [`ExternalMemory::check`], and returns the reason for stopping.
    pub(crate) fn stop(&self, failure: Failure) -> StopReason {
        self.external.and_then(|external| external.failure.set(failure.clone()).ok());
        if let Failure::Stopped(reason) = failure { reason } else { StopReason::Disk }
    }

    /// The ascending words of all goals, unless there are too many.
    pub(crate) fn goals(&self) -> Result<Option<Vec<WordOf<S>>>, Failure> {
        let most = MOST_GOALS * 8 / (size_of::<S::Key>() + self.space.key_heap_bytes());
        // Listing reserves memory for the most, which a single goal should not need.
        let list = |most| goal_keys(self.space, S::goals, most, self.monitor).transpose();
        let Some(keys) = list(1).or_else(|| list(most)).transpose()? else { return Ok(None) };
        let words = keys.iter().map(Storable::to_word).collect::<Option<Vec<_>>>();
        let mut words = words.ok_or(Failure::TooWide)?;
        words.sort_unstable();
        words.dedup();
        Ok(Some(words))
    }

    /// Searches without a heuristic, and from both ends if it is given the goals.
    pub(crate) fn blind(
        &self,
        goals: Option<&[WordOf<S>]>,
        most_states: u64,
        comm: &dyn Communicator,
    ) -> Ending<S> {
        let graph = SpaceGraph {
            space: self.space,
            heuristic: &NoHeuristic,
            model: &self.space.key(self.start),
        };
        self.search(&graph, goals.map_or(Mode::Blind, Mode::BothEnds), most_states, comm)
    }

    pub(crate) fn search(
        &self,
        graph: &dyn Graph<WordOf<S>>,
        mode: Mode<WordOf<S>>,
        most_states: u64,
        comm: &dyn Communicator,
    ) -> Ending<S> {
        let start = self.space.key(self.start).to_word().ok_or(Failure::TooWide)?;
        let strategy = match mode {
            Mode::Blind => "bfs",
            Mode::BothEnds(_) => "bidirectional",
            Mode::Estimates => "astar, abstraction",
        };
        let query = Query { graph, start, mode, most_states };
        self.in_store(strategy, (start, graph.estimate(start)), comm, |env| search(&query, env))
    }

    /// Runs a search in the request's scratch files, or else in memory. The strategy, the start and
    /// its estimate identify the files.
    pub(crate) fn in_store<R>(
        &self,
        strategy: &str,
        (start, estimate): (WordOf<S>, Cost),
        comm: &dyn Communicator,
        search: impl FnOnce(Environment) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        let monitor = self.monitor;
        let Some(&ExternalMemory { puzzle, plan, scratch: Some(scratch), .. }) =
            self.external.filter(|_| cfg!(feature = "files"))
        else {
            monitor.record_strategy(format!("{strategy} (compressed layers)"));
            return search(Environment { store: &InMemory(monitor), comm, monitor });
        };
        monitor.record_strategy(format!("{strategy} (layers on disk)"));
        // The scratch format has its own word for the abstraction heuristic. The start's word
        // stands for the encoding, which another release may have changed.
        let identity =
            (puzzle, plan.metric, strategy.replace("abstraction", "crowd"), start, estimate);
        let identity = serde_json::to_vec(&identity).expect("it is plain data");
        search(Environment {
            store: &*scratch.open((puzzle, plan.metric), &identity, comm.rank(), monitor)?,
            comm,
            monitor,
        })
    }
}
