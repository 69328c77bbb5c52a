//! A* and BAE* on every core, for reversible moves of unit cost.
//!
//! States are hash-distributed over *shards* (Kishimoto, Fukunaga and Botea, 2009). In one round
//! each shard expands some states of the lowest priority, and then each takes in the children that
//! belong to it. Nothing is locked, and nothing depends on the number of threads.
//!
//! BAE*'s priority is `2g + h - h'`, where `h'` is the other direction's heuristic, so the two
//! priorities of a state on a path add up to twice the length. A* fits that rule with `2g + 2h`
//! forwards and 0 backwards.

use std::hash::Hash;

use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{SearchResult, Solution, StopReason};
use crate::contracts::space::{Cost, StateSpace, UnitCost};
use crate::shared::follow::follow;
use crate::storage::closed::index::NodeId;
use crate::storage::closed::nodes::{Arrival, ClosedList, Lookup};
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
/// The lookups of this many children overlap, and then the clock is read.
const BATCH: usize = 32;

type Estimate<'a, S> = &'a (dyn Fn(&<S as StateSpace>::State) -> Cost + Sync);

/// One search. States must not share keys.
pub struct BestFirst<'a, S: StateSpace> {
    pub space: &'a S,
    pub start: &'a S::State,
    pub toward_goal: Estimate<'a, S>,
    /// The goals and a bound toward the start, for BAE*. Both bounds must then be consistent.
    pub backward: Option<(&'a [S::State], Estimate<'a, S>)>,
    /// Whether a move is known to undo the one before it.
    pub undoes: &'a (dyn Fn(S::Move, S::Move) -> bool + Sync),
    /// Whether to go on until every shortest solution is known, and to return the first in move
    /// order. The moves are then the same with any heuristic.
    pub is_exhaustive: bool,
    pub monitor: &'a Monitor,
}

/// The cost of a path from one end of the search, and its last move.
type Way<M> = (Cost, Option<M>);
type Nodes<K, M> = BoundedVec<(K, Way<M>)>;

struct Shard<'a, K, M> {
    /// For each direction, the least cost of each state that it has reached. Parents are not kept.
    closed: [ClosedList<'a, K>; 2],
    /// For each direction, the open states by falling priority. No bucket is empty.
    buckets: [Vec<(Cost, Nodes<NodeId, M>)>; 2],
    /// The length of the best solution, and the states of this shard where such ones were met.
    length: Cost,
    meetings: BoundedVec<K>,
}

