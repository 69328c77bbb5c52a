//! Each strategy over all puzzles.

use std::time::Duration;

use slidewise_algorithms::{Outcome, Report};

use super::results::{Column, Results};
use super::rules::Answer;
use super::statistics::{Measure, Statistics};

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
    /// The `length` and the states `expanded`, summed over all its runs, stopped ones included.
    /// [`Results::statistics`] has every measure.
    pub total: Totals,
    /// The time to build or load its tables.
    pub table_time: Duration,
    /// Its total search time over that of the fastest strategy among those that proved the most
    /// answers. `None` if the two did not apply to the same puzzles.
    pub time_ratio: Option<f64>,
}

/// The length and the work of a strategy, summed over its runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The length of the solutions, if there are any.
    pub length: Option<u64>,
    /// States expanded.
    pub expanded: u64,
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
        self.columns.iter().map(|column| column.statistics(measure)).collect()
    }
}

impl Column {
    fn statistics(&self, measure: Measure) -> Option<Statistics> {
        Statistics::of(self.answers.iter().flatten().flat_map(|answer| answer.values(measure)))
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
        let total = |measure| column.statistics(measure).map(|values| values.total as u64);
        Self {
            name: column.name.clone(),
            solved: count(|report| report.solution().is_some()),
            optimal: count(|report| report.solution().is_some_and(|s| s.is_optimal())),
            unsolvable: count(|report| report.outcome == Outcome::Unsolvable),
            stopped: count(|report| matches!(report.outcome, Outcome::Stopped(_))),
            faults: column.faults.values().sum(),
            total: Totals {
                length: total(Measure::Length),
                expanded: total(Measure::Expanded).unwrap_or(0),
            },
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
