//! Users' text: normalising it, and quoting it in messages.

use crate::base::geometry::Size;

/// The zeros of the decimal digits of scripts in use, apart from ASCII.
const ZEROS: [u32; 21] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6,
    0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x2080,
];

/// The plain character that stands for this one, or none if it is invisible.
///
/// One character never becomes two, so columns stay aligned; and none becomes a quote or a
/// backslash, so JSON stays valid.
pub(crate) fn fold(symbol: char) -> Option<char> {
    let code = u32::from(symbol);
    Some(match symbol {
        '\u{1a}' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {
            return None;
        }
        '\u{2060}'..='\u{2069}' | '\u{20e3}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => return None,
        '\t' | ' '..='~' => symbol,
        '\u{b}' | '\u{c}' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if symbol.is_whitespace() => ' ',
        '＂' | '＼' => symbol,
        '！'..='～' => char::from_u32(code - 0xfee0)?,
        '\u{1d7ce}'..='\u{1d7ff}' => char::from_digit((code - 0x1d7ce) % 10, 10)?,
        '‐'..='―' | '−' | '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' => {
            '-'
        }
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '¦' | '∣' | '⎛'..='⎦' => {
            '|'
        }
        '─'..='╿' => '+',
        '、' | '،' | '﹐' | '､' => ',',
        '؛' => ';',
        '【' | '〔' | '〖' | '「' | '『' | '⟦' | '⟨' | '〈' | '《' => '[',
        '】' | '〕' | '〗' | '」' | '』' | '⟧' | '⟩' | '〉' | '》' => ']',
        '×' | '✕' => 'x',
        '·' | '•' | '∙' | '・' | '□' | '■' | '☐' | '⬜' | '⬛' | '␣' => '.',
        '⓪' => '0',
        '①'..='⑨' => char::from_digit(code - 0x245f, 10)?,
        '⁄' | '∕' => '/',
        _ => match ZEROS.iter().find(|&&zero| (zero..zero + 10).contains(&code)) {
            Some(zero) => char::from_digit(code - zero, 10)?,
            None => symbol,
        },
    })
}

/// The start of a user's text in backticks, safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    format!("`{}`", shorten(text, 48))
}

/// At most `length` characters of the text, with those that could steer a terminal escaped.
pub(crate) fn shorten(text: &str, length: usize) -> String {
    let mut short = String::new();
    let mut rest = text.trim().chars();
    for symbol in rest.by_ref().take(length) {
        match symbol {
            '"' | '\'' | '\\' => short.push(symbol),
            _ => short.extend(symbol.escape_debug()),
        }
    }
    short.extend(rest.next().map(|_| '…'));
    short
}

/// A number with its noun: `1 row`, `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items = Vec::from_iter(items);
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// A size in words, since `2×3` means opposite things to different people.
pub(crate) fn in_words(size: Size) -> String {
    format!("{} of {}", counted(size.rows(), "row"), size.cols())
}
