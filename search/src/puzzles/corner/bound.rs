//! Lower bounds for the corner puzzle, in every metric.
//!
//! A cell's *level* is its distance from the target. On its way the marked tile enters each level
//! below its own for a first time, and it can only enter a blank: that blank *serves* the level.

use super::packing::CornerCells;
use super::space::{CornerMove, CornerSpace, CornerState};
use super::step_bound::{Offset, step_bound};
use slidewise_algorithms::contracts::heuristic::memo_is_the_bound;
use slidewise_algorithms::{Cost, Heuristic, StateSpace};
use slidewise_core::{Cell, Metric};

/// A lower bound that counts the marked tile's moves, and those that bring blanks in front of it.
///
/// It is admissible in every metric, but not consistent. In single steps it is seldom more than a
/// few short of the truth, and with one blank in the far corner it is exact in every metric.
#[derive(Clone, Copy, Debug, Default)]
pub struct CornerBound;

impl<C: CornerCells> Heuristic<CornerSpace<C>> for CornerBound {
    memo_is_the_bound!();

    fn evaluate(&self, space: &CornerSpace<C>, state: &CornerState<C>) -> Cost {
        const INLINE: usize = 16;
        let marked = Offset::of(space.marked(state), space.size());
        if marked.level() == 0 {
            return 0;
        }
        let (mut inline, mut spilled) = ([Offset::default(); INLINE], Vec::new());
        let blanks = inline.get_mut(..space.blank_count).unwrap_or_else(|| {
            spilled.resize(space.blank_count, Offset::default());
            &mut spilled
        });
        for (offset, cell) in blanks.iter_mut().rev().zip(space.blanks(state)) {
            *offset = Offset::of(cell, space.size());
        }
        let bound = match (space.metric, &*blanks) {
            (Metric::Line, &[blank]) => one_blank_line_bound(marked, blank),
            (Metric::Line, _) => line_bound(marked, blanks),
            // With one blank no tile can travel two cells.
            (Metric::Step, _) | (_, [_]) => step_bound(marked, blanks),
            _ => marked_moves(space, state) as i32 + clearing_moves(marked, blanks),
        };
        bound as Cost
    }

    fn probe(
        &self,
        space: &CornerSpace<C>,
        state: &CornerState<C>,
        _: &Cost,
        step: CornerMove,
    ) -> Cost {
        self.evaluate(space, &space.apply(state, step))
    }
}

/// The moves that the marked tile itself must make: its Manhattan distance, in the space's metric.
pub(crate) fn marked_moves<C: CornerCells>(space: &CornerSpace<C>, state: &CornerState<C>) -> Cost {
    travel(space, space.marked(state), space.size().cell(space.size().area() - 1))
}

/// The moves that one tile needs between two cells. It is consistent in every metric.
pub(crate) fn travel<C: CornerCells>(space: &CornerSpace<C>, from: Cell, to: Cell) -> Cost {
    let (x, y) = (from.col.abs_diff(to.col) as i32, from.row.abs_diff(to.row) as i32);
    // A tile that travels goes over blanks only.
    let moves = |cells: i32| (cells as Cost).div_ceil(space.blank_count as Cost);
    match space.metric {
        Metric::Slide => moves(x) + moves(y),
        Metric::Piece => moves(x + y),
        _ => (x + y) as Cost,
    }
}

/// The moves that other tiles must make, where a tile may slide over several blanks.
///
/// Such a move clears one cell, next to a blank. Every level ahead must hold a blank at some
/// time, and the marked tile clears only levels that it has reached. Also, it cannot start until
/// a blank touches it, and by then the blanks still cover no more levels than their number.
fn clearing_moves(marked: Offset, blanks: &mut [Offset]) -> i32 {
    let nearest = blanks.iter().map(|blank| blank.distance(marked)).min().unwrap_or(1);
    let after_approach = nearest - 1 + (marked.level() - blanks.len() as i32).max(0);
    blanks.sort_unstable_by_key(|blank| blank.level());
    let levels = blanks.chunk_by(|a, b| a.level() == b.level());
    let covered = levels.filter(|blanks| blanks[0].level() < marked.level()).count();
    after_approach.max(marked.level() - covered as i32)
}

/// A push moves the marked tile one cell, and takes one blank from ahead of it to behind it. That
/// blank needs another move before it can serve again, as does a blank that starts behind.
///
/// This holds for the levels, and also for the columns and the rows alone, whose moves add up.
fn line_bound(marked: Offset, blanks: &[Offset]) -> i32 {
    let along = |axis: fn(Offset) -> i32| {
        let ahead = blanks.iter().filter(|&&blank| axis(blank) < axis(marked)).count();
        axis(marked) + (axis(marked) - ahead as i32).max(0)
    };
    along(Offset::level).max(along(|cell| cell.x) + along(|cell| cell.y))
}

/// After a push, the one blank takes 3 moves to push at a right angle, and 4 to push on straight.
///
/// Pushing straight back takes 1, but two pushes that cancel never pay. So the best way is a
/// staircase, with only as many straight pushes as the longer side forces.
fn one_blank_line_bound(marked: Offset, blank: Offset) -> i32 {
    let in_line = blank.x == marked.x || blank.y == marked.y;
    let approach = i32::from(!(in_line && blank.level() < marked.level()));
    approach + 1 + 3 * (marked.level() - 1) + ((marked.x - marked.y).abs() - 1).max(0)
}
