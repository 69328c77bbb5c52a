//! Block puzzles of any size: a state is a sorted list of places.

use std::sync::Arc;

use slidewise_algorithms::storage::sorted::word::{Storable, Wide};
use slidewise_algorithms::{Cost, StateSpace};
use slidewise_core::{BlockPuzzle, BlockStep, Metric};

use super::estimate::Estimator;
use super::layout::{BlockMove, CellSet, Layout, Place, check_size};
use super::space::{BlockSpace, impl_bidirectional};
use crate::puzzles::error::RequestError;
use crate::puzzles::table::Basic;

/// Any block puzzle as a state space, for running a [`Solver`](crate::Solver) of your own.
///
/// Like pieces are anonymous, and mirror images share a key where board and goal allow. An
/// [`Engine`](crate::Engine) packs small boards more tightly, and is several times faster on them.
///
/// ```
/// use slidewise_core::{BlockPuzzle, BlockSetup, Metric};
/// use slidewise_search::{AStar, BlockPuzzleSpace, Limits, Solver};
///
/// let puzzle = BlockPuzzle::try_from(BlockSetup::new(&["Abb", "..."], &["..A", "..."]))?;
/// let (space, start) = BlockPuzzleSpace::new(&puzzle, Metric::Piece)?;
/// let report = AStar::new(space.heuristic()).solve(&space, &start, &Limits::new());
/// let steps = space.steps(&report.solution().unwrap().moves).unwrap();
/// assert_eq!(steps.iter().map(|step| step.piece).collect::<String>(), "bAA");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BlockPuzzleSpace {
    layout: Arc<Layout>,
}

/// A position in a [`BlockPuzzleSpace`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlockState(Box<[Place]>);

impl Storable for BlockState {
    type Word = Wide;

    fn to_word(&self) -> Option<Wide> {
        self.0.to_word()
    }

    fn with_word(&self, word: Wide) -> Self {
        Self(self.0.with_word(word))
    }
}

impl BlockPuzzleSpace {
    /// The space that a puzzle lies in under a metric, and its position there.
    pub fn new(puzzle: &BlockPuzzle, metric: Metric) -> Result<(Self, BlockState), RequestError> {
        if !slidewise_core::Family::Blocks.metrics().contains(&metric) {
            return Err(RequestError::Metric { metric, kind: "block puzzles" });
        }
        check_size(puzzle)?;
        let space = Self::on(Arc::new(Layout::new(puzzle, metric).folding_mirrors()));
        let start = space.pack(&space.layout.start);
        Ok((space, start))
    }

    pub(crate) fn on(layout: Arc<Layout>) -> Self {
        Self { layout }
    }

    /// The strongest built-in heuristic, which is admissible in this space's metric.
    pub fn heuristic(&self) -> impl Fn(&BlockState) -> Cost + Send + Sync + use<> {
        let (estimator, space) = (Estimator::new(&self.layout, Basic::Best), self.clone());
        move |state| estimator.bound(&space, state)
    }

    /// A state as a plain puzzle. Like pieces may have traded names.
    pub fn position(&self, state: &BlockState) -> BlockPuzzle {
        BlockSpace::position(self, state)
    }

    /// The steps of named pieces that make up moves from the start, or `None` if they cannot be
    /// played from there.
    pub fn steps(&self, moves: &[BlockMove]) -> Option<Vec<BlockStep>> {
        self.layout.steps(&self.layout.puzzle, moves)
    }
}

impl StateSpace for BlockPuzzleSpace {
    type State = BlockState;
    type Key = BlockState;
    type Move = BlockMove;

    const REVERSIBLE: bool = true;

    fn describe(&self, state: &BlockState) -> String {
        self.rows(state)
    }

    fn moves(&self, state: &BlockState, mut visit: impl FnMut(BlockMove)) {
        each_move(&self.layout, state, &mut visit);
    }

    fn apply(&self, state: &BlockState, BlockMove { from, to }: BlockMove) -> BlockState {
        let mut places = state.0.clone();
        let [old, new] = [from, to].map(|moved| places.partition_point(|&place| place < moved));
        places[old] = to;
        if old < new {
            places[old..new].rotate_left(1);
        } else {
            places[new..=old].rotate_right(1);
        }
        BlockState(places)
    }

    fn is_goal(&self, BlockState(places): &BlockState) -> bool {
        self.layout.targets().all(|target| places.binary_search(&target).is_ok())
    }

    fn key(&self, state: &BlockState) -> BlockState {
        let mut image = state.clone();
        if let Some(mirror) = &self.layout.mirror {
            image.0.iter_mut().for_each(|place| *place = mirror[*place as usize]);
            image.0.sort_unstable();
            if state.0 < image.0 {
                image.0.copy_from_slice(&state.0);
            }
        }
        image
    }

    fn state(&self, key: &BlockState) -> BlockState {
        key.clone()
    }

    fn key_heap_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        size_of_val(&*self.layout.start).next_multiple_of(16) + ALLOCATOR_OVERHEAD
    }
}

/// This takes a trait object, so that the flood fill is not compiled again for every search.
fn each_move(layout: &Layout, BlockState(places): &BlockState, visit: &mut dyn FnMut(BlockMove)) {
    let mut covered = CellSet::of(layout, places.iter().copied());
    for &from in places {
        covered.toggle(layout, from);
        layout.reach(&covered, from, |to| visit(BlockMove { from, to }));
        covered.toggle(layout, from);
    }
}

impl BlockSpace for BlockPuzzleSpace {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn pack(&self, places: &[Place]) -> BlockState {
        let mut places = Box::<[Place]>::from(places);
        places.sort_unstable();
        BlockState(places)
    }

    fn unpack(&self, state: &BlockState, visit: impl FnMut(Place)) {
        state.0.iter().copied().for_each(visit);
    }
}

impl_bidirectional!(<> BlockPuzzleSpace);
