//! `slidewise scramble`.

use std::ffi::OsString;
use std::io::Write;
use std::ops::RangeInclusive;

use slidewise_core::{Goal, Puzzle, ReadOptions};
use slidewise_search::frontend::{parse_count, scramble_record};
use slidewise_search::{ScrambleError, Scrambler, StopReason};

use crate::args::flags::{Flags, INPUT, LIMITS, METRIC, TABLES};
use crate::args::numbers::{new_seed, parse_range};
use crate::args::output::{Format, formats};
use crate::input::puzzles;
use crate::output::board::puzzle_text;
use crate::process::error::{Error, Exit};
use crate::process::{memory, signals};
use crate::session::start::Session;
use crate::terminal::messages;
use crate::terminal::stdout::Stdout;

const EXAMPLES: &str = "\
Examples:
  slidewise scramble --rows 4 --cols 4                      a random solvable board
  slidewise scramble --rows 3 --cols 3 --count 5 --seed 1   the same five boards, always
  slidewise scramble --rows 4 --cols 4 --distance 30        exactly 30 moves from the goal
  slidewise scramble --rows 3 --cols 3 --distance 10..20 --count 110 --unique
  slidewise scramble --rows 4 --cols 4 --unsolvable
  slidewise scramble --rows 4 --cols 4 --goal fringe        just the top row and left column count
  slidewise scramble klotski --distance 20                  a position of a block puzzle
  slidewise scramble --rows 3 --cols 3 --count 1000 | slidewise solve --format json

Exit status: 0 done, 2 bad usage or no such position, 3 stopped.";

const TABLES_HELP: &str =
    "The size of the pattern databases that prove a distance; the positions stay the same";

/// Make random positions, the same ones for the same seed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("rows", |arg| arg.help("The number of rows")))]
#[command(mut_arg("cols", |arg| arg.help("The number of columns")))]
#[command(mut_arg("tables", |arg| arg.help(TABLES_HELP)))]
pub(crate) struct Args {
    /// A puzzle to scramble, instead of --rows and --cols: a file, its text, a fixture's name, or -
    input: Option<OsString>,

    /// How many positions to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count)]
    count: u64,

    /// The seed, from 0 to 18446744073709551615 [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The exact number of moves of the shortest solution, or a range such as 10..20 over which
    /// to spread the positions evenly [default: any, uniformly]
    #[arg(long, value_name = "D", value_parser = parse_range::<u32>)]
    distance: Option<RangeInclusive<u32>>,

    /// Make no position twice
    #[arg(long)]
    unique: bool,

    /// Make tile boards that cannot be solved
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,

    #[command(flatten)]
    flags: Flags<{ INPUT | METRIC | TABLES | LIMITS }>,

    /// The form of the positions; json includes the goal and the distance
    #[arg(long, default_value = "text", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = formats(Format::Json))]
    format: Format,
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    if args.input.is_none() && !puzzles::describes_a_board(&args.flags.0) {
        return Err(Error::invalid("give --rows and --cols, or a puzzle"));
    }
    let subject = puzzles::one_or_solved(args.input.as_ref(), &args.flags.0)?;
    let Session { engine, mut settings } = Session::start(&args.flags.0)?;
    if args.unique {
        let bytes = args.count.saturating_mul(32);
        memory::set_aside(bytes, "remembering the positions", &mut settings)?;
    }
    if args.input.is_none() && settings.reading != ReadOptions::new() {
        messages::note("no puzzle is read, so --notation, --pairs and --target do not apply");
    }
    if args.distance.is_none() && settings.metric().is_some() {
        messages::note("--metric applies only with --distance");
    }
    let options = settings.search_options();
    let seed = args.seed.unwrap_or_else(new_seed);
    let scrambler = Scrambler::new(subject, seed).count(args.count).unsolvable(args.unsolvable);
    let scrambler =
        args.distance.into_iter().fold(scrambler.unique(args.unique), Scrambler::distance);
    let mut stdout = Stdout::new();
    for (index, position) in scrambler.with_distances(&engine, &options).enumerate() {
        let position =
            if signals::is_cancelled() { Err(StopReason::Cancelled.into()) } else { position };
        if let (0, Ok((position, _)), Format::Text) = (index, &position, args.format) {
            note_goal(position);
        }
        if index == 0 && args.seed.is_none() && position.is_ok() {
            messages::note(format_args!("--seed {seed} gives these positions again"));
        }
        match (position, args.format) {
            (Ok(position), Format::Json) => {
                writeln!(stdout, "{}", scramble_record(&position, &settings))?
            }
            (Ok((Puzzle::Tiles(puzzle), _)), _) => writeln!(stdout, "{}", puzzle.board())?,
            (Ok((position, _)), _) => write!(stdout, "{}", puzzle_text(&position))?,
            (Err(error @ ScrambleError::Stopped(_)), _) => {
                stdout.flush()?;
                messages::note(error);
                return Ok(Exit::Stopped);
            }
            (Err(error), _) => {
                stdout.flush()?;
                return Err(Error::invalid(error));
            }
        }
    }
    stdout.flush()?;
    Ok(Exit::Success)
}

/// A board's text does not hold its goal, and `solve` would assume `last`.
fn note_goal(position: &Puzzle) {
    let Some(board) = position.as_tiles().map(|puzzle| puzzle.goal()) else { return };
    let goal = match board.standard_goal() {
        Some(Goal::Last) => return,
        Some(goal) => goal.to_string(),
        None if board.size().area() <= 36 => format!("'{board}'"),
        None => "and the same board".to_owned(),
    };
    messages::note(format_args!(
        "these lines do not hold their goal: solve them with --goal {goal}, or scramble with --format json"
    ));
}
