//! Software pipelining: a batch of nodes is expanded in stages, with prefetching.
//!
//! A table lookup that misses the cache takes as long as several expansions, and a plain
//! depth-first search waits for each. Here all lookups of a batch are under way before the first is
//! needed, and no stage has a branch that depends on the node.

use super::node::Node;
use super::schedule::COST_OVERFLOW;
use crate::contracts::heuristic::Heuristic;
use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::{Cost, StateSpace};
use crate::platform::append::append;
use crate::storage::path_tree::Link;

/// A *history* is a state of the move-pruning automaton, and this is that of a pruned move. Any
/// number would do, and tile boards hold this one already.
const NO_HISTORY: u32 = u32::MAX;

/// Where states have very many moves, the clock is read after this many. Tile boards have fewer.
const PROBES_PER_CHECK: usize = 160;

/// A move from a node of the batch.
#[derive(Clone, Copy)]
pub struct Candidate<Move> {
    pub parent: u32,
    history: u32,
    pub step: Move,
}

/// What the stages hand to each other. Each takes the same batch of nodes.
pub struct Stages<'a, S: StateSpace, H: Heuristic<S>> {
    space: &'a S,
    heuristic: &'a H,
    pub candidates: Vec<Candidate<S::Move>>,
    /// One for each candidate.
    probes: Vec<H::Probe>,
    /// The candidates that stay within the bound.
    pub survivors: Vec<u32>,
}

impl<'a, S: StateSpace, H: Heuristic<S>> Stages<'a, S, H> {
    pub fn new(space: &'a S, heuristic: &'a H) -> Self {
        let candidates = Vec::with_capacity(64);
        Self { space, heuristic, candidates, probes: Vec::new(), survivors: Vec::new() }
    }

    #[inline(always)]
    pub fn list_moves(
        &mut self,
        nodes: &[Node<S, H::Memo>],
        memory: &mut Reservation,
    ) -> Result<(), StopReason> {
        let space = self.space;
        loop {
            self.candidates.clear();
            let had_room = append(
                &mut self.candidates,
                #[inline(always)]
                |candidates| {
                    for (node, parent) in nodes.iter().zip(0..) {
                        space.moves_after(
                            &node.state,
                            node.history,
                            #[inline(always)]
                            |step, history| {
                                let candidate = Candidate {
                                    parent,
                                    history: history.unwrap_or(NO_HISTORY),
                                    step,
                                };
                                candidates.push_if(history.is_some(), candidate);
                            },
                        );
                    }
                },
            );
            if had_room {
                return Ok(());
            }
            // The later stages hold as many probes and survivors, at most.
            let (more, later_stages) =
                (2 * self.candidates.capacity(), size_of::<(H::Probe, u32)>());
            memory.make_room(&mut self.candidates, more, later_stages)?;
        }
    }

    #[inline(always)]
    pub fn start_lookups(
        &mut self,
        nodes: &[Node<S, H::Memo>],
        monitor: &Monitor,
    ) -> Result<(), StopReason> {
        let (space, heuristic) = (self.space, self.heuristic);
        self.probes.clear();
        self.probes.reserve(self.candidates.len());
        for candidates in self.candidates.chunks(PROBES_PER_CHECK) {
            append(
                &mut self.probes,
                #[inline(always)]
                |probes| {
                    for &Candidate { parent, step, .. } in candidates {
                        let Node { state, memo, .. } = &nodes[parent as usize];
                        probes.push_with(
                            #[inline(always)]
                            || heuristic.probe(space, state, memo, step),
                        );
                    }
                },
            );
            if candidates.len() == PROBES_PER_CHECK {
                monitor.check()?;
            }
        }
        Ok(())
    }

    /// Finds the survivors, and returns the least cost plus heuristic of the others.
    #[inline(always)]
    pub fn apply_bound(&mut self, nodes: &[Node<S, H::Memo>], bound: Cost) -> Cost {
        let (space, heuristic) = (self.space, self.heuristic);
        let candidates = self.candidates.iter().zip(&self.probes);
        self.survivors.clear();
        self.survivors.reserve(candidates.len());
        // Totals are counted from just over the bound, so those within it wrap around to be huge.
        let (over, mut least_excess) = (u64::from(bound) + 1, u64::MAX);
        append(
            &mut self.survivors,
            #[inline(always)]
            |survivors| {
                for (index, (&Candidate { parent, step, .. }, probe)) in candidates.enumerate() {
                    let Node { state, memo, cost, .. } = &nodes[parent as usize];
                    let estimate = heuristic.bound_after(memo, probe);
                    let total =
                        u64::from(*cost) + u64::from(space.cost(state, step)) + u64::from(estimate);
                    let (excess, within) = total.overflowing_sub(over);
                    survivors.push_if(within, index as u32);
                    least_excess = least_excess.min(excess);
                }
            },
        );
        match least_excess.checked_add(over) {
            Some(least) => least.min(COST_OVERFLOW.into()) as Cost,
            None => Cost::MAX,
        }
    }

    /// Appends the survivors to `below`, which has room. The links of the batch's nodes begin at
    /// `first_place` in the path tree.
    #[inline(always)]
    pub fn add_children(
        &self,
        nodes: &[Node<S, H::Memo>],
        first_place: u32,
        below: &mut Vec<Node<S, H::Memo>>,
    ) {
        let (space, heuristic, candidates) = (self.space, self.heuristic, &self.candidates[..]);
        let probes = &self.probes[..candidates.len()];
        append(
            below,
            #[inline(always)]
            |children| {
                for &index in &self.survivors {
                    let Candidate { parent, history, step } = candidates[index as usize];
                    let from = &nodes[parent as usize];
                    let state = space.apply(&from.state, step);
                    let link = Link { parent: first_place + parent, step: Some(step) };
                    let cost = from.cost + space.cost(&from.state, step);
                    // The memo is changed where it will stay: a copy straight after would stall.
                    let child = || Node { state, memo: from.memo, cost, history, link };
                    if let Some(child) = children.push_with(child) {
                        heuristic.advance(&mut child.memo, &probes[index as usize]);
                    }
                }
            },
        );
    }
}
