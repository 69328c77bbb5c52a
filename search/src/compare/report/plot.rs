//! Drawing lines, dots and bars in SVG.
//!
//! Every colour and font is an attribute, which all programs that read SVG honour. The classes are
//! for the page's dark mode.

use std::collections::BTreeSet;

use slidewise_core::insert_all;

use super::axis::Axis;
use crate::compare::statistics::Measure;
use crate::format::text::markup;

pub(super) const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 330.0;
/// The edges of the plotting area.
const LEFT: f64 = 58.0;
const RIGHT: f64 = WIDTH - 22.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = HEIGHT - 46.0;
const BAR_ROW: f64 = 25.0;
/// Room for a name beside a bar, in characters.
const BAR_NAME: usize = 32;
/// The mean width of a character in a wide font.
pub(super) const CHARACTER: f64 = 6.8;

/// The attributes of the element around a drawing.
pub(super) const FONT: &str = r#"font-family="Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif" font-size="12.5""#;
/// The attributes of each kind of text.
const TITLE: &str = r##"class="name" fill="#1f2437" font-size="15" font-weight="bold""##;
pub(super) const NAME: &str = r##"class="name" fill="#1f2437""##;
const LABEL: &str = r##"class="label" fill="#646a80""##;
const GRID: &str = r##"class="grid" fill="none" stroke="#e6e1d6""##;

/// The colour of each strategy in turn. Those that differ most come first.
pub const COLOURS: [&str; 10] = [
    "#2f7ded", "#ef8e19", "#16a06c", "#e5484d", "#8e5be8", "#22b1d4", "#8fae1b", "#e455b4",
    "#a9763f", "#7b8499",
];
/// Neighbours differ in more than colour, and so do strategies whose colours repeat.
const DASHES: [&str; 3] = ["none", "7 4", "1 5"];

/// A drawing that is [`WIDTH`] wide.
pub(super) struct Plot {
    pub(super) body: String,
    pub(super) height: f64,
    pub(super) title: &'static str,
    pub(super) caption: &'static str,
    /// Whether it names no strategy itself.
    pub(super) needs_legend: bool,
}

pub(super) type Points = Vec<(f64, f64)>;

/// What one strategy adds to a plot.
#[derive(Default)]
pub(super) struct Series<'a> {
    pub(super) name: &'a str,
    pub(super) line: Points,
    pub(super) dots: Points,
    pub(super) crosses: Points,
}

pub(super) struct Bar<'a> {
    pub(super) name: &'a str,
    pub(super) value: Option<f64>,
    pub(super) was_stopped: bool,
}

fn colour(strategy: usize) -> &'static str {
    COLOURS[strategy % COLOURS.len()]
}

