//! The heuristics that add up one cost for each tile.

use slidewise_algorithms::contracts::heuristic::memo_is_the_bound;
use slidewise_algorithms::{Cost, Heuristic};

use super::cells::Cells;
use super::grid::Grid;
use super::space::{TileMove, TileSpace, TileState, impl_toward_start};

/// The number of tiles that are out of place. Admissible and consistent in single steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Misplaced;

/// The sum of the tiles' distances from their places. Admissible and consistent in single steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manhattan;

#[inline(always)]
fn distance<C: Cells>(grid: &Grid, tile: usize, cell: usize) -> Cost {
    if C::CAPACITY <= Grid::TABULATED_CELLS {
        grid.tabulated_distance(tile, cell)
    } else {
        grid.distance(grid.home(tile), cell)
    }
}

/// Sums the tiles' distances, each counted up to a cap.
macro_rules! sum_over_tiles {
    ($heuristic:ty, $cap:expr) => {
        impl<C: Cells> Heuristic<TileSpace<C>> for $heuristic {
            memo_is_the_bound!();

            #[inline]
            fn evaluate(&self, space: &TileSpace<C>, state: &TileState<C>) -> Cost {
                let cost = |cell| distance::<C>(&space.grid, state.cells.get(cell), cell).min($cap);
                if C::CAPACITY <= Grid::TABULATED_CELLS {
                    // The unused cells hold blanks, so the loop has a fixed length and no branch.
                    return (0..C::CAPACITY).map(cost).sum();
                }
                let cells = (0..space.size().area()).filter(|&cell| cell != state.blank as usize);
                cells.map(cost).fold(0, Cost::saturating_add)
            }

            #[inline(always)]
            fn probe(
                &self,
                space: &TileSpace<C>,
                state: &TileState<C>,
                memo: &Cost,
                step: TileMove,
            ) -> Cost {
                let (from, to) = (step.to as usize, state.blank as usize);
                let cost = |cell| distance::<C>(&space.grid, state.cells.get(from), cell).min($cap);
                (memo - cost(from)).saturating_add(cost(to))
            }
        }
    };
}

sum_over_tiles!(Misplaced, 1);
sum_over_tiles!(Manhattan, Cost::MAX);
impl_toward_start!(Misplaced);
impl_toward_start!(Manhattan);
