//! Tiles with any labels. The structure picks the family: distinct tiles on a full rectangle with
//! one blank and a whole goal are a tile puzzle, and all else is a graph puzzle.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::text::excerpt;
use crate::puzzles::blocks::canvas::labels as letters;
use crate::puzzles::graph::error::Place as Fault;
use crate::puzzles::graph::label::{
    ANYTHING, BLANK, WALL, has_plain_order, is_name, is_number, sort_naturally,
};
use crate::puzzles::graph::puzzle::GraphPuzzle;
use crate::puzzles::graph::shape::Shape;
use crate::puzzles::tiles::board::Board;
use crate::puzzles::tiles::goal::Goal;
use crate::puzzles::tiles::puzzle::TilePuzzle;
use crate::read::draft::{Grid, Reading};
use crate::read::error::Result;
use crate::read::interpret::marks::{Mark, Marked};
use crate::read::spelling::{Blank, GAP, number};

fn sorted_labels<'a>(marked: &'a Marked) -> Vec<&'a str> {
    let mut labels: Vec<&str> = marked.labels().collect();
    sort_naturally(&mut labels);
    labels
}

/// Whether labels that come with no goal and no shape are meant to be put in order. They are not
/// if one slip in numbered tiles would explain them, or if they could be any text.
pub(crate) fn ask_for_order(marked: &Marked, goal: &Goal, was_flat: bool) -> bool {
    let (labels, blanks, area) = (sorted_labels(marked), marked.blanks(), marked.start.len());
    if marked.board.size().is_none()
        || !marked.has_distinct_labels()
        || labels.is_empty()
        || blanks == 0
    {
        return false;
    }
    let Some(numbers) = labels.iter().map(|label| number(label)).collect::<Option<Vec<_>>>() else {
        let letters = || labels.iter().map(|label| label.parse::<char>().ok().map(u32::from));
        let is_run =
            letters().zip(letters().skip(1)).all(|(a, b)| a.is_some() && a.map(|a| a + 1) == b);
        let is_plain = labels.iter().all(|label| !is_number(label) && is_name(label));
        let is_short = letters().all(|letter| letter.is_some());
        return blanks == 1
            && area >= 4
            && (is_plain && (is_run || !was_flat && marked.board.rows.len() > 1)
                || marked.has_walls() && is_short && labels.iter().all(|label| is_name(label)));
    };
    let (first, is_run) = (numbers[0], numbers.windows(2).all(|pair| pair[1] - pair[0] == 1));
    let skips = |home: usize| (1..=area as u32).filter(|&n| n as usize != home).eq(numbers.clone());
    match (goal, marked.board.size()) {
        _ if marked.has_walls() => true,
        _ if blanks > 1 => {
            let is_zero = marked.blank >= Some(Blank::Star);
            let is_row = marked.blank == Some(Blank::Zero)
                && marked.board.rows.len() == 1
                && !marked.board.is_spelled;
            first == 1 && is_run && (!is_zero || is_row) && marked.board.texts().all(|c| c != GAP)
        }
        (Goal::First, _) if skips(1) => true,
        (&Goal::BlankAt(home), Some(size))
            if size.contains(home) && skips(size.index(home) + 1) =>
        {
            true
        }
        _ if first == 0 => {
            is_run && marked.blank != Some(Blank::Empty) && marked.blank <= Some(Blank::MinusOne)
        }
        _ => {
            let large = numbers.iter().filter(|&&number| number as usize > area).count();
            !was_flat
                && marked.board.rows.len() > 1
                && area >= 4
                && (is_run && first > 2 || large == numbers.len())
        }
    }
}

