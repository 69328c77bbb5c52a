//! The runner: every contender on one puzzle after another, under the same limits.

use std::fmt;

use slidewise_algorithms::{Cost, Limits, Monitor, Report, StopReason};

use super::fault::Fault;
use super::results::Results;
use super::rules::{Answer, Rules};
use super::statistics::branching_factor;
use super::summary::time_ratios;
use crate::puzzles::error::RequestError;

/// Runs the same puzzles through several strategies, one at a time and under the same limits.
///
/// `P` is a puzzle and `M` its moves: [`Puzzle`](slidewise_core::Puzzle) and
/// [`Moves`](slidewise_core::Moves), or a space with its start and a list of that space's moves.
/// Every solution is replayed, and answers that contradict each other are a [`Fault`].
///
/// ```
/// use slidewise_core::Fixture;
/// use slidewise_search::{Comparison, Engine, IdaStar, Misplaced};
///
/// let engine = Engine::new();
/// let mut comparison = Comparison::new()
///     .strategies(&engine, ["bfs".parse()?, "astar:manhattan".parse()?])
///     .tile_solver::<u64>("mine", IdaStar::new(Misplaced));
/// let results = comparison.measure(&Fixture::named("five-random").unwrap().puzzles());
/// assert!(results.summaries().iter().all(|summary| summary.solved == 20));
/// println!("{results}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Comparison<'a, P, M> {
    contenders: Vec<Box<Contender<'a, P, M>>>,
    observer: Box<Observer<'a, M>>,
    pub(super) rules: Rules,
    results: Results,
}

type Contender<'a, P, M> = dyn FnMut(&P, &mut Rules) -> Result<Answer<M>, RequestError> + 'a;
type Observer<'a, M> = dyn FnMut(RunProgress<'_, M>) + 'a;

/// What one strategy made of one puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run<M> {
    /// Its report, or why it does not apply to the puzzle.
    pub result: Result<Report<M>, RequestError>,
    /// The `b` for which `b + b² + … + bᵈ` is the number of nodes generated, where `d` is the
    /// length of the solution.
    pub branching_factor: Option<f64>,
    /// Its search time over that of the fastest strategy that proved the answer.
    pub time_ratio: Option<f64>,
    /// What proves its answer wrong, if anything does.
    pub fault: Option<Fault>,
}

/// A strategy starts or finishes a puzzle. See [`Comparison::observer`].
#[derive(Debug)]
#[non_exhaustive]
pub struct RunProgress<'a, M> {
    /// The puzzle, counted from 0.
    pub puzzle: usize,
    /// The strategy, counted from 0.
    pub strategy: usize,
    /// The name of the strategy.
    pub name: &'a str,
    /// `None` at the start; at the end its report, or why it does not apply.
    pub result: Option<Result<&'a Report<M>, &'a RequestError>>,
}

impl<M: Clone> RunProgress<'_, M> {
    /// The run, once it has ended. Its time ratio and its fault are not known until all have.
    pub fn run(&self) -> Option<Run<M>> {
        Some(Run::new(self.result?.cloned().map_err(Clone::clone), None, None))
    }
}

impl<P, M> Default for Comparison<'_, P, M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P, M> fmt::Debug for Comparison<'_, P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("results", &self.results).finish_non_exhaustive()
    }
}

impl<'a, P, M> Comparison<'a, P, M> {
    /// A comparison without strategies yet.
    pub fn new() -> Self {
        let (rules, results) = Default::default();
        Self { contenders: Vec::new(), observer: Box::new(|_| {}), rules, results }
    }

