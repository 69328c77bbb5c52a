//! Boards of up to nine cells as numbers: the blank's cell, then the [rank](super::order) of the
//! order of the tiles.
//!
//! A step changes the blank's cell and, if it crosses rows, a few neighbouring digits of the rank.
//! A small table says what it adds to the number for each value of those digits.

use std::sync::OnceLock;

use slidewise_algorithms::contracts::numbering::Numbering;

use super::cells::Cells;
use super::grid::Grid;
use super::order::{carry, count, rank, unrank};

pub(crate) const MAX_AREA: usize = 9;

/// The numbers of the boards of one size.
#[derive(Debug)]
pub(crate) struct NumberedBoards {
    tiles: usize,
    orders: u32,
    /// The reciprocal of `orders` in fixed point, which turns a division into a multiplication.
    inverse: u64,
    /// For each cell of the blank.
    steps: Vec<Vec<Step>>,
}

#[derive(Debug)]
struct Step {
    /// Wraps the digits before those that change out of a product.
    multiplier: u64,
    changes: Box<[u32]>,
}

impl NumberedBoards {
    /// The numbers for a grid, if it is small enough. They take a few kB, and are made once.
    pub(crate) fn of(grid: &Grid) -> Option<&'static Self> {
        static BY_SIZE: [[OnceLock<NumberedBoards>; 3]; 3] =
            [const { [const { OnceLock::new() }; 3] }; 3];
        let size = Some(grid.size).filter(|size| size.area() <= MAX_AREA)?;
        let numbered =
            BY_SIZE.get(size.rows().checked_sub(2)?)?.get(size.cols().checked_sub(2)?)?;
        Some(numbered.get_or_init(|| Self::new(grid)))
    }

    fn new(grid: &Grid) -> Self {
        let (tiles, orders) = (grid.size.area() - 1, count(grid.size.area() - 1));
        let step = |from: usize, to: usize| {
            // The tile passes the others in `width` places, and `len` tiles stand from there on.
            let (width, len) = (from.abs_diff(to), tiles - from.min(to));
            let (lifted, dropped) = if to > from { (width - 1, 0) } else { (0, width - 1) };
            let (period, run) = if width == 1 { (1, 1) } else { (count(len), count(len - width)) };
            let changes = (0..period).step_by(run as usize).map(|before| {
                let after = rank(carry(unrank(before, len), lifted, dropped), len);
                (to as u64 * orders + after).wrapping_sub(from as u64 * orders + before) as u32
            });
            Step { multiplier: (u64::MAX / period).wrapping_add(1), changes: changes.collect() }
        };
        let steps = (0..=tiles).map(|from| {
            let exits = grid.exits(from).iter().filter(|&&to| to != Grid::OFF_BOARD);
            exits.map(|&to| step(from, to as usize)).collect()
        });
        Self {
            tiles,
            orders: orders as u32,
            inverse: u64::MAX / orders + 1,
            steps: steps.collect(),
        }
    }
}

impl<C: Cells> Numbering<C> for NumberedBoards {
    fn count(&self) -> u32 {
        self.orders * self.steps.len() as u32
    }

    fn number(&self, cells: &C) -> u32 {
        let tiles = (0..=self.tiles).filter_map(|cell| cells.get(cell).checked_sub(1));
        let order = tiles.rfold(0, |order, tile| order << 4 | tile as u64);
        cells.first_zero() as u32 * self.orders + rank(order, self.tiles) as u32
    }

    #[inline(always)]
    fn successors(&self, number: u32, mut visit: impl FnMut(u32)) {
        let high_half =
            |one: u64, other: u64| ((u128::from(one) * u128::from(other)) >> 64) as usize;
        for Step { multiplier, changes } in &self.steps[high_half(self.inverse, number.into())] {
            // This is `number % period / run`, without dividing.
            let digits = high_half(multiplier.wrapping_mul(number.into()), changes.len() as u64);
            visit(number.wrapping_add(changes[digits]));
        }
    }
}
