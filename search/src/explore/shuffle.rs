//! What one step of the blank does to a whole [plane](super::plane).
//!
//! A step along a row keeps the order of the tiles. A step across rows rotates as many neighbours
//! in the order as a row has cells, which changes only their digits of the rank. So boards that
//! differ only in later tiles move together: in long runs if the step is near the top, and in a
//! few bits at a time if it is near the bottom.

use std::collections::BTreeMap;

use super::plane::{CHUNK_RANKS, Chunk, WORD_RANKS, WORD_TILES, WORDS, Words};
use crate::distances::ranking::Ranking;
use crate::puzzles::tiles::order::{carry, count, is_odd, rank, unrank};

/// Where the boards of a plane come from. Each pattern repeats all along the plane.
pub(crate) enum Shuffle {
    /// Runs of `words` words, each from the run that `from` names.
    Runs { words: usize, from: Vec<u32> },
    /// Bits from the other words of a group.
    Groups { words: usize, parts: Vec<Part> },
    /// Bits from the same word. Which order a bit stands for depends on the parity of the rest:
    /// `odd` has all bits set where the last five tiles of the first chunk are in an odd order.
    Bits { odd: Box<Words>, parts: Vec<Part> },
}

/// The bits of word `to` that come from word `from` by one rotation.
pub(crate) struct Part {
    to: usize,
    from: usize,
    rotation: u32,
    /// For even and for odd orders.
    masks: [u64; 2],
}

impl Shuffle {
    /// The step of the blank from one cell to a neighbour, on a board of at most four columns.
    pub(crate) fn new(ranking: &Ranking, from: usize, to: usize) -> Self {
        let (size, first) = (ranking.goal.size(), from.min(to));
        let (tiles, cols) = (size.area() - 1, size.cols());
        if from.abs_diff(to) == 1 {
            return Self::Runs { words: WORDS, from: vec![0] };
        }
        // Only the last `len` tiles matter. The step is taken back, to find where a board was.
        let len = (tiles - first).max(WORD_TILES).min(tiles);
        let (low, high) = (first + len - tiles, first + len - tiles + cols - 1);
        let (lifted, dropped) = if to < from { (high, low) } else { (low, high) };
        let source = |target| rank(carry(unrank(target, len), lifted, dropped), len);

        let (later, word) = (len - 1 - high, count(WORD_TILES));
        if later >= WORD_TILES {
            let run = count(later);
            let from = (0..count(len) / run).map(|at| (source(at * run) / run) as u32).collect();
            return Self::Runs { words: (run / word) as usize, from };
        }
        let mut parts = BTreeMap::<_, [u64; 2]>::new();
        for target in 0..count(len) {
            let [to, from] = [target, source(target)].map(|rank| rank as usize / 2);
            let rotation = (64 + to % WORD_RANKS - from % WORD_RANKS) as u32 % 64;
            let masks = parts.entry((to / WORD_RANKS, from / WORD_RANKS, rotation)).or_default();
            masks[usize::from(is_odd(target))] |= 1 << (to % WORD_RANKS);
        }
        let part = |((to, from, rotation), masks)| Part { to, from, rotation, masks };
        let parts = parts.into_iter().map(part).collect();
        if len > WORD_TILES {
            // Four columns at most leave the last two tiles alone, so parity does not matter.
            return Self::Groups { words: (count(len) / word) as usize, parts };
        }
        let odd = |at| if is_odd(at as u64 * word) == ranking.is_odd(to) { 0 } else { u64::MAX };
        Self::Bits { odd: Box::new(std::array::from_fn(odd)), parts }
    }

    /// Adds to `out` what the step brings to the chunk at `index`, from chunks with fresh boards.
    #[inline(always)]
    pub(crate) fn gather(&self, plane: &[Chunk], index: usize, out: &mut Chunk) {
        match self {
            Self::Runs { words: 1, from } => short_runs::<1>(from, plane, index, out),
            Self::Runs { words: 6, from } => short_runs::<6>(from, plane, index, out),
            Self::Runs { words: 42, from } => short_runs::<42>(from, plane, index, out),
            Self::Runs { words, from } => {
                let chunks = words / WORDS;
                let at = index / chunks % from.len();
                out.add(&plane[index - at * chunks + from[at] as usize * chunks]);
            }
            _ if plane[index].fresh == 0 => {}
            Self::Groups { words: 6, parts } => groups::<6>(parts, &plane[index], out),
            Self::Groups { words: 42, parts } => groups::<42>(parts, &plane[index], out),
            Self::Groups { parts, .. } => groups::<WORDS>(parts, &plane[index], out),
            Self::Bits { odd, parts } => {
                let flipped = usize::from(is_odd(2 * CHUNK_RANKS * index as u64));
                bits(parts, odd, flipped, &plane[index], out);
            }
        }
    }
}

