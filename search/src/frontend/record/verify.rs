//! What came of replaying a user's moves.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::json;
use slidewise_algorithms::{Outcome, Report};
use slidewise_core::{Metric, MoveError, Moves, Puzzle, Verification, insert_all};

use super::fields::VERSION;
use crate::frontend::settings::{Settings, style_name};
use crate::puzzles::error::RequestError;

/// Moves replayed on a puzzle. It serialises as the JSON result of `verify`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifyRecord {
    /// The puzzle before the moves.
    pub puzzle: Puzzle,
    /// What counts as one move.
    pub metric: Metric,
    /// The replay.
    pub replay: Verification,
    /// Set this to an optimal search of the puzzle, to have the moves compared with it.
    pub shortest: Option<Report<Moves>>,
}

/// Why moves cannot be replayed. An illegal move is a result, not an error.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The metric does not suit the puzzle.
    #[error(transparent)]
    Request(#[from] RequestError),
    /// The text is not moves.
    #[error(transparent)]
    Moves(#[from] MoveError),
}

impl VerifyRecord {
    /// Replays written moves, in the metric and style of the settings.
    pub fn new(puzzle: Puzzle, moves: &str, settings: &Settings) -> Result<Self, VerifyError> {
        let metric = settings.options.checked_metric(&puzzle)?;
        let replay = puzzle.verify(moves, settings.move_style)?;
        Ok(Self { puzzle, metric, replay, shortest: None })
    }

    /// The number of legal moves.
    pub fn length(&self) -> usize {
        self.replay.moves.count(self.metric)
    }

    /// The number of legal moves in each metric.
    pub fn counts(&self) -> impl Iterator<Item = (Metric, usize)> {
        let metrics = self.puzzle.metrics().iter();
        metrics.map(|&metric| (metric, self.replay.moves.count(metric)))
    }

    /// How many more moves than the fewest, if the moves solve the puzzle and that is known.
    pub fn excess(&self) -> Option<usize> {
        let report = self.shortest.as_ref().filter(|_| self.replay.is_solved())?;
        let excess = self.length().checked_sub(report.lower_bound as usize)?;
        (report.solution().is_some_and(|s| s.is_optimal()) || excess == 0).then_some(excess)
    }
}

impl Serialize for VerifyRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { puzzle, metric, replay, shortest } = self;
        let bounded = shortest.as_ref().filter(|report| report.outcome != Outcome::Unsolvable);
        let counts: BTreeMap<_, _> = insert_all(self.counts().map(|(m, n)| (m.to_string(), n)));
        let fields = json!({
            "solved": replay.is_solved(),
            "length": self.length(),
            "metric": metric,
            "counts": counts,
            "illegal_move": replay.illegal.as_ref().map(|illegal| illegal.number()),
            "error": replay.illegal.as_ref().map(ToString::to_string),
            "move_style": style_name(replay.style),
            "solved_by": replay.solved_by.map(style_name),
            "shortest": shortest.as_ref().and_then(Report::length),
            "lower_bound": bounded.map(|report| report.lower_bound),
            "excess": self.excess(),
            "puzzle": puzzle,
            "position": replay.position,
            "version": VERSION,
        });
        fields.serialize(serializer)
    }
}
