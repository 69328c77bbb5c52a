//! Running several strategies on the same puzzles.

pub(crate) mod check;
pub(crate) mod contenders;
mod custom_check;
pub(crate) mod fault;
pub(crate) mod lists;
pub(crate) mod pattern_database;
pub(crate) mod puzzle_space;
pub(crate) mod reading;
pub(crate) mod report;
pub(crate) mod results;
pub(crate) mod rules;
pub(crate) mod runner;
pub(crate) mod statistics;
pub(crate) mod strategy;
pub(crate) mod summary;
pub(crate) mod survey;
