//! What the ranks of a breadth-first search send each other: bytes, since JSON would be too slow.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use slidewise_algorithms::StopReason;
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::storage::sorted::error::Failure;

/// How often a waiting thread looks at its limits.
const LOOK_INTERVAL: Duration = Duration::from_millis(10);
/// A packet ends in the number of its search and one of these bytes, as no JSON does.
const PAYLOAD: u8 = 0;
const FAILURE: u8 = 1;

/// A payload, or why its sender has left the search.
pub(super) type Packet = Result<Vec<u8>, Failure>;

pub(super) fn encode(search: u64, packet: Packet) -> Vec<u8> {
    let (mut bytes, kind) = match packet {
        Ok(payload) => (payload, PAYLOAD),
        Err(failure) => (serde_json::to_vec(&failure).unwrap_or_default(), FAILURE),
    };
    bytes.reserve_exact(9);
    bytes.extend(search.to_le_bytes().into_iter().chain([kind]));
    bytes
}

/// Packets that have arrived. One may come before this rank has heard of its search.
#[derive(Debug, Default)]
pub(super) struct Mailbox {
    packets: Mutex<Packets>,
    arrived: Condvar,
}

#[derive(Debug, Default)]
struct Packets {
    /// By search and sender.
    waiting: BTreeMap<(u64, usize), VecDeque<Packet>>,
    /// Searches follow each other with rising numbers, and those below this are over.
    first_open: u64,
}

impl Mailbox {
    /// Keeps a message that is a packet, and hands any other back.
    pub(super) fn deliver(&self, sender: usize, mut bytes: Vec<u8>) -> Option<Vec<u8>> {
        let Some(&[search @ .., kind @ (PAYLOAD | FAILURE)]) = bytes.last_chunk::<9>() else {
            return Some(bytes);
        };
        bytes.truncate(bytes.len() - 9);
        let packet = match kind {
            PAYLOAD => Ok(bytes),
            _ => Err(serde_json::from_slice(&bytes).unwrap_or(StopReason::Cancelled.into())),
        };
        let (search, mut packets) = (u64::from_le_bytes(search), lock(&self.packets));
        if search >= packets.first_open {
            packets.waiting.entry((search, sender)).or_default().push_back(packet);
            self.arrived.notify_all();
        }
        None
    }

    /// Waits for the next packet from a rank, or until `poll` fails.
    pub(super) fn take(
        &self,
        search: u64,
        sender: usize,
        poll: &dyn Fn() -> Result<(), StopReason>,
    ) -> Packet {
        loop {
            let mut packets = lock(&self.packets);
            let waiting = packets.waiting.get_mut(&(search, sender));
            if let Some(packet) = waiting.and_then(VecDeque::pop_front) {
                return packet;
            }
            let waited = self.arrived.wait_timeout(packets, LOOK_INTERVAL);
            drop(waited.unwrap_or_else(PoisonError::into_inner));
            poll()?;
        }
    }

    pub(super) fn close(&self, search: u64) {
        let packets = &mut *lock(&self.packets);
        packets.first_open = packets.first_open.max(search + 1);
        packets.waiting.retain(|&(other, _), _| other > search);
    }
}
