//! Choosing the storage for a graph puzzle.

use slidewise_algorithms::shared::problem::{Estimator, Problem};
use slidewise_algorithms::storage::sorted::word::Storable;
use slidewise_core::GraphMove;

use super::bound::GraphBound;
use super::model::Model;
use super::space::{GraphSpace, Narrow, Wide, Words};
use crate::puzzles::task::{Encoded, Task};

/// Runs a task in the smallest storage that holds the puzzle.
pub(crate) fn encode<T: Task<GraphMove>>(model: &Model, bound: &GraphBound, task: T) -> T::Output {
    match GraphSpace::<Narrow>::new(model) {
        Some(space) => with_bound(&space, bound, task),
        None => with_bound(&wide(model), bound, task),
    }
}

/// The space that holds any board.
pub(crate) fn wide(model: &Model) -> GraphSpace<'_, Wide> {
    GraphSpace::new(model).expect("a boxed list holds any board")
}

#[inline(never)]
fn with_bound<W: Words<Key: Storable>, T: Task<GraphMove>>(
    space: &GraphSpace<W>,
    bound: &GraphBound,
    task: T,
) -> T::Output {
    let toward_start = &|| -> Estimator<GraphSpace<W>> {
        let reversed = bound.reversed();
        Box::new(move |state| reversed.of(space, state))
    };
    let problem = Problem { space, start: &space.start, heuristic: bound, toward_start };
    task.run(Encoded {
        problem,
        heuristic_name: bound.name(),
        decode: &|moves| space.plain_moves(moves),
    })
}
