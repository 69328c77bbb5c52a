//! The legal moves of a plain position.
//!
//! Their order depends on no encoding. Hints list them in it, and scrambles draw from it, so it
//! never changes.

use std::collections::BTreeSet;

use slidewise_core::{
    BlockStep, Cell, CornerPuzzle, CornerStep, Direction, Metric, Moves, Puzzle, TilePuzzle,
    insert_all,
};

/// Receives a move. An error ends the listing.
type Visit<'a, M, E> = &'a mut dyn FnMut(M) -> Result<(), E>;

/// Visits every move in `metric`.
pub(crate) fn legal_moves<E>(
    puzzle: &Puzzle,
    metric: Metric,
    visit: Visit<Moves, E>,
) -> Result<(), E> {
    match puzzle {
        Puzzle::Tiles(puzzle) => {
            tile_moves(puzzle, metric).into_iter().map(Moves::Tiles).try_for_each(visit)
        }
        Puzzle::Blocks(puzzle) => {
            let mut position = puzzle.clone();
            puzzle.pieces().iter().try_for_each(|piece| {
                let step = |_, direction| {
                    let step = BlockStep { piece: piece.label(), direction };
                    position.step(step).ok().map(|()| step)
                };
                travels(piece.origin(), metric, step, &mut |steps| visit(Moves::Blocks(steps)))
            })
        }
        Puzzle::Corner(puzzle) => {
            corner_moves(puzzle, metric, &mut |steps| visit(Moves::Corner(steps)))
        }
        Puzzle::Graph(puzzle) => puzzle.moves(metric).map(Moves::Graph).try_for_each(visit),
    }
}

pub(crate) fn tile_moves(puzzle: &TilePuzzle, metric: Metric) -> Vec<Vec<Direction>> {
    let (size, blank) = (puzzle.size(), puzzle.board().blank());
    let reach = if metric == Metric::Line { size.rows().max(size.cols()) } else { 1 };
    let rooms = Direction::ALL.map(|d| {
        std::iter::successors(size.neighbour(blank, d), |&cell| size.neighbour(cell, d))
            .take(reach)
            .count()
    });
    let moves = (1..=reach).flat_map(|steps| {
        Direction::ALL
            .into_iter()
            .zip(rooms)
            .filter(move |&(_, room)| steps <= room)
            .map(move |(d, _)| vec![d; steps])
    });
    moves.collect()
}

fn corner_moves<E>(
    puzzle: &CornerPuzzle,
    metric: Metric,
    visit: Visit<Vec<CornerStep>, E>,
) -> Result<(), E> {
    let (size, mut position) = (puzzle.size(), puzzle.clone());
    let mut make = |step| position.step(step).ok().map(|()| step);
    if metric == Metric::Line {
        // A push is a blank that travels straight, against the tiles.
        let mut push = |blank, direction: Direction| {
            make(CornerStep {
                from: size.neighbour(blank, direction)?,
                direction: direction.opposite(),
            })
        };
        return puzzle
            .blanks()
            .try_for_each(|blank| travels(blank, Metric::Slide, &mut push, visit));
    }
    let beside = |blank| Direction::ALL.into_iter().filter_map(move |d| size.neighbour(blank, d));
    let tiles: BTreeSet<Cell> = insert_all(puzzle.blanks().flat_map(beside));
    tiles.into_iter().try_for_each(|tile| {
        travels(tile, metric, |from, direction| make(CornerStep { from, direction }), visit)
    })
}

/// Visits everywhere that one thing can go from `origin` in one move, nearest first, by a shortest
/// way. `step` tries to move it from a cell, on a position that is left as it was unless `visit`
/// fails.
fn travels<S: Copy, E>(
    origin: Cell,
    metric: Metric,
    mut step: impl FnMut(Cell, Direction) -> Option<S>,
    visit: Visit<Vec<S>, E>,
) -> Result<(), E> {
    // Each cell that was reached, with the index of the one before and the step from there.
    let mut reached: Vec<(Cell, Option<(usize, Direction)>)> = vec![(origin, None)];
    let (mut seen, mut index): (BTreeSet<Cell>, _) = (insert_all([origin]), 0);
    while let Some(&(cell, by)) = reached.get(index) {
        let may_go = |&direction: &Direction| match (by, metric) {
            (None, _) | (_, Metric::Piece) => true,
            (Some((_, came)), Metric::Slide) => came == direction,
            _ => false,
        };
        let back = std::iter::successors(by, |&(before, _)| reached[before].1);
        let back: Vec<_> = back.map(|(before, direction)| (reached[before].0, direction)).collect();
        let way: Vec<S> =
            back.iter().rev().filter_map(|&(from, direction)| step(from, direction)).collect();
        for direction in Direction::ALL.into_iter().filter(may_go) {
            let Some(made) = step(cell, direction) else { continue };
            step(shifted(cell, direction), direction.opposite());
            if seen.insert(shifted(cell, direction)) {
                reached.push((shifted(cell, direction), Some((index, direction))));
                visit([&way[..], &[made]].concat())?;
            }
        }
        for &(from, direction) in &back {
            step(shifted(from, direction), direction.opposite());
        }
        index += 1;
    }
    Ok(())
}

fn shifted(Cell { row, col }: Cell, direction: Direction) -> Cell {
    match direction {
        Direction::Up => Cell::new(row - 1, col),
        Direction::Left => Cell::new(row, col - 1),
        Direction::Right => Cell::new(row, col + 1),
        Direction::Down => Cell::new(row + 1, col),
    }
}
