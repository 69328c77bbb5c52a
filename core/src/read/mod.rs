//! Reading puzzles as people type and save them.
//!
//! All families share one pipeline: lex, group, pair, interpret, choose. Each group of modules
//! below uses only the groups above it.

// Options, errors, placed text, the vocabulary, and the data that the steps hand on.
pub(crate) mod draft;
pub(crate) mod error;
pub(crate) mod keys;
pub(crate) mod options;
pub(crate) mod rules;
pub(crate) mod spelling;
pub(crate) mod text;

// The last steps, on one draft. They come first because grouping asks them where a board ends.
pub(crate) mod families;
pub(crate) mod interpret;

// The first steps, from bytes to drafts.
pub(crate) mod formats;
pub(crate) mod group;
pub(crate) mod lex;

// The whole pipeline, and its inverse.
pub(crate) mod display;
pub(crate) mod fields;
pub(crate) mod overview;
pub(crate) mod reader;
pub(crate) mod single;

// People's and programs' answers to puzzles.
pub(crate) mod answer;
pub(crate) mod submissions;
