//! The bounded depth-first search, a batch of nodes at a time.
//!
//! The open nodes are kept in move order. A plain depth-first search replaces the first of them by
//! its children; this one replaces the first few, whatever their depths. A goal is reported only
//! when it is the first open node, so both searches meet the goals in the same order.

use std::ops::{ControlFlow, Range};

use super::batch::{Candidate, Stages};
use super::duplicates::{Duplicates, Visit};
use super::node::Node;
use super::schedule::Findings;
use crate::contracts::heuristic::Heuristic;
use crate::contracts::memory::Reservation;
use crate::contracts::monitor::{Meter, Monitor};
use crate::contracts::outcome::StopReason;
use crate::contracts::space::{Cost, StateSpace};
use crate::platform::cpu::with_best_instructions;
use crate::shared::graph::{Forward, trace};
use crate::storage::path_tree::{Link, PathTree};

/// A callback that receives the number of a root, and the moves from it to a goal.
pub type OnGoal<'a, Move> = dyn FnMut(usize, Vec<Move>) -> ControlFlow<()> + 'a;

/// One thread's search state.
pub struct DepthFirst<'a, S: StateSpace, H: Heuristic<S>> {
    pub space: &'a S,
    pub heuristic: &'a H,
    pub monitor: &'a Monitor,
    pub duplicates: Duplicates<S::Key>,
    /// The first nodes that wait.
    pub front: Vec<Node<S, H::Memo>>,
    /// The other nodes that wait, with the next in move order on top.
    later: Vec<Node<S, H::Memo>>,
    children: Vec<Node<S, H::Memo>>,
    pub paths: PathTree<S::Move>,
    /// The key of each link of `paths`, if the search looks for cycles.
    path_keys: Vec<S::Key>,
    stages: Stages<'a, S, H>,
    bound: Cost,
    /// The least cost plus heuristic that was over the bound, or `Cost::MAX`.
    pub next_bound: Cost,
    /// Expansions since [`begin`](Self::begin).
    pub expanded: u64,
    earlier_work: u64,
    pub most_waiting: usize,
    pub meter: Meter<'a>,
    pub memory: Reservation,
}

impl<'a, S: StateSpace, H: Heuristic<S>> DepthFirst<'a, S, H> {
    /// Searches everything below the roots that is within the bound, and says whether it got to
    /// the end. `give_up` is asked after each batch, with the expansions so far.
    pub fn run(
        &mut self,
        give_up: &dyn Fn(u64) -> bool,
        on_goal: &mut OnGoal<'_, S::Move>,
    ) -> Result<bool, StopReason> {
        while !give_up(self.expanded) {
            self.fill_front()?;
            match self.first_goal() {
                None if self.front.is_empty() => return Ok(true),
                None => {}
                Some(0) => {
                    let (root, moves) = self.paths.path_to(self.front.remove(0).link);
                    match on_goal(root, moves) {
                        ControlFlow::Break(()) => break,
                        ControlFlow::Continue(()) => continue,
                    }
                }
                Some(goal) => self.put_off(goal)?,
            }
            self.expand(0..self.front.len())?;
            self.descend();
            if self.paths.is_worth_compacting() {
                self.forget_dead_ends();
            }
        }
        Ok(false)
    }

    /// [`run`](Self::run) up to the first solution. `None` means that it gave up.
    pub fn first_solution(
        &mut self,
        give_up: &dyn Fn(u64) -> bool,
        moves_to_root: &dyn Fn(usize) -> Vec<S::Move>,
    ) -> Result<Option<Findings<S::Move>>, StopReason> {
        let mut solution = None;
        let complete = self.run(give_up, &mut |root, moves| {
            solution = Some([moves_to_root(root), moves].concat());
            ControlFlow::Break(())
        })?;
        let Self { next_bound, expanded, .. } = *self;
        Ok((complete || solution.is_some()).then_some(Findings { solution, next_bound, expanded }))
    }

