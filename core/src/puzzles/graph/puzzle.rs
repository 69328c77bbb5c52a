//! A position on any board, and its goal.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::compact::CompactSort;
use crate::base::geometry::{Cell, Size};
use crate::base::metric::Metric;
use crate::base::text::{counted, excerpt};
use crate::puzzles::graph::cells::CellGraph;
use crate::puzzles::graph::error::{GraphError, MAX_GRAPH_CELLS, Place, too_many_cells};
use crate::puzzles::graph::label::{
    ANYTHING, BLANK, LONGEST_LABEL, WALL, canonical, sort_naturally,
};
use crate::puzzles::graph::moves::GraphStep;
use crate::puzzles::graph::shape::Shape;
use crate::puzzles::illegal::IllegalMove;

/// Labelled tiles and blanks on the cells of any graph, with a goal that may leave cells open.
///
/// Tiles with one label are alike. A tile is the number of its label, from 1, and 0 is a blank.
///
/// ```
/// use slidewise_core::{GraphPuzzle, Shape};
///
/// let board = [vec!["sun"], vec!["sky", "."]];
/// let mut puzzle = GraphPuzzle::new(Shape::Triangle, &board, &[vec!["*"], vec!["*", "sun"]])?;
/// puzzle.step(puzzle.graph().step(0, 2))?;
/// assert!(puzzle.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked", into = "Unchecked")]
pub struct GraphPuzzle {
    fixed: Arc<Fixed>,
    tiles: Vec<u8>,
}

/// What no move changes.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Fixed {
    graph: CellGraph,
    /// The blank, and then the labels in natural order.
    labels: Vec<String>,
    goal: Vec<Option<u8>>,
}

impl GraphPuzzle {
    /// A puzzle from the rows of its board and its goal.
    ///
    /// A cell is a label, `.` or `0` for a blank, `#` for a wall, or in the goal `*` or `?` for
    /// anything. The goal may not ask for more tiles of a label than the board has.
    pub fn new(
        shape: Shape,
        board: &[Vec<impl AsRef<str>>],
        goal: &[Vec<impl AsRef<str>>],
    ) -> Result<Self, GraphError> {
        let (mut board, mut goal) = (words(board, Place::Board)?, words(goal, Place::Goal)?);
        if matches!(shape, Shape::Edges(_)) {
            (board, goal) = (vec![board.concat()], vec![goal.concat()]);
        }
        let is_open = board.iter().map(|row| row.iter().map(|word| word.0 != WALL).collect());
        let graph = CellGraph::new(shape, &is_open.collect::<Vec<_>>())?;
        check_outline(&board, &goal)?;
        let pairs = board.concat().into_iter().zip(goal.concat());
        let (board, goal): (Vec<_>, Vec<_>) = pairs.filter(|(word, _)| word.0 != WALL).unzip();

        if let Some((_, place)) = board.iter().find(|word| word.0 == ANYTHING) {
            return Err(place.error("only a goal may have `*` or `?`; a blank is `0` or `.`"));
        } else if board.iter().all(|word| word.0 != BLANK) {
            return Err(Place::Whole.error("the board has no blank, so nothing can move"));
        }
        check_counts(&board, &goal)?;
        let mut labels: Vec<_> = board.iter().map(|word| word.0).filter(|&w| w != BLANK).collect();
        sort_naturally(&mut labels);
        labels.dedup();
        if labels.len() > u8::MAX.into() {
            return Err(Place::Whole.error(format!(
                "this board has {} different tiles; more than {} need a full rectangle with one \
                 blank, no like tiles and a whole goal",
                labels.len(),
                u8::MAX
            )));
        }
        labels.insert(0, BLANK);
        let tile = |word: &Word| labels.iter().position(|&label| label == word.0).map(|n| n as u8);
        let (tiles, goal) =
            (board.iter().filter_map(tile).collect(), goal.iter().map(tile).collect());
        let labels = labels.into_iter().map(str::to_owned).collect();
        Ok(Self { fixed: Arc::new(Fixed { graph, labels, goal }), tiles })
    }

