//! A caller's own heuristic.

use std::fmt;
use std::ops::ControlFlow;

use slidewise_core::Puzzle;

/// A heuristic that sees plain positions of any family, such as a neural network or a function in
/// another language. See [`Engine::solve_with`](crate::Engine::solve_with).
///
/// A search asks it once about each position, and never about a goal. Its values are rounded to
/// whole moves, from 0 to 65,535.
#[must_use]
pub struct CustomHeuristic<'a> {
    pub(super) name: String,
    pub(super) estimate: Box<Estimate<'a>>,
    pub(super) batch: usize,
    pub(super) is_admissible: bool,
    pub(crate) sees_goals: bool,
}

type Estimate<'a> = dyn Fn(&[&Puzzle], &mut [f64]) -> ControlFlow<()> + Send + Sync + 'a;

impl<'a> CustomHeuristic<'a> {
    /// `estimate` gets positions, and fills in a value for each. If it breaks, the search stops as
    /// if it were cancelled.
    pub fn new(
        name: impl Into<String>,
        estimate: impl Fn(&[&Puzzle], &mut [f64]) -> ControlFlow<()> + Send + Sync + 'a,
    ) -> Self {
        let (name, estimate) = (name.into(), Box::new(estimate));
        Self { name, estimate, batch: 1, is_admissible: false, sees_goals: false }
    }

    /// Asks about up to this many positions at once, and by default about one.
    ///
    /// Weighted A* and greedy search then expand a third as many nodes at a time, and a beam its
    /// whole layer. The other algorithms search as ever, and their batches are filled with the
    /// positions that they are likely to want next.
    pub fn batch(self, positions: usize) -> Self {
        Self { batch: positions.max(1), ..self }
    }

    /// Declares that it never overestimates. Without that, a search claims no guarantee and no
    /// lower bound. Nor does one whose solution disproves the declaration.
    pub fn admissible(self, is_admissible: bool) -> Self {
        Self { is_admissible, ..self }
    }
}

impl fmt::Debug for CustomHeuristic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomHeuristic").field("name", &self.name).finish_non_exhaustive()
    }
}
