//! `slidewise verify`.

use serde_json::json;
use slidewise_core::{MoveStyle, Moves};
use slidewise_search::frontend::{GRADE_COLUMNS, VerifyRecord, counted, csv_row, grouped};
use slidewise_search::{Distance, Grade, Outcome, Report};

use crate::args::output::{Format, PictureArgs, formats};
use crate::commands::grade;
use crate::commands::replay::ReplayArgs;
use crate::output::board::Drawing;
use crate::output::file::keep_apart;
use crate::output::pictures::Pictures;
use crate::output::text::{self, paragraph};
use crate::process::error::{Error, Exit};
use crate::session::start::Session;
use crate::terminal::{messages, stdout, style};

const EXAMPLES: &str = "\
Examples:
  slidewise verify '1 2 3/0 4 5' RR                letters move the blank
  slidewise verify '1 2 3/0 4 5' L2 --moves tile   letters move tiles; run lengths work
  slidewise verify '1 2 3/0 4 5' 4 5               tile numbers, also as 4 left, 5 left
  slidewise verify klotski moves.txt --optimal     and how far from the shortest
  slidewise verify answers.csv --format csv        a verdict on each row of puzzle,answer

Exit status: 0 if the moves solve the puzzle, 1 if not, 2 for bad input or usage.";

/// Say whether moves solve a puzzle, or grade a table of answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("moves", |arg| arg.required(false)))]
#[command(mut_arg("html", |arg| arg.requires("moves")), mut_arg("svg", |a| a.requires("moves")))]
pub(crate) struct Args {
    /// Also search for the shortest solution, and say how far from it the moves are
    #[arg(long)]
    optimal: bool,

    /// The column of a table that holds the answers, if several could
    #[arg(long, value_name = "COLUMN", conflicts_with = "moves")]
    answers: Option<String>,

    /// The form of the results
    #[arg(long, default_value = "text", ignore_case = true, value_parser = formats(Format::Csv))]
    format: Format,

    #[command(flatten)]
    pictures: PictureArgs,

    #[command(flatten)]
    replay: ReplayArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    let Args { optimal, answers, format, pictures, replay: args } = args;
    let settings = &args.flags.0;
    if args.moves.is_empty() {
        return grade::run(&args.puzzle, answers.as_deref(), format, settings);
    }
    let inputs = [std::slice::from_ref(&args.puzzle), &args.moves[..]].concat();
    keep_apart(&[&pictures.html, &pictures.svg], &inputs, settings)?;
    let (files, (puzzle, moves)) = (Pictures::prepare(&pictures)?, args.read()?);
    // With one blank, a corner puzzle's moves may be letters too.
    let note = settings.unused_move_style(&puzzle).filter(|_| puzzle.as_blocks().is_some());
    note.into_iter().for_each(messages::note);
    if !optimal && (settings.limits.time.is_some() || settings.limits.threads.is_some()) {
        messages::note("the limits of a search apply only with --optimal");
    }
    let mut record = VerifyRecord::new(puzzle, &moves, settings).map_err(Error::invalid)?;
    if optimal {
        let Session { engine, settings } = Session::start(settings)?;
        record = record.graded(&engine, &settings).map_err(Error::invalid)?;
    }
    stdout::print(match format {
        Format::Text => describe(&record),
        Format::Json => format!("{}\n", json!(record)),
        _ => format!("{GRADE_COLUMNS}\n{}", csv_row(GRADE_COLUMNS, &json!(record))),
    })?;
    let VerifyRecord { puzzle, metric, replay, move_style, .. } = &record;
    if let Some(files) = files {
        let unsolved = if replay.illegal.is_some() { "then an illegal one" } else { "not solved" };
        let end = if replay.is_solved() { "solved" } else { unsolved };
        let title = format!("{}, {end}", counted(record.length(), "move"));
        files.write(puzzle, (&replay.moves, *metric, *move_style), &[], title)?;
    }
    Ok(if replay.is_solved() { Exit::Success } else { Exit::Negative })
}

fn describe(record: &VerifyRecord) -> String {
    let VerifyRecord { puzzle, metric, replay, .. } = record;
    let moves = counted(record.length(), "move");
    let result = match &replay.illegal {
        Some(illegal) => format!("{} {illegal}.", style::BAD.paint("Not solved:")),
        None if replay.is_solved() => style::GOOD.paint(format!("Solved in {moves}.")).to_string(),
        None => {
            let not_solved = style::BAD.paint("Not solved:");
            format!("{not_solved} every move is legal, but the goal is not reached.")
        }
    };
    let mut out = text::echo(puzzle) + &paragraph("Result", result);
    if let Some(other) = replay.solved_by {
        let (subject, option) =
            if other == MoveStyle::Tile { ("a tile", "tile") } else { ("the blank", "blank") };
        let hint = format!("They do solve it if each letter moves {subject}: --moves {option}.");
        out += &paragraph("Note", hint);
    }
    let is_partial = puzzle.as_graph().is_some_and(|graph| graph.goal().contains(&None));
    let met = record.goal_met_at().filter(|&at| is_partial || at < record.length());
    out.extend(met.map(|at| paragraph("Goal", format!("First met at move {}.", grouped(at)))));
    let counts: Vec<_> = record.counts().map(|(m, n)| format!("{m} {}", grouped(n))).collect();
    out += &paragraph("Counts", counts.join(", "));
    out += &paragraph("Key", text::legend(puzzle, *metric, replay.style));
    if let Some(Grade { shortest, left, first_wasted, .. }) = &record.grade {
        out += &paragraph("Fewest", compare(record, shortest));
        let wasted = |at| format!("Move {at} is the first that leads no nearer to the goal.");
        out.extend(first_wasted.map(|at| paragraph("Wasted", wasted(at))));
        if let Distance::Exact(left @ 1..) = left {
            out += &paragraph("Left", format!("The goal is still {} away.", counted(left, "move")));
        }
    }
    if !replay.is_solved() && record.length() > 0 {
        out += &format!(
            "\n{}",
            Drawing::position(&replay.position).captioned(&format!("After {moves}"))
        );
    }
    out
}

fn compare(record: &VerifyRecord, report: &Report<Moves>) -> String {
    let fewest = counted(report.lower_bound, "move");
    match (record.excess(), &report.outcome) {
        (Some(0), _) => format!("{fewest}. This solution is optimal."),
        (Some(excess), _) => format!("{fewest}. This solution has {} more.", grouped(excess)),
        (None, Outcome::Solved(_)) => format!("{fewest}."),
        (None, Outcome::Unsolvable) => text::verdict(&record.puzzle, report),
        (None, Outcome::Stopped(reason)) => {
            format!("At least {fewest}. The search stopped: {reason}.")
        }
    }
}
