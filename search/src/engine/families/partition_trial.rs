//! Choosing, for one board, the two partitions and the direction that suit it best.
//!
//! Which tiles get in each other's way differs from board to board, and so does the best pair, by
//! a factor of ten and more. A small iteration foretells the size of the large ones well. The value
//! at the start does not. A trial is successive halving: each round measures the candidates on a
//! larger iteration, and keeps the best few.
//!
//! The way from the goal to the start is as long, but its tree can be many times smaller or larger.
//! Each direction has its own partitions, and the two best pairs meet in a last round.

use std::ops::Range;
use std::sync::Mutex;

use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::tuned::ida::subtrees::Work;
use slidewise_algorithms::{Cost, Monitor, StopReason};
use slidewise_core::CompactSort;

use crate::engine::hooks::{Round, TableChoice};
use crate::engine::job::{Bounded, Estimate, Job};
use crate::puzzles::tiles::additive::catalogue::FAVOURITES;
use crate::puzzles::tiles::additive::views::{Pair, USUAL_PAIR};
use crate::puzzles::tiles::encode::Encoding;

/// The first pair is judged by an iteration of at least this many expansions. A checkpoint that names
/// no pair counts on that choice.
const FIRST_EXPANSIONS: u64 = 15_000;
/// The least and the most expansions at which later trials begin.
const ROUND_EXPANSIONS: (u64, u64) = (3000, 60_000);
/// One partition in so many goes on to the next iteration, which is about so much larger.
const REDUCTION: usize = 7;
/// A trial has about this many rounds, which cost alike.
const ROUNDS: u64 = 3;
/// A worker takes candidates for about this many expansions at once, to hide the round trip to
/// another process, but at most one part in so many of a round.
const TASK: (u64, usize) = (300_000, 16);
/// The directions are compared on an iteration that has at least one part in so many of the trial's
/// expansions, or this many.
const DECIDER: (u64, u64) = (24, 2_000_000);

/// The expansions of an iteration, up to a little over `most`, unless it holds a solution.
pub(crate) fn iteration_size(
    encoding: Encoding,
    bound: Cost,
    most: u64,
    monitor: &Monitor,
) -> Result<Option<u64>, StopReason> {
    Ok(match encoding.run(Bounded(Work::Iteration { bound, most }, monitor))? {
        Some(findings) => findings.solution.is_none().then_some(findings.expanded),
        None => Some(most.saturating_add(1)),
    })
}

/// The first bound whose iteration has `least` expansions, and how many, unless a solution is first.
fn first_large_iteration(
    encoding: Encoding,
    least: u64,
    monitor: &Monitor,
) -> Result<Option<(Cost, u64)>, StopReason> {
    let mut bound = encoding.run(Estimate);
    loop {
        monitor.prove_at_least(bound);
        match iteration_size(encoding, bound, u64::MAX, monitor)? {
            Some(size) if size < least => bound += 2,
            size => return Ok(size.map(|size| (bound, size))),
        }
    }
}

/// Tries each favourite in place of one of the usual pair, and then of the other.
pub(crate) fn first_pair<'a>(
    mut encoding: Encoding<'a>,
    job: &Job,
) -> Result<Encoding<'a>, StopReason> {
    if encoding.partitions().len() > USUAL_PAIR.len()
        && let Some((bound, _)) = first_large_iteration(encoding, FIRST_EXPANSIONS, job.monitor)?
    {
        for _ in 0..2 {
            encoding.pair = better_pair(encoding, 0..2 * FAVOURITES.len(), bound..bound + 1, job)?;
        }
    }
    Ok(encoding)
}

/// Trials that go round all the partitions, as the search grows and can pay for more.
#[derive(Default)]
pub(crate) struct Trials {
    /// For each direction, the partitions that have entered one so far.
    entered: [usize; 2],
    /// The best pair of the direction that is not in use.
    other_pair: Option<Pair>,
}

