//! A greedy solution of a corner puzzle.

use std::collections::{BTreeMap, VecDeque};

use slidewise_core::{Cell, CornerPuzzle, CornerStep, Direction};

/// Solves a solvable puzzle. Each step brings the nearest blank closer to a cell ahead of the marked
/// tile, or moves the tile there, and depends on the position alone.
pub(super) fn solve(puzzle: &CornerPuzzle) -> Vec<CornerStep> {
    let (mut position, mut steps) = (puzzle.clone(), Vec::new());
    while !position.is_solved() {
        let step = next_step(&position);
        position.step(step).expect("the step ends on a blank");
        steps.push(step);
    }
    steps
}

/// Searches breadth first from the marked tile, which it may leave only towards its target.
pub(crate) fn next_step(position: &CornerPuzzle) -> CornerStep {
    let (size, marked, target) = (position.size(), position.marked(), position.target());
    let mut is_blank: BTreeMap<Cell, bool> = position.blanks().map(|cell| (cell, true)).collect();
    is_blank.insert(marked, false);
    let mut queue = VecDeque::from([marked]);
    while let Some(from) = queue.pop_front() {
        for direction in Direction::ALL {
            let is_allowed =
                |to: &Cell| from != marked || to.distance(target) < from.distance(target);
            let Some(to) = size.neighbour(from, direction).filter(is_allowed) else { continue };
            match is_blank.insert(to, false) {
                Some(true) => return CornerStep { from, direction },
                Some(false) => {}
                None => queue.push_back(to),
            }
        }
    }
    unreachable!("in a solvable puzzle a blank can get ahead of the marked tile")
}
