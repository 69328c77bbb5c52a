//! Searches that outgrow one process: checkpoints, MPI and scratch files.

#[cfg(feature = "files")]
pub(crate) mod checkpoint;
#[cfg(feature = "mpi")]
pub(crate) mod cluster;
#[cfg(feature = "files")]
mod scratch;
