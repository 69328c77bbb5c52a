//! Tables with their notes, as text, Markdown or LaTeX.

use std::fmt;

use crate::format::table::{self, Align};
use crate::format::text::{latex, markdown, plain};

/// Tables, with a sentence before and notes after. It displays as aligned text.
///
/// In every form, the names in it stay text.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(crate) introduction: String,
    pub(crate) tables: Vec<Table>,
    pub(crate) remarks: Vec<String>,
    pub(crate) faults: Vec<String>,
}

/// The first column names the rows, and the others hold figures.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// The title, which may be empty.
    pub(crate) title: String,
    pub(crate) headings: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl Table {
    /// The heading of the first column where there is a row for each strategy.
    pub(super) const STRATEGY: &str = "Strategy";

    /// The headings and then the rows, each with its escaped cells aligned.
    fn lines(&self, escape: fn(&str) -> String, separator: Option<&str>) -> Vec<String> {
        let cells = |row: &Vec<String>| -> Vec<_> {
            let rest =
                row[1..].iter().flat_map(|cell| [separator.map(Into::into), Some(escape(cell))]);
            [escape(&row[0])].into_iter().chain(rest.flatten()).collect()
        };
        let aligns = [Align::Left].into_iter().chain(std::iter::repeat(Align::Right));
        let mut table = table::Table::new(cells(&self.headings).into_iter().zip(aligns));
        self.rows.iter().for_each(|row| table.row(cells(row)));
        table.lines().collect()
    }
}

impl Document {
    /// As Markdown, with the tables that GitHub and Pandoc read.
    pub fn to_markdown(&self) -> String {
        let tables = self.tables.iter().map(|table| {
            let mut lines = table.lines(markdown, Some("|"));
            lines.insert(1, format!(":--{}", " | --:".repeat(table.headings.len() - 1)));
            let rows: String = lines.iter().map(|line| format!("| {line} |\n")).collect();
            match table.title.as_str() {
                "" => rows,
                title => format!("**{}**\n\n{rows}", markdown(title)),
            }
        });
        self.join(markdown, tables)
    }

    /// As LaTeX to `\input`, with a `table` for each table. It needs no package.
    pub fn to_latex(&self) -> String {
        let tables = self.tables.iter().map(|table| {
            let lines = table.lines(latex, Some("&")).into_iter().map(|line| line + " \\\\\n");
            let mut lines = Vec::from_iter(lines);
            lines.insert(1, "\\hline\n".into());
            let title = if table.title.is_empty() { &self.introduction } else { &table.title };
            format!(
                "\\begin{{table}}[htbp]\n\\centering\\footnotesize\\setlength{{\\tabcolsep}}{{4pt}}\n\
                 \\caption{{{}}}\\smallskip\n\\makebox[\\linewidth]{{\\begin{{tabular}}{{l{}}}\n\\hline\n{}\\hline\n\
                 \\end{{tabular}}}}\n\\end{{table}}\n",
                latex(title),
                "r".repeat(table.headings.len() - 1),
                lines.concat(),
            )
        });
        self.join(latex, tables)
    }

    /// A word comes before each note, so that no name can begin a list or a heading.
    fn join(&self, escape: fn(&str) -> String, tables: impl Iterator<Item = String>) -> String {
        let notes = self.remarks.iter().map(|remark| format!("Note: {remark}"));
        let notes = notes.chain(self.faults.iter().map(|fault| format!("Fault: {fault}")));
        let paragraph = |text: &String| escape(text) + "\n";
        let blocks = [paragraph(&self.introduction)].into_iter().chain(tables);
        blocks.chain(notes.map(|note| paragraph(&note))).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.introduction)?;
        let tables = self.tables.iter().cloned().map(|mut table| {
            if table.headings[0] == Table::STRATEGY && !table.title.is_empty() {
                table.headings[0] = std::mem::take(&mut table.title);
            }
            let title = Some(table.title.clone()).filter(|title| !title.is_empty());
            title.into_iter().chain(table.lines(plain, None)).collect()
        });
        let remarks = self.remarks.iter().map(|remark| plain(remark)).collect();
        let faults = self.faults.iter().map(|fault| plain(&format!("FAULT: {fault}"))).collect();
        let mut blocks = tables.chain([remarks, faults]).filter(|lines: &Vec<_>| !lines.is_empty());
        blocks.try_for_each(|lines| writeln!(f, "\n{}", lines.join("\n")))
    }
}
