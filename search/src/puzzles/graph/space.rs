//! The class on each cell, or on a large board the cells of a few tiles, packed into words.

use std::hash::Hash;
use std::ops::ControlFlow;

use slidewise_algorithms::{Bidirectional, Predecessors, StateSpace, UnitCost};
use slidewise_core::{CompactSort, GraphMove, GraphPuzzle, Moves};

use super::goals::each_goal;
use super::model::{CELL_BITS, Model, bits};

/// The storage of a state.
pub(crate) trait Words: Clone + Send + Sync + AsRef<[u64]> + AsMut<[u64]> + 'static {
    /// A type that other spaces have as their key too, since algorithms are compiled for each.
    type Key: Clone + Eq + Hash + Send + Sync + 'static;

    fn key(&self) -> Self::Key;

    fn from_key(key: &Self::Key) -> Self;

    /// At least `count` words of zeros, if it can hold so many.
    fn zeros(count: usize) -> Option<Self>;
}

/// Enough for 25 different tiles, or for 64 cells of up to four classes.
pub(crate) type Narrow = [u64; 2];
/// Enough for 40 different tiles. Only the parallel search is compiled for it: that holds many
/// millions of states, which would take long to free one by one.
pub(crate) type Medium = [u64; 4];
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

impl Words for Medium {
    type Key = Self;

    fn key(&self) -> Self {
        *self
    }

    fn from_key(key: &Self) -> Self {
        *key
    }

    fn zeros(count: usize) -> Option<Self> {
        (count <= 4).then_some([0; 4])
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

/// A state is a row of fields: the class on each cell, or, where the model has an unlisted class,
/// the cells of the others, by class and then in ascending order.
pub(crate) struct GraphSpace<'a, W> {
    pub(super) model: &'a Model,
    pub(crate) start: W,
    /// The bits of one field, and the fields in a word.
    bits: usize,
    in_word: usize,
    /// The word and the shift of each field.
    fields: Vec<(u16, u8)>,
    /// The class of each field, if the fields are cells. It is empty otherwise.
    listed: Vec<u8>,
    /// The lowest bit of each field.
    lowest: W,
    /// The bits of the cells that the goal names, and what they must be, if the fields are classes.
    goal_mask: W,
    goal: W,
    /// The goal cells of the listed classes.
    listed_targets: usize,
}

impl<'a, W: Words> GraphSpace<'a, W> {
    /// `None` if the storage is too small.
    pub(crate) fn new(model: &'a Model) -> Option<Self> {
        let is_listed = |class: &u8| model.unlisted.is_some_and(|unlisted| unlisted != *class);
        let mut listed = Vec::from_iter(model.start.iter().copied().filter(is_listed));
        listed.compact_sort();
        let (count, bits) = match listed.len() {
            0 => (model.cell_count(), bits(&model.classes)),
            count => (count, CELL_BITS),
        };
        let in_word = 64 / bits;
        let zeros = W::zeros(count.div_ceil(in_word))?;
        let fields =
            (0..count).map(|n| ((n / in_word) as u16, (n % in_word * bits) as u8)).collect();
        let [start, lowest, goal_mask, goal] = std::array::from_fn(|_| zeros.clone());
        let listed_targets = model.goal.iter().flatten().copied().filter(is_listed).count();
        let mut space = Self {
            model,
            start,
            bits,
            in_word,
            fields,
            listed,
            lowest,
            goal_mask,
            goal,
            listed_targets,
        };
        space.start = space.state_of(&model.start);
        space.lowest = space.pack(model.start.iter().map(|_| 1));
        space.goal_mask =
            space.pack(model.goal.iter().map(|class| class.map_or(0, |_| space.ones())));
        space.goal = space.pack(model.goal.iter().map(|class| class.map_or(0, usize::from)));
        Some(space)
    }

    #[inline(always)]
    fn ones(&self) -> usize {
        (1 << self.bits) - 1
    }

    fn pack(&self, values: impl Iterator<Item = usize>) -> W {
        let mut state = self.goal.clone();
        state.as_mut().fill(0);
        for (&(word, shift), value) in self.fields.iter().zip(values) {
            state.as_mut()[usize::from(word)] |= (value as u64) << shift;
        }
        state
    }

    /// The state that has these classes on its cells.
    fn state_of(&self, classes: &[u8]) -> W {
        let Some(unlisted) = self.model.unlisted else {
            return self.pack(classes.iter().map(|&class| class.into()));
        };
        let mut cells = Vec::from_iter((0..classes.len()).filter(|&c| classes[c] != unlisted));
        cells.compact_sort_by_key(|&cell| classes[cell]);
        self.pack(cells.into_iter())
    }

    #[inline(always)]
    fn field(&self, state: &W, number: usize) -> usize {
        let (word, shift) = self.fields[number];
        (state.as_ref()[usize::from(word)] >> shift) as usize & self.ones()
    }

    #[inline(always)]
    fn toggle(&self, state: &mut W, number: usize, bits: usize) {
        let (word, shift) = self.fields[number];
        state.as_mut()[usize::from(word)] ^= (bits as u64) << shift;
    }

