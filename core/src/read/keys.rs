//! What a name says about the text after it, whether it heads a line, a column or a JSON field.

use std::ops::Range;

use crate::base::geometry::Cell;
use crate::puzzles::tiles::goal::Goal;
use crate::read::text::pattern;

const GOALS: &str = "goal|target";
/// Words that name a goal only beside a start, since `solved = …` may also name a puzzle.
const ENDINGS: &str = "final|end|finish|solved|desired|to";
const STARTS: &str = "start|starting|initial|init|from|source|scrambled";
/// Words that may follow any of those.
const NOUNS: &str = "board|configuration|config|grid|layout|matrix|position|puzzle|state|tiles";

/// The names of a field or column that identifies a puzzle, the best first.
pub(crate) const ID_NAMES: &str = "id|name|index|no|level";
pub(crate) const ROWS_NAMES: &str = "rows|height|nrows|nrow";
pub(crate) const COLS_NAMES: &str = "cols|columns|width|ncols|ncol";

/// The names of a solution or a result, whose value is never a board.
const ANSWERS: &str = "answer|expected|explanation|moves|output|path|result|solution|scramble";

/// Other names that say nothing about the rules.
const REMARKS: &str = "algorithm|author|by|case|category|comment|copyright|created|credit|date|\
    depth|description|difficulty|dtype|example|file|heuristic|hint|http|https|id|index|input|\
    klotski|label|length|level|licence|license|link|name|no|note|notes|number|optimal|optimum|\
    problem|question|rating|reference|remark|remarks|comments|saved|seed|sep|solvable|solved|solver|source|split|\
    status|steps|subject|tag|tags|task|test|time|title|updated|url|user|uuid|version";

/// The beginnings of words that change a puzzle wherever they stand, even in a title.
const VARIANTS: &str = "toru|toro|wrap|cylind|periodic|diagonal|locked|hexagon|triang";

/// The beginnings of names whose value is likely to be a rule.
const RULES: &str = "adjacen|allow|axe|axis|blank|block|cyclic|edge|empty|equiv|exit|fixed|forbid|\
    frozen|gate|goal|hole|immov|lock|match|neighbo|obstacle|pinned|rule|shape|target|topolog|\
    variant|wall|zero";

/// Whether the word is in a list such as `a|b`, in any case.
pub(crate) fn is_one_of(word: &str, list: &str) -> bool {
    list.split('|').any(|known| word.eq_ignore_ascii_case(known))
}

/// The words of prose or of names such as `goal_state` and `goalState`, with their offsets.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_alphabetic)?;
        let goes_on =
            |pair: &&[u8]| pair[1].is_ascii_lowercase() || pair.iter().all(u8::is_ascii_uppercase);
        end = start + 1 + bytes[start..].windows(2).take_while(goes_on).count();
        Some((start, &text[start..end]))
    })
}

pub(crate) fn has_word(text: &str, list: &str) -> bool {
    words(text).any(|(_, word)| is_one_of(word, list))
}

/// Whether the text speaks of a start.
pub(crate) fn names_start(text: &str) -> bool {
    has_word(text, STARTS)
}

/// Whether the name is that of a solution or a result.
pub(crate) fn names_answer(name: &str) -> bool {
    has_word(name, ANSWERS)
}

/// Whether the text is nothing but a name for a board, such as `grid` or `initial_state`.
pub(crate) fn is_board_name(text: &str) -> bool {
    pattern!(r"(?i)^[^a-z0-9]*(?:(?:{STARTS}|{NOUNS})[^a-z0-9]*)+$").is_match(text)
}

/// Whether the text is nothing but a name for a goal, such as `target` or `Final state`.
pub(crate) fn is_goal_name(text: &str, beside_start: bool) -> bool {
    pattern!(r"(?i)^[^a-z0-9]*(?:{GOALS}|{ENDINGS})(?:[ _-]?(?:{NOUNS}))*\W*$").is_match(text)
        && (beside_start || has_word(text, GOALS))
}

/// Whether the name speaks of a rule, such as `walls` or `wrap_around`.
pub(crate) fn names_rule(name: &str) -> bool {
    let is_rule = |(_, word)| pattern!("(?i)^(?:{RULES}|{VARIANTS})").is_match(word);
    !names_answer(name) && words(name).any(is_rule)
}

/// Whether words without a colon state a rule, as `shape torus` does.
pub(crate) fn states_rule(text: &str) -> bool {
    text.len() < 4096 && pattern!(r"(?i)\b(?:{VARIANTS}|match shape)").is_match(text)
}

