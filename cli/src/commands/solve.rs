//! `slidewise solve`.

use std::ffi::OsString;

use crate::args::flags::{Flags, INPUT, LIMITS, METHOD, SEARCH};
use crate::input::puzzles;
use crate::output::pictures::Pictures;
use crate::output::printer::Printer;
use crate::process::error::{Error, Exit};
use crate::process::{memory, signals};
use crate::session::solving::SolveArgs;

const EXAMPLES: &str = "\
Examples:
  slidewise solve '8 6 7/2 5 4/3 0 1'                   one board; 0 is the blank
  slidewise solve '[[4,1,2],[5,0,3]]' --format length   just the number of moves
  slidewise solve boards.txt --goal first --format csv  a batch, with the blank first
  slidewise solve klotski --html klotski.html           a built-in puzzle, animated
  slidewise solve fifteen --method rows --moves words   in stages that a person can learn
  slidewise scramble --rows 20 --cols 20 | slidewise solve --fast
  slidewise solve hard.txt --checkpoint hard.checkpoint  a search that can be resumed

Exit status: 0 all solved, 1 some unsolvable, 2 bad input or usage, 3 some stopped.";

const NO_STAGES: [&str; 6] = ["all", "count", "trace", "checkpoint", "scratch", "mpi"];

/// Find the shortest solution of each puzzle
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("method", |arg| arg.conflicts_with_all(NO_STAGES)))]
pub(crate) struct Args {
    /// A file, a puzzle's text, a fixture's name, or - for standard input (the default)
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    #[command(flatten)]
    flags: Flags<{ INPUT | SEARCH | METHOD | LIMITS }>,

    #[command(flatten)]
    solving: SolveArgs,
}

pub(crate) fn run(Args { inputs, flags, solving: args }: Args) -> Result<Exit, Error> {
    let Some(mut session) = args.start(&inputs, &flags.0)? else { return Ok(Exit::Success) };
    let mut rest = puzzles::all(&inputs, &session.settings)?;
    // A checkpoint must know its whole batch, and a picture that there is just one puzzle.
    let ahead = match (args.long.checkpoint.is_some(), args.output.pictures.is_wanted()) {
        (true, _) => usize::MAX,
        (false, true) => 2,
        (false, false) => 0,
    };
    let first = memory::hold(rest.by_ref().take(ahead), &mut session.settings)?;
    if signals::is_cancelled() {
        return Ok(Exit::Stopped);
    }
    if args.output.pictures.is_wanted() {
        Pictures::check(&first)?;
    }
    if args.every.is_wanted() {
        return args.every.run(first.into_iter().chain(rest), &session, &args.output);
    }
    let mut printer = Printer::new(&args.output)?;
    let saving = args.long.start_saving(&first, &mut session)?;
    let inputs = first.into_iter().chain(rest);
    args.trace.solve_records(inputs, &session, |record| printer.print(&record, &[]))?;
    saving.finish()?;
    printer.finish()
}
