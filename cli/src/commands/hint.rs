//! `slidewise hint`.

use std::ffi::OsString;
use std::io::Write;

use slidewise_core::{Metric, MoveStyle, Puzzle};
use slidewise_search::frontend::{Align, HintRecord, Table, counted, grouped};
use slidewise_search::{Distance, Hint};

use crate::args::flags::{Flags, INPUT, LIMITS, MOVES, SEARCH};
use crate::args::output::TextOrJson;
use crate::input::puzzles;
use crate::output::text;
use crate::process::error::{Error, Exit};
use crate::process::signals;
use crate::session::start::Session;
use crate::terminal::stdout::Stdout;
use crate::terminal::{messages, style};

const EXAMPLES: &str = "\
Examples:
  slidewise hint '4 1 2/5 0 3'                  the best move, and the distance after each move
  slidewise hint '4 1 2/5 0 3' --moves numbers  name the tile to slide
  slidewise hint klotski --metric step          a block puzzle, one cell a move
  slidewise hint boards.txt --format json       one object a position

Exit status: 0 all answered, 1 some unsolvable, 2 bad input or usage, 3 some stopped.";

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
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Output")]
    format: TextOrJson,

    #[command(flatten, next_help_heading = "Output")]
    _moves: Flags<MOVES>,
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    let Session { engine, settings } = Session::start(&args.flags.0)?;
    let (mut stdout, mut exit, mut separator) = (Stdout::new(), Exit::Success, "");
    for input in puzzles::all(&args.inputs, &settings)? {
        let record = HintRecord::new(&engine, input, &settings);
        exit = exit.max(record.status().into());
        if args.format == TextOrJson::Json {
            writeln!(stdout, "{}", serde_json::json!(record))?;
        } else if let (Ok(puzzle), Ok((hint, metric))) = (&record.input.puzzle, &record.result) {
            write!(stdout, "{separator}{}", describe(puzzle, hint, *metric, record.move_style))?;
            separator = "\n";
        }
        stdout.flush()?;
        record.input.notes.iter().for_each(messages::note);
        if let Err(error) = &record.result {
            messages::error(record.input.locate(error));
        }
    }
    Ok(if signals::is_cancelled() { exit.max(Exit::Stopped) } else { exit })
}

fn describe(puzzle: &Puzzle, hint: &Hint, metric: Metric, move_style: MoveStyle) -> String {
    let write = |moves| puzzle.write_moves(moves, metric, move_style);
    let away = |bound| match hint.upper_bound {
        Some(most) if hint.is_proved || most == bound => counted(most, "move"),
        Some(most) => format!("between {} and {}", grouped(bound), counted(most, "move")),
        None => format!("at least {}", counted(bound, "move")),
    };
    let verdict = match (hint.distance, &hint.next_move) {
        (Distance::Unsolvable, _) => text::unsolvable(puzzle),
        (Distance::Exact(bound) | Distance::AtLeast(bound), Some(next)) if hint.is_proved => {
            format!("Play {}. The goal is {} away.", style::GOOD.paint(write(next)), away(bound))
        }
        (Distance::Exact(bound) | Distance::AtLeast(bound), Some(next)) => format!(
            "Play {}. No move is proved best. The goal is {} away. `slidewise solve --fast` gives \
             a whole short solution.",
            style::WARNING.paint(write(next)),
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
    let mut table = Table::new([("Move", Align::Left), ("Distance after it", Align::Right)]);
    for choice in &hint.choices {
        let distance = match choice.distance {
            Distance::Exact(distance) => distance.to_string(),
            Distance::AtLeast(bound) => format!("at least {bound}"),
            Distance::Unsolvable => "unsolvable".to_owned(),
        };
        table.row([write(&choice.moves), distance]);
    }
    let best = hint.best().map(|best| best.distance);
    let style_of = |row: usize| {
        if best == Some(hint.choices[row].distance) { style::GOOD } else { style::PLAIN }
    };
    format!("{out}\n{}", style::table(&table, style_of))
}
