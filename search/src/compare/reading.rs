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
