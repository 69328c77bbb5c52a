//! The class of the tile on each cell, packed into words.

use std::hash::Hash;
use std::ops::ControlFlow;

use slidewise_algorithms::storage::sorted::word::Storable;
use slidewise_algorithms::{Bidirectional, Predecessors, StateSpace, UnitCost};
use slidewise_core::{GraphPuzzle, GraphStep, Moves};

use super::goals::each_goal;
use super::model::Model;

/// The storage of a state.
pub(crate) trait Words: Clone + Send + Sync + AsRef<[u64]> + AsMut<[u64]> + 'static {
    /// A type that other spaces have as their key too, since algorithms are compiled for each.
    type Key: Storable + Clone + Eq + Hash + Send + Sync + 'static;

    fn key(&self) -> Self::Key;

    fn from_key(key: &Self::Key) -> Self;

    /// At least `count` words of zeros, if it can hold so many.
    fn zeros(count: usize) -> Option<Self>;
}

/// Enough for 25 different tiles, or for 64 cells of up to four classes.
pub(crate) type Narrow = [u64; 2];
pub(crate) type Wide = Box<[u64]>;

impl Words for Narrow {
    type Key = u128;

    #[inline(always)]
    fn key(&self) -> u128 {
        u128::from(self[1]) << 64 | u128::from(self[0])
    }

    #[inline(always)]
    fn from_key(key: &u128) -> Self {
        [*key as u64, (key >> 64) as u64]
    }

    fn zeros(count: usize) -> Option<Self> {
        (count <= 2).then_some([0; 2])
    }
}

impl Words for Wide {
    type Key = Box<[u32]>;

    fn key(&self) -> Box<[u32]> {
        self.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect()
    }

    fn from_key(key: &Box<[u32]>) -> Self {
        key.chunks_exact(2).map(|half| u64::from(half[1]) << 32 | u64::from(half[0])).collect()
    }

    fn zeros(count: usize) -> Option<Self> {
        Some(vec![0; count].into())
    }
}

/// The tile on `from` moves into the blank on `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GraphMove {
    from: u8,
    to: u8,
}

pub(crate) fn plain_moves(moves: &[GraphMove]) -> Moves {
    let step = |step: &GraphMove| GraphStep { from: step.from.into(), to: step.to.into() };
    Moves::Graph(moves.iter().map(step).collect())
}

pub(crate) struct GraphSpace<'a, W> {
    pub(super) model: &'a Model,
    pub(crate) start: W,
    /// The bits of one cell.
    bits: usize,
    /// The word and the shift of each cell.
    fields: Vec<(u8, u8)>,
    /// The lowest bit of each cell.
    lowest: W,
    /// The bits of the cells that the goal names, and what they must be.
    goal_mask: W,
    goal: W,
}

impl<'a, W: Words> GraphSpace<'a, W> {
    /// `None` if the storage is too small.
    pub(crate) fn new(model: &'a Model) -> Option<Self> {
        let bits = (model.classes.len().max(2) - 1).ilog2() as usize + 1;
        let (count, in_word) = (model.cell_count(), 64 / bits);
        let zeros = W::zeros(count.div_ceil(in_word))?;
        let fields = (0..count).map(|cell| ((cell / in_word) as u8, (cell % in_word * bits) as u8));
        let [start, lowest, goal_mask, goal] = std::array::from_fn(|_| zeros.clone());
        let mut space =
            Self { model, start, bits, fields: fields.collect(), lowest, goal_mask, goal };
        space.start = space.pack(model.start.iter().copied());
        space.lowest = space.pack(model.start.iter().map(|_| 1));
        space.goal_mask =
            space.pack(model.goal.iter().map(|class| class.map_or(0, |_| space.ones())));
        space.goal = space.pack(model.goal.iter().map(|class| class.unwrap_or(0)));
        Some(space)
    }

    #[inline(always)]
    fn ones(&self) -> u8 {
        u8::MAX >> (8 - self.bits)
    }

    fn pack(&self, classes: impl Iterator<Item = u8>) -> W {
        let mut state = self.goal.clone();
        state.as_mut().fill(0);
        for (&(word, shift), class) in self.fields.iter().zip(classes) {
            state.as_mut()[usize::from(word)] |= u64::from(class) << shift;
        }
        state
    }

