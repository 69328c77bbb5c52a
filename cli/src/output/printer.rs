//! A stream of results in the chosen format.

use std::io::{self, Write};

use slidewise_search::frontend::Status;
use slidewise_search::{CsvWriter, Outcome, Record};

use crate::args::output::{Format, OutputArgs};
use crate::output::pictures::Pictures;
use crate::output::steps;
use crate::output::text::{self, Remark, Summary};
use crate::process::error::{Error, Exit};
use crate::terminal::messages;
use crate::terminal::stdout::Stdout;

const LATE_IDS: &str = "the first puzzle has no id, so the CSV has none: name `id` in --columns";

/// Prints records as they come, draws the pictures, and keeps the exit status.
pub(crate) struct Printer {
    stdout: Stdout,
    format: Format,
    csv: CsvWriter,
    /// Whether the user chose the columns, and so knows which are left out.
    has_chosen_columns: bool,
    /// The columns that no record so far has had.
    empty_columns: Vec<&'static str>,
    steps: bool,
    pictures: Option<Pictures>,
    has_begun: bool,
    /// The solutions listed since the last record.
    listed: u64,
    summary: Summary,
    exit: Exit,
}

impl Printer {
    /// A printer for the output options. It fails if a picture's file cannot be written.
    pub(crate) fn new(args: &OutputArgs) -> Result<Self, Error> {
        if args.steps && args.format != Format::Text {
            return Err(Error::invalid("--steps needs --format text"));
        }
        let pictures = Pictures::prepare(&args.pictures)?;
        Ok(Self { steps: args.steps, pictures, ..Self::plain(args.format, &args.columns)? })
    }

    /// A printer without steps or pictures.
    pub(crate) fn plain(format: Format, columns: &Option<CsvWriter>) -> Result<Self, Error> {
        if columns.is_some() && format != Format::Csv {
            return Err(Error::invalid("--columns needs --format csv"));
        }
        Ok(Self {
            stdout: Stdout::new(),
            format,
            csv: columns.clone().unwrap_or_default(),
            has_chosen_columns: columns.is_some(),
            empty_columns: Vec::new(),
            steps: false,
            pictures: None,
            has_begun: false,
            listed: 0,
            summary: Summary::default(),
            exit: Exit::Success,
        })
    }

    /// Prints a record. Only the text format has a place for the remarks.
    pub(crate) fn print(&mut self, record: &Record, remarks: &[Remark]) -> Result<(), Error> {
        self.exit = self.exit.max(record.status().into());
        self.summary.add(record);
        let ends_list = std::mem::take(&mut self.listed) > 0;
        if !ends_list || self.format != Format::Text && record.status() != Status::Solved {
            self.write(record)?;
        }
        if self.format == Format::Text {
            self.stdout.together(|out| {
                out.write_all(if ends_list { b"\n" } else { b"" })?;
                text::write_findings(out, record, remarks, !ends_list)
            })?;
        }
        self.tell(record)?;
        if self.format == Format::Text {
            steps::write(&mut self.stdout, record, self.steps)?;
        }
        if let Some(pictures) = &mut self.pictures {
            self.stdout.flush()?;
            pictures.draw(record)?;
        }
        Ok(())
    }

    /// Prints one of several solutions of a puzzle. The next [`print`](Self::print) ends the list;
    /// in JSON and CSV it then shows only if the list is incomplete.
    pub(crate) fn print_listed(&mut self, record: &Record) -> io::Result<()> {
        self.listed += 1;
        if self.format != Format::Text || self.listed == 1 {
            self.write(record)?;
        }
        let found = record.solution().filter(|s| self.format == Format::Text && s.length > 0);
        if let Some(((puzzle, metric), found)) = record.subject().zip(found) {
            let moves = puzzle.display_moves(&found.moves, metric, record.move_style);
            write!(self.stdout, "{}", text::paragraph(&self.listed.to_string(), moves))?;
        }
        Ok(())
    }

    /// Ends the output, and gives the exit status.
    pub(crate) fn finish(mut self) -> Result<Exit, Error> {
        if self.format == Format::Text && self.summary.total() > 1 {
            writeln!(self.stdout, "\n{}", self.summary)?;
        }
        self.stdout.flush()?;
        for column in self.empty_columns {
            messages::note(format!("these results have no `{column}`, so that column is empty"));
        }
        Ok(messages::unless_interrupted(self.exit))
    }

    /// Writes a record, or in the text format its opening.
    fn write(&mut self, record: &Record) -> io::Result<()> {
        if self.format == Format::Text && record.result.is_err() {
            return Ok(());
        }
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.stdout.together(|out| match self.format {
            Format::Text => {
                write!(out, "{}{}", if is_first { "" } else { "\n" }, text::opening(&record.input))
            }
            Format::Json => serde_json::to_writer(&mut *out, record).map(|()| writeln!(out))?,
            Format::Csv => self.csv.write(out, record),
            Format::Length => match record.report().map(|report| &report.outcome) {
                Some(Outcome::Solved(solution)) => writeln!(out, "{}", solution.length),
                Some(Outcome::Unsolvable) => writeln!(out, "-1"),
                Some(Outcome::Stopped(_)) | None => writeln!(out, "?"),
            },
        })?;
        if self.format == Format::Csv {
            self.note_unmatched_columns(record, is_first);
        }
        Ok(())
    }

    fn note_unmatched_columns(&mut self, record: &Record, is_first: bool) {
        let columns = self.csv.columns();
        let is_lost =
            !self.has_chosen_columns && record.input.id.is_some() && !columns.contains(&"id");
        if is_lost && messages::is_new(LATE_IDS) {
            messages::note(LATE_IDS);
        }
        if is_first {
            self.empty_columns.extend(columns.iter().filter(|&&column| column != "id"));
        }
        self.empty_columns.retain(|column| !record.has_column(column));
    }

    /// Says on standard error what the format has no place for.
    fn tell(&mut self, record: &Record) -> io::Result<()> {
        if let Err(error) = &record.result {
            self.stdout.flush()?;
            messages::error(record.input.locate(error));
        }
        if self.format == Format::Length {
            for note in record.input.notes.iter().chain(&text::caveat(record)) {
                if messages::is_new(note) {
                    self.stdout.flush()?;
                    messages::note(note);
                }
            }
        }
        Ok(())
    }
}
