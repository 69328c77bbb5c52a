//! What an engine keeps for each kind of tile board.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};

use rustc_hash::FxHashMap;
use slidewise_algorithms::platform::threads::{lock, wait_for};
use slidewise_algorithms::storage::tables::cache::TableCache;
use slidewise_algorithms::{Monitor, Reservation, StopReason};
use slidewise_core::{Board, Cell, CompactSort, Metric, Size};

use super::additive::directory;
use super::additive::partition::has_catalogue;
use super::additive::tables::{PatternTables, layouts};
use super::all_distances::AllDistances;
use super::grid::Grid;
use super::layout::Layout;
use super::line::colouring;
use super::line::tables::ColourTables;
use super::numbered::NumberedBoards;
use super::partition::TilePartition;
use super::pruner::{self, Pruner};
use super::tier::{TableCost, Tier};

/// Searching this many 8-puzzles takes about as long as finding the distances of all.
const BOARDS_PER_DISTANCE_TABLE: u32 = 512;

/// Whether there are tables for a size of board.
pub(crate) fn has_tables(size: Size, metric: Metric) -> bool {
    let most = if metric == Metric::Line { colouring::MAX_CELLS } else { directory::MAX_CELLS };
    (2..=most).contains(&size.area())
}

/// The tables for every kind of board, and the cache that they come from.
#[derive(Debug, Default)]
pub(crate) struct TileTables {
    pub(crate) cache: TableCache,
    boards: Mutex<FxHashMap<BoardKind, Arc<BoardTables>>>,
    /// This lock is held while tables are made ready, since one build uses every core anyway.
    preparing: Mutex<()>,
}

/// The size, the blank's cell in the goal, whether it is the line metric, and a user's partition.
type BoardKind = (Size, Cell, bool, Option<Layout>);

/// The geometry and the tables for one kind of board.
#[derive(Debug)]
pub(crate) struct BoardTables {
    pub(crate) grid: Arc<Grid>,
    pub(crate) line_metric: bool,
    /// A user's partition, which takes the place of the small tier's.
    pub(crate) partition: Option<Layout>,
    tiers: [TierSlot; 3],
    distances: Mutex<DistanceSlot>,
}

#[derive(Debug, Default)]
struct TierSlot {
    costs: OnceLock<Vec<TableCost>>,
    tables: Mutex<Option<Arc<Tables>>>,
    /// The expansions that were spent for want of this tier.
    missed: AtomicU64,
}

#[derive(Debug, Default)]
struct DistanceSlot {
    table: Option<Arc<AllDistances>>,
    /// The boards that were searched for want of it.
    missed: u32,
}

#[derive(Debug)]
pub(crate) enum Tables {
    Step { patterns: PatternTables, pruner: Arc<Pruner>, _pruner_memory: Reservation },
    Line(ColourTables),
}

impl TileTables {
    pub(crate) fn new(cache: TableCache) -> Self {
        Self { cache, ..Self::default() }
    }

    pub(crate) fn board(
        &self,
        goal: &Board,
        metric: Metric,
        partition: Option<TilePartition>,
    ) -> Arc<BoardTables> {
        let (size, blank_home, line_metric) = (goal.size(), goal.blank(), metric == Metric::Line);
        let partition = partition.map(|partition| partition.layout(goal));
        let new = || {
            let grid = Arc::new(Grid::new(size, blank_home));
            Arc::new(BoardTables {
                grid,
                line_metric,
                partition: partition.clone(),
                tiers: Default::default(),
                distances: Mutex::default(),
            })
        };
        if !has_tables(size, metric) {
            return new();
        }
        Arc::clone(
            lock(&self.boards)
                .entry((size, blank_home, line_metric, partition.clone()))
                .or_insert_with(new),
        )
    }

    /// The tables of a tier, loaded or built if they are not ready.
    pub(crate) fn tables(
        &self,
        board: &BoardTables,
        tier: Tier,
        monitor: &Monitor,
    ) -> Result<Arc<Tables>, StopReason> {
        if let Some(tables) = board.ready(tier) {
            return Ok(tables);
        }
        monitor.time_tables(|| {
            let _turn = self.take_turn(monitor)?;
            if let Some(tables) = board.ready(tier) {
                return Ok(tables);
            }
            let tables = Arc::new(self.prepare(board, tier, monitor)?);
            *lock(&board.slot(tier).tables) = Some(Arc::clone(&tables));
            Ok(tables)
        })
    }

