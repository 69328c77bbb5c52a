//! One try at a whole solution of a tile board, with a given amount of work.

use slidewise_algorithms::{Monitor, StopReason};
use slidewise_core::{Direction, Goal, Metric, TilePuzzle};

use super::beam::board::BeamBoard;
use super::beam::search::{self as beam, BeamSettings};
use super::beam::work::width;
use super::bound::lower_bound;
use super::partial::PartialSolution;
use super::reduction::{self, Pace};
use super::sweep::{BAND_WORK, sweep};
use crate::engine::hooks::BeamOrder;

/// A narrower region is not swept.
const MIN_SWEEP_SIDE: usize = 8;
/// The least and the greatest half-width of a sweep's band, in cells.
const BAND: (u64, u64) = (3, 40);
/// Tiles that are no further from home than this on average are not swept.
const NEAR: u64 = 3;

/// Solves a board as an order says. From the goal it finds other solutions of about the same length.
pub(super) fn solve(
    puzzle: &TilePuzzle,
    BeamOrder { backward, variant, work }: BeamOrder,
    (metric, bytes): (Metric, u64),
    monitor: &Monitor,
) -> Result<Vec<Direction>, StopReason> {
    let settings = BeamSettings { metric, variant, bytes, monitor };
    if !backward {
        return solve_forwards(puzzle, settings, work);
    }
    let inverse = TilePuzzle::new(puzzle.goal().clone(), &Goal::Board(puzzle.board().clone()));
    let inverse = inverse.expect("a board and its goal have one size");
    let mut steps = solve_forwards(&inverse, settings, work)?;
    steps.reverse();
    steps.iter_mut().for_each(|step| *step = step.opposite());
    Ok(steps)
}

/// Works from the outside in, with as wide beams as the work allows; with none, the solution is
/// purely constructive. Whatever the beams achieve, each turn peels a line off, so it always ends.
pub(super) fn solve_forwards(
    puzzle: &TilePuzzle,
    settings: BeamSettings,
    mut work: u64,
) -> Result<Vec<Direction>, StopReason> {
    let monitor = settings.monitor;
    let mut partial = PartialSolution::new(puzzle, monitor)?;
    let distance = u64::from(lower_bound(puzzle, Metric::Step));
    // A board whose answer cannot fit in memory is found out before any work is done.
    partial.reserve(distance as usize)?;
    reduction::trim(&mut partial);

    run_beam(&mut partial, settings, &mut work)?;
    while run_sweep(&mut partial, settings, &mut work)? {
        run_beam(&mut partial, settings, &mut work)?;
    }
    while !reduction::is_last_region(partial.region()) {
        reduction::peel(&mut partial, Pace::Quick, monitor)?;
        reduction::trim(&mut partial);
        run_beam(&mut partial, settings, &mut work)?;
    }
    reduction::finish(&mut partial, Pace::Quick, monitor)?;
    Ok(partial.into_steps())
}

/// Takes the region as far as a beam gets, if the work pays for one.
fn run_beam(
    partial: &mut PartialSolution,
    settings: BeamSettings,
    work: &mut u64,
) -> Result<(), StopReason> {
    let (region, metric) = (partial.region(), settings.metric);
    if reduction::is_last_region(region) || width(region, metric, 0, *work).is_none() {
        return Ok(());
    }
    let rest = partial.remainder();
    let distance = lower_bound(&rest, Metric::Step).into();
    if width(region, metric, distance, *work).is_some() {
        // Work is kept in case this beam gets stuck, which is likelier on a large region. Once one
        // has, near the end, more will.
        let is_endgame = partial.len() > 0 && distance < region.area() as u64;
        let kept =
            *work / 2048 * if is_endgame { 1792 } else { (64 + region.area() as u64).min(512) };
        *work -= kept;
        let sides = beam::search(&BeamBoard::of_tiles(&rest), settings, work)?;
        partial.extend(&beam::directions(&sides))?;
        *work += kept;
        reduction::trim(partial);
    }
    Ok(())
}

/// Sweeps a large region whose tiles are far from home, if the work pays for that, and says whether
/// they came nearer. If a beam can follow, the sweep goes only halfway: a beam takes fewer moves,
/// but among far tiles it soon stays in one part of the board.
fn run_sweep(
    partial: &mut PartialSolution,
    settings: BeamSettings,
    work: &mut u64,
) -> Result<bool, StopReason> {
    let (region, metric) = (partial.region(), settings.metric);
    if region.rows().min(region.cols()) < MIN_SWEEP_SIDE || *work == 0 {
        return Ok(false);
    }
    let distance = u64::from(lower_bound(&partial.remainder(), Metric::Step));
    let near = NEAR * region.area() as u64;
    let has_beam = width(region, metric, near, *work / 2).is_some();
    let (share, goal) = if has_beam { (*work / 3, distance / 2) } else { (*work, 0) };
    let band = (share / (2 * distance * BAND_WORK).max(1)).min(BAND.1);
    if distance <= near || band < BAND.0 {
        return Ok(false);
    }
    // With work to spare, each round sweeps along other paths.
    let (shape, enough) = ((metric, band as usize, settings.variant ^ *work), distance - goal);
    let has_gained = sweep(partial, shape, enough as i64, settings.monitor)?;
    *work -= (2 * enough * band * BAND_WORK).min(*work / 4 * 3);
    Ok(has_gained)
}
