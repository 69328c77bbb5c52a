//! What is wrong with a written move.

use std::ops::Range;

use crate::base::text::excerpt;
use crate::puzzles::illegal::IllegalMove;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("is illegal: {0}")]
    Illegal(#[from] IllegalMove),
    #[error("cannot be read: {0}")]
    Unreadable(&'static str),
}

/// A written move that cannot be read, or cannot be made.
///
/// It displays as ``move 3, `U` at line 1, column 3, is illegal: it leads off the board``.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}, {written} at line {line}, column {column}, {fault}", subject(*.number))]
pub struct MoveError {
    number: usize,
    line: usize,
    column: usize,
    written: String,
    fault: Fault,
}

fn subject(number: usize) -> String {
    if number == 0 { "the answer".into() } else { format!("move {number}") }
}

impl MoveError {
    pub(crate) fn new(text: &str, span: Range<usize>, number: usize, fault: Fault) -> Self {
        let before = text[..span.start].split('\n');
        let column = before.clone().next_back().map_or(0, |line| line.chars().count()) + 1;
        Self { number, line: before.count(), column, written: excerpt(&text[span]), fault }
    }

    /// Which move it is, counted from 1 as written: `R2` is one. It is 0 for a whole answer.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The line on which it is written, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column at which it starts, in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The rule that it breaks, or `None` if it could not be read.
    pub fn illegal(&self) -> Option<&IllegalMove> {
        if let Fault::Illegal(cause) = &self.fault { Some(cause) } else { None }
    }
}
