//! Replaying written moves.

use crate::base::geometry::{Cell, Direction};
use crate::notation::error::{Fault, MoveError};
use crate::notation::graph::is_all_directions;
use crate::notation::parse::{Cursor, normalise, without_count};
use crate::notation::write::MoveStyle;
use crate::puzzles::any::{Moves, Puzzle};
use crate::puzzles::blocks::puzzle::{BlockPuzzle, BlockStep};
use crate::puzzles::corner::puzzle::{CornerPuzzle, CornerStep};
use crate::puzzles::graph::moves::GraphStep;
use crate::puzzles::graph::puzzle::GraphPuzzle;
use crate::puzzles::illegal::IllegalMove;
use crate::puzzles::tiles::puzzle::TilePuzzle;

/// How many steps run lengths may add to those that the text spells out.
const MAX_ADDED_STEPS: usize = 1 << 23;

/// What came of replaying written moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// The steps that were made, up to any illegal one. [`Moves::count`] counts them in a metric.
    pub moves: Moves,
    /// The puzzle after those steps.
    pub position: Puzzle,
    /// The first illegal move, at which the replay ended.
    pub illegal: Option<MoveError>,
    /// How the text was read. It is `Numbers` for tile numbers, whatever was asked for.
    pub style: MoveStyle,
    /// The opposite reading of the letters, if it solves the puzzle where this one does not.
    pub solved_by: Option<MoveStyle>,
}

impl Verification {
    /// Whether every move is legal and the last one leaves the puzzle solved.
    pub fn is_solved(&self) -> bool {
        self.illegal.is_none() && self.position.is_solved()
    }
}

