//! The words of move text.

use std::ops::Range;

use crate::base::geometry::{Cell, Direction};
use crate::base::text::fold;

/// The words of prose that say nothing about a move.
const FILLERS: &str = "and blank block car empty finally first go into it move moves next now piece \
    push slide small space square step steps tall the then tile to truck wide";

/// The text with plain characters and line ends. Comments, a leading label such as `moves:`, and
/// the words of prose that are no `labels` become spaces, so that places in it stay where they were.
pub(crate) fn normalise(text: &str, labels: &[String]) -> String {
    let folded: String = text.replace("\r\n", "\n").chars().filter_map(fold).collect();
    let mut plain = String::with_capacity(folded.len());
    for line in folded.split_inclusive('\n') {
        let is_comment =
            line.trim_start().starts_with([';', '%']) || line.trim_start().starts_with("```");
        let end =
            if is_comment { 0 } else { line.find('#').or(line.find("//")).unwrap_or(line.len()) };
        let name = line[..end].trim_start().split([':', '=', ' ']).next().unwrap_or_default();
        let after_name = line[..end].trim_start()[name.len()..].trim_start_matches([':', '=', ' ']);
        let is_label = ["moves", "solution", "path"].iter().any(|l| name.eq_ignore_ascii_case(l));
        let start = if is_label { end - after_name.len() } else { 0 };
        plain.extend(line[..start].chars().map(|_| ' '));
        plain.push_str(&line[start..end]);
        plain.extend(line[end..].ends_with('\n').then_some('\n'));
    }
    // Among letters and numbers, and without other arrows, `→` means "then".
    let joins = |(at, arrow): (usize, &str)| {
        let before = plain[..at].trim_end().chars().next_back().filter(|c| c.is_alphanumeric());
        let after = plain[at + arrow.len()..].trim_start().chars().next();
        let is_move = |(a, b): (char, char)| b.is_alphabetic() || a.is_numeric() && b.is_numeric();
        before.zip(after).is_some_and(is_move)
    };
    if !plain.contains(['↑', '←', '↓']) && plain.match_indices('→').all(joins) {
        plain = plain.replace('→', ">");
    }
    without_prose(&plain, labels)
}

/// Blanks the fillers, and the number of `Step 3:` or `Move 3.`
fn without_prose(text: &str, labels: &[String]) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (gap, from) = rest.split_at(start);
        let word = &from[..from.find(|c: char| !c.is_alphanumeric()).unwrap_or(from.len())];
        let is = |list: &str| list.split(' ').any(|known| word.eq_ignore_ascii_case(known));
        let is_filler = word.len() > 1 && is(FILLERS) && labels.iter().all(|label| label != word);
        let after = from[word.len()..].trim_start_matches([' ', '#']);
        let past = after.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let is_counter = is("step") && past.starts_with([' ', ':', '.', ')'])
            || is("move") && (past.starts_with(": ") || past.starts_with(')'));
        let length = if is_filler && is_counter { from.len() - past.len() } else { word.len() };
        plain.push_str(gap);
        match is_filler {
            true => plain.extend(std::iter::repeat_n(' ', length)),
            false => plain.push_str(word),
        }
        rest = &from[length..];
    }
    plain + rest
}

/// The number that a text starts with, and the text with spaces in its place, if it could count
/// the moves. It does not if it is a tile, as in `5 up`.
pub(crate) fn without_count(text: &str) -> Option<(usize, String)> {
    let mut cursor = Cursor::new(text);
    cursor.skip(char::is_whitespace);
    let (start, count, end) = (cursor.at, cursor.number()?, cursor.at);
    let is_apart = cursor.rest().trim_start_matches(' ').starts_with(['\n', ':']);
    let is_whole = cursor.at_word_end() && !cursor.rest().starts_with('.');
    let is_tile = !cursor.next_move() || !is_apart && { cursor }.direction_word().is_some();
    let spaces = " ".repeat(end - start);
    (is_whole && !is_tile).then(|| (count, [&text[..start], &spaces, &text[end..]].concat()))
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;/|&.:>()[]{}\"'`‘’“”".contains(symbol)
}

const NAMES: [(&str, char); 4] = [("up", '↑'), ("left", '←'), ("right", '→'), ("down", '↓')];

