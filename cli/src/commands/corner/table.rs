//! A range of boards as text, one row as each is solved.

use std::fmt::Display;
use std::io::Write;

use slidewise_core::{CornerVerdict, Moves};
use slidewise_search::frontend::{Claim, CornerClaims, counted, grouped};
use slidewise_search::{Outcome, Record, Report};

use crate::process::error::{Error, Exit};
use crate::terminal::stdout::Stdout;
use crate::terminal::{messages, style};

const KEY: &str = "\
`minimum` is searched or constructed, and proved; `paper` and `conjecture` are formulas' values.
The verdicts hold for this starting layout: the paper's abstract does not give one.";

const KEY_WITHOUT_PAPER: &str =
    "`minimum` is searched, and proved; `conjecture` is a formula's value.";

#[derive(Default)]
pub(super) struct CornerTable {
    /// Opened with the first row.
    stdout: Option<Stdout>,
    boards: u64,
    /// Each verdict on a published formula and its count, in the order of their first rows.
    verdicts: Vec<(CornerVerdict, u64)>,
    conjectured: u64,
    conjectures_met: u64,
    status: Exit,
}

impl CornerTable {
    pub(super) fn row(&mut self, record: &Record, claims: &CornerClaims) -> Result<(), Error> {
        let report = record.result.as_ref().map_err(Error::invalid)?;
        self.status = self.status.max(record.status().into());
        self.boards += 1;
        match self.verdicts.iter_mut().find(|(verdict, _)| *verdict == claims.verdict()) {
            Some((_, count)) => *count += 1,
            None => self.verdicts.extend(claims.marked.is_none().then(|| (claims.verdict(), 1))),
        }
        if let Some(claim) = &claims.conjecture {
            self.conjectured += 1;
            self.conjectures_met += u64::from(claim.verdict == CornerVerdict::Confirmed);
        }
        let (headings, cells): (Vec<_>, Vec<_>) = columns(claims, report).into_iter().unzip();
        let header =
            self.stdout.is_none().then(|| style::BOLD.paint(headings.join("  ")).to_string());
        let stdout = self.stdout.get_or_insert_with(Stdout::new);
        Ok(header
            .into_iter()
            .chain([cells.join("  ")])
            .try_for_each(|line| writeln!(stdout, "{line}"))?)
    }

    /// Sums the table up, and gives the exit status.
    pub(super) fn finish(self) -> Result<Exit, Error> {
        if let Some(mut stdout) = self.stdout {
            let counts = self.verdicts.iter().map(|&(verdict, count)| match verdict {
                CornerVerdict::NoFormula => format!("{} without a formula", grouped(count)),
                _ => format!("{} {verdict}", grouped(count)),
            });
            let (counts, gap, key) = match counts.collect::<Vec<_>>().join(", ") {
                counts if counts.is_empty() => (counts, ' ', KEY_WITHOUT_PAPER),
                counts => (format!(": {counts}"), '\n', KEY),
            };
            write!(stdout, "\n{}{counts}.", style::BOLD.paint(counted(self.boards, "board")))?;
            if self.conjectured > 0 {
                let (met, all) = (grouped(self.conjectures_met), grouped(self.conjectured));
                write!(
                    stdout,
                    "{gap}The conjectures are confirmed on {met} of the {all} that they cover."
                )?;
            }
            writeln!(stdout, "\n{key}")?;
            stdout.flush()?;
        }
        Ok(messages::unless_interrupted(self.status))
    }
}

/// The heading and the cell of each column. The widths are fixed, because a row is shown before
/// the later ones are known.
fn columns(claims: &CornerClaims, report: &Report<Moves>) -> Vec<(String, String)> {
    let CornerClaims { size, side, marked, blanks, paper, conjecture } = claims;
    let right = |name: &str, width: usize, cell: &dyn Display| {
        (format!("{name:>width$}"), format!("{:>width$}", cell.to_string()))
    };
    let left = |name: &str, width: usize, cell: &dyn Display| {
        (format!("{name:width$}"), format!("{cell:width$}"))
    };
    let value =
        |claim: &Option<Claim>| claim.as_ref().map_or("-".into(), |claim| claim.value.to_string());
    let mut columns = match (marked, side) {
        (Some(marked), Some(side)) => vec![right("side", 7, side), right("blocks", 6, marked)],
        (Some(marked), None) => vec![right("size", 7, size), right("blocks", 6, marked)],
        (None, _) => vec![right("rows", 4, &size.rows()), right("cols", 4, &size.cols())],
    };
    columns.extend([right("blanks", 6, blanks), right("minimum", 7, &minimum(report))]);
    if marked.is_none() {
        let formula = paper.as_ref().and_then(|claim| claim.expression.as_deref());
        columns.push(right("paper", 5, &value(paper)));
        columns.push(left("verdict", 18, &claims.verdict()));
        columns.push(left("formula", 25, &formula.unwrap_or("-")));
    }
    columns.push(right("conjecture", 10, &value(conjecture)));
    columns
}

/// What a search showed about the fewest moves, as a cell of a table.
fn minimum(report: &Report<Moves>) -> String {
    match &report.outcome {
        Outcome::Solved(solution) if solution.is_optimal() => solution.length.to_string(),
        Outcome::Solved(solution) => format!("{}..{}", report.lower_bound, solution.length),
        Outcome::Unsolvable => "none".to_owned(),
        Outcome::Stopped(_) => format!("≥{}", report.lower_bound),
    }
}
