//! What became of one puzzle.

use std::fmt::Display;
use std::ops::ControlFlow;

use serde_json::{Value, json};
use slidewise_algorithms::{Report, Solution};
use slidewise_core::{Method, Metric, MoveStyle, Moves, Puzzle, Stage};

use crate::engine::Engine;
use crate::frontend::inputs::Input;
use crate::frontend::settings::Settings;
use crate::puzzles::error::RequestError;
use crate::solve::status::Status;

/// What became of one puzzle. It serialises as the JSON result, and a
/// [`CsvWriter`](crate::CsvWriter) writes it as a row.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle and where it came from.
    pub input: Input,
    /// What counts as one move, unless there is no puzzle.
    pub metric: Option<Metric>,
    /// The report of the search, or the message that says why there was none.
    pub result: Result<Report<Moves>, String>,
    /// How moves are written.
    pub move_style: MoveStyle,
    /// The method, if it was solved in stages.
    pub method: Option<Method>,
    /// False for a solution that is listed while its search goes on.
    pub(crate) has_stats: bool,
    /// The fields that only some kinds of result have.
    pub(crate) extra: Vec<(&'static str, Value)>,
}

impl Record {
    /// An input with its result, which is `None` if it holds no puzzle.
    pub fn new(
        input: Input,
        result: Option<Result<Report<Moves>, RequestError>>,
        settings: &Settings,
    ) -> Self {
        let metric = input.puzzle().map(|p| settings.options.metric_for(p));
        let result = match (&input.puzzle, result) {
            (Ok(_), Some(result)) => {
                result.map_err(|error| settings.spelling.apply(&error.to_string()))
            }
            (Ok(_), None) => Err("the puzzle was not searched".into()),
            (Err(error), _) => Err(error.clone()),
        };
        let (move_style, mut input) = (settings.move_style, input);
        input.notes.extend(input.puzzle().and_then(|puzzle| settings.unused_move_style(puzzle)));
        input.notes.extend(result.iter().filter_map(|report| report.refuted_bound).map(|bound| {
            format!(
                "The heuristic overestimates: it claimed at least {bound} moves. So nothing is proved."
            )
        }));
        Self { input, metric, result, move_style, method: None, has_stats: true, extra: Vec::new() }
    }

    /// How it ends.
    pub fn status(&self) -> Status {
        self.report().map_or(Status::Invalid, |report| (&report.outcome).into())
    }

    /// The puzzle and its metric, unless it could not be read.
    pub fn subject(&self) -> Option<(&Puzzle, Metric)> {
        self.input.puzzle().zip(self.metric)
    }

    /// The report, if there was a search.
    pub fn report(&self) -> Option<&Report<Moves>> {
        self.result.as_ref().ok()
    }

    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution<Moves>> {
        self.report()?.solution()
    }

    /// The field `moves`.
    pub fn moves(&self) -> Option<impl Display> {
        let ((puzzle, metric), solution) = self.subject().zip(self.solution())?;
        Some(written_moves(puzzle, &solution.moves, metric, self.move_style))
    }

    /// The stages of the solution. There are none without a method.
    pub fn stages(&self) -> Vec<Stage> {
        let all = self.subject().zip(self.solution()).zip(self.method);
        all.map(|(((puzzle, metric), found), method)| puzzle.stages(&found.moves, metric, method))
            .unwrap_or_default()
    }

    /// The solution that a stopped search offers.
    pub fn best_found(&self) -> Option<&Solution<Moves>> {
        self.report()?.best_found.as_ref()
    }

    /// The field `best_found`.
    pub(super) fn best_found_moves(&self) -> Option<impl Display> {
        let ((puzzle, metric), solution) = self.subject().zip(self.best_found())?;
        Some(written_moves(puzzle, &solution.moves, metric, self.move_style))
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.extra.push((name, value.into()));
        self
    }
}

/// Moves as every record has them: those of tiles have one letter or number a step.
pub(crate) fn written_moves<'a>(
    puzzle: &'a Puzzle,
    moves: &'a Moves,
    metric: Metric,
    style: MoveStyle,
) -> impl Display {
    let by_step = puzzle.as_tiles().is_some() && style != MoveStyle::Words;
    puzzle.display_moves(moves, if by_step { Metric::Step } else { metric }, style)
}

/// A stage, with its moves under the name `key`.
pub(super) fn stage_fields(stage: &Stage, key: &str, metric: Metric, style: MoveStyle) -> Value {
    let Stage { subgoal, start, position, moves, length, .. } = stage;
    let number = |&tile: &u32| position.as_tiles().map(|tiles| tiles.board().number(tile));
    json!({
        "name": subgoal.name,
        "purpose": subgoal.purpose,
        "tiles": Value::from_iter(subgoal.tiles.iter().map(number)),
        "finished": Value::from_iter(subgoal.finished.iter().map(number)),
        "first": start + 1,
        "last": start + length,
        "length": length,
        key: written_moves(position, moves, metric, style).to_string(),
    })
}

impl Engine {
    /// [`solve`](Self::solve), or with a method [`solve_in_stages`](Self::solve_in_stages), from
    /// an input to its record.
    pub fn solve_record(&self, input: Input, settings: &Settings) -> Record {
        let (options, method) = (settings.search_options(), settings.method);
        let result = input.puzzle().map(|puzzle| match method {
            Some(method) => self.solve_in_stages(puzzle, method, &options),
            None => self.solve(puzzle, &options),
        });
        let record = Record { method, ..Record::new(input, result, settings) };
        let Some(method) = method else { return record };
        let fields = |stage| Some(stage_fields(&stage, "moves", record.metric?, record.move_style));
        let stages = Value::from_iter(record.stages().into_iter().map(fields));
        record.with("method", method.name()).with("stages", stages)
    }

    /// [`solve_batch`](Self::solve_batch), from inputs to their records in the same order. The
    /// first error of `emit` ends the batch.
    pub fn solve_records<E: Send>(
        &self,
        inputs: impl Iterator<Item = Input> + Send,
        settings: &Settings,
        mut emit: impl FnMut(Record) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        if settings.method.is_some() {
            let solve = |input: &Input, own: &_| self.solve_record(input.clone(), own);
            return self.map_records(inputs, settings, solve, emit);
        }
        let mut emitted = Ok(());
        self.solve_batch(inputs, Input::puzzle, &settings.search_options(), |input, result| {
            emitted = emit(Record::new(input, result, settings));
            if emitted.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        emitted
    }
}
