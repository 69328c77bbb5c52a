//! Setup moves: a search that brings a few tiles and the blanks somewhere, and ignores the others.

use slidewise_algorithms::{AStar, Cost, Limits, Solver, StateSpace, StopReason};
use slidewise_core::{CellGraph, GraphPuzzle};

use crate::engine::job::Job;

/// The cells of the tiles that are followed, and then those of the blanks in ascending order.
type Cells = Box<[u32]>;
/// The steps that seem to be left from such cells. It is 0 at the goals, and only there.
pub(super) type Guide<'a> = dyn Fn(&[u32]) -> Cost + Sync + 'a;

struct Followed<'a> {
    graph: &'a CellGraph,
    tiles: usize,
    fields: usize,
    guide: &'a Guide<'a>,
}

/// The steps to a goal, each as its blank and then its tile, or `None` if there is no way.
pub(super) fn search(
    (position, tiles): (&GraphPuzzle, &[usize]),
    guide: &Guide,
    limits: &Limits,
    job: &Job,
) -> Result<Option<Vec<[u32; 2]>>, StopReason> {
    let (graph, reach) = (position.graph(), position.graph().distances(tiles[0]));
    let blanks = position.blanks().filter(|&blank| reach[blank].is_some());
    let start: Cells = tiles.iter().copied().chain(blanks).map(|cell| cell as u32).collect();
    let space = Followed { graph, tiles: tiles.len(), fields: start.len(), guide };
    // The guide overestimates, so the search's bounds must not count.
    let found = job.apart(limits, |job| {
        AStar::new(|cells: &Cells| guide(cells)).search(&space, &start, job.monitor)
    });
    Ok(found?.map(|solution| solution.moves))
}

impl StateSpace for Followed<'_> {
    type State = Cells;
    type Key = Cells;
    type Move = [u32; 2];

    fn moves(&self, cells: &Cells, mut visit: impl FnMut([u32; 2])) {
        let blanks = &cells[self.tiles..];
        for &blank in blanks {
            let beside = self.graph.neighbours(blank as usize).iter().map(|&cell| cell as u32);
            beside
                .filter(|cell| blanks.binary_search(cell).is_err())
                .for_each(|tile| visit([blank, tile]));
        }
    }

    fn apply(&self, cells: &Cells, [a, b]: [u32; 2]) -> Cells {
        let mut next: Cells = cells
            .iter()
            .map(|&cell| if cell == a || cell == b { cell ^ a ^ b } else { cell })
            .collect();
        next[self.tiles..].sort_unstable();
        next
    }

    fn is_goal(&self, cells: &Cells) -> bool {
        (self.guide)(cells) == 0
    }

    fn key(&self, cells: &Cells) -> Cells {
        cells.clone()
    }

    fn state(&self, key: &Cells) -> Cells {
        key.clone()
    }

    fn key_heap_bytes(&self) -> usize {
        // A header and the rounding of the allocator come on top of the list.
        4 * self.fields + 24
    }
}
