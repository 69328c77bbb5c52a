//! Sharing searches among the ranks of an MPI job.
//!
//! Rank 0 leads: it runs the engine as one process would, and every thread of another rank is one
//! more worker in its pool. A unit counts as finished only when its findings have come back, so a
//! rank that dies can delay an answer, but never falsify one.
//!
//! A large breadth-first search is the exception: all ranks run it in lockstep, and a hash
//! partitions the states among them.

pub(crate) mod error;
pub(crate) mod leader;
pub(crate) mod mailbox;
pub(crate) mod message;
pub(crate) mod outbox;
pub(crate) mod ranks;
pub(crate) mod worker;

use std::sync::Arc;

use self::leader::Leader;
use self::outbox::Outbox;
use crate::distributed::cluster::error::ClusterError;
use crate::engine::Engine;
use crate::engine::options::Options;

/// The other ranks of an MPI job, as rank 0 sees them. They end when this, and all options that it
/// was given to, are dropped.
///
/// ```no_run
/// use slidewise_search::{Cluster, DiskStore, Engine, Options};
///
/// // SAFETY: no other program writes to this directory.
/// let engine = Engine::with_store(unsafe { DiskStore::new("tables").shared() });
/// let options = Options::new();
/// if let Some(cluster) = Cluster::join(&engine, &options)? {
///     let report = engine.solve(&"8 6 7/2 5 4/3 0 1".parse()?, &options.cluster(&cluster))?;
///     println!("{:?}", report.length());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Cluster(Arc<Leader>);

impl Cluster {
    /// Joins the job; every rank calls this once. Rank 0 gets the cluster at once. The others work
    /// for it, with `engine` and the limits and scratch space of `options`, and get `None` when it is done.
    pub fn join(engine: &Engine, options: &Options) -> Result<Option<Self>, ClusterError> {
        let (outbox, inbox) = Outbox::start()?;
        if outbox.rank == 0 {
            return Ok(Some(Self(Arc::new(Leader::gather(outbox, inbox)?))));
        }
        worker::serve(&outbox, &inbox, engine, options);
        Ok(None)
    }
}

impl Options {
    /// Shares the boards of a batch, the subtrees of IDA* on a hard tile board, and the states of a
    /// large breadth-first search with the other ranks of `cluster`. The moves do not depend on the
    /// number of ranks.
    pub fn cluster(self, cluster: &Cluster) -> Self {
        Self { remote: Some(Arc::clone(&cluster.0) as _), ..self }
    }
}
