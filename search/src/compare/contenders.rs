//! What can be entered in a comparison.

use rustc_hash::FxHashSet;
use slidewise_algorithms::platform::clock::Stopwatch;
use slidewise_algorithms::{Cost, Monitor, Solution, Solver, StateSpace};
use slidewise_core::{Metric, Moves, Puzzle};

use super::puzzle_space::PuzzleSpace;
use super::rules::{Answer, Rules};
use super::runner::Comparison;
use super::strategy::Strategy;
use crate::custom::heuristic::CustomHeuristic;
use crate::engine::Engine;
use crate::engine::options::Options;
use crate::puzzles::error::RequestError;
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::cells::Cells;
use crate::puzzles::tiles::space::TileSpace;
use crate::solve::solvable::known_solvability;

impl<'a> Comparison<'a, Puzzle, Moves> {
    /// What counts as one move. By default each puzzle has its own metric.
    pub fn metric(mut self, metric: Metric) -> Self {
        self.rules.metric = Some(metric);
        self
    }

    /// Adds strategies of an engine. The tables that they name are made ready outside the time
    /// limit. An algorithm without a heuristic gets [a fixed one](Strategy::with_heuristics), which
    /// the results name.
    pub fn strategies(
        self,
        engine: &'a Engine,
        strategies: impl IntoIterator<Item = Strategy>,
    ) -> Self {
        strategies.into_iter().fold(self, |comparison, strategy| {
            let mut charged = FxHashSet::default();
            let comparison = comparison.enter(strategy.to_string(), move |puzzle, rules| {
                let strategy = strategy.with_heuristic([puzzle], rules.metric);
                let options = Options { metric: rules.metric, ..strategy.options() };
                let tables = prepare_tables(engine, puzzle, strategy, &options, rules)?;
                // The engine replays its solutions itself.
                let mut answer = rules
                    .time(|limits| engine.solve(puzzle, &options.without_offer().limits(limits)))?;
                if let Some(key) = tables.filter(|key| charged.insert(key.clone())) {
                    answer.report.stats.table_time += rules.table_times[&key];
                }
                Ok(answer)
            });
            comparison.noting_heuristics(strategy.hides_heuristic())
        })
    }

    /// Adds [`Engine::solve_with`] under a name, with a strategy that chooses no heuristic itself.
    pub fn custom_heuristic(
        self,
        name: impl Into<String>,
        engine: &'a Engine,
        strategy: Strategy,
        heuristic: CustomHeuristic<'a>,
    ) -> Self {
        self.enter(name.into(), move |puzzle, rules| {
            let options = Options { metric: rules.metric, ..strategy.options() };
            rules.time(|limits| {
                engine.solve_with(puzzle, &heuristic, &options.clone().limits(limits))
            })
        })
    }

    /// Adds a solver of one's own for numbered tiles in single steps, on boards that fit `C`.
    ///
    /// Like the engine's strategies, it is not run on a board that parity proves unsolvable.
    pub fn tile_solver<C: Cells>(
        self,
        name: impl Into<String>,
        solver: impl Solver<TileSpace<C>> + 'a,
    ) -> Self {
        self.enter(name.into(), move |puzzle, rules| {
            solve_plain(puzzle, rules, |space, start| Ok(solve(&solver, space, start, rules)))
        })
    }

    /// Adds a solver of one's own for any family, which `make` makes for each puzzle.
    ///
    /// The type of the space says which family. Making the solver is outside the limits, and counts
    /// as time for tables. An error means that it does not apply to the puzzle.
    ///
    /// ```
    /// use slidewise_core::Fixture;
    /// use slidewise_search::{AStar, BlockPuzzleSpace, Comparison};
    ///
    /// let mut comparison = Comparison::new()
    ///     .puzzle_solver("mine", |_, space: &BlockPuzzleSpace| Ok(AStar::new(space.heuristic())));
    /// let results = comparison.measure(&Fixture::named("pennant").unwrap().puzzles());
    /// assert_eq!(results.summaries()[0].total.length, Some(59));
    /// ```
    pub fn puzzle_solver<S: PuzzleSpace, T: Solver<S>>(
        self,
        name: impl Into<String>,
        mut make: impl FnMut(&Puzzle, &S) -> Result<T, RequestError> + 'a,
    ) -> Self {
        self.enter(name.into(), move |puzzle, rules| {
            solve_plain(puzzle, rules, |space, start| {
                make_and_solve(|| make(puzzle, space), space, start, rules)
            })
        })
    }
}

impl<'a, S: StateSpace> Comparison<'a, (S, S::State), Vec<S::Move>> {
    /// Adds a solver, to a comparison whose puzzles are each a space and a start in it.
    pub fn solver(self, name: impl Into<String>, solver: impl Solver<S> + 'a) -> Self {
        self.enter(name.into(), move |(space, start), rules| {
            Ok(solve(&solver, space, start, rules))
        })
    }

