//! What the algorithms need to know about a puzzle.

use std::convert::Infallible;
use std::hash::Hash;

use super::numbering::Numbering;

/// The cost of a move or a path.
pub type Cost = u32;

/// States, and the moves between them.
///
/// Moves must be offered in a fixed order, which is what makes every search repeatable.
pub trait StateSpace: Sync {
    /// A position, in the form that is best for making moves.
    type State: Clone + Send + Sync;
    /// A position, in the form that is best for storing. States that are equally far from the
    /// goal by symmetry may share a key.
    type Key: Clone + Eq + Hash + Send + Sync;
    /// One move.
    type Move: Copy + Send + Sync;

    /// Whether [`moves_after`](Self::moves_after) prunes enough that IDA* need not check its path
    /// for cycles.
    const PRUNES_CYCLES: bool = false;

    /// Whether every move can be undone by one move. Breadth-first search then looks for
    /// duplicates in its last layers only, which saves time and memory.
    const REVERSIBLE: bool = false;

    /// Visits every legal move.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move));

    /// The state after a legal move.
    fn apply(&self, state: &Self::State, step: Self::Move) -> Self::State;

    /// Whether a state is a goal.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The key of a state.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// A state that has this key.
    fn state(&self, key: &Self::Key) -> Self::State;

    /// The cost of a legal move, which is at least 1.
    #[inline(always)]
    fn cost(&self, _state: &Self::State, _step: Self::Move) -> Cost {
        1
    }

    /// The memory that one key owns on the heap, so that memory limits can account for it.
    fn key_heap_bytes(&self) -> usize {
        0
    }

    /// Hears of states that are about to be expanded, so that it can do their work together.
    #[doc(hidden)]
    fn foresee(&self, _keys: &mut dyn Iterator<Item = &Self::Key>) {}

    /// A number for each state and that of the goal, with which breadth-first search hashes nothing.
    #[doc(hidden)]
    fn perfect_numbering(&self) -> Option<(&impl Numbering<Self::Key>, u32)> {
        None::<(&Infallible, _)>
    }

    /// A state as text, for [traces](crate::Limits::trace). States should differ in it.
    fn describe(&self, _state: &Self::State) -> String {
        String::new()
    }

    /// The history of the empty path, for [`moves_after`](Self::moves_after).
    fn empty_history(&self, _state: &Self::State) -> u32 {
        0
    }

    /// Visits the moves worth trying after a path, each with the history of the longer path.
    ///
    /// A history is a number that sums up the end of a path. A move may be left out if the path
    /// that it makes has an equivalent that is cheaper, or as cheap and earlier in move order.
    /// Visiting a move with no history also leaves it out, and can save a branch; such a move need
    /// not be legal. Only searches without a closed set use this.
    #[inline(always)]
    fn moves_after(
        &self,
        state: &Self::State,
        _history: u32,
        mut visit: impl FnMut(Self::Move, Option<u32>),
    ) {
        self.moves(state, |step| visit(step, Some(0)));
    }
}

/// A space in which every move costs 1, as breadth-first search needs.
pub trait UnitCost: StateSpace {}

/// A space that can be searched from the goal too, as bidirectional search needs.
pub trait Bidirectional: UnitCost {
    /// Visits every state from which one move leads to `state`.
    fn predecessors(&self, state: &Self::State, visit: impl FnMut(Self::State));

    /// The goal states, or `None` if listing them would take more than about `limit` states' work.
    fn goals(&self, limit: usize) -> Option<Vec<Self::State>>;
}

/// A space that can be searched from the goal with its moves and costs, as [`Mm`](crate::Mm),
/// [`Nbs`](crate::Nbs) and [`Bae`](crate::Bae) need.
pub trait Predecessors: StateSpace {
    /// Visits every move that leads to `state`, with the state that it is made in.
    fn moves_into(&self, state: &Self::State, visit: impl FnMut(Self::State, Self::Move));

    /// The goal states, or `None` if listing them would take more than about `limit` states' work.
    fn goal_states(&self, limit: usize) -> Option<Vec<Self::State>>;
}
