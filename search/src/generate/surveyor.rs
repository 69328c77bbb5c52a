//! One thread's searches: the connected set of a position, and the pieces that matter in it.

use slidewise_algorithms::{Cost, Outcome, contracts::monitor::Meter};

use super::graph::{Cut, Set, Starts, WHOLE, search};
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

    /// [Searches](search) from starts that all have the same pieces in the same groups.
    pub(super) fn sets(&mut self, all: Starts, cut: Cut, visit: &mut dyn FnMut(&Set)) -> Stoppable {
        let (Self { rules, meter }, all) = (self, &mut all.peekable());
        let Rules { layout, monitor, goal, .. } = *rules;
        let Some(first) = all.peek() else { return Ok(()) };
        let spots = [first, goal].map(|places| places.iter().map(|&p| layout.spot(p)).collect());
        let (kinds, poll) = (layout.kinds.clone(), &|| monitor.check());
        let own = Layout::of(&layout.puzzle, layout.metric, kinds, spots, poll)?;
        let packing = Packing::of(own.into(), monitor)?;
        in_block_space!(packing, |space, _| search((space, rules, meter), all, cut, visit))
    }

    /// What `read` makes of the set of one position.
    pub(super) fn set<T: Default>(
        &mut self,
        (start, cut): (&[Place], Cut),
        mut read: impl FnMut(&Set) -> T,
    ) -> Stoppable<T> {
        let (mut result, starts) = (T::default(), &mut [start.to_vec()].into_iter());
        self.sets(starts, cut, &mut |set| result = read(set)).map(|()| result)
    }

    /// The position, if the request allows it and every piece of Rush Hour matters. With `most`, one
    /// that does not is taken away, if a search of so many positions proves that.
    ///
    /// Taking a piece away never makes a level longer, so one that matters goes on mattering.
    pub(super) fn minimal(
        &mut self,
        start: &[Place],
        length: Cost,
        most: Option<usize>,
    ) -> Stoppable<Option<Position>> {
        let (rules, mut position) = (self.rules, start.to_vec());
        let cut = Cut { most: most.unwrap_or(WHOLE.most), near: length, far: length };
        for &piece in start.iter().filter(|_| rules.is_rush_hour()) {
            let Some(rest) = rules.without(&position, piece) else { continue };
            match self.set((&rest, cut), |set| (set.has_goal, set.size))? {
                (true, _) => {}
                (false, size) if Some(size) <= most => position = rest,
                _ => return Ok(None),
            }
        }
        Ok(rules.counts(&position, |range, count| range.contains(count)).then_some(position))
    }

    /// The level of a position, unless its set is cut short. The solver proves its length again.
    pub(super) fn level(
        &mut self,
        at: Position,
        length: Cost,
        cut: Cut,
    ) -> Stoppable<Option<Level>> {
        let (rules, metric) = (self.rules, self.rules.layout.metric);
        let found = self.set((&at, cut), |set| Some((set.id(rules)?, set.size as u64)))?;
        let Some((set, states)) = found else { return Ok(None) };
        let (id, puzzle) = (rules.id(&at), rules.puzzle(at).into());
        let limits = rules.monitor.remaining_limits().observer(|_| ()).threads(1);
        let options = Options::new().metric(metric).limits(limits).without_offer();
        let solution = match rules.engine.solve(&puzzle, &options).map(|report| report.outcome) {
            Ok(Outcome::Solved(solution)) if solution.length == length => solution.moves,
            Ok(Outcome::Stopped(reason)) => return Err(reason),
            _ => panic!("internal error: the solver does not confirm the length of a level"),
        };
        Ok(Some(Level { id, puzzle, length, metric, solution, states, set }))
    }
}
