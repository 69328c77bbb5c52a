//! Exploring and scrambling graph puzzles.

use slidewise_core::{GraphPuzzle, Random, Solvability};

use super::least::Least;
use super::survey::survey;
use crate::distances::oracle::Oracle;
use crate::distributed::large::{Large, Outlet};
use crate::puzzles::graph::encode::{GraphTask, with_space};
use crate::puzzles::graph::model::Model;
use crate::puzzles::graph::space::{GraphSpace, Words};
use crate::scramble::error::ScrambleError;
use slidewise_algorithms::contracts::monitor::Monitor;
use slidewise_algorithms::contracts::outcome::{Outcome, StopReason};
use slidewise_algorithms::contracts::space::Cost;
use slidewise_algorithms::tuned::layered::flood;

/// Up to this many arrangements, a scramble is drawn from a list of all those at the distance.
const ALWAYS_LISTED: f64 = 400_000.0;
/// A walk gives up after so many steps without getting nearer, and ten more for each cell.
const PATIENCE: u32 = 200;

/// The positions that a puzzle can reach, by their distance from the goal.
pub(crate) struct Reach {
    pub(crate) states: u64,
    pub(crate) histogram: Vec<u64>,
    /// The first positions at the distance that was asked for, in the order of their tiles.
    pub(crate) positions: Vec<GraphPuzzle>,
}

/// Which positions to keep.
#[derive(Clone, Copy)]
pub(crate) enum Wanted<'a> {
    At(Cost),
    /// Finding these may go on in the outlet's scratch space.
    Farthest(&'a Outlet<'a>),
}

/// Visits every position, and keeps up to `most` of those that are wanted.
pub(crate) fn reach(
    puzzle: &GraphPuzzle,
    wanted: Wanted,
    most: usize,
    monitor: &Monitor,
) -> Result<Reach, StopReason> {
    monitor.record_strategy("bfs");
    with_space(&Model::new(puzzle), Visit { puzzle, wanted, most, monitor })
}

struct Visit<'a> {
    puzzle: &'a GraphPuzzle,
    wanted: Wanted<'a>,
    most: usize,
    monitor: &'a Monitor,
}

impl GraphTask for Visit<'_> {
    type Output = Result<Reach, StopReason>;

    fn run<W: Words>(self, space: &GraphSpace<W>) -> Self::Output {
        let (Self { puzzle, wanted, most, monitor }, start) = (self, &space.start);
        let mut first = Least::new(most, 2 * puzzle.tiles().len() + 128, monitor)?;
        let mut keep =
            |key: &W::Key| first.offer(|| space.position(&W::from_key(key)).tiles().to_vec());
        let (states, histogram) = match wanted {
            Wanted::Farthest(outlet) => {
                survey(&Large { space, start, monitor, outlet: Some(outlet) }, &mut keep)?
            }
            Wanted::At(distance) => {
                let all = flood::survey(space, start, monitor, &mut |depth, layer| {
                    layer.iter().take_while(|_| depth == Some(distance)).try_for_each(&mut keep)
                })?;
                (all.states, all.histogram)
            }
        };
        let positions = first.ascending().filter_map(|tiles| puzzle.with_tiles(tiles));
        Ok(Reach { states, histogram, positions: positions.collect() })
    }
}

pub(crate) fn scramble(
    puzzle: &GraphPuzzle,
    distance: Cost,
    random: &mut Random,
    oracle: &mut Oracle,
) -> Result<GraphPuzzle, ScrambleError> {
    if let Solvability::Unsolvable(_) = puzzle.solvability() {
        return Err(ScrambleError::Unsolvable);
    } else if Model::new(puzzle).arrangements() > ALWAYS_LISTED {
        return walk(puzzle, distance, random, oracle);
    }
    let Reach { histogram, mut positions, .. } =
        reach(puzzle, Wanted::At(distance), usize::MAX, &oracle.monitor)?;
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
    let mut free_steps = if puzzle.goal().contains(&None) { puzzle.tiles().len() } else { 0 };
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
        if idle > PATIENCE + 10 * puzzle.tiles().len() as u32 {
            return Err(ScrambleError::NotFound {
                size: puzzle.size(),
                distance,
                reached: farthest,
            });
        }
    }
    Ok(position)
}
