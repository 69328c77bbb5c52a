//! What a beam must know of a board, whatever its family.

use slidewise_core::{Cell, CellGraph, GraphPuzzle, Shape, Size, TilePuzzle};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Blank,
    /// A tile that belongs on the cell of this number.
    Tile(usize),
    /// A tile that may end on any of the free cells.
    Free,
}

pub(super) struct BeamBoard<'a> {
    pub(super) size: Size,
    /// The cells that are no wall, and what stands on them.
    pub(super) cells: Vec<Cell>,
    pub(super) contents: Vec<Content>,
    pub(super) free_cells: Vec<usize>,
    pub(super) blank_home: Cell,
    /// The graph, unless the board is a full rectangle of numbered tiles.
    pub(super) graph: Option<&'a CellGraph>,
    /// The same, unless the moves are those of one blank on a rectangle.
    pub(super) any_move: Option<&'a CellGraph>,
}

impl<'a> BeamBoard<'a> {
    pub(super) fn of_tiles(puzzle: &TilePuzzle) -> Self {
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
    pub(super) fn of_graph(puzzle: &'a GraphPuzzle, sources: &[usize], is_free: &[bool]) -> Self {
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
    pub(super) fn is_rectangle(&self) -> bool {
        self.graph.is_none_or(|graph| *graph.shape() == Shape::Rectangle)
    }

    /// The vertical and the other steps of a shortest way from a cell to each, if there is one.
    pub(super) fn ways(&self, from: usize) -> Vec<Option<[u8; 2]>> {
        let Some(graph) = self.graph else {
            let Cell { row, col } = self.cells[from];
            let way = |to: &Cell| Some([to.row.abs_diff(row) as u8, to.col.abs_diff(col) as u8]);
            return self.cells.iter().map(way).collect();
        };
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
        ways
    }
}
