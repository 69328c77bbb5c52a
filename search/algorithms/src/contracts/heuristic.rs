//! Lower bounds on the distance to the goal.

use super::space::{Cost, StateSpace};
use super::stack::NodeStack;

/// A lower bound on the cost from a state to the nearest goal, kept up to date move by move.
///
/// It must never overestimate, so it is 0 at every goal; it need not be consistent.
/// Any `Fn(&State) -> Cost` is a heuristic.
///
/// An update has three stages, so that a search can start the memory reads for many moves before
/// it waits for one: [`probe`](Self::probe), [`bound_after`](Self::bound_after), and for the few
/// moves that survive, [`advance`](Self::advance).
pub trait Heuristic<S: StateSpace>: Sync {
    /// What is remembered about a state to make updates cheap.
    type Memo: Copy + Send + Sync;
    /// The part of a memo that one move changes.
    type Probe: Copy;

    /// Computes the memo of a state from scratch.
    fn evaluate(&self, space: &S, state: &S::State) -> Self::Memo;

    /// The bound of the state that has this memo.
    fn bound(&self, memo: &Self::Memo) -> Cost;

    /// Begins the update for a move from `state`, without waiting for memory.
    fn probe(&self, space: &S, state: &S::State, memo: &Self::Memo, step: S::Move) -> Self::Probe;

    /// Changes a memo into the one after the probed move.
    fn advance(&self, memo: &mut Self::Memo, probe: &Self::Probe);

    /// The bound after the probed move.
    #[inline(always)]
    fn bound_after(&self, memo: &Self::Memo, probe: &Self::Probe) -> Cost {
        let mut memo = *memo;
        self.advance(&mut memo, probe);
        self.bound(&memo)
    }

    /// The bound of a state, from scratch.
    fn estimate(&self, space: &S, state: &S::State) -> Cost {
        self.bound(&self.evaluate(space, state))
    }

    /// How many nodes IDA* expands at once, after `work` expansions in this iteration and the last.
    /// A batch does some work beyond the first goal, so it widens only as work is done.
    #[doc(hidden)]
    fn batch_width(&self, work: u64) -> usize {
        (1 + work / 128).min(32) as usize
    }

    /// A faster way to keep and expand the nodes below `start`, whose memo is given.
    #[doc(hidden)]
    fn stack<'a>(
        &'a self,
        _space: &'a S,
        _start: &S::State,
        _memo: &Self::Memo,
    ) -> Option<Box<dyn NodeStack<S::Move> + 'a>> {
        None
    }
}

/// The items of a [`Heuristic`] whose memo and probe are simply the bound.
#[doc(hidden)]
#[macro_export]
macro_rules! memo_is_the_bound {
    () => {
        type Memo = Cost;
        type Probe = Cost;

        #[inline(always)]
        fn bound(&self, memo: &Cost) -> Cost {
            *memo
        }

        #[inline(always)]
        fn advance(&self, memo: &mut Cost, probe: &Cost) {
            *memo = *probe;
        }
    };
}
pub use memo_is_the_bound;

impl<S: StateSpace, F: Fn(&S::State) -> Cost + Sync> Heuristic<S> for F {
    memo_is_the_bound!();

    #[inline(always)]
    fn evaluate(&self, _: &S, state: &S::State) -> Cost {
        self(state)
    }

    #[inline(always)]
    fn probe(&self, space: &S, state: &S::State, _: &Cost, step: S::Move) -> Cost {
        self(&space.apply(state, step))
    }
}

/// A heuristic from a function of the space and a state, computed afresh for each state.
///
/// A function of the state alone is a [`Heuristic`] as it is.
///
/// ```
/// use slidewise_algorithms::{AStar, Limits, Solver, StateSpace, heuristic_fn, example::Doubling};
///
/// let solver = AStar::new(heuristic_fn(|space: &Doubling, number| u32::from(!space.is_goal(number))));
/// assert_eq!(solver.solve(&Doubling, &1, &Limits::new()).length(), Some(8));
/// ```
pub fn heuristic_fn<S, F>(estimate: F) -> impl Heuristic<S> + Clone
where
    S: StateSpace,
    F: Fn(&S, &S::State) -> Cost + Clone + Sync,
{
    FromFn(estimate)
}

#[derive(Clone)]
struct FromFn<F>(F);

impl<S: StateSpace, F: Fn(&S, &S::State) -> Cost + Sync> Heuristic<S> for FromFn<F> {
    memo_is_the_bound!();

    fn evaluate(&self, space: &S, state: &S::State) -> Cost {
        self.0(space, state)
    }

    fn probe(&self, space: &S, state: &S::State, _: &Cost, step: S::Move) -> Cost {
        self.0(space, &space.apply(state, step))
    }
}

/// The bound 0, which turns A* into Dijkstra's algorithm and IDA* into iterative deepening.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoHeuristic;

impl<S: StateSpace> Heuristic<S> for NoHeuristic {
    type Memo = ();
    type Probe = ();

    fn evaluate(&self, _: &S, _: &S::State) {}

    fn bound(&self, (): &()) -> Cost {
        0
    }

    fn probe(&self, _: &S, _: &S::State, (): &(), _: S::Move) {}

    fn advance(&self, (): &mut (), (): &()) {}
}

/// A lower bound on the cost from the start to a state, which guides a search from the goal.
///
/// It must never overestimate, and states that share a key must get the same bound. Any
/// `Fn(&start, &state) -> Cost` is one, and so are [`NoHeuristic`] and the tile heuristics.
pub trait TowardStart<S: StateSpace>: Sync {
    /// The bound for each state, given the start.
    fn toward<'a>(
        &'a self,
        space: &'a S,
        start: &'a S::State,
    ) -> impl Fn(&S::State) -> Cost + Sync + 'a;
}

impl<S: StateSpace, F: Fn(&S::State, &S::State) -> Cost + Sync> TowardStart<S> for F {
    fn toward<'a>(
        &'a self,
        _: &'a S,
        start: &'a S::State,
    ) -> impl Fn(&S::State) -> Cost + Sync + 'a {
        move |state| self(start, state)
    }
}

impl<S: StateSpace> TowardStart<S> for NoHeuristic {
    fn toward<'a>(&'a self, _: &'a S, _: &'a S::State) -> impl Fn(&S::State) -> Cost + Sync + 'a {
        |_| 0
    }
}

/// A heuristic behind a virtual call. Searches are compiled once for all such heuristics together,
/// which suits those that are too weak or too slow for the call to matter.
pub struct Virtual<'a, S>(pub &'a AnyHeuristic<'a, S>);

pub type AnyHeuristic<'a, S> = dyn Heuristic<S, Memo = Cost, Probe = Cost> + 'a;

impl<S: StateSpace> Heuristic<S> for Virtual<'_, S> {
    memo_is_the_bound!();

    fn evaluate(&self, space: &S, state: &S::State) -> Cost {
        self.0.evaluate(space, state)
    }

    #[inline(always)]
    fn probe(&self, space: &S, state: &S::State, memo: &Cost, step: S::Move) -> Cost {
        self.0.probe(space, state, memo, step)
    }
}
