//! The input as a queue of items, which is filled as far as somebody looks.

use std::ops::Range;

use crate::puzzles::tiles::goal::Goal;
use crate::read::error::ReadErrorKind;
use crate::read::formats::json::{json_object, json_strings};
use crate::read::formats::levels::{gnome, sbp};
use crate::read::formats::model::Model;
use crate::read::formats::scramble::board_from_moves;
use crate::read::formats::table::Table;
use crate::read::lex::lexer::{Item, Lexer, is_plain};
use crate::read::lex::lines::{Lines, Stream};
use crate::read::lex::row::{Link, Row};
use crate::read::options::{Notation, ReadOptions};
use crate::read::text::{PASTE, Place, Text, pattern};

/// How long to wait for input that has not arrived, as when somebody types into a pipe.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wait {
    Never,
    ForOneEmptyLine,
    ForTwoEmptyLines,
    Always = i32::MAX as isize,
}

impl Wait {
    /// The wait for something that is expected to come, or not.
    pub(crate) fn if_expected(is_expected: bool) -> Self {
        if is_expected { Self::ForTwoEmptyLines } else { Self::Never }
    }
}

#[derive(Debug)]
pub(crate) struct Window<R: ?Sized> {
    pub(crate) options: ReadOptions,
    pub(crate) lexer: Lexer,
    /// The line of the last item that was taken.
    pub(crate) taken: Text,
    table: Option<Table>,
    /// How the last boards were written, until a line with anything but numbers comes.
    pub(crate) model: Option<Model>,
    /// How many empty lines were read last.
    empty_lines: usize,
    /// Whether a grid's row was read last, and whether any board has come in another form than
    /// moves, so that moves are its solution.
    in_grid: bool,
    had_board: bool,
    pub(crate) lines: Lines<R>,
}

impl<R> Window<R> {
    /// The items of an input whose first character stands at `origin`.
    pub(crate) fn new(input: R, origin: Place, options: ReadOptions) -> Self {
        let (lexer, taken, table, model, empty_lines, in_grid, had_board) = Default::default();
        let lines = Lines::new(input, origin, options.memory_limit);
        Self { options, lexer, taken, table, model, empty_lines, in_grid, had_board, lines }
    }
}

