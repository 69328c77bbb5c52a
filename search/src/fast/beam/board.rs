//! What a beam must know of a board, whatever its family.

use slidewise_core::{Cell, CellGraph, GraphPuzzle, Shape, Size, TilePuzzle};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    Blank,
    /// A tile that belongs on the cell of this number.
    Tile(usize),
    /// A tile that may end on any of the free cells.
    Free,
}

pub(crate) struct BeamBoard<'a> {
    pub(crate) size: Size,
    /// The cells that are no wall, and what stands on them.
    pub(crate) cells: Vec<Cell>,
    pub(crate) contents: Vec<Content>,
    pub(crate) free_cells: Vec<usize>,
    pub(crate) blank_home: Cell,
    /// The graph, unless the board is a full rectangle of numbered tiles.
    pub(crate) graph: Option<&'a CellGraph>,
    /// The same, unless the moves are those of one blank on a rectangle.
    pub(crate) any_move: Option<&'a CellGraph>,
}

impl<'a> BeamBoard<'a> {
    pub(crate) fn of_tiles(puzzle: &TilePuzzle) -> Self {
        let (size, blank_home) = (puzzle.size(), puzzle.goal().blank());
        let content = |home| {
            if home == size.index(blank_home) { Content::Blank } else { Content::Tile(home) }
        };
        let contents =
            puzzle.destinations().into_iter().map(|home| content(home as usize)).collect();
        let cells = size.cells().collect();
        Self {
            size,
            cells,
            contents,
            free_cells: Vec::new(),
            blank_home,
            graph: None,
            any_move: None,
        }
    }

    /// The board on which each cell is to get what stands on its source, unless that is free.
    pub(crate) fn of_graph(puzzle: &'a GraphPuzzle, sources: &[usize], is_free: &[bool]) -> Self {
        let (graph, tiles, goal) = (puzzle.graph(), puzzle.tiles(), puzzle.goal());
        let mut contents = Vec::from_iter(
            tiles.iter().map(|&t| if t == 0 { Content::Blank } else { Content::Free }),
        );
        let (mut free_cells, mut blank_home) = (Vec::new(), 0);
        for (cell, &source) in sources.iter().enumerate() {
            blank_home = if tiles[source] == 0 { cell } else { blank_home };
            if goal[cell].is_none() || is_free[source] {
                free_cells.push(cell);
            } else if tiles[source] != 0 {
                contents[source] = Content::Tile(cell);
            }
        }
        let is_simple = *graph.shape() == Shape::Rectangle && puzzle.blanks().count() == 1;
        Self {
            size: puzzle.size(),
            cells: graph.cells().map(|cell| graph.place(cell)).collect(),
            contents,
            free_cells,
            blank_home: graph.place(blank_home),
            graph: Some(graph),
            any_move: (!is_simple).then_some(graph),
        }
    }

    /// Whether the cells are squares, and none are joined across an edge.
    pub(crate) fn is_rectangle(&self) -> bool {
        self.graph.is_none_or(|graph| *graph.shape() == Shape::Rectangle)
    }

    /// On a graph, the vertical and the other steps of a shortest way from a cell to each, if there
    /// is one.
    pub(crate) fn ways(&self, from: usize) -> Option<Vec<Option<[u8; 2]>>> {
        let graph = self.graph?;
        let (flood, mut ways) =
            (graph.flood(from, &|_| true, &|_| false), vec![None; self.cells.len()]);
        ways[from] = Some([0_u8; 2]);
        for &cell in &flood.order[1..] {
            let before = flood.before[cell].unwrap_or(from);
            let (mut way, is_level) =
                (ways[before].unwrap_or_default(), self.cells[before].row == self.cells[cell].row);
            way[usize::from(is_level)] = way[usize::from(is_level)].saturating_add(1);
            ways[cell] = Some(way);
        }
        Some(ways)
    }
}
