//! The counters, the bounds and the limits of one running search.

use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::event::{Event, Expansion, LayerProgress, SearchProgress, TableProgress};
use super::limits::Limits;
use super::memory::{MemoryUse, Reservation};
use super::outcome::{Outcome, Report, SearchResult, Stats, StopReason};
use super::space::Cost;
use super::workers::{Lease, Worker, WorkerPool};
use crate::platform::clock::Stopwatch;
use crate::platform::threads::{self, lock};

/// Expansions between two looks at the limits.
const POLL_INTERVAL: u64 = 4096;
/// The time to aim for between two looks at the clock.
const LOOK_INTERVAL_NANOS: u64 = 5_000_000;
const EVENT_INTERVAL_MILLIS: u64 = 100;
/// Side work may go on for this long after a cancellation or a time limit, or for one part in so
/// many of the limit. As much again is left for freeing memory and for the output.
const GRACE: (Duration, u32) = (Duration::from_millis(40), 20);

/// Watches one search. A [`Solver`](crate::Solver) reports its work here, and learns here when to
/// stop.
#[derive(Debug)]
pub struct Monitor {
    limits: Limits,
    started: Stopwatch,
    expanded: AtomicU64,
    generated: AtomicU64,
    lower_bound: AtomicU32,
    /// An early node limit for one attempt of `auto`.
    node_budget: AtomicU64,
    /// The same for the states of a breadth-first search.
    state_budget: AtomicUsize,
    last_event_millis: AtomicU64,
    shared_memory: Arc<MemoryUse>,
    own_memory: Arc<MemoryUse>,
    /// The workers that the search shares with others, and the one that it runs on.
    pool: Option<(Arc<WorkerPool>, Worker)>,
    notes: Mutex<Notes>,
}

/// What changes too seldom to need an atomic.
#[derive(Debug, Default)]
struct Notes {
    stats: Stats,
    iteration_remaining: Option<Duration>,
    layer: Option<LayerProgress>,
    disk_bytes: Option<u64>,
}

impl Monitor {
    /// Starts the clock for a search within `limits`.
    pub fn new(limits: &Limits) -> Self {
        Self::sharing(limits, Arc::default())
    }

    /// The threads that the search may use.
    pub fn threads(&self) -> usize {
        match &self.pool {
            _ if self.limits.nodes.is_some() => 1,
            Some((pool, _)) => 1 + pool.idle_cores(),
            None => self.limits.thread_count(),
        }
    }

    /// A counter for one thread's expansions.
    pub fn meter(&self) -> Meter<'_> {
        let (allowance, last_look) = (self.allowance(), self.elapsed());
        Meter {
            monitor: self,
            expanded: 0,
            generated: 0,
            allowance,
            next_look: allowance.min(1),
            stride: 1,
            last_look,
        }
    }

    /// Reserves memory that is about to be allocated.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation, StopReason> {
        self.reserve_in(Arc::clone(&self.own_memory), bytes)
    }

    /// Records the proof that no solution is shorter than `bound`.
    pub fn prove_at_least(&self, bound: Cost) {
        self.lower_bound.fetch_max(bound, Relaxed);
    }

    /// Records the heuristic's bound for the start, which is a lower bound too.
    pub fn record_start_estimate(&self, estimate: Cost) {
        lock(&self.notes).stats.start_estimate = Some(estimate);
        self.prove_at_least(estimate);
    }

    /// Records how many states are held now.
    pub fn record_states(&self, states: usize) {
        let peak = &mut lock(&self.notes).stats.peak_states;
        *peak = (states as u64).max(*peak);
    }

    /// Turns the result of the search into its report, with the statistics and the proven bound.
    pub fn report<M>(&self, result: SearchResult<M>) -> Report<M> {
        let outcome = match result {
            Ok(Some(solution)) => Outcome::Solved(solution),
            Ok(None) => Outcome::Unsolvable,
            Err(reason) => Outcome::Stopped(reason),
        };
        Report::new(outcome, self.lower_bound(), self.stats())
    }
}