impl Puzzle {
    /// Replays written moves from this position. Only text that cannot be read is an error.
    ///
    /// | Family | Moves |
    /// |---|---|
    /// | tiles | letters, words or arrows with run lengths (`RRU`, `R2U`, `right, up`), which `style` gives their meaning; or tiles (`5 8`, `5 up, 8 left`) |
    /// | blocks | a piece and its path (`a:DR`, `aD2`, `a down`), or Rush Hour's `B+2`, whose last move may leave by the exit |
    /// | corner | a tile's cell and its path (`r2c3:DR`); with one blank, also letters as for tiles |
    /// | graph | the cells of a path (`r2c3>r2c2`), or a tile's label; with square cells and one blank, also letters as for tiles |
    ///
    /// A count may come first, and the moves may stand in prose: `Step 1: down, then right`. The
    /// sentences of [`MoveStyle::Words`] are read too.
    ///
    /// ```
    /// use slidewise_core::{Metric, MoveStyle, Puzzle};
    ///
    /// let puzzle: Puzzle = "1 2 3/0 4 5".parse()?;
    /// let right = puzzle.verify("R2", MoveStyle::Blank)?;
    /// assert!(right.is_solved());
    /// assert_eq!([Metric::Step, Metric::Line].map(|metric| right.moves.count(metric)), [2, 1]);
    ///
    /// let wrong = puzzle.verify("LL", MoveStyle::Blank)?;
    /// assert_eq!(wrong.illegal.unwrap().number(), 1);
    /// assert_eq!(wrong.solved_by, Some(MoveStyle::Tile));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, text: &str, style: MoveStyle) -> Result<Verification, MoveError> {
        let (text, style) = self.prepare(text, style);
        let mut verification = self.play(&text, style)?;
        let opposite = match verification.style {
            _ if verification.is_solved() || matches!(self, Self::Blocks(_)) => None,
            MoveStyle::Blank => Some(MoveStyle::Tile),
            MoveStyle::Tile => Some(MoveStyle::Blank),
            _ => None,
        };
        verification.solved_by = opposite
            .filter(|&other| self.play(&text, other).is_ok_and(|replay| replay.is_solved()));
        Ok(verification)
    }

    /// Reads moves that are legal from this position, in any notation of [`verify`](Self::verify).
    ///
    /// ```
    /// use slidewise_core::{Direction::*, MoveStyle, Moves, Puzzle};
    ///
    /// let puzzle: Puzzle = "1 2 3/0 4 5".parse()?;
    /// assert_eq!(puzzle.read_moves("4, 2", MoveStyle::Numbers)?, Moves::Tiles(vec![Right, Up]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_moves(&self, text: &str, style: MoveStyle) -> Result<Moves, MoveError> {
        let (text, style) = self.prepare(text, style);
        let Verification { moves, illegal, .. } = self.play(&text, style)?;
        illegal.map_or(Ok(moves), Err)
    }

    /// The plain text of the moves. Prose that speaks of the blank says what the letters mean.
    pub(crate) fn prepare(&self, text: &str, style: MoveStyle) -> (String, MoveStyle) {
        let sentences = self.without_phrases(text);
        let style = match style {
            _ if sentences.is_some() => MoveStyle::Words,
            MoveStyle::Words if text.contains("Slide ") => style,
            MoveStyle::Words | MoveStyle::Runs | MoveStyle::Signed => MoveStyle::Blank,
            MoveStyle::Tile if text.to_lowercase().contains("the blank") => MoveStyle::Blank,
            _ => style,
        };
        (normalise(sentences.as_deref().unwrap_or(text), &self.names()), style)
    }

    /// The labels of the tiles and the names of the cells, where those are words.
    pub(crate) fn names(&self) -> Vec<String> {
        match self {
            Self::Tiles(puzzle) => puzzle.board().labels().unwrap_or_default().to_vec(),
            Self::Graph(puzzle) => [puzzle.labels(), puzzle.graph().names()].concat(),
            Self::Blocks(_) | Self::Corner(_) => Vec::new(),
        }
    }

    /// A first number is a count if it is no legal move, and so many moves follow it.
    fn play(&self, text: &str, style: MoveStyle) -> Result<Verification, MoveError> {
        let whole = self.play_all(text, style);
        let is_legal = whole.as_ref().is_ok_and(|replay| replay.illegal.is_none());
        let Some((count, rest)) = without_count(text).filter(|_| !is_legal) else { return whole };
        let is_counted = |replay: &Verification| {
            self.metrics().iter().any(|&metric| replay.moves.count(metric) == count)
                || replay.illegal.is_some() && whole.is_err()
        };
        let counted = self
            .play_all(&rest, style)
            .ok()
            .filter(|replay| replay.illegal.is_none() || whole.is_err());
        match counted {
            Some(replay) if is_counted(&replay) => Ok(replay),
            Some(replay) if replay.style != MoveStyle::Numbers || whole.is_err() => {
                let start = text.len() - text.trim_start().len();
                let fault = Fault::Unreadable("this is not the number of the moves after it");
                Err(MoveError::new(text, start..start + count.to_string().len(), 1, fault))
            }
            _ => whole,
        }
    }

    fn play_all(&self, text: &str, mut style: MoveStyle) -> Result<Verification, MoveError> {
        let mut position = self.clone();
        let (moves, fault) = match &mut position {
            Self::Tiles(puzzle) => {
                let (mut first, board) = (Cursor::new(text), puzzle.board());
                let may_be_labels = style == MoveStyle::Words || !is_all_directions(text);
                let has_labels = board.labels().is_some() && may_be_labels;
                if has_labels || first.next_move() && first.number().is_some() {
                    style = MoveStyle::Numbers;
                }
                let mut places = vec![None; puzzle.size().area() + 1];
                for (cell, &tile) in puzzle.size().cells().zip(board.tiles()) {
                    places[board.number(tile) as usize] = Some(cell);
                }
                each_move(text, Moves::Tiles, |cursor, steps| {
                    tile_move(puzzle, &mut places, style, cursor, steps)
                })
            }
            Self::Blocks(puzzle) => each_move(text, Moves::Blocks, |cursor, steps| {
                block_move(puzzle, style, cursor, steps)
            }),
            Self::Corner(puzzle) => each_move(text, Moves::Corner, |cursor, steps| {
                corner_move(puzzle, style, cursor, steps)
            }),
            Self::Graph(puzzle) => {
                let is_label = |text| puzzle.labels().iter().any(|label| label == text);
                let are_labels = style == MoveStyle::Words
                    || style == MoveStyle::Numbers && text.split_whitespace().all(is_label);
                if are_labels || !puzzle.has_letter_moves() || !is_all_directions(text) {
                    style = MoveStyle::Numbers;
                } else if style == MoveStyle::Numbers {
                    style = MoveStyle::Blank;
                }
                each_move(text, Moves::Graph, |cursor, steps| {
                    graph_move(puzzle, style, cursor, steps)
                })
            }
        };
        match fault {
            Some(error) if error.illegal().is_none() => Err(error),
            illegal => Ok(Verification { moves, position, illegal, style, solved_by: None }),
        }
    }
}