    #[inline(always)]
    fn class(&self, state: &W, cell: u8) -> u8 {
        let (word, shift) = self.fields[usize::from(cell)];
        (state.as_ref()[usize::from(word)] >> shift) as u8 & self.ones()
    }

    /// The class on each cell.
    #[inline(always)]
    pub(super) fn classes(&self, state: &W) -> impl Iterator<Item = u8> {
        let (words, ones) = (state.as_ref(), self.ones());
        self.fields
            .iter()
            .map(move |&(word, shift)| (words[usize::from(word)] >> shift) as u8 & ones)
    }

    /// The plain position of a state.
    pub(crate) fn position(&self, state: &W) -> GraphPuzzle {
        self.model.position(&self.classes(state).collect::<Vec<_>>())
    }
}

impl<W: Words> StateSpace for GraphSpace<'_, W> {
    type State = W;
    type Key = W::Key;
    type Move = GraphMove;

    const REVERSIBLE: bool = true;

    #[inline]
    fn moves(&self, state: &W, mut visit: impl FnMut(GraphMove)) {
        for (index, (&word, &lowest)) in state.as_ref().iter().zip(self.lowest.as_ref()).enumerate()
        {
            let mut blanks = lowest & !(0..self.bits).fold(0, |any, bit| any | word >> bit);
            while blanks != 0 {
                let within = blanks.trailing_zeros() / self.bits as u32;
                let to = index * (64 / self.bits as u32) as usize + within as usize;
                for &from in &self.model.neighbours[to] {
                    if self.class(state, from) != 0 {
                        visit(GraphMove { from, to: to as u8 });
                    }
                }
                blanks &= blanks - 1;
            }
        }
    }

    #[inline]
    fn apply(&self, state: &W, step: GraphMove) -> W {
        let (mut next, class) = (state.clone(), u64::from(self.class(state, step.from)));
        for cell in [step.from, step.to] {
            let (word, shift) = self.fields[usize::from(cell)];
            next.as_mut()[usize::from(word)] ^= class << shift;
        }
        next
    }

    #[inline]
    fn is_goal(&self, state: &W) -> bool {
        let wanted = self.goal_mask.as_ref().iter().zip(self.goal.as_ref());
        state.as_ref().iter().zip(wanted).all(|(word, (mask, &goal))| word & mask == goal)
    }

    fn key(&self, state: &W) -> W::Key {
        state.key()
    }

    fn state(&self, key: &W::Key) -> W {
        W::from_key(key)
    }

    /// Rows joined by `/`, with `*` for a tile that the goal does not name.
    fn describe(&self, state: &W) -> String {
        let position = self.position(state);
        let named = position.goal_rows().concat();
        let word =
            |word| if word == "." || word == "#" || named.contains(&word) { word } else { "*" };
        let row = |row: Vec<_>| row.into_iter().map(word).collect::<Vec<_>>().join(" ");
        position.board_rows().into_iter().map(row).collect::<Vec<_>>().join("/")
    }

    fn key_heap_bytes(&self) -> usize {
        // A header and the rounding of the allocator come on top of the words.
        if std::mem::needs_drop::<W>() { size_of_val(self.goal.as_ref()) + 24 } else { 0 }
    }
}

impl<W: Words> UnitCost for GraphSpace<'_, W> {}

impl<W: Words> Bidirectional for GraphSpace<'_, W> {
    fn predecessors(&self, state: &W, mut visit: impl FnMut(W)) {
        self.moves(state, |step| visit(self.apply(state, step)));
    }

    fn goals(&self, limit: usize) -> Option<Vec<W>> {
        let (mut goals, counts) = (Vec::new(), self.model.classes.iter().map(|class| class.count));
        let listing = each_goal(&self.model.goal, counts, &mut |cells| {
            goals.push(self.pack(cells.iter().copied()));
            if goals.len() > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        listing.is_continue().then_some(goals)
    }
}

impl<W: Words> Predecessors for GraphSpace<'_, W> {
    fn moves_into(&self, state: &W, mut visit: impl FnMut(W, GraphMove)) {
        self.moves(state, |step| {
            visit(self.apply(state, step), GraphMove { from: step.to, to: step.from })
        });
    }

    fn goal_states(&self, limit: usize) -> Option<Vec<W>> {
        self.goals(limit)
    }
}
