//! From rows to a grid: whether its cells are the fields of the rows or their characters.

use crate::read::draft::Grid;
use crate::read::error::Result;
use crate::read::lex::row::{Form, Link, Row};
use crate::read::rules::Rules;
use crate::read::spelling::{Blank, is_mark, number, permutation, without_radix};
use crate::read::text::Text;

/// The grid of at least one row. `is_spelled` is set for the goal of a board of characters.
pub(crate) fn cut(mut rows: Vec<Row>, rules: &Rules, is_spelled: bool) -> Result<Grid> {
    if let Some(cell) = rows.last().filter(|row| row.is_cut_off).and_then(|row| row.cells.last()) {
        return Err(cell.at.error("a bracket is not closed"));
    }
    let is_aligned = rows.iter().all(|row| row.spelling.as_ref().is_some_and(|s| !s.contains('-')));
    let (form, is_alone) = (rows[0].form, rows.len() == 1);
    let is_column = is_column(&rows, rules);
    let cells = || rows.iter().flat_map(Row::texts);
    let is_long =
        is_column && rows.len() > 3 && rows[1].link != Link::Joined && !rules.name_family();
    let is_list = is_long && !cells().any(|c| ".#-".contains(c)) && permutation(cells()).is_some();
    if is_column && rows.iter().all(|row| row.width() == 1) && !is_list
        || !is_column && has_characters(&rows, rules, is_spelled)
    {
        let characters = |row: Row| {
            let text = row.spelling.filter(|text| !text.is_empty()).unwrap_or(row.cells[0].clone());
            text.part(if is_alone { without_radix(&text) } else { &text }).characters().collect()
        };
        let (rows, is_flat) =
            (rows.into_iter().map(characters).collect(), is_alone && form == Form::List);
        return Ok(Grid { rows, is_flat, is_spelled: true, is_aligned });
    } else if is_alone && are_rows(&rows[0].cells) {
        let words = rows[0].cells.iter().map(|word| word.characters().collect());
        return Ok(Grid { is_spelled: true, ..Grid::new(words.collect()) });
    }
    let is_flat = is_alone && form == Form::List || is_list || is_wrapped(&rows);
    let cells = rows.drain(..).map(|row| row.cells);
    let rows = match form {
        _ if is_flat && !is_alone => vec![cells.flatten().collect()],
        Form::OneColumn if is_alone => cells.flatten().map(|cell| vec![cell]).collect(),
        _ => cells.collect(),
    };
    Ok(Grid { rows, is_flat, is_spelled: false, is_aligned })
}

/// Whether each of several rows is one cell, and no word of one character a cell.
fn is_column(rows: &[Row], rules: &Rules) -> bool {
    if rows.len() < 2 || !rules.has_square_cells() || rows.iter().any(|row| row.word().is_none()) {
        return false;
    }
    let cells = || rows.iter().flat_map(Row::texts);
    let is_tile = |cell: &str| number(cell).is_some_and(|tile| tile as usize <= 2 * rows.len());
    let is_triangle = rows.iter().zip(1..).all(|(row, width)| row.width() == width);
    let has_mark =
        !is_triangle && rows[1].link == Link::Joined && cells().any(|c| c.len() == 1 && is_mark(c));
    match rows.iter().all(|row| row.width() == rows[0].width()) {
        true => rows[0].width() == 1 || cells().all(is_tile) && permutation(cells()).is_some(),
        false => has_mark || cells().all(|cell| is_tile(cell) || cell.len() == 1 || cell == "-1"),
    }
}

/// Whether the cells are characters. Spaces are cells too where most rows have none, or where the
/// rows are equally wide and pieces show.
fn has_characters(rows: &[Row], rules: &Rules, is_likely: bool) -> bool {
    let words = || rows.iter().filter_map(Row::word);
    let texts = || rows.iter().filter_map(|row| row.spelling.as_ref().or(row.word()));
    if words().count() == rows.len() || texts().count() < rows.len() {
        return words().count() == rows.len();
    } else if !texts().any(|text| text.contains(' ')) && (is_likely || rules.are_for_blocks()) {
        return true;
    }
    let words = || words().filter(|word| word.width() > 1 && Blank::of(word) != Some(Blank::Null));
    let slack = usize::from(words().any(|word| number(word).is_none()));
    let widest = words().map(Text::width).max().unwrap_or(0) + slack;
    let is_piece = |cell: &str| {
        number(cell).is_none() && cell.chars().zip(cell.chars().skip(1)).any(|(a, b)| a == b)
    };
    let is_drawn = rows.iter().any(|row| row.cells.len() != rows[0].cells.len())
        && texts().map(Text::width).min() == texts().map(Text::width).max()
        && (widest > 0 || rows.iter().flat_map(Row::texts).any(is_piece));
    let is_worded = 2 * words().count() >= rows.len() && texts().all(|text| text.width() <= widest);
    rules.has_square_cells() && (is_drawn || is_worded)
}

/// Whether the cells of one line are the rows of a grid, as in `["aAAb", "h..i"]`.
fn are_rows(cells: &[Text]) -> bool {
    let (width, texts) = (cells[0].width(), || cells.iter().map(|cell| &**cell));
    let is_long = cells.len() > if width == 2 { 3 } else { 16 };
    let is_tile = |cell: &str| number(cell).is_some() && (is_long || cell.ends_with(".0"));
    width > 1
        && cells.iter().all(|cell| cell.width() == width)
        && !texts().all(is_tile)
        && permutation(texts()).is_none()
        && texts().any(|word| word.contains(|c: char| !c.is_ascii_digit() || c == '0'))
}

/// Whether the rows are a square list in one pair of brackets, broken where its lines got long.
fn is_wrapped(rows: &[Row]) -> bool {
    let area: usize = rows.iter().map(|row| row.cells.len()).sum();
    (2..area.isqrt()).contains(&rows.len())
        && area.isqrt().pow(2) == area
        && rows[1].link == Link::Joined
        && rows.is_sorted_by(|a, b| a.at().line < b.at().line)
        && !rows.iter().all(|row| row.fits(&rows[0]))
}
