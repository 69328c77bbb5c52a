//! What stands around and between the cells of a grid: margins, gaps, and labels of rows and
//! columns.

use crate::base::geometry::MAX_CELLS;
use crate::read::draft::Grid;
use crate::read::rules::Rules;
use crate::read::spelling::{Blank, GAP, counts_up, is_empty, is_name, is_word, number};
use crate::read::text::{Place, Text};

/// One way to see a board and its goal.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) board: Grid,
    pub(crate) goal: Option<Grid>,
    /// A note on each row or column that was left out as labels.
    pub(crate) dropped: Vec<String>,
}

/// The ways to see the grids, in which both have the same rows if there is any such way. Those
/// that keep most come first, and there is at least one.
pub(crate) fn layouts(board: &Grid, goal: Option<&Grid>, rules: &Rules) -> Vec<Layout> {
    let plain = |board, goal| Layout { board, goal, dropped: Vec::new() };
    if !rules.has_square_cells() {
        let mut goal = goal.cloned();
        goal.iter_mut()
            .flat_map(|goal| &mut goal.rows)
            .for_each(|row| row.retain(|cell| &**cell != GAP));
        return vec![plain(board.clone(), goal)];
    }
    let mut boards = without_margins(board, goal);
    if marks_blank(board.texts()) {
        boards.drain(..boards.len() - 1);
    }
    let goals = goal.map(|goal| without_margins(goal, Some(board))).unwrap_or_default();
    let (mut layouts, mut labelled) = (Vec::new(), Vec::new());
    for board in &boards {
        let pairs = goals.iter().map(Some).chain(goal.is_none().then_some(None));
        layouts.extend(pairs.map(|goal| with_gaps(board, goal)).map(|(a, b)| plain(a, b)));
    }
    if rules.shape.is_none() && !rules.are_for_blocks() {
        let goal = goals.last();
        for (board, dropped) in without_labels(&boards[boards.len() - 1]) {
            let bare = goal.into_iter().flat_map(without_labels).filter(|bare| bare.1 == dropped);
            let goals = bare.map(|bare| Some(bare.0)).chain([goal.cloned()]);
            labelled.extend(goals.map(|goal| {
                let (board, goal) = with_gaps(&board, goal.as_ref());
                Layout { board, goal, dropped: dropped.clone() }
            }));
        }
    }
    let agrees = |layout: &Layout| {
        layout.goal.as_ref().is_none_or(|goal| goal.lengths().eq(layout.board.lengths()))
    };
    let last = layouts.pop().expect("a grid has a form without margins");
    layouts.retain(agrees);
    let is_needed = agrees(&last) || layouts.is_empty();
    layouts.extend(is_needed.then_some(last));
    layouts.extend(labelled.into_iter().filter(agrees));
    layouts
}

/// Whether a blank is written out, so that empty fields and gaps are none.
pub(crate) fn marks_blank<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    cells.filter_map(Blank::of).any(|blank| !matches!(blank, Blank::Empty | Blank::Other(_)))
}

/// The grid with and without the empty rows and the empty outer columns of a spreadsheet. The last
/// has none of them. A column that the other grid of its puzzle uses is no margin.
fn without_margins(grid: &Grid, other: Option<&Grid>) -> Vec<Grid> {
    let filled = |row: &Vec<Text>| {
        let first = row.iter().position(|cell| !is_empty(cell))?;
        Some(first..row.iter().rposition(|cell| !is_empty(cell))? + 1)
    };
    let mut grids = vec![grid.clone()];
    let other = other.filter(|other| other.rows[0].len() == grid.rows[0].len());
    let spans = || other.into_iter().chain([grid]).flat_map(|grid| &grid.rows).filter_map(filled);
    let (left, right) = (spans().map(|span| span.start).min(), spans().map(|span| span.end).max());
    let Some((left, right)) = left.zip(right).filter(|_| grid.texts().any(is_empty)) else {
        return grids;
    };
    let is_filled = |row: &&Vec<Text>| filled(row).is_some();
    let top = grid.rows.iter().take_while(|row| !is_filled(row)).count();
    let bottom = grid.rows.len() - grid.rows.iter().rev().take_while(|row| !is_filled(row)).count();
    let all = || grid.rows.iter();
    let choices: [Vec<_>; 3] = [
        all().collect(),
        all().take(bottom).skip(top).collect(),
        all().filter(is_filled).collect(),
    ];
    for (left, right) in [(0, usize::MAX), (left, right)] {
        for rows in &choices {
            let inner = rows.iter().map(|row| row.iter().take(right).skip(left).cloned().collect());
            let inner = grid.with_rows(inner.collect());
            let is_new = |inner: &Grid| grids.iter().all(|seen| seen.lengths().ne(inner.lengths()));
            grids.extend(inner.filter(is_new));
        }
    }
    grids
}

