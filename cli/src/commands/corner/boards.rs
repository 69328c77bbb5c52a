//! The boards that the options describe.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use slidewise_core::{
    Cell, CornerLayout, CornerPuzzle, GraphPuzzle, MAX_GRAPH_CELLS, Puzzle, Shape, Size,
    corner_rectangle,
};
use slidewise_search::frontend::counted;

use crate::args::numbers::Numbers;
use crate::process::error::Error;
use crate::terminal::messages;

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub(super) struct BoardArgs {
    /// The rows: a number, a range such as 2..10, or a list such as 3,5,8
    #[arg(long, value_name = "R", value_parser = Numbers::parse, requires = "cols")]
    rows: Option<Numbers>,

    /// The columns: a number, a range or a list
    #[arg(long, value_name = "C", value_parser = Numbers::parse, requires = "rows")]
    cols: Option<Numbers>,

    /// The side of a square, a triangle or a hexagon: a number, a range or a list
    #[arg(long, value_name = "N", value_parser = Numbers::parse)]
    #[arg(conflicts_with_all = ["rows", "cols"])]
    side: Option<Numbers>,

    /// The shape of the board. Triangles and hexagons have hexagonal cells, and take --side
    #[arg(long, default_value = "rectangle", ignore_case = true, value_parser = shape())]
    shape: Shape,

    /// The length times the width
    #[arg(long, value_name = "P", requires = "difference")]
    #[arg(conflicts_with_all = ["rows", "cols", "side"], hide_short_help = true)]
    product: Option<usize>,

    /// The length less the width; the length is taken as the columns
    #[arg(long, value_name = "D", requires = "product")]
    #[arg(conflicts_with_all = ["rows", "cols", "side"], hide_short_help = true)]
    difference: Option<usize>,

    /// How many blanks: a number, a range or a list [default: 1]
    #[arg(long, value_name = "S", value_parser = Numbers::parse)]
    blanks: Option<Numbers>,

    /// Where the blanks start
    #[arg(long, default_value = "row", ignore_case = true, value_parser = layout(), hide_short_help = true)]
    layout: CornerLayout,

    /// Start a blank on this cell, counted from 1,1 at the top left; repeat it for each blank
    #[arg(long, value_name = "ROW,COL", value_parser = cell, conflicts_with = "layout", hide_short_help = true)]
    at: Vec<Cell>,

    /// How many marked tiles must cross: a number, a range or a list [default: 1]. Without a
    /// value, write each puzzle as block text, and do not solve it
    #[arg(long, value_name = "K", value_parser = Numbers::parse)]
    blocks: Option<Option<Numbers>>,
}

fn layout() -> impl TypedValueParser<Value = CornerLayout> {
    let names = PossibleValuesParser::new([
        PossibleValue::new("row").help("The bottom row from the right, then the row above"),
        PossibleValue::new("column").help("The right column from the bottom, then the one before"),
    ]);
    names.map(|name| {
        if name.eq_ignore_ascii_case("row") { CornerLayout::Row } else { CornerLayout::Column }
    })
}

fn shape() -> impl TypedValueParser<Value = Shape> {
    let names = PossibleValuesParser::new(["rectangle", "triangle", "hexagon"]);
    names.map(|name| match name.to_ascii_lowercase().as_str() {
        "triangle" => Shape::Triangle,
        "hexagon" => Shape::Hexagon,
        _ => Shape::Rectangle,
    })
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let index = |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1);
    let cell =
        text.split_once(',').and_then(|(row, col)| Some(Cell::new(index(row)?, index(col)?)));
    cell.ok_or("expected a row and a column that are counted from 1, such as 4,3")
}

/// A range of boards. All are valid, except those with no room for their marked tiles and blanks.
pub(super) struct Boards {
    shape: Shape,
    rows: Numbers,
    /// It is `None` where `rows` is the side of a square, a triangle or a hexagon.
    cols: Option<Numbers>,
    marked: Numbers,
    blanks: Numbers,
    layout: CornerLayout,
    at: Vec<Cell>,
    /// Whether the board was given by its product and difference.
    pub(super) by_product: bool,
}

impl BoardArgs {
    /// Whether the boards are to be written as block text, and not solved.
    pub(super) fn is_export(&self) -> bool {
        matches!(self.blocks, Some(None))
    }

