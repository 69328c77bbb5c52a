//! Where a grid starts and ends.
//!
//! A row is a part of a grid if that makes a puzzle. Only otherwise can it be a title or a header.
//! A grid ends where its paragraph does, or earlier if it is one of a batch.

use std::collections::HashSet;
use std::ops::Range;

use smol_str::SmolStr;

use crate::base::geometry::MAX_CELLS;
use crate::read::draft::{Draft, Target};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::families::choose::choose;
use crate::read::families::vehicles::{columns, is_vehicle};
use crate::read::group::grouper::{Grouper, LOOKAHEAD};
use crate::read::group::window::Wait;
use crate::read::lex::lines::Stream;
use crate::read::lex::row::{Link, Row};
use crate::read::options::Notation;
use crate::read::spelling::{counts_up, is_mark, is_word, number, permutation};

/// The most rows of a grid whose cells repeat, unless a rule stands above it.
const MAX_ROWS: usize = 20_000;

/// The rows that follow each other with no edge and no text between them.
pub(super) struct Run {
    start: usize,
    pub(super) len: usize,
    /// The rows before a label comes again, and at least one.
    distinct: usize,
    /// Whether it may go on.
    is_open: bool,
}

impl Grouper<Stream<'_>> {
    /// The run from `start`, up to `more` rows past those whose labels differ.
    pub(super) fn run(&mut self, start: usize, more: usize, wait: Wait) -> Run {
        let (mut seen, mut distinct, mut above) = (HashSet::new(), None, start);
        let (mut len, mut cells, has_rows) = (0, 0, self.rules().has_square_cells());
        loop {
            let (first, row) = (self.window.row(start), self.window.row(start + len));
            let is_spelled = row.fits(first) && (len < 6 || row.texts().any(is_word));
            let mut is_new = |cell: &str| is_mark(cell) || seen.insert(SmolStr::new(cell));
            let mut repeats = || match is_spelled {
                true => !row.labels().all(&mut is_new),
                false => !row.texts().all(&mut is_new),
            };
            distinct = distinct.or_else(|| repeats().then_some(len));
            above = if row.is_bare() { above } else { start + len };
            (len, cells) = (len + 1, cells + row.width());
            let limit = distinct.unwrap_or(seen.len()).saturating_add(more);
            let (is_open, next) = (len >= limit || cells > MAX_CELLS, start + len);
            let is_linked = !is_open && self.window.linked(next, Link::EmptyLine, wait).is_some();
            let is_text = |row: &Row, above: &Row| {
                row.may_be_text() && !above.is_bare() && !row.is_like(above)
            };
            if !is_linked || has_rows && is_text(self.window.row(next), self.window.row(above)) {
                return Run { start, len, distinct: distinct.unwrap_or(len).max(1), is_open };
            }
        }
    }

    /// Whether the rows are a puzzle with the goal that they would get, or with a doubt that an
    /// option would settle.
    pub(super) fn is_puzzle(&mut self, range: Range<usize>) -> bool {
        // Any part of a list of vehicles is a puzzle, so it ends only where its rows do.
        let has_names = columns(self.window.row(range.start).texts()).is_some();
        let last = self.window.row(range.end - 1);
        let cells = (has_names || is_vehicle(&last.cells)).then_some(last.cells.len());
        let link = if has_names { Link::EmptyLine } else { Link::Line };
        let goes_on = |row: &Row| Some(row.cells.len()) == cells && columns(row.texts()).is_none();
        if cells.is_some() && self.window.linked(range.end, link, Wait::Never).is_some_and(goes_on)
        {
            return false;
        }
        let draft = self.draft(self.window.rows(range.clone()).cloned().collect());
        let outcome = draft.and_then(|draft| {
            let own = self.find_goal(&draft, range.end)?.map(|(goal, _)| goal);
            let draft = Draft { spans_lines: true, ..draft };
            choose(&draft, own.as_ref().or(self.goal()), &self.window.options)
        });
        outcome.err().is_none_or(|error| error.kind() == ReadErrorKind::Ambiguous)
    }

    /// The rows from `start` that one line or one pair of brackets holds together.
    pub(super) fn joined(&mut self, start: usize) -> Result<usize> {
        let (mut len, mut cells) = (1, 0);
        while let Some(row) = self.window.linked(start + len, Link::Joined, Wait::Never) {
            (len, cells) = (len + 1, cells + row.width());
            if cells > MAX_CELLS {
                return Err(self.window.row(start).at().too_many_cells());
            }
        }
        Ok(len)
    }

    /// Whether a row by itself is a board of numbered tiles, or a puzzle in one word.
    pub(super) fn is_line(&self, index: usize) -> bool {
        let row = self.window.row(index);
        let is_list = || !self.valid_extras(row).is_empty();
        !self.has_rules() && (self.whole_word(row).is_some() || is_list())
    }

    /// The rows of the first board if it marks its own end, or is numbered like the one before.
    pub(super) fn plain_height(&mut self) -> Result<Option<usize>> {
        if self.window.linked(1, Link::Joined, Wait::Never).is_some() {
            // The rows in a pair of brackets may each be a board.
            let is_list =
                !self.window.row(0).line.contains('/') && self.is_line(0) && self.is_line(1);
            return Ok(Some(if is_list { 1 } else { self.joined(0)? }));
        }
        let (first, (height, cells)) = (self.window.row(0), self.last.unwrap_or_default());
        if first.is_last && first.word().is_some()
            || (height, cells) == (1, first.cells.len()) && self.is_line(0)
        {
            return Ok(Some(1));
        } else if height < 2 || first.is_last || cells != first.cells.len() || self.has_rules() {
            return Ok(None);
        }
        let wait = Wait::ForTwoEmptyLines;
        let is_whole = (1..height).all(|row| self.window.linked(row, Link::Line, wait).is_some())
            && permutation(self.window.rows(0..height).flat_map(Row::labels)).is_some();
        let area = (height * self.window.row(0).width()) as u32;
        let is_new = |row: &Row| {
            row.cells.len() == cells && row.labels().filter_map(number).all(|n| n >= area)
        };
        Ok((is_whole && !self.window.linked(height, Link::EmptyLine, wait).is_some_and(is_new))
            .then_some(height))
    }

    /// The ends of the paragraphs. A single row after an empty line starts none.
    pub(super) fn ends(&self, run: &Run) -> Vec<usize> {
        let row = |index| self.window.row(run.start + index);
        let starts = |&n: &usize| {
            let goes_on = n + 1 < run.len && row(n + 1).link == Link::Line;
            row(n).link > Link::Line
                && (goes_on && n > 1 || !row(n).fits(row(n - 1)) && !row(n).is_bare())
        };
        (1..run.len).filter(starts).take(3).chain((!run.is_open).then_some(run.len)).collect()
    }

    /// The heights that a board in a batch is likely to have.
    fn usual_heights(&self, run: &Run) -> Vec<usize> {
        let (first, options) = (self.window.row(run.start), &self.window.options);
        let width = |row: &Row| row.word().map_or(row.filled().count(), |word| word.width());
        let rows = self.window.rows(run.start..run.start + run.len.min(3));
        let width = rows.filter(|row| row.width().abs_diff(first.width()) < 2).map(width).max();
        let heights = [
            self.last.filter(|last| last.1 == first.cells.len()).map(|last| last.0),
            options.rows.or(self.rules().rows).or(self.announced()),
            self.goal().and_then(Target::grid).map(|goal| goal.rows.len()),
            self.ends(run).first().map(|end| end / 2).filter(|_| options.pairs),
            Some(5).filter(|_| first.width() == 4),
            width.filter(|&side| side > 1),
        ];
        heights.into_iter().flatten().filter(|height| (1..=run.len).contains(height)).collect()
    }

    fn announced(&self) -> Option<usize> {
        usize::try_from(self.headers.last()?.0[0]).ok()
    }

    /// The rows of the puzzle that is whole paragraphs of the run, if one is.
    pub(super) fn whole_height(&mut self, run: &Run) -> Option<usize> {
        let mut ends = self.ends(run);
        ends.sort_by_key(|&end| end != run.distinct);
        let is_board =
            |&end: &usize| end == run.len || self.window.row(run.start).width() * end > 3;
        ends.retain(is_board);
        ends.into_iter().find(|&end| self.is_puzzle(run.start..run.start + end))
    }

    /// The rows of the first puzzle of a batch. A part of a faulty grid must not pass for one, so
    /// it has a usual height, or another puzzle follows.
    pub(super) fn batch_height(&mut self, run: &Run) -> Option<usize> {
        let (usual, end) = (self.usual_heights(run), self.ends(run).first().copied());
        let heights = [run.distinct].into_iter().chain(usual.clone()).chain([1]);
        heights.filter(|&height| height < run.len).find(|&height| {
            let [first, last, next] =
                [0, height - 1, height].map(|n| self.window.row(run.start + n));
            let is_even = end.is_none_or(|end| end.is_multiple_of(height))
                || self.announced() == Some(height)
                || !next.fits(first) && !next.fits(last);
            let is_list =
                run.distinct == 1 && first.width() > 5 || next.width().abs_diff(first.width()) > 1;
            let is_usual =
                height == 1 && (is_list || self.is_line(run.start + 1)) || usual.contains(&height);
            is_even && self.is_part(run, 0, height) && (is_usual || self.is_part(run, 1, height))
        })
    }

    /// Whether the part of the run that comes after `index` others of its height is a puzzle.
    fn is_part(&mut self, run: &Run, index: usize, height: usize) -> bool {
        let start = run.start + index * height;
        // The lines of a list share their labels, and the rows of a grid do not.
        let is_row = height == 1
            && run.distinct > 1
            && self.window.row(run.start).fits(self.window.row(run.start + 1));
        !is_row
            && (index + 1) * height <= run.len
            && (self.rules().shape.is_none() || self.window.options.pairs)
            && (self.window.rows(start..start + height).map(Row::width).sum::<usize>() > 3
                || self.is_line(start))
            && self.is_puzzle(start..start + height)
    }

    /// Whether the first row, which starts no puzzle, is a title, a header or a margin. One that
    /// is shaped like the row below it is only if it is names above numbers, or a size.
    pub(super) fn is_above_grid(&mut self, run: &Run) -> bool {
        let is_goal = self.window.is_goal(run.len);
        let (row, is_number) = (self.window.row(0), self.window.row(0).numbers().is_some());
        let is_text = row.may_be_text() && !self.is_line(0);
        let below = Vec::from_iter(self.window.rows(1..run.len).filter(|row| !row.is_bare()));
        let Some(next) = below.first().filter(|_| !row.is_bare()) else {
            return row.is_bare()
                || is_text && (!is_goal || row.word().is_none())
                || is_number && !is_goal && !self.has_rules();
        };
        if columns(row.texts()).is_some() {
            return false;
        }
        let has_numbers = next.word().is_none() && next.texts().filter_map(number).nth(1).is_some();
        let alike =
            below.iter().take_while(|other| other.is_like(row) && other.may_be_text()).count();
        let is_alone = below.get(alike).is_none_or(|other| !row.is_like(other));
        let is_prose = is_alone && (row.word().is_none() || alike < 3);
        if is_text && (is_prose || !row.is_like(next) || next.width() == 1)
            || row.has_names() && has_numbers
        {
            return true;
        }
        let is_wider = |other: &Row| other.link == Link::Line && other.width() > row.width().max(2);
        let is_header = is_number && self.rules().has_square_cells();
        let is_narrow = next.numbers().is_some() && (row.word().is_some() || next.word().is_some());
        is_header
            && (next.width() > row.filled().count().max(2) && !row.fits(next)
                || is_narrow && below.get(1).copied().is_some_and(is_wider))
            || (is_header
                || is_text && !row.may_be_comment() && !(row.fits(next) && row.word().is_some()))
                && self.starts_grid(1)
    }

    /// Whether a puzzle of several rows, or one on a line, starts at this row.
    fn starts_grid(&mut self, start: usize) -> bool {
        let run = self.run(start, LOOKAHEAD, Wait::ForTwoEmptyLines);
        let height = self.whole_height(&run).or_else(|| self.batch_height(&run));
        height.is_some_and(|height| height > 1 || self.is_line(start))
    }

    /// Whether the first row is a header although it could start a puzzle: a judge's last `0`,
    /// the size of a board with rows of two, or the `0,1,2,…` that pandas writes above one board a line.
    pub(super) fn is_announcement(&mut self, run: &Run) -> bool {
        let (row, is_first) = (self.window.row(0), self.last.is_none() && self.headers.is_empty());
        if run.len == 1 && !is_first && row.numbers() == Some(vec![0]) {
            return self.window.look(1, Wait::ForTwoEmptyLines).is_none();
        } else if let Some(&[rows @ (2..), 2]) =
            row.numbers().as_deref().filter(|_| is_first || self.had_header)
        {
            let end = (rows as usize).saturating_add(1);
            let is_size = |row: &Row| {
                row.link > Link::Line || row.numbers().is_some_and(|n| n.ends_with(&[2]))
            };
            return (end == run.len || end < run.len && is_size(self.window.row(end)))
                && permutation(self.window.rows(1..end).flat_map(Row::texts)).is_some();
        }
        is_first
            && !self.titles.had_names
            && self.window.options.notation == Notation::Auto
            && row.cells.len() >= 6
            && row.line.contains([',', ';', '\t'])
            && !row.line.contains(['[', '(', '{', ':', '=', '/'])
            && counts_up(row.texts().filter(|cell| number(cell).is_some()))
            && run.len > 1
            && self.is_line(1)
    }

    /// The numbers of the first row, if they are a contest's budget of moves in each direction: four
    /// that are no board, above a count and boards in one word.
    pub(super) fn budget(&self, run: &Run) -> Option<Vec<i64>> {
        let mut rows = self.window.rows(0..run.len).filter(|row| !row.is_bare());
        let (row, count, board) = (rows.next()?, rows.next()?, rows.next()?);
        let is_budget = self.last.is_none()
            && self.headers.is_empty()
            && !self.window.row(0).is_bare()
            && row.filled().count() == 4
            && permutation(row.filled()).is_none()
            && count.numbers()?.len() == 1
            && self.whole_word(board).is_some();
        is_budget.then(|| row.filled().map(|cell| number(cell).map(i64::from)).collect())?
    }

    /// The rows of a grid that is faulty or very tall. In a batch it is as high as the others.
    pub(super) fn other_height(&mut self, run: &Run) -> Result<usize> {
        let is_whole =
            self.rules().are_for_blocks() || columns(self.window.row(0).texts()).is_some();
        if (run.is_open || !self.window.is_goal(run.len)) && !is_whole {
            let (usual, end) = (self.usual_heights(run), self.ends(run).first().copied());
            let last = self.last.filter(|last| last.1 == self.window.row(0).cells.len());
            let height = usual.iter().copied().chain([run.distinct, 1]).find(|&height| {
                last.is_some_and(|last| last.0 == height)
                    || (1..4).any(|n| self.is_part(run, n, height))
            });
            if let Some(height) = height.filter(|&n| end.is_none_or(|end| n < end)).or(end) {
                return Ok(height);
            }
        }
        let (at, limit) =
            (self.window.row(0).at(), if self.has_rules() { MAX_CELLS } else { MAX_ROWS });
        match self.run(0, limit, Wait::ForTwoEmptyLines) {
            run if !run.is_open => Ok(run.len),
            run if run.len >= limit => Err(at.limit(format!("no puzzle ends within {limit} rows"))),
            _ => Err(at.too_many_cells()),
        }
    }
}
