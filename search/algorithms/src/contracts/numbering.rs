//! Spaces so small that a state can be a number, and a move a little arithmetic.

use std::convert::Infallible;

/// The most moves that a numbered state may have.
pub const MAX_MOVES: usize = 4;

/// A number for each state of a space that has one goal, and in which every move can be undone.
/// It is not exported, so only the spaces of this crate have one.
pub trait Numbering<Key> {
    /// Every number is below this.
    fn count(&self) -> u32;

    /// The number that this key has, and no other.
    fn number(&self, key: &Key) -> u32;

    /// Visits the number of the state after each move, in the space's order of moves.
    fn successors(&self, number: u32, visit: impl FnMut(u32));
}

/// For the spaces that have none.
impl<Key> Numbering<Key> for Infallible {
    fn count(&self) -> u32 {
        match *self {}
    }

    fn number(&self, _: &Key) -> u32 {
        match *self {}
    }

    fn successors(&self, _: u32, _: impl FnMut(u32)) {}
}
