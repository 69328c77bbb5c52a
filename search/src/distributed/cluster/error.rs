//! Why a process cannot join.

/// Why a process cannot take part in an MPI job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// MPI could not be started, or was started before in this process.
    #[error("MPI cannot be started in this process")]
    Start,
    /// This rank runs another version than rank 0.
    #[error("rank {0} runs another version of slidewise")]
    Version(usize),
}
