//! Results for people: as text, Markdown or LaTeX, as a page, and as a picture.

pub(crate) mod axis;
pub(crate) mod cells;
pub(crate) mod charts;
pub(crate) mod document;
pub(crate) mod page;
pub(crate) mod plot;
pub(crate) mod quantity;
pub(crate) mod remarks;
pub(crate) mod tables;
