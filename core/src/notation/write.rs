//! Writing moves.

use std::fmt::{self, Write};

use crate::base::geometry::Direction;
use crate::base::metric::Metric;
use crate::notation::words::runs;
use crate::puzzles::any::{Moves, Puzzle, block_moves, corner_moves, tile_moves};
use crate::puzzles::graph::moves::graph_moves;
use crate::puzzles::graph::puzzle::GraphPuzzle;

/// How moves are written. On blocks and corners, the first three are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveStyle {
    /// `U` moves the blank up, as judges and courses write it.
    #[default]
    Blank,
    /// `U` moves a tile up, as speed-sliders write it.
    Tile,
    /// The number of each tile that moves.
    Numbers,
    /// A sentence for each move: `Slide 12 left`, `Slide the red square down 2`.
    Words,
    /// As `Blank`, with a count for a letter that repeats: `D3L2U`.
    Runs,
    /// Rush Hour's `B+2`, where plus is right or down. Without an axis lock it is as `Blank`.
    Signed,
}

impl Puzzle {
    /// Writes moves that start from this position.
    ///
    /// Tile letters are one a step in every metric. Tile numbers, block moves (`a:DR`, the piece
    /// and its path) and corner moves (`r2c3:D`, the tile's cell and its path) are one word for
    /// each move of the metric.
    ///
    /// ```
    /// use slidewise_core::{Direction::*, Metric, MoveStyle, Moves, Puzzle};
    ///
    /// let puzzle: Puzzle = "1 2 3/0 4 5".parse()?;
    /// let moves = Moves::Tiles(vec![Right, Right]);
    /// assert_eq!(puzzle.write_moves(&moves, Metric::Step, MoveStyle::Blank), "RR");
    /// assert_eq!(puzzle.write_moves(&moves, Metric::Step, MoveStyle::Tile), "LL");
    /// assert_eq!(puzzle.write_moves(&moves, Metric::Step, MoveStyle::Numbers), "4 5");
    /// assert_eq!(puzzle.write_moves(&moves, Metric::Line, MoveStyle::Numbers), "5");
    /// assert_eq!(puzzle.write_moves(&moves, Metric::Step, MoveStyle::Runs), "R2");
    /// assert_eq!(puzzle.write_moves(&moves, Metric::Line, MoveStyle::Words), "Slide 4 and 5 left");
    /// # Ok::<(), slidewise_core::ReadError>(())
    /// ```
    pub fn write_moves(&self, moves: &Moves, metric: Metric, style: MoveStyle) -> String {
        self.display_moves(moves, metric, style).to_string()
    }

    /// The text of [`write_moves`](Self::write_moves), written as it is made: the memory that it
    /// takes does not grow with the number of moves.
    pub fn display_moves<'a>(
        &'a self,
        moves: &'a Moves,
        metric: Metric,
        style: MoveStyle,
    ) -> impl fmt::Display + 'a {
        let is_letters = matches!(moves, Moves::Tiles(_))
            && (style != MoveStyle::Numbers || self.as_tiles().is_none())
            || self.has_graph_letters(style);
        let (metric, between) = match style {
            MoveStyle::Words => (metric, "; "),
            MoveStyle::Runs if is_letters => (Metric::Line, ""),
            _ => (metric, if is_letters { "" } else { " " }),
        };
        fmt::from_fn(move |f| {
            let mut separator = "";
            self.for_each_written_move(moves, metric, style, |word| {
                f.write_str(std::mem::replace(&mut separator, between))?;
                f.write_str(word)
            })
        })
    }

    fn has_graph_letters(&self, style: MoveStyle) -> bool {
        style != MoveStyle::Numbers && self.as_graph().is_some_and(GraphPuzzle::has_letter_moves)
    }

    /// Hands the text of each move of the metric to `visit`, until that fails.
    ///
    /// A line of tiles is numbered by its tile farthest from the blank, and a step off the board
    /// as `?`. The tiles of a line in a corner puzzle are joined by `&`.
    pub fn for_each_written_move<E>(
        &self,
        moves: &Moves,
        metric: Metric,
        style: MoveStyle,
        mut visit: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        if style == MoveStyle::Words {
            let mut position = self.clone();
            return moves.each(metric).try_for_each(|one| {
                let sentence = position.sentence(&one).filter(|_| position.advance(&one).is_ok());
                visit(sentence.as_deref().unwrap_or("?"))
            });
        }
        let has_letters = self.as_graph().is_none() || self.has_graph_letters(style);
        let is_locked = self.as_blocks().is_some_and(|blocks| blocks.is_axis_locked());
        let mut word = String::new();
        let mut emit = |write: &mut dyn FnMut(&mut String)| {
            word.clear();
            write(&mut word);
            if style == MoveStyle::Runs && has_letters {
                // A digit may repeat in the name of a cell, and is no step.
                let symbols = Vec::from_iter(word.split_inclusive(|c: char| !c.is_ascii_digit()));
                word = runs(&symbols, "").concat();
            }
            visit(&word)
        };
        match (moves, self.as_tiles().filter(|_| style == MoveStyle::Numbers)) {
            (Moves::Tiles(steps), Some(puzzle)) => {
                let mut board = puzzle.board().clone();
                tile_moves(steps, metric).try_for_each(|run| {
                    emit(&mut |word| match run.iter().try_fold(0, |_, &step| board.step(step)) {
                        Ok(tile) => _ = write!(word, "{}", board.label(tile)),
                        Err(_) => word.push('?'),
                    })
                })
            }
            (Moves::Tiles(steps), None) => {
                let letter = |step: &Direction| {
                    if style == MoveStyle::Tile { step.opposite() } else { *step }.letter()
                };
                tile_moves(steps, metric)
                    .try_for_each(|run| emit(&mut |word| word.extend(run.iter().map(letter))))
            }
            (Moves::Graph(steps), _) => {
                let mut position = self.as_graph().cloned();
                let letter = |way: Direction| {
                    if style == MoveStyle::Tile { way.opposite() } else { way }.letter()
                };
                let letter = self.has_graph_letters(style).then_some(letter);
                graph_moves(steps, metric).try_for_each(|steps| {
                    let text = position.as_ref().map(|position| position.write_move(steps, letter));
                    position.take_if(|position| steps.iter().any(|&s| position.step(s).is_err()));
                    emit(&mut |word| word.push_str(text.as_deref().unwrap_or("?")))
                })
            }
            (Moves::Blocks(steps), _) if style == MoveStyle::Signed && is_locked => {
                block_moves(steps, metric).try_for_each(|path| {
                    let cells = path.iter().map(|step| [-1, -1, 1, 1][step.direction as usize]);
                    visit(&format!("{}{:+}", path[0].piece, cells.sum::<i64>()))
                })
            }
            (Moves::Blocks(steps), _) => block_moves(steps, metric).try_for_each(|path| {
                emit(&mut |word| {
                    word.extend([path[0].piece, ':']);
                    word.extend(path.iter().map(|step| step.direction.letter()));
                })
            }),
            (Moves::Corner(steps), _) => corner_moves(steps, metric).try_for_each(|line| {
                emit(&mut |word| {
                    for path in line.chunk_by(|a, b| a.ends_on(b.from)) {
                        word.extend([&path[0].from.name(), ":"]);
                        word.extend(path.iter().map(|step| step.direction.letter()).chain(['&']));
                    }
                    word.pop();
                })
            }),
        }
    }
}
