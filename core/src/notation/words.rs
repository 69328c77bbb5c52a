//! Moves as sentences, for someone who has the puzzle in their hands.

use crate::base::geometry::{Cell, Direction};
use crate::base::text::listed;
use crate::puzzles::any::{Moves, Puzzle};
use crate::puzzles::blocks::puzzle::{BlockPuzzle, Piece};
use crate::puzzles::graph::moves::GraphStep;
use crate::puzzles::graph::puzzle::GraphPuzzle;

impl Puzzle {
    /// One move from this position, unless it names a piece or a cell that there is not.
    pub(super) fn sentence(&self, one: &Moves) -> Option<String> {
        let words = match (self, one) {
            (Self::Tiles(puzzle), Moves::Tiles(steps)) => {
                let (board, size) = (puzzle.board(), puzzle.size());
                let next = |at: &mut Cell, &way| size.neighbour(*at, way).inspect(|&to| *at = to);
                let label = |cell| board.label(board.tiles()[size.index(cell)]).to_string();
                let tiles = listed(steps.iter().scan(board.blank(), next).map(label));
                format!("{tiles} {}", steps[0].opposite())
            }
            (Self::Blocks(puzzle), Moves::Blocks(steps)) => {
                let piece = puzzle.pieces().iter().find(|piece| piece.label() == steps[0].piece)?;
                format!("{} {}", name(puzzle, piece), path(steps.iter().map(|step| step.direction)))
            }
            (Self::Corner(_), Moves::Corner(steps)) => {
                listed(steps.chunk_by(|a, b| a.ends_on(b.from)).map(|steps| {
                    let path = path(steps.iter().map(|step| step.direction));
                    format!("the tile in {} {path}", steps[0].from)
                }))
            }
            (Self::Graph(puzzle), Moves::Graph(steps)) => on_graph(puzzle, steps)?,
            _ => return None,
        };
        Some(format!("Slide {words}"))
    }

    /// Sentences in the terms of the other notations, with every word in its place. It is `None`
    /// for other text.
    pub(super) fn without_phrases(&self, text: &str) -> Option<String> {
        let replace = |text: String, (phrase, plain): (&str, &str)| {
            text.replace(phrase, &format!("{plain:width$}", width = phrase.len()))
        };
        let red = self.as_blocks().and_then(red_piece).map(|piece| piece.label().to_string());
        let has = |phrase| text.contains(phrase);
        let phrases = match self {
            Self::Blocks(_) if ["the red ", " block ", " square "].into_iter().any(has) => {
                Vec::from_iter(red.as_deref().map(|label| ("the red", label)))
            }
            Self::Corner(_) if has("the tile in row") => {
                vec![("the tile in row", "("), ("column", "")]
            }
            Self::Graph(_) if has("the tile from") => vec![("the tile from", ""), (" to ", ">")],
            _ => return None,
        };
        Some(phrases.into_iter().fold(text.to_owned(), replace))
    }
}

/// Each run of equal items as one, with `gap` and its length if that is above 1.
pub(super) fn runs<T: PartialEq + ToString>(items: &[T], gap: &str) -> Vec<String> {
    let length = |run: &[T]| if run.len() > 1 { format!("{gap}{}", run.len()) } else { "".into() };
    items.chunk_by(T::eq).map(|run| run[0].to_string() + &length(run)).collect()
}

/// `down 2, then left`.
fn path(steps: impl Iterator<Item = Direction>) -> String {
    runs(&Vec::from_iter(steps), " ").join(", then ")
}

/// The only piece that pictures draw red.
fn red_piece(puzzle: &BlockPuzzle) -> Option<&Piece> {
    let mut pieces = puzzle.pieces().iter().filter(|piece| puzzle.is_goal_piece(piece));
    pieces.next().filter(|_| pieces.next().is_none())
}

fn name(puzzle: &BlockPuzzle, piece: &Piece) -> String {
    let ((rows, cols), cells) = (piece.extent(), piece.cells().len());
    let (adjective, noun) = match cells {
        _ if cells < rows * cols => ("", "block"),
        1 => ("small ", "square"),
        _ if rows == cols => ("", "square"),
        _ if puzzle.is_axis_locked() => ("", if cells == 2 { "car" } else { "truck" }),
        _ => (if rows > cols { "tall " } else { "wide " }, "block"),
    };
    match red_piece(puzzle) == Some(piece) {
        true => format!("the red {noun}"),
        false => format!("{adjective}{noun} {}", piece.label()),
    }
}

/// Tiles go by their labels where those say which steps are meant, and otherwise by their cells.
fn on_graph(puzzle: &GraphPuzzle, steps: &[GraphStep]) -> Option<String> {
    let (graph, tiles) = (puzzle.graph(), puzzle.tiles());
    steps.iter().try_for_each(|step| tiles.get(step.from.max(step.to)).map(drop))?;
    let paths = steps.chunk_by(|a, b| a.to == b.from);
    let is_unique = |tile: u8| tiles.iter().filter(|&&other| other == tile).count() == 1;
    let by_label = paths.clone().all(|path| path.len() == 1 && is_unique(tiles[path[0].from]));
    let (way, has_one_blank) = (graph.direction(steps[0].from, steps[0].to), is_unique(0));
    let by_direction = way.is_some() && steps.len() == 1;
    if by_label && has_one_blank || by_direction && (by_label || has_one_blank) {
        let labels = listed(steps.iter().map(|step| puzzle.label_on(step.from).to_owned()));
        return Some(labels + " " + &way.map_or("into the blank".into(), |way| way.to_string()));
    }
    Some(listed(paths.map(|path| {
        let start = format!("the tile from {}", graph.name(path[0].from));
        path.iter().fold(start, |words, step| words + " to " + &graph.name(step.to))
    })))
}
