//! The cells of a board, and which of them are neighbours.

use crate::base::compact::CompactSort;
use crate::base::geometry::{Cell, Direction, Size};
use crate::base::text::{counted, excerpt};
use crate::puzzles::graph::error::{GraphError, MAX_NAMED_CELLS, Place};
use crate::puzzles::graph::label::{is_name, sort_naturally};
use crate::puzzles::graph::shape::Shape;

/// The headings on a board of hexagons, as rows down and half cells right.
const HEXAGONAL: [[isize; 2]; 6] = [[-1, -1], [-1, 1], [0, -2], [0, 2], [1, -1], [1, 1]];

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
    /// The next cell at each heading.
    ahead: Vec<Vec<Option<usize>>>,
}

/// What a breadth-first search over cells has reached.
#[doc(hidden)]
pub struct Flood {
    /// The cells, nearest first.
    pub order: Vec<usize>,
    /// For each cell that was reached, the one before it. The first cell has itself.
    pub before: Vec<Option<usize>>,
}

impl Flood {
    /// The cells from the first to one that was reached, both included.
    pub fn path_to(&self, end: usize) -> Vec<usize> {
        let back = |&cell: &usize| self.before[cell].filter(|&before| before != cell);
        let mut path: Vec<usize> = std::iter::successors(Some(end), back).collect();
        path.reverse();
        path
    }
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
        let mut graph = Self { shape, size, rows, places, names, neighbours, ahead: Vec::new() };
        graph.ahead = graph.cells().map(|cell| graph.cells_ahead(cell)).collect();
        for (a, b) in graph.edges() {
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
        if let Shape::Edges(edges) = &self.shape {
            let cell = |name| self.rows[0][self.names.iter().position(|other| other == name)?];
            return edges.iter().filter_map(|(a, b)| cell(a).zip(cell(b))).collect();
        }
        self.cells().flat_map(|a| self.ahead[a].iter().flatten().map(move |&b| (a, b))).collect()
    }

    /// The neighbour of a cell at each heading. No neighbour has two.
    fn cells_ahead(&self, cell: usize) -> Vec<Option<usize>> {
        let place = self.places[cell];
        let square = |way| self.toward(cell, way).filter(|&c| self.direction(cell, c) == Some(way));
        let hexagonal = |[down, right]: [isize; 2]| {
            let row = self.rows.get(place.row.checked_add_signed(down)?)?;
            let halves = (self.half_columns(place) + row.len()).checked_add_signed(right)?;
            *row.get(halves.checked_sub(self.size.cols())? / 2)?
        };
        match self.shape {
            Shape::Rectangle | Shape::Torus => Direction::ALL.map(square).into(),
            Shape::Triangle | Shape::Hexagon => HEXAGONAL.map(hexagonal).into(),
            Shape::Edges(_) => Vec::new(),
        }
    }

    /// The next cell at each heading: the [`Direction`]s on square cells, and six on hexagons.
    #[inline]
    pub(crate) fn ahead(&self, cell: usize) -> &[Option<usize>] {
        self.ahead.get(cell).map_or(&[], Vec::as_slice)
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
    #[inline]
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
        let Flood { order, before } = self.flood(from, &|_| true, &|_| false);
        let mut distances = vec![None; before.len()];
        for cell in order {
            let earlier = before[cell].and_then(|before| distances[before]);
            distances[cell] = Some(earlier.map_or(0, |distance| distance + 1));
        }
        distances
    }

    /// Searches breadth first over the open cells, until it reaches an end.
    #[doc(hidden)]
    pub fn flood(&self, from: usize, is_open: CellTest, is_end: CellTest) -> Flood {
        let (mut order, mut before, mut done) = (vec![from], vec![None; self.places.len()], 0);
        before[from] = Some(from);
        while let Some(&cell) = order.get(done) {
            done += 1;
            if is_end(cell) {
                order.truncate(done);
                break;
            }
            for &next in &self.neighbours[cell] {
                if before[next].is_none() && is_open(next) {
                    before[next] = Some(cell);
                    order.push(next);
                }
            }
        }
        Flood { order, before }
    }

    /// A shortest path over open cells to the nearest end, with both its ends.
    #[doc(hidden)]
    pub fn path(&self, from: usize, is_open: CellTest, is_end: CellTest) -> Option<Vec<usize>> {
        let flood = self.flood(from, is_open, is_end);
        flood.order.last().filter(|&&last| is_end(last)).map(|&end| flood.path_to(end))
    }

    /// The cells of each part of the board that no edge joins to another.
    #[doc(hidden)]
    pub fn parts(&self) -> Vec<Vec<usize>> {
        let (mut parts, mut is_left) = (Vec::new(), vec![true; self.places.len()]);
        for root in self.cells() {
            if is_left[root] {
                let mut part = self.flood(root, &|_| true, &|_| false).order;
                part.iter().for_each(|&cell| is_left[cell] = false);
                part.compact_sort();
                parts.push(part);
            }
        }
        parts
    }
}

type CellTest<'a> = &'a dyn Fn(usize) -> bool;

/// The names in a list of edges, in the order of the board. Numbered cells need no edge: they count
/// from 0 if that is named, and else from 1.
pub(crate) fn cell_names(
    edges: &[(String, String)],
    count: usize,
) -> Result<Vec<String>, GraphError> {
    if count > MAX_NAMED_CELLS {
        let cause = format!("a list of edges may join at most {MAX_NAMED_CELLS} cells");
        return Err(Place::Whole.error(cause));
    }
    let mut names: Vec<String> = edges.iter().flat_map(|(a, b)| [a.clone(), b.clone()]).collect();
    sort_naturally(&mut names);
    names.dedup();
    let first = usize::from(names.first().is_none_or(|name| name != "0"));
    let numbers: Vec<String> = (first..first + count).map(|n| n.to_string()).collect();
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
