//! A* and BAE* on every core, for reversible moves of unit cost.
//!
//! States are hash-distributed over *shards* (Kishimoto, Fukunaga and Botea, 2009). In one round
//! each shard expands some states of the lowest priority, and then each takes in the children that
//! belong to it. Nothing is locked, and nothing depends on the number of threads.
//!
//! BAE*'s priority is `2g + h - h'`, where `h'` is the other direction's heuristic, so the two
//! priorities of a state on a path add up to twice the length. A* fits that rule with `2g + 2h`
//! forwards and 0 backwards.

use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{SearchResult, Solution, StopReason};
use crate::contracts::space::{Cost, StateSpace, UnitCost};
use crate::shared::follow::follow;
use crate::storage::map::BoundedMap;
use crate::storage::vec::BoundedVec;
use crate::storage::visited::set::shard_of;

const SHARDS: usize = 16;
/// A shard makes one child a round for this many that the search has made, within `CHILDREN`. So a
/// young search goes depth first among equals.
const GENERATED_PER_CHILD: u64 = 256;
const CHILDREN: (u64, u64) = (1, 4096);
/// A round of fewer open states is not worth starting threads for.
const PARALLEL_STATES: usize = 512;
/// The clock is read after this many states.
const STATES_PER_CHECK: usize = 64;

type Estimate<'a, S> = &'a (dyn Fn(&<S as StateSpace>::State) -> Cost + Sync);

/// One search. States must not share keys.
pub struct BestFirst<'a, S: StateSpace> {
    pub space: &'a S,
    pub start: &'a S::State,
    pub toward_goal: Estimate<'a, S>,
    /// The goals and a bound toward the start, for BAE*. Both bounds must then be consistent.
    pub backward: Option<(&'a [S::State], Estimate<'a, S>)>,
    /// Whether to go on until every shortest solution is known, and to return the first in move
    /// order. The moves are then the same with any heuristic.
    pub is_exhaustive: bool,
    pub monitor: &'a Monitor,
}

/// States, each with the cost from its end of the search.
type Nodes<K> = BoundedVec<(K, Cost)>;

struct Shard<K> {
    /// For each direction, the least cost of each state that it has reached.
    costs: [BoundedMap<K, Cost>; 2],
    /// For each direction, the open states by falling priority. No bucket is empty.
    buckets: [Vec<(Cost, Nodes<K>)>; 2],
    /// The length of the best solution, and the states of this shard where such ones were met.
    length: Cost,
    meetings: BoundedVec<K>,
}

