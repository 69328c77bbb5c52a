//! What a beam costs, and so how wide it can be.

use slidewise_core::{Metric, Size};

use super::grid::{MAX_SLOTS, slots};

/// The most [`slots`] of a graph that a beam takes, since it keeps the ways between all cells.
const MAX_GRAPH_SLOTS: usize = 512;
/// A narrower beam prunes every path to the goal.
pub(crate) const MIN_WIDTH: u64 = 12;
/// The work of setting up a beam, for each cell.
pub(crate) const SETUP_WORK: u64 = 1500;
/// The work of scoring the inverses of the children of one board.
pub(crate) const INVERSE_WORK: u64 = 55;
/// The work of scoring one move on any graph.
pub(crate) const ANY_MOVE_WORK: u64 = 110;

/// The work of keeping one board for one move.
pub(crate) fn board_work(size: Size, metric: Metric) -> u64 {
    let moves = if metric == Metric::Line { (size.rows() + size.cols()) / 2 } else { 2 };
    (66 * moves + slots(size) / 16) as u64
}

/// About how many moves a beam takes from a board of this Manhattan distance.
pub(crate) fn moves_ahead(size: Size, metric: Metric, distance: u64) -> u64 {
    let sides = (size.rows() + size.cols()) as u64;
    let steps = distance * (110 + 3 * sides / 2).min(160) / 100 + 2 * sides;
    if metric == Metric::Line { steps * 3 / 5 } else { steps }
}

/// The width that `work` pays for on a full rectangle of a Manhattan distance, unless no beam is
/// worth it.
pub(crate) fn width(size: Size, metric: Metric, distance: u64, work: u64) -> Option<u64> {
    // A row, a column and a distance are kept in a byte each.
    if slots(size) > MAX_SLOTS || size.rows() + size.cols() > u8::MAX.into() {
        return None;
    }
    let work = work.checked_sub(size.area() as u64 * SETUP_WORK)?;
    let width = work / board_work(size, metric) / moves_ahead(size, metric, distance);
    (width >= MIN_WIDTH).then_some(width)
}

/// The same on any other board.
pub(crate) fn graph_width(size: Size, metric: Metric, distance: u64, work: u64) -> Option<u64> {
    width(size, metric, distance, work).filter(|_| slots(size) <= MAX_GRAPH_SLOTS)
}
