//! A state space seen as a graph of keys, in one direction.
//!
//! This is the only part of a search that is compiled for each space. The rest is compiled for each
//! type of key, and makes one virtual call for a group of states.

use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{Solution, StopReason};
use crate::contracts::space::{Bidirectional, Cost, StateSpace};
use crate::platform::cpu::with_best_instructions;
use crate::shared::follow::follow;
use crate::storage::vec::BoundedVec;

/// The edges that a search follows.
pub trait Edges<K>: Sync {
    /// Appends the neighbours of each parent in turn. At a goal it stops, with the goal as the last
    /// child, and returns the index of its parent.
    fn expand(
        &self,
        parents: &[K],
        children: &mut BoundedVec<K>,
    ) -> Result<Option<usize>, StopReason>;

    /// See [`StateSpace::describe`].
    fn describe(&self, key: &K) -> String;

    fn are_backward(&self) -> bool;

    /// See [`StateSpace::REVERSIBLE`].
    fn are_reversible(&self) -> bool;

    /// See [`StateSpace::key_heap_bytes`].
    fn key_heap_bytes(&self) -> usize;
}

/// The moves of a space.
pub struct Successors<'a, S>(pub &'a S, pub &'a Monitor);

/// The moves of a space, backwards. They lead past goals.
pub struct Parents<'a, S>(pub &'a S, pub &'a Monitor);

impl<S: StateSpace> Edges<S::Key> for Successors<'_, S> {
    fn expand(
        &self,
        parents: &[S::Key],
        children: &mut BoundedVec<S::Key>,
    ) -> Result<Option<usize>, StopReason> {
        let space = self.0;
        with_best_instructions(
            #[inline(always)]
            || {
                for (index, parent) in parents.iter().enumerate() {
                    let state = space.state(parent);
                    let mut goal_end = usize::MAX;
                    space.moves(
                        &state,
                        #[inline(always)]
                        |step| {
                            let child = space.apply(&state, step);
                            children.push(space.key(&child));
                            if space.is_goal(&child) {
                                std::hint::cold_path();
                                goal_end = goal_end.min(children.len());
                            }
                        },
                    );
                    check(children, self.1)?;
                    if goal_end != usize::MAX {
                        children.truncate(goal_end);
                        return Ok(Some(index));
                    }
                }
                Ok(None)
            },
        )
    }

    fn describe(&self, key: &S::Key) -> String {
        self.0.describe(&self.0.state(key))
    }

    fn are_backward(&self) -> bool {
        false
    }

    fn are_reversible(&self) -> bool {
        S::REVERSIBLE
    }

    fn key_heap_bytes(&self) -> usize {
        self.0.key_heap_bytes()
    }
}

impl<S: Bidirectional> Edges<S::Key> for Parents<'_, S> {
    fn expand(
        &self,
        parents: &[S::Key],
        children: &mut BoundedVec<S::Key>,
    ) -> Result<Option<usize>, StopReason> {
        let space = self.0;
        with_best_instructions(
            #[inline(always)]
            || {
                for parent in parents {
                    space.predecessors(
                        &space.state(parent),
                        #[inline(always)]
                        |child| children.push(space.key(&child)),
                    );
                    check(children, self.1)?;
                }
                Ok(None)
            },
        )
    }

    fn describe(&self, key: &S::Key) -> String {
        self.0.describe(&self.0.state(key))
    }

    fn are_backward(&self) -> bool {
        true
    }

    fn are_reversible(&self) -> bool {
        S::REVERSIBLE
    }

    fn key_heap_bytes(&self) -> usize {
        self.0.key_heap_bytes()
    }
}

/// Fails if memory ran out. Where states have very many moves, it also looks at the clock.
#[inline(always)]
fn check<K>(children: &BoundedVec<K>, monitor: &Monitor) -> Result<(), StopReason> {
    children.check()?;
    if children.len() > 1 << 14 { monitor.check() } else { Ok(()) }
}

/// The moves along a shortest path of keys, the first of which is the start's.
pub fn replay<S: StateSpace>(
    space: &S,
    start: &S::State,
    path: &[S::Key],
) -> Solution<Vec<S::Move>> {
    Solution::optimal(follow(space, start, &path[1..]).0, (path.len() - 1) as Cost)
}
