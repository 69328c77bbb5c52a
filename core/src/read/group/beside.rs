//! What stands beside a board on its line: a name, an index, a size, a length or a remark.

use std::ops::Range;

use crate::base::text::excerpt;
use crate::read::draft::{Body, Draft, Grid, Target};
use crate::read::error::Result;
use crate::read::group::cut::cut;
use crate::read::group::grouper::{Grouper, LOOKAHEAD};
use crate::read::group::window::Wait;
use crate::read::interpret::shape::known_size;
use crate::read::keys::{StatedShape, is_board_name};
use crate::read::lex::lexer::Item;
use crate::read::lex::lines::Stream;
use crate::read::lex::row::{Form, Row};
use crate::read::options::Notation;
use crate::read::spelling::{self, is_word, may_be_blank, number, permutation};
use crate::read::text::{PASTE, Text};

/// How many numbers may stand before and after a flat list, and the notations that say so.
const EXTRAS: [(usize, usize, &[Notation]); 5] = [
    (0, 0, &[]),
    (1, 0, &[Notation::IndexFirst, Notation::SizeFirst]),
    (0, 1, &[Notation::LengthLast]),
    (1, 1, &[Notation::IndexFirst]),
    (2, 0, &[Notation::SizeFirst]),
];

impl Grouper<Stream<'_>> {
    fn stated(&self, row: &Row) -> StatedShape {
        match self.headers.iter().rfind(|header| header.0.len() == 2) {
            Some((sides, _)) => {
                let [rows, cols] = [0, 1].map(|side| usize::try_from(sides[side]).ok());
                StatedShape { rows, cols, sides: None }
            }
            None => row.stated,
        }
    }

    /// The draft of a board's rows, with the rules and headers above them.
    pub(super) fn draft(&self, mut rows: Vec<Row>) -> Result<Draft> {
        let (last, stated) = (rows.len() - 1, self.stated(&rows[0]));
        let inner = match &rows[..] {
            _ if self.has_rules() => None,
            [row] => self.whole_word(row).map(|word| word..word + 1).or(self.list(row)?),
            _ => inner_rows(&rows),
        };
        let mut beside = Vec::from_iter(rows.iter_mut().flat_map(|row| row.beside.drain(..)));
        if let Some(Range { start, end }) =
            inner.filter(|inner| inner.len() < rows[0].cells.len() || last > 0)
        {
            beside.extend(rows[last].cells.drain(end..).filter(|cell| !cell.is_empty()));
            beside.extend(rows[0].cells.drain(..start).filter(|cell| !cell.is_empty()));
            rows[0].spelling = None;
        }
        // Each row of a grid may have a label of its own.
        let spans_lines = rows[last].at().line > rows[0].at().line;
        beside.retain(|_| !spans_lines);
        let (has_commas, grid) = (rows[0].line.contains(','), cut(rows, self.rules(), false)?);
        let (rules, headers) = (self.rules.clone().map(|rules| rules.1), self.headers.clone());
        let draft = Draft::new(grid.at(), Body::Grid(grid));
        self.account_for(beside, has_commas, Draft { rules, stated, spans_lines, headers, ..draft })
    }

    /// The cell that is a whole puzzle in one word, if the row has just one such.
    pub(super) fn whole_word(&self, row: &Row) -> Option<usize> {
        let is_asked = |cell: &str| match self.window.options.notation {
            Notation::RushHour => cell.len() >= 16 && cell.len().isqrt().pow(2) == cell.len(),
            notation => notation == Notation::CommonCode && row.cells.len() == 1,
        };
        let is_short = row.cells.len() <= 3;
        let tests: [&dyn Fn(&str) -> bool; 3] = [
            &|cell| spelling::is_compact_board(cell) || is_short && cell.contains('='),
            &spelling::is_rush_hour_string,
            &|cell| is_short && spelling::is_code_like(cell) || spelling::is_nearly_compact(cell),
        ];
        let words = || row.texts().enumerate().take(16).filter(|(_, cell)| cell.len() >= 5);
        let found = tests.iter().find_map(|test| words().find(|(_, cell)| test(cell)));
        let is_only = |&(word, _): &(usize, &str)| words().all(|(n, c)| n == word || !tests[0](c));
        row.texts().position(is_asked).or(found.filter(is_only).map(|(word, _)| word))
    }

    /// Each choice of extras that leaves a list of a known size, with that list.
    pub(super) fn extras(&self, row: &Row) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (cells, options, stated) = (&row.cells, &self.window.options, self.stated(row));
        let goal = self.goal().and_then(Target::grid);
        let has_size = move |count| known_size(count, stated, goal, options).is_some();
        let has_blank = |range: Range<usize>| cells[range].iter().any(|cell| may_be_blank(cell));
        // Names and padding go first, but an empty field at an end may be the blank.
        let is_cell = |cell: &Text| {
            !cell.is_empty() && !is_word(cell) && (cell.len() < 2 || !spelling::is_name(cell))
        };
        let (first, last) = (cells.iter().position(is_cell), cells.iter().rposition(is_cell));
        let (first, end) = first.zip(last).map_or((0, 0), |(first, last)| (first, last + 1));
        let padded = [first..end, first..cells.len().min(end + 1), first.saturating_sub(1)..end];
        let is_whole = |all: &Range<usize>| {
            has_blank(all.clone()) && (all.len() == end - first || has_size(all.len()))
        };
        let all = padded.into_iter().find(is_whole).unwrap_or(first..end);
        let is_asked = EXTRAS.iter().any(|extras| extras.2.contains(&options.notation));
        let is_sized = !is_asked && (has_size(all.len()) || row.form != Form::List);
        let is_told = is_asked || options.rows.or(options.cols).is_some();
        let choices = EXTRAS.iter().take(if is_sized { 1 } else { EXTRAS.len() }).enumerate();
        choices.filter_map(move |(choice, &(before, after, notations))| {
            let tiles = all.start + before..all.end.checked_sub(after)?;
            let side = |index: usize| number(&cells[all.start + index]).map_or(0, u64::from);
            let is_possible = match before + after {
                _ if tiles.len() < 4 || is_asked && !notations.contains(&options.notation) => false,
                0 => true,
                _ if !is_told && tiles.len() < 6
                    || has_blank(tiles.clone()) != has_blank(all.clone()) =>
                {
                    false
                }
                _ if before == 2 => side(0) * side(1) == tiles.len() as u64,
                _ => has_size(tiles.len()),
            };
            is_possible.then_some((choice, tiles))
        })
    }

    /// The choices under which the list is a board of numbered tiles.
    pub(super) fn valid_extras(&self, row: &Row) -> Vec<(usize, Range<usize>)> {
        let texts = |tiles: &Range<usize>| row.cells[tiles.clone()].iter().map(|cell| &**cell);
        self.extras(row).filter(|(_, tiles)| permutation(texts(tiles)).is_some()).collect()
    }

    /// Looks at the lines of a list, which have so many cells, until they show which are tiles.
    pub(super) fn learn_extras(&mut self, cells: usize) {
        let is_known = |(length, choices): &(usize, Vec<_>)| *length == cells && choices.len() == 1;
        if is_known(&self.extras) || self.extras(self.window.row(0)).nth(1).is_none() {
            return;
        }
        self.extras = (cells, Vec::from_iter(0..EXTRAS.len()));
        for index in 0..LOOKAHEAD {
            let Some(Item::Row(_)) = self.window.look(index, Wait::ForTwoEmptyLines) else { break };
            let valid = self.valid_extras(self.window.row(index)).into_iter().map(|found| found.0);
            let shared = Vec::from_iter(valid.filter(|choice| self.extras.1.contains(choice)));
            if !shared.is_empty() && self.window.row(index).cells.len() == cells {
                self.extras.1 = shared;
            }
            if is_known(&self.extras) {
                break;
            }
        }
    }

    /// The tiles of a flat list. Where that is unclear, the other lines of the list decide.
    fn list(&self, row: &Row) -> Result<Option<Range<usize>>> {
        let usual = |(choice, _): &(usize, _)| {
            self.extras.0 == row.cells.len() && self.extras.1 == [*choice]
        };
        let valid = self.valid_extras(row);
        if let Some(found) = valid.iter().find(|&choice| valid.len() == 1 || usual(choice)) {
            return Ok(Some(found.1.clone()));
        } else if valid.is_empty() {
            let is_whole = known_size(row.cells.len(), row.stated, None, &self.window.options);
            return Ok(self
                .extras(row)
                .find(usual)
                .filter(|_| is_whole.is_none())
                .map(|usual| usual.1));
        }
        let describe = |(choice, tiles): &(usize, Range<usize>)| {
            let list = Grid::new(vec![row.cells[tiles.clone()].to_vec()]);
            let size = known_size(tiles.len(), row.stated, None, &self.window.options);
            let board = size.map_or(list.excerpt(), |size| list.in_size(size).excerpt());
            let option = EXTRAS[*choice].2.first().map(|name| format!("notation = {name}"));
            format!("{board} (option `{}`)", option.as_deref().unwrap_or("rows"))
        };
        let readings = Vec::from_iter(valid.iter().map(describe)).join(" or as ");
        Err(row.at().ambiguity(format!("this line can be read as {readings}")))
    }

    /// Makes the draft's id, size, length and notes of the cells that stood beside it.
    fn account_for(
        &self,
        mut cells: Vec<Text>,
        has_commas: bool,
        mut draft: Draft,
    ) -> Result<Draft> {
        let Some(grid) = draft.grid().filter(|_| !cells.is_empty()) else { return Ok(draft) };
        let (area, is_word) = (grid.area(), grid.is_flat && grid.is_spelled);
        // The numbers of a Rush Hour database are a length and a count of positions.
        let is_database = is_word
            && area > 32
            && !grid.texts().any(|c| c == "=")
            && permutation(grid.texts()).is_none();
        cells.sort_by_key(|cell| cell.at);
        let (numbers, mut words): (Vec<_>, Vec<_>) =
            cells.into_iter().partition(|cell| cell.parse::<f64>().is_ok());
        let before = numbers.partition_point(|cell| cell.at < draft.at);
        let value = |index: usize| number(numbers.get(index)?).map(|value| value as usize);
        let is_size = before == 2 && value(0).zip(value(1)).map(|(a, b)| a * b) == Some(area);
        let note = match before {
            _ if is_size && is_word && has_commas => {
                (draft.stated.cols, draft.stated.rows) = (value(0), value(1));
                "The first two numbers were read as the width and the height."
            }
            _ if is_size => {
                (draft.stated.rows, draft.stated.cols) = (value(0), value(1));
                "The first two numbers were read as rows and columns."
            }
            _ if is_database || numbers.is_empty() => "",
            2.. => {
                return Err(numbers[0]
                    .at
                    .error(format!("these numbers are not the size of the board; {PASTE}")));
            }
            0 => "The last number was read as a length, not a tile.",
            _ if numbers.len() == 1 => {
                "The first number was read as an index or a size, not a tile."
            }
            _ => "The first and last numbers were read as an index and a length.",
        };
        let has_index =
            before == 1 && !is_database && self.window.options.notation != Notation::SizeFirst;
        let name = words.first().is_some_and(|word| word.at < draft.at).then(|| words.remove(0));
        let name = name.filter(|name| !is_board_name(name)).map(|name| name.to_string());
        draft.id = value(0).filter(|_| has_index).map(|index| index.to_string()).or(name);
        draft.length = value(before).filter(|_| !is_database).map(|length| length as u32);
        let ignored = Vec::from_iter(words.iter().take(16).map(|word| &**word)).join(" ");
        let remark = format!("The text {} beside the board was ignored.", excerpt(&ignored));
        draft.notes.extend((!note.is_empty()).then(|| note.to_owned()));
        draft.notes.extend((!words.is_empty()).then_some(remark));
        Ok(draft)
    }
}