    /// The same board and goal with the tiles in other places, if these are the same tiles.
    pub fn with_tiles(&self, tiles: Vec<u8>) -> Option<Self> {
        let [mut own, mut other] = [self.tiles.clone(), tiles.clone()];
        own.compact_sort();
        other.compact_sort();
        (own == other).then(|| Self { fixed: Arc::clone(&self.fixed), tiles })
    }

    /// The puzzle from the goal to the board, if the goal is whole.
    pub fn inverse(&self) -> Option<Self> {
        let tiles = self.goal().iter().copied().collect::<Option<_>>()?;
        let (graph, labels) = (self.graph().clone(), self.labels().to_vec());
        let goal = self.tiles.iter().copied().map(Some).collect();
        Some(Self { fixed: Arc::new(Fixed { graph, labels, goal }), tiles })
    }

    /// The cells and their neighbours.
    pub fn graph(&self) -> &CellGraph {
        &self.fixed.graph
    }

    /// The number of rows, and the length of the longest.
    pub fn size(&self) -> Size {
        self.graph().size()
    }

    /// The tile on each cell.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The tile that each cell must end with, or `None` where anything will do.
    pub fn goal(&self) -> &[Option<u8>] {
        &self.fixed.goal
    }

    /// The label of each tile, after `.` for the blank.
    pub fn labels(&self) -> &[String] {
        &self.fixed.labels
    }

    /// The cells that are blank.
    pub fn blanks(&self) -> impl Iterator<Item = usize> + '_ {
        self.graph().cells().filter(|&cell| self.tiles[cell] == 0)
    }

    /// The rows of the board, as [`new`](Self::new) takes them.
    pub fn board_rows(&self) -> Vec<Vec<&str>> {
        self.rows_of(|cell| Some(self.tiles[cell]))
    }

    /// The rows of the goal, as [`new`](Self::new) takes them.
    pub fn goal_rows(&self) -> Vec<Vec<&str>> {
        self.rows_of(|cell| self.goal()[cell])
    }

    fn rows_of(&self, tile: impl Fn(usize) -> Option<u8>) -> Vec<Vec<&str>> {
        let word = |cell: &Option<usize>| match cell.map(&tile) {
            Some(Some(tile)) => self.labels()[usize::from(tile)].as_str(),
            Some(None) => ANYTHING,
            None => WALL,
        };
        self.graph().rows().iter().map(|row| row.iter().map(word).collect()).collect()
    }

    /// Whether every cell that the goal names holds what it should.
    pub fn is_solved(&self) -> bool {
        self.tiles.iter().zip(self.goal()).all(|(&tile, &wanted)| meets(tile, wanted))
    }

    /// The legal steps, by the cell of the blank and then that of the tile.
    pub fn steps(&self) -> impl Iterator<Item = GraphStep> + '_ {
        self.blanks().flat_map(move |to| {
            let tiles = self.graph().neighbours(to).iter().filter(|&&from| self.tiles[from] != 0);
            tiles.map(move |&from| self.graph().step(from, to))
        })
    }

    /// The legal moves in a metric, each as its steps.
    pub fn moves(&self, metric: Metric) -> impl Iterator<Item = Vec<GraphStep>> + '_ {
        let (mut moves, is_blank) = (Vec::new(), |cell: usize| self.tiles[cell] == 0);
        self.graph().each_move(metric, self.blanks(), is_blank, |made| moves.push(made));
        moves.into_iter().map(move |made| self.graph().steps_of(made, metric, &is_blank))
    }

    /// Moves one tile one cell. An illegal step changes nothing.
    pub fn step(&mut self, GraphStep { from, to, .. }: GraphStep) -> Result<(), IllegalMove> {
        let graph = self.graph();
        if from.max(to) >= self.tiles.len() {
            return Err(IllegalMove::OffBoard);
        } else if !graph.neighbours(to).contains(&from) {
            return Err(IllegalMove::NotNeighbours(graph.name(from), graph.name(to)));
        } else if self.tiles[from] == 0 {
            return Err(IllegalMove::EmptyCell(graph.name(from)));
        } else if self.tiles[to] != 0 {
            return Err(IllegalMove::FullCell(graph.name(to)));
        }
        self.tiles.swap(from, to);
        Ok(())
    }
}

