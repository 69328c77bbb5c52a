//! `slidewise compare`.

mod choice;
mod depths;
mod heuristics;
mod plot;
mod show;

use std::ffi::OsString;

use slidewise_core::{Moves, Puzzle};
use slidewise_search::frontend::{Status, run_record};
use slidewise_search::{Comparison, Event, Fault, Input, Record, Results, Run, Settings, Strategy};

use crate::args::flags::{Flags, INPUT, LIMITS, METRIC};
use crate::commands::compare::choice::{Choice, StrategyArgs};
use crate::commands::compare::depths::DepthArgs;
use crate::commands::compare::show::{Form, ShowArgs};
use crate::output::file;
use crate::output::printer::Printer;
use crate::process::error::{Error, Exit};
use crate::process::{memory, signals};
use crate::session::start::Session;
use crate::terminal::{messages, progress};

const EXAMPLES: &str = "\
Each search has one thread unless --threads is given, and 2 seconds unless a time or node limit is.

Examples:
  slidewise compare '8 6 7/2 5 4/3 0 1'                one board, the usual strategies
  slidewise compare eight-random --algorithm all       a built-in set, every algorithm
  slidewise compare klotski --strategy bfs,astar --report report.html --plot plot.svg
  slidewise compare korf100.txt --goal first --strategy ida:pdb --repeats 5 --format latex
  slidewise compare --rows 3 --cols 3 --depths 2..24 --heuristic manhattan --only branching
  slidewise compare fifteen-medium --check-heuristics

Exit status: 0 each puzzle solved by some strategy, 1 some unsolvable, 2 bad input or usage,
3 every strategy stopped on some puzzle, 4 an answer contradicts another or a known length.";

/// Run the same puzzles through several strategies, side by side
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |arg| arg.help("Threads for each search [default: 1]")))]
pub(crate) struct Args {
    /// A file, a puzzle's text, a fixture's name, or - for standard input (the default)
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    #[command(flatten)]
    flags: Flags<{ INPUT | METRIC }>,

    #[command(flatten)]
    depths: DepthArgs,

    #[command(flatten)]
    strategies: StrategyArgs,

    #[command(flatten)]
    _limits: Flags<LIMITS>,

    /// Time each search this often [default: once, or the best of three below 10 ms]
    #[arg(long, alias = "repeat", value_name = "N", help_heading = "Limits")]
    #[arg(hide_short_help = true, value_parser = clap::value_parser!(u16).range(1..=1000))]
    repeats: Option<u16>,

    #[command(flatten)]
    show: ShowArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    let Args { inputs, flags: Flags(given), depths, strategies, repeats, show, .. } = args;
    strategies.check()?;
    file::keep_apart(&[&show.report, &show.plot], &inputs, &given)?;
    let report = show.report.as_deref().map(file::prepare).transpose()?;
    let plot = show.plot.as_deref().map(plot::prepare).transpose()?;
    let mut printer = show.printer()?;
    let mut session = Session::start(&given)?;
    let inputs = depths.inputs(&inputs, &mut session)?;
    let Session { engine, settings } = &session;

    let defaults =
        if show.check_heuristics { Strategy::every_heuristic } else { Strategy::defaults };
    let Choice { strategies, are_named } =
        strategies.choose(inputs.iter().filter_map(Input::puzzle), settings.metric(), defaults)?;
    if show.check_heuristics {
        return heuristics::run(&inputs, &strategies, &session, &show);
    }
    let puzzles = inputs.iter().filter_map(Input::puzzle);
    let strategies = Strategy::with_heuristics(strategies, puzzles, settings.metric());
    // In a set, the count of puzzles says more than the progress of one search.
    let is_set = inputs.len() > 1;
    let limits = settings.limits.clone().observer(move |event| match event {
        Event::Search(_) if is_set => {}
        Event::Search(_) | Event::Table(_) | Event::Note(_) => messages::observe(event),
        _ => {}
    });
    let comparison = settings.metric().into_iter().fold(Comparison::new(), Comparison::metric);
    let comparison = repeats.map(usize::from).into_iter().fold(comparison, Comparison::repeats);
    let mut comparison = comparison.limits(limits).strategies(engine, strategies.clone());
    // The comparison counts its results as they come. This only refuses at once what cannot fit.
    let bytes = comparison.result_bytes(inputs.len());
    memory::set_aside(bytes, "the results of the comparison", &mut settings.clone())?;

