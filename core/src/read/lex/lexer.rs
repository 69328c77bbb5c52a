//! From lines to items: rows of cells, labels, rules and prose.

use std::collections::VecDeque;

use crate::puzzles::graph::shape::Shape;
use crate::puzzles::tiles::goal::Goal;
use crate::read::draft::Draft;
use crate::read::error::Result;
use crate::read::keys::{self, StatedShape, has_word, is_board_name, is_goal_name, names_start};
use crate::read::lex::comment::{is_frame, is_like, without_comment};
use crate::read::lex::lines::{Lines, Stream};
use crate::read::lex::markup::{fields, without_markup};
use crate::read::lex::row::{Link, Row};
use crate::read::lex::rows::RowCutter;
use crate::read::rules::{Rules, not_understood};
use crate::read::spelling::{is_word, number};
use crate::read::text::{Place, Text, pattern};

/// The most names with values on one line.
const MAX_KEYS: usize = 32;

/// The units into which lines are cut.
#[derive(Debug)]
pub(crate) enum Item {
    Row(Row),
    /// A label that makes the next grid a goal, or the name of a standard goal.
    Goal(Place, Option<Goal>),
    Rules(Place, Box<Rules>),
    /// A line that can be no part of a puzzle.
    Prose(Text),
    /// A puzzle that was in a syntax of its own, such as JSON.
    Puzzle(Box<Result<Draft>>),
}

impl Item {
    /// The line of a row or of prose.
    pub(crate) fn line(&self) -> Option<&Text> {
        if let Self::Row(Row { line, .. }) | Self::Prose(line) = self { Some(line) } else { None }
    }
}

/// Turns lines into items. It remembers open brackets, empty lines and what the last names were.
#[derive(Debug, Default)]
pub(crate) struct Lexer {
    pub(crate) items: VecDeque<Item>,
    pub(crate) cutter: RowCutter,
    /// Whether a goal's label or a rule came last, and no row since.
    pub(crate) awaits_grid: bool,
    /// The last line that was not empty.
    previous: Text,
    /// Whether a start has been named, and no goal since.
    after_start: bool,
    /// Whether `shape:` or `edges:` has come, so that words are likely to be tiles.
    after_shape: bool,
    /// Whether the last line ended in a list of edges, which may go on.
    in_edges: bool,
    in_comment: bool,
    /// Whether the current line is a row of pieces whose letters happen to spell a rule.
    spells_rule: bool,
    stated: StatedShape,
}

/// Whether a line has only numbers and separators, and so no name, comment or markup.
pub(crate) fn is_plain(line: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_digit() || b" ,/\t_".contains(&byte);
    let is_date = || pattern!(r"^(?:\d\d?/\d\d?/(?:19|20)\d\d|(?:19|20)\d\d/\d\d?/\d\d?)$");
    let is_list = || line.contains(", ") && !line.contains(",]") && !line.contains("[,");
    line.bytes().all(|byte| is_plain(byte) || b"[]".contains(&byte))
        && (!line.contains(['[', ']', '\t'])
            || !line.contains(",0\t") && (is_list() || !line.contains(['[', ']'])))
        && (line.contains(' ') || line.len() > 10 || !is_date().is_match(line))
}

impl Lexer {
    /// Ends the current board, and adds an item unless the input ends.
    pub(crate) fn push(&mut self, item: Option<Item>) {
        self.cutter.finish(matches!(item, None | Some(Item::Puzzle(_))));
        self.flush();
        self.awaits_grid = matches!(item, Some(Item::Goal(_, None) | Item::Rules(..)));
        self.items.extend(item);
    }

    fn push_rules(&mut self, rules: Rules, at: Place) {
        self.push(Some(Item::Rules(at, Box::new(rules))));
    }

    /// Hands on the finished rows, but for one whose brackets are still open.
    fn flush(&mut self) {
        let ready = self.cutter.rows.len().saturating_sub(self.cutter.in_brackets().into());
        self.awaits_grid &= ready == 0;
        self.items.extend(self.cutter.rows.drain(..ready).map(Item::Row));
    }

    /// Adds the items of a line that was taken from `lines`.
    pub(crate) fn read(&mut self, line: Text, lines: &mut Lines<Stream>) -> Result<()> {
        let (text, link) = (line.trim_ascii(), &mut self.cutter.next.link);
        if text.is_empty() && !line.contains("\t\t") {
            *link = if *link == Link::Line { Link::EmptyLine } else { *link };
            return Ok(());
        } else if self.in_comment || text.starts_with("/*") && !text.starts_with("/*/") {
            self.in_comment = !text.contains("*/");
            return Ok(());
        } else if is_plain(&line) && !self.in_edges && !line.contains("  ") && !line.contains('\t')
        {
            self.cutter.next.stated = self.stated;
            self.cutter.read(&line, &line, &line)?;
        } else if !is_frame(text) {
            self.stated.notice(text);
            self.spells_rule = self.is_row_that_spells_rule(text, lines);
            let quoted = ["> ", ">>> "].iter().find_map(|mark| line.strip_prefix(mark));
            let code = without_comment(quoted.unwrap_or(&line), |text| self.fits(text, lines));
            // A comment is a label if it is no more than a heading such as `## Goal`.
            let is_comment = code.trim_ascii().is_empty() && !text.is_empty();
            if is_comment && !is_goal_name(text, self.after_start) {
                self.after_start |= names_start(text);
                return Ok(());
            }
            let heading = || line.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
            self.read_line(&line, if is_comment { heading() } else { code })?;
        }
        self.previous = line;
        self.flush();
        Ok(())
    }

