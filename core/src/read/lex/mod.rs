//! Decoding and lexing: bytes become lines, and lines become rows of placed cells, labels and prose.

pub(crate) mod comment;
pub(crate) mod lexer;
pub(crate) mod lines;
pub(crate) mod markup;
pub(crate) mod nesting;
pub(crate) mod row;
pub(crate) mod rows;
