//! `slidewise shorten`.

use slidewise_core::{Moves, Puzzle, Stage};
use slidewise_search::frontend::{Align, ShortenRecord, Table, counted, grouped};
use slidewise_search::{Shortened, StageReview};

use crate::args::flags::{Flags, METHOD};
use crate::args::output::{Format, formats};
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

const METHOD_HELP: &str = "The stages to look for [default: those that the moves follow]";
/// How much of the moves of a stretch the table shows.
const SHOWN_CHARACTERS: usize = 24;

/// Shorten a solution, and show where its moves were lost
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("method", |arg| arg.help(METHOD_HELP)))]
pub(crate) struct Args {
    #[command(flatten)]
    replay: ReplayArgs,

    #[command(flatten)]
    _method: Flags<METHOD>,

    /// The form of the result
    #[arg(long, default_value = "text", ignore_case = true, value_parser = formats(Format::Json))]
    format: Format,
}

pub(crate) fn run(Args { replay: args, format, .. }: Args) -> Result<Exit, Error> {
    let (puzzle, moves) = args.read()?;
    let Session { engine, settings } = Session::start(&args.flags.0)?;
    let record = ShortenRecord::new(&engine, puzzle, &moves, &settings).map_err(Error::invalid)?;
    stdout::print(match format {
        Format::Text => describe(&record),
        _ => format!("{}\n", serde_json::json!(record)),
    })?;
    Ok(Exit::Success)
}

fn describe(record: &ShortenRecord) -> String {
    let ShortenRecord { puzzle, metric, move_style, shortened, review, .. } = record;
    let write = |from: &Puzzle, moves: &Moves| from.write_moves(moves, *metric, *move_style);
    let mut out = text::echo(puzzle) + &paragraph("Result", verdict(shortened));
    if shortened.solution.length > 0 {
        out += &paragraph("Moves", write(puzzle, &shortened.solution.moves));
    }
    out += &paragraph("Key", text::legend(puzzle, *metric, *move_style));
    out.extend(losses(shortened, review).map(|losses| paragraph("Lost", losses)));
    if let Some(StageReview { method, stages, .. }) = review {
        let rows = stages.iter().map(|(Stage { subgoal, start, position, length, .. }, way)| {
            let fewest = way.count(*metric);
            let shorter = if fewest < *length { write(position, way) } else { String::new() };
            ([*start, *length, fewest], [subgoal.name.clone(), shorter])
        });
        out += &table(&format!("Stage, by {}", method.name()), rows);
    }
    let rows = shortened.stretches.iter().map(|stretch| {
        let [made, way] = [&stretch.made, &stretch.shortest].map(|m| write(&stretch.position, m));
        let way = if stretch.fewest == 0 { "(no moves)".to_owned() } else { abridged(way) };
        ([stretch.start, stretch.length as usize, stretch.fewest as usize], [abridged(made), way])
    });
    if shortened.stretches.is_empty() { out } else { out + &table("Played", rows) }
}

/// Each row has the moves before it, its own and the fewest; what it is, and a shorter way.
fn table(what: &str, rows: impl Iterator<Item = ([usize; 3], [String; 2])>) -> String {
    let numbers = ["Moves", "Made", "Fewest"].map(|name| (name, Align::Right)).into_iter();
    let mut table = Table::new(numbers.chain([(what, Align::Left), ("Shorter", Align::Left)]));
    for ([start, made, fewest], [what, way]) in rows {
        let span = format!("{}-{}", start + 1, start + made);
        table.row([span, made.to_string(), fewest.to_string(), what, way]);
    }
    format!("\n{}", style::table(&table, |_| style::PLAIN))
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

fn losses(shortened: &Shortened, review: &Option<StageReview>) -> Option<String> {
    let saved = shortened.original_length - shortened.solution.length;
    if let Some(lost) = review.as_ref().map(|review| review.lost).filter(|&n| n <= saved as usize) {
        let (within, rest) = (counted(lost, "move"), grouped(saved as usize - lost));
        return Some(format!("{within} within the stages below, and {rest} by solving in stages."));
    }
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
