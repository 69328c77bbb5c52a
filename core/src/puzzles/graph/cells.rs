//! The cells of a board, and which of them are neighbours.

use crate::base::compact::CompactSort;
use crate::base::geometry::{Cell, Direction, Size};
use crate::base::text::{counted, excerpt};
use crate::puzzles::graph::error::{GraphError, MAX_GRAPH_CELLS, Place};
use crate::puzzles::graph::label::{is_name, sort_naturally};
use crate::puzzles::graph::shape::Shape;

/// The cells of a board that are no wall, numbered from 0 in reading order, and their neighbours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellGraph {
    shape: Shape,
    size: Size,
    rows: Vec<Vec<Option<usize>>>,
    places: Vec<Cell>,
    /// For a list of edges, the name of each place of the one row.
    names: Vec<String>,
    neighbours: Vec<Vec<usize>>,
}

impl CellGraph {
    /// `is_open` has a row for each of the board's, with `false` for a wall.
    pub(crate) fn new(mut shape: Shape, is_open: &[Vec<bool>]) -> Result<Self, GraphError> {
        let lengths: Vec<usize> = is_open.iter().map(Vec::len).collect();
        if let Some((row, rule)) = shape.misfit(&lengths) {
            let cause = format!("row {} has {}; {rule}", row + 1, counted(lengths[row], "cell"));
            return Err(Place::Board(Cell::new(row, 0)).error(cause));
        }
        let size = Size::new(lengths.len(), lengths.iter().copied().max().unwrap_or(0));
        let size = size.map_err(|error| Place::Whole.error(error.to_string()))?;
        let mut places = Vec::new();
        let mut rows = vec![Vec::new(); lengths.len()];
        for (row, cells) in is_open.iter().enumerate() {
            for (col, &is_open) in cells.iter().enumerate() {
                rows[row].push(is_open.then_some(places.len()));
                places.extend(is_open.then_some(Cell::new(row, col)));
            }
        }
        let names = match &mut shape {
            Shape::Edges(edges) => {
                let mut seen = std::collections::BTreeSet::new();
                edges.retain(|(a, b)| seen.insert((a.min(b).clone(), a.max(b).clone())));
                cell_names(edges, size.area())?
            }
            _ => Vec::new(),
        };
        let neighbours = vec![Vec::new(); places.len()];
        let mut graph = Self { shape, size, rows, places, names, neighbours };
        for (a, b) in graph.edges().into_iter().filter(|(a, b)| a != b) {
            graph.neighbours[a].push(b);
            graph.neighbours[b].push(a);
        }
        for list in &mut graph.neighbours {
            list.compact_sort();
            list.dedup();
        }
        Ok(graph)
    }

    /// Every edge, at least once.
    fn edges(&self) -> Vec<(usize, usize)> {
        let pairs = self.cells().flat_map(|a| (0..a).map(move |b| (a, b)));
        match &self.shape {
            Shape::Edges(edges) => {
                let cell =
                    |name| self.rows[0][self.names.iter().position(|other| other == name)?];
                edges.iter().filter_map(|(a, b)| cell(a).zip(cell(b))).collect()
            }
            Shape::Rectangle | Shape::Torus => {
                pairs.filter(|&(a, b)| self.direction(a, b).is_some()).collect()
            }
            Shape::Triangle | Shape::Hexagon => {
                let touch = |&(a, b): &(usize, usize)| {
                    let [a, b] = [a, b].map(|cell| self.places[cell]);
                    let across = self.half_columns(a).abs_diff(self.half_columns(b));
                    matches!((a.row.abs_diff(b.row), across), (0, 2) | (1, 1))
                };
                pairs.filter(touch).collect()
            }
        }
    }

    /// How far right a place lies when the rows are centred, in half cells.
    pub(crate) fn half_columns(&self, place: Cell) -> usize {
        self.size.cols() - self.rows[place.row].len() + 2 * place.col
    }

