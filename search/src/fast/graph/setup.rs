//! Setup moves: a search that brings a few tiles and the blanks somewhere, and ignores the others.

use slidewise_algorithms::{AStar, Cost, Solution, Solver, StateSpace, StopReason};
use slidewise_core::{CellGraph, GraphPuzzle};

use super::macros::Macro;
use crate::engine::job::Job;
use crate::puzzles::graph::model::Model;

/// A tile's step counts as this many of a blank. That is too many, which makes the search faster.
const STEPS_PER_CELL: Cost = 8;

/// The cells of the tiles that are followed, and then those of the blanks in ascending order.
type Cells = Box<[u32]>;
/// The cell of a blank, and that of the tile that fills it.
pub(super) type Step = [u32; 2];
/// The steps that seem to be left from such cells. It is 0 at the goals, and only there.
type Guide<'a> = dyn Fn(&[u32]) -> Cost + Sync + 'a;

pub(super) struct Setup<'a> {
    pub(super) model: &'a Model,
    pub(super) position: &'a GraphPuzzle,
    pub(super) job: &'a Job<'a>,
}

impl Setup<'_> {
    /// The steps that bring the tiles of the first few cells, and the only blank, to those of a macro.
    pub(super) fn to_macro(
        &self,
        tiles: &[usize],
        end: &Macro,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let tiles = &tiles[..end.cycle.len()];
        let guide = |cells: &[u32]| {
            let gaps = end.cycle.iter().zip(cells).map(|(&to, &at)| (self.distance(to, at), at));
            let from_blank = |cell: usize| self.distance(cell, cells[tiles.len()]);
            let astray = gaps.clone().filter(|&(gap, _)| gap > 0);
            let approach = astray.map(|(_, at)| from_blank(at as usize)).min();
            STEPS_PER_CELL * gaps.map(|(gap, _)| gap).sum::<Cost>()
                + approach.unwrap_or_else(|| from_blank(end.walks[0][0]))
        };
        Ok(self.search(tiles, &guide, u64::MAX)?.map(|(steps, _)| steps))
    }

    /// The steps that bring two tiles and two blanks to any junction, and the swap there.
    /// `junctions` are the board's [`junction_distances`].
    pub(super) fn to_junction(
        &self,
        tiles: [usize; 2],
        junctions: &[Option<Cost>],
        nodes: u64,
    ) -> Result<Option<(Vec<Step>, Macro)>, StopReason> {
        let graph = self.position.graph();
        let Some(_) = junctions[tiles[0]] else { return Ok(None) };
        let guide = |cells: &[u32]| {
            let gap = |&cell: &u32| self.distance(cells[0] as usize, cell) - 1;
            let least_two = |[a, b]: [Cost; 2], gap: Cost| [a.min(gap), b.min(a.max(gap))];
            let [one, other] = cells[2..].iter().map(gap).fold([Cost::MAX; 2], least_two);
            let junction = junctions[cells[0] as usize].unwrap_or(0);
            STEPS_PER_CELL * (gap(&cells[1]) + junction) + 2 * (one + other)
        };
        Ok(self.search(&tiles, &guide, nodes)?.map(|(steps, end)| {
            let [a, b] = [end[0], end[1]].map(|cell| cell as usize);
            let mut blanks = end[2..]
                .iter()
                .map(|&cell| cell as usize)
                .filter(|c| graph.neighbours(a).contains(c));
            (
                steps,
                Macro::swap(
                    [a, b],
                    std::array::from_fn(|_| blanks.next().expect("two are beside it")),
                ),
            )
        }))
    }

    fn distance(&self, from: usize, to: u32) -> Cost {
        self.model.distances(from)[to as usize].into()
    }

    /// The steps to a goal and its cells, or `None` if there is no way.
    fn search(
        &self,
        tiles: &[usize],
        guide: &Guide,
        nodes: u64,
    ) -> Result<Option<(Vec<Step>, Cells)>, StopReason> {
        let (graph, reach) = (self.position.graph(), self.position.graph().distances(tiles[0]));
        let blanks = self.position.blanks().filter(|&blank| reach[blank].is_some());
        let start: Cells = tiles.iter().copied().chain(blanks).map(|cell| cell as u32).collect();
        let space = Followed { graph, tiles: tiles.len(), fields: start.len(), guide };
        // The guide overestimates, so the search's bounds must not count.
        let solver = AStar::new(|cells: &Cells| guide(cells));
        let found = self.job.within(nodes, |job| solver.search(&space, &start, job.monitor))?;
        Ok(found.map(|Solution { moves, .. }| {
            let end = moves.iter().fold(start.clone(), |cells, &step| space.apply(&cells, step));
            (moves, end)
        }))
    }
}

/// For each cell, the distance to the nearest one with three neighbours or more.
pub(super) fn junction_distances(graph: &CellGraph) -> Vec<Option<Cost>> {
    let way = |cell| graph.path(cell, &|_| true, &|end| graph.neighbours(end).len() > 2);
    graph.cells().map(|cell| way(cell).map(|way| way.len() as Cost - 1)).collect()
}

struct Followed<'a> {
    graph: &'a CellGraph,
    tiles: usize,
    fields: usize,
    guide: &'a Guide<'a>,
}

impl StateSpace for Followed<'_> {
    type State = Cells;
    type Key = Cells;
    type Move = Step;

    fn moves(&self, cells: &Cells, mut visit: impl FnMut(Step)) {
        let blanks = &cells[self.tiles..];
        for &blank in blanks {
            let beside = self.graph.neighbours(blank as usize).iter().map(|&cell| cell as u32);
            beside
                .filter(|cell| blanks.binary_search(cell).is_err())
                .for_each(|tile| visit([blank, tile]));
        }
    }

    fn apply(&self, cells: &Cells, [a, b]: Step) -> Cells {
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
