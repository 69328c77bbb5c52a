//! Testing heuristics against the true distances of a sample of states.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use slidewise_algorithms::{Cost, Heuristic, Outcome, StateSpace, StopReason};
use slidewise_core::Puzzle;

use super::check::{HeuristicCheck, Reading};
use super::reading::read;
use super::report::document::{Document, Table};
use super::strategy::Strategy;
use crate::engine::Engine;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::format::numbers::grouped;
use crate::format::table::csv_row;
use crate::puzzles::error::RequestError;
use crate::solve::status::Status;

/// Heuristics side by side: how near each comes to the true distance, and whether it is admissible
/// and consistent on a sample.
///
/// The sample is every state on one shortest solution of each puzzle, and every move out of those
/// states. It can refute a heuristic on a space of any size. Only
/// [`check_heuristic`](crate::check_heuristic), which visits a whole space, can prove one.
///
/// ```
/// use slidewise_core::{Goal, TilePuzzle};
/// use slidewise_search::{Bfs, HeuristicSurvey, Limits, Solver, TileSpace, heuristic_fn};
///
/// let twice = heuristic_fn(|space: &TileSpace, state| {
///     space.tiles(state).map(|(at, home)| 2 * at.distance(home) as u32).sum()
/// });
/// let (space, start) = TileSpace::new(&TilePuzzle::new("4 1 2/5 0 3".parse()?, &Goal::Last)?).unwrap();
/// let report = Bfs::new().solve(&space, &start, &Limits::new());
///
/// let mut survey = HeuristicSurvey::new();
/// survey.add("twice", &space, &start, &twice, &report.solution().unwrap().moves);
/// assert!(!survey.samples()[0].check.is_admissible());
/// println!("{}", survey.document());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct HeuristicSurvey {
    samples: Vec<HeuristicSample>,
}

/// One heuristic in a [`HeuristicSurvey`]. It serialises as a row of `compare --check-heuristics`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HeuristicSample {
    /// The name of the heuristic.
    pub name: String,
    /// The puzzles, whose starts the means cover.
    pub puzzles: u64,
    /// The greatest difference between a start's estimate and its distance.
    pub greatest_error: u64,
    /// The check of the states on their solutions.
    pub check: HeuristicCheck<()>,
    estimates: u64,
    distances: u64,
    errors: u64,
}

impl HeuristicSurvey {
    /// A survey without heuristics yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one puzzle to the sample of the heuristic with this name. `shortest` must be the moves
    /// of a cheapest solution, which any optimal solver gives.
    pub fn add<S: StateSpace>(
        &mut self,
        name: &str,
        space: &S,
        start: &S::State,
        heuristic: &impl Heuristic<S>,
        shortest: &[S::Move],
    ) {
        let (mut state, mut path) = (start.clone(), Vec::new());
        for &step in shortest {
            path.push((Reading::of(space, &state, heuristic), space.cost(&state, step)));
            state = space.apply(&state, step);
        }
        path.push((Reading::of(space, &state, heuristic), 0));
        self.record(name, &path);
    }

    /// Solves a puzzle within the options' limits and in their metric, and adds it to the sample of
    /// each strategy's heuristic that applies to it. Only a puzzle that is solved is added.
    pub fn add_built_in(
        &mut self,
        engine: &Engine,
        puzzle: &Puzzle,
        strategies: &[Strategy],
        options: &Options,
    ) -> Result<Status, RequestError> {
        let (metric, limits) = (options.metric_for(puzzle), &options.limits);
        let options = Options::new().without_offer().metric(metric).limits(limits.clone());
        let report = engine.solve(puzzle, &options)?;
        let Outcome::Solved(solution) = &report.outcome else {
            return Ok((&report.outcome).into());
        };
        let (steps, mut names, mut paths) = (solution.moves.split(metric), Vec::new(), Vec::new());
        // As in a comparison, tables are made ready outside the limits of a search.
        let mut limits = limits.clone();
        (limits.time, limits.nodes) = (None, None);
        let monitor = engine.resources.monitor(&limits);
        for strategy in strategies.iter().filter(|strategy| strategy.algorithm().is_informed()) {
            let name = strategy.heuristic_name();
            let plan = Plan::new(puzzle, &strategy.options().metric(metric));
            let Some(plan) = plan.ok().filter(|_| !names.contains(&name)) else { continue };
            let job = Job::new(&engine.resources, plan, &monitor);
            let positions = std::iter::successors(Some((puzzle.clone(), 0)), |(position, done)| {
                Some((position.replay(steps.get(*done)?).expect("the solution replays"), done + 1))
            });
            let path = positions.map(|(position, done)| {
                Ok((read(&position, &job)?, Cost::from(done < steps.len())))
            });
            let Ok(path) = path.collect::<Result<Vec<_>, StopReason>>() else {
                return Ok(Status::Stopped);
            };
            names.push(name);
            paths.push(path);
        }
        names.iter().zip(paths).for_each(|(name, path)| self.record(name, &path));
        Ok(Status::Solved)
    }

