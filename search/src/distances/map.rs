//! The distance to the goal of every position that a block puzzle can reach.

use std::sync::{Arc, Mutex};

use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::storage::map::BoundedMap;
use slidewise_algorithms::storage::pages;
use slidewise_algorithms::tuned::layered::flood::survey;
use slidewise_algorithms::{Cost, Monitor, Outcome, Report, Reservation, StopReason};
use slidewise_core::BlockPuzzle;

use super::layout::{Layout, Layouts};
use crate::engine::job::Job;
use crate::puzzles::blocks::encode::{Packing, in_block_space};
use crate::puzzles::blocks::space::BlockSpace;

/// What is proved about the number of moves from a position to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    /// The shortest solution has this many moves.
    Exact(Cost),
    /// There is no solution.
    Unsolvable,
    /// The search stopped when it had proved this much.
    AtLeast(Cost),
}

impl Distance {
    /// What a search has proved.
    pub(crate) fn of<M>(report: &Report<M>) -> Self {
        match &report.outcome {
            Outcome::Solved(found) if found.is_optimal() => Self::Exact(found.length),
            Outcome::Unsolvable => Self::Unsolvable,
            _ => Self::AtLeast(report.lower_bound),
        }
    }

    /// The number of moves, if it is known.
    pub(crate) fn exact(self) -> Option<Cost> {
        if let Self::Exact(moves) = self { Some(moves) } else { None }
    }
}

/// The distance to the goal of every position that a block puzzle can reach. Like pieces are
/// anonymous, and mirror images are kept apart.
pub(crate) struct DistanceMap {
    component: Box<dyn AnyComponent>,
    layouts: Layouts,
    /// The layer that was asked for last, since scrambles come in batches.
    layer: Mutex<Option<Arc<DistanceClass>>>,
}

/// The positions at one distance, sorted.
pub(crate) struct DistanceClass {
    distance: Cost,
    pub(crate) layouts: Vec<Layout>,
    _memory: Reservation,
}

impl DistanceMap {
    pub(crate) fn new(puzzle: &BlockPuzzle, job: &Job) -> Result<Self, StopReason> {
        let packing = Packing::new(puzzle, job.plan.metric, false, job.monitor)?;
        let component = in_block_space!(packing, |space, start| flood(space, start, job.monitor))?;
        Ok(Self { component, layouts: Layouts::new(puzzle), layer: Mutex::new(None) })
    }

    /// The distance of a position of the same puzzle, unless it is in another component.
    pub(crate) fn distance(&self, position: &BlockPuzzle) -> Option<Distance> {
        self.component.distance(position)
    }

    /// The number of positions at each distance. It is empty if none is a goal.
    pub(crate) fn histogram(&self) -> &[u64] {
        self.component.histogram()
    }

    pub(crate) fn position(&self, layout: &Layout) -> BlockPuzzle {
        self.layouts.position(layout)
    }

    /// The positions at a distance that the histogram covers.
    pub(crate) fn layer(
        &self,
        distance: Cost,
        monitor: &Monitor,
    ) -> Result<Arc<DistanceClass>, StopReason> {
        let last = lock(&self.layer).clone();
        if let Some(layer) = last.filter(|layer| layer.distance == distance) {
            return Ok(layer);
        }
        let count = self.histogram()[distance as usize] as usize;
        let memory = monitor.reserve(count.saturating_mul(self.layouts.bytes()))?;
        let mut layouts = pages::try_with_capacity(count)?;
        for position in self.component.positions(distance) {
            monitor.check()?;
            layouts.push(self.layouts.layout(&position));
        }
        layouts.sort_unstable();
        let layer = Arc::new(DistanceClass { distance, layouts, _memory: memory });
        *lock(&self.layer) = Some(Arc::clone(&layer));
        Ok(layer)
    }
}

/// A component with its space, whatever the encoding.
trait AnyComponent: Send + Sync {
    fn distance(&self, position: &BlockPuzzle) -> Option<Distance>;
    fn histogram(&self) -> &[u64];
    fn positions(&self, distance: Cost) -> Box<dyn Iterator<Item = BlockPuzzle> + '_>;
}

/// Every state that one start can reach.
struct Component<S: BlockSpace> {
    space: S,
    /// The distance of each key. The values mean nothing if the histogram is empty.
    distances: BoundedMap<S::Key, Cost>,
    histogram: Vec<u64>,
}

impl<S: BlockSpace> AnyComponent for Component<S> {
    fn distance(&self, position: &BlockPuzzle) -> Option<Distance> {
        let &distance = self.distances.map.get(&self.space.key(&self.space.state_of(position)?))?;
        Some(if self.histogram.is_empty() {
            Distance::Unsolvable
        } else {
            Distance::Exact(distance)
        })
    }

    fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    fn positions(&self, distance: Cost) -> Box<dyn Iterator<Item = BlockPuzzle> + '_> {
        let layer = self.distances.map.iter().filter(move |&(_, &other)| other == distance);
        Box::new(layer.map(|(key, _)| self.space.position(&self.space.state(key))))
    }
}

/// Finds the distance of every state that `start` can reach, by breadth-first search.
fn flood<S: BlockSpace>(
    space: &S,
    start: &S::State,
    monitor: &Monitor,
) -> Result<Box<dyn AnyComponent>, StopReason> {
    let mut distances = BoundedMap::new(space.key_heap_bytes(), monitor)?;
    let survey = survey(space, start, monitor, &mut |distance, keys| {
        monitor.poll()?;
        keys.iter().try_for_each(|key| distances.insert(key.clone(), distance.unwrap_or(0)))
    })?;
    monitor.record_states(distances.map.len());
    Ok(Box::new(Component { space: space.clone(), distances, histogram: survey.histogram }))
}