/// Fills in the cells that aligned columns leave out. They are blanks where no other blank shows,
/// and otherwise outside the board, which the goal must confirm.
fn with_gaps(board: &Grid, goal: Option<&Grid>) -> (Grid, Option<Grid>) {
    let [filled, full_goal] = [Some(board), goal]
        .map(|grid| grid.map(|grid| aligned(grid).unwrap_or_else(|| grid.clone())));
    let filled = filled.expect("there is a board");
    if !marks_blank(board.texts()) {
        return (filled, full_goal);
    }
    let has_outline = |goal: &Grid| {
        let is_outside = |(cell, wanted)| cell != GAP || wanted == GAP || wanted == "#";
        goal.lengths().eq(filled.lengths())
            && filled.texts().zip(goal.texts()).all(is_outside)
            && filled.texts().any(|cell| cell == ".")
    };
    match full_goal.filter(|goal| has_outline(goal) && filled.area() > board.area()) {
        Some(goal) => (filled, Some(goal)),
        None => {
            let with_blank = |goal: &Grid| aligned(goal).filter(|_| !marks_blank(goal.texts()));
            (board.clone(), goal.map(|goal| with_blank(goal).unwrap_or_else(|| goal.clone())))
        }
    }
}

/// The rectangle in which each cell stands under its column, if the grid is none as it stands.
pub(crate) fn aligned(grid: &Grid) -> Option<Grid> {
    let extent = |cell: &Text| cell.at.column..cell.at.column + cell.width() as u32;
    let width = grid.lengths().max().filter(|_| grid.is_aligned)?;
    let indents = || grid.rows.iter().map(|row| row[0].at.column);
    let is_even = grid.lengths().all(|length| length == width);
    // A label or a quote may have shifted the first row.
    let is_shifted = indents().skip(1).min() == indents().skip(1).max()
        && indents().max()?.abs_diff(indents().min()?) != 1;
    let columns: Vec<_> = match grid.is_spelled {
        _ if is_even && (is_shifted || !grid.is_spelled) => return None,
        true => {
            let end = grid.cells().map(|cell| cell.at.column).max()?;
            (indents().min()?..=end).map(|column| column..column + 1).collect()
        }
        false => Vec::from_iter((0..width).filter_map(|col| {
            let full = grid.rows.iter().filter(|row| row.len() == width);
            full.map(|row| extent(&row[col])).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        })),
    };
    let fill = |row: &Vec<Text>| {
        let mut cells = row.iter().peekable();
        let filled = Vec::from_iter(columns.iter().map(|column| {
            let lies_in = |cell: &&Text| {
                row.len() == columns.len()
                    || extent(cell).start < column.end && column.start < extent(cell).end
            };
            let gap = || Text::new(GAP, Place { column: column.start, ..row[0].at });
            cells.next_if(lies_in).cloned().unwrap_or_else(gap)
        }));
        cells.next().is_none().then_some(filled)
    };
    let fits = columns.len().saturating_mul(grid.rows.len()) <= MAX_CELLS.min(8 * grid.area());
    grid.with_rows(grid.rows.iter().filter(|_| fits).map(fill).collect::<Option<_>>()?)
}

/// What is left without a heading row, a column of labels, a column of remarks, or several of
/// them. A misread one would leave a mere strip, so that is not offered.
fn without_labels(grid: &Grid) -> Vec<(Grid, Vec<String>)> {
    let names = grid.rows[0].iter().map(|cell| &**cell);
    let is_apart = grid.rows.get(1).is_some_and(|row| row[0].at.line > grid.at().line);
    if grid.is_spelled || !is_apart {
        return Vec::new();
    }
    let has_numbers = grid.rows[1].iter().any(|cell| number(cell).is_some());
    let is_drawn = grid.is_aligned && number(&grid.rows[0][0]).is_some() && grid.size().is_some();
    let has_heading = !is_drawn
        && counts_up(names.clone().skip_while(|cell| is_empty(cell) || is_word(cell)))
        || names
            .skip_while(|cell| is_empty(cell))
            .all(|cell| is_word(cell) || has_numbers && is_name(cell));
    let mut grids = Vec::new();
    for top in (0..=usize::from(has_heading)).filter(|top| grid.rows.len() >= top + 2) {
        let body = &grid.rows[top..];
        let firsts = || body.iter().map(|row| &*row[0]);
        let are_bullets = ["-", "*", "."].iter().any(|&mark| firsts().all(|cell| cell == mark));
        let are_names = firsts().all(|cell| is_word(cell) || has_numbers && is_name(cell));
        let has_labels = are_bullets || are_names || counts_up(firsts());
        let right = usize::from(body.iter().all(|row| is_word(&row[row.len() - 1])));
        for left in (0..=usize::from(has_labels)).filter(|left| top + left + right > 0) {
            let inner = |row: &Vec<Text>| row.get(left..row.len() - right).map(<[_]>::to_vec);
            let inner = body.iter().map(inner).collect::<Option<_>>();
            let inner = inner.and_then(|rows| grid.with_rows(rows));
            let parts = [(top, "first row"), (left, "first column"), (right, "last column")];
            let parts = parts.iter().filter(|(count, _)| *count > 0);
            let notes = parts.map(|(_, part)| format!("The {part} was read as labels."));
            let inner = inner.filter(|inner| inner.lengths().max() > Some(1));
            grids.extend(inner.map(|inner| (inner, notes.collect())));
        }
    }
    grids
}
