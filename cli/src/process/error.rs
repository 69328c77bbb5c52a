//! How a command ends.

use std::path::PathBuf;
use std::{fmt, io};

use slidewise_search::RequestError;
use slidewise_search::frontend::Status;

/// The exit status. Of several, the greatest is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    /// 0.
    #[default]
    Success,
    /// 1: the answer is no. A puzzle is unsolvable, or a check failed.
    Negative,
    /// 3: a limit or a signal came before the answer.
    Stopped,
    /// 2: bad input or usage.
    Invalid,
    /// 4: the strategies of `compare` contradict each other.
    Contradiction,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Success,
            Status::Unsolvable => Self::Negative,
            Status::Stopped => Self::Stopped,
            Status::Invalid => Self::Invalid,
        }
    }
}

impl From<Exit> for u8 {
    fn from(status: Exit) -> Self {
        match status {
            Exit::Success => 0,
            Exit::Negative => 1,
            Exit::Invalid => 2,
            Exit::Stopped => 3,
            Exit::Contradiction => 4,
        }
    }
}

/// What ends a command with a message and exit status 2.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Request(#[from] RequestError),
    #[error("cannot {action} {}: {source}", .path.display())]
    File { action: &'static str, path: PathBuf, source: io::Error },
    /// A bare I/O error is taken to come from standard output.
    #[error("cannot write the results: {0}")]
    Output(#[from] io::Error),
}

impl Error {
    /// Bad input or usage.
    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::Invalid(message.to_string())
    }

    /// For `map_err`: "cannot `action` `path`".
    pub(crate) fn file(
        action: &'static str,
        path: impl Into<PathBuf>,
    ) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File { action, path: path.into(), source }
    }

    /// Whether the reader of the results has gone, which is no fault.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}
