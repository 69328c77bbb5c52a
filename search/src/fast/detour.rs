//! Shortest paths in a part of a space: between two states, or close to a known solution.

use rustc_hash::FxHashMap;
use slidewise_algorithms::storage::map::BoundedMap;
use slidewise_algorithms::storage::vec::BoundedVec;
use slidewise_algorithms::{
    Bidirectional, BidirectionalBfs, Monitor, Solver, StateSpace, StopReason, UnitCost,
};

/// The shortest way between two states, of which one can be reached from the other.
pub(crate) fn between<S: Bidirectional>(
    space: &S,
    [from, to]: [&S::State; 2],
    monitor: &Monitor,
) -> Result<Vec<S::Move>, StopReason> {
    Subspace { space, only: None, end: Some(space.key(to)) }.shortest(from, monitor)
}

/// The shortest solution among the `states` that are nearest to those of a known one: plan
/// neighbourhood graph search (Nakhost and Müller, 2010).
#[inline(never)]
pub(super) fn near<S: Bidirectional>(
    space: &S,
    start: &S::State,
    (solution, states): (&[S::Move], usize),
    monitor: &Monitor,
) -> Result<Vec<S::Move>, StopReason> {
    let mut nearby = BoundedMap::new(space.key_heap_bytes(), monitor)?;
    let mut queue = BoundedVec::new(space.key_heap_bytes(), monitor)?;
    let mut add = |state: &S::State, queue: &mut BoundedVec<S::Key>| {
        let is_new = nearby.with_room()?.insert(space.key(state), ()).is_none();
        if is_new { queue.try_push(space.key(state)) } else { Ok(()) }
    };
    let mut state = start.clone();
    add(&state, &mut queue)?;
    for &step in solution {
        state = space.apply(&state, step);
        add(&state, &mut queue)?;
    }
    let (mut meter, mut moves, mut next) = (monitor.meter(), Vec::new(), 0);
    while next < queue.len() && queue.len() < states {
        let state = space.state(&queue[next]);
        moves.clear();
        space.moves(&state, |step| moves.push(step));
        meter.count(1, moves.len())?;
        for (tried, &step) in moves.iter().enumerate() {
            if tried % 1024 == 1023 {
                monitor.check()?;
            }
            add(&space.apply(&state, step), &mut queue)?;
        }
        next += 1;
    }
    drop((meter, queue));
    monitor.record_states(nearby.map.len());
    Subspace { space, only: Some(&nearby.map), end: None }.shortest(start, monitor)
}

/// A space with fewer states, or with another goal.
struct Subspace<'a, S: StateSpace> {
    space: &'a S,
    only: Option<&'a FxHashMap<S::Key, ()>>,
    end: Option<S::Key>,
}

impl<S: Bidirectional> Subspace<'_, S> {
    /// Runs bidirectional search. A path must be known to exist.
    fn shortest(&self, start: &S::State, monitor: &Monitor) -> Result<Vec<S::Move>, StopReason> {
        let found = BidirectionalBfs::new().search(self, start, monitor)?;
        Ok(found.expect("the known path lies in the part").moves)
    }

    fn holds(&self, state: &S::State) -> bool {
        self.only.is_none_or(|only| only.contains_key(&self.space.key(state)))
    }
}

impl<S: Bidirectional> StateSpace for Subspace<'_, S> {
    type State = S::State;
    type Key = S::Key;
    type Move = S::Move;

    const REVERSIBLE: bool = S::REVERSIBLE;

    fn moves(&self, state: &S::State, mut visit: impl FnMut(S::Move)) {
        self.space.moves(state, |step| {
            if self.holds(&self.space.apply(state, step)) {
                visit(step);
            }
        });
    }

    fn apply(&self, state: &S::State, step: S::Move) -> S::State {
        self.space.apply(state, step)
    }

    fn is_goal(&self, state: &S::State) -> bool {
        self.end.as_ref().map_or_else(|| self.space.is_goal(state), |end| *end == self.key(state))
    }

    fn key(&self, state: &S::State) -> S::Key {
        self.space.key(state)
    }

    fn state(&self, key: &S::Key) -> S::State {
        self.space.state(key)
    }

    fn key_heap_bytes(&self) -> usize {
        self.space.key_heap_bytes()
    }
}

impl<S: Bidirectional> UnitCost for Subspace<'_, S> {}

impl<S: Bidirectional> Bidirectional for Subspace<'_, S> {
    fn predecessors(&self, state: &S::State, mut visit: impl FnMut(S::State)) {
        self.space.predecessors(state, |before| {
            if self.holds(&before) {
                visit(before);
            }
        });
    }

    fn goals(&self, _limit: usize) -> Option<Vec<S::State>> {
        self.end.as_ref().map(|end| vec![self.space.state(end)])
    }
}
