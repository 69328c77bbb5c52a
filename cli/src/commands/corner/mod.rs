//! `slidewise corner`.

mod boards;
mod claims;
mod table;

use std::io::Write;

use slidewise_search::frontend::CornerClaims;
use slidewise_search::{Engine, Input};

use crate::args::flags::{Flags, LIMITS, SEARCH};
use crate::args::output::{Format, OutputArgs};
use crate::commands::corner::boards::{BoardArgs, Boards};
use crate::commands::corner::table::CornerTable;
use crate::output::board::puzzle_text;
use crate::output::printer::Printer;
use crate::process::error::{Error, Exit};
use crate::process::{memory, signals};
use crate::session::solving::SolveArgs;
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

    #[command(flatten)]
    flags: Flags<{ SEARCH | LIMITS }>,

    #[command(flatten)]
    solving: SolveArgs,
}

pub(crate) fn run(Args { boards, flags, solving: args }: Args) -> Result<Exit, Error> {
    let (is_export, boards) = (boards.is_export(), boards.resolve()?);
    if is_export {
        return write_blocks(&boards, &args);
    }
    let is_table = boards.is_range();
    if is_table && (args.output.steps || args.output.pictures.is_wanted()) {
        return Err(Error::invalid("--steps, --html and --svg show one board, not a range"));
    }
    let Some(mut session) = args.start(&[], &flags.0)? else { return Ok(Exit::Success) };
    if boards.are_graphs() {
        // Each of these boards has tables of its own, which are not worth a place on the disk.
        session.engine = Engine::new();
    }
    let inputs = || boards.puzzles().map(Input::from);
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

/// Writes each board as block text, for `--blocks` without a number.
fn write_blocks(boards: &Boards, args: &SolveArgs) -> Result<Exit, Error> {
    let SolveArgs { output: OutputArgs { format, columns, steps, pictures, .. }, long, .. } = args;
    let shows = *format != Format::Text || columns.is_some() || *steps || pictures.is_wanted();
    let is_long = long.checkpoint.is_some() || long.mpi;
    if shows
        || is_long
        || args.every.is_wanted()
        || args.trace.trace.is_some()
        || boards.are_graphs()
    {
        return Err(Error::invalid(
            "--blocks without a number writes a rectangle as block text, and cannot be used with \
             --shape or with options for solving",
        ));
    }
    let mut stdout = Stdout::new();
    for puzzle in boards.puzzles() {
        let blocks = puzzle.as_corner().expect("it is no graph").to_blocks();
        stdout.write_all(puzzle_text(&blocks.map_err(Error::invalid)?.into()).as_bytes())?;
    }
    stdout.flush()?;
    Ok(Exit::Success)
}
