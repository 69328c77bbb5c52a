//! Examples from one narrow beam: pairs of boards of one layer, of which one led to the solution.

use slidewise_algorithms::{Limits, Monitor, StopReason};
use slidewise_core::{Metric, Random};

use crate::beam::evaluator::{Evaluator, turned};
use crate::beam::features::{self, Visit};
use crate::beam::grid::{Boards, Grid, Occupant, SIDES};
use crate::beam::network::{Family, Network};
use crate::beam::search::{Beam, BeamSettings};
use crate::beam::tuples::{self, BLANK, Shape, UNCHANGED, WALL};
use crate::boards::Problem;

/// The first layers hold every move, and the last are won by whichever board comes first.
const SKIPPED: (usize, usize) = (6, 2);
/// A beam that is stuck has no true winner in so many of its last layers.
const SKIPPED_IF_STUCK: usize = 20;

/// The features of a board that lost, less those of the winner of its layer.
pub(crate) type Example = [(usize, f32)];

/// How a beam did.
pub(crate) struct Episode {
    pub(crate) moves: usize,
    /// How much the sum of the tiles' distances fell.
    pub(crate) gained: u32,
}

/// Runs a beam, and visits an example for each layer.
pub(crate) fn run(
    (problem, metric, family): (&Problem, Metric, Family),
    network: &Network,
    width: u64,
    random: &mut Random,
    mut visit: impl FnMut(&Example),
) -> Result<Episode, StopReason> {
    let board = problem.board();
    let (grid, monitor) =
        (&Grid::new(&board, family == Family::Small), &Monitor::new(&Limits::new()));
    // The memory bounds the width, for which room is made at once.
    let bytes = width * (4 * grid.slots.len() as u64 * (8 + grid.stride as u64));
    let settings = BeamSettings { metric, variant: 0, bytes, monitor };
    let mut beam = Beam::new(grid, network, settings, u64::MAX >> 1)?;
    let (mut node, mut pair) = (beam.layer.nodes[0], Boards::new(grid, 2)?);
    pair.get_mut(0).copy_from_slice(beam.layer.boards.get(0));
    let mut losers = Vec::new();
    while beam.goes_on() {
        beam.deepen(width)?;
        losers.push(beam.layer.boards.get(random.below(beam.layer.nodes.len().max(1))).to_vec());
    }

    let (path, gained) = (beam.path(), node.distance - beam.nearest.distance);
    let last = if beam.nearest.distance == 0 { SKIPPED.1 } else { SKIPPED_IF_STUCK };
    let mut example = Vec::new();
    for (depth, (&number, loser)) in path.iter().zip(losers).enumerate() {
        beam.make(&mut node, pair.get_mut(0), number);
        if depth >= SKIPPED.0 && depth + last < path.len() {
            pair.get_mut(1).copy_from_slice(&loser);
            example.clear();
            let mut add = |weight, value| example.push((weight, value));
            difference((grid, &beam.evaluator), &pair, node.distance, &mut add);
            visit(&example);
        }
    }
    Ok(Episode { moves: path.len(), gained })
}

