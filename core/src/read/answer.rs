//! Finding the moves in a text that also has prose, such as a language model's reply.

use std::ops::Range;

use crate::notation::error::{Fault, MoveError};
use crate::notation::graph::is_all_directions;
use crate::notation::write::MoveStyle;
use crate::puzzles::any::Puzzle;
use crate::read::text::pattern;

/// What stands before an answer. Each list counts only if the text has none of an earlier one.
const MARKS: [&[&str]; 3] =
    [&["<answer>", "\\boxed{", "final answer"], &["answer"], &["solution", "moves", "sequence"]];

const UNMARKED: &str = "it is prose, in which no `Final answer:` or `<answer>` marks any moves";

impl Puzzle {
    /// The moves in a text, for [`verify`](Self::verify): all of it, or what it marks as its answer
    /// by `<answer>…</answer>`, `\boxed{…}` or a label such as `Final answer:`.
    ///
    /// Prose without an answer is an error, and so are two answers that differ.
    ///
    /// ```
    /// use slidewise_core::{MoveStyle, Puzzle};
    ///
    /// let puzzle: Puzzle = "1 2 3/0 4 5".parse()?;
    /// let find = |text| puzzle.find_answer(text, MoveStyle::Blank);
    /// assert_eq!(find("Left fails. **Final answer:** RR. Done!")?, "RR");
    /// assert!(find("<answer>RR</answer> or <answer>UR</answer>").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_answer(&self, text: &str, style: MoveStyle) -> Result<String, MoveError> {
        let fault = |span, cause| MoveError::new(text, span, 0, Fault::Unreadable(cause));
        let lower = text.to_ascii_lowercase();
        // What a model thinks is not its answer.
        let from = lower.rfind("</think>").map_or(0, |at| at + "</think>".len());
        let mut tiers = MARKS.iter().map(|marks| marked(&lower, from, marks));
        let mut spans = tiers.next().unwrap_or_default();
        if spans.is_empty() {
            let [prose, moves] = self.count_words(&text[from..], style);
            if prose == 0 {
                return Ok(text[from..].replace("**", "  "));
            }
            // Among mostly moves, a word is a slip, and a replay names it.
            let slip = || (prose <= moves).then(|| self.verify(text, style).err()).flatten();
            let unmarked = || slip().unwrap_or_else(|| fault(from..text.len(), UNMARKED));
            spans = tiers.find(|spans| !spans.is_empty()).ok_or_else(unmarked)?;
        }
        let steps = |text: &str| self.verify(text, style).ok().map(|v| (v.is_solved(), v.moves));
        let (mut found, mut is_empty) = (None::<(String, String, Range<usize>)>, false);
        for span in spans {
            let (answer, rest) = self.leading_moves(&text[span.clone()], style);
            match self.count_words(&answer, style) {
                [prose, 0] => is_empty = prose == 0,
                [(1..), _] => return Err(fault(span, "it has words that are no moves")),
                _ if found.as_ref().is_some_and(|first| steps(&first.0) != steps(&answer)) => {
                    return Err(fault(span, "it differs from an earlier answer"));
                }
                _ => found = Some((answer, rest, span)),
            }
        }
        let doubt = pattern!(r"(?i)^\W*or\b|\b(?:actually|alternatively|instead|wait)\b");
        match found {
            Some((_, rest, span)) if doubt.is_match(&rest) => {
                Err(fault(span, "the text goes on to doubt it"))
            }
            Some((answer, ..)) => Ok(answer),
            None if is_empty && self.is_solved() => Ok(String::new()),
            None => Err(fault(from..text.len(), UNMARKED)),
        }
    }

    /// How many words are in no notation of moves, and how many may be in one.
    fn count_words(&self, text: &str, style: MoveStyle) -> [usize; 2] {
        let (plain, names) = (self.prepare(text, style).0, self.names());
        let pieces = self.as_blocks().map(|blocks| blocks.pieces()).unwrap_or_default();
        let is_move = |word: &str| {
            let mut paths = pieces.iter().filter_map(|piece| word.strip_prefix(piece.label()));
            is_all_directions(word) || paths.any(is_all_directions) || names.contains(&word.into())
        };
        let words = plain.split(|c: char| !c.is_alphanumeric() && !"_'↑←→↓".contains(c));
        let words = words.map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty());
        words.fold([0, 0], |[prose, moves], word| {
            let is_plain = word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'\'');
            // One wrong letter among capitals is a slip.
            let is_foreign = word == "I" || word.matches(|c| !"UDLR".contains(c)).nth(1).is_some();
            let is_word = is_plain && (is_foreign || word.contains(char::is_lowercase));
            if is_word && !is_move(word) { [prose + 1, moves] } else { [prose, moves + 1] }
        })
    }

    /// The text without its markup, cut before the first sentence of prose that follows a move.
    /// An item of a list is never cut off, since that would leave a part of the answer.
    fn leading_moves(&self, text: &str, style: MoveStyle) -> (String, String) {
        let markup = pattern!(
            r"(?i)</?(?:answer|code)>|\\(?:boxed|text\w*|mathrm|to|rightarrow)\b|\(\d+ (?:move|step)s?\b[^)]*\)|[$\\{{}}]|\*\*|```(?:text\n)?"
        );
        let text = markup.replace_all(text, " ");
        let text = pattern!(r"(?m)^ *\* ").replace_all(&text, "- ");
        let (mut end, is_item) = (0, |line| pattern!(r"^\s*(?:\d+[.)] |- )").is_match(line));
        let sentences = text.split_inclusive('\n').flat_map(|line| match is_item(line) {
            true => vec![(line, true)],
            false => line.split_inclusive(['.', '!']).map(|part| (part, false)).collect(),
        });
        for (sentence, is_item) in sentences {
            let follows = !is_item && !text[..end].trim().is_empty();
            if follows && self.count_words(sentence, style)[0] > 0 {
                break;
            }
            end += sentence.len();
        }
        let answer = text[..end].trim().trim_end_matches(['.', '!']).trim();
        (answer.to_owned(), text[end..].to_owned())
    }
}

/// The text after each of the marks, up to the mark's own end or the next mark.
fn marked(lower: &str, from: usize, marks: &[&str]) -> Vec<Range<usize>> {
    let mut starts = std::collections::BTreeMap::new();
    for mark in marks {
        for (at, _) in lower.match_indices(mark).filter(|&(at, _)| at >= from) {
            let (after, is_tag) = (at + mark.len(), mark.ends_with(['>', '{']));
            let colon = || pattern!(r"^[*_ ]*(?:is\b[*_ ]*:?|[:=\n])[*_]*").find(&lower[after..]);
            let start = if is_tag { Some(after) } else { colon().map(|colon| after + colon.end()) };
            starts.extend(start.map(|start| (at, (start, *mark))));
        }
    }
    let ends = starts.keys().copied().skip(1).chain([lower.len()]);
    let spans = starts.values().zip(ends).map(|(&(start, mark), end)| {
        let (rest, mut depth) = (&lower[start..end], 0);
        let closes = |symbol| {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            depth < 0
        };
        let length = if mark.ends_with('{') { rest.find(closes) } else { rest.find("</answer>") };
        start..start + length.unwrap_or(rest.len())
    });
    spans.collect()
}
