//! What came of replaying a user's moves.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::json;
use slidewise_algorithms::{Outcome, Report};
use slidewise_core::{Animation, Metric, MoveError, MoveStyle, Puzzle, Verification, insert_all};

use super::fields::VERSION;
use crate::engine::Engine;
use crate::frontend::settings::{Settings, style_name};
use crate::grade::Grade;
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
    /// How moves are written: in words or runs if that was asked for, or as the given ones were.
    pub move_style: MoveStyle,
    /// How they compare with the shortest, once they are [graded](Self::graded).
    pub grade: Option<Grade>,
    /// The part of the text that was taken as the moves.
    answer: String,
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
    /// Replays the moves that a text gives as its answer, in the metric and style of the settings.
    pub fn new(puzzle: Puzzle, moves: &str, settings: &Settings) -> Result<Self, VerifyError> {
        let metric = settings.options.checked_metric(&puzzle)?;
        let answer = puzzle.find_answer(moves, settings.move_style)?;
        let replay = puzzle.verify(&answer, settings.move_style)?;
        let move_style = written_style(&replay, settings);
        Ok(Self { puzzle, metric, replay, move_style, grade: None, answer })
    }

    /// Adds what [`Engine::grade`] finds.
    pub fn graded(self, engine: &Engine, settings: &Settings) -> Result<Self, VerifyError> {
        let grade = engine.grade(&self.puzzle, &self.replay, &settings.search_options())?;
        Ok(Self { grade: Some(grade), ..self })
    }

    /// After how many moves the goal was first met. Each look at a board takes time, so it is
    /// `None` on one that is too large to draw.
    pub fn goal_met_at(&self) -> Option<usize> {
        Animation::check(&self.puzzle).ok()?;
        let (mut at, moves) = (self.puzzle.clone(), self.replay.moves.each(self.metric));
        let after_each = moves.map(|one| at.advance(&one).is_ok() && at.is_solved());
        [self.puzzle.is_solved()].into_iter().chain(after_each).position(|is_met| is_met)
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
        let report = &self.grade.as_ref().filter(|_| self.replay.is_solved())?.shortest;
        let excess = self.length().checked_sub(report.lower_bound as usize)?;
        (report.solution().is_some_and(|s| s.is_optimal()) || excess == 0).then_some(excess)
    }
}

pub(super) fn written_style(replay: &Verification, settings: &Settings) -> MoveStyle {
    use MoveStyle::{Runs, Signed, Words};
    let is_chosen = matches!(settings.move_style, Words | Runs | Signed);
    if is_chosen { settings.move_style } else { replay.style }
}

impl Serialize for VerifyRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { puzzle, metric, replay, grade, answer, .. } = self;
        let shortest = grade.as_ref().map(|grade| &grade.shortest);
        let bounded = shortest.filter(|report| report.outcome != Outcome::Unsolvable);
        let unsolved = if replay.illegal.is_some() { "illegal" } else { "unfinished" };
        let counts: BTreeMap<_, _> = insert_all(self.counts().map(|(m, n)| (m.to_string(), n)));
        let fields = json!({
            "solved": replay.is_solved(),
            "verdict": if replay.is_solved() { "solved" } else { unsolved },
            "answer": answer,
            "goal_met_at": self.goal_met_at(),
            "first_wasted_move": grade.as_ref().and_then(|grade| grade.first_wasted),
            "distance_left": grade.as_ref().and_then(|grade| grade.left.exact()),
            "stop_reason": grade.as_ref().and_then(|grade| grade.stopped),
            "length": self.length(),
            "metric": metric,
            "counts": counts,
            "illegal_move": replay.illegal.as_ref().map(|illegal| illegal.number()),
            "error": replay.illegal.as_ref().map(ToString::to_string),
            "move_style": style_name(replay.style),
            "solved_by": replay.solved_by.map(style_name),
            "shortest": shortest.and_then(Report::length),
            "lower_bound": bounded.map(|report| report.lower_bound),
            "excess": self.excess(),
            "puzzle": puzzle,
            "position": replay.position,
            "version": VERSION,
        });
        fields.serialize(serializer)
    }
}
