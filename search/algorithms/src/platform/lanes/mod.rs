//! Arithmetic on several 32-bit numbers at once, with instructions that are chosen at run time.
//!
//! Code is written once, for any [`Isa`], and gives the same results with each.

pub mod x86;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

/// The most lanes of any [`Isa`].
pub const MOST_LANES: usize = 16;

/// A vector of one instruction set. [`Lanes`] gives it operators.
///
/// Arithmetic wraps. Shifts must be by less than 32, and indices count modulo the lanes.
pub trait Isa: Copy {
    const LANES: usize;

    fn splat(value: u32) -> Self;
    fn load(from: &[u32]) -> Self;
    fn store(self, to: &mut [u32]);
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn bitand(self, other: Self) -> Self;
    fn bitor(self, other: Self) -> Self;
    fn bitxor(self, other: Self) -> Self;
    fn shl(self, other: Self) -> Self;
    fn shr(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    /// A bit for each lane that is zero.
    fn zeros(self) -> u32;
    /// Moves the lanes that have a bit in `mask` to the front.
    fn compress(self, mask: u32) -> Self;
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// Gives each lane the lane of `table` that it names.
    fn select(self, table: Self) -> Self;
}

/// One number in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lanes<I>(pub I);

impl<I: Isa> Lanes<I> {
    #[inline(always)]
    pub fn load(from: &[u32], at: usize) -> Self {
        Self(I::load(&from[at..]))
    }

    #[inline(always)]
    pub fn store(self, to: &mut [u32], at: usize) {
        self.0.store(&mut to[at..]);
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Self(self.0.count_ones())
    }

    #[inline(always)]
    pub fn if_equal(self, other: impl Into<Self>, then: Self, otherwise: Self) -> Self {
        Self(self.0.if_equal(other.into().0, then.0, otherwise.0))
    }

    /// Reads `table[at + index]` for the index in each lane, which is below the number of lanes.
    #[inline(always)]
    pub fn select(self, table: &[u32], at: usize) -> Self {
        Self(self.0.select(Self::load(table, at).0))
    }

    /// A number with only this bit set.
    #[inline(always)]
    pub fn bit(self) -> Self {
        Self::from(1) << self
    }
}

impl<I: Isa> From<u32> for Lanes<I> {
    #[inline(always)]
    fn from(value: u32) -> Self {
        Self(I::splat(value))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<I: Isa> $operator for Lanes<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(Isa::$method(self.0, other.0))
            }
        }

        impl<I: Isa> $operator<u32> for Lanes<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u32) -> Self {
                Self(Isa::$method(self.0, I::splat(other)))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, BitAnd bitand, BitOr bitor, BitXor bitxor, Shl shl, Shr shr);

/// Defines methods of [`Isa`] by one expression each.
macro_rules! methods {
    ($($name:ident($($parameter:tt)*) $(-> $output:ty)? = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameter)*) $(-> $output)? {
            $body
        }
    )*};
}
use methods;

/// One lane, so that a formula also serves a single number.
impl Isa for u32 {
    const LANES: usize = 1;

    methods! {
        splat(value: u32) -> Self = value;
        load(from: &[u32]) -> Self = from[0];
        store(self, to: &mut [u32]) = to[0] = self;
        add(self, other: Self) -> Self = self.wrapping_add(other);
        sub(self, other: Self) -> Self = self.wrapping_sub(other);
        mul(self, other: Self) -> Self = self.wrapping_mul(other);
        bitand(self, other: Self) -> Self = self & other;
        bitor(self, other: Self) -> Self = self | other;
        bitxor(self, other: Self) -> Self = self ^ other;
        shl(self, other: Self) -> Self = self.wrapping_shl(other);
        shr(self, other: Self) -> Self = self.wrapping_shr(other);
        count_ones(self) -> Self = u32::count_ones(self);
        zeros(self) -> u32 = u32::from(self == 0);
        compress(self, _: u32) -> Self = self;
        if_equal(self, other: Self, then: Self, otherwise: Self) -> Self = if self == other { then } else { otherwise };
        select(self, table: Self) -> Self = table;
    }
}

/// Work that is written for any instruction set. Only what is inlined into `run` can use it.
pub trait Kernel {
    type Output;

    fn run<I: Isa>(self) -> Self::Output;
}
