//! Searching subtrees up to the first solution, on the heuristic's own stack if it has one.

use super::depth_first::{DepthFirst, batch_width};
use super::duplicates::Duplicates;
use super::node::Node;
use super::schedule::{EXHAUSTED, Findings};
use super::sharing::Assignment;
use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::StateSpace;
use crate::contracts::stack::{NodeStack, Root};

/// After an iteration of fewer expansions, setting a stack up would take longer than it saves.
const WORTH_A_STACK: u64 = 32;

/// One thread's means to search below a start.
pub struct Searcher<'a, S: StateSpace, H: Heuristic<S>> {
    pub start: Node<S, H::Memo>,
    pub plain: DepthFirst<'a, S, H>,
    stack: Option<Box<dyn NodeStack<S::Move> + 'a>>,
}

impl<'a, S: StateSpace, H: Heuristic<S>> Searcher<'a, S, H> {
    pub fn new(
        space: &'a S,
        heuristic: &'a H,
        start: Node<S, H::Memo>,
        monitor: &'a Monitor,
        duplicates: Duplicates<S::Key>,
    ) -> Result<Self, StopReason> {
        let plain = DepthFirst::new(space, heuristic, monitor, duplicates)?;
        Ok(Self { start, plain, stack: None })
    }

    /// The root of the whole tree.
    pub fn whole_tree(&self) -> Vec<Root<S::Move>> {
        vec![(Vec::new(), self.start.history)]
    }

    /// `give_up` is asked after each batch, with the expansions so far. `None` means that it did.
    pub fn search(
        &mut self,
        Assignment { bound, earlier_work, roots }: &Assignment<S::Move>,
        give_up: &dyn Fn(u64) -> bool,
    ) -> Result<Option<Findings<S::Move>>, StopReason> {
        let DepthFirst { space, heuristic, monitor, ref duplicates, .. } = self.plain;
        let is_simple = matches!(duplicates, Duplicates::Pruned) && !monitor.is_tracing();
        if self.stack.is_none() && is_simple && *earlier_work >= WORTH_A_STACK {
            self.stack = heuristic.stack(space, &self.start.state, &self.start.memo);
        }
        let Some(stack) = self.stack.as_mut().filter(|stack| *bound <= stack.reach()) else {
            let nodes: Vec<_> = roots.iter().map(|root| self.follow(root)).collect();
            self.plain.begin(*bound, *earlier_work, &nodes)?;
            return self.plain.first_solution(give_up, &|root| roots[root].0.clone());
        };
        let DepthFirst { meter, memory, most_waiting, .. } = &mut self.plain;
        let mut expanded = 0;
        stack.begin(*bound, roots, memory)?;
        while let waiting @ 1.. = stack.waiting() {
            if give_up(expanded) {
                return Ok(None);
            }
            let nodes = batch_width(earlier_work + expanded).min(waiting);
            (expanded, *most_waiting) = (expanded + nodes as u64, waiting.max(*most_waiting));
            meter.count(nodes, stack.expand(nodes, memory)?)?;
        }
        let solution = stack.goal().map(|(root, moves)| [&roots[root].0[..], &moves].concat());
        Ok(Some(Findings {
            solution,
            next_bound: stack.next_bound().unwrap_or(EXHAUSTED),
            expanded,
        }))
    }

    fn follow(&self, (moves, history): &Root<S::Move>) -> Node<S, H::Memo> {
        let DepthFirst { space, heuristic, .. } = self.plain;
        let mut node = Node { history: *history, ..self.start.linked(self.start.link) };
        for &step in moves {
            let probe = heuristic.probe(space, &node.state, &node.memo, step);
            heuristic.advance(&mut node.memo, &probe);
            node.cost += space.cost(&node.state, step);
            node.state = space.apply(&node.state, step);
        }
        node
    }
}
