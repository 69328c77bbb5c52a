//! The cores that the searches of a batch share.
//!
//! Every puzzle in progress holds one worker. A search that can use more borrows the idle ones, so
//! many easy puzzles run side by side, and the last hard one gets every core.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::platform::threads::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worker {
    /// A core of this process.
    Local,
    /// A thread of another process, by its number. A local thread stands in for it and waits.
    Remote(usize),
}

impl Worker {
    pub fn remote(self) -> Option<usize> {
        match self {
            Self::Local => None,
            Self::Remote(slot) => Some(slot),
        }
    }
}

#[derive(Debug)]
pub struct WorkerPool {
    /// The workers, idle or not.
    pub size: usize,
    idle: Mutex<Idle>,
    freed: Condvar,
    /// Boards that are waiting for a worker.
    waiting: AtomicUsize,
    cancelled: AtomicBool,
}

#[derive(Debug)]
struct Idle {
    local: usize,
    remote: Vec<usize>,
}

impl Idle {
    fn take(&mut self) -> Option<Worker> {
        if self.local == 0 {
            return self.remote.pop().map(Worker::Remote);
        }
        self.local -= 1;
        Some(Worker::Local)
    }
}

/// A worker, which is idle again once this is dropped.
pub struct Lease<'a>(&'a WorkerPool, Worker);

impl WorkerPool {
    pub fn new(local: usize, remote: usize) -> Self {
        Self {
            size: local + remote,
            idle: Mutex::new(Idle { local, remote: (0..remote).rev().collect() }),
            freed: Condvar::new(),
            waiting: AtomicUsize::new(0),
            cancelled: AtomicBool::new(false),
        }
    }

    /// A worker for a board, as soon as there is one.
    pub fn take(&self) -> Lease<'_> {
        let mut idle = lock(&self.idle);
        loop {
            if let Some(worker) = idle.take() {
                return Lease(self, worker);
            }
            self.waiting.fetch_add(1, Relaxed);
            idle = self.freed.wait(idle).unwrap_or_else(PoisonError::into_inner);
            self.waiting.fetch_sub(1, Relaxed);
        }
    }

    /// A worker for a helper, if one is idle and no board wants it.
    pub fn try_take(&self) -> Option<Lease<'_>> {
        let worker = if self.is_wanted() { None } else { lock(&self.idle).take() };
        worker.map(|worker| Lease(self, worker))
    }

    /// Whether helpers should give their workers back.
    pub fn is_wanted(&self) -> bool {
        self.waiting.load(Relaxed) > 0
    }

    pub fn idle_cores(&self) -> usize {
        lock(&self.idle).local
    }

    /// Cancels every search of the pool.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

impl Lease<'_> {
    pub fn worker(&self) -> Worker {
        self.1
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let Self(pool, worker) = *self;
        let mut idle = lock(&pool.idle);
        match worker {
            Worker::Local => idle.local += 1,
            Worker::Remote(slot) => idle.remote.push(slot),
        }
        if pool.is_wanted() {
            pool.freed.notify_one();
        }
    }
}
