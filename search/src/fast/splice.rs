//! Cutting and joining moves.

use std::collections::BTreeMap;

use slidewise_core::{BlockPuzzle, BlockStep, Moves, Puzzle};

/// Adds `more` to moves of the same family.
pub(crate) fn append(moves: &mut Moves, more: &Moves) {
    match (moves, more) {
        (Moves::Tiles(steps), Moves::Tiles(more)) => steps.extend(more),
        (Moves::Blocks(steps), Moves::Blocks(more)) => steps.extend(more),
        (Moves::Corner(steps), Moves::Corner(more)) => steps.extend(more),
        (Moves::Graph(steps), Moves::Graph(more)) => steps.extend(more),
        _ => unreachable!("the moves are those of one puzzle"),
    }
}

/// Some steps of `moves`.
pub(crate) fn slice(moves: &Moves, steps: std::ops::Range<usize>) -> Moves {
    match moves {
        Moves::Tiles(all) => Moves::Tiles(all[steps].to_vec()),
        Moves::Blocks(all) => Moves::Blocks(all[steps].to_vec()),
        Moves::Corner(all) => Moves::Corner(all[steps].to_vec()),
        Moves::Graph(all) => Moves::Graph(all[steps].to_vec()),
    }
}

/// Moves from one position as those from a twin, in which like pieces may have traded names.
pub(crate) fn renamed(moves: &Moves, position: &Puzzle, twin: &Puzzle) -> Moves {
    let (Moves::Blocks(steps), Puzzle::Blocks(position), Puzzle::Blocks(twin)) =
        (moves, position, twin)
    else {
        return moves.clone();
    };
    let labels = |position: &BlockPuzzle| -> BTreeMap<_, _> {
        position.pieces().iter().map(|piece| (piece.cells()[0], piece.label())).collect()
    };
    let names: BTreeMap<_, _> =
        labels(position).into_values().zip(labels(twin).into_values()).collect();
    Moves::Blocks(
        steps.iter().map(|step| BlockStep { piece: names[&step.piece], ..*step }).collect(),
    )
}
