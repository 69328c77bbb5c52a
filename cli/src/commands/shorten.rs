//! `slidewise shorten`.

use slidewise_core::{Moves, Puzzle};
use slidewise_search::Shortened;
use slidewise_search::frontend::{Align, ShortenRecord, Table, counted, grouped};

use crate::args::output::TextOrJson;
use crate::commands::replay::ReplayArgs;
use crate::output::text::{self, paragraph};
use crate::process::error::{Error, Exit};
use crate::session::start::Session;
use crate::terminal::{stdout, style};

const EXAMPLES: &str = "\
Examples:
  slidewise shorten '1 2 3/0 4 5' RUDR                     where the moves were lost
  slidewise shorten board.txt moves.txt --metric line      as speed-solvers count
  slidewise shorten board.txt moves.txt --time-limit 10s   work on it for longer

Exit status: 0 if the moves solve the puzzle, 2 if they do not, or for bad input or usage.";

/// How much of the moves of a stretch the table shows.
const SHOWN_CHARACTERS: usize = 24;

/// Shorten a solution, and show where its moves were lost
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    replay: ReplayArgs,
}

pub(crate) fn run(Args { replay: args }: Args) -> Result<Exit, Error> {
    let (puzzle, moves) = args.read()?;
    let Session { engine, settings } = Session::start(&args.flags.0)?;
    let record = ShortenRecord::new(&engine, puzzle, &moves, &settings).map_err(Error::invalid)?;
    stdout::print(match args.format {
        TextOrJson::Text => describe(&record),
        TextOrJson::Json => format!("{}\n", serde_json::json!(record)),
    })?;
    Ok(Exit::Success)
}

fn describe(record: &ShortenRecord) -> String {
    let ShortenRecord { puzzle, metric, move_style, shortened, .. } = record;
    let write = |from: &Puzzle, moves: &Moves| from.write_moves(moves, *metric, *move_style);
    let mut out = text::echo(puzzle) + &paragraph("Result", verdict(shortened));
    if shortened.solution.length > 0 {
        out += &paragraph("Moves", write(puzzle, &shortened.solution.moves));
    }
    out += &paragraph("Key", text::legend(puzzle, *metric, *move_style));
    out.extend(losses(shortened).map(|losses| paragraph("Lost", losses)));
    if shortened.stretches.is_empty() {
        return out;
    }
    let numbers = ["Moves", "Made", "Fewest"].map(|name| (name, Align::Right));
    let mut table =
        Table::new(numbers.into_iter().chain([("Played", Align::Left), ("Shorter", Align::Left)]));
    for stretch in &shortened.stretches {
        let (first, last) = (stretch.start + 1, stretch.start + stretch.length as usize);
        table.row([
            format!("{first}-{last}"),
            stretch.length.to_string(),
            stretch.fewest.to_string(),
            abridged(write(&stretch.position, &stretch.made)),
            match stretch.fewest {
                0 => "(no moves)".to_owned(),
                _ => abridged(write(&stretch.position, &stretch.shortest)),
            },
        ]);
    }
    format!("{out}\n{}", style::table(&table, |_| style::PLAIN))
}

fn abridged(moves: String) -> String {
    match moves.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}...", moves[..end].trim_end()),
        None => moves,
    }
}

fn verdict(shortened: &Shortened) -> String {
    let (before, after) = (shortened.original_length, counted(shortened.solution.length, "move"));
    let found = match (shortened.solution.length < before, shortened.solution.is_optimal()) {
        (true, _) => style::GOOD.paint(format!("Shortened from {} to {after}", grouped(before))),
        (false, true) => style::GOOD.paint(format!("The solution has {after}")),
        (false, false) => {
            style::WARNING.paint(format!("Nothing shorter was found than its {after}"))
        }
    };
    if shortened.solution.is_optimal() {
        return format!("{found}, the fewest possible.");
    }
    let bound = counted(shortened.lower_bound, "move");
    format!("{found}, not necessarily the fewest. At least {bound} are needed.")
}

fn losses(shortened: &Shortened) -> Option<String> {
    let saved = shortened.original_length - shortened.solution.length;
    let local: u32 =
        shortened.stretches.iter().map(|stretch| stretch.length - stretch.fewest).sum();
    let in_stretches = format!("{} in the stretches below", counted(local, "move"));
    let elsewhere = format!("{} by the choice of way as a whole", counted(saved - local, "move"));
    match (local, saved - local) {
        (0, 0) => None,
        (_, 0) => Some(format!("{in_stretches}.")),
        (0, _) => Some(format!("{elsewhere}.")),
        _ => Some(format!("{in_stretches}, and {elsewhere}.")),
    }
}
