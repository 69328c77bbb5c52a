//! One try at a whole solution of a tile board, with a given amount of work.

use slidewise_algorithms::StopReason;
use slidewise_core::{Direction, Goal, Metric, TilePuzzle};

use super::beam::{self, Request};
use super::bound::lower_bound;
use super::budget::Budget;
use super::partial::PartialSolution;
use super::peel::{self, Pace};
use super::sweep::{STRAY_WORK, sweep};

/// A narrower region is not swept.
const MIN_SWEEP_SIDE: usize = 8;
/// How far a sweep may stray, at least and at most.
const STRAY: (u64, u64) = (3, 40);

/// Like [`solve`], but from the goal to the board. That finds other solutions of about the same length.
pub(super) fn solve_backwards(
    puzzle: &TilePuzzle,
    request: Request,
    budget: Budget,
) -> Result<Vec<Direction>, StopReason> {
    let inverse = TilePuzzle::new(puzzle.goal().clone(), &Goal::Board(puzzle.board().clone()));
    let mut steps = solve(&inverse.expect("a board and its goal have one size"), request, budget)?;
    steps.reverse();
    steps.iter_mut().for_each(|step| *step = step.opposite());
    Ok(steps)
}

/// Works from the outside in, with as wide beams as the budget allows; with none, the solution is
/// purely constructive. Whatever the beams achieve, each turn peels a line off, so it always ends.
pub(super) fn solve(
    puzzle: &TilePuzzle,
    request: Request,
    mut budget: Budget,
) -> Result<Vec<Direction>, StopReason> {
    let Request { metric, monitor, .. } = request;
    let mut partial = PartialSolution::new(puzzle, monitor)?;
    let distance = u64::from(lower_bound(puzzle, Metric::Step));
    // A board whose answer cannot fit in memory is found out before any work is done.
    partial.reserve(distance as usize)?;
    peel::trim(&mut partial);

    let region = partial.region();
    let stray = (budget.work / (2 * distance * STRAY_WORK).max(1)).min(STRAY.1);
    if region.rows().min(region.cols()) >= MIN_SWEEP_SIDE
        && distance > 3 * region.area() as u64
        && stray >= STRAY.0
        && beam::width(region, metric, distance, budget.work).is_none()
    {
        // With work to spare, each round sweeps along other paths.
        sweep(&mut partial, (metric, stray as usize, request.variant ^ budget.work), monitor)?;
        budget.work /= 4;
    }
    while !peel::is_last_region(partial.region()) {
        if beam::width(partial.region(), metric, 0, budget.work).is_some()
            && let rest = partial.remainder()
            && let distance = lower_bound(&rest, Metric::Step).into()
            && beam::width(rest.size(), metric, distance, budget.work).is_some()
        {
            // Some work is kept for a second beam, in case this one loses its way.
            let kept = budget.work / 16;
            budget.spend(kept);
            partial.extend(&beam::search(&rest, request, &mut budget)?)?;
            budget.work += kept;
            peel::trim(&mut partial);
        }
        peel::peel(&mut partial, Pace::Quick, monitor)?;
        peel::trim(&mut partial);
    }
    peel::finish(&mut partial, Pace::Quick, monitor)?;
    Ok(partial.into_steps())
}
