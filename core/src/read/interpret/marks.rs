//! What each cell means: a blank, a wall, anything, or a label. The start and the goal decide
//! that together.

use std::collections::BTreeSet;
use std::iter::repeat;

use smol_str::{SmolStr, ToSmolStr};

use crate::puzzles::blocks::validate::stray_cell;
use crate::puzzles::graph::label::is_number;
use crate::read::draft::Grid;
use crate::read::spelling::{Blank, GAP, is_empty, number, permutation, repeated};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Blank,
    Wall,
    Anything,
    Label(SmolStr),
}

impl Mark {
    pub(crate) fn label(&self) -> Option<&str> {
        if let Self::Label(label) = self { Some(label) } else { None }
    }
}

/// A board and its goal, with the meaning of each cell in reading order.
#[derive(Debug)]
pub(crate) struct Marked<'a> {
    pub(crate) board: &'a Grid,
    pub(crate) goal: Option<&'a Grid>,
    pub(crate) start: Vec<Mark>,
    /// It is empty while there is no goal.
    pub(crate) end: Vec<Mark>,
    /// How the board writes a blank.
    pub(crate) blank: Option<Blank>,
}

impl<'a> Marked<'a> {
    pub(crate) fn new(board: &'a Grid, goal: Option<&'a Grid>) -> Self {
        let blank = blank_of(board);
        // Any other character is the blank where all tiles are there.
        let tiles = blank.is_none().then(|| permutation(board.texts())).flatten();
        let other = tiles.and_then(|tiles| board.texts().zip(tiles).find(|cell| cell.1 == 0));
        let other = other.map(|cell| cell.0).filter(|cell| number(cell).is_none());
        let mark = |cell: &str| match Blank::of(cell) {
            way if way.is_some() && way == blank || Some(cell) == other => Mark::Blank,
            _ if cell == GAP || repeated(cell) == Some('#') => Mark::Wall,
            Some(Blank::Empty) => Mark::Blank,
            _ => Mark::Label(label(cell)),
        };
        let start: Vec<Mark> = board.texts().map(mark).collect();
        let mut marked = Self { board, goal, start, end: Vec::new(), blank };
        if let Some(goal) = goal {
            let labels: BTreeSet<&str> = marked.labels().collect();
            let is_free = |cell: &&str| !labels.contains(&*label(cell));
            let (blanks, free) = (marked.blanks(), || goal.texts().filter(is_free));
            let walls = || marked.start.iter().map(|mark| *mark == Mark::Wall).chain(repeat(false));
            let written = free().filter_map(Blank::of).collect::<BTreeSet<_>>();
            let count = |way| {
                let cells = goal.texts().zip(walls()).filter(|&(_, is_wall)| !is_wall);
                cells.filter(|&(cell, _)| Blank::of(cell) == Some(way)).count()
            };
            // More blanks than the board has are open cells, unless they are written as its own.
            let is_open = |&way: &Blank| match way {
                Blank::Star => blank != Some(way) || count(way) > blanks,
                _ => count(way) > blanks && (blank != Some(way) || way == Blank::Empty),
            };
            let open: Vec<Blank> = written.into_iter().filter(is_open).collect();
            let wanted = |(cell, is_wall): (&str, bool)| match Blank::of(cell) {
                _ if !is_free(&cell) => Mark::Label(label(cell)),
                _ if is_wall && is_empty(cell) => Mark::Wall,
                Some(way) if open.contains(&way) => Mark::Anything,
                Some(_) => Mark::Blank,
                None if repeated(cell) == Some('?') && Some(cell) != other => Mark::Anything,
                None => mark(cell),
            };
            marked.end = goal.texts().zip(walls()).map(wanted).collect();
        }
        marked.settle_equals();
        marked
    }

    /// Among distinct tiles, `=` is a wall if it stays put.
    fn settle_equals(&mut self) {
        let is_equals = |mark: &Mark| mark.label().and_then(repeated) == Some('=');
        let stays = |(start, end): (&Mark, &Mark)| {
            is_equals(start) == is_equals(end) || *end == Mark::Anything
        };
        if self.start.iter().any(is_equals)
            && are_distinct(
                self.start.iter().filter(|mark| !is_equals(mark)).filter_map(Mark::label),
            )
            && self.start.iter().zip(&self.end).all(stays)
        {
            let marks = self.start.iter_mut().chain(&mut self.end);
            marks.filter(|mark| is_equals(mark)).for_each(|mark| *mark = Mark::Wall);
        }
    }

    /// The labels on the board.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> + Clone {
        self.start.iter().filter_map(Mark::label)
    }

    pub(crate) fn blanks(&self) -> usize {
        self.start.iter().filter(|mark| **mark == Mark::Blank).count()
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.start.contains(&Mark::Wall)
    }

    pub(crate) fn has_numbers(&self) -> bool {
        self.labels().all(is_number)
    }

    pub(crate) fn has_distinct_labels(&self) -> bool {
        are_distinct(self.labels())
    }

    /// Whether the cells of each label hang together, as those of a piece do.
    pub(crate) fn has_connected_labels(&self) -> bool {
        let Some(size) = self.board.size() else { return false };
        let mut cells = Vec::from_iter(self.start.iter().map(Mark::label).zip(size.cells()));
        cells.sort();
        let mut pieces = cells.chunk_by(|a, b| a.0 == b.0).filter(|piece| piece[0].0.is_some());
        pieces.all(|piece| stray_cell(&Vec::from_iter(piece.iter().map(|c| c.1)), size).is_none())
    }

    /// Whether the goal leaves cells open with `*` or `?`.
    pub(crate) fn has_wildcards(&self) -> bool {
        let mut cells = self.goal.into_iter().flat_map(Grid::texts).zip(&self.end);
        cells.any(|(cell, mark)| *mark == Mark::Anything && cell.starts_with(['*', '?']))
    }
}

fn are_distinct<'a>(mut labels: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = BTreeSet::new();
    labels.all(|label| seen.insert(label))
}

/// Two ways to write a blank on one board are not both blanks.
fn blank_of(board: &Grid) -> Option<Blank> {
    let ways = || board.texts().filter_map(Blank::of);
    let count = |way| ways().filter(|&other| other == way).count();
    let is_x = |cell: &str| matches!(repeated(cell), Some('x' | 'X'));
    // Among letters of its own case, an `x` is one more letter.
    let is_letter = |x: &str| {
        let case = if x.starts_with('x') { char::is_lowercase } else { char::is_uppercase };
        board.texts().any(|cell| !is_x(cell) && cell.contains(case))
    };
    match ways().min()? {
        Blank::Dot if count(Blank::Underscore) == 1 => Some(Blank::Underscore),
        way => {
            let cell = board.texts().find(|cell| Blank::of(cell) == Some(way))?;
            (!is_x(cell) || !is_letter(cell)).then_some(way)
        }
    }
}

/// The one spelling of a label: `07` and `7.0` are `7`.
fn label(cell: &str) -> SmolStr {
    match number(cell).filter(|&number| number < u32::MAX && !cell.contains('x')) {
        Some(number) => number.to_smolstr(),
        None => cell.replace(' ', "_").into(),
    }
}
