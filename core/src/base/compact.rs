//! Sorting and collecting with little machine code, for places where speed does not matter.
//!
//! The standard sorts are compiled anew for each element type and each closure, at about 7 kB a
//! copy. The sorts here share one copy, which reaches the elements through a trait object.

use std::cmp::Ordering;

/// Up to this many elements are sorted by insertion, which allocates nothing.
const FEW: usize = 16;

/// Stable sorts that share their machine code.
pub trait CompactSort<T> {
    /// Like [`slice::sort_by`].
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Like [`slice::sort_by_key`].
    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.compact_sort_by(|one, other| key(one).cmp(&key(other)));
    }

    /// Like [`slice::sort`].
    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by(T::cmp);
    }
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        sort(self.len(), &mut Compared(self, &compare));
    }
}

/// Collects by inserting one item at a time. For a B-tree, `collect` would compile a sort.
pub fn insert_all<C: Default + Extend<T>, T>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}

/// Elements that are known only by their indices.
trait Elements {
    fn compare(&self, one: usize, other: usize) -> Ordering;
    fn swap(&mut self, one: usize, other: usize);
}

struct Compared<'a, T>(&'a mut [T], &'a dyn Fn(&T, &T) -> Ordering);

impl<T> Elements for Compared<'_, T> {
    fn compare(&self, one: usize, other: usize) -> Ordering {
        self.1(&self.0[one], &self.0[other])
    }

    fn swap(&mut self, one: usize, other: usize) {
        self.0.swap(one, other);
    }
}

fn sort(len: usize, elements: &mut dyn Elements) {
    if len <= FEW {
        for mut at in 1..len {
            while at > 0 && elements.compare(at - 1, at).is_gt() {
                elements.swap(at - 1, at);
                at -= 1;
            }
        }
        return;
    }
    let mut sources = Vec::from_iter(0..len);
    sources.sort_by(|&one, &other| elements.compare(one, other));
    // Each cycle of the permutation is followed once. An element in its place is its own source.
    for first in 0..len {
        let mut at = first;
        while sources[at] != first {
            let source = std::mem::replace(&mut sources[at], at);
            elements.swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = Random::new(1);
        for len in 0..200 {
            let mut compact = Vec::from_iter((0..len).map(|index| (random.below(20), index)));
            let mut standard = compact.clone();
            compact.compact_sort_by_key(|pair| pair.0);
            standard.sort_by_key(|pair| pair.0);
            assert_eq!(compact, standard);
        }
    }
}
