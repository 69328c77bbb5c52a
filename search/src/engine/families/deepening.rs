//! IDA* on a tile board, with what the engine does between its iterations: it looks for better
//! partitions and the cheaper direction, moves on to stronger tables early, and asks for a solution
//! that would save an iteration.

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
use crate::puzzles::tiles::encode::Encoding;
use crate::puzzles::tiles::tier::Tier;

/// Trials of partitions get one part in so many of the iteration that they are for.
const TRIAL_SHARE: u64 = 12;
/// An iteration from the goal that has this many expansions is not repeated from the start, where it
/// can be dozens of times as large.
pub(super) const MOST_REPEATED: u64 = 1 << 28;

/// A quick search before the iteration with a bound, below which there is proved to be no solution.
pub(crate) type Shortcut<'a> = dyn FnMut(Cost) -> Result<Advice, StopReason> + Send + 'a;

/// What a shortcut says of an iteration.
#[derive(Debug, PartialEq)]
pub(crate) enum Advice {
    Search,
    /// This solution is within the bound.
    Solution(Moves),
    /// The iteration with this bound, the next, probably holds no solution either, and so proves
    /// all that both would.
    SkipTo(Cost),
}

/// Why the search was halted before an iteration.
enum Interruption {
    Solution(Moves),
    /// It is to go on as `State::resume` says.
    Resume,
}

/// What lasts from one run of the search to the next.
struct State<'a> {
    shortcut: &'a mut Shortcut<'a>,
    /// Whether the search may run from the goal.
    may_turn: bool,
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
    deepen(puzzle, algorithm, job, shortcut, false)
}

/// The same with IDA*, which proves its bounds from whichever end is cheaper.
///
/// A solution from the goal would depend on that choice, and so on the tables, and is searched for
/// again from the start unless that would take long. So this pays only if `shortcut` usually saves
/// the last iteration.
pub(crate) fn solve_from_either_end<'a>(
    puzzle: &TilePuzzle,
    job: &Job,
    shortcut: &'a mut Shortcut<'a>,
) -> SearchResult<Moves> {
    deepen(puzzle, Chosen::IdaStar, job, shortcut, true)
}

fn deepen<'a>(
    puzzle: &TilePuzzle,
    algorithm: Chosen,
    job: &Job,
    shortcut: &'a mut Shortcut<'a>,
    may_turn: bool,
) -> SearchResult<Moves> {
    let resume = job.hooks.journal.and_then(JournalEntry::progress);
    resume.iter().for_each(|(_, progress)| job.monitor.prove_at_least(progress.bound));
    let lowest = resume.as_ref().and_then(|(choice, _)| choice.tier);
    let state = &Mutex::new(State {
        shortcut,
        may_turn,
        trials: Trials::default(),
        resume,
        interruption: None,
    });
    TileTiers::new(puzzle, job, algorithm.profile(), lowest).run(|usual| {
        lock(state).trials = Trials::default();
        loop {
            let tier = TableChoice::of(usual).tier;
            let resume = lock(state).resume.clone().filter(|(saved, _)| saved.tier == tier);
            let (saved, progress) = resume.unzip();
            let saved = saved.and_then(|choice| choice.applied_to(usual));
            let encoding = saved.map_or_else(|| first_pair(usual, job), Ok)?;
            let result = run(encoding, algorithm, progress, job, state);
            let state = &mut *lock(state);
            let sizes = state.resume.as_ref().map_or([0; 2], |(_, progress)| progress.sizes);
            let repeats = encoding.backward && next_size(sizes) < MOST_REPEATED;
            match (state.interruption.take(), result) {
                (Some(Interruption::Resume), _) => {}
                (Some(Interruption::Solution(moves)), _) => {
                    let length = moves.count(job.plan.metric) as Cost;
                    return Ok(Some(Solution::optimal(moves, length)));
                }
                (None, Ok(Some(found))) if repeats => {
                    state.turn_forward(encoding, Progress::before(found.length, sizes), job)?;
                }
                (None, result) => return result,
            }
        }
    })
}

impl State<'_> {
    /// Runs the shortcut and the trials for an iteration, and says why it should not begin, if so.
    fn prepare(
        &mut self,
        encoding: Encoding,
        bound: Cost,
        sizes: [u64; 2],
        job: &Job,
    ) -> Result<Option<Interruption>, StopReason> {
        let (skip_to, sizes) = match (self.shortcut)(bound)? {
            Advice::Solution(moves) => return Ok(Some(Interruption::Solution(moves))),
            Advice::Search => (None, sizes),
            Advice::SkipTo(next) => (Some(next), [sizes[1], next_size(sizes)]),
        };
        let (choice, budget) = (TableChoice::of(encoding), next_size(sizes) / TRIAL_SHARE);
        let progress = Progress { skip_to, ..Progress::before(bound, sizes) };
        self.resume = Some((choice, progress.clone()));
        if choice.tier == Some(Tier::Large) && job.monitor.would_end_attempt(next_size(sizes)) {
            return Err(StopReason::Nodes);
        }
        // Each trial builds on the one before, so that of a skipped iteration runs too.
        let mut budgets = skip_to.map(|_| sizes[1] / TRIAL_SHARE).into_iter().chain([budget]);
        let better = budgets.try_fold(encoding, |encoding, budget| match self.may_turn {
            true => self.trials.better_direction(encoding, bound, budget, job),
            false => self.trials.better_partitions(encoding, bound, budget, job),
        });
        let better = TableChoice::of(better?);
        self.resume = Some((better, progress));
        Ok((better != choice || skip_to.is_some()).then_some(Interruption::Resume))
    }

    /// Makes the search repeat its last iteration from the start, now that it is known to hold a
    /// solution.
    fn turn_forward(
        &mut self,
        encoding: Encoding,
        last: Progress,
        job: &Job,
    ) -> Result<(), StopReason> {
        let (forward, budget) = (self.trials.turned(encoding), next_size(last.sizes) / TRIAL_SHARE);
        let forward = self.trials.better_partitions(forward, last.bound, budget, job)?;
        self.resume = Some((TableChoice::of(forward), last));
        Ok(())
    }
}

/// Searches with one choice of tables, to the end or until it is interrupted.
fn run(
    encoding: Encoding,
    algorithm: Chosen,
    resume: Option<Progress>,
    job: &Job,
    state: &Mutex<State>,
) -> SearchResult<Moves> {
    let (Job { hooks, monitor, plan, .. }, choice) = (*job, TableChoice::of(encoding));
    let resumed_bound = resume.as_ref().map(|progress| progress.bound);
    let before_iteration = &|bound: Cost, sizes: [u64; 2]| {
        // The shortcut and the trials ran before the checkpoint of this iteration was saved.
        if resumed_bound == Some(bound) {
            return Ok(());
        }
        let state = &mut *lock(state);
        state.interruption = state.prepare(encoding, bound, sizes, job)?;
        // The interruption takes the place of this reason.
        state.interruption.as_ref().map_or(Ok(()), |_| Err(StopReason::Cancelled))
    };
    let record = hooks.journal.map(|journal| move |schedule| journal.follow(choice, schedule));
    let delegate = hooks.remote.map(|remote| {
        move |worker, units, give_up: &GiveUp| {
            remote.assist((worker, encoding.puzzle, plan, monitor), choice, units, give_up)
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
