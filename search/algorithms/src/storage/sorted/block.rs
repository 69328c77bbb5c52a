//! A few hundred ascending words, compressed.
//!
//! Each word is stored as the low bytes in which it differs from the one before. Their numbers
//! stand apart, four bits each, so that neither coding nor decoding has a branch to guess.
//!
//! | Bytes | Contents |
//! |---|---|
//! | 2 | The number of words |
//! | Two words | The first and the last |
//! | Half a byte a word | The length of its difference, less one, in [units](unit) |
//! | The rest | The differences |

use super::word::Word;
use crate::contracts::outcome::StopReason;
use crate::storage::vec::BoundedVec;

/// The most words in a block.
pub const BLOCK_WORDS: usize = 512;
/// Whole words are loaded and stored, which may reach this far past the end of a block.
pub(super) const PADDING: usize = 32;
/// The most bytes of a block of any width.
#[cfg(feature = "files")]
pub(super) const MOST_BYTES: usize = most_bytes::<super::word::Wide>();

pub const fn most_bytes<W: Word>() -> usize {
    header::<W>() + BLOCK_WORDS / 2 + BLOCK_WORDS * W::BYTES + PADDING
}

const fn header<W: Word>() -> usize {
    2 + 2 * W::BYTES
}

/// The bytes that one step of a length stands for.
const fn unit<W: Word>() -> usize {
    W::BYTES.div_ceil(16)
}

/// Compresses from 1 to [`BLOCK_WORDS`] words into `bytes`, and returns the part that it used.
pub(super) fn encode<'a, W: Word>(words: &[W], bytes: &'a mut Vec<u8>) -> &'a [u8] {
    bytes.resize(most_bytes::<W>(), 0);
    bytes[..2].copy_from_slice(&(words.len() as u16).to_le_bytes());
    words[0].write(&mut bytes[2..]);
    words[words.len() - 1].write(&mut bytes[2 + W::BYTES..]);
    let (lengths, differences) = bytes[header::<W>()..].split_at_mut(words.len().div_ceil(2));
    let (mut before, mut end) = (words[0], 0);
    for (pair, lengths) in words.chunks(2).zip(&mut *lengths) {
        let mut put = |word: W| {
            let difference = word.xor(std::mem::replace(&mut before, word));
            let units = difference.length().div_ceil(unit::<W>());
            difference.write(&mut differences[end..]);
            end += units * unit::<W>();
            units as u8 - 1
        };
        *lengths = put(pair[0]) | pair.get(1).map_or(0, |&second| put(second) << 4);
    }
    let used = header::<W>() + lengths.len() + end;
    &bytes[..used]
}

/// A block that has been read, but not yet decoded.
pub struct Block<W> {
    pub first: W,
    pub last: W,
    bytes: Vec<u8>,
}

impl<W: Word> Block<W> {
    /// Takes what [`encode`] gave.
    pub(super) fn new(mut bytes: Vec<u8>) -> Self {
        bytes.extend([0; PADDING]);
        Self { first: W::read(&bytes[2..]), last: W::read(&bytes[2 + W::BYTES..]), bytes }
    }

    /// Appends its words.
    pub fn decode(&self, words: &mut BoundedVec<W>) -> Result<(), StopReason> {
        let count = usize::from(u16::from_le_bytes([self.bytes[0], self.bytes[1]]));
        let (lengths, differences) = self.bytes[header::<W>()..].split_at(count.div_ceil(2));
        let (mut word, mut at) = (self.first, 0);
        words.extend((0..count).map(move |index| {
            let length =
                (usize::from(lengths[index / 2] >> (index % 2 * 4) & 15) + 1) * unit::<W>();
            word = word.xor(W::read(&differences[at..]).lowest(length));
            at += length;
            word
        }))
    }
}
