//! What the caller knows about the text.

use std::fmt;

use crate::base::spelling::OptionSpelling;
use crate::puzzles::any::Family;
use crate::puzzles::tiles::goal::Goal;

/// A way of writing puzzles down. Naming one settles text that could be read in several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Recognised from the text.
    #[default]
    Auto,
    /// Numbered tiles, in any form.
    Tiles,
    /// Numbered tiles, one board a line, after an index and perhaps before a length.
    IndexFirst,
    /// Numbered tiles, one board a line, after its side or its rows and columns.
    SizeFirst,
    /// Numbered tiles, one board a line, before a length.
    LengthLast,
    /// A letter grid of blocks.
    Blocks,
    /// Fogleman's Rush Hour strings and database lines.
    RushHour,
    /// The Klotski common code, such as `1A9BF0C00`.
    CommonCode,
    /// A GNOME Klotski level.
    Gnome,
    /// Klotski with a digit for each cell: 4 big, 2 upright, 3 flat, 1 single, 0 empty.
    ShapeDigits,
}

impl Notation {
    /// Every notation.
    pub const ALL: &'static [Self] = &[
        Self::Auto,
        Self::Tiles,
        Self::IndexFirst,
        Self::SizeFirst,
        Self::LengthLast,
        Self::Blocks,
        Self::RushHour,
        Self::CommonCode,
        Self::Gnome,
        Self::ShapeDigits,
    ];

    /// Its name on a command line, such as `rush-hour`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Tiles => "tiles",
            Self::IndexFirst => "index-first",
            Self::SizeFirst => "size-first",
            Self::LengthLast => "length-last",
            Self::Blocks => "blocks",
            Self::RushHour => "rush-hour",
            Self::CommonCode => "common-code",
            Self::Gnome => "gnome",
            Self::ShapeDigits => "shape-digits",
        }
    }

    /// The notation with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|notation| notation.name() == name)
    }

    /// The family that it writes down; none for `Auto`.
    pub(crate) fn family(self) -> Option<Family> {
        match self {
            Self::Auto => None,
            Self::Tiles | Self::IndexFirst | Self::SizeFirst | Self::LengthLast => {
                Some(Family::Tiles)
            }
            _ => Some(Family::Blocks),
        }
    }

    /// Whether text may be read in the `other` notation.
    pub(crate) fn admits(self, other: Self) -> bool {
        self == Self::Auto || self == other
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the caller knows about the text. Whatever is set here must fit it, or reading fails.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(crate) goal: Option<Goal>,
    pub(crate) rows: Option<usize>,
    pub(crate) cols: Option<usize>,
    pub(crate) notation: Notation,
    pub(crate) pairs: bool,
    pub(crate) target: Option<char>,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) spelling: OptionSpelling,
}

impl ReadOptions {
    /// Options that leave everything to the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// The goal of every board that brings none; without it, [`Goal::Last`].
    ///
    /// Set it only when the user did: a puzzle that brings another goal is then refused.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// The number of rows, which gives a flat list its shape.
    #[must_use]
    pub fn rows(self, rows: usize) -> Self {
        Self { rows: Some(rows), ..self }
    }

    /// The number of columns, which gives a flat list its shape.
    #[must_use]
    pub fn cols(self, cols: usize) -> Self {
        Self { cols: Some(cols), ..self }
    }

    /// The notation in which the text is written.
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Whether every second board is the goal of the one before it.
    #[must_use]
    pub fn pairs(self, pairs: bool) -> Self {
        Self { pairs, ..self }
    }

    /// The piece that must escape, where a Rush Hour or Klotski board leaves that unclear.
    #[must_use]
    pub fn target(self, piece: char) -> Self {
        Self { target: Some(piece), ..self }
    }

    /// The most bytes that reading may hold at once, by a generous estimate; 8 MiB are always
    /// allowed. An input that needs more ends in an error of [that kind](crate::ReadErrorKind::Memory).
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// How notes and errors spell the options that they mention.
    #[must_use]
    pub fn spelling(self, spelling: OptionSpelling) -> Self {
        Self { spelling, ..self }
    }
}
