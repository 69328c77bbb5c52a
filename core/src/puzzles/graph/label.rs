//! The words that stand for what is on a cell.

use crate::base::compact::CompactSort;
use crate::base::text::fold;

pub(crate) const BLANK: &str = ".";
pub(crate) const WALL: &str = "#";
pub(crate) const ANYTHING: &str = "*";

pub(crate) const LONGEST_LABEL: usize = 24;

/// The one spelling of a blank, a wall, "anything" or a label, if the word is one of those.
pub(crate) fn canonical(word: &str) -> Option<&str> {
    let only = |symbols: &[u8]| word.bytes().all(|byte| symbols.contains(&byte));
    match word {
        "" => None,
        _ if only(b"0") || only(b".") || only(b"_") || only(b"-") => Some(BLANK),
        _ if only(b"#") => Some(WALL),
        _ if only(b"*?") => Some(ANYTHING),
        _ if only(b"0123456789") => Some(word.trim_start_matches('0')).filter(|word| is_name(word)),
        _ => Some(word).filter(|word| is_name(word)),
    }
}

/// Whether a word can name a tile or a cell: letters, digits, `_` and symbols beyond ASCII.
pub(crate) fn is_name(word: &str) -> bool {
    let is_allowed = |symbol: char| match symbol {
        _ if symbol.is_ascii() => symbol.is_ascii_alphanumeric() || symbol == '_',
        // What the reader would change could not be read back.
        _ => !symbol.is_control() && fold(symbol) == Some(symbol),
    };
    (1..=LONGEST_LABEL).contains(&word.chars().count())
        && word.chars().all(|symbol| is_allowed(symbol) && !"‘’“”".contains(symbol))
}

pub(crate) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Sorts numbers by value, and then other words alphabetically.
pub(crate) fn sort_naturally<T: AsRef<str>>(words: &mut [T]) {
    fn key(word: &str) -> (usize, &str) {
        (if is_number(word) { word.len() } else { usize::MAX }, word)
    }
    words.compact_sort_by(|a, b| key(a.as_ref()).cmp(&key(b.as_ref())));
}

/// Whether words that were [sorted](sort_naturally) are in the order that anybody would give them.
/// `B a` and `v10 v2` are not.
pub(crate) fn has_plain_order<T: AsRef<str>>(sorted: &[T]) -> bool {
    sorted.is_sorted_by_key(|word| {
        let stem = word.as_ref().trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let digits = word.as_ref()[stem.len()..].trim_start_matches('0');
        (stem.to_lowercase(), digits.len(), digits.to_owned())
    })
}
