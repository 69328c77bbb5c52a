//! What a heuristic says at one state.

use slidewise_core::{Puzzle, PuzzleView};

use super::check::updates_wrongly;
use crate::engine::families::escalation::Escalation;
use crate::engine::families::graph;
use crate::engine::hooks::Strength;
use crate::engine::job::Job;
use crate::puzzles::blocks::encode::{BlockTask, with_heuristic, with_space};
use crate::puzzles::blocks::space::BlockSpace;
use crate::puzzles::corner::encode::encode;
use crate::puzzles::table::Basic;
use crate::puzzles::task::{Encoded, Task};
use slidewise_algorithms::contracts::heuristic::Heuristic;
use slidewise_algorithms::contracts::outcome::StopReason;
use slidewise_algorithms::contracts::space::{Cost, StateSpace};
use slidewise_algorithms::shared::problem::Searchable;
use slidewise_algorithms::table::Chosen;

/// What a heuristic says of one state, and of the moves out of it.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) estimate: Cost,
    pub(super) moves: u64,
    pub(super) inconsistent_moves: u64,
    pub(super) faulty_updates: u64,
}

impl Reading {
    pub(super) fn of<S: StateSpace>(
        space: &S,
        state: &S::State,
        heuristic: &impl Heuristic<S>,
    ) -> Self {
        let memo = heuristic.evaluate(space, state);
        let mut reading = Self { estimate: heuristic.bound(&memo), ..Self::default() };
        space.moves(state, |step| {
            let next = heuristic.estimate(space, &space.apply(state, step));
            let fall = reading.estimate.saturating_sub(next);
            reading.moves += 1;
            reading.inconsistent_moves += u64::from(fall > space.cost(state, step));
            reading.faulty_updates +=
                u64::from(updates_wrongly(space, state, heuristic, &memo, step));
        });
        reading
    }
}

/// Reads the plan's heuristic at a solvable position.
pub(crate) fn read(position: &Puzzle, job: &Job) -> Result<Reading, StopReason> {
    job.monitor.check()?;
    let metric = job.plan.metric;
    match position.view() {
        PuzzleView::Tiles(tiles) => {
            let escalation =
                Escalation::new(tiles, job, Chosen::AStar.profile(), Strength::Tableless);
            escalation.run(|_, encoding| Ok(encoding.run(Read)))
        }
        PuzzleView::Blocks(blocks) => {
            with_space(blocks, metric, true, job.monitor, ReadBlocks(job.plan.basic_heuristic()))
        }
        PuzzleView::Corner(corner) => Ok(encode(corner, metric, job.plan.basic_heuristic(), Read)),
        PuzzleView::Graph(puzzle) => graph::with_heuristic(puzzle, job, Read),
    }
}

struct Read;

impl<Move> Task<Move> for Read {
    type Output = Reading;

    fn run<S: Searchable<Move = Move>, H: Heuristic<S>>(self, encoded: Encoded<S, H>) -> Reading {
        Reading::of(encoded.problem.space, encoded.problem.start, &encoded.problem.heuristic)
    }
}

struct ReadBlocks(Basic);

impl BlockTask for ReadBlocks {
    type Output = Reading;

    fn run<S: BlockSpace>(self, space: &S, start: &S::State) -> Result<Reading, StopReason> {
        Ok(with_heuristic(space, start, self.0, Read))
    }
}
