//! Macro moves: sequences of steps that permute two or three tiles and leave all others in place.

use slidewise_core::{CellGraph, Component, Random};

/// The products of cycles that are tried for a 3-cycle. Only tiny graphs have none.
const MOST_TRIES: usize = 5000;

pub(super) struct Macro {
    /// Each of these cells gets the tile of the next, and the last that of the first.
    pub(super) cycle: Vec<usize>,
    /// Walks of blanks, in order.
    pub(super) walks: Vec<Vec<usize>>,
}

impl Macro {
    /// The swap of a tile on a junction with one beside it, where two other neighbours are blank.
    pub(super) fn swap([a, b]: [usize; 2], [one, other]: [usize; 2]) -> Self {
        let walks = vec![vec![one, a, b], vec![other, a, one], vec![b, a, other]];
        Self { cycle: vec![a, b], walks }
    }

    /// A round trip of one blank, near a cell of a component that is no ring.
    ///
    /// A cycle of three or four cells is one. Otherwise commutators move ever fewer tiles: that of
    /// two cycles that overlap moves at most four, and that of two permutations that have just one
    /// tile in common moves three.
    pub(super) fn near(graph: &CellGraph, component: &Component, root: usize) -> Option<Self> {
        let cells = graph.flood(root, &|cell| component.contains(cell), &|_| false).order;
        let mut corners = cells.iter().flat_map(|&cell| {
            let ends = move |a| {
                component.neighbours(cell).filter(move |&b| a < b).map(move |b| [cell, a, b])
            };
            component.neighbours(cell).flat_map(ends).collect::<Vec<_>>()
        });
        let joins = |a: usize, b: usize| graph.neighbours(a).contains(&b);
        let triangle = corners
            .clone()
            .find(|&[_, a, b]| joins(a, b))
            .map(|[cell, a, b]| vec![cell, a, b, cell]);
        let square = |[cell, a, b]: [usize; 3]| {
            component
                .neighbours(a)
                .find(|&c| c != cell && joins(b, c))
                .map(|c| vec![cell, a, c, b, cell])
        };
        if let Some(walk) = triangle.or_else(|| corners.find_map(square)) {
            return Some(Self::of(graph, walk));
        }
        let (trips, mut random) = (round_trips(graph, component, root), Random::new(0));
        let mut best = Self::of(graph, trips.first()?.clone());
        for number in 0..MOST_TRIES {
            let mut other = trips[number % trips.len()].clone();
            for _ in 0..(number / trips.len()).min(trips[0].len()) {
                other = product(&[&other, &trips[random.below(trips.len().min(3))]]);
            }
            let walk = best.walks[0].clone();
            let conjugate = product(&[&other, &walk, &reversed(&other)]);
            for other in [other, conjugate] {
                let found =
                    Self::of(graph, product(&[&walk, &other, &reversed(&walk), &reversed(&other)]));
                best =
                    if (1..best.cycle.len()).contains(&found.cycle.len()) { found } else { best };
            }
            if best.cycle.len() == 3 {
                return Some(best);
            }
        }
        None
    }

    /// The cells that a round trip changes. They are in the order of a cycle if there are up to three.
    fn of(graph: &CellGraph, walk: Vec<usize>) -> Self {
        let mut sources = Vec::from_iter(graph.cells());
        walk.windows(2).for_each(|pair| sources.swap(pair[0], pair[1]));
        let mut cycle = Vec::from_iter(graph.cells().filter(|&cell| sources[cell] != cell));
        if cycle.len() == 3 && sources[cycle[0]] != cycle[1] {
            cycle.reverse();
        }
        Self { cycle, walks: vec![walk] }
    }
}

/// The fundamental cycles of a component as walks from `root` and back, the nearest first.
pub(super) fn round_trips(
    graph: &CellGraph,
    component: &Component,
    root: usize,
) -> Vec<Vec<usize>> {
    let tree = &graph.flood(root, &|cell| component.contains(cell), &|_| false);
    let is_chord =
        |&(a, b): &(usize, usize)| a < b && tree.before[a] != Some(b) && tree.before[b] != Some(a);
    let edges = tree.order.iter().flat_map(|&a| component.neighbours(a).map(move |b| (a, b)));
    edges
        .filter(is_chord)
        .map(|(a, b)| [tree.path_to(a), reversed(&tree.path_to(b))].concat())
        .collect()
}

pub(super) fn reversed(walk: &[usize]) -> Vec<usize> {
    walk.iter().rev().copied().collect()
}

/// Walks one after another, less the steps that undo each other.
fn product(walks: &[&[usize]]) -> Vec<usize> {
    let mut all = vec![walks[0][0]];
    for &cell in walks.iter().flat_map(|walk| &walk[1..]) {
        if all.iter().nth_back(1) == Some(&cell) { _ = all.pop() } else { all.push(cell) }
    }
    all
}
