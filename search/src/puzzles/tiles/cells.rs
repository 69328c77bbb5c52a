//! Ways to store one number for each cell of a board.

use std::fmt::Debug;
use std::hash::Hash;

mod sealed {
    pub trait Sealed: slidewise_algorithms::storage::sorted::word::Storable {}
    impl Sealed for u64 {}
    impl Sealed for u128 {}
    impl Sealed for Box<[u32]> {}
}

/// Storage for a board of tiles: `u64` up to 16 cells, `u128` up to 25, `Box<[u32]>` beyond.
pub trait Cells: sealed::Sealed + Clone + Debug + Eq + Hash + Send + Sync + 'static {
    /// The most cells that fit.
    const CAPACITY: usize;

    #[doc(hidden)]
    fn zeros(cells: usize) -> Self;
    #[doc(hidden)]
    fn get(&self, cell: usize) -> usize;
    /// Replaces the number in a cell by its exclusive or with `bits`.
    #[doc(hidden)]
    fn toggle(&mut self, cell: usize, bits: usize);
    #[doc(hidden)]
    fn first_zero(&self) -> usize;
}

macro_rules! packed_cells {
    ($word:ty, $bits:literal) => {
        impl Cells for $word {
            const CAPACITY: usize = <$word>::BITS as usize / $bits;

            fn zeros(_: usize) -> Self {
                0
            }

            #[inline(always)]
            fn get(&self, cell: usize) -> usize {
                (self >> (cell * $bits)) as usize & ((1 << $bits) - 1)
            }

            #[inline(always)]
            fn toggle(&mut self, cell: usize, bits: usize) {
                *self ^= (bits as $word) << (cell * $bits);
            }

            /// Subtracting 1 from every field first borrows in the lowest field that is zero.
            #[inline(always)]
            fn first_zero(&self) -> usize {
                const ONES: $word = (<$word>::MAX >> (<$word>::BITS % $bits)) / ((1 << $bits) - 1);
                let borrows = self.wrapping_sub(ONES) & !self & ONES << ($bits - 1);
                borrows.trailing_zeros() as usize / $bits
            }
        }
    };
}

packed_cells!(u64, 4);
packed_cells!(u128, 5);

impl Cells for Box<[u32]> {
    const CAPACITY: usize = slidewise_core::MAX_CELLS;

    fn zeros(cells: usize) -> Self {
        vec![0; cells].into()
    }

    #[inline(always)]
    fn get(&self, cell: usize) -> usize {
        self[cell] as usize
    }

    #[inline(always)]
    fn toggle(&mut self, cell: usize, bits: usize) {
        self[cell] ^= bits as u32;
    }

    fn first_zero(&self) -> usize {
        self.iter().take_while(|&&tile| tile != 0).count()
    }
}
