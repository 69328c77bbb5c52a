//! One iteration, cut into units and shared out when it is large.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::depth_first::DepthFirst;
use super::duplicates::Duplicates;
use super::parallel::{Parallel, UnitSearch};
use super::schedule::{Findings, Progress, Schedule};
use super::searcher::Searcher;
use super::sharing::{Assignment, GiveUp, Sharing};
use crate::contracts::heuristic::Heuristic;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::{Cost, StateSpace};
use crate::contracts::workers::Worker;
use std::ops::Range;

/// An iteration is shared out if the one before had this many expansions.
const SHARE_AFTER: u64 = 16_000;
/// An iteration that was not shared out starts again, shared out, after this many.
const SHARE_ANYWAY_AFTER: u64 = 400_000;
/// There is one unit for this many expansions of the iteration before, within `UNITS`.
const EXPANSIONS_PER_UNIT: u64 = 1000;
const UNITS: Range<u64> = 64..1 << 18;
/// A thread takes units for about this many expansions at once, to keep its batches full, and
/// another process for more, to hide the round trip.
const EXPANSIONS_PER_CLAIM: [f64; 2] = [1e5, 1e6];

/// The expansions of the iteration after two with these.
pub fn next_size(sizes: [u64; 2]) -> u64 {
    let [before, last] = sizes.map(|size| size.max(1) as f64);
    (last * (last / before).clamp(4.0, 8.0)) as u64
}

/// The iterations of one search.
pub struct Iterations<'a, S: StateSpace, H: Heuristic<S>> {
    pub searcher: Searcher<'a, S, H>,
    /// The expansions of the last two.
    pub sizes: [u64; 2],
    pub sharing: &'a Sharing<'a, S::Move>,
}

impl<S: StateSpace, H: Heuristic<S>> Iterations<'_, S, H> {
    /// Searches everything within `bound`, up to the first solution.
    pub fn search(&mut self, bound: Cost) -> Result<Findings<S::Move>, StopReason> {
        self.sharing.before_iteration.map_or(Ok(()), |hook| hook(bound, self.sizes))?;
        let findings = match self.search_alone(bound)? {
            Some(findings) => findings,
            None => self.search_in_parallel(bound)?,
        };
        self.sizes = [self.sizes[1], findings.expanded];
        Ok(findings)
    }

    /// `None` means that the iteration is worth sharing out.
    fn search_alone(&mut self, bound: Cost) -> Result<Option<Findings<S::Move>>, StopReason> {
        let DepthFirst { duplicates, monitor, .. } = &self.searcher.plain;
        let can_share = !matches!(duplicates, Duplicates::Table(_)) && !monitor.is_tracing();
        if can_share && self.sizes[1] >= SHARE_AFTER {
            return Ok(None);
        }
        let all =
            Assignment { bound, earlier_work: self.sizes[1], roots: self.searcher.whole_tree() };
        let too_large = |expanded| can_share && expanded > SHARE_ANYWAY_AFTER;
        let findings = self.searcher.search(&all, &too_large)?;
        if findings.is_none() {
            self.sizes = [self.sizes[1], SHARE_ANYWAY_AFTER];
        }
        Ok(findings)
    }

    fn search_in_parallel(&mut self, bound: Cost) -> Result<Findings<S::Move>, StopReason> {
        let earlier_work = self.sizes[1];
        let Searcher { start, plain, .. } = &mut self.searcher;
        plain.begin(bound, earlier_work, std::slice::from_ref(start))?;
        plain.spread((earlier_work / EXPANSIONS_PER_UNIT).clamp(UNITS.start, UNITS.end) as usize)?;
        let Searcher { start, plain, .. } = &self.searcher;
        let DepthFirst { space, heuristic, monitor, next_bound, expanded, .. } = *plain;
        let (frontier, paths) = (&plain.front[..], &plain.paths);
        let assignment = &|units: Range<usize>| {
            let roots =
                frontier[units].iter().map(|unit| (paths.path_to(unit.link).1, unit.history));
            Assignment { bound, earlier_work, roots: roots.collect() }
        };
        let delegate = self.sharing.delegate;
        let [local_units, remote_units] = EXPANSIONS_PER_CLAIM.map(|work| self.units_for(work));

        let equip = &|worker: Worker| -> (UnitSearch<S::Move>, usize) {
            if let Some((delegate, worker)) = delegate.zip(worker.remote()) {
                let search =
                    move |units, give_up: &GiveUp| delegate(worker, assignment(units), give_up);
                return (Box::new(search), remote_units);
            }
            let (start, duplicates) = (start.linked(start.link), Duplicates::by_path::<S>());
            let mut searcher = Searcher::new(space, heuristic, start, monitor, duplicates);
            let search = move |units, give_up: &GiveUp| {
                searcher
                    .as_mut()
                    .map_err(|reason| *reason)?
                    .search(&assignment(units), &|_| give_up())
            };
            (Box::new(search), local_units)
        };
        let schedule = &self.schedule(bound);
        let solution = Parallel { schedule, monitor, equip }.search()?;
        let units = schedule.progress();
        let next_bound = next_bound.min(units.next_bound);
        Ok(Findings { solution, next_bound, expanded: expanded + units.expanded })
    }

    /// The schedule for the frontier, without the units that an earlier run has finished.
    fn schedule(&self, bound: Cost) -> Arc<Schedule> {
        let Self { searcher: Searcher { plain: search, .. }, sharing, sizes } = self;
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        for node in search.front.iter().filter(|_| sharing.record.is_some()) {
            (node.link.parent, node.history, search.space.key(&node.state)).hash(&mut hasher);
        }
        let frontier = hasher.finish();
        let saved = sharing.resume.clone().filter(|p| (p.bound, p.frontier) == (bound, frontier));
        let fresh = Progress { frontier, ..Progress::before(bound, *sizes) };
        let schedule = Arc::new(Schedule::new(search.front.len(), saved.unwrap_or(fresh)));
        if let Some(record) = sharing.record {
            record(Arc::clone(&schedule));
        }
        schedule
    }

    /// Few enough that the last assignment does not keep everybody waiting.
    fn units_for(&self, expansions: f64) -> usize {
        let share = (expansions / next_size(self.sizes) as f64).min(1.0 / 64.0);
        (share * self.searcher.plain.front.len() as f64).ceil() as usize
    }
}
