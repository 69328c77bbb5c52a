//! Records that add fields to a solution or a puzzle: counts, lists, scrambles and compared runs.

use std::ops::ControlFlow;

use serde_json::{Value, json};
use slidewise_algorithms::{Limits, Monitor, Solution};
use slidewise_core::Moves;

use super::solve::Record;
use crate::compare::runner::Run;
use crate::compare::strategy::Strategy;
use crate::engine::Engine;
use crate::frontend::inputs::Input;
use crate::frontend::settings::Settings;
use crate::puzzles::error::RequestError;
use crate::scramble::scrambler::Drawn;
use crate::solutions::count::Count;
use crate::solutions::listing::Tally;
use crate::solve::status::Status;

/// [`Engine::count_solutions`], as the record of the first solution, and the
/// number found.
///
/// The field `count` is a number if it fits 64 bits, and `count_exact` is always its digits.
/// Both are null if the count was cut short.
pub fn count_record(engine: &Engine, input: Input, settings: &Settings) -> (Record, Count) {
    let options = settings.search_options();
    let tally = input.puzzle().map(|puzzle| engine.count_solutions(puzzle, &options));
    let (record, count) = tallied(input, tally, settings);
    let digits = (record.status() < Status::Stopped).then(|| count.to_string());
    let number = digits.as_ref().and_then(|digits| digits.parse::<u64>().ok());
    let number = number.map_or_else(|| digits.clone().into(), Value::from);
    (record.with("count", number).with("count_exact", digits), count)
}

/// [`Engine::all_solutions`], as records that the field `solution` numbers from 1.
/// It ends at the first error of `emit`, or else with the record of the whole search and the
/// number found.
pub fn list_records<E>(
    engine: &Engine,
    input: Input,
    settings: &Settings,
    mut emit: impl FnMut(Record) -> Result<(), E>,
) -> Result<(Record, Count), E> {
    let (options, mut number, mut emitted) = (settings.search_options(), 0_u64, Ok(()));
    let tally = input.puzzle().map(|puzzle| {
        engine.all_solutions(puzzle, &options, |moves| {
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

fn tallied(
    input: Input,
    tally: Option<Result<Tally, RequestError>>,
    settings: &Settings,
) -> (Record, Count) {
    let count = tally.iter().flatten().next().map(|tally| tally.count.clone());
    let result = tally.map(|tally| tally.map(|tally| tally.report));
    (Record::new(input, result, settings), count.unwrap_or_default())
}

/// A scrambled position, with its `distance` and the `metric` of that if one was proved.
pub fn scramble_record((position, distance): &Drawn, settings: &Settings) -> Value {
    let mut fields = json!(position);
    if let Some(distance) = *distance {
        let metric = settings.options.metric_for(position);
        (fields["distance"], fields["metric"]) = (distance.into(), json!(metric));
    }
    fields
}

/// One strategy's run in a [`Comparison`](crate::Comparison), for the input at `index`, counted
/// from 1. An input without a puzzle has no run.
pub fn run_record(
    input: Input,
    index: usize,
    run: Option<(&Strategy, &Run<Moves>)>,
    settings: &Settings,
) -> Record {
    let (strategy, run) = run.unzip();
    let used = strategy.zip(input.puzzle());
    let used = used.map(|(strategy, puzzle)| strategy.with_heuristic([puzzle], settings.metric()));
    let (known, fault) = (input.length, run.and_then(|run| run.fault.as_ref()));
    Record::new(input, run.map(|run| run.result.clone()), settings)
        .with("index", index)
        .with("strategy", strategy.map(Strategy::to_string))
        .with("algorithm", strategy.map(|strategy| strategy.algorithm().name()))
        .with("heuristic", used.map(|strategy| strategy.heuristic().name()))
        .with("queue", strategy.map(|strategy| strategy.queue().name()))
        .with("branching_factor", run.and_then(|run| run.branching_factor))
        .with("time_ratio", run.and_then(|run| Some((run.time_ratio? * 1e3).round() / 1e3)))
        .with("known_length", known)
        .with("fault", fault.map(ToString::to_string))
}