    /// The shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The number of rows, and the length of the longest. A list of edges has one row.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The numbers of the cells.
    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.places.len()
    }

    /// The cells row by row, with `None` for a wall.
    pub fn rows(&self) -> &[Vec<Option<usize>>] {
        &self.rows
    }

    /// The row of a cell, and its place in that row.
    pub fn place(&self, cell: usize) -> Cell {
        self.places[cell]
    }

    /// The name of a cell in written moves: its own in a list of edges, else like `r2c3`.
    pub fn name(&self, cell: usize) -> String {
        let place = self.places[cell];
        self.names.get(place.col).cloned().unwrap_or_else(|| place.name())
    }

    /// The names in a list of edges, walls included.
    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// The cell with this [name](Self::name).
    pub(crate) fn named(&self, name: &str) -> Option<usize> {
        let place = match self.shape {
            Shape::Edges(_) => Cell::new(0, self.names.iter().position(|other| other == name)?),
            _ => Cell::from_name(name)?,
        };
        *self.rows.get(place.row)?.get(place.col)?
    }

    /// The neighbours of a cell, in ascending order.
    pub fn neighbours(&self, cell: usize) -> &[usize] {
        &self.neighbours[cell]
    }

    /// The next cell in a direction, on a rectangle or a torus.
    pub fn toward(&self, cell: usize, direction: Direction) -> Option<usize> {
        let (place, size) = (self.places[cell], self.size);
        let wrapped = match direction {
            Direction::Up => Cell::new(size.rows() - 1, place.col),
            Direction::Left => Cell::new(place.row, size.cols() - 1),
            Direction::Right => Cell::new(place.row, 0),
            Direction::Down => Cell::new(0, place.col),
        };
        let next = match self.shape {
            Shape::Rectangle => size.neighbour(place, direction)?,
            Shape::Torus => size.neighbour(place, direction).unwrap_or(wrapped),
            _ => return None,
        };
        self.rows[next.row][next.col].filter(|&next| next != cell)
    }

    /// The way from a cell to its neighbour, on a rectangle or a torus. Where a torus is so narrow
    /// that two ways lead there, it is the one that does not wrap.
    pub fn direction(&self, from: usize, to: usize) -> Option<Direction> {
        let (start, end) = (self.places.get(from)?, self.places.get(to)?);
        let mut ways = start.direction_to(*end).into_iter().flat_map(|way| [way, way.opposite()]);
        ways.find(|&way| self.toward(from, way) == Some(to))
    }

    /// The fewest edges from a cell to each cell, or `None` for one that cannot be reached.
    pub fn distances(&self, from: usize) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.places.len()];
        distances[from] = Some(0);
        let mut queue = std::collections::VecDeque::from([(from, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            for &next in &self.neighbours[cell] {
                if distances[next].is_none() {
                    distances[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }
}

/// The names in a list of edges, in the order of the board. Numbered cells need no edge: they count
/// from 0 if that is named, and else from 1.
pub(crate) fn cell_names(
    edges: &[(String, String)],
    count: usize,
) -> Result<Vec<String>, GraphError> {
    let mut names: Vec<String> = edges.iter().flat_map(|(a, b)| [a.clone(), b.clone()]).collect();
    sort_naturally(&mut names);
    names.dedup();
    let first = usize::from(names.first().is_none_or(|name| name != "0"));
    let numbers: Vec<String> =
        (first..first + count.min(MAX_GRAPH_CELLS)).map(|n| n.to_string()).collect();
    if !names.is_empty() && names.iter().all(|name| numbers.contains(name)) {
        names = numbers;
    }
    let fault = if let Some(name) = names.iter().find(|name| !is_name(name)) {
        format!("{} cannot name a cell; use letters and digits", excerpt(name))
    } else if let Some((name, _)) = edges.iter().find(|(a, b)| a == b) {
        format!("an edge joins cell `{name}` to itself")
    } else if names.len() != count {
        format!("the edges name {}, but the board has {count}", counted(names.len(), "cell"))
    } else {
        return Ok(names);
    };
    Err(Place::Whole.error(fault))
}
