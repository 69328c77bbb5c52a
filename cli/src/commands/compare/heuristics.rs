//! `--check-heuristics`.

use slidewise_search::frontend::{Status, counted};
use slidewise_search::{HeuristicSurvey, Input, Strategy};

use crate::commands::compare::show::{Form, ShowArgs};
use crate::process::error::{Error, Exit};
use crate::process::signals;
use crate::session::start::Session;
use crate::terminal::{messages, progress, stdout};

pub(super) fn run(
    inputs: &[Input],
    strategies: &[Strategy],
    Session { engine, settings }: &Session,
    show: &ShowArgs,
) -> Result<Exit, Error> {
    if !strategies.iter().any(|strategy| strategy.algorithm().is_informed())
        && !strategies.is_empty()
    {
        return Err(Error::invalid("--check-heuristics needs a strategy that has a heuristic"));
    }
    let (mut survey, mut statuses) = (HeuristicSurvey::new(), Vec::new());
    let options = settings.search_options();
    for (index, input) in inputs.iter().enumerate().take_while(|_| !signals::is_cancelled()) {
        progress::count("Checking".into(), index, inputs.len());
        input.notes.iter().filter(|note| messages::is_new(note)).for_each(messages::note);
        let status = input.puzzle.as_ref().map_err(Clone::clone).and_then(|puzzle| {
            survey.add_built_in(engine, puzzle, strategies, &options).map_err(|e| e.to_string())
        });
        let status = status.inspect_err(|error| messages::error(input.locate(error)));
        statuses.push(status.unwrap_or(Status::Invalid));
    }
    match show.format {
        Form::Json => {
            let line = |sample| stdout::print(format_args!("{}\n", serde_json::json!(sample)));
            survey.samples().iter().try_for_each(line)?;
        }
        Form::Csv => stdout::print(survey.to_csv())?,
        _ if survey.samples().is_empty() => {}
        _ => show.print(&survey.document())?,
    }
    for left_out in [Status::Unsolvable, Status::Stopped] {
        let count = statuses.iter().filter(|&&status| status == left_out).count();
        if count > 0 {
            let (status, puzzles) = (left_out.name(), counted(count, "puzzle"));
            messages::note(format_args!("left out as {status}: {puzzles}"));
        }
    }
    if !survey.samples().iter().all(|sample| sample.check.is_admissible()) {
        return Ok(Exit::Contradiction);
    }
    statuses.extend(signals::is_cancelled().then_some(Status::Stopped));
    Ok(statuses.into_iter().max().map_or(Exit::Success, Exit::from))
}
