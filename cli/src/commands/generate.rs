//! `slidewise generate`.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use slidewise_core::Sheet;
use slidewise_search::frontend::{counted, grouped, hardest_record, level_record};
use slidewise_search::{Generator, Level, Levels};

use crate::args::flags::{Flags, INPUT, LIMITS, METRIC, MOVES};
use crate::args::numbers::{new_seed, parse_range};
use crate::args::output::{Format, PictureArgs, formats};
use crate::input::puzzles;
use crate::output::{file, pictures::quoted, text};
use crate::process::error::{Error, Exit};
use crate::session::start::Session;
use crate::terminal::{messages, stdout};

const EXAMPLES: &str = "\
Examples:
  slidewise generate rush-hour --moves 5..35 --count 12 --html sheet.html
  slidewise generate rush-hour --rows 7 --walls 1..2 --move-style signed --format json
  slidewise generate pennant --moves 40 --pieces 9   the board, goal and kinds of piece of a puzzle
  slidewise generate klotski --hardest               every layout, and the ten hardest

Exit status: 0 done, 1 proved impossible, 2 bad input or usage, 3 stopped or not found.";

/// Make levels of Rush Hour, Klotski or any block puzzle, graded by their fewest moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("rows", |arg| arg.help("The rows of rush-hour [default: 6]")))]
#[command(mut_arg("cols", |arg| arg.help("The columns of rush-hour [default: 6]")))]
#[command(mut_arg("time-limit", |arg| arg.help("Stop after this long in all, such as 10s or 5min")))]
#[command(mut_arg("node-limit", |arg| arg.help("Stop after expanding this many states in all")))]
#[command(mut_arg("move_style", |arg| arg.long("move-style")))]
#[command(mut_arg("html", |arg| arg.help("Write a page to print, with the solutions apart")))]
#[command(mut_arg("svg", |arg| arg.help("Write the same as one picture")))]
pub(crate) struct Args {
    /// rush-hour, klotski, or a block puzzle: a file, its text, a fixture's name, or -
    game: OsString,

    /// The fewest moves, or a range over which to spread the levels [default: 10..20]
    #[arg(long, value_name = "RANGE", value_parser = open_range)]
    moves: Option<RangeInclusive<u32>>,

    /// How many levels to make [default: 1, and 10 with --hardest]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// The seed, from 0 to 18446744073709551615 [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The number of pieces, or a range [default: any]
    #[arg(long, value_name = "RANGE", value_parser = open_range)]
    pieces: Option<RangeInclusive<u32>>,

    /// The number of walls to add, or a range [default: 0]
    #[arg(long, value_name = "RANGE", value_parser = open_range)]
    walls: Option<RangeInclusive<u32>>,

    /// Go through every layout: count the levels of each length, and give the hardest
    #[arg(long)]
    hardest: bool,

    #[command(flatten)]
    flags: Flags<{ INPUT | METRIC | LIMITS }>,

    /// The form of the levels
    #[arg(long, default_value = "text", ignore_case = true, value_parser = formats(Format::Json))]
    format: Format,

    #[command(flatten)]
    _style: Flags<MOVES>,

    #[command(flatten)]
    sheets: PictureArgs,
}

/// A range that may lack its end, as `36..` does.
fn open_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    parse_range(&if text.ends_with("..") { format!("{text}{}", u32::MAX) } else { text.into() })
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    let (flags, PictureArgs { html, svg }) = (&args.flags.0, &args.sheets);
    let mut wish = match flags.named_generator(&args.game.to_string_lossy()) {
        Some(named) => named?,
        None => Generator::new(puzzles::one(Some(&args.game), flags)?),
    };
    (wish.moves, wish.pieces, wish.walls) = (args.moves, args.pieces, args.walls);
    (wish.count, wish.hardest) = (args.count, args.hardest);
    wish.seed = args.seed.unwrap_or_else(new_seed);
    file::keep_apart(&[html, svg], std::slice::from_ref(&args.game), flags)?;
    let [html, svg] = [html, svg].map(|path| path.as_deref().map(file::prepare).transpose());
    let files = [(html?, Sheet::html as fn(&Sheet) -> String), (svg?, Sheet::svg)];

    let Session { engine, settings } = Session::start(flags)?;
    let (made, style) = (engine.generate(&wish, &settings.search_options())?, settings.move_style);
    let mut sheet = Sheet { title: counted(made.levels.len(), "level"), ..Sheet::default() };
    let is_json = args.format == Format::Json;
    let mut out = if is_json { String::new() } else { summary(&made) };
    for level @ Level { id, puzzle, metric, .. } in &made.levels {
        let solution = puzzle.write_moves(&level.solution, *metric, style);
        let (length, states) = (counted(level.length, "move"), counted(level.states, "position"));
        out += &match is_json {
            true => format!("{}\n", level_record(level, &settings)),
            false => format!("; {length}, {states}, id {id:016x}\n; {solution}\n{puzzle}\n\n"),
        };
        sheet.legend = quoted(&text::legend(puzzle, *metric, style));
        sheet.puzzles.push((puzzle.clone(), length, solution));
    }
    let whole = (is_json && wish.hardest).then(|| hardest_record(&made, &settings));
    stdout::print(whole.map_or(out, |record| format!("{record}\n")))?;
    if let Some(level) = made.levels.first() {
        for (file, draw) in files.iter().filter_map(|(file, draw)| Some((file.as_ref()?, draw))) {
            file::write(file, &draw(&sheet))?;
            messages::note(format!("wrote {}", file.path().display()));
        }
        let unused = settings.unused_move_style(&level.puzzle);
        unused.iter().for_each(|note| messages::note(note.replace("--moves", "--move-style")));
        if args.seed.is_none() && made.counts.is_empty() {
            messages::note(format_args!("--seed {} gives these levels again", wish.seed));
        }
    }
    let Some(shortfall) = made.shortfall else { return Ok(Exit::Success) };
    messages::note(format_args!("made {}; {shortfall}", sheet.title));
    Ok(if shortfall.is_proved() { Exit::Negative } else { Exit::Stopped })
}

/// The counts of the hardest levels. They are comments, so that `solve` can read the output.
fn summary(made: &Levels) -> String {
    let census = made.census.map(|all| all.map(grouped)).map(|[layouts, sets, largest]| {
        format!("; Layouts: {layouts}. Connected sets: {sets}, the largest of {largest}.\n")
    });
    let line = |&(length, count)| format!("; Length {length}: {}\n", counted(count, "level"));
    let text: String = census.into_iter().chain(made.counts.iter().map(line)).collect();
    if text.is_empty() { text } else { text + "\n" }
}
