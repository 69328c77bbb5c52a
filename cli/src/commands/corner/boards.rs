//! The boards that the options describe.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use slidewise_core::{
    Cell, CornerError, CornerLayout, CornerPuzzle, Shape, Size, corner_rectangle,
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

/// Boards that are all valid, except for those with more blanks than they have room for.
pub(super) struct Boards {
    pub(super) shape: Shape,
    pub(super) rows: Numbers,
    /// `None` for squares.
    pub(super) cols: Option<Numbers>,
    pub(super) blanks: Numbers,
    layout: CornerLayout,
    at: Vec<Cell>,
    /// Whether the board was given by its product and difference.
    pub(super) by_product: bool,
}

impl BoardArgs {
    pub(super) fn resolve(self) -> Result<Boards, Error> {
        let Self { rows, cols, side, shape, product, difference, blanks, layout, at } = self;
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
        let boards =
            Boards { shape, rows, cols, blanks, layout, at, by_product: product.is_some() };
        if boards.shape == Shape::Rectangle {
            boards.check().map_err(Error::invalid)?;
        }
        Ok(boards)
    }
}

impl Boards {
    pub(super) fn is_range(&self) -> bool {
        [&self.rows, &self.blanks].into_iter().chain(&self.cols).any(Numbers::is_range)
    }

    /// `None` if the user chose the cells.
    pub(super) fn layout(&self) -> Option<CornerLayout> {
        self.at.is_empty().then_some(self.layout)
    }

    /// By rows, then columns, then blanks.
    pub(super) fn puzzles(&self) -> impl Iterator<Item = CornerPuzzle> + Send + '_ {
        let sizes = self.rows.all().flat_map(|rows| {
            let square = self.cols.is_none().then_some(rows);
            let cols = self.cols.iter().flat_map(Numbers::all).chain(square);
            cols.map(move |cols| Size::new(rows, cols).expect("the extremes were checked"))
        });
        sizes.flat_map(move |size| {
            self.blanks
                .below(size.area())
                .map(move |blanks| self.puzzle(size, blanks).expect("the extremes were checked"))
        })
    }

    /// Whatever suits the smallest board and the largest suits those between.
    fn check(&self) -> Result<(), CornerError> {
        let cols = self.cols.as_ref().unwrap_or(&self.rows);
        let smallest = Size::new(self.rows.least(), cols.least())?;
        let largest = Size::new(self.rows.greatest(), cols.greatest())?;
        self.puzzle(if self.at.is_empty() { largest } else { smallest }, self.blanks.least())?;
        if self.blanks.greatest() >= smallest.area() {
            messages::note("boards with no room for their blanks are left out");
        }
        Ok(())
    }

    fn puzzle(&self, size: Size, blanks: usize) -> Result<CornerPuzzle, CornerError> {
        match self.at.as_slice() {
            [] => CornerPuzzle::new(size, blanks, self.layout),
            cells => CornerPuzzle::with_cells(size, Cell::new(0, 0), cells),
        }
    }
}
