//! Many puzzles: solved across the cores, and returned in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Condvar, Mutex, PoisonError, RwLock};

use slidewise_algorithms::contracts::workers::WorkerPool;
use slidewise_algorithms::platform::threads::{self, lock};
use slidewise_algorithms::{Outcome, Report, Stats, StopReason};
use slidewise_core::{Moves, Puzzle};

use crate::engine::Engine;
use crate::engine::options::Options;
use crate::puzzles::error::RequestError;

/// How far the others may run ahead of a slow puzzle, in cells of the boards that wait their turn.
const WINDOW_CELLS: usize = 1 << 17;

type Answer = Result<Report<Moves>, RequestError>;

impl Engine {
    /// Solves a stream of puzzles across the cores, in constant memory.
    ///
    /// `puzzle_of` finds the puzzle in an item. `emit` gets every item back in input order, as soon
    /// as it and all before it are done, with its result, or `None` if it held no puzzle. No more
    /// items are taken once `emit` breaks or the search is cancelled.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use slidewise_core::Puzzle;
    /// use slidewise_search::{Engine, Options};
    ///
    /// let boards = ["4 1 2/5 0 3", "not a board", "1 2 3/4 0 5"].map(|text| text.parse::<Puzzle>());
    /// let mut lengths = Vec::new();
    /// Engine::new().solve_batch(boards.into_iter(), |b| b.as_ref().ok(), &Options::new(), |_, result| {
    ///     lengths.push(result.and_then(|result| result.ok()?.length()));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(lengths, [Some(5), None, Some(1)]);
    /// ```
    pub fn solve_batch<T: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        puzzle_of: impl Fn(&T) -> Option<&Puzzle> + Sync,
        options: &Options,
        emit: impl FnMut(T, Option<Result<Report<Moves>, RequestError>>) -> ControlFlow<()> + Send,
    ) {
        let (local, remote) = options.workers();
        let pool = Arc::new(WorkerPool::new(local, remote));
        let items = Mutex::new(items.fuse().enumerate());
        let output = InOrder::new(emit, &pool);
        let turns = Turns::default();
        threads::run(local + remote, || {
            let _on_panic = CancelOnPanic(&output);
            while output.wait_for_room() {
                let Some((index, item)) = lock(&items).next() else { break };
                let puzzle = puzzle_of(&item);
                let answer = puzzle.map(|p| self.solve_in_turn(p, options, &pool, &turns));
                let cells = puzzle.map_or(0, |puzzle| puzzle.size().area()).max(16);
                output.put(index, Done { item, answer, cells });
                if options.limits.is_cancelled() {
                    break;
                }
            }
        });
    }

    /// A search that ran out of memory beside others is tried again alone, in the time that it has left.
    fn solve_in_turn(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        pool: &Arc<WorkerPool>,
        turns: &Turns,
    ) -> Answer {
        let solve = |options| self.solve_on(puzzle, options, pool, pool.take().worker());
        let shared = turns.memory.read();
        let (finished, started) = (turns.finished.load(SeqCst), turns.started.fetch_add(1, SeqCst));
        let first = solve(options);
        let was_alone = finished == started && turns.started.load(SeqCst) == started + 1;
        turns.finished.fetch_add(1, SeqCst);
        drop(shared);
        let first = first?;
        if was_alone || first.outcome != Outcome::Stopped(StopReason::Memory) {
            return Ok(first);
        }
        let _alone = turns.memory.write();
        let (Stats { search_time, table_time, .. }, mut options) = (first.stats, options.clone());
        options.limits.time =
            options.limits.time.map(|time| time.saturating_sub(search_time + table_time));
        let Report { outcome, lower_bound, best_found, stats, .. } = solve(&options)?;
        let second = Report::new(outcome, lower_bound.max(first.lower_bound), stats);
        let mut second = best_found.into_iter().fold(second, Report::offering);
        second.stats.search_time += search_time;
        second.stats.table_time += table_time;
        Ok(second)
    }
}

/// The lock on the memory, which searches share unless one needs it all, and the counts of
/// searches.
#[derive(Default)]
struct Turns {
    memory: RwLock<()>,
    started: AtomicUsize,
    finished: AtomicUsize,
}

struct Done<T> {
    item: T,
    answer: Option<Answer>,
    cells: usize,
}

/// A reorder buffer, which takes results in any order and emits them in input order.
struct InOrder<'a, T, F> {
    queue: Mutex<Pending<T, F>>,
    room: Condvar,
    pool: &'a WorkerPool,
}

struct Pending<T, F> {
    emit: F,
    emitted: usize,
    /// The results from number `emitted` on.
    waiting: VecDeque<Option<Done<T>>>,
    cells: usize,
}

impl<'a, T, F: FnMut(T, Option<Answer>) -> ControlFlow<()>> InOrder<'a, T, F> {
    fn new(emit: F, pool: &'a WorkerPool) -> Self {
        let queue = Pending { emit, emitted: 0, waiting: VecDeque::new(), cells: 0 };
        Self { queue: Mutex::new(queue), room: Condvar::new(), pool }
    }

    /// Waits until another result may be held, and says whether one is still wanted.
    fn wait_for_room(&self) -> bool {
        let full =
            |queue: &mut Pending<T, F>| queue.cells > WINDOW_CELLS && !self.pool.is_cancelled();
        drop(self.room.wait_while(lock(&self.queue), full).unwrap_or_else(PoisonError::into_inner));
        !self.pool.is_cancelled()
    }

    fn put(&self, index: usize, done: Done<T>) {
        let queue = &mut *lock(&self.queue);
        let place = index - queue.emitted;
        queue.waiting.resize_with(queue.waiting.len().max(place + 1), || None);
        queue.cells += done.cells;
        queue.waiting[place] = Some(done);
        let was_full = queue.cells > WINDOW_CELLS;
        while !self.pool.is_cancelled()
            && let Some(Done { item, answer, cells }) =
                queue.waiting.front_mut().and_then(Option::take)
        {
            queue.waiting.pop_front();
            queue.emitted += 1;
            queue.cells -= cells;
            if (queue.emit)(item, answer).is_break() {
                self.pool.cancel();
            }
        }
        if was_full {
            self.room.notify_all();
        }
    }
}

/// Ends the batch if its thread panics, so that nobody waits for a result that will never come.
struct CancelOnPanic<'a, T, F>(&'a InOrder<'a, T, F>);

impl<T, F> Drop for CancelOnPanic<'_, T, F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _queue = lock(&self.0.queue);
            self.0.pool.cancel();
            self.0.room.notify_all();
        }
    }
}
