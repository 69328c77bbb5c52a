//! The corner problem on triangles and hexagons, and with several marked tiles.

use std::io::Write;

use slidewise_core::{CornerLayout, GraphError, GraphPuzzle, MAX_GRAPH_CELLS, Shape};
use slidewise_search::format::{counted, grouped};
use slidewise_search::{Record, ShapedCorner};

use crate::args::numbers::Numbers;
use crate::commands::corner::boards::Boards;
use crate::commands::corner::table::minimum;
use crate::output::text::Remark;
use crate::process::error::{Error, Exit};
use crate::terminal::stdout::Stdout;
use crate::terminal::{messages, style};

/// Boards that are all valid, except for those that have no room for their tiles and blanks.
pub(super) struct ShapedBoards<'a> {
    boards: &'a Boards,
    marked: Numbers,
}

impl<'a> ShapedBoards<'a> {
    /// `None` for one marked tile on a rectangle, which has a search and formulas of its own.
    pub(super) fn new(boards: &'a Boards, marked: Option<Numbers>) -> Result<Option<Self>, Error> {
        let marked = marked.unwrap_or_else(|| Numbers::one(1));
        if boards.shape == Shape::Rectangle && (marked.least(), marked.greatest()) == (1, 1) {
            return Ok(None);
        } else if boards.layout() != Some(CornerLayout::Row) {
            return Err(Error::invalid("--layout and --at are for one marked tile on a rectangle"));
        } else if boards.rows.least() == 0 {
            return Err(Error::invalid("a side is at least 1"));
        }
        let (shaped, cols) = (Self { boards, marked }, boards.cols.as_ref());
        let largest = shaped.rows(boards.rows.greatest(), cols.map(Numbers::greatest));
        shaped
            .puzzle(&largest, shaped.marked.least(), boards.blanks.least())
            .map_err(Error::invalid)?;
        let smallest = shaped.rows(boards.rows.least(), cols.map(Numbers::least));
        if shaped.puzzle(&smallest, shaped.marked.greatest(), boards.blanks.greatest()).is_err() {
            messages::note("boards with no room for their marked tiles and blanks are left out");
        }
        Ok(Some(shaped))
    }

    pub(super) fn is_range(&self) -> bool {
        self.boards.is_range() || self.marked.is_range()
    }

    /// By size, then marked tiles, then blanks.
    pub(super) fn puzzles(&self) -> impl Iterator<Item = GraphPuzzle> + Send + '_ {
        let Boards { rows, cols, blanks, .. } = self.boards;
        let sizes = rows.all().flat_map(move |rows| {
            let cols =
                cols.iter().flat_map(Numbers::all).map(Some).chain(cols.is_none().then_some(None));
            cols.map(move |cols| (rows, cols))
        });
        let cases = sizes
            .flat_map(|size| self.marked.below(MAX_GRAPH_CELLS).map(move |marked| (size, marked)));
        cases.flat_map(move |((rows, cols), marked)| {
            let rows = self.rows(rows, cols);
            blanks
                .below(MAX_GRAPH_CELLS)
                .filter_map(move |blanks| self.puzzle(&rows, marked, blanks).ok())
        })
    }

    /// The length of each row. A side that is over the limit stays so.
    fn rows(&self, side: usize, cols: Option<usize>) -> Vec<usize> {
        let side = side.min(MAX_GRAPH_CELLS + 1);
        cols.map_or_else(|| self.boards.shape.row_lengths(side), |cols| vec![cols; side])
    }

    fn puzzle(
        &self,
        rows: &[usize],
        marked: usize,
        blanks: usize,
    ) -> Result<GraphPuzzle, GraphError> {
        GraphPuzzle::corner(self.boards.shape.clone(), rows, marked, blanks)
    }
}

pub(super) fn remarks(case: &ShapedCorner) -> Vec<Remark> {
    let fit = case.conjecture.map(|(conjecture, value)| {
        let (least, most) = conjecture.checked().into_inner();
        let claim = format!("A conjecture, not proved, gives {conjecture} = {value}.");
        ("Fit", format!("{claim} It is checked for sides n from {least} to {most}."))
    });
    Vec::from_iter(fit)
}

/// A range of boards as text, one row as each is solved.
#[derive(Default)]
pub(super) struct MinimaTable {
    /// Opened with the first row.
    stdout: Option<Stdout>,
    boards: u64,
    conjectured: u64,
    conjectures_met: u64,
    status: Exit,
}

impl MinimaTable {
    pub(super) fn row(&mut self, record: &Record, case: &ShapedCorner) -> Result<(), Error> {
        let report = record.result.as_ref().map_err(Error::invalid)?;
        let value = case.conjecture.map(|(_, value)| value);
        self.status = self.status.max(record.status().into());
        self.boards += 1;
        self.conjectured += u64::from(value.is_some());
        self.conjectures_met +=
            u64::from(value.is_some() && value == report.length().map(i64::from));
        let line = |[size, blocks, blanks, minimum, fit]: [&str; 5]| {
            format!("{size:>7}  {blocks:>6}  {blanks:>6}  {minimum:>7}  {fit:>10}")
        };
        let (heading, size) = match case.side {
            Some(side) => ("side", side.to_string()),
            None => ("size", case.size.to_string()),
        };
        let header = self
            .stdout
            .is_none()
            .then(|| line([heading, "blocks", "blanks", "minimum", "conjecture"]));
        let (blocks, blanks) = (case.marked.to_string(), case.blanks.to_string());
        let fit = value.map_or("-".to_owned(), |value| value.to_string());
        let row = line([&size, &blocks, &blanks, &minimum(report), &fit]);
        let header = header.map(|header| style::BOLD.paint(header).to_string());
        let stdout = self.stdout.get_or_insert_with(Stdout::new);
        Ok(header.into_iter().chain([row]).try_for_each(|line| writeln!(stdout, "{line}"))?)
    }

    /// Sums the table up, and gives the exit status.
    pub(super) fn finish(self) -> Result<Exit, Error> {
        if let Some(mut stdout) = self.stdout {
            write!(stdout, "\n{}.", style::BOLD.paint(counted(self.boards, "board")))?;
            if self.conjectured > 0 {
                let (met, all) = (grouped(self.conjectures_met), grouped(self.conjectured));
                write!(
                    stdout,
                    " The conjectures are confirmed on {met} of the {all} that they cover."
                )?;
            }
            writeln!(
                stdout,
                "\n`minimum` is searched, and proved; `conjecture` is a formula's value."
            )?;
            stdout.flush()?;
        }
        Ok(messages::unless_interrupted(self.status))
    }
}
