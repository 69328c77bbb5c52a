//! Testing a heuristic against true distances: at one state, and in the whole of a small space.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use slidewise_algorithms::{Cost, Heuristic, Limits, Monitor, StateSpace, StopReason};

/// What [`check_heuristic`] found in a whole space, or a [survey](crate::HeuristicSurvey) in a sample.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeuristicCheck<State> {
    /// The states that were checked.
    pub states: usize,
    /// The states whose estimate is above their distance from the goal.
    pub overestimates: usize,
    /// The `state` whose `estimate` exceeds its `distance` most; of several, the nearest to the
    /// goal.
    pub worst: Option<Overestimate<State>>,
    /// The overestimate that is nearest to the goal.
    pub smallest: Option<Overestimate<State>>,
    /// From [`check_heuristic`], the inconsistent move nearest to the goal, as the state before it
    /// and the state after it, each with its estimate.
    pub inconsistency: Option<[(State, Cost); 2]>,
    /// The moves out of the states.
    pub moves: usize,
    /// Those over which the estimate falls by more than their cost.
    pub inconsistent_moves: usize,
    /// Those after which the updated estimate differs from one made afresh.
    pub faulty_updates: usize,
    /// The sum of the estimates over that of the distances, for states that can reach a goal. A
    /// perfect heuristic has 1, and so has any where all those states are goals.
    pub accuracy: f64,
    /// Those two sums.
    sums: (f64, f64),
}

/// A state that proves a heuristic inadmissible.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overestimate<State> {
    /// The state.
    pub state: State,
    /// What the heuristic says.
    pub estimate: Cost,
    /// What the cheapest way to a goal costs.
    pub distance: Cost,
}

impl<State> HeuristicCheck<State> {
    /// Whether it never overestimates and updates itself correctly, so that A* and IDA* find
    /// cheapest solutions with it in this space.
    pub fn is_admissible(&self) -> bool {
        self.overestimates == 0 && self.faulty_updates == 0
    }

    /// Whether it is also consistent, so that A* expands no state twice.
    pub fn is_consistent(&self) -> bool {
        self.is_admissible() && self.inconsistent_moves == 0
    }

    pub(super) fn add_moves(&mut self, reading: &Reading) {
        self.moves += reading.moves;
        self.inconsistent_moves += reading.inconsistent_moves;
        self.faulty_updates += reading.faulty_updates;
    }

    /// Adds a state, which has no distance if it cannot reach a goal.
    pub(super) fn add_state(
        &mut self,
        estimate: Cost,
        distance: Option<u64>,
        state: impl Fn() -> State,
    ) {
        self.states += 1;
        let Some(distance) = distance else { return };
        self.sums = (self.sums.0 + f64::from(estimate), self.sums.1 + distance as f64);
        self.accuracy = if self.sums.1 > 0.0 { self.sums.0 / self.sums.1 } else { 1.0 };
        if u64::from(estimate) > distance {
            let (distance, rank) = (distance as Cost, |h, distance| (h - distance, Reverse(h)));
            self.overestimates += 1;
            let found = || Overestimate { state: state(), estimate, distance };
            self.worst.take_if(|old| rank(estimate, distance) > rank(old.estimate, old.distance));
            self.smallest.take_if(|smallest| distance < smallest.distance);
            self.worst.get_or_insert_with(found);
            self.smallest.get_or_insert_with(found);
        }
    }
}

impl<State> Default for HeuristicCheck<State> {
    fn default() -> Self {
        Self {
            states: 0,
            overestimates: 0,
            worst: None,
            smallest: None,
            inconsistency: None,
            moves: 0,
            inconsistent_moves: 0,
            faulty_updates: 0,
            accuracy: 1.0,
            sums: (0.0, 0.0),
        }
    }
}

/// What a heuristic says of one state, and of the moves out of it.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) estimate: Cost,
    moves: usize,
    inconsistent_moves: usize,
    faulty_updates: usize,
}

impl Reading {
    pub(super) fn of<S: StateSpace>(
        space: &S,
        state: &S::State,
        heuristic: &impl Heuristic<S>,
    ) -> Self {
        let memo = heuristic.evaluate(space, state);
        let mut reading = Self { estimate: heuristic.bound(&memo), ..Self::default() };
        space.moves(state, |step| {
            let fresh = heuristic.estimate(space, &space.apply(state, step));
            let (probe, mut advanced) = (heuristic.probe(space, state, &memo, step), memo);
            heuristic.advance(&mut advanced, &probe);
            let updated = [heuristic.bound_after(&memo, &probe), heuristic.bound(&advanced)];
            let fall = reading.estimate.saturating_sub(fresh);
            reading.moves += 1;
            reading.inconsistent_moves += usize::from(fall > space.cost(state, step));
            reading.faulty_updates += usize::from(updated != [fresh; 2]);
        });
        reading
    }
}

struct Edge {
    to: u32,
    from: u32,
    cost: Cost,
}

