//! Which tables a comparison has.

use std::collections::BTreeMap;
use std::fmt;

use slidewise_algorithms::Outcome;

use super::cells::{Gather, MARKS, NOTHING};
use super::document::{Document, Table};
use crate::compare::results::{Column, Depth, Results};
use crate::compare::statistics::Measure::{
    BranchingFactor, Expanded, Generated, Length, PeakBytes, PeakStates, SearchSeconds,
    StartEstimate,
};
use crate::compare::statistics::{Measure, Statistics};
use crate::compare::summary::Summary;
use crate::format::numbers::{grouped, significant};

/// A column of a table that has a row for each strategy.
#[derive(Clone, Copy)]
enum Field {
    Figure(Measure, Gather),
    Other(&'static str, fn(&Summary, &Column) -> String),
}

const SOLVED: Field = Field::Other("Solved", |s, _| format!("{}/{}", s.solved, s.runs()));
const TABLES: Field = Field::Other("Tables", |summary, _| match summary.table_time.is_zero() {
    true => NOTHING.into(),
    false => SearchSeconds.show(summary.table_time.as_secs_f64(), false),
});
const RATIO: Field = Field::Other("Ratio", |summary, _| {
    let above = if summary.stopped > 0 { "≥" } else { "" };
    summary.time_ratio.map_or(NOTHING.into(), |ratio| format!("{above}{}", significant(ratio)))
});
/// The length, where there is just one puzzle.
const RESULT: Field = Field::Other("Length", |_, column| {
    let answer = column.answers[0].as_ref().expect("the strategy has a run");
    let mark = if answer.is_unproved() || answer.is_wrong { "†" } else { "" };
    match &answer.report.outcome {
        Outcome::Solved(solution) => grouped(solution.length) + mark,
        Outcome::Stopped(_) => format!("stopped at depth {}", answer.report.lower_bound),
        Outcome::Unsolvable => "unsolvable".into(),
    }
});
/// How much the repeats of one puzzle differ: the median of their deviation over their mean.
const NOISE: Field = Field::Other("Noise", |_, column| {
    let ended = column.answers.iter().flatten().filter(|answer| !answer.is_stopped());
    let repeats = ended.filter_map(|answer| Statistics::of(answer.values(SearchSeconds)));
    let shares = repeats.filter(|times| times.mean > 0.0).map(|times| times.deviation / times.mean);
    Statistics::of(shares).map_or(NOTHING.into(), |share| format!("{:.1}%", 100.0 * share.median))
});
const FAULT: Field = Field::Other("Fault", |summary, column| {
    let kinds = column.faults.iter().map(|(kind, count)| match summary.runs() {
        1 => (*kind).to_owned(),
        _ => format!("{kind} on {count}"),
    });
    kinds.reduce(|one, other| format!("{one}, {other}")).unwrap_or(NOTHING.into())
});

impl Results {
    /// One table for one puzzle; for more, the totals, the medians, and the means with their
    /// standard deviations. This is what the results display as.
    pub fn by_strategy(&self) -> Document {
        let summaries = self.summaries();
        let table = |title: &str, fields: &[&[Field]]| {
            let fields = fields.concat();
            let row = |(summary, column): (&Summary, &Column)| {
                let cells = fields.iter().map(|field| match *field {
                    _ if summary.runs() == 0 => NOTHING.into(),
                    Field::Figure(measure, gather) => self.cell(column, None, measure, gather),
                    Field::Other(_, cell) => cell(summary, column),
                });
                [summary.name.clone()].into_iter().chain(cells).collect()
            };
            let headings = fields.iter().map(|field| match *field {
                Field::Figure(measure, _) => measure.heading(),
                Field::Other(heading, _) => heading,
            });
            let headings = [Table::STRATEGY].into_iter().chain(headings).map(Into::into).collect();
            let rows = summaries.iter().zip(&self.columns).map(row).collect();
            Table { title: title.into(), headings, rows }
        };
        let figures = |gather, measures: &[Measure]| -> Vec<_> {
            measures.iter().map(|&measure| Field::Figure(measure, gather)).collect()
        };
        let is_repeated = self.repeats > 1;
        let fault = Vec::from_iter((!self.faults().is_empty()).then_some(FAULT));
        let noise = Vec::from_iter(is_repeated.then_some(NOISE));
        let work = [StartEstimate, Expanded, Generated, BranchingFactor, PeakStates, PeakBytes];
        let (work, time) =
            (figures(Gather::Median, &work), figures(Gather::Median, &[SearchSeconds]));
        self.document(match self.puzzles() {
            0 => vec![],
            1 => {
                let spread = figures(Gather::MeanAndDeviation, &[SearchSeconds]);
                let spread = if is_repeated { spread } else { time };
                vec![table("", &[&[RESULT], &work, &spread, &[TABLES, RATIO], &fault])]
            }
            _ => {
                let sums = figures(Gather::Total, &[Length, Expanded, Generated, SearchSeconds]);
                let peak = Field::Figure(PeakBytes, Gather::Most);
                let means = [Length, Expanded, Generated, BranchingFactor, SearchSeconds];
                vec![
                    table("Totals", &[&[SOLVED], &sums, &[TABLES, RATIO, peak], &fault]),
                    table("Medians", &[&figures(Gather::Median, &[Length]), &work, &time]),
                    table("Mean ± SD", &[&figures(Gather::MeanAndDeviation, &means), &noise]),
                ]
            }
        })
    }

