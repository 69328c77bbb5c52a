//! Expanding a layer into sorted runs of its children.
//!
//! A hash gives each state to one process. They work in rounds: each expands until it has enough
//! children for the others, and then all exchange them. A single process needs just one round.

use std::sync::Mutex;

use super::environment::{Environment, owner};
use super::graph::{Children, Graph};
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::platform::threads::{self, lock};
use crate::storage::sorted::block::{BLOCK_WORDS, Block};
use crate::storage::sorted::error::Failure;
use crate::storage::sorted::ranges::drop_repeats;
use crate::storage::sorted::run::{BUFFER_BYTES, Reader, Run, Writer, total_bytes};
use crate::storage::sorted::word::Word;
use crate::storage::vec::BoundedVec;

/// The blocks that a thread takes at once. Neighbouring parents have many children in common.
const BLOCKS_AT_ONCE: usize = 4;
/// The parents between two looks at the buffers and the limits.
const GROUP: usize = 32;
/// The children in a run, unless the layer is very large or the memory small. They fit the cache.
const RUN_WORDS: u64 = 1 << 17;
/// The most that a thread sends in one round.
const MESSAGE_BYTES: usize = 1 << 21;

/// The children of some parents, with the work that they took.
#[derive(Default)]
pub struct Successors {
    /// The runs are grouped as in [`Children`].
    pub runs: [Vec<Run>; 3],
    pub expanded: u64,
    pub generated: u64,
}

struct Worker<'a, W> {
    graph: &'a dyn Graph<W>,
    env: Environment<'a>,
    run_words: usize,
    parents: BoundedVec<W>,
    children: Children<W>,
    /// For each rank: a byte for the list, and then the word, for each child that it keeps.
    messages: Vec<Vec<u8>>,
    successors: Successors,
}

pub fn no_children<W>(monitor: &Monitor) -> Result<Children<W>, StopReason> {
    Ok([BoundedVec::new(0, monitor)?, BoundedVec::new(0, monitor)?, BoundedVec::new(0, monitor)?])
}

/// Expands this process's share of a layer, and returns its share of the children.
pub fn expand<W: Word>(
    graph: &dyn Graph<W>,
    parents: &[Run],
    env: Environment,
) -> Result<Successors, Failure> {
    let (bytes, ranks) = (total_bytes(parents), env.comm.rank().1);
    let threads = env.threads(bytes);
    let room = env.room() / threads;
    // A message is held while it grows, when it is sent, and when it has arrived.
    let message_bytes = if ranks > 1 { (room / 16).clamp(1, MESSAGE_BYTES) } else { 0 };
    let _buffers = env.monitor.reserve(threads * (6 * message_bytes + 2 * BUFFER_BYTES))?;
    // Six lists must fit: each of the three may have grown by half, and one be reallocating.
    let fitting = (room - 6 * message_bytes.min(room / 6)) / 6 / W::BYTES;
    // Longer runs take longer to sort, but spare a large layer a second merge.
    let run_words = (bytes / 32).max(RUN_WORDS).min(fitting.max(BLOCK_WORDS) as u64) as usize;
    let mut workers = Vec::new();
    for _ in 0..threads {
        let (parents, children) = (BoundedVec::new(0, env.monitor)?, no_children(env.monitor)?);
        let (messages, successors) = (vec![Vec::new(); ranks], Successors::default());
        workers.push(Worker { graph, env, run_words, parents, children, messages, successors });
    }

    // The reader is dropped at its end.
    let reader = Mutex::new(Some(Reader::new(parents.to_vec())));
    let (mut arrived, mut is_last) = (Mutex::new(Vec::<Vec<u8>>::new()), ranks == 1);
    loop {
        threads::try_for_each(threads, workers.iter_mut(), |worker| {
            std::iter::from_fn(|| lock(&arrived).pop())
                .try_for_each(|message| worker.take(&message))?;
            while worker.messages.iter().map(Vec::len).sum::<usize>() <= message_bytes {
                let blocks = next_blocks(&reader)?;
                if blocks.is_empty() {
                    break;
                }
                blocks.iter().try_for_each(|block| worker.expand(block))?;
            }
            worker.write_runs(if is_last { 1 } else { run_words })
        })?;
        if is_last {
            break;
        }
        // A message's last byte says whether its sender has parents left.
        let goes_on = u8::from(lock(&reader).is_some());
        let message = |rank| {
            let parts =
                workers.iter_mut().map(|w| std::mem::take::<Vec<u8>>(&mut w.messages[rank]));
            parts.chain([vec![goes_on]]).collect::<Vec<_>>().concat()
        };
        let messages = env.comm.exchange((0..ranks).map(message).collect())?;
        is_last = messages.iter().all(|message| message.last() == Some(&0));
        arrived = Mutex::new(messages);
    }

    let mut all = Successors::default();
    for Worker { successors, .. } in workers {
        all.runs.iter_mut().zip(successors.runs).for_each(|(all, runs)| all.extend(runs));
        all.expanded += successors.expanded;
        all.generated += successors.generated;
    }
    Ok(all)
}

