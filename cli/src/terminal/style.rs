//! Colour, which follows the terminal and `NO_COLOR`.

use std::fmt::{self, Display};
use std::io;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use slidewise_search::frontend::Table;

static ENABLED: LazyLock<bool> =
    LazyLock::new(|| AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi);

/// A look for text on standard output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style(pub(crate) anstyle::Style);

pub(crate) const PLAIN: Style = Style(anstyle::Style::new());
pub(crate) const BOLD: Style = Style(anstyle::Style::new().bold());
pub(crate) const DIM: Style = Style(anstyle::Style::new().dimmed());
pub(crate) const GOOD: Style = Style(AnsiColor::Green.on_default().bold());
pub(crate) const WARNING: Style = Style(AnsiColor::Yellow.on_default().bold());
pub(crate) const BAD: Style = Style(AnsiColor::Red.on_default().bold());
pub(crate) const ACCENT: Style = Style(AnsiColor::Cyan.on_default().bold());

impl Style {
    /// `text` in this style, or bare if there is no colour. Widths apply to the text.
    pub(crate) fn paint(self, text: impl Display) -> impl Display {
        let style = if has_colour() { self.0 } else { PLAIN.0 };
        fmt::from_fn(move |f| {
            write!(f, "{style}")?;
            text.fmt(f)?;
            write!(f, "{style:#}")
        })
    }
}

pub(crate) fn has_colour() -> bool {
    *ENABLED
}

/// A table under a bold header. `style_of` is given the number of each row, from 0.
pub(crate) fn table(table: &Table, style_of: impl Fn(usize) -> Style) -> String {
    let style = |line: usize| line.checked_sub(1).map_or(BOLD, &style_of);
    table.lines().enumerate().map(|(line, text)| format!("{}\n", style(line).paint(text))).collect()
}

/// The columns that `text` takes on a terminal.
pub(crate) fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(unicode_width::UnicodeWidthStr::width).sum()
}
