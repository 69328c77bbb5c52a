//! Counting every position of a puzzle.

use slidewise_algorithms::shared::problem::Searchable;
use slidewise_algorithms::tuned::external::survey::Root;
use slidewise_algorithms::{Cost, Monitor, StateSpace, StopReason};
use slidewise_core::{Board, Metric, Puzzle, TilePuzzle};

use super::graph::{Wanted, reach};
use super::one_bit;
use super::smallest::Smallest;
use super::survey::{Census, in_layers, survey};
use crate::distances::layout::Layouts;
use crate::distances::oracle::Oracle;
use crate::distances::ranking::{MAX_AREA, Ranked, Ranking, paired};
use crate::engine::Engine;
use crate::engine::external::{ExternalMemory, LargeSearch, Role};
use crate::engine::options::Options;
use crate::puzzles::blocks::encode::{Packing, in_block_space};
use crate::puzzles::blocks::space::BlockSpace;
use crate::puzzles::corner::as_graph::{from_graph, to_graph};
use crate::puzzles::error::RequestError;
use crate::puzzles::graph::model::Model;
use crate::puzzles::tiles::line::space::LineSpace;
use crate::puzzles::tiles::space::{TileSpace, TileState};

impl Engine {
    /// Visits every position that a puzzle can reach, and keeps up to `hardest` of
    /// those that are farthest from the goal.
    ///
    /// A tile board needs about one bit a position, and is refused beyond 16 cells. One that does
    /// not fit the memory limit stops at once. Other puzzles need memory for their goal positions,
    /// and for three distances at a time. With `Options::scratch`, whatever does not fit goes on
    /// in files, and can be resumed from them.
    ///
    /// ```
    /// use slidewise_core::Puzzle;
    /// use slidewise_search::{Engine, Options};
    ///
    /// let puzzle: Puzzle = "1 2 3/4 5 6/7 8 0".parse()?;
    /// let census = Engine::new().explore(&puzzle, 10, &Options::new())??;
    /// assert_eq!(census.states, 181_440);
    /// assert_eq!((census.histogram.len() - 1, census.hardest.len()), (31, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explore(
        &self,
        puzzle: &Puzzle,
        hardest: usize,
        options: &Options,
    ) -> Result<Result<Census, StopReason>, RequestError> {
        let oracle = Oracle::new(self, "exploring", puzzle, options)?;
        let (size, monitor) = (puzzle.size(), &oracle.monitor);
        let external = &ExternalMemory::new(puzzle, oracle.plan, options, Role::Alone);
        let census = match puzzle {
            Puzzle::Tiles(puzzle) if is_single_line(puzzle.goal()) => {
                line(puzzle, hardest, &oracle)
            }
            Puzzle::Tiles(_) if size.area() > MAX_AREA => {
                let reason = format!("a {size} board has more than 10^15 positions to explore");
                return Err(RequestError::TooLarge(reason));
            }
            Puzzle::Tiles(puzzle) => tiles(puzzle, hardest, &oracle, external),
            Puzzle::Blocks(puzzle) => Packing::new(puzzle, oracle.metric(), false, monitor)
                .and_then(|packing| {
                    in_block_space!(packing, |space, start| {
                        blocks(
                            &LargeSearch { space, start, monitor, external: Some(external) },
                            hardest,
                        )
                    })
                }),
            Puzzle::Graph(puzzle) => reach(
                &Model::new(puzzle, oracle.metric()),
                Wanted::Farthest(external),
                hardest,
                monitor,
            ),
            Puzzle::Corner(puzzle) => {
                let census = self.explore(&to_graph(puzzle)?, hardest, options)?;
                let corners = |all: Vec<Puzzle>| all.into_iter().map(from_graph).collect();
                return Ok(
                    census.map(|census| Census { hardest: corners(census.hardest), ..census })
                );
            }
        };
        external.check()?;
        Ok(census.map(|census| Census { stats: oracle.stats(), ..census }))
    }
}

fn tiles(
    puzzle: &TilePuzzle,
    hardest: usize,
    oracle: &Oracle,
    external: &ExternalMemory,
) -> Result<Census, StopReason> {
    oracle.monitor.record_strategy("one-bit bfs");
    let states = (3..=puzzle.size().area() as u64).product();
    if !puzzle.is_solvable() {
        return Ok(Census { states, ..Census::default() });
    }
    let (goal, monitor) = (puzzle.goal(), &oracle.monitor);
    let ranking = Ranking::new(goal);
    let (histogram, first) = match one_bit::all_layers(goal, oracle.metric(), hardest > 0, monitor)
    {
        Ok((histogram, farthest)) => (histogram, farthest.iter().take(hardest).copied().collect()),
        Err(StopReason::Memory) if external.is_available() => {
            let (steps, _) = TileSpace::new(puzzle).expect("it has at most 16 cells");
            let (lines, census) = (LineSpace(steps.clone()), (&steps, &ranking, hardest));
            match oracle.metric() {
                Metric::Line => tiles_in_layers(&lines, census, monitor, external)?,
                _ => tiles_in_layers(&steps, census, monitor, external)?,
            }
        }
        Err(reason) => return Err(reason),
    };
    let hardest = first.into_iter().map(|board| ranking.puzzle(board).into()).collect();
    Ok(Census { states, histogram, hardest, ..Census::default() })
}

