//! Plain positions as a state space, which grows as it is searched and remembers every estimate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::{Arc, Mutex};

use slidewise_algorithms::contracts::workers::WorkerPool;
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::storage::map::BoundedMap;
use slidewise_algorithms::storage::vec::BoundedVec;
use slidewise_algorithms::{
    Bidirectional, Cost, Monitor, Predecessors, StateSpace, StopReason, UnitCost,
};
use slidewise_core::{Metric, Moves, Puzzle};

use super::cells::{cell_labels, cell_numbers};
use super::heuristic::CustomHeuristic;
use crate::distances::choices::legal_moves;
use crate::distances::layout::Layouts;
use crate::fast::splice::{append, no_moves};

/// The number of a position, in the order in which they were met. A move is the position it leads to.
pub(crate) type Id = u64;

pub(crate) const START: Id = 0;
/// The positions that may be expanded on a guess, for each that the search expands.
const GUESSES: usize = 4;
const MAX_ESTIMATE: f64 = u16::MAX as f64;

pub(crate) struct PositionGraph<'a> {
    heuristic: &'a CustomHeuristic<'a>,
    metric: Metric,
    /// How much an estimate counts against the depth, when guessing what the search will want.
    /// A search that [foresees](StateSpace::foresee) its expansions needs no guesses.
    weight: Option<f64>,
    monitor: &'a Monitor,
    /// The monitor's pool, which is cancelled to end the search after a failure.
    pool: &'a WorkerPool,
    keys: Keys,
    /// Moves lead only to positions before this one.
    horizon: Id,
    known: Mutex<Known>,
}

/// Gives the positions of one puzzle keys, which are equal if only like pieces have changed places.
struct Keys(Option<Layouts>);

impl Keys {
    fn of(&self, position: &Puzzle) -> Box<[u32]> {
        match self.0.as_ref().zip(position.as_blocks()) {
            Some((layouts, blocks)) => layouts.layout(blocks),
            None => cell_numbers(position).into(),
        }
    }
}

struct Known {
    positions: BoundedVec<Position>,
    ids: BoundedMap<Box<[u32]>, Id>,
    /// Positions that may have no estimate yet, oldest first.
    waiting: VecDeque<Id>,
    /// Positions with an estimate whose successors may be unknown, the most promising first.
    frontier: BinaryHeap<Reverse<(u64, Cost, Id)>>,
    /// How many more positions may be expanded on a guess.
    guesses: usize,
    failure: Option<Failure>,
    sees_goals: bool,
}

struct Position {
    puzzle: Puzzle,
    /// The moves by which it was first reached.
    depth: Cost,
    estimate: Option<Cost>,
    successors: Option<Arc<[Id]>>,
    /// Whether the search itself has expanded it.
    is_visited: bool,
}

/// Why the graph stopped growing. What a search concludes after that is void.
#[derive(Clone, Copy)]
pub(crate) struct Failure {
    pub(crate) reason: StopReason,
    /// What had been proved until then.
    pub(crate) lower_bound: Cost,
}

impl<'a> PositionGraph<'a> {
    pub(crate) fn new(
        start: &Puzzle,
        metric: Metric,
        heuristic: &'a CustomHeuristic<'a>,
        weight: Option<f64>,
        monitor: &'a Monitor,
        pool: &'a WorkerPool,
    ) -> Result<Self, StopReason> {
        let keys = Keys(start.as_blocks().map(Layouts::new));
        let (area, pieces) =
            (start.size().area(), start.as_blocks().map_or(0, |b| b.pieces().len()));
        // This generous estimate covers the plain puzzle, its successors, and its two queue
        // entries.
        let position_bytes = 256 + 8 * area + pieces.min(1) * 24 * area + 96 * pieces;
        let mut known = Known {
            positions: BoundedVec::new(position_bytes, monitor)?,
            ids: BoundedMap::new(16 + 4 * keys.of(start).len(), monitor)?,
            waiting: VecDeque::new(),
            frontier: BinaryHeap::new(),
            guesses: heuristic.batch,
            failure: None,
            sees_goals: heuristic.sees_goals,
        };
        known.meet(keys.of(start), start.clone(), 0)?;
        let (horizon, known) = (Id::MAX, Mutex::new(known));
        Ok(Self { heuristic, metric, weight, monitor, pool, keys, horizon, known })
    }

