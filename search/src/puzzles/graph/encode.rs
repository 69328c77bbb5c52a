//! Choosing the storage for a graph puzzle.

use super::bound::{GraphBound, travel_from_start};
use super::model::Model;
use super::space::{GraphMove, GraphSpace, Narrow, Wide, Words, plain_moves};
use crate::puzzles::task::{Encoded, Task};
use slidewise_algorithms::shared::problem::{Estimator, Problem};

/// Work on a graph puzzle in whichever storage holds it.
pub(crate) trait GraphTask {
    type Output;

    fn run<W: Words>(self, space: &GraphSpace<W>) -> Self::Output;
}

/// Runs a task in the smallest storage that holds the puzzle.
pub(crate) fn with_space<T: GraphTask>(model: &Model, task: T) -> T::Output {
    match GraphSpace::<Narrow>::new(model) {
        Some(space) => task.run(&space),
        None => task.run(&GraphSpace::<Wide>::new(model).expect("a boxed list holds any board")),
    }
}

/// A task for any family, with the heuristic that it is to have.
pub(crate) struct WithBound<'a, T>(pub(crate) &'a GraphBound<'a>, pub(crate) T);

impl<T: Task<GraphMove>> GraphTask for WithBound<'_, T> {
    type Output = T::Output;

    fn run<W: Words>(self, space: &GraphSpace<W>) -> T::Output {
        let Self(bound, task) = self;
        let toward_start = &|| -> Estimator<GraphSpace<W>> {
            match bound.is_zero() {
                true => Box::new(|_| 0),
                false => Box::new(travel_from_start(space)),
            }
        };
        let problem = Problem { space, start: &space.start, heuristic: bound, toward_start };
        task.run(Encoded { problem, heuristic_name: bound.name(), decode: &plain_moves })
    }
}