/// Whether a tile is what the goal wants on its cell.
pub(crate) fn meets(tile: u8, wanted: Option<u8>) -> bool {
    wanted.is_none_or(|wanted| wanted == tile)
}

/// A canonical word, and where it was given.
type Word<'a> = (&'a str, Place);

fn words(
    rows: &[Vec<impl AsRef<str>>],
    place: fn(Cell) -> Place,
) -> Result<Vec<Vec<Word<'_>>>, GraphError> {
    if rows.iter().map(Vec::len).sum::<usize>().max(rows.len()) > MAX_GRAPH_CELLS {
        return Err(too_many_cells());
    }
    let rows = rows.iter().enumerate().map(|(row, words)| {
        let words = words.iter().enumerate().map(|(col, word)| {
            let (word, place) = (word.as_ref(), place(Cell::new(row, col)));
            canonical(word).map(|word| (word, place)).ok_or_else(|| {
                let word = excerpt(word);
                place.error(format!(
                    "{word} is no label; use up to {LONGEST_LABEL} letters and digits"
                ))
            })
        });
        words.collect()
    });
    rows.collect()
}

/// The goal has the rows and the walls of the board, though `*` may stand for a wall.
fn check_outline(board: &[Vec<Word>], goal: &[Vec<Word>]) -> Result<(), GraphError> {
    if goal.len() != board.len() {
        let cause =
            format!("the goal has {}, and the board {}", counted(goal.len(), "row"), board.len());
        return Err(Place::Goal(Cell::new(0, 0)).error(cause));
    }
    for (row, (board, goal)) in board.iter().zip(goal).enumerate() {
        if goal.len() != board.len() {
            let (number, cells) = (row + 1, counted(goal.len(), "cell"));
            let cause =
                format!("row {number} has {cells} in the goal, and {} on the board", board.len());
            return Err(Place::Goal(Cell::new(row, 0)).error(cause));
        }
        for (&(word, _), &(wanted, place)) in board.iter().zip(goal) {
            if (word == WALL) != (wanted == WALL) && wanted != ANYTHING {
                return Err(place.error("the goal must have the same walls as the board"));
            }
        }
    }
    Ok(())
}

fn check_counts(board: &[Word], goal: &[Word]) -> Result<(), GraphError> {
    let count = |words: &[Word], label| words.iter().filter(|word| word.0 == label).count();
    let mut left = BTreeMap::new();
    for &(label, place) in goal.iter().filter(|word| word.0 != ANYTHING) {
        let left = left.entry(label).or_insert_with(|| count(board, label));
        if *left == 0 {
            let held = count(board, label);
            let wanted = match label {
                BLANK => counted(count(goal, label), "blank"),
                _ => format!("{} `{label}`", counted(count(goal, label), "tile")),
            };
            return Err(place.error(format!("the goal has {wanted}, and the board {held}")));
        }
        *left -= 1;
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct Unchecked {
    shape: Shape,
    board: Vec<Vec<String>>,
    goal: Vec<Vec<String>>,
}

impl TryFrom<Unchecked> for GraphPuzzle {
    type Error = GraphError;

    fn try_from(Unchecked { shape, board, goal }: Unchecked) -> Result<Self, GraphError> {
        Self::new(shape, &board, &goal)
    }
}

impl From<GraphPuzzle> for Unchecked {
    fn from(puzzle: GraphPuzzle) -> Self {
        let [board, goal] = [puzzle.board_rows(), puzzle.goal_rows()]
            .map(|rows| rows.iter().map(|row| row.iter().map(|&w| w.into()).collect()).collect());
        Self { shape: puzzle.graph().shape().clone(), board, goal }
    }
}
