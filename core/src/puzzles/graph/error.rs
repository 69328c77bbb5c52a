//! Why rows of labels make no puzzle.

use crate::base::geometry::Cell;

/// The most cells that a [`GraphPuzzle`](crate::GraphPuzzle) may have, walls included.
pub const MAX_GRAPH_CELLS: usize = 4096;
/// The most cells of a list of edges.
pub(crate) const MAX_NAMED_CELLS: usize = 256;

/// Why a [`GraphPuzzle`](crate::GraphPuzzle) cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct GraphError {
    cause: String,
    pub(crate) place: Place,
}

/// Where the fault is, so that a reader can point at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Whole,
    Board(Cell),
    Goal(Cell),
}

impl Place {
    pub(crate) fn error(self, cause: impl Into<String>) -> GraphError {
        GraphError { cause: cause.into(), place: self }
    }
}

pub(crate) fn too_many_cells() -> GraphError {
    Place::Whole.error(format!(
        "a board with like tiles, several blanks, walls, a partial goal or another shape may have \
         at most {MAX_GRAPH_CELLS} cells, as 64×64 has"
    ))
}