impl<S: UnitCost> BestFirst<'_, S> {
    pub fn search(&self) -> SearchResult<Vec<S::Move>> {
        let (heap_bytes, monitor) = (self.space.key_heap_bytes(), self.monitor);
        monitor.record_start_estimate((self.toward_goal)(self.start));
        let shard = |_| {
            let closed =
                [ClosedList::new(heap_bytes, monitor)?, ClosedList::new(heap_bytes, monitor)?];
            let meetings = BoundedVec::new(heap_bytes, monitor)?;
            Ok(Shard { closed, buckets: Default::default(), length: Cost::MAX, meetings })
        };
        let mut shards = (0..SHARDS).map(shard).collect::<Result<Vec<_>, _>>()?;
        let goals = self.backward.iter().flat_map(|(goals, _)| *goals).map(|goal| (1, goal));
        for (side, root) in goals.chain([(0, self.start)]) {
            let key = self.space.key(root);
            let shard = &mut shards[shard_of(&key, SHARDS)];
            self.reach(shard, side, (shard.closed[side].look_up(key), (0, None)), Cost::MAX)?;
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

    fn rounds(&self, shards: &mut [Shard<S::Key, S::Move>]) -> Result<(), StopReason> {
        let (monitor, heap_bytes) = (self.monitor, self.space.key_heap_bytes());
        // The children from each shard for each shard.
        let boxes = (0..SHARDS * SHARDS).map(|_| Nodes::new(heap_bytes, monitor));
        let mut boxes = boxes.collect::<Result<Vec<_>, _>>()?;
        let (mut side, mut priority, mut generated) = (0, None, 0);
        loop {
            let (forward, length) = (lowest(shards, 0), shortest(shards));
            let backward = self.backward.map_or(Some((0, usize::MAX)), |_| lowest(shards, 1));
            let Some(ends) = forward.zip(backward).map(<[_; 2]>::from) else { return Ok(()) };
            let twice_least = ends[0].0.saturating_add(ends[1].0);
            monitor.prove_at_least(length.min(twice_least.div_ceil(2)));
            if length.saturating_mul(2)
                < twice_least.saturating_add(2 * Cost::from(!self.is_exhaustive))
            {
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
            let senders = shards.iter_mut().zip(boxes.chunks_mut(SHARDS));
            each(senders, is_parallel, monitor, |(shard, outboxes)| {
                self.expand(shard, (side, ends[side].0), most, outboxes)
            })?;
            generated += boxes.iter().map(|nodes| nodes.len() as u64).sum::<u64>();
            // Transposed, the boxes are those for each shard.
            for (a, b) in (0..SHARDS).flat_map(|a| (0..a).map(move |b| (a, b))) {
                boxes.swap(a * SHARDS + b, b * SHARDS + a);
            }
            let receivers = shards.iter_mut().zip(boxes.chunks_mut(SHARDS));
            each(receivers, is_parallel, monitor, |(shard, inboxes)| {
                self.receive(shard, side, inboxes, length)
            })?;
            monitor.record_states(shards.iter().flat_map(|s| &s.closed).map(ClosedList::len).sum());
        }
    }

    /// Expands the newest states of a priority, until they have made `most` children.
    fn expand(
        &self,
        shard: &mut Shard<S::Key, S::Move>,
        (side, priority): (usize, Cost),
        most: usize,
        outboxes: &mut [Nodes<S::Key, S::Move>],
    ) -> Result<(), StopReason> {
        let (space, buckets) = (self.space, &mut shard.buckets[side]);
        let Some((_, bucket)) = buckets.last_mut().filter(|b| b.0 == priority) else {
            return Ok(());
        };
        let (mut expanded, mut generated) = (0, 0);
        while generated < most
            && let Some((id, (cost, last))) = bucket.pop()
        {
            // A state that was reached more cheaply since then has another entry.
            if shard.closed[side].arrival(id).cost == cost {
                let state = space.state(shard.closed[side].key(id));
                space.moves(&state, |step| {
                    if last.is_none_or(|last| !(self.undoes)(last, step)) {
                        let child = space.key(&space.apply(&state, step));
                        outboxes[shard_of(&child, SHARDS)].push((child, (cost + 1, Some(step))));
                        generated += 1;
                    }
                });
                expanded += 1;
            }
        }
        buckets.pop_if(|(_, bucket)| bucket.is_empty());
        self.monitor.record_work(expanded, generated as u64);
        outboxes.iter().try_for_each(BoundedVec::check)
    }

    /// Empties the boxes of children that belong to a shard.
    fn receive(
        &self,
        shard: &mut Shard<S::Key, S::Move>,
        side: usize,
        inboxes: &mut [Nodes<S::Key, S::Move>],
        length: Cost,
    ) -> Result<(), StopReason> {
        let mut children = inboxes.iter_mut().flat_map(|inbox| std::iter::from_fn(|| inbox.pop()));
        let mut batch = Vec::new();
        loop {
            batch.extend(
                children
                    .by_ref()
                    .take(BATCH)
                    .map(|(key, way)| (shard.closed[side].look_up(key), way)),
            );
            batch.iter().for_each(|(lookup, _)| shard.closed[1 - side].look_up_too(lookup));
            let is_last = batch.len() < BATCH;
            batch.drain(..).try_for_each(|child| self.reach(shard, side, child, length))?;
            if is_last {
                return Ok(());
            }
            self.monitor.check()?;
        }
    }

    /// Opens a state, unless it has a path that is as cheap, or leads to no solution of `length`.
    fn reach(
        &self,
        shard: &mut Shard<S::Key, S::Move>,
        side: usize,
        (lookup, way @ (cost, _)): (Lookup<S::Key>, Way<S::Move>),
        length: Cost,
    ) -> Result<(), StopReason> {
        let rest = shard.cost(1 - side, &lookup);
        let Some(id) = shard.closed[side].relax(lookup, Arrival { parent: 0, cost })? else {
            return Ok(());
        };
        let key = shard.closed[side].key(id);
        let state = self.space.state(key);
        let toward_goal = (self.toward_goal)(&state);
        let (estimate, error, rest) = match self.backward {
            None => (toward_goal, cost + toward_goal, self.space.is_goal(&state).then_some(0)),
            Some((_, toward_start)) => {
                let bounds = [toward_goal, toward_start(&state)];
                (bounds[side], cost - bounds[1 - side], rest)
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
            buckets.insert(place, (priority, Nodes::new(0, self.monitor)?));
        }
        buckets[place].1.try_push((id, way))
    }

    /// The first in move order of the known solutions that have the least `length`.
    fn solution(
        &self,
        shards: &[Shard<S::Key, S::Move>],
        length: Cost,
    ) -> Result<Solution<Vec<S::Move>>, StopReason> {
        let (space, heap_bytes) = (self.space, self.space.key_heap_bytes());
        let cost = |side: usize, key: &S::Key| {
            let shard = &shards[shard_of(key, SHARDS)];
            shard.cost(side, &shard.closed[side].look_up(key.clone()))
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

impl<K: Eq + Hash, M> Shard<'_, K, M> {
    #[inline(always)]
    fn cost(&self, side: usize, lookup: &Lookup<K>) -> Option<Cost> {
        self.closed[side].find(lookup).map(|id| self.closed[side].arrival(id).cost)
    }
}

fn shortest<K, M>(shards: &[Shard<K, M>]) -> Cost {
    shards.iter().fold(Cost::MAX, |least, shard| least.min(shard.length))
}

/// The lowest priority of a direction's open states, and how many have it.
fn lowest<K, M>(shards: &[Shard<K, M>], side: usize) -> Option<(Cost, usize)> {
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
