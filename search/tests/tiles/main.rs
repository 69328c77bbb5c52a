//! Numbered tiles, from the heuristics to the engine, checked against a plain search.

mod agreement;
mod batches;
#[cfg(feature = "files")]
mod cache;
#[cfg(feature = "files")]
mod checkpoints;
mod heuristics;
mod limits;
mod numbered;
mod oracle;
mod recursive;
mod reference;
mod signature;
