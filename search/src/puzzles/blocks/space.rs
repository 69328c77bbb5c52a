//! What the block spaces have in common.

use slidewise_algorithms::storage::sorted::word::Storable;
use slidewise_algorithms::{Bidirectional, Predecessors};
use slidewise_core::{BlockPuzzle, BlockSetup, BlockStep};

use super::layout::{BlockMove, Layout, Place};

/// A block puzzle as a state space, in which like pieces are anonymous.
pub(crate) trait BlockSpace:
    Bidirectional<Move = BlockMove, State: 'static, Key: Storable + 'static>
    + Predecessors
    + Clone
    + Send
    + 'static
{
    fn layout(&self) -> &Layout;

    /// The memory of its own tables, beyond the layout.
    fn table_bytes(&self) -> usize {
        0
    }

    /// The state with pieces on these places, which may come in any order.
    fn pack(&self, places: &[Place]) -> Self::State;

    /// Visits the place of every piece.
    fn unpack(&self, state: &Self::State, visit: impl FnMut(Place));

    /// The state of a position, or `None` if it is no position of this space's puzzle.
    fn state_of(&self, position: &BlockPuzzle) -> Option<Self::State> {
        self.layout().places_of(position).map(|places| self.pack(&places))
    }

    /// A state as a plain puzzle. Like pieces may have traded names.
    fn position(&self, state: &Self::State) -> BlockPuzzle {
        let mut places = Vec::new();
        self.unpack(state, |place| places.push(place));
        self.layout().position(places)
    }

    /// The rows of a state's board, joined by `/`.
    fn rows(&self, state: &Self::State) -> String {
        BlockSetup::from(BlockSpace::position(self, state)).board.join("/")
    }

    /// The steps that make up moves from the state of `position`, with its names for the pieces.
    fn steps(&self, position: &BlockPuzzle, moves: &[BlockMove]) -> Vec<BlockStep> {
        self.layout().steps(position, moves).expect("the moves are legal from the position")
    }
}

/// Implements what follows from [`BlockSpace`] and from every move being reversible.
macro_rules! impl_bidirectional {
    (<$($param:ident: $bound:path)?> $space:ty) => {
        impl<$($param: $bound)?> $crate::UnitCost for $space {}

        impl<$($param: $bound)?> $crate::Predecessors for $space {
            fn moves_into(&self, state: &Self::State, mut visit: impl FnMut(Self::State, BlockMove)) {
                self.moves(state, |step| visit(self.apply(state, step), BlockMove { from: step.to, to: step.from }));
            }

            fn goal_states(&self, limit: usize) -> Option<Vec<Self::State>> {
                $crate::Bidirectional::goals(self, limit)
            }
        }

        impl<$($param: $bound)?> $crate::Bidirectional for $space {
            #[inline(always)]
            fn predecessors(&self, state: &Self::State, mut visit: impl FnMut(Self::State)) {
                self.moves(state, #[inline(always)] |step| visit(self.apply(state, step)));
            }

            fn goals(&self, limit: usize) -> Option<Vec<Self::State>> {
                self.layout().goals(limit, |places| self.pack(places))
            }
        }
    };
}

pub(crate) use impl_bidirectional;
