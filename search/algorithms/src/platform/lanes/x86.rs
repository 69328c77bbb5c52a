//! AVX2 and AVX-512.
//!
//! The vector types are private, and only [`Instructions::run`] hands them to a kernel, after the
//! processor was found to have their instructions. So wherever one of their methods runs, its
//! instructions are safe to use.
#![allow(unsafe_code)]

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;

use super::{Isa, Kernel, methods};

/// The proof that the processor has AVX2, and whether it has AVX-512 too.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    wide: bool,
}

impl Instructions {
    /// Widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let narrow = has!("popcnt") && has!("bmi1") && has!("bmi2") && has!("avx2");
        let wide = narrow && has!("avx512f") && has!("avx512bw") && has!("avx512vl");
        [wide.then_some(Self { wide }), narrow.then_some(Self { wide: false })]
            .into_iter()
            .flatten()
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
        fn narrow<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Avx2>()
        }

        #[target_feature(enable = "popcnt,bmi1,bmi2,avx2,avx512f,avx512bw,avx512vl")]
        fn wide<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Avx512>()
        }

        // SAFETY: `available` makes every `Instructions`, and only where the processor has these features.
        unsafe { if self.wide { wide(kernel) } else { narrow(kernel) } }
    }
}

/// Runs intrinsics in a method of a vector type.
macro_rules! vector {
    ($intrinsics:expr) => {
        // SAFETY: the processor has the instructions, as the module's comment explains. Each load
        // and store is of a slice that was cut to its length.
        unsafe { $intrinsics }
    };
}

/// The bits that are set in each number below 16.
const NIBBLE_COUNTS: [u32; 4] = [0x0201_0100, 0x0302_0201, 0x0302_0201, 0x0403_0302];
const NIBBLE_COUNTS_IN_EVERY_PART: [[u32; 4]; 4] = [NIBBLE_COUNTS; 4];