    /// Waits until no other search makes tables ready, so that a batch builds each only once.
    pub(crate) fn take_turn(&self, monitor: &Monitor) -> Result<MutexGuard<'_, ()>, StopReason> {
        let try_lock = || match self.preparing.try_lock() {
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            result => result.ok(),
        };
        wait_for(try_lock, || monitor.check())
    }

    /// Frees the tables that no search is using.
    pub(crate) fn evict(&self) {
        for board in lock(&self.boards).values() {
            for slot in &board.tiers {
                if lock(&slot.tables).take_if(|tables| Arc::strong_count(tables) == 1).is_some() {
                    slot.missed.store(0, Relaxed);
                }
            }
            *lock(&board.distances) = DistanceSlot::default();
        }
        self.cache.evict();
    }

    fn prepare(
        &self,
        board: &BoardTables,
        tier: Tier,
        monitor: &Monitor,
    ) -> Result<Tables, StopReason> {
        if board.line_metric {
            return ColourTables::get(&board.grid, tier, &self.cache, monitor).map(Tables::Line);
        }
        let patterns = PatternTables::get(&board.grid, board.layouts(tier), &self.cache, monitor)?;
        let (cost, paths) = pruner_cost(board.grid.size, tier);
        let learn = || {
            let _memory = monitor.reserve_for_table(paths * pruner::BYTES_PER_PATH)?;
            let poll = |done: usize| monitor.poll_table(&cost.name, done as u64, paths as u64);
            let pruner = Pruner::learn(board.grid.size, paths, &poll)?;
            poll(paths).map(|()| pruner.to_bytes())
        };
        let state_bytes = size_of::<[u32; 4]>();
        let stored =
            self.cache.get(&cost.name, state_bytes..=paths * state_bytes, monitor, learn)?;
        let memory = monitor.reserve_for_table(stored.bytes().len())?;
        let pruner = Arc::new(Pruner::from_bytes(stored.bytes()));
        Ok(Tables::Step { patterns, pruner, _pruner_memory: memory })
    }
}

/// The automaton that goes with a tier, and the paths that it is learnt from.
fn pruner_cost(size: Size, tier: Tier) -> (TableCost, usize) {
    let paths = match (size.area(), tier.is_large()) {
        (..=9, _) => 2000,
        (..=16, false) => 50_000,
        (..=16, true) => 500_000,
        (_, false) => 2_000_000,
        (_, true) => 16_000_000,
    };
    let name = format!("step-{}x{}-pruner-{paths}", size.rows(), size.cols());
    (TableCost { name, bytes: paths as u64, build_nanos: paths as u64 * 200 }, paths)
}

impl BoardTables {
    fn layouts(&self, tier: Tier) -> Vec<Layout> {
        self.partition.clone().map_or_else(|| layouts(&self.grid, tier), |own| vec![own; 2])
    }

    fn slot(&self, tier: Tier) -> &TierSlot {
        &self.tiers
            [usize::from(tier.is_large()) + usize::from(tier == Tier::Huge && self.has_huge_tier())]
    }

    /// Whether the huge tier is more than the large one.
    pub(crate) fn has_huge_tier(&self) -> bool {
        has_catalogue(self.grid.size) && !self.line_metric && self.partition.is_none()
    }

    pub(crate) fn ready(&self, tier: Tier) -> Option<Arc<Tables>> {
        lock(&self.slot(tier).tables).clone()
    }

    /// Puts other tables in the place of a tier's.
    #[cfg(test)]
    pub(crate) fn set_ready(&self, tier: Tier, tables: Tables) {
        *lock(&self.slot(tier).tables) = Some(Arc::new(tables));
    }

    /// The table of all distances, for a board that is small enough. The board that makes it worth
    /// having builds it, while other threads go on searching.
    pub(crate) fn all_distances(&self, monitor: &Monitor) -> Option<Arc<AllDistances>> {
        let boards = NumberedBoards::of(&self.grid).filter(|_| !self.line_metric)?;
        let mut slot = lock(&self.distances);
        slot.missed = slot.missed.saturating_add(1);
        if slot.missed != BOARDS_PER_DISTANCE_TABLE {
            return slot.table.clone();
        }
        // Reserving memory may evict, which takes this lock.
        drop(slot);
        let table = monitor.time_tables(|| AllDistances::new(boards, &self.grid, monitor));
        let (table, slot) = (table.ok().map(Arc::new), &mut *lock(&self.distances));
        // After a failure, as many boards must be searched before the next try.
        let missed = if table.is_some() { BOARDS_PER_DISTANCE_TABLE } else { 0 };
        *slot = DistanceSlot { table, missed };
        slot.table.clone()
    }

    /// The distinct tables of a tier.
    pub(crate) fn costs(&self, tier: Tier) -> &[TableCost] {
        self.slot(tier).costs.get_or_init(|| {
            let mut costs = match self.line_metric {
                true => ColourTables::costs(&self.grid, tier),
                false => PatternTables::costs(&self.layouts(tier)),
            };
            costs.extend((!self.line_metric).then(|| pruner_cost(self.grid.size, tier).0));
            costs.compact_sort();
            costs.dedup();
            costs
        })
    }

    /// Adds to the expansions that were spent for want of a tier, and returns their total.
    pub(crate) fn add_missed(&self, tier: Tier, expanded: u64) -> u64 {
        self.slot(tier).missed.fetch_add(expanded, Relaxed) + expanded
    }

    pub(crate) fn forget_missed(&self, tier: Tier) {
        self.slot(tier).missed.store(0, Relaxed);
    }
}
