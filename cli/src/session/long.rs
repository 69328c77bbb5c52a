//! Checkpoints, scratch files and MPI.

use std::path::{Path, PathBuf};
use std::time::Duration;

use slidewise_search::frontend::{parse_bytes, parse_duration};
use slidewise_search::{Checkpoint, CheckpointError, Input, Scratch};

use crate::process::error::Error;
use crate::process::memory;
use crate::session::start::Session;

#[derive(clap::Args)]
#[command(next_help_heading = "Long searches")]
pub(crate) struct LongArgs {
    /// Save progress in FILE, and resume from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "count"], hide_short_help = true)]
    pub(crate) checkpoint: Option<PathBuf>,

    /// How often to save the checkpoint
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    #[arg(default_value = "30s", requires = "checkpoint", hide_short_help = true)]
    checkpoint_every: Duration,

    #[command(flatten)]
    scratch: ScratchArgs,

    /// Share the work among the ranks of an MPI job; needs a build with the feature `mpi`
    #[arg(long, conflicts_with_all = ["all", "count"], hide_short_help = true)]
    pub(crate) mpi: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Long searches")]
pub(crate) struct ScratchArgs {
    /// Keep the layers of a large breadth-first search in DIR, and resume from there
    #[arg(long, value_name = "DIR", hide_short_help = true)]
    scratch: Option<PathBuf>,

    /// The most that the scratch files may take, such as 40GB [default: what the disk has]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, requires = "scratch", hide_short_help = true)]
    disk_limit: Option<u64>,
}

impl ScratchArgs {
    /// Gives the session the scratch directory, if there is one.
    pub(crate) fn open(&self, session: &mut Session) -> Result<(), Error> {
        if let Some(directory) = &self.scratch {
            let scratch = Scratch::open(directory, self.disk_limit).map_err(Error::invalid)?;
            session.settings.options = session.settings.options.clone().scratch(&scratch);
        }
        Ok(())
    }
}

impl LongArgs {
    /// Opens the scratch directory and joins the MPI job, if there are any. Every rank but the first
    /// works until the job is done, and then has no session left.
    pub(crate) fn join(&self, mut session: Session) -> Result<Option<Session>, Error> {
        if !self.mpi {
            refuse_to_run_on_every_rank()?;
        }
        self.scratch.open(&mut session)?;
        if self.mpi { join_cluster(session) } else { Ok(Some(session)) }
    }

    /// Puts the session under the checkpoint, if there is one. It belongs to exactly these puzzles.
    pub(crate) fn start_saving(
        &self,
        inputs: &[Input],
        session: &mut Session,
    ) -> Result<Saving<'_>, Error> {
        let Some(path) = &self.checkpoint else { return Ok(Saving(None)) };
        let (puzzles, settings) = (inputs.iter().filter_map(Input::puzzle), &mut session.settings);
        let checkpoint =
            Checkpoint::open(path, self.checkpoint_every, puzzles, &settings.search_options())
                .map_err(|error| unusable(path, &error))?;
        memory::set_aside(checkpoint.memory(), "the checkpoint", settings)?;
        settings.options = settings.options.clone().checkpoint(&checkpoint);
        Ok(Saving(Some((path, checkpoint))))
    }
}

/// An open checkpoint, or none. Dropping it saves too, but cannot report an error.
pub(crate) struct Saving<'a>(Option<(&'a Path, Checkpoint)>);

impl Saving<'_> {
    pub(crate) fn finish(self) -> Result<(), Error> {
        let Some((path, checkpoint)) = self.0 else { return Ok(()) };
        checkpoint.close().map_err(|error| unusable(path, &error))
    }
}

/// Without `--mpi`, each rank of a job would do all the work, and write to the same files.
fn refuse_to_run_on_every_rank() -> Result<(), Error> {
    for variable in ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE"] {
        if let Ok(Ok(ranks @ 2..)) = std::env::var(variable).map(|size| size.parse::<u32>()) {
            return Err(Error::invalid(format!(
                "this is one of {ranks} MPI ranks: add --mpi to share the work, or unset {variable} \
                 if each rank has work of its own"
            )));
        }
    }
    Ok(())
}

fn unusable(path: &Path, error: &CheckpointError) -> Error {
    Error::invalid(format!("cannot use the checkpoint {}: {error}", path.display()))
}

#[cfg(feature = "mpi")]
fn join_cluster(mut session: Session) -> Result<Option<Session>, Error> {
    use slidewise_search::{Cluster, DiskStore, Engine};

    if let Some(directory) = crate::session::start::cache_directory() {
        #[expect(unsafe_code)]
        // SAFETY: the cache directory is this program's own, and it only ever replaces a table.
        let store = unsafe { DiskStore::new(directory).shared() };
        session.engine = Engine::with_store(store);
    }
    let cluster = Cluster::join(&session.engine, &session.settings.search_options())
        .map_err(Error::invalid)?;
    let Some(cluster) = cluster else { return Ok(None) };
    session.settings.options = session.settings.options.cluster(&cluster);
    Ok(Some(session))
}

#[cfg(not(feature = "mpi"))]
fn join_cluster(_: Session) -> Result<Option<Session>, Error> {
    Err(Error::invalid(
        "--mpi needs a build with MPI: add `--features mpi` to the `cargo install` command",
    ))
}
