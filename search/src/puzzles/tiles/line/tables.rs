//! The two tables for one board and goal.

use std::sync::Arc;

use slidewise_algorithms::storage::tables::cache::{StoredTable, TableCache};
use slidewise_algorithms::{Monitor, Reservation, StopReason};

use super::build;
use super::colouring::{BYTES_PER_SEQUENCE, Colouring, MAX_CELLS, colourings};
use super::index::{Index, Push};
use crate::puzzles::tiles::grid::Grid;
use crate::puzzles::tiles::layout::Layout;
use crate::puzzles::tiles::tier::{TableCost, Tier};

fn layouts(grid: &Grid, tier: Tier) -> [Layout; 2] {
    let upright = grid.size.max(grid.size.transposed());
    Layout::fit(colourings(upright, tier), grid.size, grid.blank_home)
}

/// One table, and how the real board looks to it.
#[derive(Debug)]
pub(crate) struct Member {
    /// For each cell of the board, the cell in the table's orientation.
    pub(crate) cells: Vec<usize>,
    /// The colour of the tile that belongs in each cell.
    pub(crate) colours: Vec<u8>,
    /// Each move of the blank between two cells of one line.
    pub(crate) pushes: [[Push; MAX_CELLS]; MAX_CELLS],
    pub(crate) index: Arc<Index>,
    pub(crate) table: Arc<StoredTable>,
}

/// The tables for one board and goal.
#[derive(Debug)]
pub(crate) struct ColourTables {
    pub(crate) members: Vec<Member>,
    _index_memory: Reservation,
}

impl ColourTables {
    pub(crate) fn costs(grid: &Grid, tier: Tier) -> Vec<TableCost> {
        layouts(grid, tier).iter().map(|layout| Colouring::of(layout).0.cost()).collect()
    }

    pub(crate) fn get(
        grid: &Grid,
        tier: Tier,
        cache: &TableCache,
        monitor: &Monitor,
    ) -> Result<Self, StopReason> {
        let memory = monitor.reserve_for_table(2 * Index::BYTES)?;
        let (mut members, mut last) = (Vec::new(), None::<(Colouring, Arc<Index>)>);
        for (colouring, symmetry) in layouts(grid, tier).iter().map(Colouring::of) {
            let shared =
                last.take().filter(|(other, _)| *other == colouring).map(|(_, index)| index);
            let index = shared.unwrap_or_else(|| Arc::new(Index::new(&colouring.0.group_sizes())));
            let build = || build::build(&colouring, &index, monitor);
            let len = index.len * BYTES_PER_SEQUENCE;
            let table = cache.get(&colouring.name(), len..=len, monitor, build)?;
            let cells: Vec<usize> =
                (0..grid.size.area()).map(|cell| symmetry.apply(cell)).collect();
            let colours = cells.iter().map(|&cell| colouring.0.groups[cell].unwrap_or(0)).collect();
            let push = |from: usize, to: usize| {
                Some(Push::new(symmetry.size().cols(), *cells.get(from)?, *cells.get(to)?))
            };
            let pushes = std::array::from_fn(|from| {
                std::array::from_fn(|to| push(from, to).unwrap_or_default())
            });
            members.push(Member { cells, colours, pushes, index: Arc::clone(&index), table });
            last = Some((colouring, index));
        }
        Ok(Self { members, _index_memory: memory })
    }
}
