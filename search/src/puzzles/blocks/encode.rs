//! Choosing the space for a block puzzle, and its heuristic.

use std::sync::Arc;

use slidewise_algorithms::shared::problem::{self, Problem};
use slidewise_algorithms::{Monitor, Reservation, StopReason};
use slidewise_core::{BlockPuzzle, Metric, Moves};

use super::estimate::Estimator;
use super::general::BlockPuzzleSpace;
use super::layout::{BlockMove, Layout, classify};
use super::packed::PackedSpace;
use super::space::BlockSpace;
use super::tiny::TinySpace;
use crate::puzzles::table::Basic;
use crate::puzzles::task::{Encoded, Task};

/// The tables of a layout and a heuristic, with room for their growth.
const BYTES_PER_PLACE: usize = 96;

/// A block puzzle in the fastest space that holds it. [`in_block_space`] unpacks it.
pub(crate) struct Packing {
    pub(crate) space: AnySpace,
    _memory: Vec<Reservation>,
}

#[expect(clippy::large_enum_variant, reason = "a search has only one, and never moves it")]
pub(crate) enum AnySpace {
    Tiny(TinySpace),
    Narrow(PackedSpace<u64>),
    Wide(PackedSpace<u128>),
    General(BlockPuzzleSpace),
}

/// Evaluates an expression with the space and the start of a [`Packing`], for code that needs a
/// [`BlockSpace`]. Code that suits every family is a [`Task`].
macro_rules! in_block_space {
    ($packing:expr, |$space:ident, $start:pat_param| $work:expr) => {
        in_block_space!($packing, $space, $start, $work, Tiny Narrow Wide General)
    };
    ($packing:expr, $space:ident, $start:pat_param, $work:expr, $($variant:ident)*) => {
        match &$packing.space {
            $($crate::puzzles::blocks::encode::AnySpace::$variant($space) => {
                let $start = &$crate::puzzles::blocks::encode::start_of($space);
                $work
            })*
        }
    };
}
pub(crate) use in_block_space;

impl Packing {
    /// The puzzle must not be too large. With `fold_mirrors`, mirror images share a key if the
    /// goal allows.
    pub(crate) fn new(
        puzzle: &BlockPuzzle,
        metric: Metric,
        fold_mirrors: bool,
        monitor: &Monitor,
    ) -> Result<Self, StopReason> {
        let most_places = classify(puzzle).0.len() * puzzle.size().area();
        let for_layout = monitor.reserve_for_table(most_places * BYTES_PER_PLACE)?;
        let layout = Layout::polled(puzzle, metric, &|| monitor.check())?;
        let layout = if fold_mirrors { layout.folding_mirrors() } else { layout };
        let mut packing = Self::of(Arc::new(layout), monitor)?;
        packing._memory.push(for_layout);
        Ok(packing)
    }

    /// The caller accounts for the memory of the layout.
    pub(crate) fn of(layout: Arc<Layout>, monitor: &Monitor) -> Result<Self, StopReason> {
        let (bytes, space) = if let Some(space) = TinySpace::new(&layout) {
            (space.table_bytes(), AnySpace::Tiny(space))
        } else if let Some(space) = PackedSpace::new(&layout, monitor)? {
            (space.table_bytes(), AnySpace::Narrow(space))
        } else if let Some(space) = PackedSpace::new(&layout, monitor)? {
            (space.table_bytes(), AnySpace::Wide(space))
        } else {
            (0, AnySpace::General(BlockPuzzleSpace::on(layout)))
        };
        Ok(Self { space, _memory: vec![monitor.reserve_for_table(bytes)?] })
    }

    /// Runs a task in this space, with one of its heuristics.
    pub(crate) fn run<T: Task<BlockMove>>(&self, kind: Basic, task: T) -> T::Output {
        in_block_space!(self, |space, start| with_heuristic(space, start, kind, &|| false, task))
    }
}

pub(crate) fn start_of<S: BlockSpace>(space: &S) -> S::State {
    space.pack(&space.layout().start)
}

/// Hands a task a block space with one of its heuristics.
#[inline(never)]
pub(crate) fn with_heuristic<S: BlockSpace, T: Task<BlockMove>>(
    space: &S,
    start: &S::State,
    kind: Basic,
    is_stopped: &dyn Fn() -> bool,
    task: T,
) -> T::Output {
    let estimator = Estimator::unless(space.layout(), kind, is_stopped);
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
