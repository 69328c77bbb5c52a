//! A graph puzzle, reduced to what a search must tell apart.

use std::sync::{Arc, OnceLock};

use slidewise_algorithms::Cost;
use slidewise_core::{CompactSort, GraphPuzzle, MAX_GRAPH_CELLS, Metric};

/// The distance between cells that no path joins. Sums of it cannot overflow.
pub(super) const FAR: u16 = 2 * MAX_GRAPH_CELLS as u16;
/// On a larger board a state lists the cells of a few tiles, as the corner puzzle's does, if that
/// is shorter. Scratch files hold the states of smaller boards cell by cell.
const MOST_UNLISTED_CELLS: usize = 256;
/// The bits of a cell in such a list.
pub(super) const CELL_BITS: usize = MAX_GRAPH_CELLS.ilog2() as usize;

/// Tiles fall into classes: 0 for the blanks, one for each label that the goal names, in the order
/// of their first goal cells, and perhaps a last one for all the other tiles.
#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) puzzle: GraphPuzzle,
    /// With one blank no tile can travel two cells, so `slide` and `piece` become `step`.
    pub(crate) metric: Metric,
    /// The most cells that a tile travels in one move, and the most tiles that one move shifts.
    pub(super) travel: Cost,
    pub(crate) load: Cost,
    pub(super) classes: Vec<Class>,
    /// The class on each cell at the start.
    pub(super) start: Vec<u8>,
    /// The class that each cell must end with.
    pub(super) goal: Vec<Option<u8>>,
    /// The class that fills the rest of the board, if states list the cells of the others.
    pub(super) unlisted: Option<u8>,
    /// The distances from each cell, once they have been asked for.
    distances: Arc<[OnceLock<Vec<u16>>]>,
}

#[derive(Debug, Default)]
pub(super) struct Class {
    pub(super) count: usize,
    /// The cells that must end with one of them.
    pub(super) targets: Vec<u16>,
}

impl Model {
    pub(crate) fn new(puzzle: &GraphPuzzle, metric: Metric) -> Self {
        let mut named = vec![0];
        for &tile in puzzle.goal().iter().flatten() {
            named.extend((!named.contains(&tile)).then_some(tile));
        }
        let class = |&tile: &u8| named.iter().position(|&t| t == tile).unwrap_or(named.len()) as u8;
        let start: Vec<u8> = puzzle.tiles().iter().map(class).collect();
        let goal: Vec<_> = puzzle.goal().iter().map(|wanted| wanted.as_ref().map(class)).collect();
        let classes = Vec::from_iter((0..=start.iter().copied().max().unwrap_or(0)).map(|class| {
            let count = start.iter().filter(|&&other| other == class).count();
            Class { count, targets: targets(&goal, class) }
        }));
        let (cells, blanks, size) = (start.len(), classes[0].count as Cost, puzzle.size());
        let metric = if blanks == 1 && metric != Metric::Line { Metric::Step } else { metric };
        let longest = size.rows().max(size.cols()).max(2) as Cost - 1;
        let (travel, load) = match metric {
            Metric::Line => (1, longest),
            Metric::Slide => (blanks.min(longest), 1),
            Metric::Piece => (blanks, 1),
            _ => (1, 1),
        };
        let is_shorter = |class: &Class| (cells - class.count) * CELL_BITS < cells * bits(&classes);
        let unlisted = (1..=u8::MAX).zip(&classes[1..]).find(|(_, class)| is_shorter(class));
        let unlisted = unlisted.map(|(class, _)| class).filter(|_| cells > MOST_UNLISTED_CELLS);
        let (puzzle, distances) = (puzzle.clone(), vec![OnceLock::new(); cells].into());
        Self { puzzle, metric, travel, load, classes, start, goal, unlisted, distances }
    }

    /// The model of another puzzle on the same board, which shares the distances.
    pub(crate) fn of(&self, puzzle: &GraphPuzzle, metric: Metric) -> Self {
        Self { distances: Arc::clone(&self.distances), ..Self::new(puzzle, metric) }
    }

    /// The most memory of the distances, and of a bound in each direction.
    pub(crate) fn bytes(&self) -> usize {
        self.cell_count() * (2 * self.cell_count() + 64 * self.classes.len())
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.start.len()
    }

    /// The number of tiles in a class.
    #[inline]
    pub(crate) fn count(&self, class: u8) -> usize {
        self.classes[usize::from(class)].count
    }

    /// The distance of each cell from one, or [`FAR`].
    #[inline]
    pub(crate) fn distances(&self, from: usize) -> &[u16] {
        self.distances[from].get_or_init(|| {
            let distances = self.puzzle.graph().distances(from).into_iter();
            distances.map(|distance| distance.map_or(FAR, |d| d as u16)).collect()
        })
    }

    /// The classes of tiles that the goal names.
    pub(super) fn named(&self) -> Vec<u8> {
        let is_named = |&class: &usize| !self.classes[class].targets.is_empty();
        (1..self.classes.len()).filter(is_named).map(|class| class as u8).collect()
    }

    /// The number of ways to lay the classes out, which no search has more states than.
    pub(crate) fn arrangements(&self) -> f64 {
        multinomial(self.classes.iter().map(|class| class.count))
    }

    /// The number of those that meet the goal.
    pub(crate) fn goal_count(&self) -> f64 {
        multinomial(self.classes.iter().map(|class| class.count - class.targets.len()))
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

/// The cells that must end with a tile of a class.
pub(super) fn targets(goal: &[Option<u8>], class: u8) -> Vec<u16> {
    (0..).zip(goal).filter(|(_, wanted)| **wanted == Some(class)).map(|(cell, _)| cell).collect()
}

/// The bits that tell the classes apart.
pub(super) fn bits(classes: &[Class]) -> usize {
    (classes.len().max(2) - 1).ilog2() as usize + 1
}

fn multinomial(counts: impl Iterator<Item = usize>) -> f64 {
    let factors = counts.flat_map(|count| 1..=count).zip(1..);
    factors.map(|(like, cells)| f64::from(cells) / like as f64).product()
}
