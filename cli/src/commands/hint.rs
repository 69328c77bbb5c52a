//! `slidewise hint`.

use std::ffi::OsString;
use std::io::Write;

use serde_json::json;
use slidewise_core::{Metric, MoveStyle, Puzzle};
use slidewise_search::frontend::{Align, HintRecord, Table, counted, csv_row, grouped};
use slidewise_search::{Distance, Hint, Input};

use crate::args::flags::{Flags, INPUT, LIMITS, MOVES, SEARCH};
use crate::args::output::{Format, formats};
use crate::input::puzzles;
use crate::output::text;
use crate::process::error::{Error, Exit};
use crate::session::start::Session;
use crate::terminal::stdout::Stdout;
use crate::terminal::{messages, style};

const EXAMPLES: &str = "\
Examples:
  slidewise hint '4 1 2/5 0 3'                  the best move, and the distance after each move
  slidewise hint klotski --metric step          a block puzzle, one cell a move
  slidewise hint boards.txt --format csv        every optimal move of each position

Exit status: 0 all answered, 1 some unsolvable, 2 bad input or usage, 3 some stopped.";

const COLUMNS: &str = "id,puzzle,status,distance,optimal_moves,move,metric,stop_reason,error";

/// Show the best next move, and the exact distance after each legal move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("fast", |arg| arg.hide(true)), mut_arg("weight", |arg| arg.hide(true)))]
pub(crate) struct Args {
    /// A file, a puzzle's text, a fixture's name, or - for standard input (the default)
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    #[command(flatten)]
    flags: Flags<{ INPUT | SEARCH | LIMITS }>,

    /// The form of the results
    #[arg(long, default_value = "text", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = formats(Format::Csv))]
    format: Format,

    #[command(flatten, next_help_heading = "Output")]
    _moves: Flags<MOVES>,
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    let Session { engine, settings } = Session::start(&args.flags.0)?;
    let (mut stdout, mut exit, mut separator) = (Stdout::new(), Exit::Success, "");
    let inputs = puzzles::all(&args.inputs, &settings)?;
    if args.format == Format::Csv {
        writeln!(stdout, "{COLUMNS}")?;
    }
    let hint = |input: &Input, settings: &_| HintRecord::new(&engine, input.clone(), settings);
    engine.map_records(inputs, &settings, hint, |record| {
        exit = exit.max(record.status().into());
        match (args.format, &record.input.puzzle, &record.result) {
            (Format::Json, ..) => stdout.together(|out| writeln!(out, "{}", json!(record)))?,
            (Format::Csv, ..) => write!(stdout, "{}", csv_row(COLUMNS, &json!(record)))?,
            (_, Ok(puzzle), Ok((hint, metric))) => {
                let text = describe(puzzle, hint, *metric, record.move_style);
                write!(stdout, "{}{text}", std::mem::replace(&mut separator, "\n"))?;
            }
            _ => {}
        }
        let error = record.result.as_ref().err().map(|error| record.input.locate(error));
        if error.is_some() || !record.input.notes.is_empty() {
            stdout.flush()?;
        }
        record.input.notes.iter().for_each(messages::note);
        error.into_iter().for_each(messages::error);
        Ok::<_, Error>(())
    })?;
    stdout.flush()?;
    Ok(messages::unless_interrupted(exit))
}

fn describe(puzzle: &Puzzle, hint: &Hint, metric: Metric, move_style: MoveStyle) -> String {
    let write = |moves| puzzle.write_moves(moves, metric, move_style);
    let words = |moves| puzzle.write_moves(moves, metric, MoveStyle::Words);
    let away = |bound| match hint.upper_bound {
        Some(most) if hint.is_proved || most == bound => counted(most, "move"),
        Some(most) => format!("between {} and {}", grouped(bound), counted(most, "move")),
        None => format!("at least {}", counted(bound, "move")),
    };
    let verdict = match (hint.distance, &hint.next_move) {
        (Distance::Unsolvable, _) => text::unsolvable(puzzle),
        (Distance::Exact(bound) | Distance::AtLeast(bound), Some(next)) if hint.is_proved => {
            format!("{}. The goal is {} away.", style::GOOD.paint(words(next)), away(bound))
        }
        (Distance::Exact(bound) | Distance::AtLeast(bound), Some(next)) => format!(
            "{}. No move is proved best. The goal is {} away. `slidewise solve --fast` gives \
             a whole short solution.",
            style::WARNING.paint(words(next)),
            away(bound),
        ),
        _ if puzzle.is_solved() => format!("{}.", style::GOOD.paint("Already solved")),
        (Distance::Exact(bound) | Distance::AtLeast(bound), None) => format!(
            "{} No solution was found within the limits. Any would take {}.",
            style::WARNING.paint("There is no move to suggest."),
            away(bound),
        ),
    };
    let mut out = text::echo(puzzle) + &text::paragraph("Hint", verdict);
    if let Some(reason) = hint.stopped {
        out += &text::paragraph("Stopped", format!("Not every distance is exact: {reason}."));
    }
    if hint.distance == Distance::Unsolvable || hint.choices.is_empty() {
        return out;
    }
    out += &text::paragraph("Key", text::legend(puzzle, metric, move_style));
    let repeated = usize::from(move_style == MoveStyle::Words);
    let names = ["Move", "In words"].map(|name| (name, Align::Left)).into_iter().skip(repeated);
    let mut table = Table::new(names.chain([("Distance after it", Align::Right)]));
    for choice in &hint.choices {
        let distance = match choice.distance {
            Distance::Exact(distance) => distance.to_string(),
            Distance::AtLeast(bound) => format!("at least {bound}"),
            Distance::Unsolvable => "unsolvable".to_owned(),
        };
        table.row(&[write(&choice.moves), words(&choice.moves), distance][repeated..]);
    }
    let best = hint.best().map(|best| best.distance);
    let style_of = |row: usize| {
        if best == Some(hint.choices[row].distance) { style::GOOD } else { style::PLAIN }
    };
    format!("{out}\n{}", style::table(&table, style_of))
}
