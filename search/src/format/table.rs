//! Tables: aligned columns of text, and rows of CSV.

use std::fmt::Display;

use serde::Deserialize;
use serde_json::Value;
use slidewise_core::{Goal, Puzzle};
use unicode_width::UnicodeWidthStr;

use super::text::csv_cell;

/// The side of its column that a cell keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// For words.
    Left,
    /// For numbers.
    Right,
}

/// Rows of plain text under a header.
#[derive(Clone, Debug)]
pub struct Table {
    aligns: Vec<Align>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these headings and no rows.
    pub fn new(columns: impl IntoIterator<Item = (impl Display, Align)>) -> Self {
        let (header, aligns) = columns.into_iter().map(|(name, a)| (name.to_string(), a)).unzip();
        Self { aligns, rows: vec![header] }
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        self.rows.push(cells.into_iter().map(|cell| cell.to_string()).collect());
    }

    /// The header and then each row, aligned, without line breaks.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let width = |column| {
            self.rows.iter().filter_map(|row| row.get(column).map(|c: &String| c.width())).max()
        };
        let widths: Vec<_> = (0..self.aligns.len()).filter_map(width).collect();
        self.rows.iter().map(move |row| {
            let cells = row.iter().zip(&widths).zip(&self.aligns).map(|((cell, width), align)| {
                let padding = " ".repeat(width - cell.width());
                match align {
                    Align::Left => format!("{cell}{padding}  "),
                    Align::Right => format!("{padding}{cell}  "),
                }
            });
            cells.collect::<String>().trim_end().to_owned()
        })
    }
}

/// A puzzle on one line that reads back with its goal: a board, or else JSON.
pub fn puzzle_cell(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Tiles(p) if p.goal().standard_goal() == Some(&Goal::Last) => p.board().to_string(),
        _ => serde_json::to_string(puzzle).expect("a puzzle is plain data"),
    }
}

/// The value of a field of a JSON result, as a cell of a table shows it.
pub fn cell_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(cell_text)).join("; "),
        Value::Object(_) if let Ok(puzzle) = Puzzle::deserialize(value) => puzzle_cell(&puzzle),
        other => other.to_string(),
    }
}

/// A line of CSV with some fields of a JSON result, whose names stand between commas.
pub fn csv_row(columns: &str, fields: &Value) -> String {
    let cells = columns.split(',').map(|name| csv_cell(&cell_text(&fields[name])).into_owned());
    Vec::from_iter(cells).join(",") + "\n"
}
