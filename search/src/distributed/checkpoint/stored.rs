//! A report as plain data, for checkpoints and for other processes.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use slidewise_algorithms::{Cost, Guarantee, Outcome, Report, Solution, Stats, StopReason};
use slidewise_core::{Metric, MoveStyle, Moves, Puzzle};

/// This is part of the checkpoint format, which is why it does not follow `Report` by itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredReport {
    #[serde(flatten)]
    outcome: StoredOutcome,
    lower_bound: Cost,
    expanded: u64,
    generated: u64,
    peak_states: u64,
    peak_bytes: u64,
    start_estimate: Option<Cost>,
    search_nanos: u64,
    table_nanos: u64,
    strategy: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum StoredOutcome {
    /// `factor` is 1 for a shortest solution, and absent where nothing is guaranteed.
    Solved {
        moves: String,
        length: Cost,
        factor: Option<f64>,
    },
    Unsolvable,
    Stopped {
        reason: StopReason,
    },
}

impl StoredReport {
    pub(crate) fn new(puzzle: &Puzzle, report: &Report<Moves>) -> Self {
        let outcome = match &report.outcome {
            Outcome::Solved(solution) => StoredOutcome::Solved {
                moves: puzzle.write_moves(&solution.moves, Metric::Step, MoveStyle::Blank),
                length: solution.length,
                factor: match solution.guarantee {
                    Guarantee::Optimal => Some(1.0),
                    Guarantee::WithinFactor(factor) => Some(factor),
                    _ => None,
                },
            },
            Outcome::Unsolvable => StoredOutcome::Unsolvable,
            &Outcome::Stopped(reason) => StoredOutcome::Stopped { reason },
        };
        let stats = &report.stats;
        Self {
            outcome,
            lower_bound: report.lower_bound,
            expanded: stats.expanded,
            generated: stats.generated,
            peak_states: stats.peak_states,
            peak_bytes: stats.peak_bytes,
            start_estimate: stats.start_estimate,
            search_nanos: stats.search_time.as_nanos() as u64,
            table_nanos: stats.table_time.as_nanos() as u64,
            strategy: stats.strategy.clone(),
        }
    }

    /// The report, unless its moves fail to solve the puzzle.
    pub(crate) fn into_report(self, puzzle: &Puzzle) -> Option<Report<Moves>> {
        let outcome = match self.outcome {
            StoredOutcome::Solved { moves, length, factor } => {
                let moves = puzzle.read_moves(&moves, MoveStyle::Blank).ok()?;
                puzzle.replay(&moves).ok().filter(Puzzle::is_solved)?;
                let guarantee = match factor {
                    Some(1.0) => Guarantee::Optimal,
                    Some(factor) => Guarantee::WithinFactor(factor),
                    None => Guarantee::None,
                };
                Outcome::Solved(Solution::new(moves, length, guarantee))
            }
            StoredOutcome::Unsolvable => Outcome::Unsolvable,
            StoredOutcome::Stopped { reason } => Outcome::Stopped(reason),
        };
        let mut stats = Stats::default();
        stats.expanded = self.expanded;
        stats.generated = self.generated;
        stats.peak_states = self.peak_states;
        stats.peak_bytes = self.peak_bytes;
        stats.start_estimate = self.start_estimate;
        stats.search_time = Duration::from_nanos(self.search_nanos);
        stats.table_time = Duration::from_nanos(self.table_nanos);
        stats.strategy = self.strategy;

        Some(Report::new(outcome, self.lower_bound, stats))
    }
}
