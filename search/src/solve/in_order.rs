//! Working on a stream of items across the cores, in constant memory, with the results in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use slidewise_algorithms::Limits;
use slidewise_algorithms::contracts::workers::WorkerPool;
use slidewise_algorithms::platform::threads::{self, lock};

/// How far the others may run ahead of a slow item, in cells of the boards that wait their turn.
const WINDOW_CELLS: usize = 1 << 17;
/// A result counts as at least this many cells.
const LEAST_CELLS: usize = 16;

/// Runs `work` with a thread for each of the pool's workers. It returns a result, and the cells of
/// the board in it. No more items are taken once `emit` breaks or the limits are cancelled.
pub(crate) fn map_in_order<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    (pool, limits): (&WorkerPool, &Limits),
    work: impl Fn(T) -> (R, usize) + Sync,
    emit: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    let (items, output) = (Mutex::new(items.fuse().enumerate()), InOrder::new(emit, pool));
    threads::run(pool.size, || {
        let _on_panic = CancelOnPanic(&output);
        while output.wait_for_room() {
            let Some((index, item)) = lock(&items).next() else { break };
            output.put(index, work(item));
            if limits.is_cancelled() {
                break;
            }
        }
    });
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
    /// The results from number `emitted` on, each with its cells.
    waiting: VecDeque<Option<(T, usize)>>,
    cells: usize,
}

impl<'a, T, F: FnMut(T) -> ControlFlow<()>> InOrder<'a, T, F> {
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

    fn put(&self, index: usize, (result, cells): (T, usize)) {
        let queue = &mut *lock(&self.queue);
        let place = index - queue.emitted;
        let was_full = queue.cells > WINDOW_CELLS;
        if place > 0 {
            let cells = cells.max(LEAST_CELLS);
            queue.waiting.resize_with(queue.waiting.len().max(place + 1), || None);
            queue.waiting[place] = Some((result, cells));
            queue.cells += cells;
            return;
        }
        self.emit(queue, result);
        while let Some((result, cells)) = queue.waiting.front_mut().and_then(Option::take) {
            queue.cells -= cells;
            self.emit(queue, result);
        }
        if was_full {
            self.room.notify_all();
        }
    }

    /// Gives out the result whose turn it is, if any is still wanted.
    fn emit(&self, queue: &mut Pending<T, F>, result: T) {
        queue.waiting.pop_front();
        queue.emitted += 1;
        if !self.pool.is_cancelled() && (queue.emit)(result).is_break() {
            self.pool.cancel();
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
