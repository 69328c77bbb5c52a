//! How to show results.

use std::path::PathBuf;

use slidewise_search::CsvWriter;

use crate::args::flags::{Flags, MOVES};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
    /// A header, then one row a puzzle
    Csv,
    /// One number a puzzle: -1 if unsolvable, ? if stopped or invalid
    Length,
}

/// `--format` for the commands whose results are no solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TextOrJson {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
}

pub(crate) const COLUMNS_HELP: &str =
    "The fields of --format csv, in order, such as id,length,moves [default: all]";

/// The output options of `solve`.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// The form of the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) format: Format,

    #[arg(long, value_name = "NAMES", help = COLUMNS_HELP, hide_short_help = true)]
    pub(crate) columns: Option<CsvWriter>,

    #[command(flatten)]
    _moves: Flags<MOVES>,

    /// Show the position after every move
    #[arg(long)]
    pub(crate) steps: bool,

    /// Write a self-contained page that animates the solution
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,

    /// Write an animated picture of the solution
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub(crate) svg: Option<PathBuf>,
}

impl OutputArgs {
    /// Whether a picture is asked for, which can show only one puzzle.
    pub(crate) fn wants_picture(&self) -> bool {
        self.html.is_some() || self.svg.is_some()
    }
}