impl Trials {
    /// Spends about `expansions` on the partitions of this direction, and half as many on the
    /// other's. Returns the better of the two. No solution is shorter than `bound`.
    pub(crate) fn better_direction<'a>(
        &mut self,
        encoding: Encoding<'a>,
        bound: Cost,
        expansions: u64,
        job: &Job,
    ) -> Result<Encoding<'a>, StopReason> {
        let encoding = self.better_partitions(encoding, bound, expansions, job)?;
        let other = self.turned(encoding);
        if !is_worth_a_trial(other, expansions) {
            return Ok(encoding);
        }
        let other = self.better_partitions(other, bound, expansions / 2, job)?;
        let least = (expansions / DECIDER.0).min(DECIDER.1);
        let turns = match first_large_iteration(encoding, least, job.monitor)? {
            Some((bound, size)) => iteration_size(other, bound, size, job.monitor)? < Some(size),
            None => false,
        };
        let (winner, loser) = if turns { (other, encoding) } else { (encoding, other) };
        self.other_pair = Some(loser.pair);
        Ok(winner)
    }

    /// The other direction, with its best pair so far.
    pub(crate) fn turned<'a>(&self, encoding: Encoding<'a>) -> Encoding<'a> {
        let pair = self.other_pair.unwrap_or(USUAL_PAIR);
        Encoding { pair, backward: !encoding.backward, ..encoding }
    }

    /// Spends about `expansions` on replacing one of the pair, and then the other.
    pub(crate) fn better_partitions<'a>(
        &mut self,
        mut encoding: Encoding<'a>,
        bound: Cost,
        expansions: u64,
        job: &Job,
    ) -> Result<Encoding<'a>, StopReason> {
        if !is_worth_a_trial(encoding, expansions) {
            return Ok(encoding);
        }
        let (all, per_round) = (encoding.partitions().len(), expansions / 2 / ROUNDS);
        // An iteration that has the least expansions can have `REDUCTION` times as many.
        let least = (per_round / all as u64 / 3).clamp(ROUND_EXPANSIONS.0, ROUND_EXPANSIONS.1);
        let entered = &mut self.entered[usize::from(encoding.backward)];
        for _ in 0..2 {
            let Some((first, size)) = first_large_iteration(encoding, least, job.monitor)? else {
                break;
            };
            let count = all.min((per_round / size) as usize);
            encoding.pair = better_pair(encoding, *entered..*entered + count, first..bound, job)?;
            *entered += count;
        }
        Ok(encoding)
    }
}

fn is_worth_a_trial(encoding: Encoding, expansions: u64) -> bool {
    expansions / 2 / ROUNDS >= REDUCTION as u64 * ROUND_EXPANSIONS.0
        && encoding.partitions().len() > encoding.pair.len()
}

/// Keeps the first of the pair, and puts before it the partition that goes best with it: the second,
/// or one of `entrants`, which count round and round. Each round has the next of the `bounds`.
fn better_pair(
    encoding: Encoding,
    entrants: Range<usize>,
    bounds: Range<Cost>,
    &Job { monitor, plan, hooks, .. }: &Job,
) -> Result<Pair, StopReason> {
    let entrants = entrants.map(|number| number % encoding.partitions().len());
    let mut candidates: Vec<_> = entrants.filter(|n| !encoding.pair.contains(n)).collect();
    let ([kept, incumbent], mut winner) = (encoding.pair, None);
    for bound in bounds.step_by(2) {
        let to_beat = iteration_size(encoding, bound, u64::MAX, monitor)?.unwrap_or(0);
        let at_once = ((TASK.0 / to_beat.max(1)) as usize).min(candidates.len() / TASK.1).max(1);
        let (tasks, better) = (Vec::from_iter(candidates.chunks(at_once)), Mutex::new(Vec::new()));
        monitor.on_idle_workers(tasks.len(), &|worker, task| {
            let round = Round { candidates: tasks[task].to_vec(), bound, to_beat };
            let winners = match hooks.remote.zip(worker.remote()) {
                Some((remote, worker)) => {
                    let call = (worker, encoding.puzzle, plan, monitor);
                    remote.run_round(call, TableChoice::of(encoding), round)
                }
                None => winners(encoding, &round, monitor),
            }?;
            lock(&better).extend(winners);
            Ok(())
        })?;
        let mut better = std::mem::take(&mut *lock(&better));
        better.compact_sort();
        better.truncate(candidates.len().div_ceil(REDUCTION));
        candidates = better.into_iter().map(|(_, candidate)| candidate).collect();
        winner = candidates.first().copied();
        if candidates.len() <= 1 {
            break;
        }
    }
    Ok([winner.unwrap_or(incumbent), kept])
}

/// The candidates that go better with the first of the pair, each after its expansions.
pub(crate) fn winners(
    encoding: Encoding,
    &Round { ref candidates, bound, to_beat }: &Round,
    monitor: &Monitor,
) -> Result<Vec<(u64, usize)>, StopReason> {
    let mut winners = Vec::new();
    for &candidate in candidates {
        let encoding = Encoding { pair: [encoding.pair[0], candidate], ..encoding };
        let size = iteration_size(encoding, bound, to_beat, monitor)?;
        winners.extend(size.filter(|&size| size < to_beat).map(|size| (size, candidate)));
    }
    Ok(winners)
}
