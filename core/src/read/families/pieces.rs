//! From the labels that people use to one letter for each piece.
//!
//! A label may stand for every piece of one shape, as `V` does in `VBBV/VBBV/VHHV/VSSV/S..S`.
//! Its cells are then tiled with that shape.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::geometry::{Cell, Size};
use crate::base::text::{counted, excerpt, shorten};
use crate::puzzles::blocks::canvas::{Canvas, labels};
use crate::puzzles::blocks::validate::stray_cell;
use crate::read::error::Result;
use crate::read::interpret::marks::{Mark, Marked};
use crate::read::spelling::Blank;

/// Rows and columns.
pub(crate) type Shape = [usize; 2];

pub(crate) const BIG: Shape = [2, 2];
pub(crate) const UPRIGHT: Shape = [2, 1];
pub(crate) const FLAT: Shape = [1, 2];
pub(crate) const SINGLE: Shape = [1, 1];

/// Larger grids must have one letter for each piece.
const MAX_AREA: usize = 4096;

/// The first of the private characters that stand for labels which are no single character.
const PRIVATE: u32 = 0xf0000;

/// A board and its goal, while their labels are changed alike.
pub(crate) struct Pieces {
    pub(crate) board: Canvas,
    pub(crate) goal: Canvas,
    /// The label that each private character stands for.
    names: Vec<String>,
    /// The label from which each letter was split off.
    origins: BTreeMap<char, char>,
    /// Whether the goal has a label that several pieces shared, so that any of them will do.
    pub(crate) match_shape: bool,
    pub(crate) notes: Vec<String>,
}

impl Pieces {
    pub(crate) fn new(board: Canvas, goal: Canvas) -> Self {
        let (names, origins, notes) = Default::default();
        Self { board, goal, names, origins, match_shape: false, notes }
    }

    /// Draws the marks. Among pieces, `o` is the last resort for an empty cell.
    pub(crate) fn of(marked: &Marked) -> Result<Self> {
        let size = marked.board.rectangle()?;
        let mut private = BTreeMap::new();
        let [board, mut goal] = [&marked.start, &marked.end].map(|marks| {
            let cells = marks.iter().map(|mark| match mark {
                Mark::Blank | Mark::Anything => '.',
                Mark::Wall => '#',
                Mark::Label(label) => {
                    label.parse().ok().filter(|&c| c != '.').unwrap_or_else(|| {
                        let next = char::from_u32(PRIVATE + private.len() as u32).unwrap_or('?');
                        *private.entry(label.to_string()).or_insert(next)
                    })
                }
            });
            Canvas { size, cells: cells.collect() }
        });
        goal.cells.resize(size.area(), '.');
        let names: BTreeMap<char, String> = private.into_iter().map(|(a, b)| (b, a)).collect();
        let mut pieces = Self { names: names.into_values().collect(), ..Self::new(board, goal) };
        let mut cells = marked.board.texts().zip(&marked.start);
        let written = cells.find(|(_, mark)| **mark == Mark::Blank).map(|(cell, _)| cell);
        let written = written.or_else(|| marked.labels().find(|&label| label == "o"));
        if written == Some("o") {
            pieces.replace('o', '.');
        }
        if let Some(mark) =
            written.filter(|&mark| Blank::of(mark).is_none_or(|way| way > Blank::Empty))
        {
            pieces.notes.push(format!("{} was read as an empty cell.", excerpt(mark)));
        }
        Ok(pieces)
    }

    pub(crate) fn replace(&mut self, from: char, to: char) {
        self.board.replace(from, to);
        self.goal.replace(from, to);
    }

    /// What was written for a character, as a message quotes it.
    fn name(&self, symbol: char) -> String {
        let name = self.names.get(u32::from(symbol).wrapping_sub(PRIVATE) as usize);
        excerpt(name.unwrap_or(&symbol.to_string()))
    }

    /// The label that a piece had in the text.
    pub(crate) fn origin(&self, letter: char) -> char {
        *self.origins.get(&letter).unwrap_or(&letter)
    }

    /// The cells of each label.
    fn regions(&self) -> BTreeMap<char, Vec<Cell>> {
        let mut regions = BTreeMap::<char, Vec<Cell>>::new();
        for (cell, &label) in self.board.size.cells().zip(&self.board.cells) {
            if !".#-".contains(label) && self.board.size.area() <= MAX_AREA {
                regions.entry(label).or_default().push(cell);
            }
        }
        regions
    }

    fn unused_labels(&self) -> impl Iterator<Item = char> + use<> {
        let used: BTreeSet<char> =
            self.board.cells.iter().chain(&self.goal.cells).copied().collect();
        labels().skip(1).filter(move |label| !used.contains(label))
    }

    /// Gives a letter to each piece that has a longer name, or a symbol that is no letter.
    pub(crate) fn name_pieces(&mut self) {
        let unnamed = self
            .regions()
            .into_keys()
            .filter(|label| !label.is_alphanumeric() && !label.is_control());
        let mut legend = Vec::new();
        for (label, letter) in unnamed.zip(self.unused_labels()) {
            self.replace(label, letter);
            legend.push(format!("{letter} is {}", self.name(label)));
        }
        self.notes.extend(
            (!legend.is_empty())
                .then(|| format!("Pieces were given letters: {}.", legend.join(", "))),
        );
    }

