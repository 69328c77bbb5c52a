//! The corner-to-corner problem on other shapes, and with several marked tiles.

use std::cmp::Reverse;

use crate::base::compact::CompactSort;
use crate::base::geometry::Cell;
use crate::base::text::counted;
use crate::puzzles::corner::puzzle::CornerPuzzle;
use crate::puzzles::graph::cells::CellGraph;
use crate::puzzles::graph::error::{GraphError, MAX_GRAPH_CELLS, Place, too_many_cells};
use crate::puzzles::graph::label::{ANYTHING, BLANK};
use crate::puzzles::graph::puzzle::GraphPuzzle;
use crate::puzzles::graph::shape::Shape;

impl CornerPuzzle {
    /// The same puzzle with like tiles `o` and a marked tile `X`, unless it has too many cells.
    pub fn to_graph(&self) -> Result<GraphPuzzle, GraphError> {
        let size = Some(self.size())
            .filter(|size| size.area() <= MAX_GRAPH_CELLS)
            .ok_or_else(too_many_cells)?;
        let [mut board, mut goal] =
            ["o", ANYTHING].map(|word| vec![vec![word; size.cols()]; size.rows()]);
        self.blanks().for_each(|Cell { row, col }| board[row][col] = BLANK);
        board[self.marked().row][self.marked().col] = "X";
        goal[size.rows() - 1][size.cols() - 1] = "X";
        GraphPuzzle::new(Shape::Rectangle, &board, &goal)
    }

    /// The corner puzzle of a position that [`to_graph`](Self::to_graph) can lead to.
    #[doc(hidden)]
    pub fn from_graph(position: &GraphPuzzle) -> Option<Self> {
        let (graph, marked) = (position.graph(), (*position.goal().last()?)?);
        let marked = position.tiles().iter().position(|&tile| tile == marked)?;
        let blanks = Vec::from_iter(position.blanks().map(|cell| graph.place(cell)));
        Self::with_cells(graph.size(), graph.place(marked), &blanks).ok()
    }
}

impl GraphPuzzle {
    /// `marked` like tiles `X` that must travel from the first cell of a board to the last, among
    /// like tiles `o` and `blanks` blanks. `rows` has the [length](Shape::row_lengths) of each row.
    ///
    /// The marked tiles start on the cells nearest to the first, and must end on those nearest to
    /// the last; among equals, on those nearer to it in reading order. The blanks start on the
    /// last cells in reading order that are left.
    ///
    /// ```
    /// use slidewise_core::{GraphPuzzle, Shape};
    ///
    /// let puzzle = GraphPuzzle::corner(Shape::Triangle, &Shape::Triangle.row_lengths(3), 2, 1)?;
    /// assert_eq!(puzzle.to_string(), "shape: triangle; X/X o/o o . goal: */* */* X X");
    /// # Ok::<(), slidewise_core::GraphError>(())
    /// ```
    pub fn corner(
        shape: Shape,
        rows: &[usize],
        marked: usize,
        blanks: usize,
    ) -> Result<Self, GraphError> {
        let count = rows.iter().fold(0, |sum: usize, &length| sum.saturating_add(length));
        if count > MAX_GRAPH_CELLS {
            return Err(too_many_cells());
        } else if marked == 0 {
            return Err(Place::Whole.error("at least one marked tile is needed"));
        } else if marked.saturating_add(blanks) > count {
            let (marked, blanks) = (counted(marked, "marked tile"), counted(blanks, "blank"));
            let cells = counted(count, "cell");
            return Err(Place::Whole
                .error(format!("a board of {cells} has no room for {marked} and {blanks}")));
        }
        let is_open: Vec<_> = rows.iter().map(|&length| vec![true; length]).collect();
        let graph = CellGraph::new(shape.clone(), &is_open)?;
        let (from_first, from_last) = (graph.distances(0), graph.distances(count - 1));
        let (mut board, mut goal) = (vec!["o"; count], vec![ANYTHING; count]);
        let mut cells: Vec<_> = graph.cells().collect();
        cells.compact_sort_by_key(|&cell| (from_first[cell], cell));
        cells[..marked].iter().for_each(|&cell| board[cell] = "X");
        cells.compact_sort_by_key(|&cell| (from_last[cell], Reverse(cell)));
        cells[..marked].iter().for_each(|&cell| goal[cell] = "X");
        board
            .iter_mut()
            .rev()
            .filter(|word| **word == "o")
            .take(blanks)
            .for_each(|word| *word = BLANK);
        let [board, goal] = [board, goal].map(|words| {
            let mut words = words.into_iter();
            rows.iter()
                .map(|&length| words.by_ref().take(length).collect())
                .collect::<Vec<Vec<_>>>()
        });
        Self::new(shape, &board, &goal)
    }
}