    /// The field of a list that holds a cell.
    #[inline(always)]
    fn find(&self, state: &W, cell: usize) -> Option<usize> {
        (0..self.listed.len()).find(|&number| self.field(state, number) == cell)
    }

    #[inline(always)]
    pub(super) fn class(&self, state: &W, cell: usize) -> u8 {
        match self.model.unlisted {
            None => self.field(state, cell) as u8,
            Some(unlisted) => self.find(state, cell).map_or(unlisted, |number| self.listed[number]),
        }
    }

    /// The class on each cell.
    #[inline(always)]
    pub(super) fn classes(&self, state: &W) -> impl Iterator<Item = u8> {
        (0..self.model.cell_count()).map(|cell| self.class(state, cell))
    }

    /// Visits each cell with its class, but for those of the unlisted class.
    #[inline(always)]
    pub(super) fn each_listed(&self, state: &W, mut visit: impl FnMut(usize, u8)) {
        let (count, ones, mut cell) = (self.fields.len(), self.ones() as u64, 0);
        if self.model.unlisted.is_some() {
            return (0..count)
                .for_each(|number| visit(self.field(state, number), self.listed[number]));
        }
        for mut word in state.as_ref().iter().copied() {
            let end = count.min(cell + self.in_word);
            while cell < end {
                visit(cell, (word & ones) as u8);
                (cell, word) = (cell + 1, word >> self.bits);
            }
        }
    }

    /// Moves a tile to a blank.
    #[inline(always)]
    fn shift(&self, state: &mut W, from: usize, to: usize) {
        if self.model.unlisted.is_none() {
            let class = self.field(state, from);
            self.toggle(state, from, class);
            return self.toggle(state, to, class);
        }
        for number in [from, to].map(|cell| self.find(state, cell)).into_iter().flatten() {
            self.toggle(state, number, from ^ to);
        }
        // This is an insertion sort within each class.
        for last in 1..self.listed.len() {
            for number in (1..=last).rev() {
                let [before, cell] = [number - 1, number].map(|n| self.field(state, n));
                if self.listed[number - 1] != self.listed[number] || before < cell {
                    break;
                }
                [number - 1, number].into_iter().for_each(|n| self.toggle(state, n, before ^ cell));
            }
        }
    }

    /// The plain steps of moves from the start.
    pub(crate) fn plain_moves(&self, moves: &[GraphMove]) -> Moves {
        let (Model { puzzle, metric, .. }, mut state) = (self.model, self.start.clone());
        let steps = moves.iter().flat_map(|&made| {
            let steps = puzzle.graph().steps_of(made, *metric, &|c| self.class(&state, c) == 0);
            state = self.apply(&state, made);
            steps
        });
        Moves::Graph(steps.collect())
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
    fn moves(&self, state: &W, visit: impl FnMut(GraphMove)) {
        let (graph, metric) = (self.model.puzzle.graph(), self.model.metric);
        let (mut next, mut zeros) = (0, 0_u64);
        let blanks = std::iter::from_fn(|| {
            if self.model.unlisted.is_some() {
                next += 1;
                return (next <= self.model.count(0)).then(|| self.field(state, next - 1));
            }
            while zeros == 0 {
                let word = state.as_ref().get(next)?;
                let filled = (0..self.bits).fold(0, |any, bit| any | word >> bit);
                (zeros, next) = (self.lowest.as_ref()[next] & !filled, next + 1);
            }
            let (bits, lowest) = (self.bits as u32, zeros.trailing_zeros());
            zeros &= zeros - 1;
            Some((next - 1) * self.in_word + (lowest / bits) as usize)
        });
        graph.each_move(metric, blanks, |cell| self.class(state, cell) == 0, visit);
    }

    #[inline]
    fn apply(&self, state: &W, made: GraphMove) -> W {
        let (Model { puzzle, metric, .. }, mut next) = (self.model, state.clone());
        puzzle.graph().shifts(made, *metric, |from, to| self.shift(&mut next, from, to));
        next
    }

    #[inline]
    fn is_goal(&self, state: &W) -> bool {
        if self.model.unlisted.is_some() {
            let (mut named, mut right) = (0, 0);
            self.each_listed(state, |cell, class| {
                named += usize::from(self.model.goal[cell].is_some());
                right += usize::from(self.model.goal[cell] == Some(class));
            });
            return named == right && right == self.listed_targets;
        }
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
            goals.push(self.state_of(cells));
            if goals.len() > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        listing.is_continue().then_some(goals)
    }
}

impl<W: Words> Predecessors for GraphSpace<'_, W> {
    fn moves_into(&self, state: &W, mut visit: impl FnMut(W, GraphMove)) {
        self.moves(state, |made| {
            visit(self.apply(state, made), self.model.puzzle.graph().undoing(made))
        });
    }

    fn goal_states(&self, limit: usize) -> Option<Vec<W>> {
        self.goals(limit)
    }
}
