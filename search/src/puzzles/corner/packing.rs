//! Ways to store a short list of cells.

use std::fmt::Debug;
use std::hash::Hash;

mod sealed {
    pub trait Sealed: slidewise_algorithms::storage::sorted::word::Storable {}
    impl Sealed for u64 {}
    impl Sealed for u128 {}
    impl Sealed for Box<[u32]> {}
}

/// Storage for the cells of the marked tile and the blanks: `u64`, `u128`, or `Box<[u32]>`, which
/// holds any number. A `u64` takes 7 blanks on a 16×16 board, and a `u128` 15.
pub trait CornerCells: sealed::Sealed + Clone + Debug + Eq + Hash + Send + Sync + 'static {
    /// A list of `len` zeros of `bits` bits each, if it fits.
    #[doc(hidden)]
    fn zeros(len: usize, bits: u32) -> Option<Self>;
    #[doc(hidden)]
    fn get(&self, index: usize, bits: u32) -> u32;
    #[doc(hidden)]
    fn set(&mut self, index: usize, bits: u32, value: u32);
}

macro_rules! packed_list {
    ($word:ty) => {
        impl CornerCells for $word {
            fn zeros(len: usize, bits: u32) -> Option<Self> {
                (len * bits as usize <= <$word>::BITS as usize).then_some(0)
            }

            #[inline(always)]
            fn get(&self, index: usize, bits: u32) -> u32 {
                (self >> (index as u32 * bits)) as u32 & ((1 << bits) - 1)
            }

            #[inline(always)]
            fn set(&mut self, index: usize, bits: u32, value: u32) {
                *self ^= <$word>::from(self.get(index, bits) ^ value) << (index as u32 * bits);
            }
        }
    };
}

packed_list!(u64);
packed_list!(u128);

impl CornerCells for Box<[u32]> {
    fn zeros(len: usize, _: u32) -> Option<Self> {
        Some(vec![0; len].into())
    }

    #[inline(always)]
    fn get(&self, index: usize, _: u32) -> u32 {
        self[index]
    }

    #[inline(always)]
    fn set(&mut self, index: usize, _: u32, value: u32) {
        self[index] = value;
    }
}