// These serve the tuned searches and `slidewise-search`, and may change in any release.
#[doc(hidden)]
impl Monitor {
    /// A monitor whose memory limit also covers what others have put in `memory`.
    pub fn sharing(limits: &Limits, memory: Arc<MemoryUse>) -> Self {
        Self {
            limits: limits.clone(),
            started: Stopwatch::start(),
            expanded: AtomicU64::new(0),
            generated: AtomicU64::new(0),
            lower_bound: AtomicU32::new(0),
            node_budget: AtomicU64::new(u64::MAX),
            state_budget: AtomicUsize::new(usize::MAX),
            last_event_millis: AtomicU64::new(0),
            shared_memory: memory,
            own_memory: Arc::default(),
            pool: None,
            notes: Mutex::default(),
        }
    }

    pub fn in_pool(self, pool: Arc<WorkerPool>, worker: Worker) -> Self {
        Self { pool: Some((pool, worker)), ..self }
    }

    /// Where helpers can be had, and the search's own worker.
    pub fn pool(&self) -> (Arc<WorkerPool>, Worker) {
        let pool = self.pool.clone().filter(|_| self.limits.nodes.is_none());
        pool.unwrap_or_else(|| (Arc::new(WorkerPool::new(self.threads() - 1, 0)), Worker::Local))
    }

    pub fn stats(&self) -> Stats {
        let stats = lock(&self.notes).stats.clone();
        Stats {
            expanded: self.expanded(),
            generated: self.generated(),
            peak_bytes: self.own_memory.peak(),
            search_time: self.elapsed().saturating_sub(stats.table_time),
            ..stats
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn expanded(&self) -> u64 {
        self.expanded.load(Relaxed)
    }

    fn generated(&self) -> u64 {
        self.generated.load(Relaxed)
    }

    pub fn lower_bound(&self) -> Cost {
        self.lower_bound.load(Relaxed)
    }

    pub fn free_memory(&self) -> u64 {
        self.limits.memory_bytes().saturating_sub(self.shared_memory.used())
    }

    /// Reserves memory for a table, which outlives the search and is no part of its statistics.
    pub fn reserve_for_table(&self, bytes: usize) -> Result<Reservation, StopReason> {
        self.reserve_in(Arc::default(), bytes)
    }

    fn reserve_in(&self, own: Arc<MemoryUse>, bytes: usize) -> Result<Reservation, StopReason> {
        let shared = Arc::clone(&self.shared_memory);
        let mut reservation = Reservation::empty(self.limits.memory_bytes(), shared, own);
        reservation.resize(bytes).map(|()| reservation)
    }

    pub fn record_strategy(&self, strategy: impl Into<String>) {
        lock(&self.notes).stats.strategy = strategy.into();
    }

    pub fn record_iteration_remaining(&self, estimate: Option<Duration>) {
        lock(&self.notes).iteration_remaining = estimate;
    }

    pub fn record_layer(&self, depth: Cost, width: u64, states: u64) {
        lock(&self.notes).layer = Some(LayerProgress { depth, width, states });
    }

    pub fn record_disk_bytes(&self, bytes: u64) {
        lock(&self.notes).disk_bytes = Some(bytes);
    }

    pub fn record_work(&self, expanded: u64, generated: u64) {
        self.expanded.fetch_add(expanded, Relaxed);
        self.generated.fetch_add(generated, Relaxed);
    }

    /// Runs `prepare`, and books its time under tables.
    pub fn time_tables<R>(&self, prepare: impl FnOnce() -> R) -> R {
        let stopwatch = Stopwatch::start();
        let result = prepare();
        lock(&self.notes).stats.table_time += stopwatch.elapsed();
        result
    }

    /// Runs `search` for at most `nodes` more expansions. `None` means that they ran out.
    pub fn attempt<R>(
        &self,
        nodes: u64,
        search: impl FnOnce() -> Result<R, StopReason>,
    ) -> Result<Option<R>, StopReason> {
        let budget = self.expanded().saturating_add(nodes);
        let outer = self.node_budget.fetch_min(budget, Relaxed);
        let result = search();
        self.node_budget.store(outer, Relaxed);
        match result {
            Err(StopReason::Nodes) if self.allowance() > 0 => Ok(None),
            other => other.map(Some),
        }
    }

    /// Runs a breadth-first `search` until a layer takes it past `states`, and then gives `None`.
    /// Unlike a count of expansions, that point is the same on any number of threads.
    pub fn attempt_within_states<R>(
        &self,
        states: usize,
        search: impl FnOnce() -> Result<R, StopReason>,
    ) -> Result<Option<R>, StopReason> {
        let outer = self.state_budget.swap(states, Relaxed);
        let result = self.attempt(u64::MAX, search);
        self.state_budget.store(outer, Relaxed);
        result
    }

    /// Ends such an attempt, if it holds too many states for another layer.
    pub fn check_states(&self, states: usize) -> Result<(), StopReason> {
        if states > self.state_budget.load(Relaxed) { Err(StopReason::Nodes) } else { Ok(()) }
    }

    /// Whether so many more expansions would be too many for the current [`attempt`](Self::attempt).
    pub fn would_end_attempt(&self, nodes: u64) -> bool {
        self.expanded().saturating_add(nodes) > self.node_budget.load(Relaxed)
    }

    /// Calls `work` on every task, on this thread and on the cores that nobody else wants.
    pub fn on_idle_cores<T>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), StopReason> + Sync,
    ) -> Result<(), StopReason> {
        let (pool, _) = self.pool();
        let cores =
            std::iter::from_fn(|| pool.try_take().filter(|l| l.worker().remote().is_none()));
        let cores: Vec<_> = cores.take(tasks.size_hint().0.saturating_sub(1)).collect();
        threads::try_for_each(cores.len() + 1, tasks, work)
    }

