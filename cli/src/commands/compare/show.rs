//! The options for the output of `compare`.

use std::path::PathBuf;

use slidewise_search::{CsvWriter, Document, Results};

use crate::args::flags::{Flags, MOVES};
use crate::args::output::{COLUMNS_HELP, Format};
use crate::output::printer::Printer;
use crate::process::error::Error;
use crate::terminal::stdout;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct ShowArgs {
    /// The form of the results
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub(super) format: Form,

    /// Give the tables a row for each length of a shortest solution, and a column for each strategy
    #[arg(long)]
    pub(super) by_depth: bool,

    /// Give just one table: totals, medians or means of each strategy, or one by depth. --plot
    /// then draws branching, expanded, memory or time alone
    #[arg(long, value_name = "TABLE", value_parser = Results::TABLES, conflicts_with = "check_heuristics")]
    pub(super) only: Option<String>,

    /// Do not search: hold each heuristic against the true distances along a shortest solution
    #[arg(long, conflicts_with_all = ["by_depth", "columns", "report", "plot", "repeats"])]
    pub(super) check_heuristics: bool,

    #[arg(long, value_name = "NAMES", help = COLUMNS_HELP, hide_short_help = true)]
    columns: Option<CsvWriter>,

    #[command(flatten)]
    _moves: Flags<MOVES>,

    /// Write a self-contained page with the tables and plots
    #[arg(long, value_name = "FILE")]
    pub(super) report: Option<PathBuf>,

    /// Write the plots of work and time as an .svg picture, or as .png in a build with that feature
    #[arg(long, value_name = "FILE")]
    pub(super) plot: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Form {
    /// Aligned tables
    #[value(alias = "table")]
    Text,
    /// The tables in Markdown
    #[value(alias = "md")]
    Markdown,
    /// The tables in LaTeX, to \input
    #[value(alias = "tex")]
    Latex,
    /// One object a line, for each puzzle and strategy
    Json,
    /// A header, then one row for each puzzle and strategy
    Csv,
}

impl ShowArgs {
    /// What prints each run, unless the format is one of tables.
    pub(super) fn printer(&self) -> Result<Option<Printer>, Error> {
        let format = match self.format {
            Form::Json => Format::Json,
            Form::Csv => Format::Csv,
            Form::Text | Form::Markdown | Form::Latex => Format::Text,
        };
        if (self.by_depth || self.only.is_some() && self.plot.is_none()) && format != Format::Text {
            return Err(Error::invalid(
                "--by-depth and --only are for tables: --format text, markdown or latex",
            ));
        }
        Ok(Some(Printer::plain(format, &self.columns)?).filter(|_| format != Format::Text))
    }

    /// Prints tables, if the format is one of tables.
    pub(super) fn print(&self, document: &Document) -> Result<(), Error> {
        Ok(match self.format {
            Form::Text => stdout::print(document),
            Form::Markdown => stdout::print(document.to_markdown()),
            Form::Latex => stdout::print(document.to_latex()),
            Form::Json | Form::Csv => Ok(()),
        }?)
    }
}
