//! The records of hints, whole spaces, counts, lists of solutions and comparisons.

use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use slidewise_core::{Metric, MoveStyle, Moves, Puzzle};

use crate::compare::runner::Run;
use crate::compare::strategy::Strategy;
use crate::distances::map::Distance;
use crate::engine::Engine;
use crate::explore::census::Census;
use crate::frontend::inputs::Input;
use crate::frontend::record::fields::{VERSION, brief_stats};
use crate::frontend::record::solve::{Record, Status, written_moves};
use crate::frontend::settings::{Settings, style_name};
use crate::hint::Hint;
use crate::puzzles::error::RequestError;
use crate::solutions::count::Count;
use crate::solutions::listing::Tally;
use slidewise_algorithms::contracts::limits::Limits;
use slidewise_algorithms::contracts::monitor::Monitor;
use slidewise_algorithms::contracts::outcome::{Solution, StopReason};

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

/// The census of one puzzle's space. It serialises as the JSON result of `explore`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExploreRecord {
    /// What counts as one move.
    pub metric: Metric,
    /// The census, or why it is not complete.
    pub result: Result<Census, StopReason>,
}

impl Engine {
    /// [`hint`](Self::hint), from an input to its record.
    pub fn hint_record(&self, input: Input, settings: &Settings) -> HintRecord {
        let options = settings.search_options();
        let result = input.puzzle.as_ref().map_err(Clone::clone).and_then(|puzzle| {
            let hint = self
                .hint(puzzle, &options)
                .map_err(|error| settings.spelling.apply(&error.to_string()))?;
            Ok((hint, options.metric_for(puzzle)))
        });
        let mut input = input;
        input.notes.extend(input.puzzle().and_then(|puzzle| settings.unused_move_style(puzzle)));
        HintRecord { input, result, move_style: settings.move_style }
    }

    /// [`explore`](Self::explore), as a record.
    pub fn explore_record(
        &self,
        puzzle: &Puzzle,
        hardest: usize,
        settings: &Settings,
    ) -> Result<ExploreRecord, RequestError> {
        let options = settings.search_options();
        let result = self.explore(puzzle, hardest, &options)?;
        Ok(ExploreRecord { metric: options.metric_for(puzzle), result })
    }

    /// [`count_solutions`](Self::count_solutions), as the record of the first solution, and the
    /// number found.
    ///
    /// The field `count` is a number if it fits 64 bits, and `count_exact` is always its digits.
    /// Both are null if the count was cut short.
    pub fn count_record(&self, input: Input, settings: &Settings) -> (Record, Count) {
        let options = settings.search_options();
        let tally = input.puzzle().map(|puzzle| self.count_solutions(puzzle, &options));
        let (record, count) = tallied(input, tally, settings);
        let digits = (record.status() < Status::Stopped).then(|| count.to_string());
        let number = digits.as_ref().and_then(|digits| digits.parse::<u64>().ok());
        let number = number.map_or_else(|| digits.clone().into(), Value::from);
        (record.with("count", number).with("count_exact", digits), count)
    }

    /// [`all_solutions`](Self::all_solutions), as records that the field `solution` numbers from 1.
    /// It ends at the first error of `emit`, or else with the record of the whole search and the
    /// number found.
    pub fn list_records<E>(
        &self,
        input: Input,
        settings: &Settings,
        mut emit: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<(Record, Count), E> {
        let (options, mut number, mut emitted) = (settings.search_options(), 0_u64, Ok(()));
        let tally = input.puzzle().map(|puzzle| {
            self.all_solutions(puzzle, &options, |moves| {
                let length = moves.count(options.metric_for(puzzle)) as u32;
                let found = Ok(Some(Solution::optimal(moves.clone(), length)));
                let report = Monitor::new(&Limits::new()).report(found);
                let record = Record::new(input.clone(), Some(Ok(report)), settings);
                number += 1;
                emitted = emit(Record { has_stats: false, ..record }.with("solution", number));
                if emitted.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        let (record, count) = tallied(input, tally, settings);
        emitted.map(|()| (record.with("solution", ()), count))
    }
}

fn tallied(
    input: Input,
    tally: Option<Result<Tally, RequestError>>,
    settings: &Settings,
) -> (Record, Count) {
    let count = tally.iter().flatten().next().map(|tally| tally.count.clone());
    let result = tally.map(|tally| tally.map(|tally| tally.report));
    (Record::new(input, result, settings), count.unwrap_or_default())
}

impl Record {
    /// One strategy's run in a [`Comparison`](crate::Comparison), for the input at `index`, counted
    /// from 1. An input without a puzzle has no run.
    pub fn of_run(
        input: Input,
        index: usize,
        run: Option<(&Strategy, &Run<Moves>)>,
        settings: &Settings,
    ) -> Self {
        let (strategy, run) = run.unzip();
        let (known, fault) = (input.length, run.and_then(|run| run.fault.as_ref()));
        Self::new(input, run.map(|run| run.result.clone()), settings)
            .with("index", index)
            .with("strategy", strategy.map(Strategy::to_string))
            .with("algorithm", strategy.map(|strategy| strategy.algorithm().name()))
            .with("heuristic", strategy.map(|strategy| strategy.heuristic().name()))
            .with("queue", strategy.map(|strategy| strategy.queue().name()))
            .with("branching_factor", run.and_then(|run| run.branching_factor))
            .with("time_ratio", run.and_then(|run| Some((run.time_ratio? * 1e3).round() / 1e3)))
            .with("known_length", known)
            .with("fault", fault.map(ToString::to_string))
    }
}

impl HintRecord {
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
        json!({
            "distance": distance,
            "lower_bound": bound,
            "metric": metric,
            "best": hint.best().map(|best| write(&best.moves)),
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

impl ExploreRecord {
    /// How it ends. It is solved if the space was explored and holds a goal.
    pub fn status(&self) -> Status {
        match &self.result {
            Ok(census) if census.histogram.is_empty() => Status::Unsolvable,
            Ok(_) => Status::Solved,
            Err(_) => Status::Stopped,
        }
    }
}

impl Serialize for ExploreRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (census, status) = (self.result.as_ref().ok(), self.status());
        let fields = json!({
            "status": if status == Status::Solved { "explored" } else { status.name() },
            "metric": self.metric,
            "states": census.map(|census| census.states),
            "max_distance": census.and_then(|census| census.histogram.len().checked_sub(1)),
            "histogram": census.map(|census| &census.histogram),
            "hardest": census.map(|census| &census.hardest),
            "stats": census.map(|census| brief_stats(&census.stats)),
            "stop_reason": self.result.as_ref().err(),
            "version": VERSION,
        });
        fields.serialize(serializer)
    }
}