    /// The limits of each strategy on each puzzle.
    ///
    /// Unless they say otherwise, a search has one thread; and two seconds, if they limit neither
    /// time nor nodes (ten million nodes without the `clock` feature). The results so far count
    /// against the memory limit. Once they fill it, no further puzzle is searched or recorded.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.rules.limits = limits;
        self
    }

    /// Times each search this often, from 1 to 1,000, and reports its median time.
    ///
    /// By default a search runs once, or if it takes less than 10 ms, three times, of which the
    /// best counts. A search that is stopped is never repeated.
    pub fn repeats(mut self, repeats: usize) -> Self {
        self.rules.repeats = Some(repeats.clamp(1, 1000));
        self
    }

    /// Tells `observer` when each strategy starts and finishes each puzzle. It gets the numbers of
    /// the `puzzle` and the `strategy`, the strategy's `name`, and at the end its `result`.
    pub fn observer(mut self, observer: impl FnMut(RunProgress<'_, M>) + 'a) -> Self {
        self.observer = Box::new(observer);
        self
    }

    pub(super) fn enter(
        mut self,
        name: String,
        contender: impl FnMut(&P, &mut Rules) -> Result<Answer<M>, RequestError> + 'a,
    ) -> Self {
        self.results.add_strategy(name);
        self.contenders.push(Box::new(contender));
        self
    }

    /// Whether the results are to name the heuristics that the latest contender turns out to use.
    pub(super) fn noting_heuristics(mut self, is_noted: bool) -> Self {
        let column = self.results.columns.last_mut().expect("a contender was entered");
        column.heuristics = is_noted.then(Vec::new);
        self
    }

    /// The memory that the results of so many puzzles take, if none has a fault.
    pub fn result_bytes(&self, puzzles: usize) -> u64 {
        // A list holds up to twice its items, and summing it up takes a copy of the times.
        let run = 2 * size_of::<Answer<()>>() + 32 * self.rules.repeats.unwrap_or(1);
        puzzles as u64 * (32 + run * self.contenders.len()) as u64
    }

    /// Runs every strategy on one puzzle, and adds that to the [`results`](Self::results).
    ///
    /// The runs are in the order in which the strategies were added.
    pub fn run(&mut self, puzzle: &P) -> Vec<Run<M>> {
        self.run_against(puzzle, None)
    }

    /// [`run`](Self::run), for a puzzle whose shortest solution may have a `known` length. An
    /// answer that contradicts it is a [`Fault`].
    pub fn run_against(&mut self, puzzle: &P, known: Option<Cost>) -> Vec<Run<M>> {
        const FAULT_BYTES: u64 = 400;
        let number = self.results.puzzles();
        self.rules.held_bytes =
            self.result_bytes(number + 1) + self.results.faults().len() as u64 * FAULT_BYTES;
        self.results.is_full = self.rules.search_limits().memory_limit() == 0;
        if self.results.is_full {
            let stopped = || Ok(Monitor::new(&Limits::new()).report(Err(StopReason::Memory)));
            return self.contenders.iter().map(|_| Run::new(stopped(), None, None)).collect();
        }

        let mut answers = Vec::new();
        for (strategy, contender) in self.contenders.iter_mut().enumerate() {
            let name = &self.results.columns[strategy].name;
            let start = RunProgress { puzzle: number, strategy, name, result: None };
            (self.observer)(RunProgress { ..start });
            let answer = contender(puzzle, &mut self.rules);
            let result = Some(answer.as_ref().map(|answer| &answer.report));
            (self.observer)(RunProgress { result, ..start });
            let column = &mut self.results.columns[strategy];
            answer.iter().for_each(|answer| column.note_heuristic(&answer.report.stats.strategy));
            answers.push(answer);
        }
        let outlines = answers.iter().map(|answer| Some(answer.as_ref().ok()?.map(|_| ())));
        let faults = self.results.add_puzzle(outlines.collect(), known, &self.rules);
        let latest = self.results.columns.iter().map(|column| &column.answers[number..]);
        let ratios = time_ratios(&latest.collect::<Vec<_>>());
        let results = answers.into_iter().map(|answer| answer.map(|answer| answer.report));
        results
            .zip(ratios)
            .zip(faults)
            .map(|((r, ratio), fault)| Run::new(r, ratio, fault))
            .collect()
    }

    /// Runs every strategy on every puzzle, unless the limits' token is cancelled first.
    ///
    /// A strategy that is proved wrong, as by a heuristic that overestimates, has a row in the
    /// results that says so.
    pub fn measure<'p>(&mut self, puzzles: impl IntoIterator<Item = &'p P>) -> &Results
    where
        P: 'p,
    {
        for puzzle in puzzles {
            if self.rules.limits.is_cancelled() || self.results.is_full {
                break;
            }
            self.run(puzzle);
        }
        &self.results
    }

    /// [`measure`](Self::measure) for a test: it fails with the first fault, if there is any. The
    /// [`results`](Self::results) are complete even then.
    pub fn run_all<'p>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'p P>,
    ) -> Result<&Results, Fault>
    where
        P: 'p,
    {
        let results = self.measure(puzzles);
        results.faults().first().cloned().map_or(Ok(results), Err)
    }

    /// All that has been run so far.
    pub fn results(&self) -> &Results {
        &self.results
    }
}

impl<M> Run<M> {
    fn new(
        result: Result<Report<M>, RequestError>,
        time_ratio: Option<f64>,
        fault: Option<Fault>,
    ) -> Self {
        let branching_factor = result.as_ref().ok().and_then(branching_factor);
        Self { result, branching_factor, time_ratio, fault }
    }
}
