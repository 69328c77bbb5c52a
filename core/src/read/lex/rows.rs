//! From the text of a line to rows. All notations share these separators, and brackets may stay
//! open from line to line.

use crate::base::geometry::MAX_CELLS;
use crate::read::error::Result;
use crate::read::lex::lines::MAX_DEPTH;
use crate::read::lex::markup::cells;
use crate::read::lex::row::{Form, Link, Row};
use crate::read::spelling::{is_mark, is_word, number};
use crate::read::text::Text;

/// The next row is likely to be as long as the last, and has room for that up to this many cells.
const LIKELY_CELLS: usize = 64;

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

/// Cuts text into rows.
#[derive(Debug, Default)]
pub(crate) struct RowCutter {
    /// The finished rows. The last stays here while it is not known whether it ends its board.
    pub(crate) rows: Vec<Row>,
    /// The row that is being filled, with what lies before it.
    pub(crate) next: Row,
    depth: usize,
    /// How many brackets stood around the latest cell, until its board ends.
    cell_depth: Option<usize>,
}

impl RowCutter {
    /// Whether the brackets of a board are open.
    pub(crate) fn in_brackets(&self) -> bool {
        self.cell_depth.is_some() && self.depth > 0
    }

    /// Ends the current board, because the input ends or something else follows.
    pub(crate) fn finish(&mut self, is_cut_off: bool) {
        let is_cut_off = is_cut_off && self.in_brackets();
        self.end_row();
        self.rows.last_mut().into_iter().for_each(|row| row.is_cut_off |= is_cut_off);
        self.end_board();
        (self.depth, self.next) = Default::default();
    }

    /// Adds the rows in a part of a line. `plain` is that part without markup.
    pub(crate) fn read(&mut self, line: &Text, part: &str, plain: &Text) -> Result<()> {
        let trimmed = plain.trim_matches(' ');
        let framed = trimmed.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
        let text = framed.unwrap_or(trimmed);
        let (breaks, delimiter, form) = punctuation(text);
        let leading = text.len() - text.trim_start_matches(OPENING).len();
        let is_too_deep = leading > 0 && Some(self.depth + leading) > self.cell_depth;
        if self.in_brackets() && (is_too_deep || breaks == Some('/')) {
            self.finish(true);
        }
        let (first, was_outside) = (self.rows.len(), self.depth == 0);
        (self.next.line, self.next.form) = (line.clone(), form);
        let has_brackets = text.contains(OPENING) && !is_outside(text) || self.depth > 0;
        let is_bracket = |c| has_brackets && (OPENING.contains(&c) || CLOSING.contains(&c));
        // The place of the last cell is kept, since counting from the start would be quadratic.
        let (mut at, mut offset, is_ascii) = (plain.at, 0, plain.is_ascii());
        let mut placed = |cell: &str| {
            let passed = &plain[std::mem::replace(&mut offset, plain.offset_of(cell))..offset];
            at = at.right(if is_ascii { passed.len() } else { passed.chars().count() });
            Text::new(cell, at)
        };
        for segment in text.split_inclusive(is_bracket) {
            let inside = segment.trim_end_matches(is_bracket);
            if has_brackets && self.depth == 0 {
                let row = self.rows[first..].first_mut().unwrap_or(&mut self.next);
                row.beside.extend(cells(inside).take(MAX_DEPTH).map(&mut placed));
            } else if !has_brackets && self.depth == 0 || cells(inside).next().is_some() {
                for (index, row) in inside.split(|symbol| Some(symbol) == breaks).enumerate() {
                    (index > 0).then(|| self.end_row());
                    // Program code may start a line with a comma, and end a row with one.
                    let row = if self.depth > 0 { row.trim_matches([' ', ',']) } else { row };
                    for field in row.split(|symbol| Some(symbol) == delimiter) {
                        let is_empty = cells(field).next().is_none() && field.len() < row.len();
                        let cells = cells(field).chain(is_empty.then_some(&field[..0]));
                        self.next.cells.extend(cells.take(MAX_CELLS + 3).map(&mut placed));
                    }
                }
                self.cell_depth = Some(self.depth);
            }
            if self.next.cells.len() > MAX_CELLS + 2 {
                return Err(line.at.too_many_cells());
            } else if inside.len() < segment.len() && !self.pass_bracket(segment.ends_with(OPENING))
            {
                let cause = format!("brackets are nested deeper than the limit of {MAX_DEPTH}");
                return Err(line.at.limit(cause));
            }
        }
        // Within nested brackets, and in a list of one cell a line, a row runs on.
        if self.depth == 0 || self.depth == 1 && cells(text).nth(1).is_some() {
            self.end_row();
        }
        match &mut self.rows[first..] {
            [] => return Ok(()),
            [row, _, ..] if was_outside && self.depth == 0 => row.link = Link::Edge,
            [row]
                if !text.contains([',', ';', '\t', '/']) && !has_brackets && text.len() < 4096 =>
            {
                row.spelling = Some(plain.part(text));
            }
            [row] if text.contains(',') && !part.contains([',', ' ', '[', '<']) => {
                row.spelling = Some(line.part(part));
            }
            _ => {}
        }
        match self.rows.last().is_some_and(|row| row.link == Link::Joined || row.is_last) {
            _ if self.depth > 0 => {}
            true => self.end_board(),
            false => (self.next.link, self.cell_depth) = (Link::Line, None),
        }
        Ok(())
    }

