//! A domain abstraction: tiles of one *colour* cannot be told apart in a table.

use slidewise_core::{CompactSort, Size};

use super::index::{BITS, MAX_COLOURS};
use crate::puzzles::tiles::layout::{Layout, Symmetry};
use crate::puzzles::tiles::tier::{TableCost, Tier};

/// The most cells of a board that has tables.
pub(crate) const MAX_CELLS: usize = 16;

/// Two bits for each cell of the blank.
pub(crate) const BYTES_PER_SEQUENCE: usize = 4;

/// A colouring in its canonical orientation, with its colours numbered in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colouring(pub(crate) Layout);

impl Colouring {
    /// The colouring of a layout, and the symmetry that leads to its orientation.
    pub(crate) fn of(layout: &Layout) -> (Self, Symmetry) {
        let image = |symmetry| {
            let (mut image, mut met) = (layout.image(symmetry), Vec::new());
            for group in image.groups.iter_mut().flatten() {
                if !met.contains(group) {
                    met.push(*group);
                }
                *group = met.iter().take_while(|&other| other != group).count() as u8;
            }
            (Self(image), symmetry)
        };
        let images = Symmetry::upright(layout.size).map(image);
        images.min_by(|a, b| a.0.cmp(&b.0)).expect("every board can stand upright")
    }

    /// The goal with three bits a cell, and the blank's cell.
    pub(crate) fn goal(&self) -> (u64, usize) {
        let colours = self.0.groups.iter().rev().map(|colour| u64::from(colour.unwrap_or(0)));
        (colours.fold(0, |board, colour| board << BITS | colour), self.0.blank())
    }

    pub(crate) fn name(&self) -> String {
        let Layout { size, groups } = &self.0;
        let letters: String =
            groups.iter().map(|group| group.map_or('0', |g| (b'a' + g) as char)).collect();
        format!("line-{}x{}-colours-{letters}", size.rows(), size.cols())
    }

    pub(crate) fn cost(&self) -> TableCost {
        let sequences = sequences(&self.0.group_sizes());
        let bytes = sequences * BYTES_PER_SEQUENCE as u64;
        TableCost { name: self.name(), bytes, build_nanos: sequences * 300 }
    }
}

fn sequences(group_sizes: &[usize]) -> u64 {
    let factorial = |n: usize| (1..=n as u64).product::<u64>();
    group_sizes.iter().fold(factorial(group_sizes.iter().sum()), |count, &n| count / factorial(n))
}

/// Two colourings for an upright board with the blank first.
pub(crate) fn colourings(size: Size, tier: Tier) -> [Layout; 2] {
    let large = tier.is_large();
    if (size.rows(), size.cols()) == (4, 4) {
        let layout =
            Layout::drawn(size, if large { ".aaa/bbcc/bbcc/ddee" } else { ".aaa/bbaa/bbcc/dccc" });
        let reflection = layout.reflected();
        return [layout, reflection];
    }
    // One tile at a time changes colour, from the largest group to the smallest or a new one.
    let most = if large { 100_000_000 } else { 5_000_000 };
    let mut sizes = [0; MAX_COLOURS];
    sizes[0] = size.area() - 1;
    while let Some(finer) = refined(sizes).filter(|finer| sequences(finer) <= most) {
        sizes = finer;
    }
    let sizes = sizes.into_iter().filter(|&tiles| tiles > 0);
    [Layout::strips(size, size.cols(), sizes.clone().rev()), Layout::strips(size, 1, sizes)]
}

/// Moves a tile from the largest group to the first that has at least two fewer.
fn refined(mut sizes: [usize; MAX_COLOURS]) -> Option<[usize; MAX_COLOURS]> {
    let smaller = sizes.iter().position(|&tiles| tiles + 2 <= sizes[0])?;
    sizes[0] -= 1;
    sizes[smaller] += 1;
    sizes.compact_sort_by(|a, b| b.cmp(a));
    Some(sizes)
}
