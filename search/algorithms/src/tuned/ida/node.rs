//! A node of the search tree.

use crate::contracts::heuristic::Heuristic;
use crate::contracts::space::{Cost, StateSpace};
use crate::storage::path_tree::Link;

/// A node. Its memo comes first, so that it is copied from the parent in one piece.
#[repr(C)]
pub struct Node<S: StateSpace, M> {
    pub memo: M,
    pub state: S::State,
    pub cost: Cost,
    pub history: u32,
    pub link: Link<S::Move>,
}

impl<S: StateSpace, M: Copy> Node<S, M> {
    pub fn start(space: &S, heuristic: &impl Heuristic<S, Memo = M>, state: S::State) -> Self {
        let (memo, history) = (heuristic.evaluate(space, &state), space.empty_history(&state));
        Self { state, memo, cost: 0, history, link: Link::root(0) }
    }

    /// A copy with this link.
    pub fn linked(&self, link: Link<S::Move>) -> Self {
        Self { state: self.state.clone(), link, ..*self }
    }
}
