//! What a built-in heuristic says at a plain position.

use slidewise_algorithms::shared::problem::Searchable;
use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::{Heuristic, StopReason};
use slidewise_core::Puzzle;

use super::check::Reading;
use crate::engine::families::graph;
use crate::engine::families::tile_tiers::TileTiers;
use crate::engine::job::Job;
use crate::puzzles::blocks::encode::Packing;
use crate::puzzles::corner::encode::encode;
use crate::puzzles::task::{Encoded, Task};

/// Reads the plan's heuristic at a solvable position.
pub(crate) fn read(position: &Puzzle, job: &Job) -> Result<Reading, StopReason> {
    job.monitor.check()?;
    let metric = job.plan.metric;
    match position {
        Puzzle::Tiles(tiles) => TileTiers::new(tiles, job, Chosen::AStar.profile(), None)
            .run(|encoding| Ok(encoding.run(Read))),
        Puzzle::Blocks(blocks) => {
            Ok(Packing::new(blocks, metric, true, job.monitor)?
                .run(job.plan.basic_heuristic(), Read))
        }
        Puzzle::Corner(corner) => Ok(encode(corner, metric, job.plan.basic_heuristic(), Read)),
        Puzzle::Graph(puzzle) => graph::with_heuristic(puzzle, job, Read),
    }
}

struct Read;

impl<Move> Task<Move> for Read {
    type Output = Reading;

    fn run<S: Searchable<Move = Move>, H: Heuristic<S>>(self, encoded: Encoded<S, H>) -> Reading {
        Reading::of(encoded.problem.space, encoded.problem.start, &encoded.problem.heuristic)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashSet, VecDeque};

    use slidewise_algorithms::Limits;
    use slidewise_core::{Direction, Goal, Metric, Size, TilePuzzle};

    use super::*;
    use crate::engine::Engine;
    use crate::engine::options::Options;
    use crate::engine::plan::Plan;

    /// The distances come from a breadth-first search of plain boards.
    #[test]
    fn crossings_are_admissible_on_the_whole_8_puzzle() {
        let goal = Goal::Last.board(Size::new(3, 3).unwrap()).unwrap();
        let puzzle = |board| Puzzle::from(TilePuzzle::new(board, &Goal::Last).unwrap());
        let plan = Plan::new(&puzzle(goal.clone()), &Options::new().metric(Metric::Line)).unwrap();
        let engine = Engine::new();
        let monitor = engine.resources.monitor(&Limits::new());
        let job = Job::new(&engine.resources, plan, &monitor);
        let (mut seen, mut queue) = (HashSet::from([goal.clone()]), VecDeque::from([(goal, 0)]));
        while let Some((board, distance)) = queue.pop_front() {
            let estimate = read(&puzzle(board.clone()), &job).unwrap().estimate;
            assert!(estimate <= distance, "{board}");
            for direction in Direction::ALL {
                let mut next = board.clone();
                while next.step(direction).is_ok() {
                    if seen.insert(next.clone()) {
                        queue.push_back((next.clone(), distance + 1));
                    }
                }
            }
        }
        assert_eq!(seen.len(), 181_440);
    }
}
