//! Keys as integers of a fixed width, which can be sorted, compressed and sent.
//!
//! The traits are `pub` only because sealed public traits build on them.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// An unsigned integer of 64, 128 or 256 bits.
pub trait Word:
    Copy + Default + Ord + Send + Sync + Serialize + DeserializeOwned + 'static
{
    /// Its size.
    const BYTES: usize = size_of::<Self>();

    /// Writes it at the front of `bytes`, lowest byte first.
    fn write(self, bytes: &mut [u8]);
    /// The inverse of [`write`](Self::write).
    fn read(bytes: &[u8]) -> Self;
    /// The bits in which the two differ.
    fn xor(self, other: Self) -> Self;
    /// The bytes up to the highest that is not zero, and at least one.
    fn length(self) -> usize;
    /// Only the lowest `length` bytes, of which there is at least one.
    fn lowest(self, length: usize) -> Self;
}

macro_rules! integer_word {
    ($word:ty) => {
        impl Word for $word {
            #[inline(always)]
            fn write(self, bytes: &mut [u8]) {
                bytes[..Self::BYTES].copy_from_slice(&self.to_le_bytes());
            }

            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(*bytes.first_chunk().expect("a word's worth of bytes"))
            }

            #[inline(always)]
            fn xor(self, other: Self) -> Self {
                self ^ other
            }

            #[inline(always)]
            fn length(self) -> usize {
                (self | 1).ilog2() as usize / 8 + 1
            }

            #[inline(always)]
            fn lowest(self, length: usize) -> Self {
                self & Self::MAX >> (8 * (Self::BYTES - length))
            }
        }

        impl Storable for $word {
            type Word = Self;

            #[inline(always)]
            fn to_word(&self) -> Option<Self> {
                Some(*self)
            }

            #[inline(always)]
            fn with_word(&self, word: Self) -> Self {
                word
            }
        }
    };
}

integer_word!(u64);
integer_word!(u128);

/// The high half, and the low one.
pub type Wide = (u128, u128);

impl Word for Wide {
    fn write(self, bytes: &mut [u8]) {
        self.1.write(bytes);
        self.0.write(&mut bytes[16..]);
    }

    fn read(bytes: &[u8]) -> Self {
        (u128::read(&bytes[16..]), u128::read(bytes))
    }

    fn xor(self, other: Self) -> Self {
        (self.0 ^ other.0, self.1 ^ other.1)
    }

    fn length(self) -> usize {
        if self.0 == 0 { self.1.length() } else { 16 + self.0.length() }
    }

    fn lowest(self, length: usize) -> Self {
        if length > 16 { (self.0.lowest(length - 16), self.1) } else { (0, self.1.lowest(length)) }
    }
}

/// A key that can stand as a word.
pub trait Storable: Sized {
    /// The width that it needs.
    type Word: Word;

    /// Its word, unless it is too long for one.
    fn to_word(&self) -> Option<Self::Word>;
    /// The key of the same space as this one that has `word`.
    fn with_word(&self, word: Self::Word) -> Self;
}

/// The lists of one space have one length, and their numbers share the bits equally.
impl Storable for Box<[u32]> {
    type Word = Wide;

    fn to_word(&self) -> Option<Wide> {
        let bits = digit_bits(self.len())?;
        self.iter().try_fold((0, 0), |(high, low): Wide, &digit| {
            let digit = Some(u128::from(digit)).filter(|digit| digit >> bits == 0)?;
            Some((high << bits | low >> (128 - bits), low << bits | digit))
        })
    }

    fn with_word(&self, (mut high, mut low): Wide) -> Self {
        let (mut list, bits) = (self.clone(), digit_bits(self.len()).unwrap_or(1));
        for digit in list.iter_mut().rev() {
            *digit = low as u32 & u32::MAX >> (32 - bits);
            (high, low) = (high >> bits, low >> bits | high << (128 - bits));
        }
        list
    }
}

fn digit_bits(digits: usize) -> Option<usize> {
    Some((256 / digits.max(1)).min(32)).filter(|&bits| bits > 0)
}
