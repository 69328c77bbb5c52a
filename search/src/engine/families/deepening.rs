//! IDA* on a tile board, with what the engine does between its iterations: it looks for better
//! partitions, moves on to stronger tables early, and asks for a solution that would save the next one.

use std::sync::Mutex;

use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::tuned::ida::iteration::next_size;
use slidewise_algorithms::tuned::ida::schedule::Progress;
use slidewise_algorithms::tuned::ida::sharing::{GiveUp, Sharing};
use slidewise_algorithms::{Cost, SearchResult, Solution, StopReason};
use slidewise_core::{Moves, TilePuzzle};

use super::partition_trial::{Trials, first_pair};
use super::tile_tiers::TileTiers;
use crate::engine::hooks::{JournalEntry, TableChoice};
use crate::engine::job::Job;
use crate::puzzles::tiles::additive::views::Pair;
use crate::puzzles::tiles::encode::Encoding;
use crate::puzzles::tiles::tier::Tier;

/// Trials of partitions get one part in so many of the iteration that they are for.
const TRIAL_SHARE: u64 = 12;

/// A quick search for a solution whose length is the bound, below which there is proved to be none.
pub(crate) type Shortcut<'a> = dyn FnMut(Cost) -> Result<Option<Moves>, StopReason> + Send + 'a;

/// Why the search was halted before an iteration.
enum Interruption {
    Solution(Moves),
    Pair(Pair),
}

/// What lasts from one run of the search to the next.
struct State<'a> {
    shortcut: &'a mut Shortcut<'a>,
    trials: Trials,
    /// Where a run with this choice of tables may begin. Other tables start again, which is a small part
    /// of the iteration that called for them.
    resume: Option<(TableChoice, Progress)>,
    interruption: Option<Interruption>,
}

/// Searches with ever stronger tables, from the checkpoint and with other processes if there are any.
pub(crate) fn solve<'a>(
    puzzle: &TilePuzzle,
    algorithm: Chosen,
    job: &Job,
    shortcut: &'a mut Shortcut<'a>,
) -> SearchResult<Moves> {
    let resume = job.hooks.journal.and_then(JournalEntry::progress);
    resume.iter().for_each(|(_, progress)| job.monitor.prove_at_least(progress.bound));
    let lowest = resume.as_ref().and_then(|(choice, _)| choice.tier);
    let state =
        &Mutex::new(State { shortcut, trials: Trials::default(), resume, interruption: None });
    TileTiers::new(puzzle, job, algorithm.profile(), lowest).run(|mut encoding| {
        let tier = encoding.tables.map(|(tier, _)| tier);
        let resume = || lock(state).resume.clone().filter(|(saved, _)| saved.tier == tier);
        let is_valid = |pair: &Pair| pair.iter().all(|&n| n < encoding.partitions());
        encoding.pair = match resume().and_then(|(saved, _)| saved.partitions).filter(is_valid) {
            Some(pair) => pair,
            None => first_pair(encoding, job.monitor)?,
        };
        loop {
            let progress = resume().map(|(_, progress)| progress);
            let result = run(encoding, algorithm, progress, job, state);
            let interruption = lock(state).interruption.take();
            match interruption {
                None => return result,
                Some(Interruption::Pair(pair)) => encoding.pair = pair,
                Some(Interruption::Solution(moves)) => {
                    let length = moves.count(job.plan.metric) as Cost;
                    return Ok(Some(Solution::optimal(moves, length)));
                }
            }
        }
    })
}

/// Searches with one pair of partitions, to the end or until it is interrupted.
fn run(
    encoding: Encoding,
    algorithm: Chosen,
    resume: Option<Progress>,
    job: &Job,
    state: &Mutex<State>,
) -> SearchResult<Moves> {
    let Job { hooks, monitor, plan, .. } = *job;
    let tier = encoding.tables.map(|(tier, _)| tier);
    let choice = TableChoice { tier, partitions: Some(encoding.pair) };
    let resumed_bound = resume.as_ref().map(|progress| progress.bound);
    let before_iteration = &|bound: Cost, sizes: [u64; 2]| {
        // The shortcut and the trials ran before the checkpoint of this iteration was saved.
        if resumed_bound == Some(bound) {
            return Ok(());
        }
        let state = &mut *lock(state);
        let resume_with = |pair| {
            Some((TableChoice { tier, partitions: Some(pair) }, Progress::before(bound, sizes)))
        };
        state.interruption = (state.shortcut)(bound)?.map(Interruption::Solution);
        if state.interruption.is_none() {
            state.resume = resume_with(encoding.pair);
            if tier == Some(Tier::Large) && monitor.would_end_attempt(next_size(sizes)) {
                return Err(StopReason::Nodes);
            }
            let budget = next_size(sizes) / TRIAL_SHARE;
            let pair = state.trials.better_pair(encoding, bound, budget, monitor)?;
            state.resume = resume_with(pair);
            state.interruption = (pair != encoding.pair).then_some(Interruption::Pair(pair));
        }
        // The interruption takes the place of this reason.
        state.interruption.as_ref().map_or(Ok(()), |_| Err(StopReason::Cancelled))
    };
    let record = hooks.journal.map(|journal| move |schedule| journal.follow(choice, schedule));
    let delegate = hooks.remote.map(|remote| {
        move |worker, units, give_up: &GiveUp| {
            remote.assist(worker, (encoding.puzzle, plan, choice), monitor, units, give_up)
        }
    });
    let mut task = job.search(algorithm);
    task.sharing = Sharing {
        resume,
        record: record.as_ref().map(|record| record as _),
        delegate: delegate.as_ref().map(|delegate| delegate as _),
        before_iteration: Some(before_iteration),
    };
    encoding.run(task)
}
