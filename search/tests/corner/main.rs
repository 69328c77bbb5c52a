//! The corner-to-corner problem, and tiles on any graph.

mod any_board;
mod graphs;
mod oracle;
mod puzzles;