/// Visits the features of the second board, and the negated ones of the first, near where they differ.
fn difference(
    (grid, evaluator): (&Grid, &Evaluator),
    pair: &Boards,
    distance: u32,
    visit: &mut impl Visit,
) {
    let (size, stride, has_one_blank) =
        (grid.start.size, grid.stride, grid.start.any_move.is_none());
    let mut changed = Vec::from_iter(0..pair.get(0).len());
    changed.retain(|&slot| pair.get(0)[slot] != pair.get(1)[slot]);
    let around = |&slot: &usize| {
        let before = [1, stride].map(|back| slot.saturating_sub(back));
        [before[0], before[1], slot, slot + 1, slot + stride, slot + stride + 1]
    };
    let mut near = Vec::from_iter(changed.iter().flat_map(around));
    near.sort_unstable();
    near.dedup();
    // The inverse has only tuples and pairs.
    changed.retain(|&slot| grid.inverse.is_none_or(|first| slot < first));

    for (index, sign) in [(0, -1.0), (1, 1.0)] {
        let (board, visit) = (pair.get(index), &mut |weight, value| visit(weight, sign * value));
        for &slot in &near {
            let patch = pair.patch(index, slot);
            for shape in [Shape::Square, Shape::Row, Shape::Column] {
                let entry = patch.tuples().entry(shape, [0, 0], [UNCHANGED; 2]);
                tuples::weights(entry).for_each(|weight| visit(weight, 1.0));
            }
            for side in [SIDES[0], SIDES[1]] {
                let tiles = [patch.at([0, 0]).tile(), patch.at(side).tile()];
                if !tiles.contains(&Occupant::NAMELESS) {
                    let [a, b] = tiles.map(|tile| grid.cell(tile));
                    let offset = [b.row as isize - a.row as isize, b.col as isize - a.col as isize];
                    features::pair(size, turned(offset, side), visit);
                }
            }
        }
        for &slot in &changed {
            let tile = board[slot].tile();
            match board[slot].class() {
                BLANK if has_one_blank => features::blank(grid, slot, distance, visit),
                BLANK | WALL => {}
                _ => features::alone(grid, tile, slot, visit),
            }
        }
        // The tiles leave one at a time, so that a conflict of two of them is counted once.
        let mut rest = board.to_vec();
        for &slot in changed.iter().filter(|_| has_one_blank) {
            let tile = std::mem::replace(&mut rest[slot], Occupant::BLANK).tile();
            let (home, cell) = (grid.cell(tile), grid.cell(slot));
            for (axis, is_own) in
                [home.row == cell.row, home.col == cell.col].into_iter().enumerate()
            {
                if is_own && tile != Occupant::NAMELESS {
                    let count = evaluator.passers(&rest, tile, slot, axis) as f32;
                    features::conflict(size, cell, axis, &mut |w, value| visit(w, count * value));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::beam::features::{CONFLICT, WEIGHTS};
    use crate::beam::network::{SCORE_UNITS, WEIGHT_UNITS};

    /// The beam adds up changes from tables, and the trainer lists the features of whole boards.
    #[test]
    fn the_scores_of_a_beam_are_the_sums_of_their_features() {
        let (mut random, monitor) = (Random::new(3), &Monitor::new(&Limits::new()));
        // Whole numbers of the score's unit leave only the real-valued features to be rounded.
        let unit = (WEIGHT_UNITS / SCORE_UNITS) as i16;
        let mut weights =
            Vec::from_iter((0..WEIGHTS).map(|_| unit * (random.below(41) as i16 - 20)));
        weights[CONFLICT] = 60 * unit;
        let network = Network::new(weights.clone());
        for family in [Family::Small, Family::Large, Family::Lines, Family::Irregular].repeat(9) {
            let (problem, metric) = Problem::random(family, &mut random);
            let board = problem.board();
            let grid = &Grid::new(&board, family == Family::Small);
            let mut pair = Boards::new(grid, 2).unwrap();
            let settings = BeamSettings { metric, variant: 0, bytes: 1 << 20, monitor };
            let mut beam = Beam::new(grid, &network, settings, 1 << 20).unwrap();
            (0..6).take_while(|_| beam.goes_on() && beam.deepen(12).is_ok()).count();
            let distance = beam.layer.nodes.first().map_or(0, |node| node.distance);
            for index in 1..beam.layer.nodes.len() {
                let scores = [0, index].map(|index| {
                    let (node, tiles) = (beam.layer.nodes[index], beam.layer.boards.get(index));
                    pair.get_mut(index.min(1)).copy_from_slice(tiles);
                    let (slot, patch) =
                        (node.blank.into(), beam.layer.boards.patch(index, node.blank.into()));
                    let blank = patch.tuples().sum(&network.tuples, ([0, 0], None), [UNCHANGED; 2])
                        + network.score(|mut all| features::blank(grid, slot, distance, &mut all));
                    node.score + if board.any_move.is_none() { blank } else { 0 }
                });
                let mut sum = 0.0;
                let mut add =
                    |weight: usize, value| sum += f32::from(weights[weight] / unit) * value;
                difference((grid, &beam.evaluator), &pair, distance, &mut add);
                let error = (scores[1] - scores[0]) as f32 - sum;
                assert!(error.abs() < 12.0, "{family:?} on {}: {error} of {sum}", board.size);
            }
        }
    }
}
