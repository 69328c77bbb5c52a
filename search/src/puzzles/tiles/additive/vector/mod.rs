//! The stack of a depth-first search with additive pattern databases, laid out for SIMD.
//!
//! It meets the same nodes in the same order as the search that follows the heuristic node by node,
//! which is what other processors run.

mod candidate;
mod rows;
mod sieve;
#[cfg(test)]
mod tests;

use slidewise_algorithms::contracts::stack::{NodeStack, Root};
use slidewise_algorithms::platform::lanes::x86::Instructions;
use slidewise_algorithms::platform::lanes::{Isa, Kernel, Lanes};
use slidewise_algorithms::{Cost, Heuristic, Reservation, StopReason};

use self::rows::{
    FIRST_CHILD, HISTORY, MOST_MOVES, MOVES_PER_ROW, OWNERS, ROOT, STATUS, Status, Waiting, map_row,
};
use self::sieve::Sieve;
use crate::puzzles::tiles::additive::views::{Additive, FEW_PATTERNS, Memo, VIEWS};
use crate::puzzles::tiles::cells::Cells;
use crate::puzzles::tiles::space::{TileMove, TileSpace, TileState};

/// Returns `None` if the processor lacks the instructions, or there are too many patterns.
pub(super) fn stack<'a, C: Cells, const PATTERNS: usize>(
    heuristic: &'a Additive<'a, PATTERNS>,
    space: &'a TileSpace<C>,
    start: (TileState<C>, Memo<PATTERNS>),
) -> Option<Box<dyn NodeStack<TileMove> + 'a>> {
    let instructions = Instructions::available().next().filter(|_| PATTERNS <= FEW_PATTERNS)?;
    Some(Box::new(Stack::new(heuristic, space, start, instructions)))
}

struct Stack<'a, C: Cells, const PATTERNS: usize> {
    heuristic: &'a Additive<'a, PATTERNS>,
    space: &'a TileSpace<C>,
    start: (TileState<C>, Memo<PATTERNS>),
    instructions: Instructions,
    nodes: Nodes<'a>,
    /// The status of each root.
    roots: Vec<Option<Status>>,
    next_bound: Cost,
}

/// The part that is the same for every board.
struct Nodes<'a> {
    waiting: Waiting,
    sieve: Sieve<'a>,
    goal: Option<Vec<u32>>,
    were_cut_off: bool,
}

/// Expands this many nodes.
struct Expand<'s, 'a>(&'s mut Nodes<'a>, usize);

impl Kernel for Expand<'_, '_> {
    type Output = usize;

    #[inline(always)]
    fn run<I: Isa>(self) -> usize {
        let Self(nodes, count) = self;
        let Nodes { waiting, sieve, .. } = nodes;
        waiting.resize_front::<I>(count);
        sieve.list_moves(&waiting.front, waiting.places.clone());
        let generated = sieve.len;
        sieve.sift::<I, 0>(&waiting.front);
        sieve.sift::<I, 1>(&waiting.front);
        nodes.were_cut_off |= sieve.len < generated;
        let goal = sieve.add_children::<I>(&waiting.front, &mut waiting.children);
        waiting.descend(sieve.len);
        if let Some(place) = goal {
            nodes.goal = Some(waiting.end_at(place));
        }
        generated
    }
}

impl<'a, C: Cells, const PATTERNS: usize> Stack<'a, C, PATTERNS> {
    fn new(
        heuristic: &'a Additive<'a, PATTERNS>,
        space: &'a TileSpace<C>,
        start: (TileState<C>, Memo<PATTERNS>),
        instructions: Instructions,
    ) -> Self {
        let sieve = Sieve::new(heuristic.tables, heuristic.partitions, &space.grid, &space.pruner);
        let nodes = Nodes { waiting: Waiting::default(), sieve, goal: None, were_cut_off: false };
        Self { heuristic, space, start, instructions, nodes, roots: Vec::new(), next_bound: 0 }
    }

