//! `slidewise tables`.

use std::path::Path;

use clap::builder::PossibleValuesParser;
use slidewise_search::frontend::{self, Align, Table, TableFile, counted, printable};
use slidewise_search::{DiskStore, Tier};

use crate::args::flags::{Flags, LIMITS, METRIC};
use crate::input::puzzles;
use crate::process::error::{Error, Exit};
use crate::session::start::{Session, cache_directory};
use crate::terminal::{messages, stdout, style};

const EXAMPLES: &str = "\
Examples:
  slidewise tables list
  slidewise tables build --tables large             ahead of a long batch of 15-puzzles
  slidewise tables build --rows 3 --cols 5 --goal first
  slidewise tables verify
  slidewise tables clear

The cache is $SLIDEWISE_CACHE_DIR, or else a folder in the platform's cache.
`solve` builds what it needs by itself.";

/// List, build, check or delete the cached pattern databases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the cached tables
    #[command(after_help = "Examples:\n  slidewise tables list")]
    List,
    /// Build the tables for one shape and goal now
    #[command(after_help = "Examples:\n  slidewise tables build --tables large\n  \
        slidewise tables build --rows 3 --cols 5 --goal first")]
    Build(Box<BuildArgs>),
    /// Check every cached table; exit status 1 if one is damaged
    #[command(after_help = "Examples:\n  slidewise tables verify")]
    Verify,
    /// Delete the cached tables, and nothing else
    #[command(after_help = "Examples:\n  slidewise tables clear")]
    Clear,
}

#[derive(clap::Args)]
struct BuildArgs {
    /// The number of rows [default: the goal's, the number of columns, or 4]
    #[arg(long, value_name = "N")]
    rows: Option<usize>,

    /// The number of columns [default: the goal's, the number of rows, or 4]
    #[arg(long, value_name = "N")]
    cols: Option<usize>,

    /// last, first, snail, or a board
    #[arg(long, default_value = "last", allow_hyphen_values = true)]
    goal: String,

    /// The size of the tables
    #[arg(long, visible_alias = "tier", default_value = "small", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(tiers()))]
    tables: String,

    #[command(flatten)]
    flags: Flags<{ METRIC | LIMITS }>,
}

fn tiers() -> impl Iterator<Item = &'static str> {
    Tier::ALL.iter().filter(|&&tier| tier != Tier::default()).map(|tier| tier.name())
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    let directory = cache_directory().ok_or_else(|| {
        Error::invalid("there is no cache folder on this system; set SLIDEWISE_CACHE_DIR")
    })?;
    let cache = Cache(DiskStore::new(directory));
    match args.action {
        Action::List => cache.list(),
        Action::Build(args) => cache.build(*args),
        Action::Verify => cache.verify(),
        Action::Clear => cache.clear(),
    }
}

struct Cache(DiskStore);

impl Cache {
    fn files(&self) -> Result<Vec<TableFile>, Error> {
        self.0.list().map_err(Error::file("read", self.0.directory()))
    }

    /// `3 tables (11.2 MiB) in /home/me/.cache/slidewise`.
    fn summary(&self, files: &[TableFile]) -> String {
        let bytes = frontend::bytes(files.iter().map(|file| file.bytes).sum());
        let directory = printable(&self.0.directory().to_string_lossy());
        format!("{} ({bytes}) in {directory}", counted(files.len(), "table"))
    }

    fn list(&self) -> Result<Exit, Error> {
        let files = self.files()?;
        if !files.is_empty() {
            let mut table = Table::new([("Table", Align::Left), ("Size", Align::Right)]);
            for file in &files {
                table.row([printable(&file.name), frontend::bytes(file.bytes)]);
            }
            stdout::print(style::table(&table, |_| style::PLAIN) + "\n")?;
        }
        stdout::print(format_args!("{}\n", self.summary(&files)))?;
        Ok(Exit::Success)
    }

    fn build(&self, args: BuildArgs) -> Result<Exit, Error> {
        let (Flags(mut settings), tier) = (args.flags, args.tables.to_lowercase());
        (settings.goal, settings.rows, settings.cols) = (Some(args.goal), args.rows, args.cols);
        settings.set("tables", &tier).map_err(Error::invalid)?;
        let goal = puzzles::goal_board(&settings)?;
        // A solve gets by without its cache, but here the cache is the whole point.
        check_writable(self.0.directory())?;
        let Session { engine, settings } = Session::start(&settings)?;
        match engine.build_tables(&goal, &settings.search_options())? {
            Ok(stats) => {
                let (size, time) = (goal.size(), frontend::duration(stats.table_time));
                stdout::print(format_args!(
                    "The {tier} tables for {size} are ready ({time}).\n\n"
                ))?;
                self.list()
            }
            Err(reason) => {
                messages::note(format!("stopped: {reason}"));
                Ok(Exit::Stopped)
            }
        }
    }

    fn verify(&self) -> Result<Exit, Error> {
        let (files, mut damaged) = (self.files()?, 0);
        for file in &files {
            let name = printable(&file.name);
            stdout::print(match self.0.verify(file) {
                Ok(()) => format!("{}       {name}\n", style::GOOD.paint("ok")),
                Err(error) => {
                    damaged += 1;
                    format!("{}  {name}: {error}\n", style::BAD.paint("damaged"))
                }
            })?;
        }
        stdout::print(format_args!("Checked {}: {damaged} damaged\n", self.summary(&files)))?;
        if damaged == 0 {
            return Ok(Exit::Success);
        }
        messages::note("a damaged table is never used, and is built again when it is next needed");
        Ok(Exit::Negative)
    }

    fn clear(&self) -> Result<Exit, Error> {
        let files = self.0.clear().map_err(Error::file("clear", self.0.directory()))?;
        stdout::print(format_args!("Deleted {}\n", self.summary(&files)))?;
        Ok(Exit::Success)
    }
}

fn check_writable(directory: &Path) -> Result<(), Error> {
    let probe = std::fs::create_dir_all(directory).and_then(|()| tempfile::tempfile_in(directory));
    probe.map(drop).map_err(Error::file("write to", directory))
}
