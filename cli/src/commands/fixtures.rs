//! `slidewise fixtures`.

use slidewise_core::Fixture;
use slidewise_search::frontend::{Align, Table};

use crate::output::board::puzzle_text;
use crate::process::error::{Error, Exit};
use crate::terminal::{stdout, style};

const EXAMPLES: &str = "\
Examples:
  slidewise fixtures          list them
  slidewise fixtures klotski  print one, to copy and change
  slidewise solve klotski     a name works wherever a puzzle is asked for";

/// List the built-in puzzles, or print one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The fixture to print
    name: Option<String>,
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    let Some(name) = args.name else {
        let mut table = Table::new([("Name", Align::Left), ("Description", Align::Left)]);
        for fixture in Fixture::all() {
            table.row([fixture.name(), fixture.description()]);
        }
        stdout::print(style::table(&table, |_| style::PLAIN))?;
        return Ok(Exit::Success);
    };
    let fixture = Fixture::named(&name).ok_or_else(|| {
        Error::invalid(format!("there is no fixture `{name}`; `slidewise fixtures` lists them"))
    })?;
    stdout::print(fixture.puzzles().iter().map(puzzle_text).collect::<String>())?;
    Ok(Exit::Success)
}
