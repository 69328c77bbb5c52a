//! Breadth-first search and block puzzles, checked against naive searches and published figures.

mod bfs;
mod known;
mod large;
mod levels;
mod limits;
mod naive;
mod random;
mod reference;
