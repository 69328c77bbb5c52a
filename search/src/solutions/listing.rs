//! Listing and counting all the shortest solutions.

use std::ops::ControlFlow;

use slidewise_algorithms::shared::problem::{Problem, Searchable};
use slidewise_algorithms::{Cost, Heuristic, Report, Solution, StopReason};
use slidewise_core::{Moves, Puzzle};

use super::count::Count;
use super::paths::ShortestPaths;
use crate::distances::oracle::Oracle;
use crate::engine::Engine;
use crate::engine::families::graph::tables_at_hand;
use crate::engine::families::tiles;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::puzzles::blocks::encode::Packing;
use crate::puzzles::error::RequestError;
use crate::puzzles::graph::bound::GraphBound;
use crate::puzzles::graph::model::Model;
use crate::puzzles::table::Basic;
use crate::puzzles::task::{Encoded, Task};
use crate::puzzles::{corner, graph};

/// The answer of [`Engine::all_solutions`] and [`Engine::count_solutions`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The number of shortest solutions, which displays in decimal and has `to_u128`. If the search
    /// was stopped, or the caller broke it off, it is the number found until then.
    pub count: Count,
    /// How the search ended. If it is solved, the solution is the first of them.
    pub report: Report<Moves>,
}

type Visitor<'a> = &'a mut dyn FnMut(&Moves) -> ControlFlow<()>;

impl Engine {
    /// Gives every shortest solution to `visit` as it is found, in a fixed order, until that breaks.
    ///
    /// Two solutions differ if they pass through different positions, so the routes by which one
    /// move can take a piece to the same place are one move. A solved puzzle has one solution.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use slidewise_core::Puzzle;
    /// use slidewise_search::{Engine, Options};
    ///
    /// let puzzle: Puzzle = "0 3/2 1".parse()?;
    /// let mut solutions = Vec::new();
    /// let tally = Engine::new().all_solutions(&puzzle, &Options::new(), |moves| {
    ///     solutions.push(moves.clone());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((solutions.len(), tally.report.length()), (2, Some(6)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all_solutions(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        mut visit: impl FnMut(&Moves) -> ControlFlow<()>,
    ) -> Result<Tally, RequestError> {
        let oracle = Oracle::new(self, "listing all shortest solutions", puzzle, options)?;
        Ok(tally(puzzle, &oracle.job(), Some(&mut visit)))
    }

    /// Counts what [`all_solutions`](Self::all_solutions) would list. For block and corner puzzles
    /// it takes no longer for a large count than for a small one.
    ///
    /// ```
    /// use slidewise_core::Puzzle;
    /// use slidewise_search::{Engine, Options};
    ///
    /// let puzzle: Puzzle = "8 6 7/2 5 4/3 0 1".parse()?;
    /// let tally = Engine::new().count_solutions(&puzzle, &Options::new())?;
    /// assert_eq!((tally.count.to_u128(), tally.report.length()), (Some(40), Some(31)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_solutions(
        &self,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Result<Tally, RequestError> {
        let oracle = Oracle::new(self, "counting the shortest solutions", puzzle, options)?;
        Ok(tally(puzzle, &oracle.job(), None))
    }
}

fn tally(puzzle: &Puzzle, job: &Job, visit: Option<Visitor>) -> Tally {
    let mut list = List { puzzle, job, visit, length: None, first: None, listed: 0, counted: None };
    let first = list.search().map(|length| Some(Solution::optimal(list.first?, length?)));
    Tally { count: list.counted.unwrap_or(list.listed.into()), report: job.monitor.report(first) }
}

/// The solutions found so far.
struct List<'a, 'v> {
    puzzle: &'a Puzzle,
    job: &'a Job<'a>,
    /// Without a visitor only the count matters.
    visit: Option<Visitor<'v>>,
    /// The length of the solutions, if it is known before they are listed.
    length: Option<Cost>,
    first: Option<Moves>,
    listed: u64,
    counted: Option<Count>,
}

impl List<'_, '_> {
    /// Finds the solutions, and returns their length if there are any.
    ///
    /// A block puzzle is searched breadth first. The other families have far too many states for
    /// that, but close bounds: once one solution gives the length, those rule most states out.
    fn search(&mut self) -> Result<Option<Cost>, StopReason> {
        let (job, metric) = (self.job, self.job.plan.metric);
        if self.puzzle.as_blocks().is_none() {
            let Some(first) = job.solve(self.puzzle)? else { return Ok(None) };
            job.monitor.prove_at_least(first.length);
            self.length = Some(first.length);
        }
        match self.puzzle {
            Puzzle::Blocks(puzzle) => {
                Packing::new(puzzle, metric, false, job.monitor)?.run(Basic::Zero, self)
            }
            Puzzle::Tiles(puzzle) => {
                let length = self.length.unwrap_or(0);
                tiles::all_solutions(puzzle, length, job, &mut |moves| self.add(moves))?;
                Ok(Some(length))
            }
            Puzzle::Corner(puzzle) => corner::encode::encode(puzzle, metric, Basic::Best, self),
            Puzzle::Graph(puzzle) => {
                let model = &Model::new(puzzle, metric);
                let tables = tables_at_hand(model, job)?;
                let mut bound = GraphBound::new(model, Basic::Best, &tables, false);
                bound.build_pairs(job.monitor)?;
                graph::encode::encode(model, &bound, self)
            }
        }
    }

    fn add(&mut self, moves: Moves) -> ControlFlow<()> {
        let solved = self.puzzle.replay(&moves).is_ok_and(|end| end.is_solved());
        assert!(solved, "internal error: a solution failed its replay");
        self.listed += 1;
        let flow = self.visit.as_mut().map_or(ControlFlow::Continue(()), |visit| visit(&moves));
        if self.first.is_none() {
            self.job.monitor.prove_at_least(moves.count(self.job.plan.metric) as Cost);
            self.first = Some(moves);
        }
        flow
    }
}

impl<Move> Task<Move> for &mut List<'_, '_> {
    type Output = Result<Option<Cost>, StopReason>;

    fn run<S: Searchable<Move = Move>, H: Heuristic<S>>(
        self,
        encoded: Encoded<S, H>,
    ) -> Self::Output {
        let Encoded { problem: Problem { space, start, heuristic, .. }, decode, .. } = encoded;
        let (monitor, length) = (self.job.monitor, self.length);
        monitor.record_strategy("bfs");
        let may_lie_on_one = &|key: &S::Key, depth: Cost| {
            length
                .is_none_or(|length| depth + heuristic.estimate(space, &space.state(key)) <= length)
        };
        let Some(paths) = ShortestPaths::new(space, start, may_lie_on_one, monitor)? else {
            return Ok(None);
        };
        let counting = self.visit.is_none();
        self.counted = counting.then(|| paths.count.clone());
        paths.list(space, start, monitor, |moves| {
            self.add(decode(moves))?;
            if counting { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(Some(paths.length))
    }
}
