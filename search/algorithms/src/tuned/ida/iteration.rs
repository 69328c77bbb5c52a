//! One iteration. A large one runs in parallel by tree splitting: its subtrees are the *units* of
//! work.

use std::ops::Range;
use std::sync::Arc;

use super::parallel::{Parallel, UnitSearch};
use super::schedule::{Findings, Progress, Schedule};
use super::searcher::{Frontier, SubtreeSearch};
use super::sharing::{Assignment, GiveUp, Sharing};
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::workers::Worker;

/// An iteration is shared out if the one before had this many expansions.
const SHARE_AFTER: u64 = 16_000;
/// An iteration that was not shared out starts again, shared out, after this many.
const SHARE_ANYWAY_AFTER: u64 = 400_000;
/// There is one unit for this many expansions of the iteration before, within `UNITS`.
const EXPANSIONS_PER_UNIT: u64 = 1000;
const UNITS: Range<u64> = 64..1 << 18;
/// A thread takes units for about this many expansions at once, to keep its batches full, and
/// another process for more, to hide the round trip.
const EXPANSIONS_PER_CLAIM: [f64; 2] = [1e5, 8e6];
/// Each worker gets at least this many claims in an iteration.
const CLAIMS_PER_WORKER: usize = 32;

/// Predicts the expansions of an iteration from those of the two before it.
pub fn next_size(sizes: [u64; 2]) -> u64 {
    let [before, last] = sizes.map(|size| size.max(1) as f64);
    (last * (last / before).clamp(4.0, 8.0)) as u64
}

/// Makes the search for one thread.
pub type NewSearcher<'a, M> =
    dyn Fn() -> Result<Box<dyn SubtreeSearch<M> + 'a>, StopReason> + Sync + 'a;

/// The iterations of one search.
pub struct Iterations<'a, M> {
    pub searcher: Box<dyn SubtreeSearch<M> + 'a>,
    /// Other threads get their searches here. A search with a transposition table has no helpers.
    pub helpers: Option<&'a NewSearcher<'a, M>>,
    /// The iteration that comes next, which an earlier run may have begun.
    pub next: Progress,
    pub monitor: &'a Monitor,
    pub sharing: &'a Sharing<'a, M>,
}

impl<'a, M: Send> Iterations<'a, M> {
    /// Searches the next iteration, up to the first solution.
    pub fn search(&mut self) -> Result<Findings<M>, StopReason> {
        let Progress { bound, sizes, .. } = self.next;
        self.sharing.before_iteration.map_or(Ok(()), |hook| hook(bound, sizes))?;
        match (self.search_alone()?, self.helpers) {
            (None, Some(helpers)) => self.search_in_parallel(helpers),
            (findings, _) => Ok(findings.expect("a search without helpers never gives up")),
        }
    }

    /// `None` means that the iteration is worth sharing out.
    fn search_alone(&mut self) -> Result<Option<Findings<M>>, StopReason> {
        let (bound, [_, earlier_work]) = (self.next.searched_bound(), self.next.sizes);
        let can_share = self.helpers.is_some();
        if can_share && earlier_work >= SHARE_AFTER {
            return Ok(None);
        }
        let all = Assignment { bound, earlier_work, roots: self.searcher.whole_tree() };
        let too_large = |expanded| can_share && expanded > SHARE_ANYWAY_AFTER;
        let findings = self.searcher.search(&all, &too_large)?;
        if findings.is_none() {
            self.next.sizes = [earlier_work, SHARE_ANYWAY_AFTER];
        }
        Ok(findings)
    }

    /// Splits the tree at a frontier, and lets all workers draw its subtrees from one schedule.
    fn search_in_parallel(
        &mut self,
        helpers: &NewSearcher<'a, M>,
    ) -> Result<Findings<M>, StopReason> {
        let Self { monitor, sharing, .. } = *self;
        let (bound, sizes @ [_, earlier_work]) = (self.next.searched_bound(), self.next.sizes);
        let wanted = (earlier_work / EXPANSIONS_PER_UNIT).clamp(UNITS.start, UNITS.end);
        let Frontier { len, ref root, hash, top } =
            self.searcher.split(bound, earlier_work, wanted as usize)?;
        let assignment = &|units: Range<usize>| Assignment {
            bound,
            earlier_work,
            roots: units.map(root).collect(),
        };
        // A claim is so small that the last one does not keep the other workers waiting.
        let most_share = 1.0 / (CLAIMS_PER_WORKER * monitor.pool().0.size.max(2)) as f64;
        let [local_units, remote_units] = EXPANSIONS_PER_CLAIM.map(|expansions| {
            ((expansions / next_size(sizes) as f64).min(most_share) * len as f64).ceil() as usize
        });
        let delegate = sharing.delegate;
        let equip = &|worker: Worker| -> (UnitSearch<M>, usize) {
            if let Some((delegate, worker)) = delegate.zip(worker.remote()) {
                let search =
                    move |units, give_up: &GiveUp| delegate(worker, assignment(units), give_up);
                return (Box::new(search), remote_units);
            }
            let mut searcher = helpers();
            let search = move |units, give_up: &GiveUp| {
                let searcher = searcher.as_mut().map_err(|reason| *reason)?;
                searcher.search(&assignment(units), &|_| give_up())
            };
            (Box::new(search), local_units)
        };

        // A resumed schedule leaves out the units that the earlier run has finished.
        let frontier = sharing.record.map_or(0, |_| hash());
        let progress = if self.next.frontier == frontier {
            self.next.clone()
        } else {
            let Progress { bound, skip_to, .. } = self.next;
            Progress { skip_to, frontier, ..Progress::before(bound, sizes) }
        };
        let schedule = &Arc::new(Schedule::new(len, progress));
        sharing.record.iter().for_each(|record| record(Arc::clone(schedule)));

        let solution = Parallel { schedule, monitor, equip }.search()?;
        let units = schedule.progress();
        let next_bound = top.next_bound.min(units.next_bound);
        Ok(Findings { solution, next_bound, expanded: top.expanded + units.expanded })
    }
}
