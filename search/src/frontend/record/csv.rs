//! Records as CSV.

use std::io::{self, Write};
use std::str::FromStr;

use serde_json::Value;
use slidewise_core::{MoveStyle, Puzzle};

use super::fields::{CONTEXT, Field, OFFER, OUTCOME, STATS, plain, with_stats};
use super::solve::Record;
use crate::format::parse::ValueError;
use crate::format::table::{cell_text, puzzle_cell};
use crate::format::text::{csv_cell, printable};

/// The columns that only some kinds of result have: lists, counts, corners and comparisons.
const EXTRA: &str = "solution count rows cols blanks layout paper_formula paper_value verdict \
    conjectured_value index strategy_name algorithm heuristic queue branching_factor time_ratio \
    known_length fault shape side blocks method id";

/// Writes a header, and then one row for each record. No cell can act as a spreadsheet formula.
///
/// By default the columns are those that the first record has. Parsing a list of names chooses them:
///
/// ```
/// use slidewise_core::Puzzle;
/// use slidewise_search::{CsvWriter, Engine, Settings};
///
/// let record = Engine::new().solve_record("1 2 3/0 4 5".parse::<Puzzle>()?.into(), &Settings::new());
/// let (mut csv, mut text) = ("moves,length".parse::<CsvWriter>()?, Vec::new());
/// csv.write(&mut text, &record)?;
/// assert_eq!(text, b"moves,length\nRR,2\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CsvWriter {
    columns: Vec<&'static str>,
    has_header: bool,
}

impl CsvWriter {
    /// A writer of the default columns.
    pub fn new() -> Self {
        Self::default()
    }

    /// The columns. The default ones are known once a record is written.
    pub fn columns(&self) -> &[&'static str] {
        &self.columns
    }

    /// Writes a record's row, after the header if it is the first. A field that the record lacks
    /// is left empty. It writes many small pieces, so `out` should be buffered.
    pub fn write(&mut self, out: &mut impl Write, record: &Record) -> io::Result<()> {
        if self.columns.is_empty() {
            self.columns = record.columns().collect();
        }
        if !std::mem::replace(&mut self.has_header, true) {
            writeln!(out, "{}", self.columns.join(","))?;
        }
        for (index, column) in self.columns.iter().enumerate() {
            out.write_all(if index > 0 { b"," } else { b"" })?;
            write_cell(out, record, column)?;
        }
        writeln!(out)
    }
}

impl FromStr for CsvWriter {
    type Err = ValueError;

    /// Column names between commas, in any letter case, with `-` or `_`.
    fn from_str(names: &str) -> Result<Self, ValueError> {
        let known: Vec<_> = standard_columns()
            .chain(OFFER.map(|column| column.0))
            .chain(EXTRA.split(' '))
            .collect();
        let column = |name: &str| {
            let plain = name.trim().to_lowercase().replace('-', "_");
            known.iter().copied().find(|&known| known == plain).ok_or_else(|| {
                let (name, known) = (printable(name), known.join(", "));
                ValueError(format!("there is no column `{name}`; there are {known}"))
            })
        };
        let columns = names.split(',').map(column).collect::<Result<_, _>>()?;
        Ok(Self { columns, has_header: false })
    }
}

impl Record {
    /// The CSV columns that it has values for.
    pub fn columns(&self) -> impl Iterator<Item = &'static str> {
        let extra = self.extra.iter().filter_map(|&(name, _)| column_of(name));
        standard_columns().chain(extra).chain(self.input.id.is_some().then_some("id"))
    }

    /// Whether it has a column, be that a default one or not.
    #[doc(hidden)]
    pub fn has_column(&self, name: &str) -> bool {
        self.columns().chain(OFFER.map(|column| column.0)).any(|known| known == name)
    }
}

fn standard_columns() -> impl Iterator<Item = &'static str> {
    let stats = STATS.iter().map(|column| column.0);
    OUTCOME.iter().map(|column| column.0).chain(stats).chain(CONTEXT.iter().map(|column| column.0))
}

/// The column of an extra field. `strategy` is taken by the statistics, CSV loses no digits,
/// and a list fits no cell.
fn column_of(field: &'static str) -> Option<&'static str> {
    match field {
        "strategy" => Some("strategy_name"),
        "count_exact" | "stages" => None,
        _ => Some(field),
    }
}

fn write_cell(out: &mut impl Write, record: &Record, column: &str) -> io::Result<()> {
    if let Some((_, read)) =
        OUTCOME.iter().chain(&CONTEXT).chain(&OFFER).find(|(name, _)| *name == column)
    {
        write_field(out, read(record))
    } else if let Some((_, read)) = STATS.iter().find(|(name, _)| *name == column) {
        with_stats(record, |stats| write_field(out, read(stats))).unwrap_or(Ok(()))
    } else if column == "id" {
        write_field(out, plain(record.input.id.clone()))
    } else {
        let extra = record.extra.iter().find(|(name, _)| column_of(name) == Some(column));
        write_field(out, plain(extra.map(|(_, value)| value.clone())))
    }
}

fn write_field(out: &mut impl Write, field: Field<'_>) -> io::Result<()> {
    let are_words = matches!(field, Field::Moves(record) if record.move_style == MoveStyle::Words);
    let text = match field {
        Field::Real(None) | Field::Puzzle(None) => return Ok(()),
        Field::Plain(Value::Number(number)) => return write!(out, "{number}"),
        Field::Plain(value) => cell_text(&value),
        Field::Real(Some(number)) => return write!(out, "{number}"),
        Field::Moves(record) => match (record.moves(), record.input.puzzle()) {
            (None, _) => return Ok(()),
            // Tile letters need no quoting, and can be too long to hold as text.
            (Some(moves), Some(Puzzle::Tiles(_))) if !are_words => return write!(out, "{moves}"),
            (Some(moves), _) => moves.to_string(),
        },
        Field::Puzzle(Some(puzzle)) => puzzle_cell(puzzle),
        Field::Notes(notes) => notes.join("; "),
    };
    out.write_all(csv_cell(&text).as_bytes())
}