/// A place in normalised move text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip(&mut self, unwanted: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(unwanted).len();
    }

    pub(crate) fn skip_separators(&mut self) {
        self.skip(is_separator);
    }

    /// Goes to the start of the next move, past a dash and the `12.` of a numbered list.
    /// Returns whether there is one.
    pub(crate) fn next_move(&mut self) -> bool {
        self.skip(|symbol| is_separator(symbol) || symbol == '-');
        let mut ahead = *self;
        if ahead.number().is_some() && ahead.rest().starts_with(". ") {
            ahead.skip_separators();
            *self = if ahead.rest().trim().is_empty() { *self } else { ahead };
        }
        !self.rest().is_empty()
    }

    /// The direction after a tile's number, as in `5 up`. A mere letter counts only if it is `way`,
    /// the way that the tile can go, since `2R` could also be a run length.
    pub(crate) fn tile_direction(&mut self, way: Option<Direction>) -> Option<Direction> {
        let mut ahead = *self;
        ahead.skip(|symbol| " :-".contains(symbol));
        let is_spelled =
            { ahead }.direction_word().is_some() || !ahead.rest().starts_with(char::is_alphabetic);
        let (direction, count) = ahead.run(false)?;
        let is_meant = count == 1 && ahead.at_word_end() && (is_spelled || Some(direction) == way);
        is_meant.then(|| *self = ahead).map(|()| direction)
    }

    /// The text since an earlier place; with `to_word_end`, also the rest of the word.
    pub(crate) fn since(mut self, start: Self, to_word_end: bool) -> Range<usize> {
        self.skip(|symbol| to_word_end && !is_separator(symbol));
        start.at..self.at
    }

    pub(crate) fn at_word_end(&self) -> bool {
        self.rest().chars().next().is_none_or(is_separator)
    }

    pub(crate) fn symbol(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|symbol| self.at += symbol.len_utf8())
    }

    /// The text up to the next separator or dash.
    pub(crate) fn word(&mut self) -> &'a str {
        let start = self.at;
        self.skip(|symbol| !is_separator(symbol) && !"-→".contains(symbol));
        &self.text[start..self.at]
    }

    /// Goes past `>`, `->` or `→` and the spaces around it, if that comes next.
    pub(crate) fn arrow(&mut self) -> bool {
        let rest = self.rest().trim_start_matches([' ', '-']).strip_prefix(['>', '→']);
        rest.inspect(|rest| self.at = self.text.len() - rest.trim_start().len()).is_some()
    }

    /// A number, which saturates if it is huge.
    pub(crate) fn number(&mut self) -> Option<usize> {
        let start = self.at;
        self.skip(|symbol| symbol.is_ascii_digit());
        (self.at > start).then(|| self.text[start..self.at].parse().unwrap_or(usize::MAX))
    }

    /// A direction that is spelled out.
    pub(crate) fn direction_word(&mut self) -> Option<Direction> {
        let starts = |name: &str| {
            self.rest().get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
        };
        let index = NAMES.iter().position(|(name, _)| starts(name))?;
        self.at += NAMES[index].0.len();
        Some(Direction::ALL[index])
    }

    /// A direction as a word, a letter or an arrow, and how often it is taken: `R`, `R2`, `up 3`.
    pub(crate) fn run(&mut self, spaced_count: bool) -> Option<(Direction, usize)> {
        let mut ahead = *self;
        let direction = ahead.direction_word().or_else(|| {
            let symbol = ahead.symbol()?.to_ascii_uppercase();
            Direction::ALL
                .into_iter()
                .find(|&d| symbol == d.letter() || symbol == NAMES[d as usize].1)
        })?;
        *self = ahead;
        ahead.skip(|symbol| spaced_count && symbol == ' ');
        let is_spaced = ahead.at > self.at;
        match ahead.number() {
            Some(count)
                if !is_spaced || ahead.at_word_end() && !ahead.rest().starts_with(['.', ':']) =>
            {
                *self = ahead;
                Some((direction, count))
            }
            _ => Some((direction, 1)),
        }
    }

    /// The runs of one piece. They go on in the next word if that is spelled out, as in `down right`.
    pub(crate) fn path(&mut self, spaced_count: bool) -> Option<Vec<(Direction, usize)>> {
        let mut runs = Vec::new();
        loop {
            runs.extend(std::iter::from_fn(|| self.run(spaced_count)));
            let mut ahead = *self;
            ahead.skip_separators();
            if runs.is_empty() || !self.at_word_end() {
                return None;
            } else if { ahead }.direction_word().is_none() {
                return Some(runs);
            }
            *self = ahead;
        }
    }

    /// Rush Hour's `+2` or `-1`: whether it is forward, and how far.
    pub(crate) fn signed_run(&mut self) -> Option<(bool, usize)> {
        let mut ahead = *self;
        let sign = ahead.symbol().filter(|sign| matches!(sign, '+' | '-'))?;
        if sign == '-' && { ahead }.run(false).is_some() {
            // The dash of `a-down`.
            *self = ahead;
            return None;
        }
        let count = ahead.number().unwrap_or(1);
        *self = ahead;
        Some((sign == '+', count))
    }

    /// `r2c3` or `(2, 3)`, counted from 1.
    pub(crate) fn cell(&mut self) -> Option<Cell> {
        let mut ahead = *self;
        let mut index = |prefix: char| {
            ahead.skip_separators();
            ahead.at +=
                usize::from(ahead.rest().starts_with([prefix, prefix.to_ascii_uppercase()]));
            ahead.number()?.checked_sub(1)
        };
        let cell = Cell::new(index('r')?, index('c')?);
        *self = ahead;
        Some(cell)
    }
}
