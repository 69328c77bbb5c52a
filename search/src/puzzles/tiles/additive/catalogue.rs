//! The partitions from which each 24-puzzle chooses.
//!
//! A table sees only the tiles of its own pattern get in each other's way, and which do differs from
//! board to board. So many partitions gain more than a few larger patterns.

use std::cmp::Reverse;
use std::collections::HashSet;

use slidewise_core::{CompactSort, Size};

use super::index::{Bitboard, maps};
use crate::puzzles::tiles::layout::Layout;

/// The partitions that did best on random boards, the very best first.
pub(crate) const FAVOURITES: [&str; 5] = [
    ".abbb/aabbb/aaacc/dddcc/dddcc",
    ".abbb/aabbb/aacdd/accdd/cccdd",
    ".abbb/aabbb/aaccc/addcc/ddddc",
    ".abbb/aabbc/aaabc/dddcc/dddcc",
    ".aaab/aaabb/cccbb/ccddb/cdddd",
];

const TILES: usize = 6;
const BLANK: u32 = 1;

/// The fewest pairs of neighbours in the pattern around the blank, which counts as part of it, and
/// in each other pattern.
pub(crate) type Compactness = (u32, u32);

/// The favourites, and then every other partition into connected patterns that are compact enough,
/// of which one encloses the blank. Reflections are left out.
pub(crate) fn catalogue(size: Size, (around_blank, elsewhere): Compactness) -> Vec<Layout> {
    let board = Bitboard::new(size);
    let is_usable = |&map: &u32| {
        let (cells, least) = match map & board.around(BLANK) {
            0 => (map, elsewhere),
            near if near == board.around(BLANK) => (map | BLANK, around_blank),
            _ => return false,
        };
        map & BLANK == 0
            && board.neighbour_pairs(cells) >= least
            && board.region(!cells, cells.trailing_zeros() as usize) == cells
    };
    let patterns: Vec<u32> = maps(size, TILES).filter(is_usable).collect();
    let mut layouts = Vec::from(FAVOURITES.map(|drawing| Layout::drawn(size, drawing)));
    let mut seen: HashSet<_> = layouts.iter().map(Layout::renumbered).collect();
    for cover in compact_covers(size, &patterns, 0) {
        let layout = Layout { size, groups: (0..size.area()).map(|c| owner(&cover, c)).collect() };
        if !seen.contains(&layout.reflected().renumbered()) && seen.insert(layout.clone()) {
            layouts.push(layout);
        }
    }
    layouts
}

/// The exact covers by patterns of every cell but the blank's, the most compact first.
pub(super) fn compact_covers(size: Size, patterns: &[u32], blank: usize) -> Vec<Vec<u32>> {
    let board = Bitboard::new(size);
    let mut covers = covers(patterns, (1 << size.area()) - 1 - (1 << blank));
    covers.compact_sort_by_key(|cover| {
        Reverse(cover.iter().map(|&map| board.neighbour_pairs(map)).sum::<u32>())
    });
    covers
}

/// The number of the pattern that covers a cell.
pub(super) fn owner(cover: &[u32], cell: usize) -> Option<u8> {
    cover.iter().position(|map| map >> cell & 1 == 1).map(|number| number as u8)
}

/// Enumerates the exact covers of `cells`, each with its patterns in the order of their first cells.
fn covers(patterns: &[u32], cells: u32) -> Vec<Vec<u32>> {
    if cells == 0 {
        return vec![Vec::new()];
    }
    let fits = |&&map: &&u32| map & !cells == 0 && map.trailing_zeros() == cells.trailing_zeros();
    let with_rest = |&map: &u32| {
        covers(patterns, cells & !map).into_iter().map(move |rest| [&[map], &rest[..]].concat())
    };
    patterns.iter().filter(fits).flat_map(with_rest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A separate enumeration of sets of cells gave the count.
    #[test]
    fn it_has_every_partition_once() {
        let layouts = catalogue(Size::new(5, 5).unwrap(), (7, 5));
        let images = layouts
            .iter()
            .flat_map(|layout| [layout.renumbered(), layout.reflected().renumbered()]);
        assert_eq!((layouts.len(), images.collect::<HashSet<_>>().len()), (578, 1154));
        assert!(layouts.iter().all(|layout| layout.blank() == 0 && layout.group_sizes() == [6; 4]));
    }
}