    /// The same for tasks that other processes can do too. `work` gets the number of each.
    pub fn on_idle_workers(
        &self,
        tasks: usize,
        work: &(dyn Fn(Worker, usize) -> Result<(), StopReason> + Sync),
    ) -> Result<(), StopReason> {
        let ((pool, own), next) = (self.pool(), AtomicUsize::new(0));
        let leases: Vec<_> = (1..tasks).map_while(|_| pool.try_take()).collect();
        let workers = leases.iter().map(Lease::worker).chain([own]);
        threads::try_for_each(leases.len() + 1, workers, |worker| {
            let take = || Some(next.fetch_add(1, Relaxed)).filter(|&task| task < tasks);
            std::iter::from_fn(take).try_for_each(|task| work(worker, task))
        })
    }

    /// What is left of the limits, for a search that has a monitor of its own.
    pub fn remaining_limits(&self) -> Limits {
        let mut limits = self.limits.clone();
        limits.time = limits.time.map(|time| time.saturating_sub(self.elapsed()));
        limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(self.expanded()));
        limits.generated = limits.generated.map(|most| most.saturating_sub(self.generated()));
        limits
    }

    /// The limits of a fixed amount of side work, such as a forecast or the offer after a stop. It
    /// has one thread and no time to plan for, so it is repeatable unless its deadline cuts it off.
    pub fn side_limits(&self) -> Limits {
        let mut limits = Limits::new().threads(1).memory(self.limits.memory_bytes());
        if self.limits.is_cancelled() {
            limits.deadline = Some((Stopwatch::start(), GRACE.0));
        } else {
            let end = |time: Duration| time.saturating_add(GRACE.0.max(time / GRACE.1));
            limits.deadline = self.limits.time.map(|time| (self.started, end(time)));
            limits.cancel.clone_from(&self.limits.cancel);
        }
        limits
    }

    /// Looks at the clock and the cancel token.
    pub fn check(&self) -> Result<(), StopReason> {
        if self.limits.is_cancelled() || self.pool.as_ref().is_some_and(|t| t.0.is_cancelled()) {
            return Err(StopReason::Cancelled);
        }
        let is_late = self.limits.time.is_some_and(|limit| self.elapsed() >= limit)
            || self.limits.deadline.is_some_and(|(since, time)| since.elapsed() >= time)
            || self.limits.generated.is_some_and(|most| self.generated() >= most);
        if is_late { Err(StopReason::Time) } else { Ok(()) }
    }

    /// Looks at every limit, and tells the observer how the search is going.
    pub fn poll(&self) -> Result<(), StopReason> {
        if self.event_is_due() {
            let Stats { expanded, generated, search_time: elapsed, .. } = self.stats();
            let Notes { iteration_remaining, layer, disk_bytes, .. } = *lock(&self.notes);
            let (lower_bound, memory_bytes) = (self.lower_bound(), self.shared_memory.used());
            let progress = SearchProgress {
                lower_bound,
                expanded,
                generated,
                elapsed,
                iteration_remaining,
                layer,
                memory_bytes,
                disk_bytes,
            };
            self.limits.notify(|| Event::Search(progress));
        }
        self.check()?;
        if self.allowance() == 0 { Err(StopReason::Nodes) } else { Ok(()) }
    }

    /// [`check`](Self::check) for table builders, which also tells the observer.
    pub fn poll_table(&self, name: &str, done: u64, total: u64) -> Result<(), StopReason> {
        if done == total || self.event_is_due() {
            self.limits.notify(|| Event::Table(TableProgress { name: name.into(), done, total }));
        }
        self.check()
    }

    #[inline(always)]
    pub fn is_tracing(&self) -> bool {
        self.limits.tracer.is_some()
    }

    /// Whether IDA* must take one state at a time, as a textbook does.
    #[inline(always)]
    pub fn is_textbook(&self) -> bool {
        self.limits.is_textbook || self.is_tracing()
    }

    pub fn trace(&self, expansion: &Expansion) {
        self.limits.tracer.iter().for_each(|tracer| tracer.0(expansion));
    }

    pub fn note(&self, text: impl Into<String>) {
        self.limits.notify(|| Event::Note(text.into()));
    }

    fn event_is_due(&self) -> bool {
        if self.limits.observer.is_none() || !cfg!(feature = "clock") {
            return self.limits.observer.is_some();
        }
        let now = self.elapsed().as_millis() as u64;
        let due = |last| (now >= last + EVENT_INTERVAL_MILLIS).then_some(now);
        self.last_event_millis.fetch_update(Relaxed, Relaxed, due).is_ok()
    }

    /// The expansions that may pass before the next poll.
    fn allowance(&self) -> u64 {
        let limit = self.node_budget.load(Relaxed).min(self.limits.nodes.unwrap_or(u64::MAX));
        limit.saturating_sub(self.expanded()).min(POLL_INTERVAL)
    }
}

