//! Rank 0's side: asking the other ranks, and waiting for their answers.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::de::DeserializeOwned;
use slidewise_algorithms::platform::threads::{lock, wait_for};
use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::tuned::external::environment::Communicator;
use slidewise_algorithms::tuned::ida::schedule::Findings;
use slidewise_algorithms::tuned::ida::sharing::{Assignment, GiveUp};
use slidewise_algorithms::{Monitor, Outcome, Report, StopReason};
use slidewise_core::{Direction, Moves, Puzzle};

use super::error::ClusterError;
use super::message::{Message, Part, Reply, Request, VERSION};
use super::outbox::{Inbox, Outbox};
use super::ranks::Ranks;
use crate::engine::hooks::{BeamOrder, Call, Remote, Round, TableChoice};
use crate::engine::plan::Plan;
use crate::puzzles::tiles::space::TileMove;

/// How often a waiting thread looks whether its answer is still wanted.
const LOOK_INTERVAL: Duration = Duration::from_millis(10);
/// How long a cancelled request may take to report. Its rank may be dead.
const CANCEL_TIMEOUT: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub(super) struct Leader {
    outbox: Outbox,
    /// The rank of each worker.
    workers: Vec<usize>,
    next_id: AtomicU64,
    waiting: Arc<Mutex<HashMap<u64, Sender<Reply>>>>,
    /// This lock is held during a breadth-first search, since the ranks run one at a time.
    turn: Mutex<()>,
}

impl Leader {
    /// Waits until every other rank has said how many threads it has.
    pub(super) fn gather(outbox: Outbox, inbox: Inbox) -> Result<Self, ClusterError> {
        let mut leader = Self {
            outbox,
            workers: Vec::new(),
            next_id: 0.into(),
            waiting: Arc::default(),
            turn: Mutex::default(),
        };
        for (rank, message) in inbox.iter().take(leader.outbox.ranks - 1) {
            match message {
                Message::Hello { version, threads } if version == VERSION => {
                    leader.workers.extend(std::iter::repeat_n(rank, threads));
                }
                _ => return Err(ClusterError::Version(rank)),
            }
        }
        let waiting = Arc::clone(&leader.waiting);
        let route = move || {
            for (_, message) in inbox {
                if let Message::Answer { id, reply } = message
                    && let Some(asker) = lock(&waiting).remove(&id)
                {
                    asker.send(*reply).ok();
                }
            }
        };
        std::thread::Builder::new().spawn(route).or(Err(ClusterError::Start))?;
        Ok(leader)
    }

    /// Sends a request, and cancels it if the search stops or `give_up` says so. Then there may be no
    /// reply.
    fn ask(
        &self,
        worker: usize,
        plan: Plan,
        monitor: &Monitor,
        request: Request,
        give_up: &GiveUp,
    ) -> Option<Reply> {
        let (rank, id, (sender, reply)) =
            (self.workers[worker], self.next_id.fetch_add(1, Relaxed), channel());
        lock(&self.waiting).insert(id, sender);
        self.outbox.send(rank, &Message::Ask { id, plan, request: Box::new(request) });
        while monitor.poll().is_ok() && !give_up() {
            if let Ok(reply) = reply.recv_timeout(LOOK_INTERVAL) {
                return Some(reply);
            }
        }
        self.outbox.send(rank, &Message::Cancel { id });
        reply.recv_timeout(CANCEL_TIMEOUT).ok()
    }

    /// Has a worker do a part of the search of a tile board, and counts its work.
    fn delegate<R: DeserializeOwned>(
        &self,
        (worker, puzzle, plan, monitor): Call,
        part: Part,
        give_up: &GiveUp,
    ) -> Result<R, StopReason> {
        let request = Request::Assist(puzzle.clone(), part);
        let result = match self.ask(worker, plan, monitor, request, give_up) {
            Some(Reply::Done { result, expanded, generated }) => {
                monitor.record_work(expanded, generated);
                result
            }
            _ => Err(StopReason::Cancelled),
        };
        let result = result.or_else(|reason| monitor.poll().and(Err(reason)))?;
        Ok(serde_json::from_value(result).expect("every rank runs the same version"))
    }
}

impl Remote for Leader {
    fn workers(&self) -> usize {
        self.workers.len()
    }

    fn solve(
        &self,
        worker: usize,
        puzzle: &Puzzle,
        plan: Plan,
        monitor: &Monitor,
    ) -> Option<Report<Moves>> {
        // The fast solver uses all its time, and its answer would come too late.
        if plan.fast && monitor.limits().time.is_some() {
            return None;
        }
        let reply = self.ask(worker, plan, monitor, Request::Solve(puzzle.clone()), &|| false)?;
        let Reply::Report(report) = reply else { return None };
        let mut report = report.into_report(puzzle)?;
        if let (Outcome::Stopped(reason), Err(cause)) = (&mut report.outcome, monitor.check()) {
            *reason = cause;
        }
        Some(report)
    }

    fn share(
        &self,
        puzzle: &Puzzle,
        plan: Plan,
        monitor: &Monitor,
        lead: &mut dyn FnMut(&dyn Communicator) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let _turn = wait_for(|| self.turn.try_lock().ok(), || monitor.check())?;
        let (outbox, search) = (&self.outbox, self.next_id.fetch_add(1, Relaxed));
        let call = Message::Join { search, plan, puzzle: puzzle.clone().into() };
        (1..outbox.ranks).for_each(|rank| outbox.send(rank, &call));
        let mut comm = Ranks { outbox, search, monitor, failure: None };
        lead(&comm).inspect_err(|failure| comm.failure = Some(failure.clone()))
    }

    fn assist(
        &self,
        call: Call,
        choice: TableChoice,
        assignment: Assignment<TileMove>,
        give_up: &GiveUp,
    ) -> Result<Option<Findings<TileMove>>, StopReason> {
        match self.delegate(call, Part::Subtrees(choice, assignment), give_up) {
            Err(_) if give_up() => Ok(None),
            findings => findings,
        }
    }

    fn run_round(
        &self,
        call: Call,
        choice: TableChoice,
        round: Round,
    ) -> Result<Vec<(u64, usize)>, StopReason> {
        self.delegate(call, Part::Round(choice, round), &|| false)
    }

    fn run_beam(&self, call: Call, order: BeamOrder) -> Result<Vec<Direction>, StopReason> {
        self.delegate(call, Part::Beam(order), &|| false)
    }
}

impl Drop for Leader {
    fn drop(&mut self) {
        (1..self.outbox.ranks).for_each(|rank| self.outbox.send(rank, &Message::Quit));
    }
}
