//! The waiting nodes of a depth-first search, in a form that suits one heuristic.

use super::memory::Reservation;
use super::outcome::StopReason;
use super::space::Cost;

/// The moves from the start to the root of a subtree, and their history.
pub type Root<Move> = (Vec<Move>, u32);

/// Nodes in move order, all within a bound on cost plus heuristic.
pub trait NodeStack<Move> {
    /// The greatest bound that it can search.
    fn reach(&self) -> Cost;

    /// Starts anew from those of the roots that are within the bound.
    fn begin(
        &mut self,
        bound: Cost,
        roots: &[Root<Move>],
        memory: &mut Reservation,
    ) -> Result<(), StopReason>;

    /// How many nodes wait. Those after a goal are dropped.
    fn waiting(&self) -> usize;

    /// Replaces the first `nodes` by their children within the bound, and counts all children.
    fn expand(&mut self, nodes: usize, memory: &mut Reservation) -> Result<usize, StopReason>;

    /// The first goal that was met: the number of its root, and the moves from there.
    fn goal(&self) -> Option<(usize, Vec<Move>)>;

    /// The least cost plus heuristic that was over the bound, if any was.
    fn next_bound(&self) -> Option<Cost>;
}