/// Where a board of several rows on one line starts in its first row and ends in its last, if an
/// index or a name stands before it, or a length after it.
fn inner_rows(rows: &[Row]) -> Option<Range<usize>> {
    let [first, middle @ .., last] = rows else { return None };
    let width = rows.iter().map(|row| row.cells.len()).min()?;
    let (before, after) = (&first.cells[..first.cells.len() - width], &last.cells[width..]);
    let are_few = |cells: &[Text]| {
        let others = cells.iter().filter(|cell| number(cell).is_none());
        others.clone().count() + 1 >= cells.len() && others.map(Text::width).all(|n| n != 1)
    };
    // A small number after a mere space is more likely a cell too many than a length, and so is
    // one before the first of just two rows.
    let is_small =
        |cell: &Text| number(cell).is_some_and(|n| n as usize <= (rows.len() + 1) * width);
    let is_apart = first.line.contains(' ') && first.line.contains([',', ';', '\t']);
    let is_stray = |cell: &Text| is_small(cell) && !is_apart && !cell.ends_with('.');
    let is_plain = !(middle.is_empty() && before.iter().any(is_stray))
        && before.len() + after.len() > 0
        && first.at().line == last.at().line
        && middle.iter().all(|row| row.cells.len() == width)
        && (width > 1 || first.cells[before.len()].width() > 1)
        && are_few(before)
        && are_few(after);
    (is_plain && !(before.is_empty() && is_stray(&after[0]))).then_some(before.len()..width)
}
