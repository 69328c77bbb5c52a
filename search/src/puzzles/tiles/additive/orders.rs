//! Ranking the permutations of a pattern's tiles. An *order* is such a permutation, read from the
//! last cell.
//!
//! An order is a *block*, which says where the tiles from the fifth on stand, and an *inner* order
//! of the first four tiles among themselves. A move takes one tile from place `from` in the order
//! to place `to`. That maps whole blocks to blocks and reorders the 24 entries inside each by one
//! of a few fixed permutations, so the table builder can handle a block as one word.

/// The most tiles in a pattern.
pub(crate) const MAX_TILES: usize = 8;
pub(crate) const SHIFTS: usize = MAX_TILES * MAX_TILES;
const INNER_TILES: usize = 4;
/// The inner orders, and so the entries of a block.
pub(crate) const BLOCK_LEN: usize = 24;
pub(crate) const BLOCK_BYTES: usize = BLOCK_LEN / 8;
pub(crate) const INNER_SHIFTS: usize = INNER_TILES * INNER_TILES;

/// Room for the shifts of every block of the largest pattern.
const ALL_SHIFTS: usize = 1 << 17;

/// An order, with a value modulo 4 that every move raises by one.
///
/// From the lowest bit, it has five bits of inner order, two of value, one unused, four of the inner
/// shift that led here, six zeros, and the block. Each step of a lookup then takes one instruction.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Order(pub(crate) u32);

impl Order {
    pub(crate) const VALUE_SHIFT: u32 = 5;
    const INNER_SHIFT_MASK: u32 = 0xf00;
    pub(crate) const BLOCK_SHIFT: u32 = 18;
    /// Shifted down by this, an order is the start of its block's row of shifts.
    pub(crate) const ROW_SHIFT: u32 = Self::BLOCK_SHIFT - SHIFTS.ilog2();

    #[inline(always)]
    pub(crate) fn block(self) -> u32 {
        self.0 >> Self::BLOCK_SHIFT
    }

    #[inline(always)]
    pub(crate) fn inner(self) -> u32 {
        self.0 % (1 << Self::VALUE_SHIFT)
    }

    #[inline(always)]
    pub(crate) fn number(self) -> u32 {
        self.block() * BLOCK_LEN as u32 + self.inner()
    }

    /// An index into `Orders::inner_shifts`. 0 changes nothing.
    pub(crate) fn inner_shift(self) -> usize {
        (self.0 & Self::INNER_SHIFT_MASK) as usize >> 8
    }

    /// Bit 1 of the value, in the lowest bit. The others mean nothing.
    #[inline(always)]
    pub(crate) fn value_bit(self) -> u32 {
        self.0 >> (Self::VALUE_SHIFT + 1)
    }

    /// The same order, with these bits of the value flipped.
    #[inline(always)]
    pub(crate) fn flip_value(self, bits: u32) -> Self {
        Self(self.0 ^ bits << Self::VALUE_SHIFT)
    }
}

/// The moves between the orders of some number of tiles. Those of fewer tiles are the first ones,
/// so it serves them too.
#[derive(Debug)]
pub(crate) struct Orders {
    /// For each block, a row indexed by [`shift_number`]: the block after, and the inner shift.
    block_shifts: Box<[u32; ALL_SHIFTS]>,
    /// What each inner shift does to the lowest byte of an order.
    inner_shifts: [[u8; 256]; INNER_SHIFTS],
}

/// A zeroed array, whose size lets an index be masked instead of checked. The part that is never
/// written takes no memory.
pub(crate) fn zeroed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().ok().expect("it has N items")
}

#[inline(always)]
pub(crate) fn shift_number(from: usize, to: usize) -> usize {
    from * MAX_TILES + to
}

/// The blocks of a pattern of this many tiles.
pub(crate) fn block_count(tiles: usize) -> usize {
    (INNER_TILES + 1..=tiles).product()
}

/// The orders of a pattern of this many tiles.
pub(crate) fn order_count(tiles: usize) -> usize {
    (1..=tiles).product()
}

