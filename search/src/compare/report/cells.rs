//! One figure of a table, marked if it cannot be compared with its neighbours as it stands.

use crate::compare::results::{Column, Depth, Results};
use crate::compare::rules::Answer;
use crate::compare::statistics::{Measure, Statistics};

pub(super) const NOTHING: &str = "-";

/// Each mark, and what it means.
pub(super) const MARKS: [(char, &str); 3] = [
    (
        '≥',
        "≥ marks a figure that counts stopped searches, with the work done and the length proved.",
    ),
    ('†', "† marks a length that is not proved shortest, or has a fault."),
    ('(', "(Brackets) mark a figure that leaves out some of the puzzles."),
];

/// The statistic that a cell shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gather {
    Total,
    Most,
    Median,
    Mean,
    MeanAndDeviation,
}

impl Results {
    /// A strategy's figure over the puzzles of one depth, or over all.
    pub(super) fn cell(
        &self,
        column: &Column,
        depth: Option<Depth>,
        measure: Measure,
        gather: Gather,
    ) -> String {
        let all = column.answers.iter().zip(&self.depths);
        let all = all.filter(|&(_, &own)| depth.is_none_or(|depth| depth == own));
        let answers = || all.clone().filter_map(|(answer, &depth)| Some((answer.as_ref()?, depth)));
        let values = answers().flat_map(|(answer, depth)| match measure {
            // Leaving a stopped search out would make an optimal strategy seem to find less.
            Measure::Length if answer.is_stopped() && depth != Depth::Unsolvable => {
                vec![answer.report.lower_bound.into()]
            }
            _ if gather == Gather::Total => Vec::from_iter(measure.of(&answer.report)),
            _ => answer.values(measure),
        });
        let Some(Statistics { total, mean, median, deviation, most, .. }) = Statistics::of(values)
        else {
            return NOTHING.into();
        };
        if measure == Measure::SearchSeconds && most == 0.0 {
            return NOTHING.into();
        }

        let any = |is: fn(&Answer<()>) -> bool| answers().any(|(answer, _)| is(answer));
        let is_cut = any(Answer::is_stopped) && measure != Measure::StartEstimate;
        let mut text = match gather {
            Gather::Total => measure.show(total, false),
            Gather::Most => measure.show(most, false),
            Gather::Median => measure.show(median, false),
            // A lower bound on each value bounds their mean, but not their deviation.
            Gather::MeanAndDeviation if !is_cut => {
                format!("{} ± {}", measure.show(mean, true), measure.show(deviation, true))
            }
            Gather::Mean | Gather::MeanAndDeviation => measure.show(mean, true),
        };
        if measure == Measure::Length && any(|answer| answer.is_unproved() || answer.is_wrong) {
            text.push('†');
        }
        let is_of_solved = measure == Measure::BranchingFactor;
        if is_cut && !is_of_solved {
            text.insert(0, '≥');
        }
        let leaves_out = is_cut && is_of_solved || all.clone().any(|(answer, _)| answer.is_none());
        if leaves_out { format!("({text})") } else { text }
    }
}