/// The steps so far, and how many more may come.
struct Steps<T> {
    made: Vec<T>,
    limit: usize,
}

impl<T> Steps<T> {
    /// A run soon meets the edge of the board, so a huge `count` costs no time.
    fn repeat(
        &mut self,
        count: usize,
        mut step: impl FnMut() -> Result<T, IllegalMove>,
    ) -> Result<(), Fault> {
        if count == 0 {
            return Err(Fault::Unreadable("a run length is at least 1"));
        }
        for _ in 0..count {
            if self.made.len() == self.limit {
                return Err(Fault::Unreadable("the run lengths add up to over 8 million steps"));
            }
            self.made.push(step()?);
        }
        Ok(())
    }
}

fn each_move<T>(
    text: &str,
    wrap: fn(Vec<T>) -> Moves,
    mut play: impl FnMut(&mut Cursor, &mut Steps<T>) -> Result<(), Fault>,
) -> (Moves, Option<MoveError>) {
    let mut steps = Steps { made: Vec::new(), limit: text.len().saturating_add(MAX_ADDED_STEPS) };
    let (mut cursor, mut number) = (Cursor::new(text), 0);
    while cursor.next_move() {
        let start = cursor;
        number += 1;
        if let Err(fault) = play(&mut cursor, &mut steps) {
            let span = cursor.since(start, matches!(fault, Fault::Unreadable(_)));
            return (wrap(steps.made), Some(MoveError::new(text, span, number, fault)));
        }
    }
    (wrap(steps.made), None)
}

/// A run of letters, as moves of the blank.
fn blank_run(cursor: &mut Cursor, style: MoveStyle) -> Option<(Direction, usize)> {
    let (direction, count) = cursor.run(true)?;
    Some((if style == MoveStyle::Tile { direction.opposite() } else { direction }, count))
}

/// `places` holds the cell of the tile that shows each number.
fn tile_move(
    puzzle: &mut TilePuzzle,
    places: &mut [Option<Cell>],
    style: MoveStyle,
    cursor: &mut Cursor,
    steps: &mut Steps<Direction>,
) -> Result<(), Fault> {
    let (direction, count) = if style == MoveStyle::Numbers {
        const EXPECTED: Fault = Fault::Unreadable(
            "a tile number was expected; a run length follows its letter, as in `R2`",
        );
        let label = puzzle.board().labels().map(|labels| (labels, cursor.word()));
        let tile = match label {
            Some((labels, word)) => {
                let tile = labels.iter().position(|label| label == word);
                1 + tile.ok_or(Fault::Unreadable("U, D, L, R or a tile's label was expected"))?
            }
            None => cursor.number().ok_or(EXPECTED)?,
        };
        let (number, blank) = (u32::try_from(tile).unwrap_or(u32::MAX), puzzle.board().blank());
        let place = places.get(tile).copied().flatten().filter(|_| tile > 0);
        let way = place.and_then(|place| place.direction_to(blank));
        // A label that is a letter is no direction.
        let stated = cursor
            .tile_direction(way.filter(|_| label.is_none() || { *cursor }.symbol() == Some(':')));
        if { *cursor }.symbol().is_some_and(char::is_alphanumeric) && stated.is_none() {
            return Err(EXPECTED);
        }
        let place = place.ok_or(IllegalMove::NoSuchTile(number))?;
        let way = match (way, label.map(|(_, word)| word.to_owned())) {
            (Some(way), _) if stated.is_none_or(|stated| stated == way) => way,
            (Some(way), None) => return Err(IllegalMove::WrongWay(number, way).into()),
            (None, None) => return Err(IllegalMove::NotInLine(number).into()),
            (_, Some(label)) => return Err(IllegalMove::NoBlankBeside(label).into()),
        };
        (way.opposite(), blank.distance(place))
    } else {
        blank_run(cursor, style).ok_or(Fault::Unreadable("U, D, L or R was expected"))?
    };
    steps.repeat(count, || {
        let from = puzzle.board().blank();
        puzzle.step(direction)?;
        let tile = puzzle.board().tiles()[puzzle.size().index(from)];
        places[puzzle.board().number(tile) as usize] = Some(from);
        Ok(direction)
    })
}

