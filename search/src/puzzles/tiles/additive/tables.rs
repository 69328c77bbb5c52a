//! The tables of all the partitions for one board and goal.

use std::collections::BTreeSet;

use slidewise_algorithms::storage::tables::cache::TableCache;
use slidewise_algorithms::{Monitor, Reservation, StopReason};
use slidewise_core::insert_all;

use super::build;
use super::index::Index;
use super::lookup::Member;
use super::partition;
use super::pattern::Pattern;
use crate::puzzles::tiles::grid::Grid;
use crate::puzzles::tiles::layout::{Layout, Symmetry};
use crate::puzzles::tiles::tier::{TableCost, Tier};

#[derive(Debug)]
pub(crate) struct Partition {
    pub(crate) members: Vec<Member>,
    /// The member that each tile belongs to.
    pub(crate) member_of: [u8; 32],
}

/// The tables for one board and goal.
#[derive(Debug)]
pub(crate) struct PatternTables {
    pub(crate) partitions: Vec<Partition>,
    pub(crate) index: Box<Index>,
    _index_memory: Reservation,
}

/// The built-in partitions of a tier, in pairs.
pub(crate) fn layouts(grid: &Grid, tier: Tier) -> Vec<Layout> {
    let upright = grid.size.max(grid.size.transposed());
    let fit = |pair| Layout::fit(pair, grid.size, grid.blank_home);
    partition::partitions(upright, tier).into_iter().flat_map(fit).collect()
}

fn patterns(layout: &Layout) -> impl Iterator<Item = (Pattern, Symmetry)> {
    (0..layout.group_sizes().len() as u8).map(|group| Pattern::of(layout, group))
}

impl PatternTables {
    pub(crate) fn costs(layouts: &[Layout]) -> Vec<TableCost> {
        layouts.iter().flat_map(patterns).map(|(pattern, _)| pattern.cost()).collect()
    }

    pub(crate) fn get(
        grid: &Grid,
        layouts: Vec<Layout>,
        cache: &TableCache,
        monitor: &Monitor,
    ) -> Result<Self, StopReason> {
        let all = layouts.iter().flat_map(patterns).map(|(pattern, _)| pattern.tiles());
        let sizes = Vec::from_iter(insert_all::<BTreeSet<_>, _>(all));
        let upright = grid.size.max(grid.size.transposed());
        let memory = monitor.reserve_for_table(Index::bytes(upright, &sizes))?;
        let (index, mut partitions) = (Box::new(Index::new(upright, &sizes)), Vec::new());
        for layout in layouts {
            let mut members = Vec::new();
            for (pattern, symmetry) in patterns(&layout) {
                let build = || build::build(&pattern, &index, monitor);
                let len = index.table_bytes(pattern.tiles());
                let table = cache.get(&pattern.name(), len..=len, monitor, build)?;
                let cells = per_cell(grid, |cell| symmetry.apply(cell) as u8);
                members.push(Member { pattern, cells, table });
            }
            let member_of = per_cell(grid, |tile| layout.groups[grid.home(tile)].unwrap_or(0));
            partitions.push(Partition { members, member_of });
        }
        Ok(Self { partitions, index, _index_memory: memory })
    }
}

fn per_cell(grid: &Grid, value: impl Fn(usize) -> u8) -> [u8; 32] {
    std::array::from_fn(|cell| if cell < grid.size.area() { value(cell) } else { 0 })
}
