//! The one thread of a rank that talks to MPI.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, Source};
use slidewise_algorithms::platform::memory::SHARING_PROCESSES;

use super::error::ClusterError;
use super::mailbox::{Mailbox, Packet, encode};
use super::message::Message;

/// MPI's own waiting spins, which would take a core from the search. So the thread sleeps between
/// looks, briefly after a message, when another is likely, and then longer.
const SHORTEST_SLEEP: Duration = Duration::from_micros(20);
const LONGEST_SLEEP: Duration = Duration::from_micros(800);

/// MPI counts bytes in an `i32`, so a message travels in parts of at most this size. Those from
/// one sender arrive in order, and their tags tell the last from the others.
const PART_BYTES: usize = 1 << 20;
const LAST_PART: i32 = 0;
const EARLIER_PART: i32 = 1;

/// Messages with the rank that sent them.
pub(super) type Inbox = Receiver<(usize, Message)>;

/// Sends messages. Dropping it delivers what is left, and leaves the job.
#[derive(Debug)]
pub(super) struct Outbox {
    pub(super) rank: usize,
    pub(super) ranks: usize,
    pub(super) mailbox: Arc<Mailbox>,
    outbox: Option<Sender<(usize, Vec<u8>)>>,
    thread: Option<JoinHandle<()>>,
}

impl Outbox {
    pub(super) fn start() -> Result<(Self, Inbox), ClusterError> {
        let ((outbox, outgoing), (incoming, inbox), (started, start)) =
            (channel(), channel(), channel());
        let mailbox = Arc::<Mailbox>::default();
        let packets = Arc::clone(&mailbox);
        let thread = std::thread::Builder::new().spawn(move || {
            if let Some((universe, _)) = mpi::initialize_with_threading(mpi::Threading::Funneled) {
                let world = universe.world();
                let on_this_machine = world.split_shared(world.rank()).size();
                SHARING_PROCESSES.store(on_this_machine as u64, Ordering::Relaxed);
                started.send((world.rank() as usize, world.size() as usize)).ok();
                carry(&world, &outgoing, &incoming, &packets);
            }
        });
        let thread = Some(thread.or(Err(ClusterError::Start))?);
        let (rank, ranks) = start.recv().or(Err(ClusterError::Start))?;
        Ok((Self { rank, ranks, mailbox, outbox: Some(outbox), thread }, inbox))
    }

    pub(super) fn send(&self, rank: usize, message: &Message) {
        self.send_bytes(rank, serde_json::to_vec(message).expect("a message is plain data"));
    }

    pub(super) fn post(&self, rank: usize, search: u64, packet: Packet) {
        self.send_bytes(rank, encode(search, packet));
    }

    fn send_bytes(&self, rank: usize, bytes: Vec<u8>) {
        if let Some(outbox) = &self.outbox {
            outbox.send((rank, bytes)).ok();
        }
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.outbox = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

fn carry(
    world: &SimpleCommunicator,
    outgoing: &Receiver<(usize, Vec<u8>)>,
    incoming: &Sender<(usize, Message)>,
    mailbox: &Mailbox,
) {
    let mut begun = vec![Vec::new(); world.size() as usize];
    let mut receive = || {
        // A probe that finds nothing still makes progress, which only the next one sees.
        let probe = || world.any_process().immediate_matched_probe();
        let Some((message, status)) = probe().or_else(probe) else { return false };
        let (part, _) =
            mpi::point_to_point::MatchedReceiveVec::matched_receive_vec::<u8>((message, status));
        let sender = status.source_rank() as usize;
        let mut bytes = std::mem::take(&mut begun[sender]);
        bytes.extend(part);
        if status.tag() == EARLIER_PART {
            begun[sender] = bytes;
            return true;
        }
        let Some(bytes) = mailbox.deliver(sender, bytes) else { return true };
        // Ranks that cannot understand each other cannot go on.
        let Ok(message) = serde_json::from_slice(&bytes) else { world.abort(2) };
        incoming.send((sender, message)).ok();
        true
    };
    let mut sleep = SHORTEST_SLEEP;
    loop {
        while receive() {
            sleep = SHORTEST_SLEEP;
        }
        match outgoing.recv_timeout(sleep) {
            Ok((rank, bytes)) => {
                let (mut parts, to) =
                    (bytes.chunks(PART_BYTES).peekable(), world.process_at_rank(rank as i32));
                while let Some(part) = parts.next() {
                    let tag = if parts.peek().is_some() { EARLIER_PART } else { LAST_PART };
                    mpi::request::scope(|scope| {
                        // Receiving meanwhile keeps two ranks from waiting for each other.
                        let mut sending = to.immediate_send_with_tag(scope, part, tag);
                        while let Err(unfinished) = sending.test() {
                            sending = unfinished;
                            if !receive() {
                                std::thread::sleep(SHORTEST_SLEEP);
                            }
                        }
                    });
                }
                sleep = SHORTEST_SLEEP;
            }
            Err(RecvTimeoutError::Timeout) => sleep = (sleep * 3 / 2).min(LONGEST_SLEEP),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
