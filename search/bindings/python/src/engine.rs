//! The engine that all calls of a process share.

use std::process;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::Python;
use slidewise_search::{DiskStore, Engine};

/// The interpreter can take little memory in this time, and a quick call is not slowed by looking.
const MEASURE_INTERVAL: Duration = Duration::from_millis(50);

struct Shared {
    /// Each running call holds a clone.
    engine: Arc<Engine>,
    process: u32,
    measured: Instant,
}

/// It is locked only under the interpreter lock, and so never during a fork.
static SHARED: Mutex<Option<Shared>> = Mutex::new(None);

/// The engine for one call. It has the command's cache.
pub(crate) fn engine(_: Python) -> Arc<Engine> {
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    let is_idle = |shared: &Shared| Arc::strong_count(&shared.engine) == 1;
    // A fork copies the locks of the running calls, but not the threads that would release them.
    shared.take_if(|shared| shared.process != process::id() && !is_idle(shared));
    let shared = shared.get_or_insert_with(|| {
        let store = slidewise_cli::cache_directory().map(DiskStore::new);
        let engine = Arc::new(store.map_or_else(Engine::new, Engine::with_store));
        engine.measure_memory();
        Shared { engine, process: process::id(), measured: Instant::now() }
    });
    shared.process = process::id();
    if is_idle(shared) && shared.measured.elapsed() >= MEASURE_INTERVAL {
        shared.engine.measure_memory();
        shared.measured = Instant::now();
    }
    Arc::clone(&shared.engine)
}
