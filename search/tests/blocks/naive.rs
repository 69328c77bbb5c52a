//! A plain search that knows only the rules of `BlockPuzzle`, and helpers to write puzzles.

use std::collections::{HashMap, VecDeque};

use slidewise_core::{BlockPuzzle, BlockSetup, BlockStep, Direction, Metric};
use slidewise_search::{Engine, Options, Outcome};

pub(crate) const METRICS: [Metric; 3] = [Metric::Step, Metric::Slide, Metric::Piece];

/// A setup from two grids whose rows are separated by slashes.
pub(crate) fn setup(board: &str, goal: &str) -> BlockSetup {
    BlockSetup::new(&board.split('/').collect::<Vec<_>>(), &goal.split('/').collect::<Vec<_>>())
}

pub(crate) fn puzzle(board: &str, goal: &str) -> BlockPuzzle {
    setup(board, goal).try_into().unwrap()
}

/// The length that the engine proves, or `None` if it proves that there is no solution.
pub(crate) fn length(puzzle: &BlockPuzzle, options: &Options) -> Option<u32> {
    match Engine::new().solve(&puzzle.clone().into(), options).unwrap().outcome {
        Outcome::Solved(solution) => {
            assert!(solution.is_optimal());
            Some(solution.length)
        }
        Outcome::Unsolvable => None,
        Outcome::Stopped(reason) => panic!("stopped because {reason}"),
    }
}

fn after(position: &BlockPuzzle, piece: char, direction: Direction) -> Option<BlockPuzzle> {
    let mut next = position.clone();
    next.step(BlockStep { piece, direction }).ok().map(|()| next)
}

/// The positions that are one move away.
pub(crate) fn neighbours(position: &BlockPuzzle, metric: Metric) -> Vec<BlockPuzzle> {
    let mut all = Vec::new();
    for label in position.pieces().iter().map(|piece| piece.label()) {
        let mut reached = vec![position.clone()];
        let mut index = 0;
        while index < reached.len() && (index == 0 || metric == Metric::Piece) {
            for direction in Direction::ALL {
                let mut at = reached[index].clone();
                while let Some(next) = after(&at, label, direction).filter(|p| !reached.contains(p))
                {
                    reached.push(next.clone());
                    at = next;
                    if metric != Metric::Slide {
                        break;
                    }
                }
            }
            index += 1;
        }
        all.extend(reached.into_iter().skip(1));
    }
    all
}

/// The fewest moves, or `Some(None)` if there is no solution, unless that takes more than `limit`
/// positions to find out. Every piece keeps its name.
pub(crate) fn fewest_moves(
    start: &BlockPuzzle,
    metric: Metric,
    limit: usize,
) -> Option<Option<u32>> {
    let mut depths = HashMap::from([(start.clone(), 0)]);
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(position) = queue.pop_front() {
        let depth = depths[&position];
        if position.is_solved() {
            return Some(Some(depth));
        }
        if depths.len() > limit {
            return None;
        }
        for next in neighbours(&position, metric) {
            depths.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                depth + 1
            });
        }
    }
    Some(None)
}
