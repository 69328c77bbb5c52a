//! Cutting and joining moves.

use std::collections::BTreeMap;

use slidewise_algorithms::{Cost, Guarantee, Solution};
use slidewise_core::{BlockPuzzle, BlockStep, Metric, MoveStyle, Moves, Piece, Puzzle, insert_all};

/// The empty sequence of a puzzle's moves.
pub fn no_moves(puzzle: &Puzzle) -> Moves {
    puzzle.read_moves("", MoveStyle::Blank).expect("the empty sequence is legal")
}

/// Moves that solve a puzzle, as a solution without a guarantee.
pub(crate) fn unproved(moves: Moves, metric: Metric) -> Solution<Moves> {
    let length = moves.count(metric) as Cost;
    Solution::new(moves, length, Guarantee::None)
}

/// The position after moves that are known to be legal.
pub(crate) fn after(position: &Puzzle, moves: &Moves) -> Puzzle {
    position.replay(moves).expect("the moves are legal")
}

/// Adds `more` to moves of the same family.
pub fn append(moves: &mut Moves, more: &Moves) {
    match (moves, more) {
        (Moves::Tiles(steps), Moves::Tiles(more)) => steps.extend(more),
        (Moves::Blocks(steps), Moves::Blocks(more)) => steps.extend(more),
        (Moves::Corner(steps), Moves::Corner(more)) => steps.extend(more),
        (Moves::Graph(steps), Moves::Graph(more)) => steps.extend(more),
        _ => unreachable!("the moves are those of one puzzle"),
    }
}

/// Copies a range of the steps of `moves`.
pub fn slice(moves: &Moves, steps: std::ops::Range<usize>) -> Moves {
    match moves {
        Moves::Tiles(all) => Moves::Tiles(all[steps].to_vec()),
        Moves::Blocks(all) => Moves::Blocks(all[steps].to_vec()),
        Moves::Corner(all) => Moves::Corner(all[steps].to_vec()),
        Moves::Graph(all) => Moves::Graph(all[steps].to_vec()),
    }
}

/// Whether two positions are the same, or are blocks that cover the same cells by any names.
pub(crate) fn is_twin(one: &Puzzle, other: &Puzzle) -> bool {
    let (Some(one), Some(other)) = (one.as_blocks(), other.as_blocks()) else {
        return one == other;
    };
    let has_twin = |piece: &Piece| other.pieces().iter().any(|twin| twin.cells() == piece.cells());
    one.pieces().len() == other.pieces().len() && one.pieces().iter().all(has_twin)
}

/// Rewrites moves from one position for a twin position, in which like pieces may have traded
/// names.
pub(crate) fn renamed(moves: &Moves, position: &Puzzle, twin: &Puzzle) -> Moves {
    let (Moves::Blocks(steps), Puzzle::Blocks(position), Puzzle::Blocks(twin)) =
        (moves, position, twin)
    else {
        return moves.clone();
    };
    let labels = |position: &BlockPuzzle| -> BTreeMap<_, _> {
        insert_all(position.pieces().iter().map(|piece| (piece.cells()[0], piece.label())))
    };
    let names: BTreeMap<_, _> =
        insert_all(labels(position).into_values().zip(labels(twin).into_values()));
    Moves::Blocks(
        steps.iter().map(|step| BlockStep { piece: names[&step.piece], ..*step }).collect(),
    )
}