    /// Tables of means, with a row for each length of a shortest solution and a column for each
    /// strategy: nodes generated, the effective branching factor, nodes expanded, memory and time.
    pub fn by_depth(&self) -> Document {
        let mut counts = BTreeMap::new();
        self.depths.iter().for_each(|&depth| *counts.entry(depth).or_insert(0_usize) += 1);
        let table = |(title, measure): (&str, _)| {
            let row = |(&depth, count)| {
                let name = match depth {
                    Depth::Exact(length) => grouped(length),
                    Depth::Unknown => "unknown".into(),
                    Depth::Unsolvable => "unsolvable".into(),
                };
                let cell = |column| self.cell(column, Some(depth), measure, Gather::Mean);
                [name, grouped(count)].into_iter().chain(self.columns.iter().map(cell)).collect()
            };
            let names = self.columns.iter().map(|column| column.name.as_str());
            let headings = ["Depth", "Puzzles"].into_iter().chain(names).map(Into::into).collect();
            Table { title: title.into(), headings, rows: counts.iter().map(row).collect() }
        };
        let tables = [
            ("Mean nodes generated", Generated),
            ("Mean effective branching factor", BranchingFactor),
            ("Mean nodes expanded", Expanded),
            ("Mean peak memory", PeakBytes),
            ("Mean search time", SearchSeconds),
        ];
        self.document(tables.into_iter().filter(|_| self.puzzles() > 0).map(table).collect())
    }

    /// The names of the tables of [`by_strategy`](Self::by_strategy), and then of [`by_depth`](Self::by_depth).
    pub const TABLES: [&str; 8] =
        ["totals", "medians", "means", "generated", "branching", "expanded", "memory", "time"];

    /// One of the [`TABLES`](Self::TABLES) alone. For one puzzle, the first three are the same.
    pub fn table(&self, name: &str) -> Option<Document> {
        let at = Self::TABLES.iter().position(|&known| known == name)?;
        let (all, at) = if at < 3 { (self.by_strategy(), at) } else { (self.by_depth(), at - 3) };
        Some(self.document(Vec::from_iter(all.tables.get(at).or(all.tables.first()).cloned())))
    }

    fn document(&self, tables: Vec<Table>) -> Document {
        let cells = tables.iter().flat_map(|table| &table.rows).flat_map(|row| &row[1..]);
        let marks = MARKS.iter().filter(|(mark, _)| cells.clone().any(|cell| cell.contains(*mark)));
        let remarks = self.remarks().into_iter().chain(marks.map(|mark| mark.1.into())).collect();
        Document { introduction: self.introduction(), tables, remarks, faults: self.fault_lines() }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.by_strategy().fmt(f)
    }
}
