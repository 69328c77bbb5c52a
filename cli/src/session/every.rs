//! `--all` and `--count`, which `solve` and `corner` share.

use slidewise_search::Input;
use slidewise_search::frontend::{Status, count_record, counted, list_records};

use crate::args::output::{Format, OutputArgs};
use crate::output::printer::Printer;
use crate::process::error::{Error, Exit};
use crate::session::start::Session;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct EveryArgs {
    /// List every shortest solution, as it is found
    #[arg(long, conflicts_with_all = ["count", "steps", "html", "svg", "scratch"], hide_short_help = true)]
    all: bool,

    /// Count the shortest solutions
    #[arg(long, conflicts_with = "scratch", hide_short_help = true)]
    count: bool,
}

impl EveryArgs {
    pub(crate) fn is_wanted(&self) -> bool {
        self.all || self.count
    }

    pub(crate) fn run(
        &self,
        inputs: impl Iterator<Item = Input>,
        Session { engine, settings }: &Session,
        output: &OutputArgs,
    ) -> Result<Exit, Error> {
        if output.format == Format::Length {
            return Err(Error::invalid(
                "--format length has no place for --all or --count; try csv",
            ));
        }
        let mut printer = Printer::new(output)?;
        for input in inputs {
            let (record, count) = if self.all {
                list_records(engine, input, settings, |record| printer.print_listed(&record))?
            } else {
                count_record(engine, input, settings)
            };
            let solutions = counted(count, "shortest solution");
            let remark = match record.status() {
                Status::Solved => Some(format!("Exactly {solutions}.")),
                Status::Stopped => Some(format!("{solutions} found before the stop.")),
                Status::Unsolvable | Status::Invalid => None,
            };
            printer.print(&record, remark.map(|text| ("Count", text)).as_slice())?;
        }
        printer.finish()
    }
}
