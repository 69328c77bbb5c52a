//! N-tuples (Lucas, 2008): small groups of cells, whose classes together index a table of weights.
//!
//! The tuples are every two by two cells, and every three in a row or a column. A tile's class says
//! which way its home lies, so one table serves every place on a board of any size.

use std::sync::LazyLock;

/// The ways home that the classes of tiles stand for. A 2 means two steps or more.
#[rustfmt::skip]
const WAYS: [[i8; 2]; 13] = [
    [0, 0], [-1, 0], [0, -1], [0, 1], [1, 0], [-2, 0], [0, -2], [0, 2], [2, 0],
    [-2, -2], [-2, 2], [2, -2], [2, 2],
];
/// The other classes. All that lies outside the board is wall.
pub(crate) const WALL: usize = 13;
pub(crate) const BLANK: usize = 14;
pub(crate) const FREE: usize = 15;

/// Where the entries of each shape begin in the table, after those of the squares.
const ROWS: usize = 1 << 16;
const COLUMNS: usize = ROWS + LINES;
pub(crate) const ENTRIES: usize = COLUMNS + LINES;
/// The entries of one kind of line.
const LINES: usize = 1 << 12;

/// Rows down and columns to the right.
pub(crate) type Offset = [isize; 2];

/// The class of a tile, from the signs of its way home.
pub(crate) fn class(signs: [i8; 2], is_one_step: bool) -> usize {
    let way = signs.map(|sign| if is_one_step { sign } else { 2 * sign });
    WAYS.iter().position(|&other| other == way).expect("one step lies along one axis")
}

/// The digits of the tuples around a cell. A word holds four tuples that lie side by side.
pub(crate) struct Tuples {
    squares: [u64; 4],
    /// The rows whose middle is one column left of the cell or further right, and the one before.
    rows: ([u64; 3], u64),
    columns: [u64; 5],
}

impl Tuples {
    /// `four` gives the classes of four cells of a row from a column on, both counted from -3, in
    /// 16 bits each.
    #[inline(always)]
    pub(crate) fn new(four: impl Fn(usize, usize) -> u64) -> Self {
        let two = |row| four(row, 1) | four(row, 2) << 4;
        let square = |row| two(row) | two(row + 1) << 8;
        let line = |row| two(row) | four(row, 3) << 8;
        let column = |row| four(row, 2) | four(row + 1, 2) << 4 | four(row + 2, 2) << 8;
        Self {
            squares: [square(1), square(2), square(3), square(4)],
            rows: ([line(2), line(3), line(4)], four(3, 0) | two(3) << 4),
            columns: [column(0), column(1), column(2), column(3), column(4)],
        }
    }

    /// The entry of one tuple, once the classes of some cells are changed by an exclusive or.
    #[inline(always)]
    pub(crate) fn entry(&self, shape: Shape, at: Offset, changes: [(Offset, usize); 2]) -> usize {
        let (row, lane) = ((at[0] + 2) as usize, 16 * (at[1] + 1).max(0));
        let (first, word) = match shape {
            Shape::Square => (0, self.squares[row - 1]),
            Shape::Row => (ROWS, if at[1] < -1 { self.rows.1 } else { self.rows.0[row - 1] }),
            Shape::Column => (COLUMNS, self.columns[row]),
        };
        let flips = |(cell, change): (Offset, usize)| {
            shape.digit(at, cell).map_or(0, |digit| change << (4 * digit))
        };
        let digits = (word >> lane) as usize ^ flips(changes[0]) ^ flips(changes[1]);
        first + digits % if first == 0 { ROWS } else { LINES }
    }

    /// Sums the scores of the ten tuples that cover `cell`, less those that cover `without`.
    #[inline(always)]
    pub(crate) fn sum(
        &self,
        scores: &[i8; ENTRIES],
        (cell, without): (Offset, Option<Offset>),
        changes: [(Offset, usize); 2],
    ) -> i32 {
        // These are written out so that constant offsets leave no loop and no test.
        macro_rules! sum {
            ($($shape:ident $down:literal $right:literal),*) => { 0 $(+ {
                let at = [cell[0] + $down, cell[1] + $right];
                match without {
                    Some(other) if Shape::$shape.digit(at, other).is_some() => 0,
                    _ => i32::from(scores[self.entry(Shape::$shape, at, changes)]),
                }
            })* };
        }
        sum!(Square 0 0, Square 0 1, Square 1 0, Square 1 1)
            + sum!(Row 0 -1, Row 0 0, Row 0 1, Column -1 0, Column 0 0, Column 1 0)
    }
}

