//! Listing and counting all the shortest solutions.

use std::ops::ControlFlow;

use slidewise_core::{CornerPuzzle, GraphPuzzle, Moves, Puzzle, PuzzleView, TilePuzzle};

use super::count::Count;
use super::paths::ShortestPaths;
use crate::distances::oracle::Oracle;
use crate::engine::Engine;
use crate::engine::families::graph::tables_at_hand;
use crate::engine::families::tiles;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::puzzles::blocks::encode::{BlockTask, with_space};
use crate::puzzles::blocks::space::BlockSpace;
use crate::puzzles::corner::bound::CornerBound;
use crate::puzzles::corner::encode::unpacked;
use crate::puzzles::corner::packing::CornerCells;
use crate::puzzles::corner::space::{CornerSpace, CornerState};
use crate::puzzles::error::RequestError;
use crate::puzzles::graph::bound::GraphBound;
use crate::puzzles::graph::encode::{self, GraphTask};
use crate::puzzles::graph::model::Model;
use crate::puzzles::graph::space::{GraphSpace, Words, plain_moves};
use crate::puzzles::table::Basic;
use slidewise_algorithms::contracts::heuristic::Heuristic;
use slidewise_algorithms::contracts::outcome::{Report, Solution, StopReason};
use slidewise_algorithms::contracts::space::{Bidirectional, Cost, StateSpace};

/// The answer of [`Engine::all_solutions`] and [`Engine::count_solutions`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The number of shortest solutions. If the search was stopped, or the caller broke it off,
    /// it is the number found until then.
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
    let mut list = List { puzzle, job, visit, first: None, listed: 0, counted: None };
    let length = match puzzle.view() {
        PuzzleView::Tiles(puzzle) => list.tiles(puzzle),
        PuzzleView::Blocks(puzzle) => {
            with_space(puzzle, job.plan.metric, false, job.monitor, &mut list)
        }
        PuzzleView::Corner(puzzle) => list.corner(puzzle),
        PuzzleView::Graph(puzzle) => list.graph(puzzle),
    };
    let first = length.map(|length| Some(Solution::optimal(list.first?, length?)));
    Tally { count: list.counted.unwrap_or(list.listed.into()), report: job.monitor.report(first) }
}

/// The solutions found so far. Each search returns their length, or `None` if there are none.
struct List<'a, 'v> {
    puzzle: &'a Puzzle,
    job: &'a Job<'a>,
    /// Without a visitor only the count matters.
    visit: Option<Visitor<'v>>,
    first: Option<Moves>,
    listed: u64,
    counted: Option<Count>,
}

impl List<'_, '_> {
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

    fn tiles(&mut self, puzzle: &TilePuzzle) -> Result<Option<Cost>, StopReason> {
        let Some(first) = self.job.solve(self.puzzle)? else { return Ok(None) };
        tiles::all_solutions(puzzle, first, self.job, &mut |moves| self.add(moves)).map(Some)
    }

    /// A corner puzzle has far too many states to visit, but a close bound. Once the length is
    /// known, that rules most of them out.
    fn corner(&mut self, puzzle: &CornerPuzzle) -> Result<Option<Cost>, StopReason> {
        let Some(Solution { length, .. }) = self.job.solve(self.puzzle)? else { return Ok(None) };
        self.job.monitor.prove_at_least(length);
        match CornerSpace::<u128>::new(puzzle, self.job.plan.metric) {
            Some(packed) => self.corner_in(&packed, length),
            None => self.corner_in(&unpacked(puzzle, self.job.plan.metric), length),
        }
    }

    fn corner_in<C: CornerCells>(
        &mut self,
        (space, start): &(CornerSpace<C>, CornerState<C>),
        length: Cost,
    ) -> Result<Option<Cost>, StopReason> {
        let in_time =
            |key: &C, depth| depth + CornerBound.estimate(space, &space.state(key)) <= length;
        self.space(space, start, in_time, |moves| Moves::Corner(space.steps(start, moves)))
    }

    /// As for a corner puzzle, the length and a bound rule most states out.
    fn graph(&mut self, puzzle: &GraphPuzzle) -> Result<Option<Cost>, StopReason> {
        let Some(Solution { length, .. }) = self.job.solve(self.puzzle)? else { return Ok(None) };
        self.job.monitor.prove_at_least(length);
        let model = &Model::new(puzzle);
        let tables = tables_at_hand(model, self.job)?;
        let bound = &GraphBound::new(model, Basic::Best, &tables, false);
        encode::with_space(model, GraphList { list: self, bound, length })
    }

    /// `spell` turns moves from the start into steps.
    fn space<S: Bidirectional>(
        &mut self,
        space: &S,
        start: &S::State,
        may_lie_on_one: impl Fn(&S::Key, Cost) -> bool,
        spell: impl Fn(&[S::Move]) -> Moves,
    ) -> Result<Option<Cost>, StopReason> {
        let monitor = self.job.monitor;
        monitor.record_strategy("bfs");
        let Some(paths) = ShortestPaths::new(space, start, may_lie_on_one, monitor)? else {
            return Ok(None);
        };
        let counting = self.visit.is_none();
        self.counted = counting.then(|| paths.count.clone());
        paths.list(space, start, monitor, |moves| {
            self.add(spell(moves))?;
            if counting { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(Some(paths.length))
    }
}

impl BlockTask for &mut List<'_, '_> {
    type Output = Option<Cost>;

    fn run<S: BlockSpace>(self, space: &S, start: &S::State) -> Result<Self::Output, StopReason> {
        let puzzle = &space.layout().puzzle;
        self.space(space, start, |_, _| true, |moves| Moves::Blocks(space.steps(puzzle, moves)))
    }
}

struct GraphList<'l, 'a, 'v> {
    list: &'l mut List<'a, 'v>,
    bound: &'l GraphBound<'l>,
    length: Cost,
}

impl GraphTask for GraphList<'_, '_, '_> {
    type Output = Result<Option<Cost>, StopReason>;

    fn run<W: Words>(self, space: &GraphSpace<W>) -> Self::Output {
        let in_time =
            |key: &W::Key, depth| depth + self.bound.of(space, &W::from_key(key)) <= self.length;
        self.list.space(space, &space.start, in_time, plain_moves)
    }
}
