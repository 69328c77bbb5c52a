//! The resources that a search may use.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::event::{Event, Expansion};
use crate::platform::clock::Stopwatch;
use crate::platform::memory::default_memory_limit;
use crate::platform::threads;

/// What a thread takes for the part of its stack that it touches, and for its allocator cache.
const THREAD_BYTES: u64 = 256 << 10;

/// Stops searches from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that has this token, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub(super) struct Observer<T>(pub(super) Arc<dyn Fn(&T) + Send + Sync>);

impl<T> Clone for Observer<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> fmt::Debug for Observer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

/// The resources that a search may use, and who watches it.
///
/// By default it has every core, a safe share of the machine's memory, and no other limit.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    #[doc(hidden)]
    pub time: Option<Duration>,
    /// Whether no time limit was asked for, so that no default one applies either.
    #[doc(hidden)]
    pub is_untimed: bool,
    /// A clock and a time on it. Unlike `time`, no search plans its work by it.
    pub(super) deadline: Option<(Stopwatch, Duration)>,
    #[doc(hidden)]
    pub nodes: Option<u64>,
    /// This stands in for a time limit. It is checked with the clock, so unlike `nodes` it does not
    /// stop a search at the same place every time.
    #[doc(hidden)]
    pub generated: Option<u64>,
    #[doc(hidden)]
    pub memory: Option<u64>,
    /// The part of the memory limit, given or default, that the caller holds itself.
    #[doc(hidden)]
    pub set_aside: u64,
    #[doc(hidden)]
    pub threads: Option<usize>,
    #[doc(hidden)]
    pub cancel: Option<CancelToken>,
    pub(super) observer: Option<Observer<Event>>,
    pub(super) tracer: Option<Observer<Expansion>>,
    /// Whether IDA* runs as it does for a trace, so that the two count the same expansions.
    #[doc(hidden)]
    pub is_textbook: bool,
}

impl Limits {
    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long on one puzzle, the wait for tables included. `Duration::MAX` is no limit.
    #[cfg(feature = "clock")]
    pub fn time(self, limit: Duration) -> Self {
        let is_untimed = limit == Duration::MAX;
        Self { time: (!is_untimed).then_some(limit), is_untimed, ..self }
    }

    /// Stops after expanding about this many states of one puzzle.
    ///
    /// Each puzzle is then searched on one thread, so that it stops at the same place every time.
    pub fn nodes(self, limit: u64) -> Self {
        Self { nodes: Some(limit), ..self }
    }

    /// Stops rather than use more than this many bytes. In an `Engine` the limit
    /// covers its tables, its threads and all its running searches together.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Uses at most this many threads, from 1 to 1,024.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, 1024)), ..self }
    }

    /// Stops when `token` is cancelled.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Sends progress and notes to `observer`, from any of the search's threads.
    pub fn observer(self, observer: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Observer(Arc::new(observer))), ..self }
    }

    /// Shows `tracer` every expansion of the algorithms in this crate, in order.
    ///
    /// The search then runs on one thread, a state at a time, and is much slower.
    pub fn trace(self, tracer: impl Fn(&Expansion) + Send + Sync + 'static) -> Self {
        Self { tracer: Some(Observer(Arc::new(tracer))), ..self }
    }
}

// These serve the tuned searches and `slidewise-search`, and may change in any release.
#[doc(hidden)]
impl Limits {
    pub fn generated(self, states: u64) -> Self {
        Self { generated: Some(states), ..self }
    }

    /// One part in so many of the time and of the nodes.
    pub fn part(self, parts: u32) -> Self {
        let nodes = self.nodes.map(|nodes| nodes.div_ceil(parts.into()));
        Self { time: self.time.map(|time| time / parts), nodes, ..self }
    }

    /// The limits of a process that helps another, which watches the search and ends it.
    pub fn for_a_helper(self) -> Self {
        Self { time: None, nodes: None, observer: None, tracer: None, ..self }
    }

    /// The threads asked for, but no more than fit an eighth of the memory limit.
    pub fn thread_count(&self) -> usize {
        let asked = self.threads.filter(|_| cfg!(feature = "threads"));
        if self.tracer.is_some() {
            return 1;
        }
        let fitting = 1 + self.memory_limit() / 8 / THREAD_BYTES;
        (asked.unwrap_or_else(threads::available) as u64).min(fitting) as usize
    }

    /// The memory limit, given or default, less what is set aside.
    pub fn memory_limit(&self) -> u64 {
        self.memory.unwrap_or_else(default_memory_limit).saturating_sub(self.set_aside)
    }

    /// The memory that is left for searches and tables, beside the threads' stacks.
    pub fn memory_bytes(&self) -> u64 {
        let stacks = (self.thread_count() as u64 - 1) * THREAD_BYTES;
        self.memory_limit().saturating_sub(stacks)
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }

    pub fn notify(&self, event: impl FnOnce() -> Event) {
        if let Some(Observer(observer)) = &self.observer {
            observer(&event());
        }
    }
}
