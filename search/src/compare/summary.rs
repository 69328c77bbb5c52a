//! Totals, medians and ratios.

use std::time::Duration;

use super::results::{Column, Results};
use super::rules::Answer;
use super::statistics::{Measure, Statistics, median};
use slidewise_algorithms::contracts::outcome::{Outcome, Report};

/// One strategy over all the puzzles that it applies to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The name of the strategy.
    pub name: String,
    /// The puzzles that it solved within the limits.
    pub solved: usize,
    /// Those of them whose solution it proved shortest.
    pub optimal: usize,
    /// The puzzles that it proved unsolvable.
    pub unsolvable: usize,
    /// The puzzles on which it was stopped.
    pub stopped: usize,
    /// The puzzles on which its answer is a [`Fault`](crate::Fault).
    pub faults: usize,
    /// Sums over all its runs, stopped ones included; for the two peaks, the greatest.
    pub total: Figures,
    /// Medians over all its runs, stopped ones included. Of two in the middle, the lower counts.
    pub median: Figures,
    /// The median effective branching factor of the puzzles that it solved.
    pub branching_factor: Option<f64>,
    /// The time to build or load its tables.
    pub table_time: Duration,
    /// Its total search time over that of the fastest strategy among those that proved the most
    /// answers. `None` if the two did not apply to the same puzzles.
    pub time_ratio: Option<f64>,
}

/// The counters of [`Stats`](crate::Stats), and the length, gathered over several runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// The length of the solutions, if there are any.
    pub length: Option<u64>,
    /// The heuristic's bound for the start, if there is a heuristic.
    pub start_estimate: Option<u64>,
    /// States expanded.
    pub expanded: u64,
    /// Successors generated.
    pub generated: u64,
    /// The most states held at once.
    pub peak_states: u64,
    /// The most bytes held at once, apart from tables.
    pub peak_bytes: u64,
    /// Time spent searching.
    pub search_time: Duration,
}

/// Makes one number of several, unless there are none.
type Gather = fn(Vec<u64>) -> Option<u64>;

impl Figures {
    fn of(reports: &[&Report<()>], counts: Gather, peaks: Gather) -> Self {
        let all = |read: fn(&Report<()>) -> Option<u64>| {
            reports.iter().filter_map(|report| read(report)).collect()
        };
        let nanos = counts(all(|report| report.stats.search_time.as_nanos().try_into().ok()));
        Self {
            length: counts(all(|report| report.length().map(u64::from))),
            start_estimate: counts(all(|report| report.stats.start_estimate.map(u64::from))),
            expanded: counts(all(|report| Some(report.stats.expanded))).unwrap_or(0),
            generated: counts(all(|report| Some(report.stats.generated))).unwrap_or(0),
            peak_states: peaks(all(|report| Some(report.stats.peak_states))).unwrap_or(0),
            peak_bytes: peaks(all(|report| Some(report.stats.peak_bytes))).unwrap_or(0),
            search_time: Duration::from_nanos(nanos.unwrap_or(0)),
        }
    }
}

impl Results {
    /// Each strategy's figures over all puzzles, in the order in which they were added.
    pub fn summaries(&self) -> Vec<Summary> {
        let answers = self.columns.iter().map(|column| column.answers.as_slice());
        let ratios = time_ratios(&answers.collect::<Vec<_>>());
        self.columns.iter().zip(ratios).map(|(column, ratio)| Summary::of(column, ratio)).collect()
    }

    /// Each strategy's statistics of one measure, over its runs that have it, stopped ones
    /// included. Those of time cover every repeat.
    pub fn statistics(&self, measure: Measure) -> Vec<Option<Statistics>> {
        let values = |column: &Column| {
            Statistics::of(
                column.answers.iter().flatten().flat_map(|answer| answer.values(measure)),
            )
        };
        self.columns.iter().map(values).collect()
    }
}

impl Answer<()> {
    /// The value of a measure if there is one, and for time, that of each repeat.
    pub(super) fn values(&self, measure: Measure) -> Vec<f64> {
        match measure {
            Measure::SearchSeconds => self.times.iter().map(Duration::as_secs_f64).collect(),
            _ => Vec::from_iter(measure.of(&self.report)),
        }
    }
}

impl Summary {
    fn of(column: &Column, time_ratio: Option<f64>) -> Self {
        let reports: Vec<_> = column.answers.iter().flatten().map(|a| &a.report).collect();
        let count = |is: fn(&Report<()>) -> bool| reports.iter().filter(|r| is(r)).count();
        let sum: Gather = |values| values.into_iter().reduce(u64::saturating_add);
        let middle: Gather = |mut values| median(&mut values);
        let factors = reports.iter().filter_map(|report| Measure::BranchingFactor.of(report));
        Self {
            name: column.name.clone(),
            solved: count(|report| report.solution().is_some()),
            optimal: count(|report| report.solution().is_some_and(|s| s.is_optimal())),
            unsolvable: count(|report| report.outcome == Outcome::Unsolvable),
            stopped: count(|report| matches!(report.outcome, Outcome::Stopped(_))),
            faults: column.faults.values().sum(),
            total: Figures::of(&reports, sum, |values| values.into_iter().max()),
            median: Figures::of(&reports, middle, middle),
            branching_factor: median(&mut Vec::from_iter(factors)),
            table_time: reports.iter().map(|report| report.stats.table_time).sum(),
            time_ratio,
        }
    }

    /// The puzzles that it applies to.
    pub fn runs(&self) -> usize {
        self.solved + self.unsolvable + self.stopped
    }
}

type Answers = [Option<Answer<()>>];

/// For each strategy's answers, its time over that of the best.
pub(super) fn time_ratios(strategies: &[&Answers]) -> Vec<Option<f64>> {
    let time = |answers: &Answers| -> Duration {
        answers.iter().flatten().map(|answer| answer.report.stats.search_time).sum()
    };
    let proofs = |answers: &Answers| {
        answers
            .iter()
            .flatten()
            .filter(|a| !(a.is_stopped() || a.is_unproved() || a.is_wrong))
            .count()
    };
    let best = strategies.iter().min_by_key(|a| (std::cmp::Reverse(proofs(a)), time(a)));
    let best = best.filter(|best| proofs(best) > 0 && !time(best).is_zero());
    let ratio = |answers: &&Answers| {
        let best = best?;
        let same_puzzles = answers.iter().map(Option::is_some).eq(best.iter().map(Option::is_some));
        same_puzzles.then(|| time(answers).div_duration_f64(time(best)))
    };
    strategies.iter().map(ratio).collect()
}