impl Orders {
    pub(crate) fn new(tiles: usize) -> Self {
        let mut block_shifts = zeroed();
        for_each_order(tiles, INNER_TILES, |order| {
            let row = &mut block_shifts[rank(order).block() as usize * SHIFTS..];
            for (from, to) in pairs(tiles) {
                let after = shifted(order, from, to);
                let inner_place = |order: &[u8]| order.iter().filter(|&&t| is_inner(t)).count();
                let (inner_from, inner_to) =
                    (inner_place(&order[..from]), inner_place(&after[..to]));
                let reorders = is_inner(order[from]) && inner_from != inner_to;
                let inner_shift = if reorders { inner_from * INNER_TILES + inner_to } else { 0 };
                row[shift_number(from, to)] =
                    rank(&after[..tiles]).block() << Order::BLOCK_SHIFT | (inner_shift as u32) << 8;
            }
        });
        let (inner_tiles, mut inner_shifts) = (tiles.min(INNER_TILES), [[0; 256]; INNER_SHIFTS]);
        for_each_order(inner_tiles, 0, |order| {
            for ((from, to), value) in pairs(inner_tiles).flat_map(|p| (0..4).map(move |v| (p, v)))
            {
                let before = rank(order).flip_value(value);
                let after =
                    rank(&shifted(order, from, to)[..inner_tiles]).flip_value((value + 1) % 4);
                inner_shifts[from * INNER_TILES + to][before.0 as usize] = after.0 as u8;
            }
        });
        Self { block_shifts, inner_shifts }
    }

    /// The order after the tile in place `from` has moved to place `to`.
    #[inline(always)]
    pub(crate) fn shift(&self, order: Order, from: usize, to: usize) -> Order {
        self.shift_at(order, (order.0 >> Order::ROW_SHIFT) as usize + shift_number(from, to))
    }

    /// [`shift`](Self::shift), given the start of the order's row plus the number of the shift.
    #[inline(always)]
    pub(crate) fn shift_at(&self, order: Order, place: usize) -> Order {
        let block = self.block_shifts[place % ALL_SHIFTS];
        let inner = (block & Order::INNER_SHIFT_MASK | order.0 & 0xff) as usize;
        Order(block | u32::from(self.inner_shifts.as_flattened()[inner]))
    }

    /// What a move does to a whole block.
    pub(crate) fn shift_block(&self, block: usize, shift: usize) -> Order {
        Order(self.block_shifts[block * SHIFTS + shift])
    }

    /// Where an inner shift takes an entry of a block.
    pub(crate) fn shift_inner(&self, inner_shift: usize, inner: usize) -> u32 {
        Order(self.inner_shifts[inner_shift][inner].into()).inner()
    }
}

fn is_inner(tile: u8) -> bool {
    (tile as usize) < INNER_TILES
}

/// The rank of a permutation of `0..order.len()` by its inversion table: each tile has a digit that
/// counts the smaller tiles behind it. The sorted order is 0.
pub(crate) fn rank(order: &[u8]) -> Order {
    let mut digits = [0; MAX_TILES];
    for (place, &tile) in order.iter().enumerate() {
        digits[tile as usize] = order[place..].iter().filter(|&&other| other < tile).count();
    }
    let number = |tiles: std::ops::Range<usize>| {
        tiles.rev().fold(0, |n, tile| n * (tile + 1) + digits[tile])
    };
    Order((number(INNER_TILES..MAX_TILES) << Order::BLOCK_SHIFT | number(0..INNER_TILES)) as u32)
}

/// Visits the arrangements of `0..tiles` in which the first `sorted` tiles are in order.
fn for_each_order(tiles: usize, sorted: usize, visit: impl FnMut(&[u8])) {
    let mut orders = vec![(0..sorted.min(tiles) as u8).collect::<Vec<_>>()];
    for tile in sorted..tiles {
        let with_tile =
            |order: &[u8], place| [&order[..place], &[tile as u8], &order[place..]].concat();
        orders =
            orders.iter().flat_map(|o| (0..=tile).map(move |place| with_tile(o, place))).collect();
    }
    orders.iter().map(Vec::as_slice).for_each(visit);
}

fn pairs(tiles: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..tiles).flat_map(move |from| (0..tiles).map(move |to| (from, to)))
}

fn shifted(order: &[u8], from: usize, to: usize) -> [u8; MAX_TILES] {
    let mut after = [0; MAX_TILES];
    after[..order.len()].copy_from_slice(order);
    if from < to {
        after[from..=to].rotate_left(1)
    } else {
        after[to..=from].rotate_right(1)
    }
    after
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifting_a_number_is_shifting_its_order() {
        for (tiles, most) in (1..=6).flat_map(|tiles| [(tiles, tiles), (tiles, 7)]) {
            let (orders, mut numbers) = (Orders::new(most), std::collections::BTreeSet::new());
            for_each_order(tiles, 0, |order| {
                let number = |order: Order| order.number() as usize;
                assert!(numbers.insert(number(rank(order))));
                for (from, to) in pairs(tiles) {
                    let expected = rank(&shifted(order, from, to)[..tiles]);
                    assert_eq!(number(orders.shift(rank(order), from, to)), number(expected));
                }
            });
            assert_eq!(numbers.last(), Some(&(order_count(tiles) - 1)));
        }
    }
}
