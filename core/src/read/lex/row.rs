//! A row of cells, which is what every notation of a grid is made of.

use crate::read::keys::StatedShape;
use crate::read::spelling::{
    is_mark, is_minus_one, is_name, is_nearly_compact, is_word, number, without_radix,
};
use crate::read::text::{Place, Text, pattern};

/// What lies between a row and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Link {
    /// A separator within one line or one pair of brackets.
    Joined,
    Line,
    EmptyLine,
    /// The edge of a board that marks its own extent, or a label.
    #[default]
    Edge,
}

/// What a row shows about the shape of its board, should it be the whole board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    List,
    /// `1 0 2 3/` or `[[1,0,2,3]]`.
    OneRow,
    /// `1/0/2/3`.
    OneColumn,
}

/// At least one cell, side by side. An empty field is a cell without text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) cells: Vec<Text>,
    pub(crate) line: Text,
    /// Its text, if every character could be a cell, as in `^|@@` or `|h  i|`.
    pub(crate) spelling: Option<Text>,
    pub(crate) link: Link,
    pub(crate) form: Form,
    /// Whether its board is known to end with it.
    pub(crate) is_last: bool,
    /// Whether its board's bracket is never closed.
    pub(crate) is_cut_off: bool,
    /// The names and numbers that stand beside its board.
    pub(crate) beside: Vec<Text>,
    pub(crate) stated: StatedShape,
}

impl Row {
    pub(crate) fn at(&self) -> Place {
        self.cells[0].at
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &**cell)
    }

    /// The cells that are not empty fields.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.texts().filter(|cell| !cell.is_empty())
    }

    /// Its only cell, which may be a row of one character a cell.
    pub(crate) fn word(&self) -> Option<&Text> {
        self.cells.first().filter(|word| self.cells.len() == 1 && !word.is_empty())
    }

    /// The number of its cells, or of the characters of its only word.
    pub(crate) fn width(&self) -> usize {
        self.word().map_or(self.cells.len(), Text::width)
    }

    /// Its cells, or the characters of its only word.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> + Clone {
        let word = self.word().map(|word| without_radix(word));
        let characters = word.into_iter().flat_map(|word| word.split_inclusive(|_| true));
        characters.chain(self.texts().skip(word.iter().len()))
    }

    /// Whether it has nothing but separators, as an empty row of a spreadsheet does.
    pub(crate) fn is_bare(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether it could be a row of column names.
    pub(crate) fn has_names(&self) -> bool {
        self.filled().nth(1).is_some() && self.filled().all(is_name)
    }

    /// Its one or two numbers, if it could be a line that gives a size or a count.
    pub(crate) fn numbers(&self) -> Option<Vec<i64>> {
        let value = |cell: &str| number(cell).map(i64::from).or(is_minus_one(cell).then_some(-1));
        let is_short = self.filled().nth(2).is_none()
            && (1..7).contains(&self.cells[0].len())
            && !is_nearly_compact(&self.cells[0]);
        let is_plain = is_short && !self.is_last && self.form == Form::List;
        is_plain.then(|| self.filled().map(value).collect())?
    }

    /// Whether it is a comment or a rule such as `#1` or `-----`, unless a grid has room for it.
    pub(crate) fn may_be_comment(&self) -> bool {
        let line = self.line.trim_ascii();
        line.starts_with(['#', '%']) && !self.is_last && self.link != Link::Joined
            || line.len() > 1 && line.chars().all(|symbol| "-=_*~".contains(symbol))
    }

    /// Whether it could be a title or a comment: half of it is words, and no blank or wall shows.
    pub(crate) fn may_be_text(&self) -> bool {
        let is_plain = |cell: &str| !is_mark(cell) || "- 0 x blank empty".contains(cell);
        let is_prose = match self.word() {
            _ if self.is_last || self.link == Link::Joined => false,
            Some(word) if word.width() > 24 || word.contains(['.', '#', '*']) => false,
            Some(word) => {
                is_word(word) || is_name(word) && pattern!(r"^\d+[xX]\d+$").is_match(word)
            }
            None => {
                let words = self.filled().filter(|cell| is_word(cell)).count();
                words > 0 && 2 * words >= self.filled().count() && self.filled().all(is_plain)
            }
        };
        is_prose || self.may_be_comment()
    }

    /// Whether it has just the shape of the other row.
    pub(crate) fn fits(&self, other: &Self) -> bool {
        self.cells.len() == other.cells.len() && self.width() == other.width()
    }

    /// Whether it could be in one grid with the other row, if need be with a slip.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let width = |row: &Self| row.spelling.as_ref().map(Text::width);
        let slip = self.width().abs_diff(other.width());
        match (self.word(), other.word()) {
            (Some(own), Some(word)) if slip > 0 => {
                let has_repeat = own.chars().zip(own.chars().skip(1)).any(|(a, b)| a == b);
                let is_piece = own.width() < word.width() && (has_repeat || own.width() < 3);
                let is_title =
                    number(word).is_some() || pattern!("^[A-Z][^A-Z]{{3,}}$").is_match(own);
                (slip == 1 || is_piece) && !is_title
            }
            (None, None) if other.texts().any(is_word) => slip <= 1,
            (None, None) => slip == 0 && self.filled().count() + 1 >= self.cells.len(),
            _ => self.fits(other) || width(self).is_some() && width(self) == width(other),
        }
    }
}
