//! Testing a heuristic against the true distance of every state of a small space.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use slidewise_algorithms::contracts::heuristic::Heuristic;
use slidewise_algorithms::contracts::limits::Limits;
use slidewise_algorithms::contracts::monitor::Monitor;
use slidewise_algorithms::contracts::outcome::StopReason;
use slidewise_algorithms::contracts::space::{Cost, StateSpace};

/// What [`check_heuristic`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeuristicCheck<State> {
    /// The states that can be reached from the start.
    pub states: usize,
    /// The states whose estimate is above their distance from the goal.
    pub overestimates: usize,
    /// Of those, the one with the greatest excess; of several, the nearest to the goal.
    pub worst: Option<Overestimate<State>>,
    /// The moves over which the estimate falls by more than their cost.
    pub inconsistent_moves: usize,
    /// The moves after which the updated estimate differs from one made afresh.
    pub faulty_updates: usize,
    /// The sum of the estimates over that of the distances, for states that can reach a goal. A
    /// perfect heuristic has 1, and so has any where all those states are goals.
    pub accuracy: f64,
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
    // A list that doubles holds up to three times its items while it moves, and a map a bit more.
    let state_bytes = 7 * (size_of::<S::Key>() + 8) + 2 * space.key_heap_bytes();
    let edge_bytes = 3 * (size_of::<Edge>() + size_of::<(u64, u32)>());
    let monitor = Monitor::new(limits);
    let (mut meter, mut memory) = (monitor.meter(), monitor.reserve(0)?);

    let mut keys = vec![space.key(start)];
    let mut numbers = FxHashMap::from_iter([(space.key(start), 0)]);
    let (mut estimates, mut goals, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    let (mut steps, mut faulty_updates) = (Vec::new(), 0);
    while let Some(state) = keys.get(estimates.len()).map(|key| space.state(key)) {
        let (from, memo) = (estimates.len() as u32, heuristic.evaluate(space, &state));
        estimates.push(heuristic.bound(&memo));
        goals.extend(space.is_goal(&state).then_some(from));
        space.moves(&state, |step| steps.push(step));
        meter.count(1, steps.len())?;
        let most_states = u32::try_from(keys.len() + steps.len()).or(Err(StopReason::Memory))?;
        let bytes = (most_states as usize).saturating_mul(state_bytes);
        memory.resize(bytes.saturating_add((edges.len() + steps.len()) * edge_bytes))?;
        for step in steps.drain(..) {
            let next = space.apply(&state, step);
            faulty_updates += usize::from(updates_wrongly(space, &state, heuristic, &memo, step));
            let to = *numbers.entry(space.key(&next)).or_insert_with_key(|key| {
                keys.push(key.clone());
                keys.len() as u32 - 1
            });
            edges.push(Edge { to, from, cost: space.cost(&state, step) });
        }
    }

    let distances = distances(keys.len(), &goals, &mut edges, &monitor)?;
    let pairs = estimates.iter().zip(distances).enumerate();
    let pairs = pairs.filter_map(|(at, (&estimate, distance))| Some((at, estimate, distance?)));
    let over = pairs.clone().filter(|&(_, estimate, distance)| u64::from(estimate) > distance);
    let worst = over.clone().min_by_key(|&(_, h, distance)| (Reverse(u64::from(h) - distance), h));
    let (estimated, real) = pairs.fold((0.0, 0.0), |sums, (_, estimate, distance)| {
        (sums.0 + f64::from(estimate), sums.1 + distance as f64)
    });
    let fall =
        |edge: &Edge| estimates[edge.from as usize].saturating_sub(estimates[edge.to as usize]);
    Ok(HeuristicCheck {
        states: keys.len(),
        overestimates: over.count(),
        worst: worst.map(|(at, estimate, distance)| Overestimate {
            state: space.state(&keys[at]),
            estimate,
            distance: distance as Cost,
        }),
        inconsistent_moves: edges.iter().filter(|edge| fall(edge) > edge.cost).count(),
        faulty_updates,
        accuracy: if real > 0.0 { estimated / real } else { 1.0 },
    })
}

/// Whether the estimate that a move updates differs from one made afresh.
pub(super) fn updates_wrongly<S: StateSpace, H: Heuristic<S>>(
    space: &S,
    state: &S::State,
    heuristic: &H,
    memo: &H::Memo,
    step: S::Move,
) -> bool {
    let (probe, mut advanced) = (heuristic.probe(space, state, memo, step), *memo);
    heuristic.advance(&mut advanced, &probe);
    let updated = [heuristic.bound_after(memo, &probe), heuristic.bound(&advanced)];
    updated != [heuristic.estimate(space, &space.apply(state, step)); 2]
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
