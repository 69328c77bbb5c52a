//! The moves of all axis-locked bars at once, as in Rush Hour, where there are at most 64 places.
//!
//! The places of a lane have consecutive numbers, so a step is a shift of the set of places by one.

use slidewise_core::{Direction, Metric};

use super::layout::{BlockMove, Layout, Place};
use super::reach::bits;

/// Each pair is for steps to the next higher place, and to the next lower.
#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    /// The places that a step could enter on an empty board.
    enterable: [u64; 2],
    /// For each place, those that a piece there keeps a step from entering.
    closes: [[u64; 2]; 64],
    slides: bool,
}

impl Lanes {
    /// `None` unless every piece is a bar that moves along its length. `covering` holds the places
    /// that cover each cell.
    pub(crate) fn new(layout: &Layout, covering: &[u64]) -> Option<Self> {
        let are_bars = layout.kinds.iter().all(|kind| kind.extent.0.min(kind.extent.1) == 1);
        if !layout.puzzle.is_axis_locked() || !are_bars {
            return None;
        }
        let slides = layout.metric != Metric::Step;
        let mut lanes = Self { enterable: [0; 2], closes: [[0; 2]; 64], slides };
        for from in layout.all_places() {
            for to in Direction::ALL.into_iter().flat_map(|direction| layout.next(from, direction))
            {
                // A bar that steps takes just one new cell, at its front.
                let (way, mut cells) = (usize::from(to < from), layout.cells(to));
                let front = if to < from { cells.next() } else { cells.last() }?;
                lanes.enterable[way] |= 1 << to;
                bits(covering[front]).for_each(|place| lanes.closes[place][way] |= 1 << to);
            }
        }
        Some(lanes)
    }

    /// Visits the moves of the pieces on `places`.
    #[inline(always)]
    pub(crate) fn moves(&self, places: u64, mut visit: impl FnMut(BlockMove)) {
        let [mut open_up, mut open_down] = self.enterable;
        for piece in bits(places) {
            open_up &= !self.closes[piece][0];
            open_down &= !self.closes[piece][1];
        }
        let (mut up, mut down) = (places << 1 & open_up, places >> 1 & open_down);
        if self.slides {
            // A carry runs up through open places. Downwards, a Kogge-Stone fill doubles the reach
            // in each round.
            up = (open_up.wrapping_add(up) ^ open_up) & open_up;
            for distance in [1, 2, 4, 8, 16, 32] {
                down |= down >> distance & open_down;
                open_down &= open_down >> distance;
            }
        }
        // A place is reached by the nearest piece behind it.
        for to in bits(up) {
            visit(BlockMove { from: (places & !(u64::MAX << to) | 1).ilog2(), to: to as Place });
        }
        for to in bits(down) {
            visit(BlockMove { from: (places & u64::MAX << to).trailing_zeros(), to: to as Place });
        }
    }
}
