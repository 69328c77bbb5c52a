//! The other ranks' side: one thread for each request.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread::ScopedJoinHandle;

use serde_json::{Value, json};
use slidewise_algorithms::contracts::workers::{Worker, WorkerPool};
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::tuned::ida::subtrees::Work;
use slidewise_algorithms::{CancelToken, Limits, StopReason};
use slidewise_core::{Puzzle, TilePuzzle};

use super::message::{Message, Part, Reply, Request, VERSION};
use super::outbox::{Inbox, Outbox};
use super::ranks::Ranks;
use crate::distributed::checkpoint::stored::StoredReport;
use crate::engine::Engine;
use crate::engine::escalation::Tiers;
use crate::engine::external::{ExternalMemory, Role};
use crate::engine::families::partition_trial::winners;
use crate::engine::families::tile_tiers::TileTiers;
use crate::engine::hooks::TableChoice;
use crate::engine::job::{Bounded, Job};
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::fast::shortcut::run_beam;
use crate::puzzles::tiles::encode::Encoding;

/// A board that takes more expansions than this, about a second's, goes back to the leader, who
/// can share it out and keep a checkpoint of it.
const EXPANSIONS_ALONE: u64 = 30_000_000;

/// Answers the leader's requests until it says to quit.
pub(super) fn serve(outbox: &Outbox, inbox: &Inbox, engine: &Engine, options: &Options) {
    let limits = &options.limits;
    outbox.send(0, &Message::Hello { version: VERSION.into(), threads: limits.thread_count() });
    let running = &Mutex::new(HashMap::<u64, CancelToken>::new());
    std::thread::scope(|scope| {
        let mut last_search = None::<ScopedJoinHandle<()>>;
        for (_, message) in inbox {
            match message {
                Message::Ask { id, plan, request } => {
                    let token = CancelToken::new();
                    lock(running).insert(id, token.clone());
                    scope.spawn(move || {
                        let _no_silence = AbortOnPanic;
                        let reply =
                            answer(engine, plan, *request, &limits.clone().cancel_token(token));
                        lock(running).remove(&id);
                        outbox.send(0, &Message::Answer { id, reply: Box::new(reply) });
                    });
                }
                Message::Join { search, plan, puzzle } => {
                    // Searches take turns, so that each has all of this rank's memory.
                    let before = last_search.take();
                    last_search = Some(scope.spawn(move || {
                        let _no_silence = AbortOnPanic;
                        before.and_then(|thread| thread.join().ok());
                        join(outbox, search, &puzzle, plan, engine, options);
                    }));
                }
                Message::Cancel { id } => {
                    lock(running).get(&id).into_iter().for_each(CancelToken::cancel)
                }
                _ => break,
            }
        }
        lock(running).values().for_each(CancelToken::cancel);
    });
}

/// Takes this rank's part in a breadth-first search. The leader has the answer too.
fn join(
    outbox: &Outbox,
    search: u64,
    puzzle: &Puzzle,
    plan: Plan,
    engine: &Engine,
    options: &Options,
) {
    // The leader shows the notes, and keeps the time.
    let monitor = &engine.resources.monitor(&options.limits.clone().for_a_helper());
    let mut comm = Ranks { outbox, search, monitor, failure: None };
    let external = ExternalMemory::new(puzzle, plan, options, Role::Member(&comm));
    let job = Job { external: Some(&external), ..Job::new(&engine.resources, plan, monitor) };
    let stopped = job.solve(puzzle).err().map(Failure::Stopped);
    comm.failure = external.failure.into_inner().or(stopped);
}

fn answer(engine: &Engine, plan: Plan, request: Request, limits: &Limits) -> Reply {
    let monitor =
        &engine.resources.monitor(limits).in_pool(Arc::new(WorkerPool::new(0, 0)), Worker::Local);
    let job = Job::new(&engine.resources, plan, monitor);
    match request {
        Request::Solve(puzzle) => {
            let can_be_shared = !plan.fast
                && plan
                    .algorithm
                    .chosen()
                    .is_none_or(|chosen| chosen.profile().same_moves_with_any_heuristic);
            let budget = if can_be_shared && matches!(puzzle, Puzzle::Tiles(_)) {
                EXPANSIONS_ALONE
            } else {
                u64::MAX
            };
            let options = Options::new();
            let external = ExternalMemory::new(&puzzle, plan, &options, Role::Assistant);
            let job = Job { external: (!plan.fast).then_some(&external), ..job };
            match monitor.attempt(budget, || job.solve(&puzzle)).transpose() {
                Some(result) => Reply::Report(StoredReport::new(&puzzle, &monitor.report(result))),
                None => Reply::TooHard,
            }
        }
        Request::Assist(puzzle, part) => {
            let (result, stats) = (assist(&puzzle, &job, part), monitor.stats());
            Reply::Done { result, expanded: stats.expanded, generated: stats.generated }
        }
    }
}

/// Does a part of the search of a board that the leader is solving.
fn assist(puzzle: &TilePuzzle, job: &Job, part: Part) -> Result<Value, StopReason> {
    let with_tables = |choice: TableChoice, work: &dyn Fn(Encoding) -> _| {
        let tiers = TileTiers::new(puzzle, job, Chosen::IdaStar.profile(), choice.tier);
        let tables = choice.tier.map_or(Ok(None), |tier| tiers.tables(&tier))?;
        let usual = tiers.encoding(&tables);
        work(choice.applied_to(usual).unwrap_or(usual))
    };
    match part {
        Part::Subtrees(choice, assignment) => with_tables(choice, &|encoding| {
            Ok(json!(encoding.run(Bounded(Work::Assigned(assignment.clone()), job.monitor))?))
        }),
        Part::Round(choice, round) => {
            with_tables(choice, &|encoding| Ok(json!(winners(encoding, &round, job.monitor)?)))
        }
        Part::Beam(order) => Ok(json!(run_beam(puzzle, order, job.monitor)?)),
    }
}

/// Ends the rank, and with it the job, rather than leave the leader waiting for ever.
struct AbortOnPanic;

impl Drop for AbortOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            std::process::abort();
        }
    }
}
