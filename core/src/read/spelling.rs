//! How the content of one cell is spelled: as a number, as a mark, or as a word.

use crate::read::keys::is_one_of;

/// The cell of a place that aligned columns leave out. An empty field has no text at all.
pub(crate) const GAP: &str = " ";

/// The whole number that a cell shows: `7`, `07`, `7.0` or `0x7`. A huge one saturates.
#[inline]
pub(crate) fn number(cell: &str) -> Option<u32> {
    match *cell.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [b'0'..=b'9', ..] => long_number(cell),
        _ => None,
    }
}

fn long_number(cell: &str) -> Option<u32> {
    if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(cell.parse().unwrap_or(u32::MAX))
    } else if let Some(digit) = cell.strip_prefix("0x").filter(|digit| digit.len() == 1) {
        u32::from_str_radix(digit, 16).ok()
    } else {
        let value = cell.parse::<f64>().ok().filter(|_| cell.contains(['.', '+']))?;
        (value % 1.0 == 0.0).then_some(value as u32)
    }
}

/// Whether nothing is written in a cell.
pub(crate) fn is_empty(cell: &str) -> bool {
    cell.is_empty() || cell == GAP
}

/// The one character that a cell repeats, as `__` does.
pub(crate) fn repeated(cell: &str) -> Option<char> {
    cell.chars().next().filter(|&first| cell.chars().all(|symbol| symbol == first))
}

pub(crate) fn is_minus_one(cell: &str) -> bool {
    matches!(cell, "-1" | "-1.0" | "-1.")
}

/// Whether a cell is a program's word for no value.
fn is_null(cell: &str) -> bool {
    is_one_of(cell, "none|null|nil|nan|na|undefined|blank|empty")
}

/// The ways to write a blank. Of several on one board, the first in this order is the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blank {
    Dot,
    Empty,
    Underscore,
    Null,
    MinusOne,
    Dash,
    Star,
    Zero,
    /// The place of a character in [`OTHER_BLANKS`].
    Other(usize),
}

const OTHER_BLANKS: &str = "空口〇○零一xX";

impl Blank {
    /// The way in which a cell is written as a blank, if it is.
    pub(crate) fn of(cell: &str) -> Option<Self> {
        if let Some(number) = number(cell) {
            return (number == 0).then_some(Self::Zero);
        }
        match repeated(cell) {
            _ if is_empty(cell) => Some(Self::Empty),
            Some('.') => Some(Self::Dot),
            Some('_') => Some(Self::Underscore),
            Some('-') => Some(Self::Dash),
            Some('*') => Some(Self::Star),
            Some(other) => OTHER_BLANKS.find(other).map(Self::Other),
            None if is_minus_one(cell) => Some(Self::MinusOne),
            None => is_null(cell).then_some(Self::Null),
        }
    }
}

pub(crate) fn may_be_blank(cell: &str) -> bool {
    Blank::of(cell).is_some()
}

/// Whether a cell is written as a blank, a wall or a wildcard would be. Only those may repeat on
/// a board of distinct tiles.
pub(crate) fn is_mark(cell: &str) -> bool {
    may_be_blank(cell) || matches!(repeated(cell), Some('#' | '?' | '='))
}

/// Whether a cell could be a word of a sentence.
pub(crate) fn is_word(cell: &str) -> bool {
    cell.len() > 1 && cell.chars().filter(|c| c.is_alphabetic()).nth(1).is_some() && !is_mark(cell)
}

/// Whether a cell could name a row or a column.
pub(crate) fn is_name(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && !is_mark(cell)
}

/// The tiles that cells show, with 0 for the blank, if each of `0..n` is there once.
///
/// Letters go on from 9, as in hexadecimal. On a board without a blank, the number of cells or one
/// other character stands for it.
pub(crate) fn permutation<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<u32>> {
    let tiles = |letters_count: bool| {
        let mut tiles = Vec::with_capacity(cells.size_hint().0.max(16));
        for cell in cells.clone() {
            let symbol = || cell.parse::<char>().ok();
            let letter = || symbol().filter(|_| letters_count)?.to_digit(36);
            let blank = || (may_be_blank(cell) || symbol().is_some()).then_some(0);
            tiles.push(number(cell).or_else(letter).or_else(blank)?);
        }
        let area = tiles.len() as u32;
        for (tile, cell) in tiles.iter_mut().zip(cells.clone()).filter(|(tile, _)| **tile >= area) {
            let is_highest = *tile == area && area >= 4;
            *tile = (is_highest || number(cell).is_none()).then_some(0)?;
        }
        let mut unseen = vec![true; tiles.len()];
        let are_distinct = tiles.iter().all(|&tile| std::mem::take(&mut unseen[tile as usize]));
        (are_distinct && area > 0).then_some(tiles)
    };
    tiles(true).or_else(|| tiles(false))
}

/// A word of one character a cell, without the `0x` of a hexadecimal number.
pub(crate) fn without_radix(word: &str) -> &str {
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"));
    digits.filter(|digits| digits.len() > 3).unwrap_or(word)
}

/// Whether a word is a whole board of numbered tiles, such as `412503`.
pub(crate) fn is_compact_board(word: &str) -> bool {
    let word = without_radix(word);
    (4..=36).contains(&word.len()) && permutation(word.split_inclusive(|_| true)).is_some()
}

/// Whether a word is such a board but for a slip or two, and so neither a count nor a title.
pub(crate) fn is_nearly_compact(word: &str) -> bool {
    let word = without_radix(word);
    let tile = |symbol: char| symbol.to_digit(16).or("xX_.*-".contains(symbol).then_some(0));
    let tiles = word.chars().filter_map(tile).filter(|&tile| (tile as usize) < word.len());
    (6..=18).contains(&word.len())
        && tiles.fold(0_u32, |set, tile| set | 1 << tile).count_ones() as usize + 2 >= word.len()
}

/// Whether a word is a Rush Hour string, or one but for a few cells: about six rows of six, in
/// which many neighbours are equal.
pub(crate) fn is_rush_hour_string(word: &str) -> bool {
    let equal = |step: usize| word.bytes().zip(word.bytes().skip(step)).filter(|(a, b)| a == b);
    (33..=39).contains(&word.len())
        && word.is_ascii()
        && !word.contains('=')
        && word.contains(['.', 'o', '0', '_', '-'])
        && equal(1).chain(equal(6)).count() >= 9
}

/// Whether a word could be a Klotski common code, and is unlikely to be tiles, a count or a title.
pub(crate) fn is_code_like(word: &str) -> bool {
    let word = without_radix(word);
    let has_digit = word.contains(|symbol: char| symbol.is_ascii_digit());
    (if has_digit { 5 } else { 7 }..=9).contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_hexdigit())
        && word.contains(|symbol: char| symbol.is_ascii_alphabetic())
        && !is_compact_board(word)
        && !is_nearly_compact(word)
}

/// Whether cells count up from the start: `0 1 2`, `1 2 3` or `a b c`.
pub(crate) fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let letter = |cell: &str| cell.parse::<char>().ok()?.to_digit(36).filter(|&value| value > 9);
    let from = |start: u32, value: &dyn Fn(&str) -> Option<u32>| {
        cells.clone().zip(start..).all(|(cell, expected)| value(cell) == Some(expected))
    };
    cells.clone().nth(1).is_some() && (from(0, &number) || from(1, &number) || from(10, &letter))
}