    /// Gives a letter to each piece that shares its label. Connected cells stay one piece, unless
    /// `is_klotski` and splitting them gives that game's set of pieces.
    pub(crate) fn split_shared(
        &mut self,
        is_klotski: bool,
    ) -> std::result::Result<(), &'static str> {
        for (first, second, shape) in [('^', 'v', UPRIGHT), ('<', '>', FLAT)] {
            let count = |symbol| self.board.cells.iter().filter(|&&cell| cell == symbol).count();
            if count(first) > 0 && count(first) == count(second) {
                self.replace(second, first);
                self.split(first, shape);
            }
        }
        // Huarong Dao's soldiers.
        self.split('卒', SINGLE);
        self.split('兵', SINGLE);
        let regions = self.regions();
        let is_apart = |label: &char| stray_cell(&regions[label], self.board.size).is_some();
        let apart: Vec<char> = regions.keys().copied().filter(is_apart).collect();
        let is_plain = apart.is_empty()
            && regions.keys().filter(|&&label| self.board.corner_of(label, BIG).is_some()).count()
                <= 1;
        let may_split = |label: char| match is_plain {
            true => {
                is_klotski && (!label.is_ascii_alphabetic() || shape_of_initial(label).is_some())
            }
            false => true,
        };
        let mut sets = klotski_sets(&self.board, &regions, may_split);
        if sets.len() > 1 {
            sets.retain(|set| {
                set.iter().all(|&(label, shape)| {
                    shape_of_initial(label).is_none_or(|named| named == shape)
                })
            });
            if sets.len() != 1 {
                return Err(
                    "these labels can be split into pieces in several ways; give each piece its own letter",
                );
            }
        }
        let shapes = sets.pop().unwrap_or_else(|| {
            let largest = |&label: &char| {
                let named = shape_of_initial(label);
                let shapes = [BIG, UPRIGHT, FLAT, SINGLE]
                    .into_iter()
                    .filter(|&shape| named.is_none_or(|named| named == shape));
                shapes
                    .filter_map(|shape| {
                        Some((label, shape, tiling(&self.board, label, shape)?.len()))
                    })
                    .next()
            };
            // One label in several parts is more likely a slip.
            let is_habit = |&(label, _, count): &(char, Shape, usize)| {
                count > 1 && (apart.len() > 1 || shape_of_initial(label).is_some())
            };
            let shared = apart.iter().filter_map(largest).filter(is_habit);
            shared.map(|(label, shape, _)| (label, shape)).collect()
        });
        shapes.into_iter().for_each(|(label, shape)| self.split(label, shape));
        Ok(())
    }

    fn split(&mut self, label: char, shape: Shape) {
        let Some(pieces) = tiling(&self.board, label, shape)
            .filter(|pieces| pieces.len() > usize::from(!label.is_ascii_punctuation()))
        else {
            return;
        };
        let own = Some(label).filter(|label| label.is_alphanumeric());
        let letters: Vec<char> =
            own.into_iter().chain(self.unused_labels()).take(pieces.len()).collect();
        let places = tiling(&self.goal, label, shape).unwrap_or_default();
        self.match_shape |= !places.is_empty();
        pieces.iter().zip(&letters).for_each(|(cells, &letter)| self.board.paint(cells, letter));
        places.iter().zip(&letters).for_each(|(cells, &letter)| self.goal.paint(cells, letter));
        self.origins.extend(letters.iter().map(|&letter| (letter, label)));
        let ([rows, cols], letters) = (shape, String::from_iter(letters));
        self.notes.push(format!(
            "{} was read as {} of {rows}×{cols}, lettered {}.",
            self.name(label),
            counted(pieces.len(), "piece"),
            shorten(&letters, 40),
        ));
    }
}

/// The shape that the initials of vertical, horizontal and single name.
fn shape_of_initial(label: char) -> Option<Shape> {
    "VHS".find(label).map(|index| [UPRIGHT, FLAT, SINGLE][index])
}

/// The pieces of one shape that cover just the cells with a label. There is at most one way,
/// since the first cell that is left must be the top left corner of a piece.
fn tiling(grid: &Canvas, label: char, [rows, cols]: Shape) -> Option<Vec<Vec<Cell>>> {
    let shape = Size::new(rows, cols).ok().filter(|_| grid.size.area() <= MAX_AREA)?;
    let (mut left, mut pieces) = (grid.clone(), Vec::new());
    for corner in grid.size.cells() {
        if left.get(corner) == Some(label) {
            let piece = left.rectangle(corner, shape, label)?;
            left.paint(&piece, '.');
            pieces.push(piece);
        }
    }
    Some(pieces)
}

/// Each choice of a shape for every label that gives Klotski's pieces: a big one, five dominoes
/// and four single cells.
fn klotski_sets(
    board: &Canvas,
    regions: &BTreeMap<char, Vec<Cell>>,
    may_split: impl Fn(char) -> bool,
) -> Vec<Vec<(char, Shape)>> {
    if board.size.area() != 20 {
        return Vec::new();
    }
    // Each choice so far, with the number of pieces that it has of each area.
    let mut sets = vec![(Vec::new(), [0; 5])];
    for (&label, cells) in regions {
        let is_domino = cells.len() == 2 && stray_cell(cells, board.size).is_none();
        let choices = [BIG, UPRIGHT, FLAT, SINGLE].into_iter().filter_map(|shape| {
            let count = tiling(board, label, shape)?.len();
            (count == 1 || may_split(label) && !is_domino).then_some((shape, count))
        });
        let extend = |(shape, count): (Shape, usize)| {
            sets.iter().cloned().map(move |(mut set, mut counts): (Vec<_>, [usize; 5])| {
                set.push((label, shape));
                counts[shape[0] * shape[1]] += count;
                (set, counts)
            })
        };
        sets = choices.flat_map(extend).collect();
    }
    sets.into_iter().filter(|(_, counts)| *counts == [0, 4, 5, 0, 1]).map(|(set, _)| set).collect()
}
