//! Why text is no puzzle.

use crate::base::spelling::OptionSpelling;

pub(crate) type Result<T> = std::result::Result<T, ReadError>;

/// The kind of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// Nothing in the text looks like a puzzle.
    NoPuzzle,
    /// A puzzle is there, but something in it is wrong.
    Invalid,
    /// The text has several valid readings. The message names the option that settles it.
    Ambiguous,
    /// The puzzle contradicts the [options](crate::ReadOptions).
    Conflict,
    /// The input is over a limit.
    Limit,
    /// The input failed, or is not text.
    Unreadable,
    /// Reading on would pass the [memory limit](crate::ReadOptions::memory_limit).
    Memory,
}

/// Why text is no puzzle, and where. It displays as `line 2, column 5: cause`.
///
/// Whatever it quotes from the input is short and free of control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct ReadError {
    kind: ReadErrorKind,
    line: usize,
    column: usize,
    cause: String,
}

impl ReadError {
    pub(crate) fn new(line: usize, column: usize, cause: impl ToString) -> Self {
        Self { kind: ReadErrorKind::Invalid, line, column, cause: cause.to_string() }
    }

    pub(crate) fn of_kind(self, kind: ReadErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn adding(mut self, advice: &str) -> Self {
        self.cause.push_str(advice);
        self
    }

    pub(crate) fn spelled(self, spelling: OptionSpelling) -> Self {
        Self { cause: spelling.apply(&self.cause), ..self }
    }

    /// The kind of fault.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of the fault, in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}
