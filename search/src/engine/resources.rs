//! What an engine keeps from one request to the next.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use slidewise_algorithms::contracts::memory::{Evict, MemoryUse};
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::storage::tables::cache::TableCache;
use slidewise_algorithms::{Limits, Monitor};
use slidewise_core::Puzzle;

use crate::puzzles::tiles::tables::TileTables;

/// Tables and caches, and the memory that they share with all running searches.
pub(crate) struct Resources {
    pub(crate) memory: Arc<MemoryUse>,
    pub(crate) tiles: TileTables,
    /// The expansions that graph puzzles have spent for want of each tier of tables.
    pub(crate) graph_work: Mutex<FxHashMap<String, u64>>,
    /// The caches of the layers above the engine, one of each type.
    caches: Mutex<Vec<Arc<dyn Cache>>>,
}

trait Cache: Evict + Any {}

impl<C: Evict + Any> Cache for C {}

impl Resources {
    pub(crate) fn new(tables: TableCache) -> Arc<Self> {
        Arc::new_cyclic(|this: &std::sync::Weak<Self>| {
            let memory = Arc::new(MemoryUse::default());
            memory.cache.get_or_init(|| this.clone());
            let (graph_work, caches) = Default::default();
            Self { memory, tiles: TileTables::new(tables), graph_work, caches }
        })
    }

    /// A monitor whose memory limit covers all of this.
    pub(crate) fn monitor(&self, limits: &Limits) -> Monitor {
        Monitor::sharing(limits, Arc::clone(&self.memory))
    }

    /// The cache of this type, which starts empty.
    pub(crate) fn cache<C: Evict + Any + Default>(&self) -> Arc<C> {
        let mut caches = lock(&self.caches);
        let as_wanted = |cache: &Arc<dyn Cache>| {
            (Arc::clone(cache) as Arc<dyn Any + Send + Sync>).downcast().ok()
        };
        caches.iter().find_map(as_wanted).unwrap_or_else(|| {
            let cache = Arc::new(C::default());
            caches.push(Arc::clone(&cache) as _);
            cache
        })
    }
}

impl Evict for Resources {
    fn evict(&self) {
        self.tiles.evict();
        lock(&self.caches).iter().for_each(|cache| cache.evict());
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources").field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// The bytes that a plain position owns, by a generous estimate.
pub fn position_bytes(puzzle: &Puzzle) -> usize {
    match puzzle {
        Puzzle::Blocks(_) => 256 + 96 * puzzle.size().area(),
        Puzzle::Graph(puzzle) => {
            let ends = puzzle.graph().cells().map(|cell| puzzle.graph().neighbours(cell).len());
            512 + 256 * puzzle.size().area() + 64 * ends.sum::<usize>()
        }
        _ => 96 + 8 * puzzle.size().area(),
    }
}
