//! Permutations of up to 16 tiles in one word, and their lexicographic ranks.
//!
//! A rank is a Lehmer code, with one digit for each place: how many smaller tiles come later.
//! Rearranging some neighbouring places changes only their digits, in a way that depends on no
//! other digit.

/// The tiles `0..len`, four bits each and the first lowest.
pub(crate) type Order = u64;

const ONES: u64 = u64::MAX / 15;
const ASCENDING: u64 = 0xfedc_ba98_7654_3210;

/// The number of orders of `len` tiles.
pub(crate) fn count(len: usize) -> u64 {
    (2..=len as u64).product()
}

/// The lexicographic rank of an order.
pub(crate) fn rank(mut order: Order, len: usize) -> u64 {
    // For each tile, how many smaller ones are still to come.
    let (mut smaller, mut rank) = (ASCENDING, 0);
    for place in 1..len {
        let shift = 4 * (order & 15);
        rank = rank * (len + 1 - place) as u64 + (smaller >> shift & 15);
        smaller -= ONES << 4 << shift;
        order >>= 4;
    }
    rank
}

/// The order that has a rank.
pub(crate) fn unrank(rank: u64, len: usize) -> Order {
    let digits = digits(rank).take(len).fold(0, |digits, digit| digits << 4 | digit);
    let (mut unused, mut order) = (ASCENDING, 0);
    for place in 0..len {
        let (tile, rest) = remove(unused, (digits >> (4 * place) & 15) as usize);
        order |= tile << (4 * place);
        unused = rest;
    }
    order
}

/// Whether the order that has a rank is an odd permutation.
pub(crate) fn is_odd(rank: u64) -> bool {
    digits(rank).sum::<u64>() % 2 == 1
}

/// The digits of a rank, from the last place.
fn digits(mut rank: u64) -> impl Iterator<Item = u64> {
    (1..17).map(move |radix| {
        let digit = rank % radix;
        rank /= radix;
        digit
    })
}

/// The order after the tile at one place has moved to another.
pub(crate) fn carry(order: Order, from: usize, to: usize) -> Order {
    let ((tile, rest), below) = (remove(order, from), (1 << (4 * to)) - 1);
    rest & below | tile << (4 * to) | (rest & !below) << 4
}

/// The tile at a place, and the order without it.
fn remove(order: Order, place: usize) -> (u64, Order) {
    let below = (1 << (4 * place)) - 1;
    (order >> (4 * place) & 15, order & below | order >> 4 & !below)
}
