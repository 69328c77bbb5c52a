//! Breadth-first search.

use crate::contracts::monitor::Monitor;
use crate::contracts::numbering::Numbering;
use crate::contracts::outcome::{SearchResult, Solution};
use crate::contracts::solver::Solver;
use crate::contracts::space::UnitCost;
use crate::shared::follow::follow_by;
use crate::tuned::layered::edges::{Successors, replay};
use crate::tuned::layered::layers::Layers;
use crate::tuned::layered::numbered;

/// Breadth-first search: every state one move from the start, then two, and so on.
///
/// It stores one key for each state that it reaches, and proves a puzzle unsolvable by running out
/// of states. Large layers are expanded on all threads; the solution does not depend on how many.
/// A tile board of up to nine cells needs neither threads nor hashing: its states are numbered.
///
/// ```
/// use slidewise_algorithms::{Bfs, Limits, Solver, example::Doubling};
///
/// let solver = Bfs::new();
/// assert_eq!(solver.solve(&Doubling, &1, &Limits::new()).length(), Some(8));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bfs;

impl<S: UnitCost> Solver<S> for Bfs {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        if space.is_goal(start) {
            monitor.record_states(1);
            return Ok(Some(Solution::optimal(Vec::new(), 0)));
        }
        // A trace describes states, which numbers cannot.
        if let Some((numbers, goal)) = space.perfect_numbering().filter(|_| !monitor.is_tracing()) {
            let number = |state: &S::State| numbers.number(&space.key(state));
            let path = numbered::search(numbers, [number(start), goal], monitor)?;
            let found = path.map(|path| follow_by(space, start, &mut path[1..].iter(), &number));
            return Ok(found.map(|(moves, length)| Solution::optimal(moves, length)));
        }
        let successors = Successors(space, monitor);
        let mut layers = Layers::new(&successors, &[space.key(start)], monitor)?;
        while !layers.frontier().is_empty() {
            // Goals are noticed as they are generated, so no layer so far holds one.
            monitor.prove_at_least(layers.depth() + 1);
            if let Some(goal) = layers.advance(None)? {
                return Ok(Some(replay(space, start, &layers.path_to(&goal)?)));
            }
        }
        Ok(None)
    }
}

impl Bfs {
    /// The solver.
    pub fn new() -> Self {
        Self
    }
}
