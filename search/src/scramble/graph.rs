//! Scrambling graph puzzles.

use slidewise_algorithms::{Cost, Outcome};
use slidewise_core::{GraphPuzzle, Puzzle, Random, Solvability};

use super::error::ScrambleError;
use crate::distances::oracle::Oracle;
use crate::explore::graph::{Wanted, reach};
use crate::explore::survey::Census;
use crate::puzzles::graph::model::Model;

/// Up to this many arrangements, a scramble is drawn from a list of all those at the distance.
const ALWAYS_LISTED: f64 = 400_000.0;
/// A walk gives up after so many steps without getting nearer, and ten more for each cell.
const PATIENCE: u32 = 200;
/// Where the goal leaves cells open, a blank far from the named tiles is a local maximum. So a walk
/// that is stuck there goes on at random, up to this many times.
const RESTARTS: u32 = 50;

pub(super) fn scramble(
    puzzle: &GraphPuzzle,
    distance: Cost,
    random: &mut Random,
    oracle: &mut Oracle,
) -> Result<Puzzle, ScrambleError> {
    let model = &Model::new(puzzle, oracle.metric());
    if let Solvability::Unsolvable(_) = puzzle.solvability() {
        return Err(ScrambleError::Unsolvable);
    } else if model.arrangements() > ALWAYS_LISTED {
        return walk(puzzle, distance, random, oracle).map(Puzzle::from);
    }
    let Census { histogram, hardest: mut positions, .. } =
        reach(model, Wanted::At(distance), usize::MAX, &oracle.monitor)?;
    let most = histogram.len().checked_sub(1).ok_or(ScrambleError::Unsolvable)? as Cost;
    match positions.len() {
        0 => Err(ScrambleError::TooFar { distance, most, metric: oracle.metric() }),
        count => Ok(positions.swap_remove(random.below(count))),
    }
}

/// Takes random steps from the goal, or from the position if the goal leaves cells open. A step
/// that leads away from the distance is mostly taken back.
fn walk(
    puzzle: &GraphPuzzle,
    distance: Cost,
    random: &mut Random,
    oracle: &mut Oracle,
) -> Result<GraphPuzzle, ScrambleError> {
    let goal = puzzle.goal().iter().copied().collect::<Option<Vec<u8>>>();
    let mut position = goal.and_then(|tiles| puzzle.with_tiles(tiles)).unwrap_or(puzzle.clone());
    let mut here = match oracle.solve(&position.clone().into()).outcome {
        Outcome::Solved(solution) => solution.length,
        Outcome::Unsolvable => return Err(ScrambleError::Unsolvable),
        Outcome::Stopped(reason) => return Err(reason.into()),
    };
    let (mut farthest, mut nearest, mut idle) = (here, here.abs_diff(distance), 0);
    // The first steps are all kept, so that two scrambles differ even if this position would do.
    let (cells, is_partial) = (puzzle.tiles().len(), puzzle.goal().contains(&None));
    let (mut free_steps, mut restarts) = if is_partial { (cells, RESTARTS) } else { (0, 0) };
    while here != distance || free_steps > 0 {
        let next = position.wander(1, random);
        let there = oracle.distance(next.clone())?;
        if there.abs_diff(distance) <= here.abs_diff(distance)
            || free_steps > 0
            || random.below(8) == 0
        {
            (position, here) = (next, there);
        }
        free_steps = free_steps.saturating_sub(1);
        idle = if here.abs_diff(distance) < nearest { 0 } else { idle + 1 };
        (farthest, nearest) = (farthest.max(here), nearest.min(here.abs_diff(distance)));
        let is_stuck = idle > PATIENCE + 10 * cells as u32;
        if is_stuck && restarts > 0 {
            (free_steps, restarts, idle) = (4 * cells, restarts - 1, 0);
        } else if is_stuck {
            return Err(ScrambleError::NotFound {
                size: puzzle.size(),
                distance,
                reached: farthest,
            });
        }
    }
    Ok(position)
}
