//! The pattern database of one tile and the only blank, on a board of any size and in any metric.
//! With one marked tile among like ones, and a blank that may end anywhere, it is exact.

use std::collections::VecDeque;

use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Cost, Monitor, Reservation, StopReason};
use slidewise_core::Metric;

use super::model::Model;
use super::pattern::MAX_CELLS;
use super::space::{GraphSpace, Words};

const UNREACHED: u16 = u16::MAX;
/// The clock is read after about this many moves.
const MOVES_PER_CHECK: usize = 1 << 14;
/// The most entries of one puzzle's tables. It pays for one on the largest board.
const MOST_ENTRIES: usize = 1 << 24;

/// The classes that get a table: single marked tiles, on a board with one blank that is too large
/// for other pattern databases.
pub(crate) fn paired(model: &Model) -> impl Iterator<Item = u8> {
    let cells = model.cell_count();
    let room =
        if cells > MAX_CELLS && model.count(0) == 1 { MOST_ENTRIES / (cells * cells) } else { 0 };
    model.named().into_iter().filter(|&class| model.count(class) == 1).take(room)
}

pub(super) struct PairTable {
    class: u8,
    /// The distance for each cell of the tile and each of the blank.
    distances: Vec<u16>,
    _memory: Reservation,
}

impl PairTable {
    /// Searches breadth first from the goals, for a class of one tile that the goal names.
    pub(super) fn build(model: &Model, class: u8, monitor: &Monitor) -> Result<Self, StopReason> {
        let (graph, metric, cells) = (model.puzzle.graph(), model.metric, model.cell_count());
        let _memory = monitor.reserve(cells * cells * size_of::<u16>())?;
        let mut distances = pages::try_filled(cells * cells, UNREACHED)?;
        let target = usize::from(model.classes[usize::from(class)].targets[0]);
        let (mut queue, entries_per_check) =
            (VecDeque::new(), MOVES_PER_CHECK / 4 / model.load as usize);
        for blank in graph.cells().filter(|&cell| model.goal[cell].is_none_or(|wanted| wanted == 0))
        {
            distances[target * cells + blank] = 0;
            queue.push_back([target as u16, blank as u16]);
        }
        for count in 0.. {
            let Some([tile, blank]) = queue.pop_front().map(|pair| pair.map(usize::from)) else {
                break;
            };
            let distance = (distances[tile * cells + blank] + 1).min(UNREACHED - 1);
            // The moves along one line come in order, so none before the tile's own can shift it.
            let mut may_shift = false;
            graph.each_move(
                metric,
                [blank].into_iter(),
                |cell| cell == blank,
                |made| {
                    let (from, mut moved) = (usize::from(made.from), tile);
                    may_shift = from == tile || may_shift && metric == Metric::Line;
                    if may_shift {
                        graph.shifts(made, metric, |from, to| {
                            moved = if from == tile { to } else { moved }
                        });
                    }
                    if distances[moved * cells + from] == UNREACHED {
                        distances[moved * cells + from] = distance;
                        queue.push_back([moved as u16, made.from]);
                    }
                },
            );
            if count % entries_per_check == 0 {
                monitor.check()?;
            }
        }
        Ok(Self { class, distances, _memory })
    }

    pub(super) fn look_up<W: Words>(&self, space: &GraphSpace<W>, state: &W) -> Cost {
        let mut index = 0;
        space.each_listed(state, |cell, class| match class {
            0 => index += cell,
            _ if class == self.class => index += cell * space.model.cell_count(),
            _ => {}
        });
        self.distances[index].into()
    }
}
