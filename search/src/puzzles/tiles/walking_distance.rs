//! Walking distance (Takahashi).

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use slidewise_algorithms::{Cost, Heuristic};

use super::cells::Cells;
use super::manhattan::Manhattan;
use super::space::{TileMove, TileSpace, TileState, tile_heuristic};

/// The longest side of a board that has tables. That of the 15-puzzle has 24,964 entries, and that
/// of the 24-puzzle would have 65 million.
pub(crate) const MAX_SIDE: usize = 4;

/// The vertical moves that it takes if tiles may trade places within a row for nothing, plus the
/// same for columns. Admissible and consistent in single steps, and never below Manhattan distance.
///
/// On a board with more than four rows or columns it is just Manhattan distance.
#[derive(Clone, Copy, Debug, Default)]
pub struct WalkingDistance;

tile_heuristic!(WalkingDistance, both_axes);

/// How many tiles that belong in each line stand in each line, in four bits each.
type Counts = u64;
type Distances = FxHashMap<Counts, u8>;

fn one(line: usize, home: usize) -> Counts {
    1 << (4 * (MAX_SIDE * line + home))
}

fn both_axes<C: Cells>(space: &TileSpace<C>, state: &TileState<C>) -> Cost {
    static TABLES: [[[OnceLock<Distances>; MAX_SIDE]; MAX_SIDE]; MAX_SIDE] =
        [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
    let (grid, sides) = (&space.grid, [space.size().rows(), space.size().cols()]);
    if sides[0].max(sides[1]) > MAX_SIDE {
        return Manhattan.estimate(space, state);
    }
    let along = |axis: usize| {
        let line = |cell| grid.place(cell)[axis] as usize;
        let (lines, length, blank) = (sides[axis], sides[1 - axis], line(grid.blank_home));
        let table =
            TABLES[lines - 1][length - 1][blank].get_or_init(|| distances(lines, length, blank));
        let counts: Counts =
            space.homes(state).map(|(cell, home)| one(line(cell), line(home))).sum();
        // Only an unsolvable single row or column can be missing.
        table.get(&counts).map_or(0, |&moves| Cost::from(moves))
    };
    along(0) + along(1)
}

/// A breadth-first search from the goal, in which the blank is in line `blank_home`.
fn distances(lines: usize, length: usize, blank_home: usize) -> Distances {
    let full: Counts = (0..lines).map(|line| length as u64 * one(line, line)).sum();
    let goal = full - one(blank_home, blank_home);
    let (mut distances, mut waiting) =
        (FxHashMap::from_iter([(goal, 0)]), VecDeque::from([(goal, blank_home, 0)]));
    while let Some((counts, blank, distance)) = waiting.pop_front() {
        for line in (0..lines).filter(|line| line.abs_diff(blank) == 1) {
            for home in (0..lines).filter(|&home| counts & (15 * one(line, home)) != 0) {
                let next = counts - one(line, home) + one(blank, home);
                if let Entry::Vacant(entry) = distances.entry(next) {
                    waiting.push_back((next, line, *entry.insert(distance + 1)));
                }
            }
        }
    }
    distances
}
