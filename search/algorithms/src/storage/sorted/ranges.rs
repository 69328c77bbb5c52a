//! Reading many runs side by side, cut into ranges of words that threads can work on apart.
//!
//! Blocks are taken in the order of their first words, so each run is read from front to back. A
//! block that reaches past the end of a range is part of the next one too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::block::Block;
use super::error::Failure;
use super::run::{Reader, Run};
use super::word::Word;
use crate::contracts::outcome::StopReason;
use crate::storage::vec::BoundedVec;

/// Blocks, each with the number of the set that its run belongs to.
type Blocks<W> = Vec<(usize, Arc<Block<W>>)>;

pub struct Ranges<W> {
    cursors: Vec<Cursor<W>>,
    /// The first word of each cursor's block.
    heads: BinaryHeap<Reverse<(W, usize)>>,
    /// At most one for each run.
    carried: Blocks<W>,
}

struct Cursor<W> {
    set: usize,
    reader: Reader,
    block: Option<Block<W>>,
}

/// The words from `start` to just before `end`, of all runs.
pub struct Range<W> {
    start: W,
    end: Option<W>,
    blocks: Blocks<W>,
}

impl<W: Word> Ranges<W> {
    /// Opens some sets of runs.
    pub fn new(sets: Vec<Vec<Run>>) -> Result<Self, Failure> {
        let mut ranges =
            Self { cursors: Vec::new(), heads: BinaryHeap::new(), carried: Vec::new() };
        for (set, runs) in sets.into_iter().enumerate() {
            for run in runs {
                ranges.cursors.push(Cursor { set, reader: Reader::new(vec![run]), block: None });
                ranges.advance(ranges.cursors.len() - 1)?;
            }
        }
        Ok(ranges)
    }

    /// The next range, which begins at most `blocks` new blocks.
    pub fn next(&mut self, blocks: usize) -> Result<Option<Range<W>>, Failure> {
        let Some(start) = self.lowest() else { return Ok(None) };
        let mut taken = std::mem::take(&mut self.carried);
        for _ in 0..blocks {
            let Some(Reverse((_, index))) = self.heads.pop() else { break };
            taken.extend(self.advance(index)?.map(|block| (self.cursors[index].set, block.into())));
        }
        let end = self.lowest();
        let goes_on = |(_, block): &&(_, Arc<Block<W>>)| end.is_some_and(|end| block.last >= end);
        self.carried = taken.iter().filter(goes_on).cloned().collect();
        Ok(Some(Range { start, end, blocks: taken }))
    }

    fn lowest(&self) -> Option<W> {
        self.heads.peek().map(|&Reverse((first, _))| first)
    }

    /// Moves a cursor to its next block, and returns the one that it had.
    fn advance(&mut self, index: usize) -> Result<Option<Block<W>>, Failure> {
        let cursor = &mut self.cursors[index];
        let next = cursor.reader.next()?;
        self.heads.extend(next.as_ref().map(|block| Reverse((block.first, index))));
        Ok(std::mem::replace(&mut cursor.block, next))
    }
}

impl<W: Word> Range<W> {
    /// Replaces `words` with those of one set. They ascend if no blocks of the set overlap.
    pub fn decode(&self, set: usize, words: &mut BoundedVec<W>) -> Result<(), StopReason> {
        words.truncate(0);
        for (_, block) in self.blocks.iter().filter(|&&(other, _)| other == set) {
            let old = words.len();
            block.decode(words)?;
            let new = &mut words[old..];
            let from = new.partition_point(|&word| word < self.start);
            let to = self.end.map_or(new.len(), |end| new.partition_point(|&word| word < end));
            if from > 0 {
                new.copy_within(from..to, 0);
            }
            words.truncate(old + to - from);
        }
        Ok(())
    }
}

/// Drops the ascending `words` that are among the ascending `others`.
pub fn subtract<W: Word>(words: &mut BoundedVec<W>, others: &[W]) {
    let (list, mut kept, mut next, mut other) = (&mut **words, 0, 0, 0);
    // No branch depends on the words, since it could not be guessed.
    while next < list.len() && other < others.len() {
        let (word, rival) = (list[next], others[other]);
        list[kept] = word;
        kept += usize::from(word < rival);
        next += usize::from(word <= rival);
        other += usize::from(rival <= word);
    }
    list.copy_within(next.., kept);
    words.truncate(kept + words.len() - next);
}

/// Drops the repeats from sorted words.
pub fn drop_repeats<W: Word>(words: &mut BoundedVec<W>) {
    let Some(mut before) = words.first().copied() else { return };
    let (list, mut kept) = (&mut **words, 1);
    for next in 1..list.len() {
        let word = list[next];
        list[kept] = word;
        kept += usize::from(word != std::mem::replace(&mut before, word));
    }
    words.truncate(kept);
}