/// The histogram and the first hardest boards, as the one-bit search would give them.
fn tiles_in_layers<S: Searchable<State = TileState, Key = u64>>(
    space: &S,
    (steps, ranking, hardest): (&TileSpace, &Ranking, usize),
    monitor: &Monitor,
    external: &ExternalMemory,
) -> Result<(Vec<u64>, Vec<Ranked>), StopReason> {
    let numbers = ranking.goal.tiles();
    let start = &steps.position(&Vec::from_iter(0..numbers.len() as u32));
    let large = LargeSearch { space, start, monitor, external: Some(external) };
    let mut first = Smallest::new(hardest, size_of::<Ranked>(), monitor)?;
    let ranked = |key: &u64| {
        let mut tiles = vec![0; numbers.len()];
        steps.homes(&steps.state(key)).for_each(|(cell, home)| tiles[cell] = numbers[home]);
        ranking.ranked(&tiles)
    };
    let counts = in_layers(&large, Root::Goal, &mut |key| first.offer(|| ranked(key)));
    let (_, histogram) = counts.map_err(|failure| large.stop(failure))?;
    Ok((histogram, first.ascending().collect()))
}

fn blocks<S: BlockSpace>(large: &LargeSearch<S>, hardest: usize) -> Result<Census, StopReason> {
    /// What a plain puzzle takes for each of its cells, at most.
    const BYTES_PER_CELL: usize = 128;
    let (space, puzzle) = (large.space, &large.space.layout().puzzle);
    // Layouts sort in the same way whichever space holds the puzzle.
    let layouts = Layouts::new(puzzle);
    let each = layouts.bytes() + BYTES_PER_CELL * puzzle.size().area();
    let mut first = Smallest::new(hardest, each, large.monitor)?;
    let (states, histogram) = survey(large, &mut |key| {
        first.offer(|| layouts.layout(&space.position(&space.state(key))))
    })?;
    let hardest = first.ascending().map(|layout| layouts.position(&layout).into()).collect();
    Ok(Census { states, histogram, hardest, ..Census::default() })
}

fn line(puzzle: &TilePuzzle, hardest: usize, oracle: &Oracle) -> Result<Census, StopReason> {
    let (goal, area) = (puzzle.goal(), puzzle.size().area());
    let mut census = Census { states: area as u64, ..Census::default() };
    if puzzle.is_solvable() {
        let distances = line_distances(goal, oracle.metric());
        let farthest = distances.clone().max().unwrap_or(0);
        census.histogram = vec![0; farthest as usize + 1];
        distances.clone().for_each(|distance| census.histogram[distance as usize] += 1);
        let count = hardest.min(census.histogram[farthest as usize] as usize);
        let _memory =
            oracle.monitor.reserve(count.saturating_mul(2 * size_of_val(goal.tiles())))?;
        let blanks = distances.enumerate().filter(|&(_, distance)| distance == farthest);
        census.hardest.extend(blanks.take(count).map(|(blank, _)| line_with(goal, blank).into()));
    }
    Ok(census)
}

pub(crate) fn is_single_line(goal: &Board) -> bool {
    goal.size().rows() == 1 || goal.size().cols() == 1
}

/// In a single row or column only the blank's cell can change. This is the distance for each.
pub(crate) fn line_distances(goal: &Board, metric: Metric) -> impl Iterator<Item = Cost> + Clone {
    let (home, most) = (goal.blank(), if metric == Metric::Line { 1 } else { usize::MAX });
    goal.size().cells().map(move |cell| cell.distance(home).min(most) as Cost)
}

/// The solvable single row or column that has its blank on a cell.
pub(crate) fn line_with(goal: &Board, blank: usize) -> TilePuzzle {
    let mut tiles: Vec<u32> = goal.tiles().iter().copied().filter(|&tile| tile != 0).collect();
    tiles.insert(blank, 0);
    paired(tiles, goal)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::plan::Plan;

    /// No board that is quick to explore needs more memory for its bits than for its layers.
    #[test]
    fn layers_give_the_same_tile_census_as_bits() {
        let puzzle: Puzzle = "3 0 1 7/5 2 4 6 goal: 3 0 1 7/5 2 4 6".parse().unwrap();
        let Puzzle::Tiles(tiles) = &puzzle else { panic!("{puzzle:?}") };
        let (options, monitor) = (&Options::new(), &Monitor::new(&Default::default()));
        let plan = Plan::new(&puzzle, options).unwrap();
        let external = &ExternalMemory::new(&puzzle, plan, options, Role::Alone);
        let (steps, ranking) = (&TileSpace::new(tiles).unwrap().0, &Ranking::new(tiles.goal()));
        let (lines, census) = (&LineSpace(steps.clone()), (steps, ranking, 5));
        for (metric, found) in [
            (Metric::Step, tiles_in_layers(steps, census, monitor, external)),
            (Metric::Line, tiles_in_layers(lines, census, monitor, external)),
        ] {
            let (histogram, all) =
                one_bit::all_layers(tiles.goal(), metric, true, monitor).unwrap();
            assert!(found == Ok((histogram, all.iter().copied().take(5).collect())), "{metric}");
        }
    }
}
