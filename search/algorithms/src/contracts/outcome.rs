//! What a search ends in.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::space::Cost;

/// A solution, `None` once it is proved that there is none, or why the search stopped first.
pub type SearchResult<M> = Result<Option<Solution<M>>, StopReason>;

/// What is proved about the length of a solution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// No solution is shorter.
    Optimal,
    /// It is at most this factor longer than the shortest.
    WithinFactor(f64),
    /// Nothing beyond the lower bound.
    None,
}

/// Moves that reach the goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The moves.
    pub moves: M,
    /// Their total cost: for the built-in puzzles, their number in the chosen metric.
    pub length: Cost,
    /// What is proved about the length.
    pub guarantee: Guarantee,
}

impl<M> Solution<M> {
    /// A solution with the given guarantee.
    pub fn new(moves: M, length: Cost, guarantee: Guarantee) -> Self {
        Self { moves, length, guarantee }
    }

    /// A solution that is proved shortest.
    pub fn optimal(moves: M, length: Cost) -> Self {
        Self::new(moves, length, Guarantee::Optimal)
    }

    /// Whether it is proved shortest.
    pub fn is_optimal(&self) -> bool {
        self.guarantee == Guarantee::Optimal
    }

    /// The same solution with its moves in another form.
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> Solution<N> {
        Solution::new(convert(self.moves), self.length, self.guarantee)
    }
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit was reached.
    Time,
    /// The node limit was reached.
    Nodes,
    /// Going on would pass the memory limit.
    Memory,
    /// The caller cancelled it.
    Cancelled,
    /// An optimal search of this puzzle would not end in any practical time.
    Hopeless,
    /// A beam search dropped every path to the goal, if there is one.
    Discarded,
    /// A search from both ends could not list the goal states.
    #[serde(rename = "goals")]
    TooManyGoals,
    /// An algorithm that needs a consistent heuristic met a move that proves this one is not.
    Inconsistent,
    /// Going on would pass the limit on scratch files, or the disk is full.
    Disk,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Nodes => "the node limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Disk => "the disk limit was reached, or the disk is full",
            Self::Cancelled => "it was cancelled",
            Self::Hopeless => "an optimal search of this board is out of reach",
            Self::Discarded => "the beam was too narrow to reach the goal",
            Self::TooManyGoals => "there are too many goal positions to search from both ends",
            Self::Inconsistent => "the algorithm needs a consistent heuristic, and this one is not",
        })
    }
}

impl std::error::Error for StopReason {}

/// How a search ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome<M> {
    /// A solution was found.
    Solved(Solution<M>),
    /// It is proved that there is no solution.
    Unsolvable,
    /// Neither is known.
    Stopped(StopReason),
}

/// How a search ended, what it proved, and the work that it did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<M> {
    /// How it ended.
    pub outcome: Outcome<M>,
    /// No solution is shorter than this.
    pub lower_bound: Cost,
    /// If an `Engine`'s search was stopped, the best solution that it could then
    /// find at once. The fewest moves lie between `lower_bound` and its length, which is greater.
    pub best_found: Option<Solution<M>>,
    /// The work done.
    pub stats: Stats,
    /// A bound that the search claimed, and that its own solution disproves.
    #[doc(hidden)]
    pub refuted_bound: Option<Cost>,
}

impl<M> Report<M> {
    /// Every report is made here, so that its bound and its solution always agree: a solution that
    /// meets the bound is optimal, and one below it voids all that the search has claimed.
    #[doc(hidden)]
    pub fn new(mut outcome: Outcome<M>, mut lower_bound: Cost, stats: Stats) -> Self {
        let mut refuted_bound = None;
        if let Outcome::Solved(solution) = &mut outcome {
            if solution.length < lower_bound {
                refuted_bound = Some(std::mem::take(&mut lower_bound));
                solution.guarantee = Guarantee::None;
            }
            if solution.is_optimal() || solution.length == lower_bound {
                (solution.guarantee, lower_bound) = (Guarantee::Optimal, solution.length);
            }
        }
        Self { outcome, lower_bound, best_found: None, stats, refuted_bound }
    }

    /// Adds a solution to the report of a stopped search. If it meets the bound, that is a proof.
    ///
    /// What else is known of it was found outside the limits, and does not count.
    #[doc(hidden)]
    pub fn offering(self, found: Solution<M>) -> Self {
        let found = Solution { guarantee: Guarantee::None, ..found };
        if found.length > self.lower_bound {
            return Self { best_found: Some(found), ..self };
        }
        Self::new(Outcome::Solved(found), self.lower_bound, self.stats)
    }

    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution<M>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Unsolvable | Outcome::Stopped(_) => None,
        }
    }

    /// The length of the solution, if one was found.
    pub fn length(&self) -> Option<Cost> {
        self.solution().map(|solution| solution.length)
    }
}

/// The work that a search did. The counters mean the same in every algorithm.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// How often a state's moves were listed.
    pub expanded: u64,
    /// The successors that those listings gave, duplicates included.
    pub generated: u64,
    /// The most states held at once.
    pub peak_states: u64,
    /// The most bytes that the search held at once, apart from tables.
    pub peak_bytes: u64,
    /// The heuristic's bound for the start, if one was used.
    pub start_estimate: Option<Cost>,
    /// Time spent searching.
    pub search_time: Duration,
    /// Time spent building, loading or waiting for tables.
    pub table_time: Duration,
    /// What `auto` chose, such as `ida, pdb (small)`. Empty outside an `Engine`.
    pub strategy: String,
}
