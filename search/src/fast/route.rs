//! A rollout policy: moves that can be asked for one at a time, and still reach the goal.
//!
//! The first moves of good solutions, found afresh at every position, can lead in circles. The
//! constructive method cannot, since it takes the same step wherever it is started. Neither can the
//! best of all ways to make a few free steps and then follow it (a rollout: Bertsekas et al., 1997):
//! after one move, the rest of that way is still among those compared.

use slidewise_algorithms::{Monitor, StopReason};
use slidewise_core::{Direction, Metric, Moves, TilePuzzle};

use super::partial::PartialSolution;
use super::reduction::{self, Pace};

/// The steps of all the rollouts for one move.
const ROLLOUT_STEPS: usize = 1 << 21;

/// The next move on a board that is solvable and not solved.
pub(crate) fn next_move(
    puzzle: &TilePuzzle,
    metric: Metric,
    monitor: &Monitor,
) -> Result<Moves, StopReason> {
    let size = puzzle.size();
    let sides = size.rows() + size.cols();
    // The depth depends on the size alone, or the argument above would not hold.
    let rollouts = ROLLOUT_STEPS / size.area().saturating_mul(sides);
    let depth = if size.rows().min(size.cols()) > 1 { rollouts.max(1).ilog(3) } else { 0 };
    let pace = Pace::Stepwise { enough: if depth > 0 { usize::MAX } else { sides } };
    let (_, mut steps) = best_way(puzzle, &mut Vec::new(), depth, (metric, pace, monitor))?;
    let run = steps.iter().take_while(|&&step| step == steps[0]).count();
    steps.truncate(if metric == Metric::Line { run } else { 1 });
    Ok(Moves::Tiles(steps))
}

/// The length and steps of the best solution that begins with `path`, which led to `position`.
fn best_way(
    position: &TilePuzzle,
    path: &mut Vec<Direction>,
    depth: u32,
    setting @ (metric, pace, monitor): (Metric, Pace, &Monitor),
) -> Result<(usize, Vec<Direction>), StopReason> {
    let mut partial = PartialSolution::new(position, monitor)?;
    reduction::finish(&mut partial, pace, monitor)?;
    let steps = [&path[..], &partial.into_steps()].concat();
    let mut best = (Moves::Tiles(steps.clone()).count(metric), steps);
    for step in Direction::ALL.into_iter().filter(|_| depth > 0) {
        let mut next = position.clone();
        if path.last() != Some(&step.opposite()) && next.step(step).is_ok() {
            path.push(step);
            let way = best_way(&next, path, depth - 1, setting)?;
            path.pop();
            best = std::cmp::min_by_key(best, way, |&(length, _)| length);
        }
    }
    Ok(best)
}
