//! The arguments of the commands that replay moves: `verify` and `shorten`.

use std::ffi::OsString;

use slidewise_core::Puzzle;

use crate::args::flags::{Flags, INPUT, LIMITS, METRIC, MOVES};
use crate::input::puzzles;
use crate::input::whole::whole_text;
use crate::process::error::Error;

#[derive(clap::Args)]
pub(super) struct ReplayArgs {
    /// A file, a puzzle's text, a fixture's name, or - for standard input
    pub(super) puzzle: OsString,

    /// The moves as one argument or several, a file that holds them, or - for standard input
    #[arg(required = true)]
    pub(super) moves: Vec<OsString>,

    #[command(flatten)]
    pub(super) flags: Flags<{ MOVES | INPUT | METRIC | LIMITS }>,
}

impl ReplayArgs {
    /// The puzzle, and the text of the moves.
    pub(super) fn read(&self) -> Result<(Puzzle, String), Error> {
        if self.puzzle == "-" && self.moves == ["-"] {
            return Err(Error::invalid(
                "the puzzle and the moves cannot both come from standard input",
            ));
        }
        let puzzle = puzzles::one(Some(&self.puzzle), &self.flags.0)?;
        let moves = match &self.moves[..] {
            [only] => whole_text(only, "the moves", &self.flags.0)?,
            several => several.join(" ".as_ref()).to_string_lossy().into_owned(),
        };
        Ok((puzzle, moves))
    }
}