    /// A board ends where the brackets around its rows do. Returns whether the depth is allowed.
    fn pass_bracket(&mut self, opens: bool) -> bool {
        self.end_row();
        self.depth = if opens { self.depth + 1 } else { self.depth.saturating_sub(1) };
        if self.cell_depth.is_some_and(|depth| self.depth + 2 <= depth) {
            self.end_board();
        } else if self.cell_depth.is_none() && self.depth > 1 {
            self.next.link = Link::Edge;
        }
        self.depth <= MAX_DEPTH
    }

    fn end_row(&mut self) {
        if !self.next.cells.is_empty() {
            let Row { form, stated, .. } = self.next;
            let (line, link) = (self.next.line.clone(), Link::Joined);
            let cells = Vec::with_capacity(self.next.cells.len().min(LIKELY_CELLS));
            let next = Row { cells, line, link, form, stated, ..Row::default() };
            self.rows.push(std::mem::replace(&mut self.next, next));
        }
    }

    fn end_board(&mut self) {
        self.rows.last_mut().into_iter().for_each(|row| row.is_last = true);
        (self.next.link, self.cell_depth) = (Link::Edge, None);
    }
}

/// Whether a board stands before the brackets of a line, which are then a remark or a slip.
fn is_outside(text: &str) -> bool {
    let (before, inside) = text.split_once(OPENING).unwrap_or((text, ""));
    let count = |text| cells(text).filter(|cell| !is_word(cell)).take(64).count();
    before.contains('/') && !inside.contains('/') || count(before) > count(inside).max(2)
}

/// The separator that ends rows, the delimiter of which two leave an empty field, and the form.
/// A separator ends rows if it stands between groups of cells.
fn punctuation(text: &str) -> (Option<char>, Option<char>, Form) {
    // How many parts hold one cell, and how many hold more.
    let parts = |separators: &[char]| {
        let counts = text.split(separators).map(|part| cells(part).take(2).count());
        counts.fold((0, 0), |(one, more), n| (one + usize::from(n == 1), more + n / 2))
    };
    let (mut breaks, mut form) = (None, Form::List);
    if text.contains('/') {
        // The slashes of `1/0/2` stand between cells, and those of `12/03` between rows.
        let is_tile =
            |cell: &str| cell.len() == 1 && is_mark(cell) || number(cell) > Some(0) || cell == "-1";
        let is_narrow = || cells(text).any(|cell| cell.len() == 1) || cells(text).nth(6).is_some();
        match parts(&['/']) {
            (2.., 0) if cells(text).all(is_tile) && is_narrow() => form = Form::OneColumn,
            (one, more) if one + more < 2 => form = Form::OneRow,
            _ => breaks = Some('/'),
        }
    }
    let mut present = [';', '|', ',', '&', '\t'].into_iter().filter(|&c| text.contains(c));
    let (one, more) = if text.contains(CLOSING) { parts(&CLOSING) } else { (0, 0) };
    let ends_rows = |&separator: &char| {
        let (one, more) = parts(&[separator]);
        more > 1 && (separator != ',' || one == 0 && !cells(text).any(is_word))
    };
    breaks = breaks.or_else(|| present.clone().filter(|_| more < 2).find(ends_rows));
    if breaks.is_none() && one + more == 1 && text.contains("[[") && text.contains("]]") {
        form = Form::OneRow;
    }
    (breaks, present.find(|&delimiter| Some(delimiter) != breaks), form)
}