    /// Adds a solver that `make` makes for each space and start. Making it is outside the limits,
    /// and counts as time for tables.
    pub fn space_solver<T: Solver<S>>(
        self,
        name: impl Into<String>,
        mut make: impl FnMut(&S, &S::State) -> T + 'a,
    ) -> Self {
        self.enter(name.into(), move |(space, start), rules| {
            make_and_solve(|| Ok(make(space, start)), space, start, rules)
        })
    }
}

type SpaceAnswer<S> = Answer<Vec<<S as StateSpace>::Move>>;

fn solve<S: StateSpace>(
    solver: &dyn Solver<S>,
    space: &S,
    start: &S::State,
    rules: &Rules,
) -> SpaceAnswer<S> {
    let answer = rules.time(|limits| Ok(solver.solve(space, start, &limits)));
    let answer = answer.expect("a solver refuses nothing");
    let replays = (answer.report.solution())
        .is_none_or(|solution| replay(space, start, &solution.moves) == Some(solution.length));
    Answer { replays, ..answer }
}

fn make_and_solve<S: StateSpace, T: Solver<S>>(
    make: impl FnOnce() -> Result<T, RequestError>,
    space: &S,
    start: &S::State,
    rules: &Rules,
) -> Result<SpaceAnswer<S>, RequestError> {
    let stopwatch = Stopwatch::start();
    let (solver, making) = (make()?, stopwatch.elapsed());
    let mut answer = solve(&solver, space, start, rules);
    answer.report.stats.table_time += making;
    Ok(answer)
}

/// Solves a plain puzzle in a space, and replays the solution on the plain puzzle.
fn solve_plain<S: PuzzleSpace>(
    puzzle: &Puzzle,
    rules: &Rules,
    solve: impl FnOnce(&S, &S::State) -> Result<SpaceAnswer<S>, RequestError>,
) -> Result<Answer<Moves>, RequestError> {
    let metric = Options { metric: rules.metric, ..Options::new() }.checked_metric(puzzle)?;
    let (space, start) = S::of(puzzle, metric)?;
    if known_solvability(puzzle) == Some(false) {
        return rules.time(|limits| Ok(Monitor::new(&limits).report(Ok(None))));
    }
    let answer = solve(&space, &start)?;
    // Moves that are not legal have no plain form, so such a solution is shown with none.
    let answer = answer.map(|moves| {
        let plain = space.plain_moves(&start, if answer.replays { moves } else { &[] });
        plain.unwrap_or(Moves::Tiles(Vec::new()))
    });
    let replays = answer.replays
        && answer.report.solution().is_none_or(|Solution { moves, length, .. }| {
            // A solution that is not shortest may hold two moves in a row that count as one.
            puzzle.replay(moves).is_ok_and(|end| end.is_solved())
                && moves.count(metric) <= *length as usize
        });
    Ok(Answer { replays, ..answer })
}

/// Makes ready the tables that a strategy names, if the puzzle needs them, and says which they are.
fn prepare_tables(
    engine: &Engine,
    puzzle: &Puzzle,
    strategy: Strategy,
    options: &Options,
    rules: &mut Rules,
) -> Result<Option<String>, RequestError> {
    let needs_tables = strategy.heuristic() == HeuristicKind::Pdb;
    let Some(tiles) = puzzle.as_tiles().filter(|tiles| needs_tables && tiles.is_solvable()) else {
        return Ok(None);
    };
    let (size, blank, metric) = (tiles.size(), tiles.goal().blank(), options.metric_for(puzzle));
    let key = format!("{size} {blank:?} {metric} {}", strategy.heuristic_name());
    let mut limits = rules.remaining_limits();
    (limits.time, limits.nodes) = (None, None);
    // If this is stopped, the search that follows stops for the same reason.
    let built = engine.build_tables(tiles.goal(), &options.clone().limits(limits))?;
    Ok(built.ok().map(|stats| {
        rules.table_times.entry(key.clone()).or_insert(stats.table_time);
        key
    }))
}

/// The cost of moves, if each does what some legal move does and the last reaches a goal.
fn replay<S: StateSpace>(space: &S, start: &S::State, moves: &[S::Move]) -> Option<Cost> {
    let (mut state, mut total): (_, Cost) = (start.clone(), 0);
    for &step in moves {
        let effect = |step| (space.key(&space.apply(&state, step)), space.cost(&state, step));
        let (claimed, mut is_legal) = (effect(step), false);
        space.moves(&state, |legal| is_legal |= effect(legal) == claimed);
        total = total.checked_add(claimed.1).filter(|_| is_legal)?;
        state = space.apply(&state, step);
    }
    space.is_goal(&state).then_some(total)
}
