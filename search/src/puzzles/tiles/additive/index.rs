//! The perfect hash of a zero-aware pattern database (Clausecker and Reinefeld, 2019).
//!
//! An entry is a *map* (the cells that the pattern covers), the *region* of the other cells that
//! holds the blank, and the *order* of the tiles. A map with a region is a *cohort*. So that one
//! word can describe a map, regions beyond the three largest count as one on boards of over 16
//! cells. That is rare, and only frees the blank.

use slidewise_core::{CompactSort, Size};

use super::directory::{Cohorts, Directory, MAX_CELLS, SMALL_CELLS};
use super::orders::{MAX_TILES, Orders, SHIFTS, block_count, order_count};

/// Sets of cells as bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bitboard {
    cols: u32,
    all: u32,
    first_col: u32,
    /// The cells that would be dark on a chessboard.
    pub(crate) dark_cells: u32,
}

impl Bitboard {
    pub(crate) fn new(size: Size) -> Self {
        let first_col = (0..size.rows()).map(|row| 1 << (row * size.cols())).sum();
        let dark = size.cells().filter(|cell| (cell.row + cell.col) % 2 == 1);
        let dark_cells = dark.map(|cell| 1 << size.index(cell)).sum();
        Self { cols: size.cols() as u32, all: (1 << size.area()) - 1, first_col, dark_cells }
    }

    /// The cells next to any of `cells`.
    #[inline(always)]
    pub(crate) fn around(self, cells: u32) -> u32 {
        let sideways = (cells & !self.first_col) >> 1 | (cells << 1) & !self.first_col;
        (sideways | cells >> self.cols | cells << self.cols) & self.all
    }

    /// How many pairs of `cells` are side by side.
    pub(crate) fn neighbour_pairs(self, cells: u32) -> u32 {
        (cells & (cells & !self.first_col) >> 1).count_ones()
            + (cells & cells >> self.cols).count_ones()
    }

    /// The cells that the blank can reach from `cell` without moving a tile of `map`.
    #[inline(always)]
    pub(crate) fn region(self, map: u32, cell: usize) -> u32 {
        let mut region = 1 << cell;
        loop {
            let grown = region | self.around(region) & !map;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Visits each move of a tile of `map` into `region`, as its cell before and after.
    #[inline(always)]
    pub(crate) fn moves(self, map: u32, region: u32, mut visit: impl FnMut(usize, usize)) {
        let cols = self.cols as isize;
        let tiles_by_offset = [
            (-cols, region << self.cols),
            (-1, (region << 1) & !self.first_col),
            (1, (region & !self.first_col) >> 1),
            (cols, region >> self.cols),
        ];
        for (offset, tiles) in tiles_by_offset {
            for from in cells_of(tiles & map) {
                visit(from, from.wrapping_add_signed(offset));
            }
        }
    }
}

#[inline(always)]
pub(crate) fn cells_of(set: u32) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    rest.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

/// The place of a tile in `cell` among `others`, counted from the last cell.
#[inline(always)]
pub(crate) fn place(others: u32, cell: usize) -> usize {
    others.wrapping_shr(cell as u32).count_ones() as usize
}

/// The numbering for patterns of some sizes on one board.
#[derive(Debug)]
pub(crate) struct Index {
    size: Size,
    pub(crate) board: Bitboard,
    pub(crate) orders: Orders,
    /// The number of cohorts for each number of tiles.
    pub(crate) cohorts: [usize; MAX_TILES + 1],
    pub(crate) directory: Directory,
}

impl Index {
    /// `sizes` are distinct numbers of tiles.
    pub(crate) fn new(size: Size, sizes: &[usize]) -> Self {
        let mut index = Self {
            size,
            board: Bitboard::new(size),
            orders: Orders::new(sizes.iter().copied().fold(1, usize::max)),
            cohorts: [0; _],
            directory: Directory::new(
                size,
                sizes.iter().map(|&tiles| map_count(size, tiles)).sum(),
            ),
        };
        for (tiles, map) in
            sizes.iter().flat_map(|&tiles| maps(size, tiles).map(move |map| (tiles, map)))
        {
            let (first, regions) = (index.cohorts[tiles] as u32, index.regions(map).zip(0..));
            let cells = regions.inspect(|_| index.cohorts[tiles] += 1);
            let cells = cells.flat_map(|(region, number)| {
                cells_of(if number == 0 { 0 } else { region }).map(move |cell| (cell, number))
            });
            index.directory.add(map, first, cells);
        }
        index
    }

    /// `blank` is a cell outside the map.
    #[inline(always)]
    pub(crate) fn cohort(&self, map: u32, blank: usize) -> usize {
        match &self.directory {
            Directory::Small(cohorts) => cohorts.cohort(cohorts.find(map), blank as u32) as usize,
            Directory::Large(records) => records.cohort(records.find(map), blank as u32) as usize,
        }
    }

    /// The regions around a map, largest first, the last taking in all that are left.
    fn regions(&self, map: u32) -> impl Iterator<Item = u32> + use<> {
        let (mut found, mut count, mut free) =
            ([0; MAX_CELLS.div_ceil(2)], 0, self.board.all & !map);
        while free != 0 {
            found[count] = self.board.region(map, free.trailing_zeros() as usize);
            free &= !found[count];
            count += 1;
        }
        found[..count].compact_sort_by_key(|&region| (u32::MAX - region.count_ones(), region));
        let last = self.directory.most_regions() - 1;
        found[last] = found[last..].iter().sum();
        found.into_iter().take(count.min(last + 1))
    }

    /// The memory that an index takes, at most.
    pub(crate) fn bytes(size: Size, sizes: &[usize]) -> usize {
        let bytes = |&tiles: &usize| 8 * map_count(size, tiles) + 4 * SHIFTS * block_count(tiles);
        size_of::<Self>()
            + (8 << size.area().min(SMALL_CELLS))
            + sizes.iter().map(bytes).sum::<usize>()
    }

    /// Rows are padded to 64 bits.
    pub(crate) fn row_len(&self, tiles: usize) -> u32 {
        2 * self.cohorts[tiles].div_ceil(64) as u32
    }

    /// A table that no address space holds has the greatest size.
    pub(crate) fn table_bytes(&self, tiles: usize) -> usize {
        order_count(tiles).saturating_mul(4 * self.row_len(tiles) as usize)
    }

    /// The map and the region of every cohort, in order.
    pub(crate) fn each_cohort(&self, tiles: usize) -> impl Iterator<Item = (u32, u32)> {
        let with_regions = |map| self.regions(map).map(move |region| (map, region));
        maps(self.size, tiles).flat_map(with_regions)
    }

    /// The region of the blank, with any others that count as one with it.
    #[inline(always)]
    pub(crate) fn region(&self, map: u32, blank: usize) -> u32 {
        if self.size.area() <= SMALL_CELLS {
            return self.board.region(map, blank);
        }
        self.regions(map).find(|region| region >> blank & 1 == 1).unwrap_or(0)
    }
}

pub(crate) fn map_count(size: Size, tiles: usize) -> usize {
    (0..tiles).fold(1, |count, taken| count * (size.area() - taken) / (taken + 1))
}

/// Every set of `tiles` cells, in rising order.
pub(crate) fn maps(size: Size, tiles: usize) -> impl Iterator<Item = u32> {
    let next = |&map: &u32| {
        let carried = map + (1 << map.trailing_zeros());
        Some(carried | ((map ^ carried) >> 2) >> map.trailing_zeros())
    };
    std::iter::successors(Some((1 << tiles) - 1), next)
        .take_while(move |map| map >> size.area() == 0)
}
