//! The corner problem on triangles and hexagons, and with several marked tiles.

use slidewise_core::{CornerLayout, GraphError, GraphPuzzle, MAX_GRAPH_CELLS, Shape};

use crate::args::numbers::Numbers;
use crate::commands::corner::boards::Boards;
use crate::process::error::Error;
use crate::terminal::messages;

/// Boards that are all valid, except for those that have no room for their tiles and blanks.
pub(super) struct ShapedBoards<'a> {
    boards: &'a Boards,
    marked: Numbers,
}

impl<'a> ShapedBoards<'a> {
    /// `None` for one marked tile on a rectangle, which has a search and formulas of its own.
    pub(super) fn new(boards: &'a Boards, marked: Option<Numbers>) -> Result<Option<Self>, Error> {
        let marked = marked.unwrap_or_else(|| Numbers::one(1));
        if boards.shape == Shape::Rectangle && (marked.least(), marked.greatest()) == (1, 1) {
            return Ok(None);
        } else if boards.layout() != Some(CornerLayout::Row) {
            return Err(Error::invalid("--layout and --at are for one marked tile on a rectangle"));
        } else if boards.rows.least() == 0 {
            return Err(Error::invalid("a side is at least 1"));
        }
        let (shaped, cols) = (Self { boards, marked }, boards.cols.as_ref());
        let largest = shaped.rows(boards.rows.greatest(), cols.map(Numbers::greatest));
        shaped
            .puzzle(&largest, shaped.marked.least(), boards.blanks.least())
            .map_err(Error::invalid)?;
        let smallest = shaped.rows(boards.rows.least(), cols.map(Numbers::least));
        if shaped.puzzle(&smallest, shaped.marked.greatest(), boards.blanks.greatest()).is_err() {
            messages::note("boards with no room for their marked tiles and blanks are left out");
        }
        Ok(Some(shaped))
    }

    pub(super) fn is_range(&self) -> bool {
        self.boards.is_range() || self.marked.is_range()
    }

    /// By size, then marked tiles, then blanks.
    pub(super) fn puzzles(&self) -> impl Iterator<Item = GraphPuzzle> + Send + '_ {
        let Boards { rows, cols, blanks, .. } = self.boards;
        let sizes = rows.all().flat_map(move |rows| {
            let cols =
                cols.iter().flat_map(Numbers::all).map(Some).chain(cols.is_none().then_some(None));
            cols.map(move |cols| (rows, cols))
        });
        let cases = sizes
            .flat_map(|size| self.marked.below(MAX_GRAPH_CELLS).map(move |marked| (size, marked)));
        cases.flat_map(move |((rows, cols), marked)| {
            let rows = self.rows(rows, cols);
            blanks
                .below(MAX_GRAPH_CELLS)
                .filter_map(move |blanks| self.puzzle(&rows, marked, blanks).ok())
        })
    }

    /// The length of each row. A side that is over the limit stays so.
    fn rows(&self, side: usize, cols: Option<usize>) -> Vec<usize> {
        let side = side.min(MAX_GRAPH_CELLS + 1);
        cols.map_or_else(|| self.boards.shape.row_lengths(side), |cols| vec![cols; side])
    }

    fn puzzle(
        &self,
        rows: &[usize],
        marked: usize,
        blanks: usize,
    ) -> Result<GraphPuzzle, GraphError> {
        GraphPuzzle::corner(self.boards.shape.clone(), rows, marked, blanks)
    }
}
