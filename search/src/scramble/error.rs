//! Why there is no scramble.

use slidewise_algorithms::{Cost, StopReason};
use slidewise_core::{BoardError, Metric, Size};

use crate::puzzles::error::RequestError;

/// Why [`Engine::scramble`](crate::Engine::scramble) gave no position.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum ScrambleError {
    /// The options do not suit the puzzle.
    #[error(transparent)]
    Request(#[from] RequestError),
    /// It is proved that no position is that far from the goal.
    #[error(
        "no position is {distance} moves from the goal: none is more than {most} away in the {metric} metric"
    )]
    TooFar { distance: Cost, most: Cost, metric: Metric },
    /// The search for such a board gave up, though there may be one.
    #[error(
        "found no {size} board that is provably {distance} moves from the goal; \
         the farthest found was {reached} away"
    )]
    NotFound { size: Size, distance: Cost, reached: Cost },
    /// No way is known to prove so great a distance on a board of this size.
    #[error("on a {size} board, distances over {most} in the {metric} metric are out of reach")]
    Unprovable { size: Size, most: Cost, metric: Metric },
    /// No position that the block puzzle can reach is a goal.
    #[error("the puzzle is unsolvable, so none of its positions has a distance")]
    Unsolvable,
    /// Different positions were asked for, and many draws in a row brought no new one.
    #[error("found only {found} different positions; ask for fewer, or do without option `unique`")]
    TooFew { found: usize },
    /// The options ask for something that the puzzle does not have.
    #[error("{0}")]
    Unsuitable(&'static str),
    /// The board is too small to be unsolvable.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A limit was reached first.
    #[error("the scramble stopped because {0}")]
    Stopped(#[from] StopReason),
}
