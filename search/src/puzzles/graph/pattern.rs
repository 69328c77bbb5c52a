//! Some classes of tiles with all the others ignored, and a perfect index of their arrangements.

use slidewise_core::CompactSort;

use super::model::Model;

/// A set of cells is one word, so larger boards have no tables.
pub(super) const MAX_CELLS: usize = 64;
/// More classes than this have more arrangements than any table holds.
pub(super) const MAX_GROUPS: usize = 12;

/// The cells of each class of a pattern.
pub(super) type Placement = [u64; MAX_GROUPS];

/// `BINOMIAL[k][n]` is the number of ways to choose `k` of `n`, or the largest `u32` if it is more.
static BINOMIAL: [[u32; MAX_CELLS + 1]; MAX_CELLS + 1] = {
    let mut table = [[0_u32; MAX_CELLS + 1]; MAX_CELLS + 1];
    table[0] = [1; MAX_CELLS + 1];
    let mut entry = MAX_CELLS;
    while entry < MAX_CELLS * (MAX_CELLS + 1) {
        let (k, n) = (entry / MAX_CELLS, entry % MAX_CELLS + 1);
        table[k][n] = table[k][n - 1].saturating_add(table[k - 1][n - 1]);
        entry += 1;
    }
    table
};

/// With the blanks among its classes, a pattern counts every move, so it bounds the whole distance.
/// Without them its tiles may move onto any cell that they do not hold, and only their moves count,
/// so patterns that share no class add up. Both are distances in a graph, and so consistent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) groups: Vec<Group>,
    /// The number of arrangements.
    pub(super) len: usize,
    all_cells: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Group {
    pub(super) class: u8,
    pub(super) count: usize,
    /// The ways to place it on the cells that the groups before it leave.
    ways: u32,
}

impl Pattern {
    /// The pattern of these classes, unless it has more than `most` arrangements.
    pub(super) fn new(model: &Model, classes: &[u8], most: u32) -> Option<Self> {
        let mut free =
            Some(model.cell_count()).filter(|&n| n <= MAX_CELLS && classes.len() <= MAX_GROUPS)?;
        let (all_cells, mut len, mut groups) = (u64::MAX >> (MAX_CELLS - free), 1_u32, Vec::new());
        let mut classes = classes.to_vec();
        // The blanks come last, so that their moves mostly stay within a cache line.
        classes.compact_sort_by_key(|&class| class.wrapping_sub(1));
        for class in classes {
            let count = model.classes[usize::from(class)].count;
            groups.push(Group { class, count, ways: BINOMIAL[count][free] });
            len = len.checked_mul(BINOMIAL[count][free]).filter(|&len| len <= most)?;
            free -= count;
        }
        Some(Self { groups, len: len as usize, all_cells })
    }

    pub(super) fn has_blanks(&self) -> bool {
        self.groups.last().is_some_and(|group| group.class == 0)
    }

    /// The index of the arrangement in which the group of each number has `cells(number)`.
    #[inline(always)]
    pub(super) fn rank(&self, cells: impl Fn(usize) -> u64) -> usize {
        let (mut free, mut rank) = (self.all_cells, 0);
        for (number, group) in self.groups.iter().enumerate() {
            let cells = cells(number);
            rank *= group.ways;
            for (row, cell) in BINOMIAL[1..].iter().zip(each_cell(cells)) {
                rank += row[(free & ((1 << cell) - 1)).count_ones() as usize];
            }
            free &= !cells;
        }
        rank as usize
    }

    /// The arrangement that has an index.
    #[inline(always)]
    pub(super) fn unrank(&self, rank: usize) -> Placement {
        let (mut digits, mut rank) = ([0; MAX_GROUPS], rank as u32);
        for (digit, group) in digits.iter_mut().zip(&self.groups).rev() {
            (*digit, rank) = (rank % group.ways, rank / group.ways);
        }
        let (mut placement, mut taken) = ([0; MAX_GROUPS], 0);
        for ((cells, mut digit), group) in placement.iter_mut().zip(digits).zip(&self.groups) {
            for row in BINOMIAL[2..group.count + 1].iter().rev() {
                let place = row.partition_point(|&ways| ways <= digit) - 1;
                digit -= row[place];
                *cells |= nth_free(taken, place as u32);
            }
            *cells |= nth_free(taken, digit);
            taken |= *cells;
        }
        placement
    }
}

#[inline(always)]
pub(super) fn each_cell(mut cells: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros());
        cells &= cells.wrapping_sub(1);
        lowest
    })
}

/// The set of just the free cell that has `index` free ones below it.
#[inline(always)]
fn nth_free(taken: u64, index: u32) -> u64 {
    // Each cell below that is taken moves it up by one.
    1 << each_cell(taken).fold(index, |cell, other| cell + u32::from(other <= cell))
}
