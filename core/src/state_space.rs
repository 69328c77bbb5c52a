//! A graph puzzle as a state space. Rust allows this only beside the type or beside the trait.

use slidewise_algorithms::{StateSpace, UnitCost};

use crate::puzzles::graph::moves::GraphStep;
use crate::puzzles::graph::puzzle::GraphPuzzle;

/// A graph puzzle is its own space, with plain positions as states. An engine's is much faster.
impl StateSpace for GraphPuzzle {
    type State = Self;
    type Key = Vec<u8>;
    type Move = GraphStep;

    const REVERSIBLE: bool = true;

    fn moves(&self, state: &Self, visit: impl FnMut(GraphStep)) {
        state.steps().for_each(visit);
    }

    fn apply(&self, state: &Self, step: GraphStep) -> Self {
        let mut next = state.clone();
        // An illegal step changes nothing, which a replay notices.
        next.step(step).ok();
        next
    }

    fn is_goal(&self, state: &Self) -> bool {
        state.is_solved()
    }

    fn key(&self, state: &Self) -> Vec<u8> {
        state.tiles().to_vec()
    }

    fn state(&self, key: &Vec<u8>) -> Self {
        self.with_tiles(key.clone()).expect("steps only rearrange the tiles")
    }

    fn key_heap_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 24;
        self.tiles().len() + ALLOCATOR_OVERHEAD
    }

    fn describe(&self, state: &Self) -> String {
        Vec::from_iter(state.board_rows().iter().map(|row| row.join(" "))).join("/")
    }
}

impl UnitCost for GraphPuzzle {}
