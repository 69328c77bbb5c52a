//! Running work on several threads. Without the `threads` feature everything runs on the caller's.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The number of threads that the machine can run at once.
pub fn available() -> usize {
    static CORES: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
        let cores = cfg!(feature = "threads").then(std::thread::available_parallelism);
        cores.and_then(Result::ok).map_or(1, usize::from)
    });
    *CORES
}

/// Runs `work` on up to `threads` threads, the caller's among them, and collects the results in
/// any order.
///
/// Fewer run if the system refuses a thread, so workers must draw their tasks from a shared source.
pub fn run<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    let results = Mutex::new(Vec::new());
    fork_join(threads, &|| {
        let result = work();
        lock(&results).push(result);
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// This takes a trait object, so that the code that starts threads is compiled only once.
fn fork_join(threads: usize, work: &(dyn Fn() + Sync)) {
    if threads <= 1 || !cfg!(feature = "threads") {
        return work();
    }
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        work();
        for other in others {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Calls `work` on every task, on up to `threads` threads. A thread stops at its first error.
pub fn try_for_each<T, E: Send>(
    threads: usize,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let (tasks, failure) = (Mutex::new(tasks), Mutex::new(None));
    let next = || lock(&tasks).next();
    fork_join(threads, &|| {
        if let Err(error) = std::iter::from_fn(next).try_for_each(&work) {
            lock(&failure).get_or_insert(error);
        }
    });
    failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}

/// Locks a mutex, even if a thread panicked with it: that panic is already on its way out.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts threads that end before [`scope`] returns.
pub struct Scope<'scope, 'env>(Option<&'scope std::thread::Scope<'scope, 'env>>);

impl<'scope> Scope<'scope, '_> {
    /// Starts a thread, and says whether that was possible.
    pub fn spawn(&self, work: Box<dyn FnOnce() + Send + 'scope>) -> bool {
        self.0.is_some_and(|scope| std::thread::Builder::new().spawn_scoped(scope, work).is_ok())
    }
}

/// Runs `work`, which may start helper threads as it goes.
pub fn scope<'env>(work: &dyn for<'scope> Fn(Scope<'scope, 'env>)) {
    if cfg!(feature = "threads") {
        std::thread::scope(|scope| work(Scope(Some(scope))))
    } else {
        work(Scope(None))
    }
}

/// Tries `attempt` every few milliseconds until it gives something, or `poll` an error.
pub fn wait_for<T, E>(
    mut attempt: impl FnMut() -> Option<T>,
    poll: impl Fn() -> Result<(), E>,
) -> Result<T, E> {
    loop {
        if let Some(found) = attempt() {
            return Ok(found);
        }
        poll()?;
        if cfg!(feature = "clock") {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }
}