fn block_move(
    puzzle: &mut BlockPuzzle,
    style: MoveStyle,
    cursor: &mut Cursor,
    steps: &mut Steps<BlockStep>,
) -> Result<(), Fault> {
    const EXPECTED: Fault =
        Fault::Unreadable("a piece and its path were expected, as in `a:DR` or `B+2`");
    let piece = cursor.symbol().filter(|label| label.is_alphanumeric()).ok_or(EXPECTED)?;
    let extent =
        puzzle.pieces().iter().find(|other| other.label() == piece).map(|piece| piece.extent());
    let spaced_count = style == MoveStyle::Words
        || !puzzle.pieces().iter().any(|piece| piece.label().is_ascii_digit());
    cursor.skip_separators();
    let runs = if let Some((forward, count)) = cursor.signed_run() {
        let (rows, cols) = extent.ok_or(IllegalMove::NoSuchPiece(piece))?;
        if rows == cols {
            return Err(Fault::Unreadable(
                "this piece has no long side, so `+` and `-` give no direction",
            ));
        }
        let direction = if rows > cols { Direction::Down } else { Direction::Right };
        vec![(if forward { direction } else { direction.opposite() }, count)]
    } else {
        cursor.path(spaced_count).ok_or(EXPECTED)?
    };
    let result = runs.into_iter().try_for_each(|(direction, count)| {
        let step = BlockStep { piece, direction };
        steps.repeat(count, || puzzle.step(step).map(|()| step))
    });
    // Rush Hour's cards drive the red car on through the exit. Those steps do not count.
    let drives_out = result == Err(IllegalMove::OffBoard.into())
        && puzzle.is_axis_locked()
        && puzzle.is_solved()
        && puzzle.targets().iter().any(|target| target.label() == piece)
        && !{ *cursor }.next_move();
    if drives_out { Ok(()) } else { result }
}

fn corner_move(
    puzzle: &mut CornerPuzzle,
    style: MoveStyle,
    cursor: &mut Cursor,
    steps: &mut Steps<CornerStep>,
) -> Result<(), Fault> {
    const EXPECTED: Fault =
        Fault::Unreadable("a tile's cell and its path were expected, as in `r2c3:DR`");
    let size = puzzle.size();
    let Some(mut from) = cursor.cell() else {
        let (direction, count) =
            blank_run(cursor, style).filter(|_| puzzle.blanks().len() == 1).ok_or(EXPECTED)?;
        return steps.repeat(count, || {
            let from = puzzle.blanks().find_map(|blank| size.neighbour(blank, direction));
            let step = CornerStep {
                from: from.ok_or(IllegalMove::OffBoard)?,
                direction: direction.opposite(),
            };
            puzzle.step(step).map(|()| step)
        });
    };
    cursor.skip_separators();
    let runs = cursor.path(style == MoveStyle::Words).ok_or(EXPECTED)?;
    runs.into_iter().try_for_each(|(direction, count)| {
        steps.repeat(count, || {
            let step = CornerStep { from, direction };
            puzzle.step(step)?;
            from = size.neighbour(from, direction).ok_or(IllegalMove::OffBoard)?;
            Ok(step)
        })
    })
}

fn graph_move(
    puzzle: &mut GraphPuzzle,
    style: MoveStyle,
    cursor: &mut Cursor,
    steps: &mut Steps<GraphStep>,
) -> Result<(), Fault> {
    if style == MoveStyle::Numbers {
        let mut path = puzzle.read_move(cursor)?.into_iter();
        return path.try_for_each(|step| steps.repeat(1, || puzzle.step(step).map(|()| step)));
    }
    let (direction, count) = blank_run(cursor, style).expect("the text is all directions");
    steps.repeat(count, || {
        let step = puzzle.blank_step(direction)?;
        puzzle.step(step).map(|()| step)
    })
}
