//! The syntax of program code, HTML, LaTeX and spreadsheets. It is overwritten character for
//! character, so that only the separators of all notations remain, and every cell keeps its column.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::read::spelling::is_word;
use crate::read::text::pattern;

/// The groups of each pattern become its character, followed by spaces. The pattern is tried only
/// on a text that has one of the characters before it.
const OVERWRITTEN: [(&str, &str, char); 12] = [
    ("<", r"(</t[dh]>)\s*<t[dh]", ','),
    ("\\", r"(\\hline|\\(?:begin|end)(?:\{[^}]*\})*)", ' '),
    ("<\\", r"(</tr>|<br ?/?>|\\[\\n]?)", '/'),
    ("<", r"(</?(?:table|thead|tbody|t[rdh]|p|div|span|pre|code|b|i|em|strong)\b[^>]*>)", ' '),
    // The headings of R, the dimensions of arrays, methods, and the names of types and macros.
    ("[", r"^\s*(\[\d+,\]|(?:\[,\d+\]\s*)+)", ' '),
    ("{", r"(\w*(?:\[\d*\])+\w*)\s*\{", ' '),
    ("(", r"[)\]](\.\w+\([^)]*\))|([A-Za-z][\w.]*\()-?[\d.]+(\))|([A-Za-z][\w.]*)\(", ' '),
    ("!*(", r"(\w+!)\[|(\*\*)\d+(\*\*)|^\(((?:set|def)\w* [^\s(]+)", ' '),
    // A size before the cells, and a remark after them.
    ("(", r"(\(\d+x\d+\))|[\d.]\s+(\((?:\d+ )?[A-Za-z]{2}[A-Za-z :]*\d*\))\s*$", ' '),
    // An arrow to the exit is one cell outside the board.
    (">→", r"^\s*\S{4,}?( *(?:[-=]+>|→)(?: *[A-Za-z]{3,})?)\s*$", '→'),
    (">→", r" ((?:[-=]+>|→)(?: *[A-Za-z]{3,})?)\s*$", '→'),
    // The slash of a failed cell ends no row.
    ("/", r"(?i)(?:^|[,;\t])(?:#?n(/)a|#div(/)0!)(?:$|[,;\t])", '∕'),
];

/// The text with plain separators in place of its markup.
pub(crate) fn without_markup(text: &str) -> String {
    static PATTERNS: LazyLock<[Regex; 12]> =
        LazyLock::new(|| OVERWRITTEN.map(|rule| Regex::new(rule.1).expect("it is valid")));
    // `1,0;2,0` has decimal commas, `[1][ ][3]` boxes, and `1-2-3` has too many dashes for blanks.
    const TILE: &str = r"(?:\d{1,2}|[_xX*.]+)";
    let is_joined = pattern!(r"^\s*{TILE}(?:(?:[-:/]{TILE})+|(?: - {TILE}){{2,}})\s*$");
    let mut text = match text {
        _ if pattern!(r#"^[;\t]*(?:"?\d+,0"?[;\t]+)+"?\d+,0"?[;\t]*$"#).is_match(text) => {
            text.replace(',', ".")
        }
        _ if pattern!(r"^(?:\s*\[\s*[^\[\], ]*\s*\]){{2,}}\s*$").is_match(text) => {
            text.replace('[', " ").replace(']', ",")
        }
        _ if is_joined.is_match(text) && text.contains(char::is_numeric) => {
            text.replace(['-', ':'], ",")
        }
        _ => text.into(),
    };
    for ((needed, _, symbol), pattern) in OVERWRITTEN.iter().zip(&*PATTERNS) {
        if needed.chars().any(|symbol| text.contains(symbol)) {
            text = pattern.replace_all(&text, |found: &Captures| overwrite(found, *symbol)).into();
        }
    }
    without_quotes(&text).into()
}

fn overwrite(found: &Captures, symbol: char) -> String {
    let (mut text, start) = (found[0].to_owned(), found.get(0).map_or(0, |all| all.start()));
    for group in (1..found.len()).rev().filter_map(|group| found.get(group)) {
        let filler = format!("{symbol:0$}", group.as_str().chars().count());
        text.replace_range(group.start() - start..group.end() - start, &filler);
    }
    text
}

/// Quotes around a list become brackets. Those around one cell go, and its spaces become `_`.
fn without_quotes(text: &str) -> Cow<'_, str> {
    let in_code = text.contains(['[', '(']);
    let quoted = pattern!(r#""([^"]*)"|\B'([^']*)'|[`‘-‟]([^`‘-‟]*)[`‘-‟]|["`‘-‟]|\B'"#);
    if !text.contains(['"', '\'', '`', '‘', '’', '“', '”', '„']) {
        return text.into();
    }
    quoted.replace_all(text, |found: &Captures| {
        let Some(inside) = (1..4).find_map(|group| found.get(group)) else { return " ".into() };
        let (inside, cells) = (inside.as_str(), fields(inside.as_str()));
        match cells[..] {
            [] if in_code => format!("_{inside} "),
            [a, b] if (is_word(a) || is_word(b)) && !inside.contains('/') => {
                format!(" {} ", inside.replace(' ', "_"))
            }
            [_, _, ..] => format!("({inside})"),
            _ => format!(" {inside} "),
        }
    })
}

#[inline]
fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | '&' | ';' | '|' | '/' | '(' | ')' | '[' | ']' | '{' | '}')
}

/// The cells of a text, whatever separates them.
pub(crate) fn cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|cell| !cell.is_empty())
}

/// The first cells of a text that may still have its quotes.
pub(crate) fn fields(text: &str) -> Vec<&str> {
    let cells = cells(text).map(|cell| cell.trim_matches(['"', '\'']));
    cells.filter(|cell| !cell.is_empty()).take(2048).collect()
}