    /// Cuts a new graph down to the `most` positions nearest its start, and says if those are all.
    pub(crate) fn enclose(&mut self, most: Id) -> Result<bool, StopReason> {
        self.horizon = most;
        let (known, mut id) = (&mut *lock(&self.known), START);
        while (id + 1..=most).contains(&(known.positions.len() as Id)) {
            self.expand(known, id)?;
            id += 1;
        }
        Ok(known.positions.len() as Id <= most)
    }

    pub(crate) fn position(&self, id: Id) -> Puzzle {
        lock(&self.known).positions[id as usize].puzzle.clone()
    }

    pub(crate) fn estimate(&self, id: Id) -> Cost {
        let known = &mut *lock(&self.known);
        if known.positions[id as usize].estimate.is_none() {
            self.grow(known, |known| self.estimate_batch(known, id));
        }
        known.positions[id as usize].estimate.unwrap_or(0)
    }

    pub(crate) fn failure(&self) -> Option<Failure> {
        lock(&self.known).failure
    }

    /// The moves along a path from the start. They are found afresh, because like pieces may stand
    /// in other places on this path than when a position was first met.
    pub(crate) fn plain_moves(&self, path: &[Id]) -> Moves {
        let mut position = self.position(START);
        let mut all = no_moves(&position);
        for &next in path {
            let key = self.keys.of(&self.position(next));
            let found = legal_moves(&position, self.metric, &mut |moves| {
                let after = position.replay(&moves).expect("the move is legal");
                if self.keys.of(&after) == key { Err((moves, Box::new(after))) } else { Ok(()) }
            });
            let (moves, after) = found.expect_err("a path is made of moves");
            append(&mut all, &moves);
            position = *after;
        }
        all
    }

    fn grow(&self, known: &mut Known, work: impl FnOnce(&mut Known) -> Result<(), StopReason>) {
        if known.failure.is_none()
            && let Err(reason) = work(known)
        {
            known.failure = Some(Failure { reason, lower_bound: self.monitor.lower_bound() });
            self.pool.cancel();
        }
    }

    fn expand(&self, known: &mut Known, id: Id) -> Result<(), StopReason> {
        let Position { ref puzzle, depth, successors: None, .. } = known.positions[id as usize]
        else {
            return Ok(());
        };
        let (puzzle, mut successors) = (puzzle.clone(), Vec::new());
        legal_moves(&puzzle, self.metric, &mut |moves| {
            let next = puzzle.replay(&moves).expect("the move is legal");
            successors.push(known.meet(self.keys.of(&next), next, depth + 1)?);
            self.monitor.check()
        })?;
        known.positions[id as usize].successors = Some(successors.into());
        Ok(())
    }

    /// Asks the heuristic about `wanted`, and about as many others as fit the batch.
    fn estimate_batch(&self, known: &mut Known, wanted: Id) -> Result<(), StopReason> {
        let mut batch = vec![wanted];
        while batch.len() < self.heuristic.batch {
            if let Some(id) = known.waiting.pop_front() {
                let is_new = id != wanted && known.positions[id as usize].estimate.is_none();
                batch.extend(is_new.then_some(id));
            } else if known.guesses > 0
                && let Some(Reverse((.., id))) = known.frontier.pop()
            {
                known.guesses -= usize::from(known.positions[id as usize].successors.is_none());
                self.expand(known, id)?;
            } else {
                break;
            }
        }
        self.monitor.check()?;
        let puzzles: Vec<_> =
            batch.iter().map(|&id| &known.positions[id as usize].puzzle).collect();
        let mut values = vec![0.0; batch.len()];
        if (self.heuristic.estimate)(&puzzles, &mut values).is_break() {
            return Err(StopReason::Cancelled);
        }
        for (id, value) in batch.into_iter().zip(values) {
            // Distances are whole, so rounding to the nearest keeps a bound a bound, even one that
            // floating point has put a little too high.
            let estimate = value.round().clamp(0.0, MAX_ESTIMATE) as Cost;
            let position = &mut known.positions[id as usize];
            position.estimate = Some(estimate);
            let f = self.weight.map(|w| f64::from(position.depth) + w * f64::from(estimate));
            known.frontier.extend(f.map(|f| Reverse((f as u64, estimate, id))));
        }
        Ok(())
    }
}

