//! What is made.

use slidewise_algorithms::StopReason;
use slidewise_core::{Metric, Moves, Puzzle};

/// A block puzzle of a proved length.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// A hash of the puzzle, which labels and mirroring do not change.
    pub id: u64,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The fewest moves.
    pub length: u32,
    /// What counts as one move.
    pub metric: Metric,
    /// A shortest solution.
    pub solution: Moves,
    /// The positions that can be reached.
    pub states: u64,
    /// The id of its connected set.
    pub(super) set: u64,
}

/// What [`Engine::generate`](crate::Engine::generate) made.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Levels {
    /// The easiest first, or the hardest first if those were asked for.
    pub levels: Vec<Level>,
    /// Why these are not all that was asked for.
    pub shortfall: Option<Shortfall>,
    /// For the hardest, each length with its number of levels, longest first.
    pub counts: Vec<(u32, u64)>,
    /// The layouts, the connected sets and the layouts of the largest, if all were counted.
    pub census: Option<[u64; 3]>,
}

/// Why a request was not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Shortfall {
    #[error("it is proved that there is no other level of length {0}")]
    Impossible(u32),
    #[error("it is proved that no connected set has a hardest level of such a length")]
    NoSet,
    #[error("found no other level of length {0}, but it is not proved that there is none")]
    NotFound(u32),
    #[error("the board has too many layouts, so it is not proved that there are no harder ones")]
    Sampled,
    #[error("the search stopped because {0}, so it is not proved that there are no others")]
    Stopped(#[from] StopReason),
}

impl Shortfall {
    /// Whether it is proved that the request cannot be met.
    pub fn is_proved(self) -> bool {
        matches!(self, Self::Impossible(_) | Self::NoSet)
    }
}
