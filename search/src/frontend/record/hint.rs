//! A hint as a record.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use slidewise_core::{Metric, MoveStyle, Puzzle};

use super::fields::{VERSION, brief_stats};
use super::solve::written_moves;
use crate::distances::map::Distance;
use crate::engine::Engine;
use crate::frontend::inputs::Input;
use crate::frontend::settings::{Settings, style_name};
use crate::hint::Hint;
use crate::puzzles::error::RequestError;
use crate::solve::status::Status;

/// The hint for one input. It serialises as the JSON result of `hint`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HintRecord {
    /// The puzzle and where it came from.
    pub input: Input,
    /// The hint and its metric, or the message that says why there is none.
    pub result: Result<(Hint, Metric), String>,
    /// How tile moves are written.
    pub move_style: MoveStyle,
}

impl HintRecord {
    /// Runs [`Engine::hint`] on an input.
    pub fn new(engine: &Engine, mut input: Input, settings: &Settings) -> Self {
        let options = settings.search_options();
        let result = input.puzzle.as_ref().map_err(Clone::clone).and_then(|puzzle| {
            let spelled = |error: RequestError| settings.spelling.apply(&error.to_string());
            Ok((engine.hint(puzzle, &options).map_err(spelled)?, options.metric_for(puzzle)))
        });
        input.notes.extend(input.puzzle().and_then(|puzzle| settings.unused_move_style(puzzle)));
        Self { input, result, move_style: settings.move_style }
    }

    /// How it ends. It is stopped unless every distance is exact.
    pub fn status(&self) -> Status {
        match &self.result {
            Ok((hint, _)) if hint.stopped.is_some() => Status::Stopped,
            Ok((hint, _)) if hint.distance == Distance::Unsolvable => Status::Unsolvable,
            Ok(_) => Status::Solved,
            Err(_) => Status::Invalid,
        }
    }

    fn answer(&self, puzzle: &Puzzle, hint: &Hint, metric: Metric) -> Value {
        let exact_and_bound = |distance| match distance {
            Distance::Exact(distance) => (Some(distance), Some(distance)),
            Distance::AtLeast(bound) => (None, Some(bound)),
            Distance::Unsolvable => (None, None),
        };
        let write = |moves| written_moves(puzzle, moves, metric, self.move_style).to_string();
        let choices = hint.choices.iter().map(|choice| {
            let (distance, bound) = exact_and_bound(choice.distance);
            json!({ "move": write(&choice.moves), "distance": distance, "lower_bound": bound })
        });
        let (distance, bound) = exact_and_bound(hint.distance);
        let optimal = Vec::from_iter(hint.optimal().map(|choice| write(&choice.moves)));
        json!({
            "distance": distance,
            "lower_bound": bound,
            "metric": metric,
            "best": optimal.first(),
            "optimal_moves": hint.stopped.is_none().then_some(optimal),
            "move": hint.next_move.as_ref().map(write),
            "proved": hint.is_proved,
            "upper_bound": hint.upper_bound,
            "choices": choices.collect::<Vec<_>>(),
            "stop_reason": hint.stopped,
            "stats": brief_stats(&hint.stats),
            "move_style": style_name(self.move_style),
            "puzzle": puzzle,
        })
    }
}

impl Serialize for HintRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = match (&self.result, &self.input.puzzle) {
            (Ok((hint, metric)), Ok(puzzle)) => self.answer(puzzle, hint, *metric),
            (Err(error), _) | (_, Err(error)) => json!({ "error": error }),
        };
        fields["status"] = self.status().name().into();
        fields["version"] = VERSION.into();
        if let Some(id) = &self.input.id {
            fields["id"] = id.as_str().into();
        }
        fields.serialize(serializer)
    }
}