#[inline(always)]
fn short_runs<const RUN: usize>(from: &[u32], plane: &[Chunk], index: usize, out: &mut Chunk) {
    let (runs, mut fresh) = (WORDS / RUN, out.fresh);
    if from.len() <= runs {
        // No run leaves its chunk.
        if plane[index].fresh > 0 {
            let sources = plane[index].words.as_chunks::<RUN>().0.chunks(from.len());
            for (group, source) in
                out.words.as_chunks_mut::<RUN>().0.chunks_mut(from.len()).zip(sources)
            {
                for (run, &from) in group.iter_mut().zip(from) {
                    run.iter_mut()
                        .zip(source[from as usize])
                        .for_each(|(word, other)| *word |= other);
                }
            }
            out.fresh = 1;
        }
        return;
    }
    let mut at = index * runs % from.len();
    let mut base = index * runs - at;
    for run in out.words.as_chunks_mut::<RUN>().0 {
        let source = base + from[at] as usize;
        let chunk = &plane[source / runs];
        if chunk.fresh > 0 {
            let words = chunk.words.as_chunks::<RUN>().0[source % runs];
            run.iter_mut().zip(words).for_each(|(word, other)| *word |= other);
            fresh = 1;
        }
        at += 1;
        if at == from.len() {
            (at, base) = (0, base + at);
        }
    }
    out.fresh = fresh;
}

#[inline(always)]
fn groups<const GROUP: usize>(parts: &[Part], source: &Chunk, out: &mut Chunk) {
    for &Part { to, from, rotation, masks } in parts {
        let sources = source.words.as_chunks::<GROUP>().0;
        for (group, source) in out.words.as_chunks_mut::<GROUP>().0.iter_mut().zip(sources) {
            group[to] |= source[from].rotate_left(rotation) & masks[0];
        }
    }
    out.fresh = 1;
}

#[inline(always)]
fn bits(parts: &[Part], odd: &Words, flipped: usize, source: &Chunk, out: &mut Chunk) {
    for &Part { rotation, masks, .. } in parts {
        let (mask, change) = (masks[flipped], masks[0] ^ masks[1]);
        // A rotation by a number that is not a constant vectorises worse than its two shifts.
        let (left, right) = (rotation % 64, (64 - rotation) % 64);
        for ((word, source), odd) in out.words.iter_mut().zip(&source.words).zip(odd) {
            *word |= (source << left | source >> right) & (mask ^ change & odd);
        }
    }
    out.fresh = 1;
}

#[cfg(test)]
mod tests {
    use slidewise_core::{Direction, Goal, Random, Size};

    use super::*;
    use crate::distances::ranking::Ranked;
    use crate::explore::plane::insert;

    #[test]
    fn a_shuffle_moves_each_board_as_a_step_does() {
        let mut random = Random::new(1);
        for (rows, cols) in [(2, 2), (3, 2), (6, 2), (4, 3), (3, 4)] {
            let size = Size::new(rows, cols).unwrap();
            let ranking = Ranking::new(&Goal::Snail.board(size).unwrap());
            let ranks = count(size.area() - 1) / 2;
            for (cell, way) in size.cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
                let Some(to) = size.neighbour(cell, way) else { continue };
                let mut plane = vec![Chunk::EMPTY; ranks.div_ceil(CHUNK_RANKS) as usize];
                let mut expected = std::collections::BTreeSet::new();
                for _ in 0..ranks.min(40) {
                    let rank = random.below(ranks as usize) as u64;
                    insert(&mut plane, rank);
                    let puzzle = ranking.puzzle(Ranked::new(rank, size.index(cell)));
                    let mut board = puzzle.board().clone();
                    board.step(way).unwrap();
                    expected.insert(ranking.ranked(board.tiles()).rank());
                }
                let shuffle = Shuffle::new(&ranking, size.index(cell), size.index(to));
                let (mut found, mut out) = (Vec::new(), Chunk::EMPTY);
                for index in 0..plane.len() {
                    out.clear();
                    shuffle.gather(&plane, index, &mut out);
                    found.extend((out.fresh > 0).then(|| out.ranks(index)).into_iter().flatten());
                }
                assert_eq!(found, Vec::from_iter(expected), "{size} {cell:?} {way:?}");
            }
        }
    }
}
