//! Pieces of the input that remember where they stood.

use std::ops::Deref;

use smol_str::SmolStr;

use crate::base::geometry::MAX_CELLS;
use crate::base::text::excerpt;
use crate::read::error::{ReadError, ReadErrorKind};

/// A regular expression that is compiled on first use. Constants may stand in it between braces.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&std::fmt::format(format_args!($text))).expect("it is valid")
        });
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// The advice that ends a refusal of text that cannot be understood.
pub(crate) const PASTE: &str =
    "paste just the rows of the board and of any goal, as in `1 2/0 3 goal: 1 2/3 0`";

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };
    /// The place of what is not in the text, such as the goal of the options.
    pub(crate) const NOWHERE: Self = Self { line: 0, column: 0 };

    /// The place after a text that starts here.
    pub(crate) fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((above, last)) => {
                let line = self.line.saturating_add(above.split('\n').count() as u32);
                Self { line, column: 1 }.after(last)
            }
            None => self.right(text.chars().count()),
        }
    }

    pub(crate) fn right(self, columns: usize) -> Self {
        Self { column: self.column.saturating_add(columns as u32), ..self }
    }

    pub(crate) fn error(self, cause: impl ToString) -> ReadError {
        ReadError::new(self.line as usize, self.column as usize, cause)
    }

    pub(crate) fn conflict(self, cause: impl ToString) -> ReadError {
        self.error(cause).of_kind(ReadErrorKind::Conflict)
    }

    pub(crate) fn ambiguity(self, cause: impl ToString) -> ReadError {
        self.error(cause).of_kind(ReadErrorKind::Ambiguous)
    }

    pub(crate) fn limit(self, cause: impl ToString) -> ReadError {
        self.error(cause).of_kind(ReadErrorKind::Limit)
    }

    pub(crate) fn too_many_cells(self) -> ReadError {
        self.limit(format!("this board is over the limit of {MAX_CELLS} cells"))
    }
}

/// A cell, a line or a field, and the place of its first character.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    text: SmolStr,
    pub(crate) at: Place,
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}

impl Text {
    #[inline]
    pub(crate) fn new(text: &str, at: Place) -> Self {
        // Most cells are one digit, and need no copying.
        let digit =
            text.as_bytes().first().filter(|_| text.len() == 1).map(|&b| b.wrapping_sub(b'0'));
        let known = digit.and_then(|digit| "0123456789".get(digit.into()..=digit.into()));
        Self { text: known.map_or_else(|| text.into(), SmolStr::new_static), at }
    }

    /// The byte offset of a slice of this text.
    pub(crate) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.as_ptr().addr()
    }

    /// The place of a slice of this text.
    pub(crate) fn place_of(&self, part: &str) -> Place {
        self.at.after(&self[..self.offset_of(part)])
    }

    /// A slice of this text, with its place.
    pub(crate) fn part(&self, part: &str) -> Self {
        Self::new(part, self.place_of(part))
    }

    /// Each character as a cell of its own.
    pub(crate) fn characters(&self) -> impl Iterator<Item = Self> {
        let symbols = self.split_inclusive(|_| true).enumerate();
        symbols.map(|(index, symbol)| Self::new(symbol, self.at.right(index)))
    }

    /// The number of characters.
    pub(crate) fn width(&self) -> usize {
        self.chars().count()
    }
}

/// The refusal of text in which nothing looks like a puzzle.
pub(crate) fn not_a_puzzle(text: &str, at: Place) -> ReadError {
    at.error(format!("{} is not a puzzle", excerpt(text))).of_kind(ReadErrorKind::NoPuzzle)
}
