//! Choosing the space for a block puzzle, and its heuristic.

use std::sync::Arc;

use slidewise_core::{BlockPuzzle, Metric, Moves};

use super::estimate::Estimator;
use super::general::BlockPuzzleSpace;
use super::layout::{BlockMove, Layout, classify};
use super::neighbours::Guided;
use super::packed::PackedSpace;
use super::space::BlockSpace;
use super::tiny::TinySpace;
use crate::puzzles::table::Basic;
use crate::puzzles::task::{Encoded, Task};
use slidewise_algorithms::contracts::monitor::Monitor;
use slidewise_algorithms::contracts::outcome::StopReason;
use slidewise_algorithms::shared::problem::{self, Problem};

/// The tables of a layout and a heuristic, with room for their growth.
const BYTES_PER_PLACE: usize = 96;

/// Work that can be done in any block space.
pub(crate) trait BlockTask {
    type Output;

    fn run<S: Guided>(self, space: &S, start: &S::State) -> Result<Self::Output, StopReason>;
}

/// Runs a task in the fastest space that holds a puzzle, which must not be too large. With
/// `fold_mirrors`, mirror images share a key if the goal allows.
pub(crate) fn with_space<T: BlockTask>(
    puzzle: &BlockPuzzle,
    metric: Metric,
    fold_mirrors: bool,
    monitor: &Monitor,
    task: T,
) -> Result<T::Output, StopReason> {
    fn run<T: BlockTask>(
        task: T,
        space: &impl Guided,
        monitor: &Monitor,
    ) -> Result<T::Output, StopReason> {
        let _tables = monitor.reserve_for_table(space.table_bytes())?;
        task.run(space, &space.pack(&space.layout().start))
    }
    let most_places = classify(puzzle).0.len() * puzzle.size().area();
    let _layout = monitor.reserve_for_table(most_places * BYTES_PER_PLACE)?;
    let layout = Layout::new(puzzle, metric);
    let layout = Arc::new(if fold_mirrors { layout.folding_mirrors() } else { layout });
    if let Some(space) = TinySpace::new(&layout) {
        run(task, &space, monitor)
    } else if let Some(space) = PackedSpace::<u64>::new(&layout, monitor)? {
        run(task, &space, monitor)
    } else if let Some(space) = PackedSpace::<u128>::new(&layout, monitor)? {
        run(task, &space, monitor)
    } else {
        run(task, &BlockPuzzleSpace::on(layout), monitor)
    }
}

/// Hands a task a block space with one of its heuristics.
pub(crate) fn with_heuristic<S: BlockSpace, T: Task<BlockMove>>(
    space: &S,
    start: &S::State,
    kind: Basic,
    task: T,
) -> T::Output {
    let estimator = Estimator::new(space.layout(), kind);
    let heuristic = |state: &S::State| estimator.bound(space, state);
    let decode = &|moves: &[BlockMove]| Moves::Blocks(space.steps(&space.layout().puzzle, moves));
    let toward_start = &|| -> problem::Estimator<S> {
        let estimator = (kind != Basic::Zero).then(|| Estimator::toward_start(space.layout()));
        Box::new(move |state| {
            estimator.as_ref().map_or(0, |estimator| estimator.bound(space, state))
        })
    };
    let heuristic_name = kind.name("blockers");
    task.run(Encoded {
        problem: Problem { space, start, heuristic, toward_start },
        heuristic_name,
        decode,
    })
}