/// A path in the colour of a strategy.
fn stroke(strategy: usize, attributes: &str, path: &str) -> String {
    let (colour, round) = (colour(strategy), r#"stroke-linecap="round" stroke-linejoin="round""#);
    match path {
        "" => String::new(),
        _ => format!(r#"<path fill="none" stroke="{colour}" {round} {attributes} d="{path}"/>"#),
    }
}

fn line(strategy: usize, path: &str) -> String {
    let dashes = DASHES[(strategy % 2 + strategy / COLOURS.len()) % DASHES.len()];
    stroke(strategy, &format!(r#"stroke-width="2.2" stroke-dasharray="{dashes}""#), path)
}

/// A short stroke in the look of a strategy, 26 by 12.
pub(super) fn swatch(strategy: usize) -> String {
    line(strategy, "M2 6H24")
}

pub(super) fn text(kind: &str, anchor: &str, x: f64, y: f64, words: &str) -> String {
    format!(r#"<text {kind} text-anchor="{anchor}" x="{x:.1}" y="{y:.1}">{}</text>"#, markup(words))
}

/// At most `length` characters. The middle goes, since names often differ only at their ends.
pub(super) fn shorten(name: &str, length: usize) -> String {
    let mut symbols: Vec<_> = name.chars().collect();
    if symbols.len() > length {
        symbols.splice(length / 2..symbols.len() - (length - 1) / 2, ['…']);
    }
    symbols.into_iter().collect()
}

/// Lines, dots and crosses between two axes.
pub(super) fn lines(
    (title, caption): (&'static str, &'static str),
    (x_name, x_axis): (&str, Axis),
    y_axis: Axis,
    series: &[Series<'_>],
) -> Plot {
    let (across, up) = (|share| LEFT + share * (RIGHT - LEFT), |s| BOTTOM - s * (BOTTOM - TOP));
    let mut body = text(TITLE, "start", 4.0, 20.0, title);
    for (share, label) in x_axis.ticks() {
        body += &format!(r#"<path {GRID} d="M{:.1} {TOP}V{BOTTOM}"/>"#, across(share));
        body += &text(LABEL, "middle", across(share), BOTTOM + 18.0, &label);
    }
    for (share, label) in y_axis.ticks() {
        body += &format!(r#"<path {GRID} d="M{LEFT} {:.1}H{RIGHT}"/>"#, up(share));
        body += &text(LABEL, "end", LEFT - 7.0, up(share) + 4.0, &label);
    }
    body += &text(LABEL, "middle", across(0.5), BOTTOM + 38.0, x_name);

    // Points on one pixel are drawn once, which bounds the size of the picture.
    let pixel = |&(x, y): &(f64, f64)| {
        (across(x_axis.share(x)).round() as u32, up(y_axis.share(y)).round() as u32)
    };
    let marks = |points: &Points, shape: &str| -> String {
        let pixels: BTreeSet<(_, _)> = insert_all(points.iter().map(pixel));
        pixels.iter().map(|(x, y)| format!("M{x} {y}{shape}")).collect()
    };
    for (index, series) in series.iter().enumerate() {
        body += &format!("\n<g class=\"series\"><title>{}</title>", markup(series.name));
        body += &stroke(index, r#"stroke-width="4" opacity=".3""#, &marks(&series.dots, "h.01"));
        body += &stroke(index, r#"opacity=".7""#, &marks(&series.crosses, "m-3-3l6 6m0-6l-6 6"));
        let mut points: Vec<_> = series.line.iter().map(pixel).collect();
        points.dedup();
        if let Some((x, y)) = points.last() {
            let points: Vec<_> = points.iter().map(|(x, y)| format!("{x} {y}")).collect();
            body += &line(index, &format!("M{}", points.join(" ")));
            body += &format!(r#"<circle fill="{}" cx="{x}" cy="{y}" r="3.5"/>"#, colour(index));
        }
        body += "</g>";
    }
    Plot { body, height: HEIGHT, title, caption, needs_legend: true }
}

/// One bar for each strategy, on a logarithmic scale.
pub(super) fn bars(
    (title, caption): (&'static str, &'static str),
    measure: Measure,
    bars: &[Bar<'_>],
) -> Plot {
    let longest = bars.iter().map(|bar| bar.name.chars().count()).max().unwrap_or(0);
    let (left, right) = (16.0 + CHARACTER * longest.min(BAR_NAME) as f64, WIDTH - 96.0);
    // Halving the values leaves room for the shortest bar to show.
    let values = bars.iter().filter_map(|bar| bar.value).flat_map(|value| [value / 2.0, value]);
    let axis = Axis::logarithmic(values, measure);
    let bottom = TOP + BAR_ROW * bars.len() as f64;
    let mut body = text(TITLE, "start", 4.0, 20.0, title);
    for (share, _) in axis.ticks() {
        let x = left + share * (right - left);
        body += &format!(r#"<path {GRID} d="M{x:.1} {TOP}V{bottom}"/>"#);
    }
    for (index, &Bar { name, value, was_stopped }) in bars.iter().enumerate() {
        let y = TOP + BAR_ROW * index as f64 + 4.0;
        body += &text(NAME, "end", left - 8.0, y + 13.0, &shorten(name, BAR_NAME));
        let Some(value) = value else { continue };
        let (width, colour) = (axis.share(value) * (right - left), colour(index));
        let (opacity, above) = if was_stopped { (0.35, "≥") } else { (1.0, "") };
        body += &format!(
            r#"<rect fill="{colour}" opacity="{opacity}" x="{left:.1}" y="{y}" width="{width:.1}" height="17" rx="3"/>"#,
        );
        let value = format!("{above}{}", measure.show(value, false));
        body += &(text(LABEL, "start", left + width + 6.0, y + 13.0, &value) + "\n");
    }
    body += &text(LABEL, "middle", f64::midpoint(left, right), bottom + 18.0, "Logarithmic scale");
    Plot { body, height: bottom + 26.0, title, caption, needs_legend: false }
}
