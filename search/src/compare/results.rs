//! The record of a comparison.

use std::collections::BTreeMap;

use slidewise_algorithms::{Cost, Limits, Outcome};

use super::fault::{Facts, Fault};
use super::rules::{Answer, Rules};

/// What every strategy made of every puzzle. It displays as aligned tables.
#[derive(Clone, Debug, Default)]
pub struct Results {
    pub(super) columns: Vec<Column>,
    /// The depth of each puzzle.
    pub(super) depths: Vec<Depth>,
    /// How many puzzles came with a known length.
    pub(super) known_lengths: usize,
    /// What each search was allowed, and how often it ran.
    pub(super) limits: Limits,
    pub(super) repeats: usize,
    /// Whether they filled the memory limit, so that puzzles were left out.
    pub(super) is_full: bool,
    faults: Vec<Fault>,
}

/// One strategy's answers, with `None` for a puzzle that it does not apply to.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) name: String,
    pub(super) answers: Vec<Option<Answer<()>>>,
    /// How often it had each kind of fault.
    pub(super) faults: BTreeMap<&'static str, usize>,
    /// The heuristics that it has used, if its name leaves them open.
    pub(super) heuristics: Option<Vec<String>>,
}

impl Column {
    /// Takes the heuristic from the strategy of a report, such as `astar, blockers`.
    pub(super) fn note_heuristic(&mut self, strategy: &str) {
        if let (Some(used), Some((_, name))) = (&mut self.heuristics, strategy.split_once(", "))
            && !used.iter().any(|known| known == name)
        {
            used.push(name.into());
        }
    }
}

/// The length of a puzzle's shortest solution, by all that the strategies and the input say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    Exact(Cost),
    Unknown,
    Unsolvable,
}

impl Results {
    /// How many puzzles were run.
    pub fn puzzles(&self) -> usize {
        self.depths.len()
    }

    /// Every contradiction. The figures of a strategy that has one are not to be trusted.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    pub(super) fn add_strategy(&mut self, name: String) {
        let answers = vec![None; self.puzzles()];
        self.columns.push(Column { name, answers, faults: BTreeMap::new(), heuristics: None });
    }

    /// Records one answer for each strategy, and gives back each one's fault.
    pub(super) fn add_puzzle(
        &mut self,
        answers: Vec<Option<Answer<()>>>,
        known: Option<Cost>,
        rules: &Rules,
    ) -> Vec<Option<Fault>> {
        let named = answers.iter().zip(&self.columns);
        let named = named.map(|(answer, column)| Some((answer.as_ref()?, column.name.as_str())));
        let shortest = (named.clone().flatten().filter(|(answer, _)| answer.replays))
            .filter_map(|(answer, name)| Some((answer.report.length()?, name)))
            .min_by_key(|&(length, _)| length);
        let facts = Facts { puzzle: self.puzzles(), shortest, known };
        let faults: Vec<_> = named.map(|named| facts.fault(named?.1, named?.0)).collect();

        let reports = || answers.iter().flatten().map(|answer| &answer.report);
        self.depths.push(match shortest.map(|(length, _)| length) {
            Some(length) if reports().any(|r| r.lower_bound == length) => Depth::Exact(length),
            None if reports().any(|r| r.outcome == Outcome::Unsolvable) => Depth::Unsolvable,
            found => (known.filter(|&known| found.is_none_or(|length| known <= length)))
                .map_or(Depth::Unknown, Depth::Exact),
        });
        self.known_lengths += usize::from(known.is_some());
        // The observer and the cancel token are left out, as results outlive the comparison.
        let given = rules.search_limits();
        self.limits = Limits::new().threads(given.nodes.map_or(given.thread_count(), |_| 1));
        (self.limits.time, self.limits.nodes) = (given.time, given.nodes);
        (self.limits.memory, self.repeats) = (rules.limits.memory, rules.repeats.unwrap_or(1));

        let entries = self.columns.iter_mut().zip(answers).zip(faults);
        let record = |((column, answer), fault): ((&mut Column, Option<_>), Option<(_, Fault)>)| {
            column
                .answers
                .push(answer.map(|answer| Answer { is_wrong: fault.is_some(), ..answer }));
            let (kind, fault) = fault?;
            *column.faults.entry(kind).or_default() += 1;
            self.faults.push(fault.clone());
            Some(fault)
        };
        entries.map(record).collect()
    }
}
