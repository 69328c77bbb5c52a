//! What the ranks say to each other. They all run the same version, so this is no stored format.

use serde::{Deserialize, Serialize};
use slidewise_algorithms::StopReason;
use slidewise_algorithms::tuned::ida::sharing::Assignment;
use slidewise_core::{Puzzle, TilePuzzle};

use crate::distributed::checkpoint::stored::StoredReport;
use crate::engine::hooks::{BeamOrder, Round, TableChoice};
use crate::engine::plan::Plan;
use crate::puzzles::tiles::space::TileMove;

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Message {
    /// A worker's first message.
    Hello {
        version: String,
        threads: usize,
    },
    Ask {
        id: u64,
        plan: Plan,
        request: Box<Request>,
    },
    Answer {
        id: u64,
        reply: Box<Reply>,
    },
    /// Join a breadth-first search.
    Join {
        search: u64,
        plan: Plan,
        puzzle: Box<Puzzle>,
    },
    Cancel {
        id: u64,
    },
    Quit,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Request {
    Solve(Puzzle),
    Assist(TilePuzzle, Part),
}

/// A part of the search of a tile board.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Part {
    Subtrees(TableChoice, Assignment<TileMove>),
    Round(TableChoice, Round),
    Beam(BeamOrder),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Reply {
    Report(StoredReport),
    TooHard,
    /// The result of a [`Part`] has the type that its asker expects.
    Done {
        result: Result<serde_json::Value, StopReason>,
        expanded: u64,
        generated: u64,
    },
}