    /// Whether a line such as `#.wrap#` has a wall or an empty cell, and is as long as a row beside it.
    fn is_row_that_spells_rule(&self, text: &str, lines: &mut Lines<Stream>) -> bool {
        let is_row = |row: &str| row.len() == text.len() && !row.contains([' ', ':', '=']);
        is_row(text)
            && text.strip_suffix('.').unwrap_or(text).contains(['#', '.'])
            && keys::states_rule(text)
            && (is_row(self.previous.trim_ascii())
                || lines.peek(0).is_some_and(|next| is_row(next.trim_ascii())))
    }

    /// Whether a line with a `#` is shaped like the row above it, or the first below it that has
    /// no wall at its start.
    fn fits(&self, text: &str, lines: &mut Lines<Stream>) -> bool {
        let fits = |other: &str| is_like(text, other, self.after_shape);
        let is_model = |other: &Text| match other.trim_ascii_start().starts_with("# ") {
            true => fits(other) && (self.after_shape || !fields(other).into_iter().any(is_word)),
            false => !other.trim_ascii().is_empty(),
        };
        let mut below = (0..8).map_while(|index| lines.peek(index).cloned());
        let link = self.cutter.next.link;
        (link == Link::Line || link == Link::EmptyLine && !self.after_shape) && fits(&self.previous)
            || self.after_shape && self.awaits_grid && text.contains(['/', '.'])
            || below.find(is_model).is_some_and(|other| fits(&other))
    }

