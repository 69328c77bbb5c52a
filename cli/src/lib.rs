//! The `slidewise` command: arguments, terminal output and exit codes.
//!
//! The folders are layers, and each uses only those that are declared before it.

mod process;

mod terminal;

mod args;

mod output;

mod input;

mod session;

mod commands;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser};

use crate::commands::Command;
use crate::input::source::shield_puzzle_text;
use crate::process::error::Exit;
use crate::process::signals;
use crate::terminal::{messages, progress};

#[doc(hidden)]
pub use crate::session::start::cache_directory;

const EXAMPLES: &str = "\
Examples:
  slidewise solve '8 6 7/2 5 4/3 0 1'        the shortest solution of one board
  slidewise solve boards.txt --format csv    a batch, one row a board
  slidewise solve klotski --html moves.html  a built-in puzzle, as an animated page
  slidewise play                             play the 15-puzzle in the terminal

Exit status: 0 all solved, 1 some unsolvable, 2 bad input or usage, 3 some stopped.";

/// Shortest solutions for sliding-tile and sliding-block puzzles
#[derive(Parser)]
#[command(name = "slidewise", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command as a process's only job, and returns its exit status. It is for the binary and
/// the Python package, and no part of the stable interface.
#[doc(hidden)]
pub fn run(arguments: impl Iterator<Item = OsString>) -> u8 {
    signals::before_forced_exit(progress::clear_if_idle);
    signals::survive_file_size_limit();
    let cli = Cli::parse_from(shield_puzzle_text(arguments, Cli::command));
    let status = match cli.command.run(Cli::command) {
        Ok(status) => status,
        Err(error) if error.is_closed_pipe() => Exit::Success,
        Err(error) => {
            messages::error(error);
            Exit::Invalid
        }
    };
    progress::clear();
    // Inside another program, nothing else would flush Rust's buffer.
    _ = io::stdout().flush();
    status.into()
}
