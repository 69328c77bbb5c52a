//! Searching subtrees up to the first solution, with the heuristic's SIMD node stack if it has one.

use std::hash::{Hash, Hasher};

use super::depth_first::DepthFirst;
use super::duplicates::{Duplicates, Transpositions};
use super::node::Node;
use super::schedule::{EXHAUSTED, Findings};
use super::sharing::Assignment;
use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::{Cost, StateSpace};
use crate::contracts::stack::{NodeStack, Root};

/// After an iteration of fewer expansions, setting a stack up would take longer than it saves.
const WORTH_A_STACK: u64 = 32;

/// One thread's search below a start. The loops around it are written against this trait, so they
/// are compiled once for each type of move, and not for each pair of space and heuristic.
pub trait SubtreeSearch<Move> {
    /// The root of the whole tree.
    fn whole_tree(&self) -> Vec<Root<Move>>;

    /// Searches up to the first solution. It calls `give_up` after each batch, with the expansions
    /// so far, and returns `None` once that says so.
    fn search(
        &mut self,
        assignment: &Assignment<Move>,
        give_up: &dyn Fn(u64) -> bool,
    ) -> Result<Option<Findings<Move>>, StopReason>;

    /// Expands the top of the tree until it has at least `wanted` subtrees, if there are as many.
    fn split(
        &mut self,
        bound: Cost,
        earlier_work: u64,
        wanted: usize,
    ) -> Result<Frontier<'_, Move>, StopReason>;
}

/// The roots of the subtrees that an iteration is split into, in move order.
pub struct Frontier<'a, Move> {
    pub len: usize,
    pub root: Box<dyn Fn(usize) -> Root<Move> + Sync + 'a>,
    /// A checkpoint knows its frontier by this hash.
    pub hash: Box<dyn Fn() -> u64 + 'a>,
    /// What the search above the roots found.
    pub top: Findings<Move>,
}

struct Searcher<'a, S: StateSpace, H: Heuristic<S>> {
    start: Node<S, H::Memo>,
    plain: DepthFirst<'a, S, H>,
    stack: Option<Box<dyn NodeStack<S::Move> + 'a>>,
}

/// The search below `start`, with a transposition table if `has_table` is set.
pub fn searcher<'a, S: StateSpace, H: Heuristic<S>>(
    space: &'a S,
    heuristic: &'a H,
    start: Node<S, H::Memo>,
    has_table: bool,
    monitor: &'a Monitor,
) -> Result<Box<dyn SubtreeSearch<S::Move> + 'a>, StopReason> {
    let duplicates = match has_table {
        true => Duplicates::Table(Transpositions::new(space.key_heap_bytes(), monitor)?),
        false => Duplicates::by_path::<S>(),
    };
    let plain = DepthFirst::new(space, heuristic, monitor, duplicates)?;
    Ok(Box::new(Searcher { start, plain, stack: None }))
}

impl<S: StateSpace, H: Heuristic<S>> SubtreeSearch<S::Move> for Searcher<'_, S, H> {
    fn whole_tree(&self) -> Vec<Root<S::Move>> {
        vec![(Vec::new(), self.start.history)]
    }

    fn search(
        &mut self,
        Assignment { bound, earlier_work, roots }: &Assignment<S::Move>,
        give_up: &dyn Fn(u64) -> bool,
    ) -> Result<Option<Findings<S::Move>>, StopReason> {
        let DepthFirst { space, heuristic, monitor, ref duplicates, .. } = self.plain;
        let is_simple = matches!(duplicates, Duplicates::Pruned) && !monitor.is_textbook();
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
            let nodes = heuristic.batch_width(earlier_work + expanded).min(waiting);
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

    fn split(
        &mut self,
        bound: Cost,
        earlier_work: u64,
        wanted: usize,
    ) -> Result<Frontier<'_, S::Move>, StopReason> {
        self.plain.begin(bound, earlier_work, std::slice::from_ref(&self.start))?;
        self.plain.spread(wanted)?;
        let DepthFirst { space, ref front, ref paths, next_bound, expanded, .. } = self.plain;
        let hash = move || {
            let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
            for node in front {
                (node.link.parent, node.history, space.key(&node.state)).hash(&mut hasher);
            }
            hasher.finish()
        };
        Ok(Frontier {
            len: front.len(),
            root: Box::new(|unit| (paths.path_to(front[unit].link).1, front[unit].history)),
            hash: Box::new(hash),
            top: Findings { solution: None, next_bound, expanded },
        })
    }
}

impl<S: StateSpace, H: Heuristic<S>> Searcher<'_, S, H> {
    /// The node at the end of a root's moves.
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
