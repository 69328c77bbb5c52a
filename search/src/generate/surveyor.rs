//! One thread's searches: the connected set of a position, and the pieces that matter in it.

use slidewise_algorithms::{Cost, Outcome, contracts::monitor::Meter};

use super::graph::{Cut, Set, WHOLE, search};
use super::level::Level;
use super::rules::{Position, Rules, Stoppable};
use crate::engine::options::Options;
use crate::puzzles::blocks::encode::{Packing, in_block_space};
use crate::puzzles::blocks::layout::{Layout, Place};

pub(super) struct Surveyor<'a> {
    pub(super) rules: &'a Rules<'a>,
    pub(super) meter: Meter<'a>,
}

impl<'a> Surveyor<'a> {
    pub(super) fn new(rules: &'a Rules<'a>) -> Self {
        Self { rules, meter: rules.monitor.meter() }
    }

    /// [Searches](search) from starts that all have the `pieces`, each somewhere in its group.
    pub(super) fn sets(
        &mut self,
        (pieces, cut): (&[Place], Cut),
        starts: &mut dyn Iterator<Item = Position>,
        visit: &mut dyn FnMut(&Set),
    ) -> Stoppable {
        let Rules { layout: all, monitor, goal, .. } = self.rules;
        let spots = [pieces, goal].map(|places| places.iter().map(|&p| all.spot(p)).collect());
        let own =
            Layout::of(&all.puzzle, all.metric, all.kinds.clone(), spots, &|| monitor.check())?;
        let (packing, Self { rules, meter, .. }) = (Packing::of(own.into(), monitor)?, self);
        in_block_space!(packing, |space, _| search((space, rules, meter), starts, cut, visit))
    }

    /// What `read` makes of the set of one position.
    pub(super) fn set<T>(
        &mut self,
        start: &[Place],
        cut: Cut,
        mut read: impl FnMut(&Set) -> Option<T>,
    ) -> Stoppable<Option<T>> {
        let (mut result, starts) = (None, &mut [start.to_vec()].into_iter());
        self.sets((start, cut), starts, &mut |set| result = read(set)).map(|()| result)
    }

    /// The level of a position, if the request allows it. A piece of Rush Hour that does not matter
    /// leaves no level, but for a climb, which gives the `most` positions to search, it is taken away.
    ///
    /// Taking a piece away never makes a level longer, so one that matters goes on mattering. If a
    /// search for a shorter solution is cut short, so is that of the set that is left.
    pub(super) fn level(
        &mut self,
        start: &[Place],
        length: Cost,
        most: Option<usize>,
    ) -> Stoppable<Option<Level>> {
        let (rules, mut position) = (self.rules, start.to_vec());
        let whole = Cut { most: most.unwrap_or(usize::MAX), ..WHOLE };
        let shorter = Cut { near: length, far: length, ..whole };
        for &piece in start.iter().filter(|_| rules.is_rush_hour()) {
            let Some(rest) = rules.without(&position, piece) else { continue };
            match self.set(&rest, shorter, |set| set.has_goal.then_some(()))? {
                Some(()) => {}
                None if most.is_some() => position = rest,
                None => return Ok(None),
            }
        }
        let is_allowed = rules.counts(&position, |range, count| range.contains(count));
        let read = |set: &Set| Some((set.id(rules)?, set.size as u64)).filter(|_| is_allowed);
        let Some((set, states)) = self.set(&position, whole, read)? else { return Ok(None) };
        let (id, puzzle) = (rules.id(&position), rules.puzzle(position).into());
        let limits = rules.monitor.remaining_limits().observer(|_| ()).threads(1);
        let (metric, options) =
            (rules.layout.metric, Options::new().limits(limits).without_offer());
        let solution = match rules.engine.solve(&puzzle, &options.metric(metric)).map(|r| r.outcome)
        {
            Ok(Outcome::Solved(solution)) if solution.length == length => solution.moves,
            Ok(Outcome::Stopped(reason)) => return Err(reason),
            _ => panic!("internal error: the solver does not confirm the length of a level"),
        };
        Ok(Some(Level { id, puzzle, length, metric, solution, states, set }))
    }
}
