//! `slidewise corner`.

mod boards;
mod claims;
mod shapes;
mod table;

use std::io::Write;

use slidewise_core::{CornerPuzzle, Puzzle};
use slidewise_search::frontend::CornerClaims;
use slidewise_search::{Engine, Input};

use crate::args::flags::{Flags, LIMITS, SEARCH};
use crate::args::numbers::Numbers;
use crate::args::output::{Format, OutputArgs};
use crate::commands::corner::boards::BoardArgs;
use crate::commands::corner::shapes::ShapedBoards;
use crate::commands::corner::table::CornerTable;
use crate::output::board::puzzle_text;
use crate::output::file::keep_apart;
use crate::output::printer::Printer;
use crate::process::error::{Error, Exit};
use crate::process::{memory, signals};
use crate::session::every::EveryArgs;
use crate::session::long::LongArgs;
use crate::session::start::Session;
use crate::session::trace::TraceArgs;
use crate::terminal::stdout::Stdout;

const EXAMPLES: &str = "\
A marked tile must travel from the top left corner to the bottom right one, among like tiles and \
a few blanks. The exact minimum is set beside the formulas of Suladay, Millendez and Vista (2025).

Examples:
  slidewise corner --rows 5 --cols 5 --blanks 5           one board, with its moves
  slidewise corner --product 24 --difference 2 --blanks 3 the 4×6 board
  slidewise corner --rows 2..8 --cols 2..8 --blanks 1..4  a table
  slidewise corner --side 4 --at 4,4 --at 2,3             blanks on any cells
  slidewise corner --shape triangle --side 2..9           a table for triangles
  slidewise corner --side 5 --blocks 2 --blanks 1..3      two marked tiles
  slidewise corner --side 3 --blanks 2 --blocks           the puzzle as block text

Exit status: 0 all solved, 1 some unsolvable, 2 bad input or usage, 3 some stopped.";

/// Solve the corner-to-corner problem, and judge the published formulas
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("fast", |arg| arg.hide(true)))]
pub(crate) struct Args {
    #[command(flatten)]
    boards: BoardArgs,

    /// How many marked tiles must cross: a number, a range or a list [default: 1]. Without a
    /// value, write each puzzle as block text, and do not solve it
    #[arg(long, value_name = "K", value_parser = Numbers::parse, help_heading = "Board")]
    blocks: Option<Option<Numbers>>,

    #[command(flatten)]
    flags: Flags<{ SEARCH | LIMITS }>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    every: EveryArgs,

    #[command(flatten)]
    trace: TraceArgs,

    #[command(flatten)]
    long: LongArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    let (is_export, marked) = (matches!(args.blocks, Some(None)), args.blocks.flatten());
    let boards = args.boards.resolve()?;
    let shaped = ShapedBoards::new(&boards, marked)?;
    if is_export {
        let OutputArgs { format, columns, steps, .. } = &args.output;
        let shows_results =
            *format != Format::Text || columns.is_some() || *steps || args.output.wants_picture();
        let searches = args.every.is_wanted()
            || args.long.checkpoint.is_some()
            || args.long.mpi
            || args.trace.trace.is_some();
        if shows_results || searches || shaped.is_some() {
            return Err(Error::invalid(
                "--blocks without a number writes a rectangle as block text, and cannot be used with --shape or with options for solving",
            ));
        }
        return write_blocks(boards.puzzles());
    }
    let is_table = shaped.as_ref().map_or(boards.is_range(), ShapedBoards::is_range);
    if is_table && (args.output.steps || args.output.wants_picture()) {
        return Err(Error::invalid("--steps, --html and --svg show one board, not a range"));
    }
    keep_apart(
        &[&args.output.html, &args.output.svg, &args.long.checkpoint, &args.trace.trace],
        &[],
        &args.flags.0,
    )?;
    let Some(mut session) = args.long.join(Session::start(&args.flags.0)?)? else {
        return Ok(Exit::Success);
    };
    if shaped.is_some() {
        // Each of these boards has tables of its own, which are not worth a place on the disk.
        session.engine = Engine::new();
    }
    let inputs = || -> Box<dyn Iterator<Item = Input> + Send> {
        match &shaped {
            Some(shaped) => Box::new(shaped.puzzles().map(Puzzle::from).map(Input::from)),
            None => Box::new(boards.puzzles().map(Puzzle::from).map(Input::from)),
        }
    };
    let until_cancelled = inputs().take_while(|_| !signals::is_cancelled());
    if args.every.is_wanted() {
        return args.every.run(until_cancelled, &session, &args.output);
    }
    let mut printer = Printer::new(&args.output)?;
    let mut table = (is_table && args.output.format == Format::Text).then(CornerTable::default);
    let saved = inputs().take_while(|_| args.long.checkpoint.is_some());
    let saved = memory::hold(saved, &mut session.settings)?;
    let saving = args.long.start_saving(&saved, &mut session)?;
    args.trace.solve_records(until_cancelled, &session, |mut record| {
        let claims = CornerClaims::judge(&mut record, boards.layout(), boards.by_product);
        let claims = claims.expect("every board is a corner puzzle");
        match &mut table {
            Some(table) => table.row(&record, &claims),
            None => printer.print(&record, &claims::remarks(&claims, record.metric)),
        }
    })?;
    saving.finish().and(table.map_or_else(|| printer.finish(), CornerTable::finish))
}

fn write_blocks(puzzles: impl Iterator<Item = CornerPuzzle>) -> Result<Exit, Error> {
    let mut stdout = Stdout::new();
    for puzzle in puzzles {
        let blocks = puzzle.to_blocks().map_err(Error::invalid)?;
        stdout.write_all(puzzle_text(&blocks.into()).as_bytes())?;
    }
    stdout.flush()?;
    Ok(Exit::Success)
}
