//! Choosing the storage for a corner puzzle, and its heuristic.

use slidewise_algorithms::shared::problem::{Estimator, Problem};
use slidewise_algorithms::{Cost, Heuristic, StateSpace};
use slidewise_core::{CornerPuzzle, Metric, Moves};

use super::bound::{CornerBound, marked_moves, travel};
use super::packing::CornerCells;
use super::space::{CornerMove, CornerSpace, CornerState};
use crate::puzzles::table::Basic;
use crate::puzzles::task::{Encoded, Task};

/// A space, and a position in it.
type Start<C> = (CornerSpace<C>, CornerState<C>);

/// Runs a task in the smallest storage that holds the puzzle.
pub(crate) fn encode<T: Task<CornerMove>>(
    puzzle: &CornerPuzzle,
    metric: Metric,
    kind: Basic,
    task: T,
) -> T::Output {
    if let Some(packed) = CornerSpace::<u64>::new(puzzle, metric) {
        with_heuristic(&packed, kind, task)
    } else if let Some(packed) = CornerSpace::<u128>::new(puzzle, metric) {
        with_heuristic(&packed, kind, task)
    } else {
        with_heuristic(&unpacked(puzzle, metric), kind, task)
    }
}

/// The space that holds any number of blanks, and the puzzle's position there.
pub(crate) fn unpacked(puzzle: &CornerPuzzle, metric: Metric) -> Start<Box<[u32]>> {
    CornerSpace::new(puzzle, metric).expect("a boxed list holds any number of blanks")
}

#[inline(never)]
fn with_heuristic<C: CornerCells, T: Task<CornerMove>>(
    (space, start): &Start<C>,
    kind: Basic,
    task: T,
) -> T::Output {
    let heuristic = |state: &CornerState<C>| match kind {
        Basic::Zero => 0,
        Basic::Misplaced => Cost::from(!space.is_goal(state)),
        Basic::Manhattan => marked_moves(space, state),
        Basic::Best => CornerBound.estimate(space, state),
    };
    let decode = &|moves: &[CornerMove]| Moves::Corner(space.steps(start, moves));
    let toward_start = &|| -> Estimator<CornerSpace<C>> {
        Box::new(|state| {
            if kind == Basic::Zero {
                0
            } else {
                travel(space, space.marked(start), space.marked(state))
            }
        })
    };
    let heuristic_name = kind.name("blank travel");
    task.run(Encoded {
        problem: Problem { space, start, heuristic, toward_start },
        heuristic_name,
        decode,
    })
}
