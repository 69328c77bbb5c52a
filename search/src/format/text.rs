//! Users' text that stays text, wherever it is written.

use std::borrow::Cow;

/// The text with whatever could steer a terminal spelled out. Line breaks stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_control(symbol) && symbol != '\n' {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    shown
}

/// Control characters, and those that reorder text.
fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name that can neither steer a terminal nor break a line or an XML document.
pub(crate) fn plain(name: &str) -> String {
    name.replace(
        |symbol| is_control(symbol) || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}

/// Text that stays text in an element of HTML or SVG.
pub(crate) fn markup(text: &str) -> String {
    html_escape::encode_text(&plain(text)).into_owned()
}

/// A CSV cell, quoted if need be, that cannot act as a spreadsheet formula.
pub(crate) fn csv_cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let cell: Cow<'_, str> = if is_formula && text.parse::<f64>().is_err() {
        format!("'{}", printable(text)).into()
    } else if text.contains(is_control) {
        printable(text).into()
    } else {
        text.into()
    };
    if cell.contains([',', ';', '"', '\n']) {
        return format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}

/// Text that stays text in Markdown: in a table's cell, or the middle of a line.
pub(crate) fn markdown(text: &str) -> String {
    let escape = |symbol| r"\`*_[]<>|&~$@".contains(symbol).then_some('\\');
    plain(text).chars().flat_map(|symbol| escape(symbol).into_iter().chain([symbol])).collect()
}

/// Text that stays text in LaTeX, with no package.
pub(crate) fn latex(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!("\\{symbol}"),
        // After the `\\` that ends a row, these would be its options.
        '[' | ']' | '*' => format!("{{{symbol}}}"),
        '<' | '>' | '|' => format!("${symbol}$"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '`' => r"\textasciigrave{}".into(),
        '"' => r#"\texttt{"}"#.into(),
        '≥' => r"$\geq$".into(),
        '±' => r"$\pm$".into(),
        'µ' => r"$\mu$".into(),
        '†' => r"$^\dagger$".into(),
        '\u{fffd}' => "?".into(),
        _ => symbol.into(),
    };
    plain(text).chars().map(escape).collect::<String>().replace("--", "-{}-{}")
}
