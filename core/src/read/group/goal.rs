//! Pairing: the goal and the rules that follow a board. `goal:`, a second board under the option
//! `pairs`, and a goal by itself all give the same grids.

use std::ops::Range;

use crate::read::draft::{Body, Draft, Grid, Target};
use crate::read::error::Result;
use crate::read::group::cut::cut;
use crate::read::group::grouper::{Grouper, LOOKAHEAD};
use crate::read::group::window::Wait::{self, Always, ForOneEmptyLine, ForTwoEmptyLines, Never};
use crate::read::lex::lexer::Item;
use crate::read::lex::lines::Stream;
use crate::read::lex::row::{Link, Row};
use crate::read::rules::Rules;
use crate::read::spelling::{is_code_like, is_empty, is_mark, is_rush_hour_string};

impl Grouper<Stream<'_>> {
    /// The goal that the items from `index` give a draft, and where it ends.
    pub(super) fn find_goal(
        &mut self,
        draft: &Draft,
        index: usize,
    ) -> Result<Option<(Target, usize)>> {
        let word =
            |grid: &Grid| String::from_iter(grid.texts().take_while(|_| grid.is_flat).take(40));
        let is_open = |word: String| !is_code_like(&word) && !is_rush_hour_string(&word);
        let is_pair = self.window.options.pairs && draft.grid().map(word).is_some_and(is_open);
        let wait = if is_pair { Always } else { Never };
        let is_between = |item: &Item| {
            matches!(item, Item::Rules(..)) || is_pair && matches!(item, Item::Prose(_))
        };
        let between = (index..index + LOOKAHEAD)
            .take_while(|&n| self.window.look(n, wait).is_some_and(is_between));
        let index = index + between.count();
        let (start, missing) = match self.window.look(index, wait) {
            _ if self.leading.is_some() || draft.goal.is_some() => return Ok(None),
            Some(Item::Goal(_, Some(goal))) => {
                return Ok(Some((Target::Named(goal.clone()), index + 1)));
            }
            Some(Item::Goal(at, None)) => (index + 1, at.error("no grid follows `goal:`")),
            _ if is_pair => (
                index,
                draft.at.conflict(
                    "option `pairs` needs a goal after each board, but none follows this one",
                ),
            ),
            _ => return Ok(None),
        };
        let rows = self.goal_rows(start, draft.grid())?.ok_or(missing)?;
        let (end, is_spelled) = (rows.end, draft.grid().is_some_and(|grid| grid.is_spelled));
        let grid = cut(self.window.rows(rows).cloned().collect(), draft.rules(), is_spelled)?;
        Ok(Some((Target::Grid(grid), end)))
    }

    /// The rows of a goal from `start`, after any title, size or row of names. There are as many
    /// as the board has, or else a paragraph.
    pub(super) fn goal_rows(
        &mut self,
        start: usize,
        board: Option<&Grid>,
    ) -> Result<Option<Range<usize>>> {
        let is_own =
            |cell: &str| is_mark(cell) || board.is_some_and(|b| b.texts().any(|own| own == cell));
        let sides = board.and_then(Grid::size).filter(|size| size.cols() > 2 && size.rows() > 1);
        let is_side =
            |&n: &i64| sides.is_some_and(|size| [size.rows(), size.cols()].contains(&(n as usize)));
        let is_above = |item: &Item| {
            let (Item::Row(row), Some(_)) = (item, board) else { return false };
            let is_known = || row.labels().take(LOOKAHEAD).all(is_own) || row.filled().all(is_own);
            (row.may_be_text() || row.has_names()) && !is_known()
                || row.width() < 3 && row.numbers().is_some_and(|sides| sides.iter().all(is_side))
        };
        let above = (start..start + LOOKAHEAD)
            .take_while(|&n| self.window.look(n, Always).is_some_and(is_above));
        let start = start + above.count();
        let Some(Item::Row(first)) = self.window.look(start, Always) else { return Ok(None) };
        let first = first.clone();
        let board = match (board, self.joined(start)?) {
            (_, rows @ 2..) => return Ok(Some(start..start + rows)),
            (Some(board), _) => board,
            (None, _) => {
                let run = self.run(start, LOOKAHEAD << 8, ForTwoEmptyLines);
                let height = self.batch_height(&run).or(self.ends(&run).first().copied());
                return Ok(Some(start..start + height.unwrap_or(run.len)));
            }
        };
        let is_label = first
            .word()
            .is_some_and(|w| !board.is_spelled && is_own(w) && w.contains(char::is_alphabetic));
        let width = if is_label { 1 } else { first.width() };
        // Empty rows are padding where a blank is written out.
        let is_padded =
            board.texts().any(|cell| !is_empty(cell) && is_mark(cell)) && !first.is_bare();
        let rows =
            board.rows.iter().filter(|row| !is_padded || row.iter().any(|cell| !is_empty(cell)));
        let wanted = match rows.count() {
            rows if rows == 1 || width >= board.area() => board.area().div_ceil(width),
            rows => rows,
        };
        let (mut end, mut count) = (start + 1, 1);
        while count < wanted
            && let Some(row) = self.window.linked(end, Link::EmptyLine, Always)
        {
            (end, count) = (end + 1, count + usize::from(!is_padded || !row.is_bare()));
        }
        // A few more rows of its shape are too many for the goal, and no puzzle of their own.
        let limit = end + wanted.min(LOOKAHEAD);
        let goes_on = |n| {
            self.window
                .linked(n, Link::Line, ForOneEmptyLine)
                .map(|row| n > end || row.fits(&first))
        };
        let more = (end..limit).map_while(goes_on).take_while(|&fits| fits).count();
        let is_next = end + more == limit || self.window.is_goal(end + more);
        Ok(Some(start..if is_next { end } else { end + more }))
    }

    /// Takes a text that is just a goal, after any title and size.
    pub(crate) fn only_grid(&mut self) -> Result<Option<Grid>> {
        let mut rows = Vec::<Row>::new();
        while self.window.look(0, Always).is_some() {
            match self.window.take() {
                Some(Item::Row(row)) if rows.last().is_none_or(|row| !row.is_last) => {
                    rows.push(row)
                }
                Some(Item::Prose(_)) => {}
                _ => return Ok(None),
            }
        }
        self.window.lines.failure.take().map_or(Ok(()), Err)?;
        let Some(last) = rows.last() else { return Ok(None) };
        // Rows above an even grid are no part of it if they have another shape.
        let (even, width) =
            (rows.iter().rev().take_while(|row| row.fits(last)).count(), last.width());
        let is_side =
            |&side: &i64| width > 2 && [even, width, width.isqrt()].contains(&(side as usize));
        let is_size = |row: &Row| row.numbers().is_some_and(|sides| sides.iter().all(is_side));
        let is_above = |row: &Row| row.may_be_text() && !row.is_like(last) || is_size(row);
        if (even > 1 || width > 3) && rows[..rows.len() - even].iter().all(is_above) {
            rows.drain(..rows.len() - even);
        }
        let is_text =
            rows.len() < 3 && rows.iter().all(|row| row.may_be_text() && !row.texts().any(is_mark));
        (!is_text).then(|| cut(rows, Rules::none(), false)).transpose()
    }

    /// Takes the goal and the rules that follow a board, which ended on `line`.
    pub(super) fn complete(&mut self, draft: &mut Draft, line: u32, wait: Wait) -> Result<()> {
        let pairs = self.window.options.pairs;
        if !pairs && !matches!(self.window.look(0, wait), Some(Item::Goal(..) | Item::Rules(..))) {
            return Ok(());
        } else if pairs
            && let Body::Fields(_, goal @ None) = &mut draft.body
            && let Some(Item::Puzzle(next)) = self.window.look(0, Always)
            && let Ok(Draft { body: Body::Fields(text, None), .. }) = &**next
        {
            *goal = Some(text.clone());
            self.window.take();
        }
        self.take_rules(draft, line);
        // The label of a goal that cannot be read goes with its board.
        let found = self.find_goal(draft, 0).inspect_err(|_| drop(self.window.take()))?;
        let Some((goal, end)) = found else { return Ok(()) };
        let last = goal.grid().and_then(|grid| grid.cells().last()).map_or(line, |c| c.at.line);
        (draft.goal, draft.spans_lines) = (Some(goal), last > draft.at.line);
        self.had_trailing_goal |= last > line;
        self.give(draft, end);
        self.take_rules(draft, last);
        Ok(())
    }

    /// Takes so many items, and gives the rules among them to the draft.
    fn give(&mut self, draft: &mut Draft, count: usize) {
        for item in self.window.lexer.items.drain(..count) {
            if let Item::Rules(at, rules) = item {
                draft.add_rules(*rules, at);
            }
        }
    }

    /// Takes the next rules if a goal or nothing follows them, or if they stand nearer to the
    /// board that ended on `line` than to the next.
    fn take_rules(&mut self, draft: &mut Draft, line: u32) {
        let mut lines = Vec::new();
        let next = loop {
            let wait = if lines.is_empty() { Never } else { ForTwoEmptyLines };
            match self.window.look(lines.len(), wait) {
                Some(Item::Rules(at, _)) if lines.len() < LOOKAHEAD => lines.push(at.line),
                None | Some(Item::Goal(..)) => break None,
                Some(item) => break Some(item.line().map_or(0, |text| text.at.line)),
            }
        };
        let is_near = |next: u32| lines[0] <= line + 1 && lines.iter().all(|&own| own + 1 < next);
        let own = lines.iter().filter(|&&own| own == line || next.is_none_or(is_near));
        self.give(draft, own.count());
    }
}
