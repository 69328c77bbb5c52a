//! Manhattan distance with linear conflicts (Hansson, Mayer and Yung, 1992).

use slidewise_algorithms::contracts::heuristic::memo_is_the_bound;
use slidewise_algorithms::{Cost, Heuristic};

use super::cells::Cells;
use super::grid::Grid;
use super::manhattan::Manhattan;
use super::space::{TileMove, TileSpace, TileState, impl_toward_start};

/// Manhattan distance, plus two moves for each tile that must leave its goal row or column to let
/// others pass. Admissible and consistent in single steps.
///
/// The tiles that may stay in a line are its longest run in goal order. Counting pairs in the
/// wrong order instead would overestimate.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinearConflict;

/// A row (`axis` 0) or a column (`axis` 1).
#[derive(Clone, Copy)]
struct Line {
    axis: usize,
    number: u32,
}

impl Line {
    /// The tiles that must leave, where `tile_in` gives the tile in a cell.
    #[inline(always)]
    fn conflicts(self, grid: &Grid, tile_in: impl Fn(usize) -> usize) -> Cost {
        let (rows, cols, number) = (grid.size.rows(), grid.size.cols(), self.number as usize);
        let (first, stride, len) =
            if self.axis == 0 { (number * cols, 1, cols) } else { (number, cols, rows) };
        let residents = (0..len).map(|step| {
            let tile = tile_in(first + step * stride);
            let home = grid.place(grid.home(tile));
            ((tile != 0) & (home[self.axis] == self.number), home[1 - self.axis])
        });
        if len <= 64 { displaced_in_short_line(residents) } else { displaced(residents) }
    }
}

/// Patience sorting: `piles` holds the least end of a rising run of each length.
fn displaced(residents: impl Iterator<Item = (bool, u32)>) -> Cost {
    let (mut piles, mut displaced) = (Vec::new(), 0);
    for (_, home) in residents.filter(|&(belongs, _)| belongs) {
        let pile = piles.partition_point(|&end| end < home);
        match piles.get_mut(pile) {
            Some(end) => (*end, displaced) = (home, displaced + 1),
            None => piles.push(home),
        }
    }
    displaced
}

/// [`displaced`] without branches, with the piles as bits.
#[inline(always)]
fn displaced_in_short_line(residents: impl Iterator<Item = (bool, u32)>) -> Cost {
    let (mut piles, mut displaced) = (0u64, 0);
    for (belongs, home) in residents {
        let end = u64::from(belongs).wrapping_shl(home);
        let greater = piles & end.wrapping_neg();
        piles ^= end | greater & greater.wrapping_neg();
        displaced += Cost::from(greater != 0);
    }
    displaced
}

impl<C: Cells> Heuristic<TileSpace<C>> for LinearConflict {
    memo_is_the_bound!();

    fn evaluate(&self, space: &TileSpace<C>, state: &TileState<C>) -> Cost {
        let lines = |axis, count: usize| (0..count as u32).map(move |number| Line { axis, number });
        let lines = lines(0, space.size().rows()).chain(lines(1, space.size().cols()));
        let conflicts = lines.map(|line| line.conflicts(&space.grid, |cell| state.cells.get(cell)));
        Manhattan.evaluate(space, state).saturating_add(2 * conflicts.sum::<Cost>())
    }

    /// A move changes the order in no line. It matters only if it takes the tile into or out of
    /// its own.
    #[inline(always)]
    fn probe(
        &self,
        space: &TileSpace<C>,
        state: &TileState<C>,
        memo: &Cost,
        step: TileMove,
    ) -> Cost {
        let (grid, from, to) = (&*space.grid, step.to as usize, state.blank as usize);
        let (tile, moved) = (state.cells.get(from), Manhattan.probe(space, state, memo, step));
        let axis = usize::from(grid.place(from)[0] == grid.place(to)[0]);
        let line = Line { axis, number: grid.place(grid.home(tile))[axis] };
        if line.number != grid.place(from)[axis] && line.number != grid.place(to)[axis] {
            return moved;
        }
        let swapped = |cell| {
            let changed = usize::from((cell == from) | (cell == to));
            state.cells.get(cell) ^ (changed * tile)
        };
        let before = line.conflicts(grid, |cell| state.cells.get(cell));
        moved.saturating_add(2 * line.conflicts(grid, swapped)) - 2 * before
    }
}

impl_toward_start!(LinearConflict);