impl<S: UnitCost> BestFirst<'_, S> {
    pub fn search(&self) -> SearchResult<Vec<S::Move>> {
        let (heap_bytes, monitor) = (self.space.key_heap_bytes(), self.monitor);
        monitor.record_start_estimate((self.toward_goal)(self.start));
        let shard = |_| {
            let costs = [BoundedMap::new(heap_bytes, monitor)?, BoundedMap::new(heap_bytes, monitor)?];
            let meetings = BoundedVec::new(heap_bytes, monitor)?;
            Ok(Shard { costs, buckets: Default::default(), length: Cost::MAX, meetings })
        };
        let mut shards = (0..SHARDS).map(shard).collect::<Result<Vec<_>, _>>()?;
        let goals = self.backward.iter().flat_map(|(goals, _)| *goals).map(|goal| (1, goal));
        for (side, root) in goals.chain([(0, self.start)]) {
            let key = self.space.key(root);
            self.reach(&mut shards[shard_of(&key, SHARDS)], side, (&key, 0), Cost::MAX)?;
        }
        let (result, length) = (self.rounds(&mut shards), shortest(&shards));
        // A solution that is proved shortest outlasts a limit. A budget of nodes may depend on
        // the tables at hand, so it must not change the moves.
        result.or_else(|reason| match reason {
            StopReason::Time | StopReason::Memory if length <= monitor.lower_bound() => Ok(()),
            _ => Err(reason),
        })?;
        (length < Cost::MAX).then(|| self.solution(&shards, length)).transpose()
    }

    fn rounds(&self, shards: &mut [Shard<S::Key>]) -> Result<(), StopReason> {
        let (monitor, heap_bytes) = (self.monitor, self.space.key_heap_bytes());
        // The children from each shard for each shard.
        let outboxes = (0..SHARDS * SHARDS).map(|_| Nodes::new(heap_bytes, monitor));
        let mut outboxes = outboxes.collect::<Result<Vec<_>, _>>()?;
        let (mut side, mut priority, mut generated) = (0, None, 0);
        loop {
            let (forward, length) = (lowest(shards, 0), shortest(shards));
            let backward = self.backward.map_or(Some((0, usize::MAX)), |_| lowest(shards, 1));
            let Some(ends) = forward.zip(backward).map(<[_; 2]>::from) else { return Ok(()) };
            let twice_least = ends[0].0.saturating_add(ends[1].0);
            monitor.prove_at_least(length.min(twice_least.div_ceil(2)));
            if length.saturating_mul(2) < twice_least.saturating_add(2 * Cost::from(!self.is_exhaustive)) {
                return Ok(());
            }
            monitor.poll()?;
            // Only an emptied bucket raises the bound, so a side keeps its turn until then.
            if priority != Some(ends[side].0) {
                side = usize::from(ends[1].1 < ends[0].1);
                priority = Some(ends[side].0);
            }
            let most = (generated / GENERATED_PER_CHILD).clamp(CHILDREN.0, CHILDREN.1) as usize;
            let is_parallel = ends[side].1.min(most * SHARDS) >= PARALLEL_STATES;
            let senders = shards.iter_mut().zip(outboxes.chunks_mut(SHARDS));
            each(senders, is_parallel, monitor, |(shard, outboxes)| {
                self.expand(shard, (side, ends[side].0), most, outboxes)
            })?;
            generated += outboxes.iter().map(|nodes| nodes.len() as u64).sum::<u64>();
            each(shards.iter_mut().enumerate(), is_parallel, monitor, |(number, shard)| {
                let children = outboxes[number..].iter().step_by(SHARDS).flat_map(|n| n.iter());
                (1..).zip(children).try_for_each(|(count, (key, cost))| {
                    self.reach(shard, side, (key, *cost), length)?;
                    if count % STATES_PER_CHECK == 0 { monitor.check() } else { Ok(()) }
                })
            })?;
            monitor.record_states(shards.iter().flat_map(|s| &s.costs).map(|c| c.map.len()).sum());
        }
    }

    /// Expands the newest states of a priority, until they have made `most` children.
    fn expand(
        &self,
        shard: &mut Shard<S::Key>,
        (side, priority): (usize, Cost),
        most: usize,
        outboxes: &mut [Nodes<S::Key>],
    ) -> Result<(), StopReason> {
        outboxes.iter_mut().for_each(|nodes| nodes.truncate(0));
        let (space, buckets) = (self.space, &mut shard.buckets[side]);
        let Some((_, bucket)) = buckets.last_mut().filter(|b| b.0 == priority) else { return Ok(()) };
        let (mut expanded, mut generated) = (0, 0);
        while generated < most
            && let Some((key, cost)) = bucket.pop()
        {
            // A state that was reached more cheaply since then has another entry.
            if shard.costs[side].map[&key] == cost {
                let state = space.state(&key);
                space.moves(&state, |step| {
                    let child = space.key(&space.apply(&state, step));
                    outboxes[shard_of(&child, SHARDS)].push((child, cost + 1));
                    generated += 1;
                });
                expanded += 1;
            }
        }
        buckets.pop_if(|(_, bucket)| bucket.is_empty());
        self.monitor.record_work(expanded, generated as u64);
        outboxes.iter().try_for_each(BoundedVec::check)
    }

    /// Opens a state, unless it has a path that is as cheap, or leads to no solution of `length`.
    fn reach(
        &self,
        shard: &mut Shard<S::Key>,
        side: usize,
        (key, cost): (&S::Key, Cost),
        length: Cost,
    ) -> Result<(), StopReason> {
        if shard.costs[side].map.get(key).is_some_and(|&known| known <= cost) {
            return Ok(());
        }
        shard.costs[side].insert(key.clone(), cost)?;
        let state = self.space.state(key);
        let toward_goal = (self.toward_goal)(&state);
        let (estimate, error, rest) = match self.backward {
            None => (toward_goal, cost + toward_goal, self.space.is_goal(&state).then_some(0)),
            Some((_, toward_start)) => {
                let (bounds, opposite) = ([toward_goal, toward_start(&state)], &shard.costs[1 - side]);
                (bounds[side], cost - bounds[1 - side], opposite.map.get(key).copied())
            }
        };
        if let Some(met) = rest.map(|rest| cost + rest).filter(|&met| met <= shard.length) {
            shard.meetings.truncate(if met < shard.length { 0 } else { usize::MAX });
            shard.meetings.try_push(key.clone())?;
            shard.length = met;
        }
        if cost + estimate > length {
            return Ok(());
        }
        let (priority, buckets) = (cost + estimate + error, &mut shard.buckets[side]);
        let place = buckets.partition_point(|bucket| bucket.0 > priority);
        if buckets.get(place).is_none_or(|bucket| bucket.0 != priority) {
            buckets.insert(place, (priority, Nodes::new(self.space.key_heap_bytes(), self.monitor)?));
        }
        buckets[place].1.try_push((key.clone(), cost))
    }

    /// The first in move order of the known solutions that have the least `length`.
    fn solution(
        &self,
        shards: &[Shard<S::Key>],
        length: Cost,
    ) -> Result<Solution<Vec<S::Move>>, StopReason> {
        let (space, heap_bytes) = (self.space, self.space.key_heap_bytes());
        let cost = |side: usize, key: &S::Key| {
            shards[shard_of(key, SHARDS)].costs[side].map.get(key).copied()
        };
        let neighbours = |key: &S::Key| {
            let (state, mut keys) = (space.state(key), Vec::new());
            space.moves(&state, |step| keys.push(space.key(&space.apply(&state, step))));
            keys
        };
        // This marks the states on the way from the start to a meeting, with what is left to go.
        let (mut rest, mut pending) = (BoundedMap::new(heap_bytes, self.monitor)?, Vec::new());
        let best = shards.iter().filter(|shard| shard.length == length);
        pending.extend(best.flat_map(|shard| shard.meetings.iter().cloned()));
        while let Some(key) = pending.pop() {
            if let Some(made) = cost(0, &key).filter(|_| !rest.map.contains_key(&key)) {
                let is_before = |other: &S::Key| cost(0, other).is_some_and(|c| c + 1 == made);
                pending.extend(neighbours(&key).into_iter().filter(is_before));
                rest.insert(key, length - made)?;
            }
        }
        let mut path = vec![space.key(self.start)];
        for left in (0..length).rev() {
            let is_next = |key: &S::Key| rest.map.get(key).copied().or(cost(1, key)) == Some(left);
            let next = neighbours(&path[path.len() - 1]).into_iter().find(is_next);
            path.push(next.ok_or(StopReason::Inconsistent)?);
        }
        Ok(Solution::optimal(follow(space, self.start, &path[1..]).0, length))
    }
}

fn shortest<K>(shards: &[Shard<K>]) -> Cost {
    shards.iter().fold(Cost::MAX, |least, shard| least.min(shard.length))
}

/// The lowest priority of a direction's open states, and how many have it.
fn lowest<K>(shards: &[Shard<K>], side: usize) -> Option<(Cost, usize)> {
    let buckets = shards.iter().filter_map(|shard| shard.buckets[side].last());
    let least = buckets.clone().map(|bucket| bucket.0).min()?;
    Some((least, buckets.filter(|bucket| bucket.0 == least).map(|bucket| bucket.1.len()).sum()))
}

fn each<T>(
    mut tasks: impl Iterator<Item = T> + Send,
    is_parallel: bool,
    monitor: &Monitor,
    work: impl Fn(T) -> Result<(), StopReason> + Sync,
) -> Result<(), StopReason> {
    if is_parallel { monitor.on_idle_cores(tasks, work) } else { tasks.try_for_each(work) }
}
