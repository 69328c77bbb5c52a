//! The biconnected components of a graph (Hopcroft and Tarjan, 1973).

use crate::puzzles::graph::cells::CellGraph;

/// A largest set of cells that no single cell's removal disconnects, or the two ends of a bridge.
/// The first cell is the one through which every path from the root enters.
pub(super) struct Component<'a> {
    graph: &'a CellGraph,
    pub(super) cells: Vec<usize>,
}

impl Component<'_> {
    /// The neighbours of a cell within the component.
    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        self.graph.neighbours(cell).iter().copied().filter(|next| self.cells.contains(next))
    }

    pub(super) fn edge_count(&self) -> usize {
        self.cells.iter().map(|&cell| self.neighbours(cell).count()).sum::<usize>() / 2
    }

    /// Whether it has no cycle of odd length. Shortest paths never leave a component.
    pub(super) fn is_bipartite(&self) -> bool {
        let depth = self.graph.distances(self.cells[0]);
        self.cells.iter().all(|&cell| self.neighbours(cell).all(|next| depth[next] != depth[cell]))
    }
}

/// The components that can be reached from `root`.
pub(super) fn components(graph: &CellGraph, root: usize) -> Vec<Component<'_>> {
    let depth = vec![None; graph.cells().len()];
    let mut search = DepthFirst { graph, depth, pending: Vec::new(), found: Vec::new() };
    search.visit(root, 0);
    search.found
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
                let cells = [cell].into_iter().chain(self.pending.drain(before..)).collect();
                self.found.push(Component { graph: self.graph, cells });
            }
            lowest = lowest.min(reach);
        }
        lowest
    }
}
