//! `slidewise verify`.

use slidewise_core::{MoveStyle, Moves};
use slidewise_search::frontend::{VerifyRecord, counted, grouped};
use slidewise_search::{Outcome, Report};

use crate::args::output::TextOrJson;
use crate::commands::replay::ReplayArgs;
use crate::output::board::Drawing;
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

Exit status: 0 if the moves solve the puzzle, 1 if not, 2 for bad input or usage.";

/// Replay moves, and say whether they solve a puzzle
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Also search for the shortest solution, and say how far from it the moves are
    #[arg(long)]
    optimal: bool,

    #[command(flatten)]
    replay: ReplayArgs,
}

pub(crate) fn run(Args { optimal, replay: args }: Args) -> Result<Exit, Error> {
    let (puzzle, moves) = args.read()?;
    let settings = &args.flags.0;
    // With one blank, a corner puzzle's moves may be letters too.
    settings
        .unused_move_style(&puzzle)
        .filter(|_| puzzle.as_blocks().is_some())
        .into_iter()
        .for_each(messages::note);
    if !optimal && (settings.limits.time.is_some() || settings.limits.threads.is_some()) {
        messages::note("the limits of a search apply only with --optimal");
    }
    let mut record = VerifyRecord::new(puzzle, &moves, settings).map_err(Error::invalid)?;
    if optimal {
        let Session { engine, settings } = Session::start(settings)?;
        record.shortest = Some(engine.solve(&record.puzzle, &settings.search_options())?);
    }
    stdout::print(match args.format {
        TextOrJson::Text => describe(&record),
        TextOrJson::Json => format!("{}\n", serde_json::json!(record)),
    })?;
    Ok(if record.replay.is_solved() { Exit::Success } else { Exit::Negative })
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
    let counts: Vec<_> = record.counts().map(|(m, n)| format!("{m} {}", grouped(n))).collect();
    out += &paragraph("Counts", counts.join(", "));
    out += &paragraph("Key", text::legend(puzzle, *metric, replay.style));
    out.extend(record.shortest.iter().map(|report| paragraph("Fewest", compare(record, report))));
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