/// Counts one thread's work cheaply, and looks at the limits every few thousand expansions, or
/// more often where those are slow.
#[derive(Debug)]
pub struct Meter<'a> {
    monitor: &'a Monitor,
    expanded: u64,
    generated: u64,
    /// When to hand the counts over. No clock moves this, so a node limit is repeatable.
    allowance: u64,
    /// When to look at the clock, and the expansions between two such looks.
    next_look: u64,
    stride: u64,
    last_look: Duration,
}

impl Meter<'_> {
    /// Counts expanded states and the successors that they gave. An error means: stop now.
    #[inline(always)]
    pub fn count(&mut self, expanded: usize, generated: usize) -> Result<(), StopReason> {
        self.expanded += expanded as u64;
        self.generated += generated as u64;
        if self.expanded < self.next_look { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), StopReason> {
        let now = self.monitor.elapsed();
        let spent = (now - std::mem::replace(&mut self.last_look, now)).as_nanos() as u64;
        let fitting = self.stride * LOOK_INTERVAL_NANOS / spent.max(1);
        self.stride = fitting.clamp(1, POLL_INTERVAL.min(16 * self.stride));
        let result = if self.expanded < self.allowance {
            self.monitor.record_work(0, std::mem::take(&mut self.generated));
            self.monitor.check()
        } else {
            self.flush();
            self.allowance = self.monitor.allowance();
            self.monitor.poll()
        };
        self.next_look = self.allowance.min(self.expanded + self.stride);
        result
    }

    fn flush(&mut self) {
        self.monitor
            .record_work(std::mem::take(&mut self.expanded), std::mem::take(&mut self.generated));
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
