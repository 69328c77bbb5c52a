//! A puzzle as the text gives it: its grids and rules, before any mark has a meaning.

use std::collections::BTreeMap;

use crate::base::geometry::{Cell, Size};
use crate::base::text::{counted, excerpt};
use crate::puzzles::any::Puzzle;
use crate::puzzles::tiles::board::Board;
use crate::puzzles::tiles::goal::Goal;
use crate::read::error::Result;
use crate::read::keys::StatedShape;
use crate::read::rules::Rules;
use crate::read::spelling::is_empty;
use crate::read::text::{Place, Text};

/// Rows of placed cells. There is at least one row, and no row is empty.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) rows: Vec<Vec<Text>>,
    /// Whether its one row is a flat list, which has yet to get a shape.
    pub(crate) is_flat: bool,
    /// Whether the cells are the characters of words.
    pub(crate) is_spelled: bool,
    /// Whether only spaces stand between the cells, so that their columns show.
    pub(crate) is_aligned: bool,
}

impl Grid {
    pub(crate) fn new(rows: Vec<Vec<Text>>) -> Self {
        Self { rows, is_flat: false, is_spelled: false, is_aligned: false }
    }

    /// The labels of a board, all at one place.
    pub(crate) fn of(board: &Board, at: Place) -> Self {
        let cell = |&tile: &u32| Text::new(&board.label(tile).to_string(), at);
        Self::new(board.rows().map(|row| row.iter().map(cell).collect()).collect())
    }

    /// A grid of this kind with other rows, unless there are none or one is empty.
    pub(crate) fn with_rows(&self, rows: Vec<Vec<Text>>) -> Option<Self> {
        let is_whole = !rows.is_empty() && rows.iter().all(|row| !row.is_empty());
        is_whole.then_some(Self { rows, ..*self })
    }

    pub(crate) fn at(&self) -> Place {
        self.rows[0][0].at
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &Text> + Clone {
        self.rows.iter().flatten()
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().map(|cell| &**cell)
    }

    pub(crate) fn area(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// Its rows and columns, if it is a rectangle.
    pub(crate) fn size(&self) -> Option<Size> {
        let cols = self.rows[0].len();
        Size::new(self.rows.len(), cols).ok().filter(|_| self.rows.iter().all(|r| r.len() == cols))
    }

    pub(crate) fn lengths(&self) -> impl Iterator<Item = usize> + Clone {
        self.rows.iter().map(Vec::len)
    }

    /// Its size, or the error that points at the first row whose length is not the usual one.
    pub(crate) fn rectangle(&self) -> Result<Size> {
        let mut counts = BTreeMap::new();
        self.lengths().for_each(|length| *counts.entry(length).or_insert(0) += 1);
        let model = (0..self.rows.len()).rev().max_by_key(|&row| counts[&self.rows[row].len()]);
        let (model, usual) = model.map_or((0, 0), |row| (row, self.rows[row].len()));
        let Some(index) = self.lengths().position(|length| length != usual) else {
            return self.size().ok_or_else(|| self.at().too_many_cells());
        };
        let (row, cells) = (&self.rows[index], counted(self.rows[index].len(), "cell"));
        let cause = format!("row {} has {cells}, but row {} has {usual}", index + 1, model + 1);
        Err(row.get(usual).unwrap_or(&row[0]).at.error(cause))
    }

    /// The cells in short, as a message quotes them.
    pub(crate) fn excerpt(&self) -> String {
        let row = |row: &Vec<Text>| {
            Vec::from_iter(row.iter().take(32).map(|c| if is_empty(c) { "." } else { c })).join(" ")
        };
        excerpt(&Vec::from_iter(self.rows.iter().take(32).map(row)).join("/"))
    }

    /// Where a cell stands, or the end of its row if that is too short.
    pub(crate) fn place(&self, cell: Cell) -> Place {
        let Some(row) = self.rows.get(cell.row) else { return self.at() };
        let last = &row[row.len() - 1];
        row.get(cell.col).map_or(last.at.after(last), |cell| cell.at)
    }

    pub(crate) fn in_size(&self, size: Size) -> Self {
        self.reshaped(vec![size.cols(); size.rows()])
    }

    /// The same cells in rows of these lengths.
    pub(crate) fn reshaped(&self, lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut cells = self.cells().cloned();
        let rows = lengths.into_iter().map(|length| cells.by_ref().take(length).collect());
        Self { rows: rows.collect(), is_flat: false, is_aligned: false, ..*self }
    }
}

/// What stands for the board.
#[derive(Clone, Debug)]
pub(crate) enum Body {
    Grid(Grid),
    /// A field of a record, which holds text in any notation, and perhaps a field with its goal.
    Fields(Text, Option<Text>),
    /// Numbered tiles, whose goal is no grid.
    Board(Board),
    /// A puzzle whose notation leaves nothing open.
    Whole(Puzzle),
}

/// A goal, as the text or the options give it.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    Named(Goal),
    Grid(Grid),
}

impl Target {
    /// The goal of the options, which has no place in the text.
    pub(crate) fn of(goal: &Goal) -> Self {
        match goal {
            Goal::Pattern(goal) => {
                let cell = |text: &String| Text::new(text, Place::NOWHERE);
                let rows =
                    Vec::from_iter(goal.rows.iter().map(|row| row.iter().map(cell).collect()));
                Self::Grid(Grid { is_flat: rows.len() == 1, ..Grid::new(rows) })
            }
            Goal::Board(goal) => Self::Grid(Grid::of(goal, Place::NOWHERE)),
            _ => Self::Named(goal.clone()),
        }
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }
}

/// All that the text says about one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) at: Place,
    pub(crate) body: Body,
    pub(crate) goal: Option<Target>,
    pub(crate) rules: Option<Box<Rules>>,
    /// What a header or a remark suggests as the shape of a flat list.
    pub(crate) stated: StatedShape,
    pub(crate) id: Option<String>,
    pub(crate) length: Option<u32>,
    pub(crate) notes: Vec<String>,
    pub(crate) spans_lines: bool,
    /// The lines of numbers above it, which the puzzle has to explain.
    pub(crate) headers: Vec<Header>,
}

/// The numbers on a line above a board, and that line. There are one or two, or four in a budget.
pub(crate) type Header = (Vec<i64>, Text);

impl Draft {
    pub(crate) fn new(at: Place, body: Body) -> Self {
        let (goal, rules, stated, id, length, notes, headers) = Default::default();
        Self { at, body, goal, rules, stated, id, length, notes, spans_lines: false, headers }
    }

    pub(crate) fn whole(at: Place, puzzle: impl Into<Puzzle>, notes: Vec<String>) -> Self {
        Self { notes, ..Self::new(at, Body::Whole(puzzle.into())) }
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        if let Body::Grid(grid) = &self.body { Some(grid) } else { None }
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.rules.as_deref().unwrap_or(Rules::none())
    }

    /// Adds rules that stand at a place.
    pub(crate) fn add_rules(&mut self, rules: Rules, at: Place) {
        self.rules.get_or_insert_default().merge(rules, at);
    }
}

/// A puzzle, and what was assumed in reading it.
#[derive(Debug)]
pub(crate) struct Reading {
    pub(crate) puzzle: Puzzle,
    pub(crate) notes: Vec<String>,
}

impl Reading {
    pub(crate) fn new(puzzle: impl Into<Puzzle>, notes: Vec<String>) -> Self {
        Self { puzzle: puzzle.into(), notes }
    }

    pub(crate) fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}