    /// `path` has each state of a solution, with the cost of the move to the next.
    fn record(&mut self, name: &str, path: &[(Reading, Cost)]) {
        let at = self.samples.iter().position(|sample| sample.name == name).unwrap_or_else(|| {
            self.samples.push(HeuristicSample { name: name.into(), ..HeuristicSample::default() });
            self.samples.len() - 1
        });
        let (sample, mut distance) = (&mut self.samples[at], 0);
        for (reading, cost) in path.iter().rev() {
            distance += u64::from(*cost);
            sample.check.add_state(reading.estimate, Some(distance), || ());
            sample.check.add_moves(reading);
        }
        let estimate = u64::from(path[0].0.estimate);
        sample.puzzles += 1;
        sample.estimates += estimate;
        sample.distances += distance;
        sample.errors += estimate.abs_diff(distance);
        sample.greatest_error = sample.greatest_error.max(estimate.abs_diff(distance));
    }

    /// The heuristics in the order in which they were added, each with its `name` and its `check`.
    pub fn samples(&self) -> &[HeuristicSample] {
        &self.samples
    }

    /// A table with a row for each heuristic.
    pub fn document(&self) -> Document {
        let verdict = |failures: usize, of: usize| match failures {
            0 => format!("on all {}", grouped(of)),
            _ => format!("NOT on {} of {}", grouped(failures), grouped(of)),
        };
        let row = |sample: &HeuristicSample| {
            let means = [sample.mean_estimate(), sample.mean_distance(), sample.mean_error()];
            let mut row = vec![sample.name.clone(), grouped(sample.puzzles)];
            row.extend(means.map(|mean| format!("{mean:.2}")));
            row.push(grouped(sample.greatest_error));
            row.push(verdict(sample.check.overestimates, sample.check.states));
            row.push(verdict(sample.check.inconsistent_moves, sample.check.moves));
            row
        };
        let headings =
            "Heuristic,Puzzles,Mean h,Mean distance,Mean error,Most error,Admissible,Consistent";
        let headings = headings.split(',').map(Into::into).collect();
        let rows = self.samples.iter().map(row).collect();
        let faulty = self.samples.iter().filter(|sample| sample.check.faulty_updates > 0);
        let fault = |sample: &HeuristicSample| {
            let (name, moves) = (&sample.name, grouped(sample.check.faulty_updates));
            format!("{name}: after {moves} of the moves, its update differs from a fresh estimate")
        };
        Document {
            introduction: "Heuristics against the true distance.".into(),
            tables: vec![Table { title: String::new(), headings, rows }],
            remarks: vec![
                "Means and errors are of the starts. Admissible counts the states on one shortest \
                 solution of each puzzle, and Consistent the moves out of them."
                    .into(),
            ],
            faults: faulty.map(fault).collect(),
        }
    }

    /// A header, and a row for each heuristic with the fields of its JSON.
    pub fn to_csv(&self) -> String {
        let header = HeuristicSample::default().fields().map(|(name, _)| name).join(",");
        self.samples.iter().fold(format!("{header}\n"), |csv, s| csv + &csv_row(&header, &json!(s)))
    }
}

impl HeuristicSample {
    /// The mean estimate of the starts.
    pub fn mean_estimate(&self) -> f64 {
        self.estimates as f64 / self.puzzles as f64
    }

    /// Their mean distance from the goal.
    pub fn mean_distance(&self) -> f64 {
        self.distances as f64 / self.puzzles as f64
    }

    /// The mean difference between the two, without its sign.
    pub fn mean_error(&self) -> f64 {
        self.errors as f64 / self.puzzles as f64
    }

    fn fields(&self) -> [(&'static str, Value); 12] {
        [
            ("heuristic", json!(self.name)),
            ("puzzles", json!(self.puzzles)),
            ("mean_estimate", json!(self.mean_estimate())),
            ("mean_distance", json!(self.mean_distance())),
            ("mean_error", json!(self.mean_error())),
            ("greatest_error", json!(self.greatest_error)),
            ("states", json!(self.check.states)),
            ("overestimates", json!(self.check.overestimates)),
            ("moves", json!(self.check.moves)),
            ("inconsistent_moves", json!(self.check.inconsistent_moves)),
            ("admissible", json!(self.check.is_admissible())),
            ("consistent", json!(self.check.is_consistent())),
        ]
    }
}

impl Serialize for HeuristicSample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields())
    }
}
