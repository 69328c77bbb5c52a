//! A graph puzzle, reduced to what a search must tell apart.

use slidewise_core::{CompactSort, GraphPuzzle, MAX_GRAPH_CELLS};

/// The distance between cells that no path joins. Sums of it cannot overflow.
pub(super) const FAR: u16 = 2 * MAX_GRAPH_CELLS as u16;

/// Tiles fall into classes: 0 for the blanks, one for each label that the goal names, in the order
/// of their first goal cells, and perhaps a last one for all the other tiles.
#[derive(Debug)]
pub(crate) struct Model {
    pub(super) puzzle: GraphPuzzle,
    pub(super) neighbours: Vec<Vec<u8>>,
    pub(super) classes: Vec<Class>,
    /// The class on each cell at the start.
    pub(super) start: Vec<u8>,
    /// The class that each cell must end with.
    pub(super) goal: Vec<Option<u8>>,
    distances: Vec<u16>,
}

#[derive(Debug, Default)]
pub(super) struct Class {
    pub(super) count: usize,
    /// The cells that must end with one of them.
    pub(super) targets: Vec<u8>,
}

impl Model {
    pub(crate) fn new(puzzle: &GraphPuzzle) -> Self {
        let graph = puzzle.graph();
        let mut named = vec![0];
        for &tile in puzzle.goal().iter().flatten() {
            named.extend((!named.contains(&tile)).then_some(tile));
        }
        let class = |&tile: &u8| named.iter().position(|&t| t == tile).unwrap_or(named.len()) as u8;
        let start: Vec<u8> = puzzle.tiles().iter().map(class).collect();
        let goal: Vec<_> = puzzle.goal().iter().map(|wanted| wanted.as_ref().map(class)).collect();
        let classes = (0..=start.iter().copied().max().unwrap_or(0)).map(|class| Class {
            count: start.iter().filter(|&&other| other == class).count(),
            targets: graph.cells().filter(|&c| goal[c] == Some(class)).map(|c| c as u8).collect(),
        });
        let neighbours =
            graph.cells().map(|c| graph.neighbours(c).iter().map(|&n| n as u8).collect());
        let distances = graph.cells().flat_map(|cell| graph.distances(cell));
        Self {
            puzzle: puzzle.clone(),
            neighbours: neighbours.collect(),
            classes: classes.collect(),
            distances: distances.map(|distance| distance.map_or(FAR, |d| d as u16)).collect(),
            start,
            goal,
        }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.start.len()
    }

    #[inline]
    pub(super) fn distance(&self, from: u8, to: u8) -> u16 {
        self.distances[usize::from(from) * self.cell_count() + usize::from(to)]
    }

    /// The classes of tiles that the goal names.
    pub(super) fn named(&self) -> Vec<u8> {
        let is_named = |&class: &usize| !self.classes[class].targets.is_empty();
        (1..self.classes.len()).filter(is_named).map(|class| class as u8).collect()
    }

    /// The number of ways to lay the classes out, which no search has more states than.
    pub(crate) fn arrangements(&self) -> f64 {
        let counts = self.classes.iter().flat_map(|class| 1..=class.count);
        counts.zip(1..).map(|(like, cells)| f64::from(cells) / like as f64).product()
    }

    /// The plain position that has these classes on its cells. The tiles that the goal does not
    /// name stand in the order of their labels.
    pub(super) fn position(&self, classes: &[u8]) -> GraphPuzzle {
        let mut cells: Vec<usize> = (0..classes.len()).collect();
        cells.compact_sort_by_key(|&cell| classes[cell]);
        let mut pieces: Vec<_> = self.start.iter().zip(self.puzzle.tiles()).collect();
        pieces.compact_sort();
        let mut tiles = vec![0; classes.len()];
        cells.into_iter().zip(pieces).for_each(|(cell, (_, &tile))| tiles[cell] = tile);
        self.puzzle.with_tiles(tiles).expect("moves keep the tiles")
    }
}