/// Counts bits, given a lookup of each byte in its 16-byte part, and a sum of each lane's bytes.
#[inline(always)]
fn count_by_nibbles<I: Isa>(bits: I, look_up: impl Fn(I, I) -> I, sum: impl Fn(I) -> I) -> I {
    let (counts, low) =
        (I::load(NIBBLE_COUNTS_IN_EVERY_PART.as_flattened()), I::splat(0x0f0f_0f0f));
    sum(look_up(counts, bits.bitand(low)).add(look_up(counts, bits.shr(I::splat(4)).bitand(low))))
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// For each mask of eight lanes, the numbers of its lanes, four bits each.
const LANES_OF_MASK: [u32; 256] = {
    let (mut lanes, mut mask) = ([0; 256], 1usize);
    while mask < 256 {
        lanes[mask] = lanes[mask & (mask - 1)] << 4 | mask.trailing_zeros();
        mask += 1;
    }
    lanes
};

impl Isa for Avx2 {
    const LANES: usize = 8;

    methods! {
        splat(value: u32) -> Self = vector!(Self(_mm256_set1_epi32(value.cast_signed())));
        load(from: &[u32]) -> Self = vector!(Self(_mm256_loadu_si256(from[..8].as_ptr().cast())));
        store(self, to: &mut [u32]) = vector!(_mm256_storeu_si256(to[..8].as_mut_ptr().cast(), self.0));
        add(self, other: Self) -> Self = vector!(Self(_mm256_add_epi32(self.0, other.0)));
        sub(self, other: Self) -> Self = vector!(Self(_mm256_sub_epi32(self.0, other.0)));
        mul(self, other: Self) -> Self = vector!(Self(_mm256_mullo_epi32(self.0, other.0)));
        bitand(self, other: Self) -> Self = vector!(Self(_mm256_and_si256(self.0, other.0)));
        bitor(self, other: Self) -> Self = vector!(Self(_mm256_or_si256(self.0, other.0)));
        bitxor(self, other: Self) -> Self = vector!(Self(_mm256_xor_si256(self.0, other.0)));
        shl(self, other: Self) -> Self = vector!(Self(_mm256_sllv_epi32(self.0, other.0)));
        shr(self, other: Self) -> Self = vector!(Self(_mm256_srlv_epi32(self.0, other.0)));
        count_ones(self) -> Self = vector!(count_by_nibbles(
            self,
            #[inline(always)] |table, bytes| Self(_mm256_shuffle_epi8(table.0, bytes.0)),
            #[inline(always)] |bytes| {
                let halves = _mm256_maddubs_epi16(bytes.0, _mm256_set1_epi8(1));
                Self(_mm256_madd_epi16(halves, _mm256_set1_epi16(1)))
            },
        ));
        zeros(self) -> u32 = vector!({
            let zeros = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zeros)).cast_unsigned()
        });
        compress(self, mask: u32) -> Self = vector!({
            let shifts = Self::load(&[0, 4, 8, 12, 16, 20, 24, 28]);
            let lanes = Self::splat(LANES_OF_MASK[mask as usize % 256]).shr(shifts);
            Self(_mm256_permutevar8x32_epi32(self.0, lanes.0))
        });
        if_equal(self, other: Self, then: Self, otherwise: Self) -> Self = vector!({
            Self(_mm256_blendv_epi8(otherwise.0, then.0, _mm256_cmpeq_epi32(self.0, other.0)))
        });
        select(self, table: Self) -> Self = vector!(Self(_mm256_permutevar8x32_epi32(table.0, self.0)));
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Isa for Avx512 {
    const LANES: usize = 16;

    methods! {
        splat(value: u32) -> Self = vector!(Self(_mm512_set1_epi32(value.cast_signed())));
        load(from: &[u32]) -> Self = vector!(Self(_mm512_loadu_si512(from[..16].as_ptr().cast())));
        store(self, to: &mut [u32]) = vector!(_mm512_storeu_si512(to[..16].as_mut_ptr().cast(), self.0));
        add(self, other: Self) -> Self = vector!(Self(_mm512_add_epi32(self.0, other.0)));
        sub(self, other: Self) -> Self = vector!(Self(_mm512_sub_epi32(self.0, other.0)));
        mul(self, other: Self) -> Self = vector!(Self(_mm512_mullo_epi32(self.0, other.0)));
        bitand(self, other: Self) -> Self = vector!(Self(_mm512_and_si512(self.0, other.0)));
        bitor(self, other: Self) -> Self = vector!(Self(_mm512_or_si512(self.0, other.0)));
        bitxor(self, other: Self) -> Self = vector!(Self(_mm512_xor_si512(self.0, other.0)));
        shl(self, other: Self) -> Self = vector!(Self(_mm512_sllv_epi32(self.0, other.0)));
        shr(self, other: Self) -> Self = vector!(Self(_mm512_srlv_epi32(self.0, other.0)));
        count_ones(self) -> Self = vector!(count_by_nibbles(
            self,
            #[inline(always)] |table, bytes| Self(_mm512_shuffle_epi8(table.0, bytes.0)),
            #[inline(always)] |bytes| {
                let halves = _mm512_maddubs_epi16(bytes.0, _mm512_set1_epi8(1));
                Self(_mm512_madd_epi16(halves, _mm512_set1_epi16(1)))
            },
        ));
        zeros(self) -> u32 = vector!(_mm512_testn_epi32_mask(self.0, self.0).into());
        compress(self, mask: u32) -> Self = vector!(Self(_mm512_mask_compress_epi32(self.0, mask as u16, self.0)));
        if_equal(self, other: Self, then: Self, otherwise: Self) -> Self = vector!({
            Self(_mm512_mask_blend_epi32(_mm512_cmpeq_epi32_mask(self.0, other.0), otherwise.0, then.0))
        });
        select(self, table: Self) -> Self = vector!(Self(_mm512_permutexvar_epi32(self.0, table.0)));
    }
}
