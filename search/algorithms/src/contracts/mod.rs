//! What every search is written against: the traits, the outcomes, and the control of a run.

pub mod choice;
pub mod event;
pub mod heuristic;
pub mod limits;
pub mod memory;
pub mod monitor;
pub mod numbering;
pub mod outcome;
pub mod solver;
pub mod space;
pub mod stack;
pub mod workers;
