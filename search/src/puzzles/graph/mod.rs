//! Labelled tiles on any graph: one packed space, a matching bound, and pattern databases.

pub(crate) mod bound;
pub(crate) mod build;
pub(crate) mod encode;
pub(crate) mod goals;
pub(crate) mod matching;
pub(crate) mod model;
pub(crate) mod pairs;
pub(crate) mod pattern;
pub(crate) mod space;
pub(crate) mod tables;
pub(crate) mod travel;
