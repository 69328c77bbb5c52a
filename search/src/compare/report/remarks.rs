//! What the tables have no place for, in sentences.

use slidewise_algorithms::{Limits, Outcome};

use crate::compare::fault::Fault;
use crate::compare::results::{Column, Results};
use crate::compare::statistics::Measure;
use crate::compare::summary::Summary;
use crate::format::numbers::{bytes, counted};

/// One mistake, such as the wrong goal, can make every answer a fault.
const MOST_FAULTS: usize = 10;

impl Results {
    pub(super) fn introduction(&self) -> String {
        if self.puzzles() == 0 {
            return "No puzzle was run.".into();
        }
        let Limits { threads, time, nodes, memory, .. } = self.limits;
        let (threads, repeats) = (threads.unwrap_or(1), self.repeats);
        let bounds = [
            time.map(|time| Measure::SearchSeconds.tick(time.as_secs_f64())),
            nodes.map(|nodes| format!("{} nodes", Measure::Expanded.tick(nodes as f64))),
            memory.map(bytes),
        ];
        format!(
            "{}. Each search had {} and at most {}{}.",
            counted(self.puzzles(), "puzzle"),
            if threads > 1 { counted(threads, "thread") } else { "one thread".into() },
            Vec::from_iter(bounds.into_iter().flatten()).join(", "),
            if repeats > 1 { format!(", and ran {repeats} times") } else { String::new() },
        )
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let remark = |(summary, column): (Summary, &Column)| {
            let counts = [
                (summary.solved - summary.optimal, "not proved shortest on"),
                (summary.unsolvable * usize::from(self.puzzles() > 1), "no solution exists for"),
                (self.puzzles() - summary.runs(), "does not apply to"),
            ];
            let counts = counts.into_iter().filter(|&(count, _)| count > 0);
            let parts = counts.map(|(count, what)| format!("{what} {}", counted(count, "puzzle")));
            let used = column.heuristics.iter().filter(|used| !used.is_empty());
            let used = used.map(|used| format!("the heuristic is {}", used.join(" or ")));
            let parts: Vec<_> = used.chain(self.stops(column)).chain(parts).collect();
            (parts.join("; "), summary.name)
        };
        let remarks = self.summaries().into_iter().zip(&self.columns).map(remark);
        let sentence = |(remark, names): (_, Vec<_>)| format!("{}: {remark}.", names.join(", "));
        let remarks = group(remarks.filter(|(remark, _)| !remark.is_empty()));
        let agreement = (self.known_lengths > 0 && self.faults().is_empty()).then(|| {
            format!("No answer contradicts the {}.", counted(self.known_lengths, "known length"))
        });
        let full = "The results filled the memory limit, so further puzzles were not run.";
        let full = self.is_full.then(|| full.into());
        remarks.into_iter().map(sentence).chain(agreement).chain(full).collect()
    }

    /// The first few faults in words, and how many more there are.
    pub fn fault_lines(&self) -> Vec<String> {
        let more = self.faults().len().saturating_sub(MOST_FAULTS);
        let more = (more > 0).then(|| format!("and {}", counted(more, "further fault")));
        self.faults().iter().take(MOST_FAULTS).map(Fault::to_string).chain(more).collect()
    }

    /// Where and why a strategy was stopped, once for each reason.
    fn stops(&self, column: &Column) -> Vec<String> {
        let stops =
            column.answers.iter().flatten().map(|answer| &answer.report).filter_map(|report| {
                match report.outcome {
                    Outcome::Stopped(reason) => Some((reason, report.lower_bound)),
                    _ => None,
                }
            });
        let describe = |(reason, mut depths): (_, Vec<u32>)| {
            depths.sort_unstable();
            let (least, most) = (depths[0], depths[depths.len() - 1]);
            let depth =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            match self.puzzles() {
                1 => format!("{reason}"),
                _ => format!(
                    "stopped at depth {depth} on {}, as {reason}",
                    counted(depths.len(), "puzzle")
                ),
            }
        };
        group(stops).into_iter().map(describe).collect()
    }
}

/// The values of each key, with the keys in the order in which they first come.
fn group<K: PartialEq, V>(pairs: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|group| group.0 == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}
