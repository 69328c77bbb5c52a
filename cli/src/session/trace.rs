//! `--trace`, which `solve` and `corner` share.

use std::path::PathBuf;

use slidewise_search::frontend::{counted, grouped};
use slidewise_search::{Input, Record, Trace};

use crate::output::file;
use crate::process::error::Error;
use crate::session::start::Session;
use crate::terminal::messages;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct TraceArgs {
    /// Write each expansion with its g, h and f: as JSON lines, or to a .dot or .gv file as a
    /// Graphviz search tree. It stops at a million unless --node-limit is given
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    #[arg(conflicts_with_all = ["all", "count", "fast", "checkpoint", "mpi"])]
    pub(crate) trace: Option<PathBuf>,
}

impl TraceArgs {
    /// Solves the inputs. With a trace, there must be just one.
    pub(crate) fn solve_records(
        &self,
        mut inputs: impl Iterator<Item = Input> + Send,
        Session { engine, settings }: &Session,
        mut emit: impl FnMut(Record) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let Some(path) = &self.trace else { return engine.solve_records(inputs, settings, emit) };
        let extension = file::extension(path);
        if ["svg", "png", "pdf"].contains(&extension.as_str()) {
            return Err(Error::invalid(format!(
                "--trace writes no .{extension}; name a .dot file, and draw that with Graphviz: \
                 dot -T{extension} -O FILE"
            )));
        }
        let Some(input) = inputs.next() else { return Ok(()) };
        if input.puzzle().is_none() {
            return emit(engine.solve_record(input, settings));
        } else if inputs.next().is_some() {
            return Err(Error::invalid("--trace follows one puzzle; give just one"));
        }
        let is_tree = matches!(extension.as_str(), "dot" | "gv");
        let trace = if is_tree { Trace::graphviz } else { Trace::json_lines }(file::open(path)?);
        input.puzzle().inspect(|puzzle| trace.name_moves(puzzle));
        let mut settings = settings.clone();
        settings.limits = trace.watch(settings.limits);

        let record = engine.solve_record(input, &settings);
        if let Some(((puzzle, metric), solution)) = record.subject().zip(record.solution()) {
            trace.mark_solution(puzzle, &solution.moves, metric);
        }
        let finished = trace.finish();
        emit(record)?;
        match finished.map_err(Error::file("write", path))? {
            (_, 0) => messages::note("the trace is empty, as no state was expanded"),
            (written, all) if written < all => messages::note(format_args!(
                "the tree shows the first {} of {}; JSON lines hold them all",
                grouped(written),
                counted(all, "expansion"),
            )),
            _ => {}
        }
        Ok(())
    }
}
