//! The options and the first steps that `solve` and `corner` share.

use std::ffi::OsString;

use slidewise_search::Settings;

use super::every::EveryArgs;
use super::long::LongArgs;
use super::start::Session;
use super::trace::TraceArgs;
use crate::args::output::{OutputArgs, PictureArgs};
use crate::output::file::keep_apart;
use crate::process::error::Error;

#[derive(clap::Args)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    pub(crate) output: OutputArgs,

    #[command(flatten)]
    pub(crate) every: EveryArgs,

    #[command(flatten)]
    pub(crate) trace: TraceArgs,

    #[command(flatten)]
    pub(crate) long: LongArgs,
}

impl SolveArgs {
    /// Checks the output files, and starts the session. An MPI rank other than the first gets none.
    pub(crate) fn start(
        &self,
        inputs: &[OsString],
        given: &Settings,
    ) -> Result<Option<Session>, Error> {
        let Self { output, trace, long, .. } = self;
        let PictureArgs { html, svg } = &output.pictures;
        keep_apart(&[html, svg, &long.checkpoint, &trace.trace], inputs, given)?;
        long.join(Session::start(given)?)
    }
}