/// Makes the goal of a board that has only the name of one: its labels in order.
pub(crate) fn put_in_order(marked: &mut Marked, goal: &Goal, shape: &Shape) -> Result<()> {
    let (at, mut seen) = (marked.board.at(), BTreeSet::new());
    let mut cells = marked.board.cells().zip(&marked.start);
    if let Some((cell, _)) = cells.find(|(_, mark)| mark.label().is_some_and(|l| !seen.insert(l))) {
        let cause = format!("{} appears twice; like tiles need a `goal:`", excerpt(cell));
        return Err(cell.at.error(cause));
    }
    let labels = sorted_labels(marked);
    if !has_plain_order(&labels) {
        return Err(at.ambiguity("these labels have several orders; write the goal out"));
    }
    let (tiles, blanks) = (1..=labels.len() as u32, vec![0; marked.blanks()]);
    let is_full = *shape == Shape::Rectangle && blanks.len() == 1 && !marked.has_walls();
    let order: Vec<u32> = match (goal, marked.board.size().filter(|_| is_full)) {
        (Goal::Last, _) => tiles.chain(blanks).collect(),
        (Goal::First, _) => blanks.into_iter().chain(tiles).collect(),
        (_, Some(size)) => goal.board(size).map_err(|error| at.conflict(error))?.tiles().to_vec(),
        _ => {
            let cause = "is for a full rectangle with one blank; write this board's goal out";
            return Err(at.conflict(format!("the goal `{goal}` {cause}")));
        }
    };
    let mut order = order.into_iter().map(|tile| match tile.checked_sub(1) {
        Some(index) => Mark::Label(labels[index as usize].into()),
        None => Mark::Blank,
    });
    let open = |mark: &Mark| if *mark == Mark::Wall { Some(Mark::Wall) } else { order.next() };
    marked.end = marked.start.iter().filter_map(open).collect();
    Ok(())
}

/// Reads a board that has its goal.
pub(crate) fn labelled(marked: &Marked, shape: Shape) -> Result<Reading> {
    let tiles = (shape == Shape::Rectangle).then(|| tile_puzzle(marked)).flatten();
    if let Some(puzzle) = tiles {
        return Ok(Reading::new(puzzle, Vec::new()));
    }
    // A graph puzzle has no tile called `0` or `@`.
    let used = BTreeSet::from_iter(marked.start.iter().chain(&marked.end).filter_map(Mark::label));
    let is_symbol = |label: &&str| {
        label.parse().is_ok_and(|symbol: char| symbol.is_ascii_punctuation() || symbol == '0')
    };
    let free = letters().map(String::from).filter(|letter| !used.contains(&**letter));
    let names: BTreeMap<&str, String> = used.iter().copied().filter(is_symbol).zip(free).collect();
    let rows = |grid: &Grid, marks: &[Mark]| -> Vec<Vec<String>> {
        let mut words = marks.iter().map(|mark| match mark {
            Mark::Blank => BLANK,
            Mark::Wall => WALL,
            Mark::Anything => ANYTHING,
            Mark::Label(label) => names.get(&**label).map_or(&**label, |name| name),
        });
        grid.lengths().map(|cells| words.by_ref().take(cells).map(String::from).collect()).collect()
    };
    let (board, goal) = (marked.board, marked.goal.unwrap_or(marked.board));
    let puzzle = GraphPuzzle::new(shape, &rows(board, &marked.start), &rows(goal, &marked.end));
    let puzzle = puzzle.map_err(|error| match error.place {
        Fault::Whole => board.at().error(error),
        Fault::Board(cell) => board.place(cell).error(error),
        Fault::Goal(cell) => goal.place(cell).error(error),
    })?;
    let note = |(label, name)| format!("The tile {} is called {name} here.", excerpt(label));
    Ok(Reading::new(puzzle, names.into_iter().map(note).collect()))
}

fn tile_puzzle(marked: &Marked) -> Option<TilePuzzle> {
    let size = marked.board.size().filter(|_| !marked.has_walls() && marked.blanks() == 1)?;
    let labels = sorted_labels(marked);
    let tiles: BTreeMap<&str, u32> = labels.iter().copied().zip(1..).collect();
    let board = |marks: &[Mark]| {
        let tile = |mark: &Mark| match mark {
            Mark::Label(label) => tiles.get(&**label).copied(),
            other => (*other != Mark::Wall).then_some(0),
        };
        Board::new(size, marks.iter().map(tile).collect::<Option<_>>()?).ok()
    };
    let start = board(&marked.start)?.with_labels(&labels).ok()?;
    // The tile solver has nothing to add on a single row or column.
    let is_strip = size.rows().min(size.cols()) == 1 && start.labels().is_some();
    let is_whole = !is_strip && marked.goal.is_none_or(|goal| goal.size() == Some(size));
    TilePuzzle::new(start, &Goal::Board(board(&marked.end).filter(|_| is_whole)?)).ok()
}
