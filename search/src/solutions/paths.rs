//! All the shortest paths to a goal, as a layered graph.

use std::ops::ControlFlow;

use slidewise_algorithms::storage::map::BoundedMap;
use slidewise_algorithms::storage::vec::BoundedVec;
use slidewise_algorithms::tuned::layered::flood::flood;
use slidewise_algorithms::{Bidirectional, Cost, Monitor, StateSpace, StopReason};

use super::count::Count;

/// The states that lie on a shortest path, in a space where every move can be undone.
pub(crate) struct ShortestPaths<S: StateSpace> {
    pub(crate) length: Cost,
    pub(crate) count: Count,
    /// How far each of those states is from the start.
    depths: BoundedMap<S::Key, Cost>,
}

impl<S: Bidirectional> ShortestPaths<S> {
    /// Searches forward to the nearest goals, and counts on the way back from them.
    /// It is `None` if no goal can be reached. `may_lie_on_one` can rule a state at a depth out.
    pub(crate) fn new(
        space: &S,
        start: &S::State,
        may_lie_on_one: &dyn Fn(&S::Key, Cost) -> bool,
        monitor: &Monitor,
    ) -> Result<Option<Self>, StopReason> {
        let is_goal = |key: &&S::Key| space.is_goal(&space.state(key));
        let (mut reached, mut length) = (BoundedMap::new(space.key_heap_bytes(), monitor)?, 0);
        let last = flood(space, &[space.key(start)], monitor, &mut |layers| {
            length = layers.depth();
            monitor.prove_at_least(length);
            let mut going_on = monitor.poll();
            layers.prune_frontier(|key| {
                going_on = going_on.and_then(|()| monitor.check());
                going_on.is_ok() && may_lie_on_one(key, length)
            });
            going_on?;
            layers.frontier().iter().try_for_each(|key| reached.insert(key.clone(), length))?;
            Ok(!layers.frontier().iter().any(|key| is_goal(&key)))
        })?;
        monitor.record_states(reached.map.len());
        if last.is_empty() {
            return Ok(None);
        }

        // For each state of one layer, the number of shortest paths from it to a goal.
        let layer =
            |longest: usize| BoundedMap::new(space.key_heap_bytes() + 2 * longest + 48, monitor);
        let mut ways = layer(0)?;
        for key in last.iter().filter(is_goal) {
            ways.with_room()?.insert(key.clone(), Count::from(1));
        }
        let mut depths = BoundedMap::new(space.key_heap_bytes(), monitor)?;
        let (mut meter, mut neighbours) =
            (monitor.meter(), BoundedVec::new(space.key_heap_bytes(), monitor)?);
        for depth in (1..=length).rev() {
            let mut earlier = layer(ways.map.values().map(Count::heap_bytes).max().unwrap_or(0))?;
            for (key, count) in ways.map.drain() {
                let state = space.state(&key);
                space.moves(&state, |step| neighbours.push(space.key(&space.apply(&state, step))));
                neighbours.check()?;
                meter.count(1, neighbours.len())?;
                while let Some(key) = neighbours.pop() {
                    if reached.map.get(&key) == Some(&(depth - 1)) {
                        *earlier.with_room()?.entry(key).or_default() += &count;
                    }
                }
                depths.with_room()?.insert(key, depth);
            }
            ways = earlier;
        }
        let count = ways.map.into_values().next().expect("every path begins at the start");
        Ok(Some(Self { length, count, depths }))
    }

    /// Visits the paths in the order of their moves, until `visit` breaks.
    pub(crate) fn list(
        &self,
        space: &S,
        start: &S::State,
        monitor: &Monitor,
        mut visit: impl FnMut(&[S::Move]) -> ControlFlow<()>,
    ) -> Result<(), StopReason> {
        let (mut path, mut meter) = (Vec::new(), monitor.meter());
        // Each state still to visit, with the moves of the path that it keeps and the one it adds.
        let mut pending = vec![(start.clone(), 0, None)];
        while let Some((state, kept, last)) = pending.pop() {
            path.truncate(kept);
            path.extend(last);
            if path.len() == self.length as usize {
                if visit(&path).is_break() {
                    break;
                }
                monitor.check()?;
                continue;
            }
            let (before, depth, mut generated) = (pending.len(), path.len() as Cost + 1, 0);
            space.moves(&state, |step| {
                let next = space.apply(&state, step);
                generated += 1;
                if self.depths.map.get(&space.key(&next)) == Some(&depth) {
                    pending.push((next, path.len(), Some(step)));
                }
            });
            pending[before..].reverse();
            meter.count(1, generated)?;
        }
        Ok(())
    }
}