fn next_blocks<W: Word>(reader: &Mutex<Option<Reader>>) -> Result<Vec<Block<W>>, Failure> {
    let (mut reader, mut blocks) = (lock(reader), Vec::new());
    while let Some(open) = reader.as_mut().filter(|_| blocks.len() < BLOCKS_AT_ONCE) {
        match open.next()? {
            Some(block) => blocks.push(block),
            None => *reader = None,
        }
    }
    Ok(blocks)
}

impl<W: Word> Worker<'_, W> {
    fn expand(&mut self, block: &Block<W>) -> Result<(), Failure> {
        self.parents.truncate(0);
        block.decode(&mut self.parents)?;
        for first in (0..self.parents.len()).step_by(GROUP) {
            let group = &self.parents[first..self.parents.len().min(first + GROUP)];
            let before = self.children.each_ref().map(|list| list.len());
            self.graph.expand(group, &mut self.children)?;
            let after = self.children.iter().map(|list| list.len()).sum::<usize>();
            let (expanded, generated) = (group.len(), after - before.iter().sum::<usize>());
            self.env.monitor.record_work(expanded as u64, generated as u64);
            self.successors.expanded += expanded as u64;
            self.successors.generated += generated as u64;
            if self.messages.len() > 1 {
                self.send_away(before);
            }
            self.write_runs(self.run_words)?;
        }
        self.env.poll()
    }

    /// Moves the new children that other ranks keep into their messages.
    fn send_away(&mut self, old: [usize; 3]) {
        let ((rank, ranks), mut record) = (self.env.comm.rank(), [0; 33]);
        for (rise, list) in self.children.iter_mut().enumerate() {
            let mut kept = old[rise];
            for index in old[rise]..list.len() {
                let word = list[index];
                match owner(word, ranks) {
                    owner if owner == rank => (list[kept], kept) = (word, kept + 1),
                    owner => {
                        record[0] = rise as u8;
                        word.write(&mut record[1..]);
                        self.messages[owner].extend_from_slice(&record[..=W::BYTES]);
                    }
                }
            }
            list.truncate(kept);
        }
    }

    fn take(&mut self, message: &[u8]) -> Result<(), Failure> {
        for record in message.chunks_exact(1 + W::BYTES) {
            let list = &mut self.children[usize::from(record[0])];
            list.try_push(W::read(&record[1..]))?;
            if list.len() >= self.run_words {
                self.write_runs(self.run_words)?;
            }
        }
        Ok(())
    }

    /// Writes out each list that has at least so many children.
    fn write_runs(&mut self, least: usize) -> Result<(), Failure> {
        for (list, runs) in self.children.iter_mut().zip(&mut self.successors.runs) {
            if list.len() >= least {
                list.sort_unstable();
                drop_repeats(list);
                let mut writer = Writer::new(self.env.store);
                writer.append(list)?;
                runs.extend(writer.finish()?);
                list.truncate(0);
            }
        }
        Ok(())
    }
}
