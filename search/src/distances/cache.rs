//! What an engine remembers between one question and the next.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use slidewise_algorithms::contracts::memory::Evict;
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::storage::vec::BoundedVec;
use slidewise_algorithms::{Cost, Limits, StopReason};
use slidewise_core::{BlockPuzzle, Board, Metric};

use super::layout::same_puzzle;
use super::map::DistanceMap;
use super::ranking::Ranked;
use crate::engine::job::Job;

/// The number of block puzzles in the cache, which evicts the least recently used.
const PUZZLES: usize = 8;
/// The expansions that a hint may spend on a map: two for each position.
const SMALL_MAP_BUDGET: u64 = 1 << 21;

/// What an engine remembers between one question and the next. It all counts against the memory
/// limit, and gives way to whatever needs the room.
#[derive(Default)]
pub(crate) struct DistanceCache {
    maps: Mutex<VecDeque<Entry>>,
    /// The tile boards that the last scramble drew from.
    pub(crate) boards: Mutex<Option<Arc<BoardLayer>>>,
}

struct Entry {
    puzzle: BlockPuzzle,
    metric: Metric,
    map: Result<Arc<DistanceMap>, ExceededLimit>,
}

/// The limit that was not enough to make a map.
#[derive(Clone, Copy, PartialEq)]
enum ExceededLimit {
    Nodes(u64),
    Time(Duration),
    Memory(u64),
}

impl ExceededLimit {
    fn recurs_under(self, limits: &Limits) -> bool {
        match self {
            Self::Nodes(nodes) => limits.nodes.is_some_and(|limit| limit <= nodes),
            Self::Time(time) => limits.time.is_some_and(|limit| limit <= time),
            Self::Memory(bytes) => limits.memory_bytes() <= bytes,
        }
    }
}

/// Every board at one distance from a goal.
pub(crate) struct BoardLayer {
    pub(crate) request: (Board, Metric, Cost),
    /// The boards, in ascending order.
    pub(crate) boards: BoundedVec<Ranked>,
}

impl Evict for DistanceCache {
    fn evict(&self) {
        lock(&self.maps).retain(|entry| entry.map.is_err());
        *lock(&self.boards) = None;
    }
}

impl DistanceCache {
    /// Returns the map that holds a position, and makes it if need be.
    pub(crate) fn map(
        &self,
        puzzle: &BlockPuzzle,
        job: &Job,
    ) -> Result<Arc<DistanceMap>, StopReason> {
        if let Ok(map) = self.find(puzzle, job.plan.metric) {
            return Ok(map);
        }
        let map = Arc::new(DistanceMap::new(puzzle, job)?);
        self.keep(puzzle, job.plan.metric, Ok(Arc::clone(&map)));
        Ok(map)
    }

    /// The map that holds a position, if it is known or is quick to make. Making it may use half of
    /// the job's limits, so that a search can still follow.
    pub(crate) fn small_map(&self, puzzle: &BlockPuzzle, job: &Job) -> Option<Arc<DistanceMap>> {
        let mut limits = job.monitor.limits().clone();
        let budget = limits.nodes.map_or(SMALL_MAP_BUDGET, |nodes| SMALL_MAP_BUDGET.min(nodes / 2));
        (limits.nodes, limits.time) = (Some(budget), limits.time.map(|time| time / 2));
        match self.find(puzzle, job.plan.metric) {
            Ok(map) => return Some(map),
            Err(failures) if failures.iter().any(|exceeded| exceeded.recurs_under(&limits)) => {
                return None;
            }
            Err(_) => {}
        }
        // A game must not pay for the same failure after every move.
        let exceeded = match job.apart(&limits, |job| self.map(puzzle, job)) {
            Ok(map) => return Some(map),
            Err(StopReason::Nodes) => ExceededLimit::Nodes(budget),
            Err(StopReason::Time) => ExceededLimit::Time(limits.time?),
            Err(StopReason::Memory) => ExceededLimit::Memory(limits.memory_bytes()),
            Err(_) => return None,
        };
        self.keep(puzzle, job.plan.metric, Err(exceeded));
        None
    }

    /// The map that holds a position, or else the limits under which its puzzle has failed.
    fn find(
        &self,
        puzzle: &BlockPuzzle,
        metric: Metric,
    ) -> Result<Arc<DistanceMap>, Vec<ExceededLimit>> {
        let (mut maps, mut failures) = (lock(&self.maps), Vec::new());
        for (index, entry) in maps.iter().enumerate() {
            match &entry.map {
                _ if entry.metric != metric || !same_puzzle(&entry.puzzle, puzzle) => {}
                Ok(map) if map.distance(puzzle).is_some() => {
                    let map = Arc::clone(map);
                    maps.make_contiguous()[..=index].rotate_right(1);
                    return Ok(map);
                }
                Ok(_) => {}
                Err(exceeded) => failures.push(*exceeded),
            }
        }
        Err(failures)
    }

    fn keep(
        &self,
        puzzle: &BlockPuzzle,
        metric: Metric,
        map: Result<Arc<DistanceMap>, ExceededLimit>,
    ) {
        // Another thread may have made the same map meanwhile.
        if self.find(puzzle, metric).is_err() {
            let mut maps = lock(&self.maps);
            maps.push_front(Entry { puzzle: puzzle.clone(), metric, map });
            maps.truncate(PUZZLES);
        }
    }
}