    fn read_line(&mut self, line: &Text, mut code: &str) -> Result<()> {
        if std::mem::take(&mut self.in_edges) {
            let (rules, rest) = Rules::of_edges(code, line);
            if rules.shape != Some(Shape::Edges(Vec::new())) || rest.is_empty() {
                self.push_rules(rules, line.at);
                (code, self.in_edges) = (rest, rest.is_empty());
            }
        }
        if is_caption(code.trim_ascii()) {
            self.push(Some(Item::Prose(line.clone())));
            return Ok(());
        }
        let Some(label) = keys::goal_label(code, self.after_start).or_else(|| arrow(code)) else {
            self.after_start |= names_start(code);
            return self.read_keys(line, code);
        };
        let (before, after) = (&code[..label.start], &code[label.end..]);
        let is_like_goal = before.trim().len() == after.trim().len();
        if before.contains([':', '=']) || holds_cells(before) || is_like_goal {
            self.read_keys(line, before.trim_end_matches([' ', '\t', '\'', '"', ',', ';']))?;
        }
        (self.after_start, self.in_edges) = (false, false);
        let name = keys::named_goal(after);
        let is_whole = name.is_some() || pattern!(r#"^(?:\*\*)?[\s,;|"]*$"#).is_match(after);
        self.push(Some(Item::Goal(line.place_of(&code[label]), name)));
        if is_whole { Ok(()) } else { self.read_keys(line, after) }
    }

    /// Reads cells, and the names and values among them.
    fn read_keys(&mut self, line: &Text, mut text: &str) -> Result<()> {
        let mut name = None;
        for _ in 0..MAX_KEYS {
            let Some((before, key, value)) = split_key(text, name.is_some()) else { break };
            self.read_value(line, name, before.trim_end_matches([' ', '\'', '"', ',', ';']))?;
            (name, text) = (Some(key), value);
            if let Some((rules, rest)) = Rules::parse(key, value, line) {
                self.after_shape |= rules.shape.is_some();
                self.in_edges = rules.edges_line.is_some() && rest.is_empty();
                self.push_rules(rules, line.place_of(key));
                (name, text) = (None, rest);
            }
        }
        self.read_value(line, name, text)
    }

    fn read_value(&mut self, line: &Text, key: Option<&str>, text: &str) -> Result<()> {
        let (name, at) = (key.unwrap_or(&text[..0]), line.place_of(key.unwrap_or(text)));
        let whole = &line[line.offset_of(name)..line.offset_of(text) + text.len()];
        let is_board = || holds_cells(text) || text.trim_end().ends_with(['[', '(', '{']);
        let is_other = || keys::names_answer(name) || keys::names_rule(name);
        let has_cells = key.is_none() || has_word(name, "row") || is_board() && !is_other();
        if !has_cells && keys::may_change_rules(name, text)
            || !self.after_shape && !self.spells_rule && keys::states_rule(whole)
        {
            self.push_rules(Rules::refusing(not_understood(whole, at)), at);
        } else if !has_cells {
            let is_first = !line[..line.offset_of(name)].contains(char::is_alphanumeric);
            self.cutter.finish(false);
            is_first.then(|| self.push(Some(Item::Prose(line.clone()))));
        } else if !text.is_empty() {
            if is_board_name(name)
                || names_start(name)
                || key.is_some() && self.cutter.in_brackets()
            {
                self.cutter.finish(false);
            }
            let is_id =
                pattern!(r"^[^\[(]{{1,64}}$").is_match(name) && !has_word(name, "row|input");
            self.cutter.next.beside.extend((is_id && !line.contains('=')).then(|| line.part(name)));
            self.cutter.next.stated = self.stated;
            self.cutter.read(line, text, &Text::new(&without_markup(text), line.place_of(text)))?;
        }
        Ok(())
    }
}

/// Whether a line only looks like cells or a label: a date, an address, `3 x 3`, or `Start  Goal`.
fn is_caption(text: &str) -> bool {
    let pair = text.split_once([' ', ',', ';', '\t']).filter(|_| !text.contains([':', '=', '_']));
    text.len() < 256
        && (pair.is_some_and(|(start, goal)| is_board_name(start) && is_goal_name(goal, true))
            || pattern!(r"^(?:\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d{{4}}[-/.]\d\d?[-/.]\d\d?)$|\w://")
                .is_match(text)
            || text.split_once(" x ").is_some_and(|(a, b)| a == b && number(a).is_some()))
}

/// The arrow or the wide gap in `1 2/0 3 -> 0 1/2 3`, between two boards that mark their rows.
fn arrow(text: &str) -> Option<std::ops::Range<usize>> {
    let gaps = pattern!(r"\s*(?:[-=]+>|[→⇒])\s*|\t| {{2,}}").find_iter(text.trim_end());
    let mut gaps = gaps.filter(|gap| gap.start() > 0);
    let gap = (text.len() < 4096).then(|| gaps.next().filter(|_| gaps.next().is_none()))??;
    let [left, right] = [&text[..gap.start()], &text[gap.end()..]];
    let rows = |side: &str| side.matches(['/', '[', '(']).count();
    let is_marked =
        if gap.as_str().trim().is_empty() { left.contains('/') } else { left.len() > 3 };
    let is_whole = rows(left) > 0 || fields(left).len() == 1 && left.trim().len() > 5;
    let is_alike = rows(left) == rows(right) && fields(left).len() == fields(right).len();
    (is_marked && is_whole && is_alike && !right.trim().chars().all(char::is_alphabetic))
        .then(|| gap.range())
}

/// Whether text is cells, as opposed to the words of a name or a sentence.
fn holds_cells(text: &str) -> bool {
    let (cells, row) = (fields(text), pattern!(r"^(?:[^:\-]*[\d._#]){{4}}[^:\-]*$|^[^a-z]+\.$"));
    let plain = cells.iter().filter(|cell| !is_word(cell)).count();
    text.contains('/') && !text.contains("//") && !is_caption(text.trim())
        || plain > 1 && 2 * plain > cells.len()
        || cells.len() > 1 && (cells.contains(&".") || text.trim_start().starts_with('['))
        || cells.len() == 1 && row.is_match(cells[0])
}

/// Splits at the first name that has a value: the text before it, the name, and the rest.
/// After a value or cells, only the last word is the name.
fn split_key(text: &str, after_key: bool) -> Option<(&str, &str, &str)> {
    let index = text.trim_start().split_once(") ").filter(|(index, _)| number(index).is_some());
    if let Some((index, rest)) = index.filter(|_| !after_key) {
        return Some((&text[..0], index, rest));
    }
    text.match_indices([':', '=', '<']).take(MAX_KEYS).find_map(|(at, sign)| {
        let head = text[..at].trim_end_matches([' ', '"', '\'', '*']);
        let value = &text[at + pattern!("^(?::=?|=|<- )").find(&text[at..])?.end()..];
        let word = head.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let opens = value.trim_start().starts_with(['[', '(', '{', '"', '\'']);
        // `=` is also a wall and a piece, and `:` may stand between numbers.
        let is_key = match sign {
            ":" if head.contains(char::is_alphabetic) => !word.is_empty() || head.contains(' '),
            ":" => !head.is_empty() && !value.contains(':') && value.starts_with(' '),
            _ if matches!(head, "n" | "N") => number(value.trim()).is_some(),
            _ if head.len() == at && !opens => {
                pattern!("^[a-z_]{{3,}}$").is_match(word) && pattern!("^[^=]").is_match(value)
            }
            _ if value.trim().len() > 12 && fields(head).len() == 1 => !word.is_empty(),
            _ => head.contains(char::is_alphabetic) && (opens || is_word(word)),
        };
        let (before, is_declaration) = (&head[..head.len() - word.len()], head.ends_with(']'));
        let name = head.trim_start_matches([' ', '\t', '{', '"', '\'', '*', ',', '|']);
        match !is_declaration && (after_key || holds_cells(before)) {
            _ if !is_key || value.starts_with('>') => None,
            true => word.contains(char::is_alphabetic).then_some((before, word, value)),
            false => Some((&text[..0], name, value)),
        }
    })
}
