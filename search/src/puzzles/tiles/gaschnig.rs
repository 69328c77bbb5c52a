//! Gaschnig's heuristic (1979).

use slidewise_algorithms::{Cost, Heuristic};

use super::cells::Cells;
use super::space::{TileMove, TileSpace, TileState, tile_heuristic};

/// The fewest moves if any tile could jump into the blank: one for each misplaced tile, and one more
/// for each cycle of them that the blank is not part of. Admissible and consistent in single steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gaschnig;

tile_heuristic!(Gaschnig, jumps);

fn jumps<C: Cells>(space: &TileSpace<C>, state: &TileState<C>) -> Cost {
    let (cells, mut jumps) = (space.size().area(), 0);
    let mut counted = C::zeros(cells);
    // The blank's cycle comes first. It needs no jump to enter it, and none for the blank.
    for first in [state.blank as usize].into_iter().chain(0..cells) {
        let (mut cell, mut length) = (first, 0);
        while counted.get(cell) == 0 {
            counted.toggle(cell, 1);
            (cell, length) = (space.grid.home(state.cells.get(cell)), length + 1);
        }
        jumps += match length {
            0 | 1 => 0,
            _ if first == state.blank as usize => length - 1,
            _ => length + 1,
        };
    }
    jumps
}