    pub(super) fn resolve(self) -> Result<Boards, Error> {
        let Self { rows, cols, side, shape, product, difference, blanks, layout, at, blocks } =
            self;
        if shape != Shape::Rectangle && side.is_none() {
            return Err(Error::invalid(format!("give the size of a {shape} as --side")));
        }
        let (rows, cols) = match (rows.or(side), product.zip(difference)) {
            (Some(rows), _) => (rows, cols),
            (None, Some((product, difference))) => {
                let size = corner_rectangle(product, difference).map_err(Error::invalid)?;
                (Numbers::one(size.rows()), Some(Numbers::one(size.cols())))
            }
            (None, None) => {
                return Err(Error::invalid(
                    "give the board as --rows and --cols, as --side, or as --product and --difference",
                ));
            }
        };
        let blanks = blanks.unwrap_or_else(|| Numbers::one(at.len().max(1)));
        if !at.is_empty() && (blanks.is_range() || blanks.least() != at.len()) {
            let named = counted(at.len(), "cell");
            return Err(Error::invalid(format!(
                "--blanks does not match --at, which names {named}"
            )));
        }
        let (marked, by_product) = (blocks.flatten().unwrap_or(Numbers::one(1)), product.is_some());
        let boards = Boards { shape, rows, cols, marked, blanks, layout, at, by_product };
        boards.check().map(|()| boards)
    }
}

impl Boards {
    pub(super) fn is_range(&self) -> bool {
        [&self.rows, &self.marked, &self.blanks]
            .into_iter()
            .chain(&self.cols)
            .any(Numbers::is_range)
    }

    /// Whether they are graph puzzles. One marked tile on a rectangle is a family of its own.
    pub(super) fn are_graphs(&self) -> bool {
        self.shape != Shape::Rectangle || (self.marked.least(), self.marked.greatest()) != (1, 1)
    }

    /// The layout of the blanks, unless the user chose their cells.
    pub(super) fn layout(&self) -> Option<CornerLayout> {
        self.at.is_empty().then_some(self.layout)
    }

    /// The puzzles, ordered by rows, columns, marked tiles and blanks.
    pub(super) fn puzzles(&self) -> impl Iterator<Item = Puzzle> + Send + '_ {
        let sizes = self.rows.all().flat_map(|rows| {
            let square = self.cols.is_none().then_some(rows);
            self.cols.iter().flat_map(Numbers::all).chain(square).map(move |cols| [rows, cols])
        });
        let cases =
            sizes.flat_map(|size| self.marked.below(MAX_GRAPH_CELLS).map(move |k| (size, k)));
        cases.flat_map(move |(size @ [rows, cols], marked)| {
            let room = if self.are_graphs() { MAX_GRAPH_CELLS } else { rows * cols };
            self.blanks.below(room).flat_map(move |blanks| self.puzzle(size, marked, blanks))
        })
    }

    /// Checks the smallest board and the largest. Whatever suits both suits those between.
    fn check(&self) -> Result<(), Error> {
        let Self { rows, marked, blanks, .. } = self;
        let cols = self.cols.as_ref().unwrap_or(rows);
        let (smallest, largest) =
            ([rows.least(), cols.least()], [rows.greatest(), cols.greatest()]);
        if self.shape == Shape::Rectangle {
            Size::new(smallest[0], smallest[1]).map_err(Error::invalid)?;
        } else if rows.least() == 0 {
            return Err(Error::invalid("a side is at least 1"));
        }
        if self.are_graphs() && self.layout() != Some(CornerLayout::Row) {
            return Err(Error::invalid("--layout and --at are for one marked tile on a rectangle"));
        }
        self.puzzle(largest, marked.least(), blanks.least())?;
        match self.puzzle(smallest, marked.greatest(), blanks.greatest()) {
            Err(error) if !self.at.is_empty() => return Err(error),
            Err(_) => {
                let also = if self.are_graphs() { "marked tiles and " } else { "" };
                messages::note(format!("boards with no room for their {also}blanks are left out"));
            }
            Ok(_) => {}
        }
        Ok(())
    }

    fn puzzle(
        &self,
        [rows, cols]: [usize; 2],
        marked: usize,
        blanks: usize,
    ) -> Result<Puzzle, Error> {
        if self.are_graphs() {
            // A side that is over the limit stays so, without making so many rows.
            let side = rows.min(MAX_GRAPH_CELLS + 1);
            let rows =
                if self.cols.is_some() { vec![cols; side] } else { self.shape.row_lengths(side) };
            let puzzle = GraphPuzzle::corner(self.shape.clone(), &rows, marked, blanks);
            return puzzle.map(Puzzle::from).map_err(Error::invalid);
        }
        let size = Size::new(rows, cols).map_err(Error::invalid)?;
        let puzzle = match self.at.as_slice() {
            [] => CornerPuzzle::new(size, blanks, self.layout),
            cells => CornerPuzzle::with_cells(size, Cell::new(0, 0), cells),
        };
        puzzle.map(Puzzle::from).map_err(Error::invalid)
    }
}
