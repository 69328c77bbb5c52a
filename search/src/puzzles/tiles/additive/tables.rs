//! The tables of all the partitions for one board and goal.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use slidewise_algorithms::storage::tables::cache::TableCache;
use slidewise_algorithms::{Monitor, Reservation, StopReason};
use slidewise_core::{Size, insert_all};

use super::build;
use super::catalogue::{compact_covers, owner};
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
    /// For each cell of the blank in a start, the partitions that lead back to that start.
    backward: Vec<OnceLock<Vec<Partition>>>,
    pub(crate) index: Box<Index>,
    _memory: Reservation,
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
        // Only a search that has more than one pair to choose from also chooses its direction.
        let cells = if layouts.len() > 2 { grid.size.area() } else { 0 };
        let members = layouts[0].group_sizes().len();
        let partition_bytes = size_of::<Partition>() + members * size_of::<Member>();
        let bytes = Index::bytes(upright, &sizes) + cells * layouts.len() * partition_bytes;
        let memory = monitor.reserve_for_table(bytes)?;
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
        let backward = (0..cells).map(|_| OnceLock::new()).collect();
        Ok(Self { partitions, backward, index, _memory: memory })
    }

    /// The partitions for a search from the goal to a start whose blank is in this cell. There may
    /// be none.
    ///
    /// They need no new tables: they are the covers of the board by images of the patterns at hand.
    /// There are no more of them, and of no more patterns, than toward the goal.
    pub(crate) fn backward(&self, size: Size, blank: usize) -> &[Partition] {
        let Some(slot) = self.backward.get(blank) else { return &[] };
        slot.get_or_init(|| {
            let (grid, first) = (&Grid::new(size, size.cell(blank)), &self.partitions[0].members);
            let (maps, members) = self.images(grid);
            let covers = compact_covers(size, &maps, blank).into_iter();
            let covers =
                covers.filter(|cover| cover.len() <= first.len()).take(self.partitions.len());
            let member = |map: &u32| members[maps.iter().take_while(|&m| m != map).count()].clone();
            let partition = |cover: Vec<u32>| Partition {
                members: cover.iter().map(member).collect(),
                member_of: per_cell(grid, |tile| owner(&cover, grid.home(tile)).unwrap_or(0)),
            };
            covers.map(partition).collect()
        })
    }

    /// The distinct images of the patterns whose tables suit a goal: their cells, and their members.
    fn images(&self, grid: &Grid) -> (Vec<u32>, Vec<Member>) {
        let (mut seen, mut maps, mut members) = (Vec::new(), Vec::new(), Vec::new());
        for member @ &Member { pattern, .. } in self.partitions.iter().flat_map(|p| &p.members) {
            if seen.contains(&pattern) {
                continue;
            }
            seen.push(pattern);
            let region = self.index.board.region(pattern.map, pattern.blank);
            for symmetry in Symmetry::upright(grid.size) {
                let is_in = |set: u32, cell: usize| set >> symmetry.apply(cell) & 1;
                let map = (0..grid.size.area()).map(|cell| is_in(pattern.map, cell) << cell).sum();
                if is_in(region, grid.blank_home) == 1 && !maps.contains(&map) {
                    let cells = per_cell(grid, |cell| symmetry.apply(cell) as u8);
                    maps.push(map);
                    members.push(Member { cells, ..member.clone() });
                }
            }
        }
        (maps, members)
    }
}

fn per_cell(grid: &Grid, value: impl Fn(usize) -> u8) -> [u8; 32] {
    std::array::from_fn(|cell| if cell < grid.size.area() { value(cell) } else { 0 })
}
