//! Corner puzzles are explored and scrambled as boards of like tiles.

use slidewise_core::{CornerPuzzle, Puzzle};

use crate::puzzles::error::RequestError;

pub(crate) fn to_graph(puzzle: &CornerPuzzle) -> Result<Puzzle, RequestError> {
    puzzle.to_graph().map(Puzzle::from).map_err(|error| RequestError::TooLarge(error.to_string()))
}

/// The corner puzzle of a position that [`to_graph`] has led to.
pub(crate) fn from_graph(position: Puzzle) -> Puzzle {
    position.as_graph().and_then(CornerPuzzle::from_graph).map_or(position, Puzzle::from)
}
