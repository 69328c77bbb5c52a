//! Results as a web page, and as one picture.

use super::document::{Document, Table};
use super::plot::{self, CHARACTER, FONT, NAME, Plot, WIDTH};
use crate::compare::results::Results;
use crate::format::text::markup;

const MARGIN: f64 = 14.0;
const LEGEND_ROW: f64 = 21.0;
/// Room for a name in the legend, in characters.
const LEGEND_NAME: usize = 100;

impl Results {
    /// One self-contained page with the tables, and plots of work, time, memory and branching.
    ///
    /// It has no script, and loads nothing.
    pub fn to_html(&self, title: &str) -> String {
        let paragraph = |class, line: &str| format!("<p class=\"{class}\">{}</p>\n", markup(line));
        let Document { introduction, tables, remarks, faults } = self.by_strategy();
        format!(
            include_str!("page.html"),
            title = markup(title),
            style = include_str!("page.css"),
            introduction = markup(&introduction),
            faults = String::from_iter(
                faults.iter().map(|f| paragraph("fault", &format!("Fault: {f}.")))
            ),
            plots = self.plots().map(|plot| self.figure(&plot)).concat(),
            tables = String::from_iter(tables.iter().map(table)),
            remarks = String::from_iter(remarks.iter().map(|remark| paragraph("remark", remark))),
            by_depth = String::from_iter(self.by_depth().tables.iter().map(table)),
        )
    }

    /// The plots of work and of time side by side, as one SVG picture.
    ///
    /// It has no style sheet, so it looks the same outside a browser.
    pub fn to_svg(&self) -> String {
        self.picture(&self.plots()[..2])
    }

    /// The plot that goes with one of the [`TABLES`](Self::TABLES): its own for `branching`,
    /// `expanded`, `memory` and `time`, and for the others those of [`to_svg`](Self::to_svg).
    pub fn plot(&self, table: &str) -> String {
        let own = ["expanded", "time", "memory", "branching"].iter().position(|&own| own == table);
        self.picture(&self.plots()[own.map_or(0..2, |at| at..at + 1)])
    }

    fn picture(&self, plots: &[Plot]) -> String {
        let (across, pitch) = (plots.len() as f64, WIDTH + MARGIN);
        let names = self.columns.iter().filter(|_| plots.iter().any(|plot| plot.needs_legend));
        let names = Vec::from_iter(names.map(|column| plot::shorten(&column.name, LEGEND_NAME)));
        let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let room = across * WIDTH - 40.0;
        let columns = ((room / (45.0 + CHARACTER * longest as f64)) as usize).clamp(1, 4);
        let top = plots.iter().map(|plot| plot.height).fold(0.0, f64::max);
        let (mut legend, mut height) = (String::new(), top);
        for (index, name) in names.iter().enumerate() {
            let x = 40.0 + (index % columns) as f64 * room / columns as f64;
            let y = top + 8.0 + (index / columns) as f64 * LEGEND_ROW;
            let name = plot::text(NAME, "start", 33.0, 10.5, name);
            legend += &moved(x, y, &(plot::swatch(index) + &name));
            height = y + 14.0;
        }
        let (width, height) = (across * pitch + MARGIN, height + 2.0 * MARGIN);
        let placed = |(at, plot): (usize, &Plot)| moved(at as f64 * pitch, 0.0, &plot.body);
        let plots = String::from_iter(plots.iter().enumerate().map(placed)) + &legend;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
             width=\"{width}\" height=\"{height}\" role=\"img\" {FONT}>\n<title>{}</title>\n\
             <rect fill=\"#fff\" width=\"{width}\" height=\"{height}\"/>\n{}</svg>\n",
            markup(&self.introduction()),
            moved(MARGIN, MARGIN, &plots),
        )
    }

    fn figure(&self, plot: &Plot) -> String {
        let Plot { body, height, title, caption, needs_legend } = plot;
        let names = self.columns.iter().filter(|_| *needs_legend).enumerate();
        let legend: String =
            names.map(|(at, column)| format!("<li>{}</li>", keyed(at, &column.name))).collect();
        format!(
            "<figure><svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{title}\" \
             {FONT}>{body}</svg>\n<ul>{legend}</ul><figcaption>{caption}</figcaption></figure>\n"
        )
    }
}

fn moved(x: f64, y: f64, drawing: &str) -> String {
    format!("<g transform=\"translate({x} {y})\">{drawing}</g>\n")
}

/// The name of a strategy, after a sample of its line.
fn keyed(strategy: usize, name: &str) -> String {
    format!(
        r#"<svg class="key" viewBox="0 0 26 12">{}</svg>{}"#,
        plot::swatch(strategy),
        markup(name)
    )
}

fn table(Table { title, headings, rows }: &Table) -> String {
    let mut html = if title.is_empty() { String::new() } else { format!("<h2>{title}</h2>") };
    html += r#"<div class="scroll" tabindex="0"><table><thead><tr>"#;
    html.extend(headings.iter().map(|name| format!(r#"<th scope="col">{}</th>"#, markup(name))));
    html += "</tr></thead><tbody>\n";
    for (index, row) in rows.iter().enumerate() {
        let is_strategy = headings[0] == Table::STRATEGY;
        let name = if is_strategy { keyed(index, &row[0]) } else { markup(&row[0]) };
        html += &format!(r#"<tr><th scope="row">{name}</th>"#);
        html.extend(row[1..].iter().map(|cell| format!("<td>{}</td>", markup(cell))));
        html += "</tr>\n";
    }
    html + "</tbody></table></div>\n"
}