impl Known {
    fn meet(&mut self, key: Box<[u32]>, puzzle: Puzzle, depth: Cost) -> Result<Id, StopReason> {
        if let Some(&id) = self.ids.map.get(&key) {
            return Ok(id);
        }
        let id = self.positions.len() as Id;
        let estimate = (!self.sees_goals && puzzle.is_solved()).then_some(0);
        let position = Position { puzzle, depth, estimate, successors: None, is_visited: false };
        self.positions.try_push(position)?;
        self.ids.insert(key, id)?;
        self.waiting.push_back(id);
        Ok(id)
    }
}

impl StateSpace for PositionGraph<'_> {
    type State = Id;
    type Key = Id;
    type Move = Id;

    const REVERSIBLE: bool = true;

    fn moves(&self, &id: &Id, visit: impl FnMut(Id)) {
        let successors = {
            let known = &mut *lock(&self.known);
            self.grow(known, |known| self.expand(known, id));
            if !std::mem::replace(&mut known.positions[id as usize].is_visited, true) {
                known.guesses = known.guesses.saturating_add(GUESSES);
            }
            known.positions[id as usize].successors.clone()
        };
        let successors = successors.as_deref().unwrap_or_default().iter().copied();
        successors.filter(|&next| next < self.horizon).for_each(visit);
    }

    /// Their successors then wait together, and fill the next batches.
    fn foresee(&self, ids: &mut dyn Iterator<Item = &Id>) {
        let known = &mut *lock(&self.known);
        ids.for_each(|&id| self.grow(known, |known| self.expand(known, id)));
    }

    fn apply(&self, _: &Id, next: Id) -> Id {
        next
    }

    fn is_goal(&self, &id: &Id) -> bool {
        lock(&self.known).positions[id as usize].puzzle.is_solved()
    }

    fn key(&self, &id: &Id) -> Id {
        id
    }

    fn state(&self, &id: &Id) -> Id {
        id
    }

    fn describe(&self, &id: &Id) -> String {
        let position = self.position(id);
        let (labels, numbers) = (cell_labels(&position), cell_numbers(&position));
        let word = |&n: &u32| labels.as_ref().map_or(n.to_string(), |all| all[n as usize].clone());
        let row = |row: &[u32]| Vec::from_iter(row.iter().map(word)).join(" ");
        let rows = || Vec::from_iter(numbers.chunks(position.size().cols()).map(row)).join("/");
        position.as_tiles().map_or_else(rows, |tiles| tiles.board().to_string())
    }
}

impl UnitCost for PositionGraph<'_> {}

impl Bidirectional for PositionGraph<'_> {
    fn predecessors(&self, id: &Id, visit: impl FnMut(Id)) {
        self.moves(id, visit);
    }

    fn goals(&self, _: usize) -> Option<Vec<Id>> {
        None
    }
}

impl Predecessors for PositionGraph<'_> {
    fn moves_into(&self, &id: &Id, mut visit: impl FnMut(Id, Id)) {
        self.moves(&id, |before| visit(before, id));
    }

    fn goal_states(&self, _: usize) -> Option<Vec<Id>> {
        None
    }
}
