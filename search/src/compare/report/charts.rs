//! Which plots a comparison has, and what goes into them.

use std::collections::{BTreeMap, BTreeSet};

use slidewise_core::{CompactSort, insert_all};

use super::axis::Axis;
use super::plot::{self, Bar, Plot, Series};
use crate::compare::results::{Column, Depth, Results};
use crate::compare::rules::Answer;
use crate::compare::statistics::{Measure, median};

const BY_DEPTH: &str = "A dot is one solved puzzle, and a cross a search that was stopped. A line \
    joins the medians of the depths at which at least half were solved.";
const CACTUS: &str = "Each strategy's solved puzzles, from its fastest to its slowest, tables \
    apart. Lower is faster, and further right solves more.";
const BARS: &str = "A pale bar is a strategy that was stopped.";

impl Results {
    /// The plots of work, time, memory and the effective branching factor.
    pub(super) fn plots(&self) -> [Plot; 4] {
        let depths = self.depths.iter().filter(|depth| matches!(depth, Depth::Exact(_)));
        let has_depths = insert_all::<BTreeSet<&Depth>, _>(depths).len() > 1;
        let plot = if has_depths { Self::against_depth } else { Self::bars };
        let time = match self.puzzles() {
            0 | 1 => self.bars("Search time", Measure::SearchSeconds),
            _ => self.cactus(),
        };
        let work = plot(self, "States expanded", Measure::Expanded);
        let branching = self.against_depth("Effective branching factor", Measure::BranchingFactor);
        [work, time, plot(self, "Peak memory", Measure::PeakBytes), branching]
    }

    /// A bar chart of the totals, or for memory of the peaks.
    fn bars(&self, title: &'static str, measure: Measure) -> Plot {
        let gather = if measure == Measure::PeakBytes { f64::max } else { |a, b| a + b };
        let bars = self.columns.iter().map(|Column { name, answers, .. }| Bar {
            name,
            value: answers.iter().flatten().filter_map(|a| measure.of(&a.report)).reduce(gather),
            was_stopped: answers.iter().flatten().any(Answer::is_stopped),
        });
        plot::bars((title, BARS), measure, &bars.collect::<Vec<_>>())
    }

    fn against_depth(&self, title: &'static str, measure: Measure) -> Plot {
        let series = self.columns.iter().map(|Column { name, answers, .. }| {
            let mut series = Series { name, ..Series::default() };
            let mut by_depth = BTreeMap::<_, Vec<_>>::new();
            for pair in answers.iter().zip(&self.depths) {
                let (Some(answer), &Depth::Exact(depth)) = pair else { continue };
                let Some(value) = measure.of(&answer.report) else { continue };
                let (marks, rank) = match answer.is_stopped() {
                    true => (&mut series.crosses, f64::INFINITY),
                    false => (&mut series.dots, value),
                };
                marks.push((depth.into(), value));
                by_depth.entry(depth).or_default().push(rank);
            }
            let medians = by_depth.iter_mut().filter_map(|(&x, ys)| Some((x.into(), median(ys)?)));
            Series { line: medians.filter(|(_, y)| y.is_finite()).collect(), ..series }
        });
        let series = Vec::from_iter(series);
        let points = || series.iter().flat_map(|series| series.dots.iter().chain(&series.crosses));
        let name = match series.iter().all(|series| series.crosses.is_empty()) {
            true => "Length of a shortest solution",
            false => "Length of a shortest solution (× was stopped)",
        };
        let across = (name, Axis::linear(points().map(|dot| dot.0), 0));
        let up = match measure {
            Measure::BranchingFactor => Axis::linear(points().map(|dot| dot.1), -1),
            _ => Axis::logarithmic(points().map(|dot| dot.1), measure),
        };
        plot::lines((title, BY_DEPTH), across, up, &series)
    }

    fn cactus(&self) -> Plot {
        let series = self.columns.iter().map(|Column { name, answers, .. }| {
            let reports = answers.iter().flatten().map(|answer| &answer.report);
            let solved = reports.filter(|report| report.solution().is_some());
            let mut times: Vec<_> = solved.map(|report| report.stats.search_time).collect();
            times.compact_sort();
            let line = (1_u32..).zip(times).map(|(count, time)| (count.into(), time.as_secs_f64()));
            Series { name, line: line.collect(), ..Series::default() }
        });
        let series = Vec::from_iter(series);
        let times = series.iter().flat_map(|series| &series.line).map(|point| point.1);
        let up = Axis::logarithmic(times, Measure::SearchSeconds);
        let across = ("Puzzles solved", Axis::linear([0.0, self.puzzles() as f64].into_iter(), 0));
        plot::lines(("Search time for one puzzle (cactus plot)", CACTUS), across, up, &series)
    }
}
