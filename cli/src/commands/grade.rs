//! `slidewise verify` on a table of puzzles and answers.

use std::ffi::OsStr;
use std::io::Write;

use slidewise_core::read_submissions;
use slidewise_search::Settings;
use slidewise_search::frontend::{
    Align, GRADE_COLUMNS, Table, cell_text, counted, csv_row, grade_record, grouped, printable,
};

use crate::args::output::Format;
use crate::input::{puzzles, whole::whole_text};
use crate::process::error::{Error, Exit};
use crate::session::start::Session;
use crate::terminal::{messages, stdout::Stdout, style};

const VERDICTS: [&str; 4] = ["solved", "unfinished", "illegal", "unreadable"];
/// The headings of the text, and their fields.
const HEADINGS: &str = "Line,Id,Verdict,Moves,Fewest,Excess,First wasted,Left,Error";
const FIELDS: &str = "line,id,verdict,length,shortest,excess,first_wasted_move,distance_left,error";

pub(super) fn run(
    input: &OsStr,
    column: Option<&str>,
    format: Format,
    given: &Settings,
) -> Result<Exit, Error> {
    let refusal = |error| Error::invalid(format!("with no moves, it is read as a table: {error}"));
    let rows =
        read_submissions(&whole_text(input, "the table", given)?, column).map_err(refusal)?;
    let reading = puzzles::read_options(given)?;
    let Session { engine, settings } = Session::start(given)?;
    let mut table = Table::new(HEADINGS.split(',').map(|name| (name, Align::Left)));
    let (mut stdout, mut exit, mut counts) = (Stdout::new(), Exit::Success, [0_usize; 4]);
    if format == Format::Csv {
        writeln!(stdout, "{GRADE_COLUMNS}")?;
    }
    let grade = |row: &_, settings: &_| grade_record(&engine, row, &reading, settings);
    engine.map_records(rows.into_iter(), &settings, grade, |fields| {
        let verdict = VERDICTS.iter().take_while(|&verdict| fields["verdict"] != *verdict).count();
        counts[verdict] += 1;
        exit = exit.max(match verdict {
            _ if fields["puzzle"].is_null() => Exit::Invalid,
            0 => Exit::Success,
            _ => Exit::Negative,
        });
        let cell = |name| printable(&cell_text(&fields[name]).replace('\n', " "));
        match format {
            Format::Text => table.row(FIELDS.split(',').map(cell)),
            Format::Json => stdout.together(|out| writeln!(out, "{fields}"))?,
            _ => write!(stdout, "{}", csv_row(GRADE_COLUMNS, &fields))?,
        }
        Ok::<_, Error>(())
    })?;
    if format == Format::Text {
        let each = counts.iter().zip(VERDICTS).map(|(n, name)| format!("{} {name}", grouped(n)));
        let total = style::BOLD.paint(counted(counts.iter().sum::<usize>(), "answer"));
        let summary = format!("{total}: {}.", Vec::from_iter(each).join(", "));
        writeln!(stdout, "{}\n{summary}", style::table(&table, |_| style::PLAIN))?;
    }
    stdout.flush()?;
    Ok(messages::unless_interrupted(exit))
}
