//! Text between puzzles. In a list of one-line puzzles it is a faulty puzzle, unless it is a title.

use crate::base::text::excerpt;
use crate::read::draft::Draft;
use crate::read::error::{ReadError, Result};
use crate::read::formats::table::Table;
use crate::read::keys::{names_answer, words};
use crate::read::text::{Text, not_a_puzzle, pattern};

/// The most lines of text that may come before a puzzle.
const MAX_TITLE_LINES: usize = 10_000;

#[derive(Debug, Default)]
pub(crate) struct Titles {
    /// The first line of the text since the last puzzle, and how many lines that has.
    text: Option<(Text, usize)>,
    /// The first word of the last title.
    pub(crate) word: String,
    /// Whether the last puzzle was on one line; none before the first.
    after_one_line: Option<bool>,
    /// Whether a row of column names has passed.
    pub(crate) had_names: bool,
    /// A note on the text after the last puzzle.
    pub(crate) ignored: Option<String>,
}

impl Titles {
    pub(crate) fn is_pending(&self) -> bool {
        self.text.is_some()
    }

    /// Whether a puzzle came last.
    pub(crate) fn follows_puzzle(&self) -> bool {
        self.after_one_line.is_some() && self.text.is_none()
    }

    /// Takes in a line of text. An error of the kind `Limit` ends the input.
    pub(crate) fn add(&mut self, line: &Text, is_label: bool) -> Result<()> {
        let text = line.trim();
        let word = words(text).next().filter(|&(at, _)| at == 0).map_or("", |(_, word)| word);
        let is_title = is_label
            || pattern!(r"^[A-Za-z]+[ #]*\d+$|:$|:\D*\d").is_match(text)
            || names_answer(word)
            || !word.is_empty() && word == self.word
            || Table::under(line).is_some();
        if self.after_one_line == Some(true) && !is_title && self.text.is_none() {
            return Err(not_a_puzzle(text, line.place_of(text)));
        }
        self.word = word.chars().take(32).collect();
        let (first, count) = self.text.get_or_insert_with(|| (line.clone(), 0));
        *count += 1;
        match *count > MAX_TITLE_LINES {
            true => Err(first
                .at
                .limit(format!("there is no puzzle in {MAX_TITLE_LINES} lines of text"))),
            false => Ok(()),
        }
    }

    /// Gives the text so far to the puzzle below it, or drops it with a faulty one.
    pub(crate) fn hand_to(&mut self, draft: Option<&mut Draft>) {
        let is_one_line = draft.as_ref().map(|draft| !draft.spans_lines);
        self.after_one_line = is_one_line.or(self.after_one_line).or(Some(true));
        if let Some(((line, count), draft)) = self.text.take().zip(draft) {
            let id = || id_in(&line).filter(|_| count == 1 && draft.spans_lines);
            draft.id = draft.id.take().or_else(id);
            draft.notes.push(format!(
                "Line {}, {}, was read as a title.",
                line.at.line,
                excerpt(&line)
            ));
        }
    }

    /// Accounts for the text at the end of the input.
    pub(crate) fn finish(&mut self) -> Option<ReadError> {
        let (line, _) = self.text.take()?;
        if self.after_one_line.is_none() {
            return Some(not_a_puzzle(line.trim(), line.place_of(line.trim())));
        }
        self.ignored = Some(format!(
            "The text from line {} on, {}, was ignored.",
            line.at.line,
            excerpt(&line)
        ));
        None
    }
}

/// The name in a title that ends in a number or has a hyphen, such as `Case 2:` or `Level-a`.
fn id_in(line: &str) -> Option<String> {
    let name =
        pattern!(r"^ *((?:[^\s:,;]{{1,20}} )?[^\s:,;]{{0,20}}(?:\d|-\w+))[ :]*$").captures(line)?;
    Some(name[1].to_owned())
}
