//! Inversion distance (Takahashi).

use slidewise_algorithms::{Cost, Heuristic};

use super::cells::Cells;
use super::space::{TileMove, TileSpace, TileState, tile_heuristic};

/// The vertical moves that it takes to undo the inversions of the tiles read by rows, plus the
/// horizontal ones for those read by columns. Admissible and consistent in single steps.
///
/// A vertical move carries one tile past the `cols - 1` between its old and its new place, so it
/// changes the inversions by at most that many, and by an odd number if that is odd.
#[derive(Clone, Copy, Debug, Default)]
pub struct InversionDistance;

tile_heuristic!(InversionDistance, both_axes);

fn both_axes<C: Cells>(space: &TileSpace<C>, state: &TileState<C>) -> Cost {
    let (grid, rows, cols) = (&space.grid, space.size().rows(), space.size().cols());
    let home =
        |cell| Some(state.cells.get(cell)).filter(|&tile| tile != 0).map(|tile| grid.home(tile));
    let by_rows = (0..rows * cols).filter_map(home);
    let by_columns = (0..cols).flat_map(|col| (col..rows * cols).step_by(cols)).filter_map(home);
    let by_columns = by_columns
        .map(|cell| grid.place(cell))
        .map(|[row, col]| col as usize * rows + row as usize);
    let moves = moves(inversions(by_rows, rows * cols), cols)
        + moves(inversions(by_columns, rows * cols), rows);
    moves.try_into().unwrap_or(Cost::MAX)
}

/// The pairs that stand in the wrong order, among distinct numbers below `limit`.
fn inversions(numbers: impl Iterator<Item = usize>, limit: usize) -> u64 {
    let (mut word, mut words) = ([0_u64], vec![0; if limit > 64 { limit.div_ceil(64) } else { 0 }]);
    let seen = if limit > 64 { &mut words[..] } else { &mut word[..] };
    let greater_before = numbers.map(|number| {
        let (at, bit) = (number / 64, number % 64);
        let greater = (seen[at] >> bit).count_ones()
            + seen[at + 1..].iter().map(|word| word.count_ones()).sum::<u32>();
        seen[at] |= 1 << bit;
        u64::from(greater)
    });
    greater_before.sum()
}

fn moves(inversions: u64, line_length: usize) -> u64 {
    let passed = line_length as u64 - 1;
    let least = inversions.div_ceil(passed.max(1));
    least + (passed % 2) * ((least + inversions) % 2)
}
