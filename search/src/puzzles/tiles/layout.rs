//! Ways of sorting the goal's tiles into groups, and the symmetries that let tables be shared.

use slidewise_core::{Cell, CompactSort, Size};

/// A reflection or rotation of a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    from: Size,
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
}

impl Symmetry {
    /// The symmetries that leave a board upright: at least as high as wide.
    pub(crate) fn upright(from: Size) -> impl Iterator<Item = Self> {
        let nth = move |n: u8| Self {
            from,
            flip_rows: n & 1 > 0,
            flip_cols: n & 2 > 0,
            transpose: n & 4 > 0,
        };
        (0..8).map(nth).filter(|symmetry| symmetry.size().rows() >= symmetry.size().cols())
    }

    /// The size of the image.
    pub(crate) fn size(self) -> Size {
        if self.transpose { self.from.transposed() } else { self.from }
    }

    /// The image of a cell.
    pub(crate) fn apply(self, cell: usize) -> usize {
        let Cell { row, col } = self.from.cell(cell);
        let row = if self.flip_rows { self.from.rows() - 1 - row } else { row };
        let col = if self.flip_cols { self.from.cols() - 1 - col } else { col };
        self.size().index(if self.transpose { Cell::new(col, row) } else { Cell::new(row, col) })
    }
}

/// The group of the tile that belongs in each cell, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Layout {
    pub(crate) size: Size,
    /// `None` is the blank.
    pub(crate) groups: Vec<Option<u8>>,
}

impl Layout {
    /// Reads rows of letters such as `.aa/bba/bba`, in which `.` is the blank.
    pub(crate) fn drawn(size: Size, drawing: &str) -> Self {
        let groups = drawing.bytes().filter(|&b| b != b'/').map(|b| b.checked_sub(b'a'));
        Self { size, groups: groups.collect() }
    }

    /// Cuts the tiles into groups of the given sizes, going down strips that are `width` wide.
    /// The blank is in the first cell.
    pub(crate) fn strips(size: Size, width: usize, sizes: impl Iterator<Item = usize>) -> Self {
        let mut cells: Vec<Cell> = size.cells().skip(1).collect();
        cells.compact_sort_by_key(|cell| {
            let strip = cell.col / width;
            (strip, if strip.is_multiple_of(2) { cell.row } else { size.rows() - cell.row })
        });
        let numbers = sizes.zip(0..).flat_map(|(tiles, group)| std::iter::repeat_n(group, tiles));
        let mut groups = vec![None; size.area()];
        cells
            .into_iter()
            .zip(numbers)
            .for_each(|(cell, group)| groups[size.index(cell)] = Some(group));
        Self { size, groups }
    }

    pub(crate) fn blank(&self) -> usize {
        self.groups.iter().take_while(|group| group.is_some()).count()
    }

    /// The number of tiles in each group.
    pub(crate) fn group_sizes(&self) -> Vec<usize> {
        let count = |group| self.groups.iter().filter(|&&found| found == Some(group)).count();
        (0..).map(count).take_while(|&tiles| tiles > 0).collect()
    }

    /// The same groups, numbered in the order in which they first appear.
    pub(crate) fn renumbered(&self) -> Self {
        let first = |group: Option<u8>| self.groups.iter().position(|&found| found == group);
        let count = self.group_sizes().len() as u8;
        let number = |group| {
            (0..count).filter(|&other| first(Some(other)) < first(Some(group))).count() as u8
        };
        Self {
            size: self.size,
            groups: self.groups.iter().map(|group| group.map(number)).collect(),
        }
    }

    /// The image of a square layout in its main diagonal.
    pub(crate) fn reflected(&self) -> Self {
        self.image(Symmetry {
            from: self.size,
            flip_rows: false,
            flip_cols: false,
            transpose: true,
        })
    }

    pub(crate) fn image(&self, symmetry: Symmetry) -> Self {
        let mut groups = self.groups.clone();
        self.groups
            .iter()
            .enumerate()
            .for_each(|(cell, &group)| groups[symmetry.apply(cell)] = group);
        Self { size: symmetry.size(), groups }
    }

    /// Fits two layouts for an upright board with the blank first to any goal of that shape.
    ///
    /// The board is turned to bring the blank's cell near the first, and the blank slides the rest
    /// of the way, which keeps the groups compact. It takes mirrored ways in the two layouts, so
    /// that those stay reflections of each other where they can.
    pub(crate) fn fit(layouts: [Self; 2], size: Size, blank_home: usize) -> [Self; 2] {
        let symmetry = Symmetry::upright(size).min_by_key(|symmetry| symmetry.apply(blank_home));
        let symmetry = symmetry.expect("every board can stand upright");
        let (cols, target) =
            (symmetry.size().cols(), symmetry.size().cell(symmetry.apply(blank_home)));
        let (down, across) = (vec![cols; target.row], vec![1; target.col]);
        let mut ways = [[&down[..], &across].concat(), [&across[..], &down].concat()].into_iter();
        layouts.map(|mut layout| {
            let mut blank = 0;
            for stride in ways.next().unwrap_or_default() {
                layout.groups.swap(blank, blank + stride);
                blank += stride;
            }
            let groups = (0..size.area()).map(|cell| layout.groups[symmetry.apply(cell)]);
            Self { size, groups: groups.collect() }
        })
    }
}
