//! The small space that the examples in this crate's documentation search.

use crate::contracts::space::{Bidirectional, Cost, Predecessors, StateSpace, UnitCost};

/// The way up to 100, where each step adds one or doubles. A move is the amount that it adds.
pub struct Doubling;

impl Doubling {
    /// A consistent lower bound on the steps to the goal.
    pub fn doublings_left(number: &u32) -> Cost {
        (100 / number).ilog2()
    }
}

impl StateSpace for Doubling {
    type State = u32;
    type Key = u32;
    type Move = u32;

    fn moves(&self, &number: &u32, visit: impl FnMut(u32)) {
        [1, number].into_iter().filter(|more| number + more <= 100).for_each(visit);
    }

    fn apply(&self, number: &u32, more: u32) -> u32 {
        number + more
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == 100
    }

    fn key(&self, &number: &u32) -> u32 {
        number
    }

    fn state(&self, &key: &u32) -> u32 {
        key
    }
}

impl UnitCost for Doubling {}

impl Predecessors for Doubling {
    fn moves_into(&self, &number: &u32, mut visit: impl FnMut(u32, u32)) {
        let added = [1, number / 2].into_iter();
        let is_move = |&more: &u32| number > 1 && (more == 1 || 2 * more == number);
        added.filter(is_move).for_each(|more| visit(number - more, more));
    }

    fn goal_states(&self, _: usize) -> Option<Vec<u32>> {
        Some(vec![100])
    }
}

impl Bidirectional for Doubling {
    fn predecessors(&self, number: &u32, mut visit: impl FnMut(u32)) {
        self.moves_into(number, |before, _| visit(before));
    }

    fn goals(&self, limit: usize) -> Option<Vec<u32>> {
        self.goal_states(limit)
    }
}
