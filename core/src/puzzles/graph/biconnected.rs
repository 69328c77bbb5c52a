//! The biconnected components of a graph (Hopcroft and Tarjan, 1973).

use crate::base::compact::CompactSort;
use crate::puzzles::graph::cells::CellGraph;

/// A largest set of cells that no single cell's removal disconnects, or the two ends of a bridge.
#[doc(hidden)]
pub struct Component<'a> {
    graph: &'a CellGraph,
    /// The cell through which every path from the root enters.
    pub entry: usize,
    /// The other cells, in ascending order.
    pub cells: Vec<usize>,
}

impl Component<'_> {
    pub fn contains(&self, cell: usize) -> bool {
        cell == self.entry || self.cells.binary_search(&cell).is_ok()
    }

    /// The neighbours of a cell within the component.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        self.graph.neighbours(cell).iter().copied().filter(|&next| self.contains(next))
    }

    pub(super) fn edge_count(&self) -> usize {
        let cells = self.cells.iter().chain([&self.entry]);
        cells.map(|&cell| self.neighbours(cell).count()).sum::<usize>() / 2
    }

    /// For a cycle or a bridge, its cells in their order from the entry.
    pub fn ring(&self) -> Option<Vec<usize>> {
        let is_ring = self.edge_count() <= self.cells.len() + 1;
        is_ring.then(|| trace(self.entry, &|cell| self.neighbours(cell).collect()))
    }

    /// Whether it has no cycle of odd length. Shortest paths never leave a component.
    pub fn is_bipartite(&self) -> bool {
        let depth = self.graph.distances(self.entry);
        self.cells.iter().all(|&cell| self.neighbours(cell).all(|next| depth[next] != depth[cell]))
    }
}

/// The cells of a path from one of its ends, or of a cycle.
pub(super) fn trace(first: usize, neighbours: &dyn Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let (mut line, mut before, mut last) = (vec![first], first, first);
    while let Some(next) = neighbours(last).into_iter().find(|&c| c != before && c != first) {
        (before, last) = (last, *line.push_mut(next));
    }
    line
}

impl CellGraph {
    /// The components that can be reached from `root`, each after those that lie behind it.
    #[doc(hidden)]
    pub fn components(&self, root: usize) -> Vec<Component<'_>> {
        let depth = vec![None; self.cells().len()];
        let mut search = DepthFirst { graph: self, depth, pending: Vec::new(), found: Vec::new() };
        search.visit(root, 0);
        search.found
    }
}

struct DepthFirst<'a> {
    graph: &'a CellGraph,
    depth: Vec<Option<usize>>,
    /// The cells that were visited and are in no component yet.
    pending: Vec<usize>,
    found: Vec<Component<'a>>,
}

impl DepthFirst<'_> {
    /// Returns the least depth that one edge reaches from the subtree of `cell`.
    fn visit(&mut self, cell: usize, depth: usize) -> usize {
        self.depth[cell] = Some(depth);
        self.pending.push(cell);
        let mut lowest = depth;
        for &next in self.graph.neighbours(cell) {
            let (seen, before) = (self.depth[next], self.pending.len());
            let reach = seen.unwrap_or_else(|| self.visit(next, depth + 1));
            if seen.is_none() && reach >= depth {
                let mut cells = self.pending.split_off(before);
                cells.compact_sort();
                self.found.push(Component { graph: self.graph, entry: cell, cells });
            }
            lowest = lowest.min(reach);
        }
        lowest
    }
}
