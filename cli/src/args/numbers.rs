//! One number, or ranges of them.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// `5`, or `2..10` or `2-10` with both ends included.
pub(crate) fn parse_range<N: FromStr + Ord + Display>(
    text: &str,
) -> Result<RangeInclusive<N>, String> {
    let ends = ["..=", "..", "-", ":"].into_iter().find_map(|dots| text.split_once(dots));
    let (first, last) = ends.unwrap_or((text, text));
    match [first, last].map(|end| end.trim().parse()) {
        [Ok(first), Ok(last)] if first <= last => Ok(first..=last),
        [Ok(first), Ok(last)] => Err(format!("the range from {first} to {last} is empty")),
        _ => Err("expected a whole number such as 5, or a range such as 2..10".into()),
    }
}

/// A short seed is easier to copy, and the process's hash keys are random.
pub(crate) fn new_seed() -> u64 {
    RandomState::new().hash_one(()) >> 24
}

/// Numbers in the order in which they were given. There is at least one.
#[derive(Clone, Debug)]
pub(crate) struct Numbers(Vec<RangeInclusive<usize>>);

impl Numbers {
    pub(crate) fn one(number: usize) -> Self {
        Self(vec![number..=number])
    }

    /// Numbers and ranges between commas.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        text.split(',').map(parse_range).collect::<Result<_, _>>().map(Self)
    }

    /// Those of the numbers that are below `limit`.
    pub(crate) fn below(&self, limit: usize) -> impl Iterator<Item = usize> + Send + '_ {
        self.0.iter().flat_map(move |range| range.clone().take_while(move |&n| n < limit))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = usize> + Send + '_ {
        self.0.iter().cloned().flatten()
    }

    pub(crate) fn least(&self) -> usize {
        self.0.iter().map(|range| *range.start()).min().unwrap_or(0)
    }

    pub(crate) fn greatest(&self) -> usize {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    /// Whether there is more than one.
    pub(crate) fn is_range(&self) -> bool {
        self.all().nth(1).is_some()
    }
}
