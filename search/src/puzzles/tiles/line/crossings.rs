//! A bound for the line metric that needs no table.

use slidewise_algorithms::{Cost, StateSpace};

use crate::puzzles::tiles::cells::Cells;
use crate::puzzles::tiles::space::{TileSpace, TileState};

/// A move takes at most one tile across the border between two neighbouring rows, and all its
/// tiles go the same way. So there are at least as many downward moves as the busiest border has
/// tiles to send down, and likewise for the other directions. Shortest solutions alternate between
/// the axes, so the busier axis bounds the other too; that last step is left out if the bound must
/// be `consistent`.
pub(crate) fn crossings<C: Cells>(
    space: &TileSpace<C>,
    state: &TileState<C>,
    consistent: bool,
) -> Cost {
    const ON_STACK: usize = 16;
    let grid = &space.grid;
    let lines = grid.size.rows().max(grid.size.cols());
    let (mut short, mut long) = ([[0i32; 4]; ON_STACK], Vec::new());
    let changes = if lines <= ON_STACK {
        &mut short[..lines]
    } else {
        long.resize(lines, [0; 4]);
        &mut long[..]
    };
    for (cell, home) in space.homes(state).filter(|(cell, home)| cell != home) {
        for (axis, (from, to)) in grid.place(cell).into_iter().zip(grid.place(home)).enumerate() {
            let direction = 2 * axis + usize::from(from < to);
            changes[from.min(to) as usize][direction] += 1;
            changes[from.max(to) as usize][direction] -= 1;
        }
    }
    let (mut crossing, mut busiest) = ([0; 4], [0; 4]);
    for change in changes {
        for direction in 0..4 {
            crossing[direction] += change[direction];
            busiest[direction] = crossing[direction].max(busiest[direction]);
        }
    }
    let [vertical, horizontal] = [busiest[0] + busiest[1], busiest[2] + busiest[3]];
    debug_assert!(vertical + horizontal > 0 || space.is_goal(state));
    let alternating = if consistent { 0 } else { 2 * vertical.max(horizontal) - 1 };
    (vertical + horizontal).max(alternating) as Cost
}
