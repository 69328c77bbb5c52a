//! Ranking the ways in which like pieces can stand on up to 64 places, in the combinatorial number
//! system.

/// The most pieces whose sets are ranked.
const MAX_PIECES: usize = 4;

/// `CHOOSE[k - 1][n]` is `n` choose `k`. Index 64 stands for "no further piece", and holds 0.
static CHOOSE: [[u32; 65]; MAX_PIECES] = {
    let mut table = [[0; 65]; MAX_PIECES];
    let mut at = 0;
    while at < 64 * MAX_PIECES {
        table[at / 64][at % 64] = choose(at % 64, at / 64 + 1) as u32;
        at += 1;
    }
    table
};

const fn choose(n: usize, k: usize) -> usize {
    match k {
        0 => 1,
        _ => choose(n, k - 1) * n.saturating_sub(k - 1) / k,
    }
}

/// The next greater set of the same size, if there is one, by Gosper's hack: the top bit of the
/// lowest run moves up, and the rest of that run goes to the bottom.
#[inline(always)]
pub(crate) fn next_set(set: u64) -> u64 {
    let carried = set.wrapping_add(set & set.wrapping_neg());
    carried | ((set ^ carried) >> 2).wrapping_shr(set.trailing_zeros())
}

/// A number for every set of one size: its rank among them, or else the bit set itself, which is
/// longer but needs no table.
#[derive(Clone, Debug)]
pub(crate) struct Subsets {
    /// The sets in ascending order, if they are ranked.
    ranked: Box<[u64]>,
}

impl Subsets {
    /// How many sets there are, if they can be ranked.
    pub(crate) fn rankable(places: usize, pieces: usize) -> Option<usize> {
        (pieces <= MAX_PIECES).then(|| choose(places, pieces))
    }

    pub(crate) fn unranked() -> Self {
        Self { ranked: Box::default() }
    }

    /// The first `count` sets of `pieces` places, as counted by [`rankable`](Self::rankable).
    pub(crate) fn ranked(pieces: usize, count: usize) -> Self {
        let mut sets = Vec::with_capacity(count);
        let mut set = (1_u64 << pieces) - 1;
        sets.push(set);
        while sets.len() < count {
            set = next_set(set);
            sets.push(set);
        }
        Self { ranked: sets.into() }
    }

    /// The sets by number, or none if they are not ranked.
    pub(crate) fn ranked_sets(&self) -> &[u64] {
        &self.ranked
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.ranked)
    }

    #[inline(always)]
    pub(crate) fn number(&self, set: u64) -> u64 {
        let (mut rank, mut rest) = (0, set);
        for row in &CHOOSE {
            rank += row[rest.trailing_zeros() as usize];
            rest &= rest.wrapping_sub(1);
        }
        std::hint::select_unpredictable(self.ranked.is_empty(), set, rank.into())
    }

    #[inline(always)]
    pub(crate) fn set(&self, number: u64) -> u64 {
        let index = usize::try_from(number).unwrap_or(usize::MAX);
        self.ranked.get(index).copied().unwrap_or(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_has_its_own_number() {
        for (places, pieces, count) in
            [(5, 0, 1), (64, 1, 64), (4, 4, 1), (64, 3, 41_664), (36, 4, 58_905)]
        {
            assert_eq!(Subsets::rankable(places, pieces), Some(count));
            let subsets = Subsets::ranked(pieces, count);
            for number in 0..count as u64 {
                let set = subsets.set(number);
                assert_eq!(set.count_ones() as usize, pieces);
                assert!(u128::from(set) < 1 << places);
                assert_eq!(subsets.number(set), number);
            }
        }
        assert_eq!(Subsets::rankable(6, 5), None);
    }
}
