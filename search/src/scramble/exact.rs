//! Random positions at an exact distance from the goal.
//!
//! What a seed gives is a stored format. It may depend on the random stream, on the rules and on
//! exact distances, but never on a search's moves, an encoding, a table or a limit.

use std::sync::Arc;

use slidewise_algorithms::Cost;
use slidewise_algorithms::platform::threads::lock;
use slidewise_core::{BlockPuzzle, Board, Metric, Puzzle, Random, TilePuzzle};

use super::error::ScrambleError;
use super::{graph, walk};
use crate::distances::cache::{BoardLayer, DistanceCache};
use crate::distances::oracle::Oracle;
use crate::distances::ranking::Ranking;
use crate::engine::Engine;
use crate::engine::options::Options;
use crate::explore::census::{is_single_line, line_distances, line_with};
use crate::explore::one_bit;
use crate::puzzles::corner::as_graph::{from_graph, to_graph};

/// Up to this many cells, a board is always drawn from a list of all those at the distance.
const ALWAYS_LISTED: usize = 10;
/// Up to this many cells, the list is made when a walk does not get far enough.
const LISTED_IF_NEEDED: usize = 12;

/// The published greatest distances from a goal with the blank in a corner: the sides, then in
/// steps and in line moves. For 5×5 only upper bounds are known.
const DIAMETERS: [([usize; 2], Cost, Cost); 7] = [
    ([2, 6], 80, 41),
    ([3, 4], 53, 33),
    ([2, 7], 108, 52),
    ([3, 5], 84, 44),
    ([2, 8], 140, 57),
    ([4, 4], 80, 43),
    ([5, 5], 205, 109),
];

impl Engine {
    /// A random position whose shortest solution has exactly `distance` moves.
    ///
    /// Of a tile puzzle only the goal matters. A block puzzle gives a position that it can reach.
    /// The draw is uniform for blocks and for boards of up to ten cells; a larger board comes from
    /// a random walk. The same `random` gives the same position on every platform and in every
    /// release, whatever the options other than the metric.
    ///
    /// For a board at any distance see [`TilePuzzle::random`].
    ///
    /// ```
    /// use slidewise_core::{Puzzle, Random};
    /// use slidewise_search::{Engine, Options};
    ///
    /// let (engine, options) = (Engine::new(), Options::new());
    /// let goal: Puzzle = "1 2 3/4 5 6/7 8 0".parse()?;
    /// let puzzle = engine.scramble(&goal, 20, &mut Random::new(7), &options)?;
    /// assert_eq!(engine.solve(&puzzle, &options)?.length(), Some(20));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scramble(
        &self,
        puzzle: &Puzzle,
        distance: Cost,
        random: &mut Random,
        options: &Options,
    ) -> Result<Puzzle, ScrambleError> {
        let mut oracle = Oracle::new(self, "scrambling to a distance", puzzle, options)?;
        oracle.monitor.check()?;
        match puzzle {
            Puzzle::Tiles(puzzle) => {
                Ok(tiles(puzzle.goal(), distance, random, &mut oracle)?.into())
            }
            Puzzle::Blocks(puzzle) => Ok(blocks(puzzle, distance, random, &oracle)?.into()),
            Puzzle::Graph(puzzle) => graph::scramble(puzzle, distance, random, &mut oracle),
            Puzzle::Corner(puzzle) => {
                self.scramble(&to_graph(puzzle)?, distance, random, options).map(from_graph)
            }
        }
    }
}

fn check_range(distance: Cost, most: Cost, metric: Metric) -> Result<(), ScrambleError> {
    if distance > most { Err(ScrambleError::TooFar { distance, most, metric }) } else { Ok(()) }
}

fn blocks(
    puzzle: &BlockPuzzle,
    distance: Cost,
    random: &mut Random,
    oracle: &Oracle,
) -> Result<BlockPuzzle, ScrambleError> {
    let map = oracle.resources.cache::<DistanceCache>().map(puzzle, &oracle.job())?;
    let most = map.histogram().len().checked_sub(1).ok_or(ScrambleError::Unsolvable)?;
    check_range(distance, most as Cost, oracle.metric())?;
    let layer = map.layer(distance, &oracle.monitor)?;
    Ok(map.position(&layer.layouts[random.below(layer.layouts.len())]))
}

fn tiles(
    goal: &Board,
    distance: Cost,
    random: &mut Random,
    oracle: &mut Oracle,
) -> Result<TilePuzzle, ScrambleError> {
    let (size, metric) = (goal.size(), oracle.metric());
    if is_single_line(goal) {
        let distances = line_distances(goal, metric);
        check_range(distance, distances.clone().max().unwrap_or(0), metric)?;
        let blanks: Vec<_> = distances.enumerate().filter(|&(_, d)| d == distance).collect();
        return Ok(line_with(goal, blanks[random.below(blanks.len())].0));
    }
    check_range(distance, greatest_distance(goal, metric), metric)?;
    if size.area() > ALWAYS_LISTED {
        match walk::scramble(goal, distance, random, oracle) {
            Err(ScrambleError::NotFound { .. }) if size.area() <= LISTED_IF_NEEDED => {}
            other => return other,
        }
    }
    let layer = board_layer(goal, distance, oracle)?;
    Ok(Ranking::new(goal).puzzle(layer.boards[random.below(layer.boards.len())]))
}

/// No board is farther than this from `goal`. It is at most as far as from a goal with the blank
/// in the nearest corner, plus the way from that goal to this one.
fn greatest_distance(goal: &Board, metric: Metric) -> Cost {
    let (rows, cols, blank) = (goal.size().rows(), goal.size().cols(), goal.blank());
    let way = [blank.row.min(rows - 1 - blank.row), blank.col.min(cols - 1 - blank.col)];
    let [down, across] = way.map(|steps| steps as Cost);
    match DIAMETERS.iter().find(|(sides, ..)| *sides == [rows.min(cols), rows.max(cols)]) {
        Some((_, _, lines)) if metric == Metric::Line => lines + down.min(1) + across.min(1),
        Some((_, steps, _)) => steps + down + across,
        None => Cost::MAX,
    }
}

/// Lists the boards at a distance, or finds the list that the last call made.
fn board_layer(
    goal: &Board,
    distance: Cost,
    oracle: &Oracle,
) -> Result<Arc<BoardLayer>, ScrambleError> {
    let cache = oracle.resources.cache::<DistanceCache>();
    let (monitor, metric, cached) = (&oracle.monitor, oracle.metric(), &cache.boards);
    let request = (goal.clone(), metric, distance);
    let last = lock(cached).clone();
    if let Some(layer) = last.filter(|layer| layer.request == request) {
        return Ok(layer);
    }
    let boards = one_bit::layer(goal, metric, distance, monitor)?;
    let boards = boards.map_err(|most| ScrambleError::TooFar { distance, most, metric })?;
    let layer = Arc::new(BoardLayer { request, boards });
    *lock(cached) = Some(Arc::clone(&layer));
    Ok(layer)
}