    let mut exit = Exit::Success;
    for (index, input) in inputs.iter().enumerate().take_while(|_| !signals::is_cancelled()) {
        if is_set {
            progress::count("Comparing".into(), index, inputs.len());
        }
        let known = |puzzle| {
            input.length.filter(|_| !depths.depths.is_empty() || is_usual(puzzle, settings))
        };
        let runs = input.puzzle().map(|puzzle| comparison.run_against(puzzle, known(puzzle)));
        let mut records =
            records(input, index + 1, &strategies, &runs.unwrap_or_default(), settings);
        // A strategy that the user did not name may well not apply to a puzzle.
        if !are_named && records.iter().any(|record| record.result.is_ok()) {
            records.retain(|record| record.result.is_ok());
        }
        exit = exit.max(print(input, &records, printer.as_mut())?);
    }
    printer.map(Printer::finish).transpose()?;

    let results = comparison.results();
    if results.puzzles() > 0 {
        report.map(|report| file::write(&report, &results.to_html(&title(&inputs)))).transpose()?;
        let only = show.only.as_deref().unwrap_or_default();
        plot.map(|plot| plot::write(&plot, &results.plot(only))).transpose()?;
        let by_depth = show.by_depth || !depths.depths.is_empty();
        let all = || if by_depth { results.by_depth() } else { results.by_strategy() };
        show.print(&results.table(only).unwrap_or_else(all))?;
    }
    let exit = exit.max(report_faults(results, show.format));
    Ok(if signals::is_cancelled() { exit.max(Exit::Stopped) } else { exit })
}

/// Whether a puzzle is solved in its own metric, which a file's lengths are taken to be in.
fn is_usual(puzzle: &Puzzle, settings: &Settings) -> bool {
    const NOTE: &str = "the lengths in the input are not checked, as they may be in another metric";
    let is_usual = settings.metric().is_none_or(|metric| metric == puzzle.default_metric());
    if !is_usual && messages::is_new(NOTE) {
        messages::note(NOTE);
    }
    is_usual
}

fn report_faults(results: &Results, format: Form) -> Exit {
    if results.faults().is_empty() {
        return Exit::Success;
    }
    // The text ends with them, and other formats are seldom read on a terminal.
    results.fault_lines().iter().filter(|_| format != Form::Text).for_each(messages::error);
    messages::error(match results.faults().iter().all(|f| matches!(f, Fault::Known { .. })) {
        true => {
            "answers differ from the lengths in the input; are those shortest, and is --goal right?"
        }
        false => "the strategies contradict each other, so one of them is wrong",
    });
    Exit::Contradiction
}

/// One record for each run, or one for an input that is no puzzle.
fn records(
    input: &Input,
    index: usize,
    strategies: &[Strategy],
    runs: &[Run<Moves>],
    settings: &Settings,
) -> Vec<Record> {
    let runs = strategies.iter().zip(runs).map(Some).chain(runs.is_empty().then_some(None));
    runs.map(|run| run_record(input.clone(), index, run, settings)).collect()
}

/// Prints the records of one input, or without a printer only its errors and notes. The best
/// strategy decides the exit status, unless one could not run.
fn print(input: &Input, records: &[Record], printer: Option<&mut Printer>) -> Result<Exit, Error> {
    let errors = records.iter().filter_map(|record| record.result.as_ref().err());
    if let Some(printer) = printer {
        records.iter().try_for_each(|record| printer.print(record, &[]))?;
    } else {
        errors.clone().for_each(|error| messages::error(input.locate(error)));
        input.notes.iter().filter(|note| messages::is_new(note)).for_each(messages::note);
    }
    let best = records.iter().map(Record::status).min().filter(|_| errors.count() == 0);
    Ok(best.unwrap_or(Status::Invalid).into())
}

/// Names the inputs, or shows a lone board that has no name.
fn title(inputs: &[Input]) -> String {
    let mut names: Vec<_> = inputs.iter().filter_map(|input| input.source.as_deref()).collect();
    names.dedup();
    match (&names[..], inputs.iter().filter_map(Input::puzzle).collect::<Vec<_>>().as_slice()) {
        ([], [Puzzle::Tiles(puzzle)]) if puzzle.size().area() <= 25 => {
            format!("Strategies compared on {}", puzzle.board())
        }
        ([], _) => "Strategies compared".into(),
        ([first, _, _, _, ..], _) => format!("Strategies compared on {first} and more"),
        (names, _) => format!("Strategies compared on {}", names.join(", ")),
    }
}
