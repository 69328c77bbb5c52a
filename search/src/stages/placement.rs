//! The fewest moves that bring a few tiles home while the finished ones stay where they are.

use std::collections::VecDeque;

use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Monitor, StopReason};
use slidewise_core::{Board, Direction, Metric, Moves, Puzzle, Subgoal};

const UNSEEN: u8 = 0;
/// A move is stored as its steps, above two bits for its direction. The start has no steps.
const START: u8 = 1;

/// Breadth-first search in the abstraction that keeps only the blank and the tiles in play.
///
/// A state has a field of bits for the cell of each, the blank's lowest, and indexes a table of the
/// moves that led there. Two tiles on 10×10 make a million states, too many to hash in a moment.
pub(super) fn place(
    position: &Puzzle,
    subgoal: &Subgoal,
    metric: Metric,
    monitor: &Monitor,
) -> Result<Moves, StopReason> {
    monitor.check()?;
    let (size, puzzle) = (position.size(), position.as_tiles().expect("only tiles have stages"));
    let tile_on = |board: &Board, cell| board.tiles()[size.index(cell)];
    let is_free = |&cell: &_| !subgoal.finished.contains(&tile_on(puzzle.goal(), cell));
    let cells = Vec::from_iter(size.cells().filter(is_free));
    let exit = |cell, way| cells.binary_search(&size.neighbour(cell, way)?).ok();
    let exits = Vec::from_iter(cells.iter().map(|&c| Direction::ALL.map(|way| exit(c, way))));
    let mask = cells.len().next_power_of_two() - 1;
    let (bits, fields) = (mask.count_ones() as usize, 1 + subgoal.tiles.len());
    let [start, goal] = [puzzle.board(), puzzle.goal()].map(|board| {
        let place = |&tile: &u32| cells.iter().position(|&cell| tile_on(board, cell) == tile);
        subgoal.tiles.iter().chain(&[0]).filter_map(place).fold(0, |state, at| state << bits | at)
    });
    let step = |state: usize, way: usize| {
        let (blank, next) = (state & mask, exits[state & mask][way]?);
        let moved = (1..fields).find(|field| state >> (field * bits) & mask == next);
        Some(state ^ (blank ^ next) ^ moved.map_or(0, |field| (blank ^ next) << (field * bits)))
    };

    // The queue takes less than the table.
    let _memory = monitor.reserve(2 << (fields * bits))?;
    let mut arrivals = pages::try_filled(1 << (fields * bits), UNSEEN)?;
    let (mut queue, mut meter) = (VecDeque::new(), monitor.meter());
    let (reach, mut state) = (if metric == Metric::Line { u8::MAX >> 2 } else { 1 }, start);
    arrivals[start] = START;
    while state >> bits != goal >> bits {
        let (last, waiting) = (usize::from(arrivals[state] & 3), queue.len());
        // Two pushes along one line never do more than one.
        let turns = |&way: &usize| reach == 1 || state == start || way != last && way != 3 - last;
        for way in (0..4).filter(turns) {
            let line = std::iter::successors(step(state, way), |&next| step(next, way));
            for (steps, next) in (1..=reach).zip(line) {
                if arrivals[next] == UNSEEN {
                    arrivals[next] = steps << 2 | way as u8;
                    queue.push_back(next);
                }
            }
        }
        meter.count(1, queue.len() - waiting)?;
        state = queue.pop_front().expect("a method's subgoals can be reached");
    }
    let mut path = Vec::new();
    while state != start {
        let (steps, way) = (arrivals[state] >> 2, usize::from(arrivals[state] & 3));
        for _ in 0..steps {
            path.push(Direction::ALL[way]);
            state = step(state, 3 - way).expect("a step can be undone");
        }
    }
    Ok(Moves::Tiles(path.into_iter().rev().collect()))
}
