//! Comments and frames. `#` is also a wall and `;` a delimiter, so the neighbouring lines decide.

use crate::read::lex::markup::fields;
use crate::read::spelling::{is_word, may_be_blank, number};
use crate::read::text::pattern;

/// Whether a line is a code fence, or a rule of a table or a frame.
pub(crate) fn is_frame(line: &str) -> bool {
    let rule = pattern!(r"^[-+|:= ]*(?:--|\+==|\+-\+|\|-\||:-)[-+|:= ]*$");
    line.starts_with("```") || line.contains(['+', '|']) && rule.is_match(line)
}

fn has_words(text: &str) -> bool {
    fields(text).into_iter().any(is_word)
}

/// The line before its comment. `fits` says whether the whole line is shaped like its neighbours.
pub(crate) fn without_comment(line: &str, fits: impl FnOnce(&str) -> bool) -> &str {
    let (text, rest) = (line.trim_ascii_start(), line.trim_start_matches([' ', ';']));
    // A leading `;` may end the empty first field of a row.
    let is_row = || match rest.contains(';') {
        true => !text.contains(' ') || !has_words(rest),
        false => !text.contains(' ') && rest.chars().count() <= 3,
    };
    if text.starts_with(';') && !is_row() {
        let has_numbers = !has_words(rest) && rest.contains(|c: char| c.is_ascii_digit());
        return if has_numbers && fits(rest) { line } else { &line[..0] };
    }
    let starts_word = |&at: &usize| at == 0 || line.as_bytes()[at - 1].is_ascii_whitespace();
    let slashes = line.match_indices("//").map(|(at, _)| at).find(starts_word);
    let semicolon = line.split_once(" ;").filter(|(before, after)| {
        !before.contains([':', ';']) && !after.contains([';', '/']) && has_words(after)
    });
    let line = &line[..slashes.or(semicolon.map(|(row, _)| row.len())).unwrap_or(line.len())];
    let marks = line.match_indices(['#', '%']).map(|(at, _)| at).filter(starts_word);
    let is_comment = |&at: &usize| {
        let (before, after) = (line[..at].trim_ascii(), line[at + 1..].trim_start_matches(' '));
        let is_title =
            !before.contains([':', '=']) && fields(before).len() > 1 && has_words(before);
        let is_remark = after.split(" #").take(1).any(has_words);
        match before {
            _ if after.starts_with([',', ';', '|', '\t', ']', '/']) => false,
            "" => text.trim_end().contains(' '),
            _ => before.ends_with([']', ')', '}', ';']) || is_remark && !is_title,
        }
    };
    match marks.take(4096).find(is_comment) {
        Some(at) if !is_grid(line, at) && !fits(line) => &line[..at],
        _ => line,
    }
}

/// Whether the line is whole rows between slashes, or a puzzle with its goal, when the mark at
/// `at` is a cell.
fn is_grid(line: &str, at: usize) -> bool {
    let (board, has_goal) = line.split_once(" goal:").map_or((line, false), |(a, _)| (a, true));
    let (key, rows) = board.rsplit_once(':').unwrap_or(("", board));
    let mut lengths = rows.trim_end_matches([' ', '/']).split('/').map(|row| fields(row).len());
    let is_even = lengths.next().is_some_and(|first| lengths.all(|length| length == first));
    match line[..at].trim_ascii().is_empty() {
        true => key.is_empty() && is_even && (rows.contains('/') || has_goal && !has_words(rows)),
        false => has_goal && board.contains('#') || rows.contains('/') && is_even,
    }
}

/// Whether a line with a `#` is shaped like the row beside it. `is_free` is set for a board of
/// which a shape was stated, whose rows may differ in length by one.
pub(crate) fn is_like(line: &str, neighbour: &str, is_free: bool) -> bool {
    let (line, neighbour) = (line.trim_ascii(), neighbour.trim_ascii());
    let (own, other) = (fields(line).len(), fields(neighbour).len());
    if other == 1 && neighbour.contains('#') && line.matches('#').count() > 1 {
        // A row of characters in a wall, with a gap or a space for an empty cell.
        return line.chars().count() == neighbour.chars().count();
    }
    let has_blank = fields(line).iter().any(|cell| may_be_blank(cell) && number(cell).is_none());
    let is_wordy = is_free || has_blank || neighbour.split('#').take(1).any(has_words);
    !neighbour.contains(['/', ':', '[', '(', '{'])
        && own.abs_diff(other) <= usize::from(is_free || !has_words(line) && has_blank)
        && (is_wordy || !has_words(line))
}
