//! A pattern: the tiles that one pattern database tracks.

use slidewise_core::Size;

use super::index::{self, Bitboard, cells_of};
use crate::puzzles::tiles::layout::{Layout, Symmetry};
use crate::puzzles::tiles::tier::TableCost;

/// A pattern in its canonical orientation, so that symmetric patterns share one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern {
    pub(crate) size: Size,
    /// The goal cells of its tiles.
    pub(crate) map: u32,
    /// The first cell of the blank's region in the goal, which is all that matters of its place.
    pub(crate) blank: usize,
}

impl Pattern {
    /// The pattern of one group of a layout, and the symmetry that leads to its orientation.
    pub(crate) fn of(layout: &Layout, group: u8) -> (Self, Symmetry) {
        let image = |symmetry: Symmetry| {
            let cells = layout.groups.iter().enumerate().filter(|&(_, &g)| g == Some(group));
            let (size, map) =
                (symmetry.size(), cells.map(|(cell, _)| 1 << symmetry.apply(cell)).sum());
            let region = Bitboard::new(size).region(map, symmetry.apply(layout.blank()));
            (Self { size, map, blank: region.trailing_zeros() as usize }, symmetry)
        };
        let images = Symmetry::upright(layout.size).map(image);
        images.min_by_key(|&(pattern, _)| pattern).expect("every board can stand upright")
    }

    pub(crate) fn tiles(&self) -> usize {
        self.map.count_ones() as usize
    }

    pub(crate) fn name(&self) -> String {
        let Self { size, map, blank } = self;
        let cells: Vec<String> = cells_of(*map).map(|cell| cell.to_string()).collect();
        format!("step-{}x{}-tiles-{}-blank-{blank}", size.rows(), size.cols(), cells.join("-"))
    }

    pub(crate) fn cost(&self) -> TableCost {
        let maps = index::map_count(self.size, self.tiles()) as u64;
        // A map has about two regions on average.
        let entries = 2 * maps * (1..=self.tiles() as u64).product::<u64>();
        TableCost { name: self.name(), bytes: entries / 8, build_nanos: 4 * entries + 5000 * maps }
    }
}
