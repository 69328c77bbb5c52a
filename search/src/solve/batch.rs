//! Many puzzles: solved across the cores, and returned in order.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, RwLock};

use slidewise_algorithms::contracts::workers::WorkerPool;
use slidewise_algorithms::{Outcome, Report, Stats, StopReason};
use slidewise_core::{Moves, Puzzle};

use super::in_order::map_in_order;
use crate::engine::Engine;
use crate::engine::options::Options;
use crate::puzzles::error::RequestError;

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
        mut emit: impl FnMut(T, Option<Result<Report<Moves>, RequestError>>) -> ControlFlow<()> + Send,
    ) {
        let ((local, remote), turns) = (options.workers(), Turns::default());
        let pool = &Arc::new(WorkerPool::new(local, remote));
        let solve = |item| {
            let puzzle = puzzle_of(&item);
            let answer = puzzle.map(|puzzle| self.solve_in_turn(puzzle, options, pool, &turns));
            let cells = puzzle.map_or(0, |puzzle| puzzle.size().area());
            ((item, answer), cells)
        };
        map_in_order(items, (pool, &options.limits), solve, |(item, answer)| emit(item, answer));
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
