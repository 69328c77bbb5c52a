//! `slidewise explore`.

use std::ffi::OsString;

use slidewise_core::{Metric, Puzzle};
use slidewise_search::Census;
use slidewise_search::frontend::{Align, ExploreRecord, Table, counted, grouped};

use crate::args::flags::{Flags, INPUT, LIMITS, METRIC};
use crate::args::output::{Format, formats};
use crate::input::puzzles;
use crate::output::board::Drawing;
use crate::output::text;
use crate::process::error::{Error, Exit};
use crate::session::long::ScratchArgs;
use crate::session::start::Session;
use crate::terminal::{stdout, style};

const EXAMPLES: &str = "\
Examples:
  slidewise explore --rows 3 --cols 3                every board of the 8-puzzle
  slidewise explore --rows 3 --cols 4 --metric line  240 million boards, in 51 MB
  slidewise explore klotski --hardest 3              every position that Klotski can reach
  slidewise explore puzzle.txt --scratch layers      on disk, if it outgrows the memory

Exit status: 0 explored, 1 explored but unsolvable, 2 bad input or usage, 3 stopped.";

/// Count the positions at each distance from the goal, and show the hardest
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file, a puzzle's text, a fixture's name, or - for standard input. Without one, --rows and
    /// --cols give the size of a tile board
    input: Option<OsString>,

    #[command(flatten)]
    flags: Flags<{ INPUT | METRIC | LIMITS }>,

    /// Show at most this many of the hardest positions
    #[arg(long, value_name = "N", default_value_t = 10, help_heading = "Output")]
    hardest: usize,

    /// The form of the results
    #[arg(long, default_value = "text", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = formats(Format::Json))]
    format: Format,

    #[command(flatten)]
    scratch: ScratchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    let puzzle = puzzles::one_or_solved(args.input.as_ref(), &args.flags.0)?;
    let mut session = Session::start(&args.flags.0)?;
    args.scratch.open(&mut session)?;
    let record = ExploreRecord::new(&session.engine, &puzzle, args.hardest, &session.settings)?;
    stdout::print(match (&record.result, args.format) {
        (_, Format::Json) => format!("{}\n", serde_json::json!(record)),
        (Ok(census), _) => describe(&puzzle, record.metric, census),
        (Err(reason), _) => {
            let stopped = style::WARNING.paint("Stopped:");
            let verdict = format!("{stopped} {reason} before every position was visited.");
            text::echo(&puzzle) + &text::paragraph("Result", verdict)
        }
    })?;
    Ok(record.status().into())
}

fn describe(puzzle: &Puzzle, metric: Metric, census: &Census) -> String {
    let reachable = format!("{} can be reached", counted(census.states, "position"));
    let mut out = text::echo(puzzle);
    let Some((&hardest, nearer)) = census.histogram.split_last() else {
        let verdict =
            format!("{} {reachable}, and none is a goal.", style::BAD.paint("Unsolvable."));
        return out + &text::paragraph("Result", verdict);
    };
    let farthest = counted(nearer.len(), "move");
    let verdict =
        format!("{reachable}. None is more than {farthest} from the goal (metric `{metric}`).");
    out += &text::paragraph("Result", verdict);
    out += &text::paragraph("Work", text::work(&census.stats));

    let mut table = Table::new([("Distance", Align::Right), ("Positions", Align::Right)]);
    for (distance, count) in census.histogram.iter().enumerate() {
        table.row([distance.to_string(), grouped(count)]);
    }
    out += &format!("\n{}", style::table(&table, |_| style::PLAIN));
    if !census.hardest.is_empty() {
        let heading = format!("Hardest: {} of {}", census.hardest.len(), grouped(hardest));
        out += &format!("\n{}\n{}", style::BOLD.paint(heading), gallery(&census.hardest));
    }
    out
}

/// Tile boards one a line, ready to paste, and block positions side by side.
fn gallery(positions: &[Puzzle]) -> String {
    let (mut lines, mut rows) = (String::new(), Vec::<Drawing>::new());
    for position in positions {
        match (position, rows.last_mut()) {
            (Puzzle::Tiles(puzzle), _) => lines += &format!("{}\n", puzzle.board()),
            (_, None) => rows.push(Drawing::position(position)),
            (_, Some(row)) => {
                let overflow = row.try_append(Drawing::position(position)).err();
                rows.extend(overflow);
            }
        }
    }
    rows.iter().fold(lines, |out, row| format!("{out}\n{row}"))
}
