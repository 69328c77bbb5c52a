//! Numbers, sizes, durations and tables as text, for a front end that writes them as the reports do.

pub(crate) mod numbers;
pub(crate) mod parse;
pub(crate) mod table;
pub(crate) mod text;

pub use numbers::{bytes, counted, duration, grouped, rounded};
pub use parse::{ValueError, parse_bytes, parse_count, parse_duration};
pub use table::{Align, Table};
pub use text::printable;
