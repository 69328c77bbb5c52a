//! Expanding a node of A*, with its cache misses overlapped and its estimates updated move by move.

use super::tree::{Node, SearchTree};
use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::{Meter, Monitor};
use crate::contracts::outcome::StopReason;
use crate::contracts::space::{Cost, StateSpace};
use crate::shared::graph::{Forward, trace};
use crate::storage::closed::nodes::Lookup;
use crate::storage::vec::BoundedVec;

/// The most successors that are held at once.
const BATCH: usize = 32;

pub struct Expander<'a, S: StateSpace, H> {
    space: &'a S,
    heuristic: &'a H,
    monitor: &'a Monitor,
    meter: Meter<'a>,
    steps: BoundedVec<S::Move>,
    children: Vec<(S::Move, Lookup<S::Key>)>,
}

impl<'a, S: StateSpace, H: Heuristic<S>> Expander<'a, S, H> {
    pub fn new(space: &'a S, heuristic: &'a H, monitor: &'a Monitor) -> Result<Self, StopReason> {
        let (meter, steps) = (monitor.meter(), BoundedVec::new(0, monitor)?);
        Ok(Self { space, heuristic, monitor, meter, steps, children: Vec::new() })
    }

    /// Opens each successor that is new, or cheaper to reach than before, at the priority `f`.
    #[inline(always)]
    pub fn open_successors(
        &mut self,
        tree: &mut SearchTree<S::Key, H::Memo>,
        node: &Node<H::Memo>,
        state: &S::State,
        f: impl Fn(Cost, &H::Memo) -> u64,
    ) -> Result<(), StopReason> {
        let Self { space, heuristic, steps, children, .. } = self;
        if self.monitor.is_tracing() {
            trace(&Forward(*space, *heuristic), tree.key(node.id), node.g, self.monitor)?;
        }
        steps.truncate(0);
        space.moves(state, |step| steps.push(step));
        steps.check()?;
        for batch in steps.chunks(BATCH) {
            // All the memory reads of a batch are started before the first is waited for.
            let parent = tree.key(node.parent);
            for &step in batch {
                let key = space.key(&space.apply(state, step));
                if key != *parent {
                    children.push((step, tree.nodes.look_up(key)));
                }
            }
            if tree.opens_in_move_order() {
                children.reverse();
            }
            while let Some((step, lookup)) = children.pop() {
                if let Some((id, g)) = tree.relax(node, lookup, space.cost(state, step))? {
                    let mut memo = node.memo;
                    heuristic.advance(&mut memo, &heuristic.probe(space, state, &node.memo, step));
                    tree.push(id, g, memo, f(g, &memo))?;
                }
                if steps.len() > 2 * BATCH {
                    self.monitor.check()?;
                }
            }
        }
        self.meter.count(1, steps.len())
    }
}