    pub fn new(
        space: &'a S,
        heuristic: &'a H,
        monitor: &'a Monitor,
        duplicates: Duplicates<S::Key>,
    ) -> Result<Self, StopReason> {
        Ok(Self {
            space,
            heuristic,
            monitor,
            duplicates,
            front: Vec::new(),
            later: Vec::new(),
            children: Vec::new(),
            paths: PathTree::default(),
            path_keys: Vec::new(),
            stages: Stages::new(space, heuristic),
            bound: 0,
            next_bound: Cost::MAX,
            expanded: 0,
            earlier_work: 0,
            most_waiting: 0,
            meter: monitor.meter(),
            memory: monitor.reserve(0)?,
        })
    }

    /// Starts anew from `roots`. `earlier_work` is the size of the previous iteration.
    pub fn begin(
        &mut self,
        bound: Cost,
        earlier_work: u64,
        roots: &[Node<S, H::Memo>],
    ) -> Result<(), StopReason> {
        (self.bound, self.next_bound) = (bound, Cost::MAX);
        (self.earlier_work, self.expanded) = (earlier_work, 0);
        for nodes in [&mut self.front, &mut self.later, &mut self.children] {
            nodes.clear();
        }
        self.paths.clear();
        self.path_keys.clear();
        self.memory.make_room(&mut self.front, roots.len(), self.space.key_heap_bytes())?;
        self.front
            .extend(roots.iter().zip(0..).map(|(root, number)| root.linked(Link::root(number))));
        Ok(())
    }

    /// Splits the front into at least `wanted` subtrees of like size, if there are as many. The
    /// nodes furthest below the bound have the largest subtrees, so they are expanded first.
    pub fn spread(&mut self, wanted: usize) -> Result<(), StopReason> {
        let (space, heuristic) = (self.space, self.heuristic);
        let total = |node: &Node<S, H::Memo>| {
            (!space.is_goal(&node.state)).then(|| node.cost + heuristic.bound(&node.memo))
        };
        while self.front.len() < wanted
            && let Some(least) = self.front.iter().filter_map(total).min()
        {
            for index in 0..self.front.len() {
                if total(&self.front[index]) == Some(least) {
                    self.expand(index..index + 1)?;
                } else {
                    self.memory.make_room(&mut self.children, 1, space.key_heap_bytes())?;
                    self.children.push(self.front[index].linked(self.front[index].link));
                }
            }
            self.descend();
        }
        Ok(())
    }

    fn forget_dead_ends(&mut self) {
        let waiting = self.front.iter_mut().chain(&mut self.later);
        let kept = self.paths.compact(waiting.filter_map(|node| node.link.parent_mut()).collect());
        if !self.path_keys.is_empty() {
            kept.iter().enumerate().for_each(|(new, &old)| self.path_keys.swap(new, old));
            self.path_keys.truncate(kept.len());
        }
    }

    fn first_goal(&self) -> Option<usize> {
        self.front.iter().position(|node| self.space.is_goal(&node.state))
    }

    /// Brings the front to the width of a batch.
    fn fill_front(&mut self) -> Result<(), StopReason> {
        let width = self.heuristic.batch_width(self.earlier_work + self.expanded);
        let width = if self.monitor.is_textbook() { 1 } else { width };
        if self.front.len() > width {
            return self.put_off(width);
        }
        if self.front.len() < width {
            let more = (width - self.front.len()).min(self.later.len());
            self.memory.make_room(&mut self.front, more, self.space.key_heap_bytes())?;
            self.front.extend(self.later.drain(self.later.len() - more..).rev());
        }
        Ok(())
    }

    /// Takes the nodes from `first` on out of the front.
    fn put_off(&mut self, first: usize) -> Result<(), StopReason> {
        self.memory.make_room(
            &mut self.later,
            self.front.len() - first,
            self.space.key_heap_bytes(),
        )?;
        self.later.extend(self.front.drain(first..).rev());
        Ok(())
    }

