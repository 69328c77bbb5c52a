//! Iterative-deepening A* (Korf, 1985).
//!
//! This file has the loop over growing bounds, and [`depth_first`] the search within one bound.

pub mod batch;
pub mod depth_first;
pub mod duplicates;
pub mod iteration;
pub mod node;
pub mod parallel;
pub mod schedule;
pub mod searcher;
pub mod sharing;
pub mod subtrees;

use self::duplicates::{Duplicates, Transpositions};
use self::iteration::Iterations;
use self::node::Node;
use self::schedule::{COST_OVERFLOW, EXHAUSTED, Findings};
use self::searcher::Searcher;
use self::sharing::Sharing;
use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{SearchResult, Solution, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::{Cost, StateSpace};
use crate::shared::problem::{Context, Problem, Profile, Searchable};

/// Iterative-deepening A*: depth-first searches with a growing bound on cost plus heuristic.
///
/// It needs almost no memory and runs on all cores. Where every move costs 1, it returns the
/// shortest solution that comes first in move order, whatever the heuristic and the threads.
///
/// ```
/// use slidewise_core::{Board, Goal, TilePuzzle};
/// use slidewise_algorithms::{IdaStar, Limits, Manhattan, Solver, TileSpace};
///
/// let board = Board::from_rows(&[[8, 6, 7], [2, 5, 4], [3, 0, 1]])?;
/// let (space, start) = TileSpace::<u64>::new(&TilePuzzle::new(board, &Goal::Last)?).unwrap();
/// let report = IdaStar::new(Manhattan).solve(&space, &start, &Limits::new());
/// assert_eq!(report.length(), Some(31));
/// # Ok::<(), slidewise_core::BoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct IdaStar<H> {
    heuristic: H,
    transpositions: bool,
}

impl<H> IdaStar<H> {
    fn deepen<S: StateSpace>(
        &self,
        space: &S,
        start: &S::State,
        monitor: &Monitor,
        sharing: &Sharing<S::Move>,
    ) -> SearchResult<Vec<S::Move>>
    where
        H: Heuristic<S>,
    {
        let root = Node::start(space, &self.heuristic, start.clone());
        let estimate = self.heuristic.bound(&root.memo);
        monitor.record_start_estimate(estimate);
        if space.is_goal(start) {
            return Ok(Some(Solution::optimal(Vec::new(), 0)));
        }
        let duplicates = self.duplicates(space, monitor)?;
        let searcher = Searcher::new(space, &self.heuristic, root, monitor, duplicates)?;
        let (mut bound, sizes) =
            sharing.resume.as_ref().map_or((estimate, [0; 2]), |saved| (saved.bound, saved.sizes));
        let mut iterations = Iterations { searcher, sizes, sharing };
        loop {
            monitor.prove_at_least(bound);
            bound = match iterations.search(bound)? {
                Findings { solution: Some(moves), .. } => {
                    return Ok(Some(priced(space, start, moves)));
                }
                Findings { next_bound: EXHAUSTED, .. } => return Ok(None),
                Findings { next_bound: COST_OVERFLOW, .. } => return Err(StopReason::Hopeless),
                Findings { next_bound, .. } => next_bound,
            };
        }
    }

    /// IDA* with the given heuristic.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, transpositions: false }
    }

    /// Remembers the states that it meets, as far as memory allows, and runs on one thread.
    ///
    /// This is for spaces where very many paths lead to the same state, such as block puzzles.
    /// The solution is still the same every time, but need not be the first in move order.
    #[must_use]
    pub fn with_transpositions(self) -> Self {
        Self { transpositions: true, ..self }
    }

    fn duplicates<S: StateSpace>(
        &self,
        space: &S,
        monitor: &Monitor,
    ) -> Result<Duplicates<S::Key>, StopReason> {
        Ok(match self.transpositions {
            true => Duplicates::Table(Transpositions::new(space.key_heap_bytes(), monitor)?),
            false => Duplicates::by_path::<S>(),
        })
    }
}

impl<S: StateSpace, H: Heuristic<S>> Solver<S> for IdaStar<H> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        self.deepen(space, start, monitor, &Sharing::default())
    }
}

/// The cost is the bound of the last iteration, unless the heuristic breaks its promise.
fn priced<S: StateSpace>(
    space: &S,
    start: &S::State,
    moves: Vec<S::Move>,
) -> Solution<Vec<S::Move>> {
    let follow = |(state, cost): (S::State, Cost), &step: &S::Move| {
        (space.apply(&state, step), cost + space.cost(&state, step))
    };
    let (_, cost) = moves.iter().fold((start.clone(), 0), follow);
    Solution::optimal(moves, cost)
}

pub const PROFILE: Profile = Profile { same_moves_with_any_heuristic: true, ..Profile::INFORMED };

pub fn run<S: Searchable, H: Heuristic<S>>(
    problem: Problem<S, H>,
    context: &Context<S::Move>,
) -> SearchResult<Vec<S::Move>> {
    let solver = IdaStar { heuristic: problem.heuristic, transpositions: !S::PRUNES_CYCLES };
    solver.deepen(problem.space, problem.start, context.monitor, context.sharing)
}