impl Window<Stream<'_>> {
    /// Reads up to the item that comes after `index` others.
    pub(crate) fn look(&mut self, index: usize, wait: Wait) -> Option<&Item> {
        while self.lexer.items.len() <= index {
            let may_wait = self.empty_lines < wait as usize || self.lexer.cutter.in_brackets();
            if !may_wait && !self.lines.has_arrived() || !self.advance() {
                break;
            }
        }
        self.lexer.items.get(index)
    }

    /// The item at `index`, if it is a row with at most this between it and the one before.
    pub(crate) fn linked(&mut self, index: usize, link: Link, wait: Wait) -> Option<&Row> {
        (!self.row(index - 1).is_last).then_some(())?;
        let Item::Row(row) = self.look(index, wait)? else { return None };
        (row.link <= link).then_some(row)
    }

    /// Whether the label of a goal has arrived at `index`.
    pub(crate) fn is_goal(&mut self, index: usize) -> bool {
        matches!(self.look(index, Wait::Never), Some(Item::Goal(..)))
    }

    /// An item that was seen to be a row.
    pub(crate) fn row(&self, index: usize) -> &Row {
        let Item::Row(row) = &self.lexer.items[index] else { unreachable!("it was a row") };
        row
    }

    pub(crate) fn rows(&self, range: Range<usize>) -> impl Iterator<Item = &Row> + Clone {
        range.map(|index| self.row(index))
    }

    pub(crate) fn take(&mut self) -> Option<Item> {
        self.lexer
            .items
            .pop_front()
            .inspect(|item| self.taken = item.line().cloned().unwrap_or_default())
    }

    /// Takes all items up to the end of these rows.
    pub(crate) fn take_rows(&mut self, range: Range<usize>) -> Vec<Row> {
        self.taken = self.row(range.end - 1).line.clone();
        let row = |item| if let Item::Row(row) = item { Some(row) } else { None };
        self.lexer.items.drain(..range.end).skip(range.start).filter_map(row).collect()
    }

    /// Reads at least one line, or returns false.
    fn advance(&mut self) -> bool {
        let model = self.model.as_ref().filter(|model| model.is_line() || !self.in_grid);
        if let Some(draft) = model.and_then(|model| model.take(&mut self.lines)) {
            (self.empty_lines, self.in_grid) = (0, false);
            self.lexer.push(Some(Item::Puzzle(Box::new(Ok(draft)))));
            return true;
        }
        let Some(line) = self.lines.peek(0).cloned() else {
            self.lexer.push(None);
            return false;
        };
        let count = self.lexer.items.len();
        self.empty_lines = if line.trim_ascii().is_empty() { self.empty_lines + 1 } else { 0 };
        let is_plain = self.empty_lines > 0 || self.table.is_none() && is_plain(&line);
        self.model.take_if(|_| !is_plain);
        if is_plain || !self.take_format(&line) {
            self.lines.skip(1);
            if let Err(error) = self.lexer.read(line, &mut self.lines) {
                // The rows of this line go too, lest they pass for a smaller board.
                self.lexer.items.truncate(count);
                self.lexer.cutter = Default::default();
                self.lines.abandon(error);
            }
        }
        if let Some(Item::Row(row)) = self.lexer.items.range(count..).next_back() {
            let is_board = is_plain || !row.may_be_text();
            (self.in_grid, self.had_board) = (is_board && !row.is_last, self.had_board || is_board);
        }
        self.in_grid &= self.empty_lines == 0;
        true
    }

    /// Takes what starts on this line if it has a syntax of its own, and says whether it did.
    fn take_format(&mut self, line: &Text) -> bool {
        let (lines, options, lexer) = (&mut self.lines, &self.options, &mut self.lexer);
        let mut drafts = Vec::from_iter(json_object(lines));
        self.had_board |= !drafts.is_empty() || lexer.awaits_grid;
        if is_program(line.trim_ascii()) {
            let cause = format!("this is a program or a saved game, which is not read; {PASTE}");
            lines.abandon(line.at.error(cause).of_kind(ReadErrorKind::NoPuzzle));
            return true;
        } else if drafts.is_empty() && (lexer.cutter.in_brackets() || lexer.awaits_grid) {
            return false;
        } else if let Some(table) = Table::under(line) {
            // The word `goal` in a header is no label for the next board.
            lexer.push(Some(Item::Prose(line.clone())));
            lines.skip(1);
            self.table = Some(table);
            return true;
        }
        let (notation, may_start) = (options.notation, !self.in_grid);
        let is_gnome = notation == Notation::Gnome;
        let has_goal = options.pairs || !matches!(options.goal, None | Some(Goal::Pieces(_)));
        if drafts.is_empty() {
            let may_be_gnome = may_start && (is_gnome || notation == Notation::Auto && !has_goal);
            let draft = self.table.as_mut().and_then(|table| table.record(line));
            let draft = draft.inspect(|_| lines.skip(1)).or_else(|| sbp(lines));
            let draft = draft.or_else(|| may_be_gnome.then(|| gnome(lines, is_gnome))?);
            let may_be_moves = may_start && !self.had_board;
            drafts
                .extend(draft.or_else(|| may_be_moves.then(|| board_from_moves(lines, options))?));
        }
        let strings = (drafts.is_empty() && self.table.is_none()).then(|| json_strings(lines));
        drafts.extend(strings.flatten().into_iter().flatten().map(Ok));
        self.in_grid &= drafts.is_empty();
        drafts.into_iter().map(|draft| lexer.push(Some(Item::Puzzle(draft.into())))).count() > 0
    }
}

/// Whether a line is Lisp, PDDL or Prolog that is more than one list, or starts a game of Simon
/// Tatham's collection.
fn is_program(text: &str) -> bool {
    let (opened, closed) = (text.matches(['(', '[']).count(), text.matches([')', ']']).count());
    let is_clause =
        text.ends_with(":-") || text.ends_with(").") && opened > 2 && !text.contains("[[");
    pattern!(r"^(?::- |\?- |SAVEFILE:)").is_match(text)
        || opened != closed && pattern!(r"^\((?:def|set|:)").is_match(text)
        || is_clause && pattern!(r"^[a-z_]+\(").is_match(text)
}