    /// Replaces the front, which has been expanded, by its children.
    fn descend(&mut self) {
        std::mem::swap(&mut self.front, &mut self.children);
        self.children.clear();
        self.most_waiting = self.most_waiting.max(self.front.len() + self.later.len());
    }

    /// Adds the children of part of the front that are within the bound.
    #[inline(never)]
    fn expand(&mut self, batch: Range<usize>) -> Result<(), StopReason> {
        if matches!(self.duplicates, Duplicates::Table(_)) {
            // Move pruning is unsound beside a transposition table, which may cut off the path that
            // a pruned move relies on. So it is turned off.
            for node in &mut self.front[batch.clone()] {
                node.history = self.space.empty_history(&node.state);
            }
        }
        if self.monitor.is_tracing() {
            for node in &self.front[batch.clone()] {
                trace(
                    &Forward(self.space, self.heuristic),
                    &self.space.key(&node.state),
                    node.cost,
                    self.monitor,
                )?;
            }
        }
        let generated = with_best_instructions(
            #[inline(always)]
            || {
                let (nodes, first_place) = (&self.front[batch.clone()], self.paths.links.len());
                self.memory.make_room(&mut self.paths.links, nodes.len(), 0)?;
                self.paths.links.extend(nodes.iter().map(|node| node.link));
                self.stages.list_moves(nodes, &mut self.memory)?;
                let generated = self.stages.candidates.len();
                if !matches!(self.duplicates, Duplicates::Pruned) {
                    self.drop_duplicates(batch.clone(), first_place)?;
                }
                let nodes = &self.front[batch.clone()];
                self.stages.start_lookups(nodes, self.monitor)?;
                self.next_bound = self.next_bound.min(self.stages.apply_bound(nodes, self.bound));
                let survivors = self.stages.survivors.len();
                self.memory.make_room(
                    &mut self.children,
                    survivors,
                    self.space.key_heap_bytes(),
                )?;
                self.stages.add_children(nodes, first_place as u32, &mut self.children);
                Ok(generated)
            },
        )?;
        self.expanded += batch.len() as u64;
        self.meter.count(batch.len(), generated)
    }

    #[inline(never)]
    fn drop_duplicates(
        &mut self,
        batch: Range<usize>,
        first_place: usize,
    ) -> Result<(), StopReason> {
        let (space, nodes, bound) = (self.space, &self.front[batch], self.bound);
        self.memory.make_room(&mut self.path_keys, nodes.len(), space.key_heap_bytes())?;
        self.path_keys.extend(nodes.iter().map(|node| space.key(&node.state)));
        let (mut tried, mut going_on) = (0, Ok(()));
        self.stages.candidates.retain(|&Candidate { parent, step, .. }| {
            tried += 1;
            if tried % 1024 == 0 {
                going_on = self.monitor.check();
            }
            if going_on.is_err() {
                return false;
            }
            let Node { state, cost, .. } = &nodes[parent as usize];
            let key = space.key(&space.apply(state, step));
            let visit = Visit { cost: cost.saturating_add(space.cost(state, step)), bound };
            let recorded = match &mut self.duplicates {
                Duplicates::Table(table) => table.visit(key, visit, self.monitor),
                Duplicates::OnPath | Duplicates::Pruned => Err(key),
            };
            recorded.unwrap_or_else(|key| {
                let mut path = self.paths.ancestry(first_place + parent as usize);
                path.all(|place| self.path_keys[place] != key)
            })
        });
        going_on
    }
}

impl<S: StateSpace, H: Heuristic<S>> Drop for DepthFirst<'_, S, H> {
    fn drop(&mut self) {
        let remembered = match &self.duplicates {
            Duplicates::Table(table) => table.len(),
            _ => 0,
        };
        self.monitor.record_states(self.most_waiting + remembered);
    }
}
