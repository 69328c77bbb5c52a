//! How to show results.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use slidewise_search::CsvWriter;

use crate::args::flags::{Flags, MOVES};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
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

/// The values of `--format` up to the `last` that a command has.
pub(crate) fn formats(last: Format) -> impl TypedValueParser<Value = Format> {
    let all = Format::value_variants()[..=last as usize].iter();
    let names = PossibleValuesParser::new(all.filter_map(Format::to_possible_value));
    names.try_map(|name| Format::from_str(&name, true))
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

    #[command(flatten)]
    pub(crate) pictures: PictureArgs,
}

#[derive(clap::Args)]
pub(crate) struct PictureArgs {
    /// Write a self-contained page that animates the moves
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,

    /// Write an animated picture of the moves
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub(crate) svg: Option<PathBuf>,
}

impl PictureArgs {
    /// Whether a picture is asked for, which can show only one puzzle.
    pub(crate) fn is_wanted(&self) -> bool {
        self.html.is_some() || self.svg.is_some()
    }
}
