//! Aligned columns of text.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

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