/// Whether a name that the reader does not use could change the rules with this value.
///
/// A value with a digit is taken for a measurement or an id, a long one for a remark, and a name with a digit or a
/// space for a title.
pub(crate) fn may_change_rules(name: &str, value: &str) -> bool {
    let value = value.trim_matches([' ', '\t', '"', '\'', ',', ';', '}']);
    let is_harmless = pattern!(r"^(?:$|[-\d]|[^\[{{](?:.{{24}}|.*\d))").is_match(value)
        || pattern!(r"[ \d]|[^ -~]").is_match(name)
        || [ANSWERS, REMARKS, NOUNS].iter().any(|list| has_word(name, list));
    !is_one_of(value, "false|null|none|no|[]|0")
        && (names_rule(name) || !is_harmless || value.len() < 16 && states_rule(value))
}

/// The goal that the text names, if it does nothing else: by a word, by the blank's cell, or by
/// pieces with their cells, as in `A r4c2` or `A to r4c2, b:r1c1`.
pub(crate) fn named_goal(text: &str) -> Option<Goal> {
    let name = text.trim_matches(|symbol: char| !symbol.is_alphanumeric());
    let named = Goal::NAMED.iter().find(|goal| is_one_of(name, &goal.to_string()));
    named.cloned().or_else(|| Cell::from_name(name).map(Goal::BlankAt)).or_else(|| {
        let words =
            name.split(|symbol: char| symbol.is_whitespace() || ",;:=@->→".contains(symbol));
        let (mut words, mut places) = (words.filter(|word| !is_one_of(word, "|to|at")), Vec::new());
        while let Some(label) = words.next() {
            let is_label = label.chars().all(char::is_alphanumeric) && label.len() < 100;
            let cell = words.next().filter(|_| is_label && Cell::from_name(label).is_none())?;
            places.push((label.to_owned(), Cell::from_name(cell)?));
        }
        (!places.is_empty()).then_some(Goal::Pieces(places))
    })
}

/// Where a line says that a goal follows: `goal:`, `int target[3][3] =` or `The goal state is`.
/// The range starts at the word that says so.
pub(crate) fn goal_label(line: &str, after_start: bool) -> Option<Range<usize>> {
    let is_goal = |&(at, word): &(usize, &str)| {
        is_one_of(word, GOALS)
            || is_one_of(word, ENDINGS) && (after_start || at < 256 && names_start(&line[..at]))
    };
    words(line).filter(is_goal).take(8).find_map(|(start, word)| {
        let tail = pattern!(r#"(?i)^(?:[ _*"'`]*(?:{NOUNS}|is\b|\[\w*\]))*([ _*"'`]*(?::=?|=))?"#);
        let tail = tail.captures(&line[start + word.len()..])?;
        let rest = &line[start + word.len() + tail[0].len()..];
        let value = rest.strip_prefix([',', ';', '\t']).filter(|_| tail.get(1).is_none());
        let value = value.unwrap_or(rest);
        // Without a colon, the word could be prose or a tile.
        let is_label = match value.chars().all(|symbol| " \t,;|*\"".contains(symbol)) {
            _ if tail.get(1).is_some() => true,
            true => {
                let is_first = pattern!(r"(?i)^(?:[^a-z/.]|\b(?:the|and|a)\b)*$");
                tail[0].ends_with("is") || is_first.is_match(&line[..start])
            }
            false => {
                let digits = value.bytes().filter(u8::is_ascii_digit).count();
                words(value).nth(1).is_none() && digits >= 4 || named_goal(value).is_some()
            }
        };
        is_label.then_some(start..line.len() - value.len())
    })
}

/// What remarks have said about the shape of flat lists.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StatedShape {
    pub(crate) rows: Option<usize>,
    pub(crate) cols: Option<usize>,
    /// The numbers of `2x8`, which rules out a square but does not say which side is which.
    pub(crate) sides: Option<(usize, usize)>,
}

impl StatedShape {
    /// Takes in `rows: 2`, `width = 8`, `reshape(2, 8)` or `2x8`, near either end of a line.
    pub(crate) fn notice(&mut self, line: &str) {
        let remark = pattern!(
            r#"(?xi) \b(?:{ROWS_NAMES})[\ :="']+(\d+) | \b(?:{COLS_NAMES})[\ :="']+(\d+)
            | shape[\ :=(\[]+(\d+)[\ ,]+(\d+) | \b(\d+)x(\d+)\b"#
        );
        let head = line.floor_char_boundary(256);
        let tail = line.floor_char_boundary(line.len().saturating_sub(64)).max(head);
        for found in [&line[..head], &line[tail..]].iter().flat_map(|end| remark.captures_iter(end))
        {
            let side = |group| found.get(group)?.as_str().parse().ok();
            (self.rows, self.cols) =
                (side(1).or(side(3)).or(self.rows), side(2).or(side(4)).or(self.cols));
            self.sides = side(5).zip(side(6)).or(self.sides);
        }
    }
}
