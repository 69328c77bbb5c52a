//! Testing a custom heuristic, which sees plain positions.

use slidewise_algorithms::StopReason;
use slidewise_algorithms::contracts::workers::WorkerPool;
use slidewise_core::{Board, Goal, Puzzle, TilePuzzle};

use super::check::{HeuristicCheck, check_showing};
use crate::custom::graph::{Id, PositionGraph, START};
use crate::custom::heuristic::CustomHeuristic;
use crate::engine::Engine;
use crate::engine::options::Options;
use crate::puzzles::error::RequestError;

/// The positions that are checked without a node limit. The 8-puzzle has fewer.
const POSITIONS: u64 = 200_000;

impl Engine {
    /// [`check_heuristic`](crate::check_heuristic) for a custom heuristic, which here is asked about
    /// goals too. It also says whether every position that the puzzle can reach was checked.
    ///
    /// It checks as many positions as the node limit, or else 200,000. If there are more, it takes
    /// those nearest to the goal of numbered tiles, and on any other puzzle it stops.
    pub fn check_heuristic(
        &self,
        puzzle: &Puzzle,
        mut heuristic: CustomHeuristic,
        options: &Options,
    ) -> Result<Result<(HeuristicCheck<Puzzle>, bool), StopReason>, RequestError> {
        let (metric, mut limits) = (options.checked_metric(puzzle)?, options.limits.clone());
        let most = limits.nodes.take().unwrap_or(POSITIONS).max(1);
        let goal = puzzle.as_tiles().map(TilePuzzle::goal);
        let solved = |goal: &Board| TilePuzzle::new(goal.clone(), &Goal::Board(goal.clone())).ok();
        let start = goal.and_then(solved).map_or_else(|| puzzle.clone(), Puzzle::from);
        heuristic.sees_goals = true;
        let (monitor, pool) = (&self.resources.monitor(&limits), WorkerPool::new(1, 0));
        let graph = PositionGraph::new(&start, metric, &heuristic, None, monitor, &pool);
        Ok(graph.and_then(|mut graph| {
            // Around the only goal, the distances within a ball are the true ones.
            let is_whole = graph.enclose(most)?;
            (is_whole || goal.is_some()).then_some(()).ok_or(StopReason::Nodes)?;
            let (bound, limits) = (|&id: &Id| graph.estimate(id), monitor.remaining_limits());
            let found = check_showing((&graph, &START), &bound, &limits, |&id| graph.position(id))?;
            graph.failure().map_or(Ok((found, is_whole)), |failure| Err(failure.reason))
        }))
    }
}
