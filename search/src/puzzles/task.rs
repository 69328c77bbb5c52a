//! How a family hands a puzzle over: as a space and a heuristic, to whatever wants to search it.

use slidewise_algorithms::Heuristic;
use slidewise_algorithms::shared::problem::{Problem, Searchable};
use slidewise_core::Moves;

/// A puzzle in the encoding that suits it.
pub(crate) struct Encoded<'a, S: Searchable, H> {
    pub(crate) problem: Problem<'a, S, H>,
    pub(crate) heuristic_name: &'static str,
    /// Turns moves from the start into those of the plain puzzle.
    pub(crate) decode: &'a (dyn Fn(&[S::Move]) -> Moves + Sync),
}

/// The visitor of encodings. A task is compiled for each pair of space and heuristic, so a family
/// should have separate pairs only where speed depends on it.
pub(crate) trait Task<Move> {
    type Output;

    fn run<S: Searchable<Move = Move>, H: Heuristic<S>>(
        self,
        encoded: Encoded<S, H>,
    ) -> Self::Output;
}