/// Compares a heuristic with the true distance of every state that can be reached from `start`.
///
/// Moves may have costs and need not be reversible. Of states that share a key, one is checked.
/// It holds the whole space, and fails only by reaching one of the `limits`.
///
/// ```
/// use slidewise_core::{Goal, TilePuzzle};
/// use slidewise_search::{Limits, Manhattan, TileSpace, check_heuristic};
///
/// let puzzle = TilePuzzle::new("4 1 2/5 0 3".parse()?, &Goal::Last)?;
/// let (space, start) = TileSpace::<u64>::new(&puzzle).unwrap();
/// let check = check_heuristic(&space, &start, &Manhattan, &Limits::new())?;
/// assert_eq!(check.states, 360);
/// assert!(check.is_consistent());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_heuristic<S: StateSpace>(
    space: &S,
    start: &S::State,
    heuristic: &impl Heuristic<S>,
    limits: &Limits,
) -> Result<HeuristicCheck<S::State>, StopReason> {
    check_showing((space, start), heuristic, limits, |key| space.state(key))
}

/// The same, with counterexamples in the form that `show` gives their keys.
pub(super) fn check_showing<S: StateSpace, T>(
    (space, start): (&S, &S::State),
    heuristic: &impl Heuristic<S>,
    limits: &Limits,
    show: impl Fn(&S::Key) -> T,
) -> Result<HeuristicCheck<T>, StopReason> {
    // A list that doubles holds up to three times its items while it moves, and a map a bit more.
    let state_bytes = 7 * (size_of::<S::Key>() + 8) + 2 * space.key_heap_bytes();
    let edge_bytes = 3 * (size_of::<Edge>() + size_of::<(u64, u32)>());
    let monitor = Monitor::new(limits);
    let (mut meter, mut memory) = (monitor.meter(), monitor.reserve(0)?);

    let mut keys = vec![space.key(start)];
    let mut numbers = FxHashMap::from_iter([(space.key(start), 0)]);
    let (mut estimates, mut goals, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    let (mut steps, mut check) = (Vec::new(), HeuristicCheck::default());
    while let Some(state) = keys.get(estimates.len()).map(|key| space.state(key)) {
        let (from, reading) = (estimates.len() as u32, Reading::of(space, &state, heuristic));
        estimates.push(reading.estimate);
        check.add_moves(&reading);
        goals.extend(space.is_goal(&state).then_some(from));
        space.moves(&state, |step| steps.push(step));
        meter.count(1, steps.len())?;
        let most_states = u32::try_from(keys.len() + steps.len()).or(Err(StopReason::Memory))?;
        let bytes = (most_states as usize).saturating_mul(state_bytes);
        memory.resize(bytes.saturating_add((edges.len() + steps.len()) * edge_bytes))?;
        for step in steps.drain(..) {
            let next = space.apply(&state, step);
            let to = *numbers.entry(space.key(&next)).or_insert_with_key(|key| {
                keys.push(key.clone());
                keys.len() as u32 - 1
            });
            edges.push(Edge { to, from, cost: space.cost(&state, step) });
        }
    }

    let distances = distances(keys.len(), &goals, &mut edges, &monitor)?;
    let end = |at: u32| (show(&keys[at as usize]), estimates[at as usize]);
    let fall = |e: &Edge| estimates[e.from as usize].saturating_sub(estimates[e.to as usize]);
    let steep = edges.iter().filter(|edge| fall(edge) > edge.cost);
    let place = |e: &&Edge| (distances[e.from as usize].unwrap_or(u64::MAX), e.from, e.to);
    check.inconsistency = steep.min_by_key(place).map(|edge| [edge.from, edge.to].map(end));
    for ((key, estimate), distance) in keys.iter().zip(estimates).zip(distances) {
        check.add_state(estimate, distance, || show(key));
    }
    Ok(check)
}

/// Dijkstra's algorithm, backwards from the goals.
fn distances(
    states: usize,
    goals: &[u32],
    edges: &mut [Edge],
    monitor: &Monitor,
) -> Result<Vec<Option<u64>>, StopReason> {
    edges.sort_unstable_by_key(|edge| edge.to);
    let mut distances = vec![None; states];
    let mut waiting: BinaryHeap<_> = goals.iter().map(|&goal| Reverse((0, goal))).collect();
    while let Some(Reverse((distance, at))) = waiting.pop() {
        if distances[at as usize].is_some() {
            continue;
        }
        if at.is_multiple_of(4096) {
            monitor.check()?;
        }
        distances[at as usize] = Some(distance);
        let arrivals = edges[edges.partition_point(|edge| edge.to < at)..].iter();
        for edge in arrivals.take_while(|edge| edge.to == at) {
            if distances[edge.from as usize].is_none() {
                waiting.push(Reverse((distance + u64::from(edge.cost), edge.from)));
            }
        }
    }
    Ok(distances)
}
