//! Requests that make no sense.

use slidewise_algorithms::storage::sorted::error::ScratchError;
use slidewise_core::{Metric, Size};

use super::table::HeuristicKind;

/// The largest weight of weighted A*.
pub(crate) const MAX_WEIGHT: f64 = 1000.0;

/// Why a request cannot be carried out. Running out of a resource is an outcome, not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum RequestError {
    #[error("the {metric} metric does not apply to {kind}")]
    Metric { metric: Metric, kind: &'static str },
    #[error("the {heuristic} heuristic does not apply to {kind}")]
    Heuristic { heuristic: HeuristicKind, kind: &'static str },
    #[error(
        "the {heuristic} heuristic overestimates in the {metric} metric, where one move shifts \
         several tiles, so it could not prove a solution shortest"
    )]
    Unsound { heuristic: HeuristicKind, metric: Metric },
    #[error("there are no pattern databases for {size} boards in the {metric} metric")]
    NoTables { size: Size, metric: Metric },
    #[error("{0} cannot be combined with {1}")]
    Conflict(String, String),
    #[error("the weight must be from 1 to {MAX_WEIGHT}, not {0}")]
    Weight(f64),
    #[error("{what} is not available for {kind}")]
    Family { what: &'static str, kind: &'static str },
    #[error("{what} needs the cargo feature `{feature}`")]
    Feature { what: &'static str, feature: &'static str },
    #[error("this puzzle is too large to search: {0}")]
    TooLarge(String),
    #[error("the {heuristic} heuristic takes boards of up to {most} rows and columns, not {size}")]
    HeuristicSize { heuristic: HeuristicKind, most: usize, size: Size },
    #[error("the partition does not fit the board: {0}")]
    Partition(String),
    #[error("cannot make levels: {0}")]
    Levels(&'static str),
    #[error(transparent)]
    Scratch(ScratchError),
}
