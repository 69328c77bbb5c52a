//! The outcome of a request, in one word.

use slidewise_algorithms::Outcome;

/// How a request ends. They are ordered so that the greatest of a batch is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// There is an answer.
    Solved,
    /// It is proved that there is no solution.
    Unsolvable,
    /// A limit or a cancellation came before the answer.
    Stopped,
    /// The puzzle could not be read, or the options do not suit it.
    Invalid,
}

impl Status {
    /// The value of the field `status`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped => "stopped",
            Self::Invalid => "invalid",
        }
    }
}

impl<M> From<&Outcome<M>> for Status {
    fn from(outcome: &Outcome<M>) -> Self {
        match outcome {
            Outcome::Solved(_) => Self::Solved,
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Stopped(_) => Self::Stopped,
        }
    }
}
