//! Which of the like tiles goes where.

use slidewise_core::{GraphPuzzle, Random, is_even};

use crate::puzzles::graph::model::Model;

/// Homes are traded among at most this many cells, since that looks at every pair.
const MOST_TRADING_CELLS: usize = 1024;
/// The swaps that are compared to mend the parity.
const MOST_SWAPS: usize = 100_000;

/// For each cell, whether its tile needs no home: the goal does not name it, or it is one of so
/// many like tiles that the others decide where they end.
pub(super) fn free_tiles(puzzle: &GraphPuzzle) -> Vec<bool> {
    let (tiles, mut counts) = (puzzle.tiles(), [[0; 2]; 256]);
    tiles.iter().for_each(|&tile| counts[usize::from(tile)][0] += 1);
    puzzle.goal().iter().flatten().for_each(|&tile| counts[usize::from(tile)][1] += 1);
    let is_free = |[held, named]: [usize; 2]| named == 0 || 2 * held > tiles.len();
    tiles.iter().map(|&tile| tile != 0 && is_free(counts[usize::from(tile)])).collect()
}

/// For each cell, the cell of what should end there. With one blank the tiles stay in their
/// biconnected components, and the parity is right. Each `variant` may choose differently.
pub(super) fn sources(model: &Model, variant: u64) -> Vec<usize> {
    let (puzzle, graph, mut random) = (&model.puzzle, model.puzzle.graph(), Random::new(variant));
    let weights =
        Vec::from_iter(graph.cells().map(|_| 8 + if variant == 0 { 0 } else { random.below(5) }));
    // The tiles once each only blank is home, and where they came from.
    let (mut tiles, mut origins) = (puzzle.tiles().to_vec(), Vec::from_iter(graph.cells()));
    let mut groups = Vec::new();
    for part in graph.parts() {
        let blanks = Vec::from_iter(part.iter().copied().filter(|&cell| tiles[cell] == 0));
        if let [blank] = blanks[..]
            && let Ok(home) = puzzle.blank_home(&part, blank)
        {
            for pair in
                graph.path(blank, &|_| true, &|cell| cell == home).iter().flat_map(|p| p.windows(2))
            {
                tiles.swap(pair[0], pair[1]);
                origins.swap(pair[0], pair[1]);
            }
            let components = graph.components(home).into_iter();
            groups.extend(components.map(|c| (c.ring().is_none() && c.is_bipartite(), c.cells)));
        } else {
            groups.push((false, part));
        }
    }
    let mut all = origins.clone();
    for (must_be_even, cells) in groups {
        let Some(mut sources) = puzzle.assign(&tiles, &cells) else { continue };
        // Squares favour several short ways over one long one, as the beam does.
        let cost = |index: usize, source: usize| {
            let (cell, origin) = (cells[index], origins[cells[source]]);
            let weight = puzzle.goal()[cell].map_or(0, |_| weights[origin] as i64);
            weight * i64::from(model.distances(cell)[origin]).pow(2)
        };
        let loss = |sources: &[usize], [a, b]: [usize; 2]| {
            cost(a, sources[b]) + cost(b, sources[a]) - cost(a, sources[a]) - cost(b, sources[b])
        };
        let may_swap = |sources: &[usize], pair| may_swap(puzzle, &tiles, &cells, sources, pair);
        let mut goes_on = cells.len() <= MOST_TRADING_CELLS;
        while std::mem::take(&mut goes_on) {
            for [a, b] in pairs(cells.len()) {
                if may_swap(&sources, [a, b]) && loss(&sources, [a, b]) < 0 {
                    sources.swap(a, b);
                    goes_on = true;
                }
            }
        }
        if must_be_even && !is_even(sources.clone()) {
            let swaps =
                pairs(cells.len()).filter(|&pair| may_swap(&sources, pair)).take(MOST_SWAPS);
            let [a, b] = swaps.min_by_key(|&pair| loss(&sources, pair)).unwrap_or_default();
            sources.swap(a, b);
        }
        cells.iter().zip(sources).for_each(|(&cell, source)| all[cell] = origins[cells[source]]);
    }
    all
}

/// All pairs of indices, the lowest first.
pub(super) fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|b| (0..b).map(move |a| [a, b]))
}

/// Whether the goal is still met if two of the `cells` trade their `sources`, which are indices too.
pub(super) fn may_swap(
    puzzle: &GraphPuzzle,
    tiles: &[u8],
    cells: &[usize],
    sources: &[usize],
    [a, b]: [usize; 2],
) -> bool {
    let fits = |to: usize, of: usize| {
        puzzle.goal()[cells[to]].is_none_or(|t| t == tiles[cells[sources[of]]])
    };
    fits(a, b) && fits(b, a)
}
