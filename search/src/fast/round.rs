//! One try at a whole solution of a tile board, with a given amount of work.

use slidewise_algorithms::StopReason;
use slidewise_core::{Direction, Goal, Metric, TilePuzzle};

use super::beam::{self, BeamSettings};
use super::board::BeamBoard;
use super::bound::lower_bound;
use super::budget::Budget;
use super::partial::PartialSolution;
use super::reduction::{self, Pace};
use super::sweep::{BAND_WORK, sweep};

/// A narrower region is not swept.
const MIN_SWEEP_SIDE: usize = 8;
/// The least and the greatest half-width of a sweep's band, in cells.
const BAND: (u64, u64) = (3, 40);

/// Like [`solve`], but from the goal to the board. That finds other solutions of about the same length.
pub(super) fn solve_backwards(
    puzzle: &TilePuzzle,
    settings: BeamSettings,
    budget: Budget,
) -> Result<Vec<Direction>, StopReason> {
    let inverse = TilePuzzle::new(puzzle.goal().clone(), &Goal::Board(puzzle.board().clone()));
    let mut steps = solve(&inverse.expect("a board and its goal have one size"), settings, budget)?;
    steps.reverse();
    steps.iter_mut().for_each(|step| *step = step.opposite());
    Ok(steps)
}

/// Works from the outside in, with as wide beams as the budget allows; with none, the solution is
/// purely constructive. Whatever the beams achieve, each turn peels a line off, so it always ends.
pub(super) fn solve(
    puzzle: &TilePuzzle,
    settings: BeamSettings,
    mut budget: Budget,
) -> Result<Vec<Direction>, StopReason> {
    let BeamSettings { metric, monitor, .. } = settings;
    let mut partial = PartialSolution::new(puzzle, monitor)?;
    let distance = u64::from(lower_bound(puzzle, Metric::Step));
    // A board whose answer cannot fit in memory is found out before any work is done.
    partial.reserve(distance as usize)?;
    reduction::trim(&mut partial);

    let region = partial.region();
    let band = (budget.work / (2 * distance * BAND_WORK).max(1)).min(BAND.1);
    if region.rows().min(region.cols()) >= MIN_SWEEP_SIDE
        && distance > 3 * region.area() as u64
        && band >= BAND.0
        && beam::width(region, metric, distance, budget.work).is_none()
    {
        // With work to spare, each round sweeps along other paths.
        sweep(&mut partial, (metric, band as usize, settings.variant ^ budget.work), monitor)?;
        budget.work /= 4;
    }
    while !reduction::is_last_region(partial.region()) {
        if beam::width(partial.region(), metric, 0, budget.work).is_some()
            && let rest = partial.remainder()
            && let distance = lower_bound(&rest, Metric::Step).into()
            && beam::width(rest.size(), metric, distance, budget.work).is_some()
        {
            // Some work is kept for a second beam, in case this one loses its way.
            let kept = budget.work / 16;
            budget.spend(kept);
            let sides = beam::search(&BeamBoard::of_tiles(&rest), settings, &mut budget)?;
            partial.extend(&beam::directions(&sides))?;
            budget.work += kept;
            reduction::trim(&mut partial);
        }
        reduction::peel(&mut partial, Pace::Quick, monitor)?;
        reduction::trim(&mut partial);
    }
    reduction::finish(&mut partial, Pace::Quick, monitor)?;
    Ok(partial.into_steps())
}