    /// The words of a root, unless it cannot reach the goal within `depth` moves of the start.
    fn root(
        &self,
        number: usize,
        (moves, history): &Root<TileMove>,
        depth: Cost,
    ) -> Option<Vec<u32>> {
        let (mut state, mut memo) = self.start.clone();
        for &step in moves {
            let probe = self.heuristic.probe(self.space, &state, &memo, step);
            Heuristic::<TileSpace<C>>::advance(self.heuristic, &mut memo, &probe);
            state.step(step.to);
        }
        let status = Status::new(state.blank, depth.checked_sub(moves.len() as Cost)?, memo.sums)?;
        let (mut words, patterns) =
            (vec![0; self.nodes.waiting.front.len()], self.nodes.sieve.patterns);
        (words[HISTORY], words[STATUS], words[ROOT]) = (*history, status.0.0, number as u32);
        for view in 0..VIEWS {
            for cell in (0..self.space.size().area()).filter(|&cell| cell != state.blank as usize) {
                let pattern =
                    u32::from(self.heuristic.partitions[view].member_of[state.cells.get(cell)]);
                words[OWNERS + 2 * view] |= (pattern & 1) << cell;
                words[OWNERS + 2 * view + 1] |= (pattern >> 1) << cell;
            }
            for (pattern, placement) in memo.placements[view][..patterns].iter().enumerate() {
                words[map_row(pattern, view)..][..2]
                    .copy_from_slice(&[placement.map, placement.order.0]);
            }
        }
        Some(words)
    }
}

impl<C: Cells, const PATTERNS: usize> NodeStack<TileMove> for Stack<'_, C, PATTERNS> {
    fn reach(&self) -> Cost {
        MOST_MOVES
    }

    fn begin(
        &mut self,
        bound: Cost,
        roots: &[Root<TileMove>],
        memory: &mut Reservation,
    ) -> Result<(), StopReason> {
        // Cost plus heuristic never changes its parity.
        self.next_bound = bound + 2 - (bound + self.start.1.sums[0]) % 2;
        let (depth, nodes) = (self.next_bound.saturating_sub(2), &mut self.nodes);
        (nodes.goal, nodes.were_cut_off) = (None, false);
        let words = map_row(nodes.sieve.patterns, 0) + depth.div_ceil(MOVES_PER_ROW) as usize;
        nodes.waiting.clear(words, memory)?;
        self.roots.resize(roots.len(), None);
        for (number, root) in roots.iter().enumerate().rev() {
            let Some(words) = self.root(number, root, depth) else {
                self.nodes.were_cut_off = true;
                continue;
            };
            let status = self.roots[number].insert(Status(Lanes(words[STATUS])));
            self.nodes.waiting.push(&words, memory)?;
            if status.are_goals() != 0 {
                self.nodes.goal = Some(self.nodes.waiting.end_at(FIRST_CHILD));
            }
        }
        Ok(())
    }

    fn waiting(&self) -> usize {
        self.nodes.waiting.len()
    }

    fn expand(&mut self, nodes: usize, memory: &mut Reservation) -> Result<usize, StopReason> {
        self.nodes.waiting.make_room(memory)?;
        Ok(self.instructions.run(Expand(&mut self.nodes, nodes)))
    }

    fn goal(&self) -> Option<(usize, Vec<TileMove>)> {
        let words = self.nodes.goal.as_ref()?;
        let (root, path) = (words[ROOT] as usize, &words[map_row(self.nodes.sieve.patterns, 0)..]);
        let (first, last) = (self.roots[root]?, Status(Lanes(words[STATUS])));
        let mut blank = first.blank().0;
        let step = |left: u32| {
            let direction = path[(left / MOVES_PER_ROW) as usize] >> (left % MOVES_PER_ROW * 2) & 3;
            blank = self.space.grid.exits(blank as usize)[direction as usize];
            TileMove { to: blank }
        };
        Some((root, (last.left().0..first.left().0).rev().map(step).collect()))
    }

    fn next_bound(&self) -> Option<Cost> {
        self.nodes.were_cut_off.then_some(self.next_bound)
    }
}