pub(crate) const UNCHANGED: (Offset, usize) = ([0, 0], 0);

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Square,
    Row,
    Column,
}

impl Shape {
    /// Which hexadecimal digit a cell is of the tuple at an offset, if any.
    #[inline(always)]
    fn digit(self, [row, col]: Offset, cell: Offset) -> Option<isize> {
        match (self, [cell[0] - row, cell[1] - col]) {
            (Self::Square, [down @ -1..=0, right @ -1..=0]) => Some(2 * down + right + 3),
            (Self::Row, [0, along @ -1..=1]) | (Self::Column, [along @ -1..=1, 0]) => {
                Some(along + 1)
            }
            _ => None,
        }
    }
}

/// A change of a tuple.
#[derive(Clone, Copy)]
enum Image {
    Mirrored,
    Transposed,
    /// Each tile that is one step from home is further off.
    Coarse,
}

impl Image {
    fn of_classes(self) -> [usize; 16] {
        std::array::from_fn(|class| {
            let way = WAYS.get(class).map(|&[down, right]| match self {
                Self::Mirrored => [down, -right],
                Self::Transposed => [right, down],
                Self::Coarse => [2 * down.signum(), 2 * right.signum()],
            });
            WAYS.iter().position(|&other| Some(other) == way).unwrap_or(class)
        })
    }

    fn of(self, entry: usize, classes: &[usize; 16]) -> usize {
        // The first entry of the image's shape, and the cell from which each of its own comes.
        let (first, cells): (usize, &[usize]) = match (self, entry) {
            (Self::Mirrored, ..ROWS) => (0, &[1, 0, 3, 2]),
            (Self::Transposed, ..ROWS) => (0, &[0, 2, 1, 3]),
            (Self::Coarse, ..ROWS) => (0, &[0, 1, 2, 3]),
            (Self::Mirrored, ..COLUMNS) => (ROWS, &[2, 1, 0]),
            (Self::Coarse, ..COLUMNS) | (Self::Transposed, COLUMNS..) => (ROWS, &[0, 1, 2]),
            _ => (COLUMNS, &[0, 1, 2]),
        };
        first + cells.iter().rev().fold(0, |sum, cell| sum << 4 | classes[entry >> (4 * cell) & 15])
    }
}

/// How many weights the entries share.
pub(crate) const WEIGHTS: usize = 9548;

/// The numbers of the weights whose sum is an entry. Entries that are mirror images or rotations
/// share the first. The second is that of the coarse tuple, if that is another: it lets rare tuples
/// learn from common ones.
pub(crate) fn weights(entry: usize) -> impl Iterator<Item = usize> {
    static NUMBERS: LazyLock<Vec<[Option<u16>; 2]>> = LazyLock::new(numbers);
    NUMBERS[entry].into_iter().flatten().map(usize::from)
}

fn numbers() -> Vec<[Option<u16>; 2]> {
    let (mut numbers, mut count) = (vec![[None; 2]; ENTRIES], 0);
    let [mirrored, transposed, coarse] =
        [Image::Mirrored, Image::Transposed, Image::Coarse].map(|image| {
            let classes = image.of_classes();
            move |entry| image.of(entry, &classes)
        });
    // A line with a wall in its middle may join two rows, so it has no weight.
    for entry in (0..ENTRIES).rev().filter(|&entry| entry < ROWS || entry >> 4 & 15 != WALL) {
        if numbers[entry][0].is_none() {
            // The far classes are the later ones, so the coarse entry has its number already.
            let both = [Some(count), numbers[coarse(entry)][0]];
            // A mirror and a transposition in turn lead through all eight symmetries.
            (0..4).fold(entry, |image, _| {
                (numbers[image], numbers[mirrored(image)]) = (both, both);
                transposed(mirrored(image))
            });
            count += 1;
        }
    }
    assert_eq!(usize::from(count), WEIGHTS);
    numbers
}
