//! Tabu search for long levels: change a few pieces, and keep the change unless it loses much.

use slidewise_algorithms::Cost;
use slidewise_core::Random;

use super::graph::{Cut, WHOLE};
use super::level::Level;
use super::rules::{Position, Rules, Stoppable, hash};
use super::surveyor::Surveyor;
use crate::puzzles::blocks::layout::CellSet;

/// How often the work of a climb is doubled before a search without a limit gives up.
pub(super) const MAX_EFFORT: u32 = 5;

/// Climbs toward the length `top`. It gives `take` each level of that length, and each record from
/// `least` on, until that has enough or the work is spent. The seed and `number` fix its course.
pub(super) fn climb(
    rules: &Rules,
    (number, effort, top): (u64, u32, Cost),
    least: &dyn Fn() -> Cost,
    take: &mut dyn FnMut(Level) -> bool,
) -> Stoppable {
    let (random, layout) = (&mut Random::new(hash(number, rules.wish.seed)), &rules.layout);
    // Many small sets teach a climb more than a few large ones.
    let (doublings, crowd) = if rules.is_rush_hour() { (12, 1) } else { (17, 16) };
    let (budget, most) = (1 << (20 + effort), 1 << (doublings + effort / 3));
    let (mut surveyor, mut tried) = (Surveyor::new(rules), rustc_hash::FxHashSet::default());
    let (mut bases, mut length, mut record, mut work) = (vec![rules.goal.clone()], 0, 0, 0);
    while work < budget {
        // Free pieces have few and large sets, which a fresh, crowded board finds best.
        let is_early = length < top.min(8) || !rules.is_rush_hour();
        let (base, fewer, more) = match is_early && random.below(2) == 0 {
            true => (&rules.goal, 0, random.below(crowd * layout.puzzle.size().area())),
            false => (&bases[random.below(bases.len())], random.below(3), random.below(3)),
        };
        let position = changed(rules, base.clone(), [fewer, more], random);
        // Cars in the same lines mostly have the same set. Where all is tried, the climb sinks.
        let name = |at| if rules.is_rush_hour() { layout.info(at).group } else { at }.into();
        let is_new =
            tried.insert(position.iter().fold(0, |sum, &at| hash(name(at), 0).wrapping_add(sum)));
        work += 50;
        surveyor.meter.count(50, 0)?;
        if !is_new {
            length = length.saturating_sub(Cost::from(random.below(200) == 0));
            continue;
        }
        let loss = (0..).take_while(|_| random.below(2) == 0).count() as Cost;
        let reached =
            surveyor.set((&position, Cut { most, near: length / 2, ..WHOLE }), |set| {
                work += set.size;
                length = set.depth().filter(|depth| depth + loss >= length)?.min(top);
                // The next changes start from the farther half of the set.
                let layers = set.layers[length as usize / 2..=length as usize].iter();
                bases = layers.map(|all| (set.position)(&all[random.below(all.len())])).collect();
                bases.last().cloned().filter(|_| length > record || length == top)
            })?;
        record = record.max(length);
        if let Some(position) = reached.filter(|_| length >= least())
            && let Some(position) = surveyor.minimal(&position, length, Some(budget))?
            && let Some(level) = surveyor.level(position, length, Cut { most: budget, ..WHOLE })?
            && take(level)
        {
            break;
        }
    }
    Ok(())
}

/// The position with up to `by[0]` pieces taken away at random, and `by[1]` added where they fit.
fn changed(rules: &Rules, mut all: Position, by: [usize; 2], random: &mut Random) -> Position {
    for _ in 0..by[0] {
        all = rules.without(&all, all[random.below(all.len())]).unwrap_or(all);
    }
    let (layout, wanted) = (&rules.layout, all.len() + by[1]);
    let (mut free, mut covered) = (layout.start.clone(), CellSet::of(layout, all.clone()));
    while all.len() < wanted && !free.is_empty() {
        let place = free.swap_remove(random.below(free.len()));
        if !covered.overlaps(layout, place) && rules.admits(&[&all[..], &[place]].concat()) {
            covered.toggle(layout, place);
            all.push(place);
        }
    }
    all
}
