//! Delayed duplicate detection: a multiway merge turns runs of children into a layer.

use std::sync::Mutex;

use super::environment::Environment;
use crate::platform::threads::{self, lock};
use crate::storage::sorted::block::{BLOCK_WORDS, most_bytes};
use crate::storage::sorted::error::Failure;
use crate::storage::sorted::ranges::{Ranges, drop_repeats, subtract};
use crate::storage::sorted::run::{BUFFER_BYTES, Run, Writer, total_bytes};
use crate::storage::sorted::word::Word;
use crate::storage::vec::BoundedVec;

/// The most runs of children that are read at once. More take several passes.
const MOST_RUNS: usize = 128;
const FEWEST_RUNS: usize = 4;
/// The least size of a range, in blocks. It fits the cache.
const RANGE_BLOCKS: usize = 64;

/// A callback that finds the first of some ascending words that ends the search.
pub type FindEnd<'a, W> = dyn Fn(&[W]) -> Option<W> + Sync + 'a;

/// What the children are compared with.
pub struct Filter<'a, W> {
    /// Layers whose states are not new.
    pub old: [Vec<Run>; 2],
    /// A layer whose states end the search.
    pub opposite: Vec<Run>,
    pub goal: &'a FindEnd<'a, W>,
}

impl<W: Word> Filter<'_, W> {
    /// Drops the states of two layers, and never ends the search.
    pub fn without(old: [Vec<Run>; 2]) -> Self {
        Self { old, opposite: Vec::new(), goal: &|_| None }
    }
}

/// This process's share of a layer.
pub struct MergedLayer<W> {
    /// Each thread leaves one run. No two of their blocks overlap.
    pub runs: Vec<Run>,
    pub states: u64,
    /// The least state that ends the search. If there is one, greater states may be missing.
    pub end: Option<W>,
}

pub fn merge<W: Word>(
    mut children: Vec<Run>,
    filter: Filter<W>,
    env: Environment,
) -> Result<MergedLayer<W>, Failure> {
    let threads = env.threads(total_bytes(&children));
    let fan_in = (env.room() / bytes_per_run::<W>(threads)).clamp(FEWEST_RUNS, MOST_RUNS);
    // Each thread of a pass leaves a run.
    let threads = threads.min(fan_in / 2);
    while children.len() > fan_in {
        let some = children.drain(..fan_in.min(children.len() - fan_in + threads)).collect();
        let none = Filter::<W>::without(Default::default());
        children.extend(pass(some, none, (threads, fan_in), env)?.runs);
    }
    pass(children, filter, (threads, fan_in), env)
}

/// The memory that one run takes in a merge: a cursor, and two blocks in each thread's range. A
/// block is held as it was read, as words in a list that may have grown by half, and as words that
/// are being sorted.
fn bytes_per_run<W: Word>(threads: usize) -> usize {
    BUFFER_BYTES
        + most_bytes::<W>()
        + threads * 2 * (most_bytes::<W>() + 3 * BLOCK_WORDS * W::BYTES)
}

fn pass<W: Word>(
    children: Vec<Run>,
    Filter { old: [last, before], opposite, goal }: Filter<W>,
    (threads, fan_in): (usize, usize),
    env: Environment,
) -> Result<MergedLayer<W>, Failure> {
    let mut layer = MergedLayer { runs: Vec::new(), states: 0, end: None };
    if children.is_empty() {
        return Ok(layer);
    }
    let sets = vec![children, last, before, opposite];
    let runs = sets.iter().map(Vec::len).sum::<usize>();
    let blocks = (2 * runs).max(RANGE_BLOCKS).min(fan_in.max(runs));
    let ranges_and_sorting = threads * (blocks + runs) * 2 * most_bytes::<W>();
    let cursors = (runs + threads) * (BUFFER_BYTES + most_bytes::<W>());
    let _buffers = env.monitor.reserve(cursors + ranges_and_sorting)?;

    // Ranges are handed out in order. So none after an end is needed, and all before it are done.
    let ranges = Mutex::new(Some(Ranges::<W>::new(sets)?));
    let next = || lock(&ranges).as_mut().map_or(Ok(None), |ranges| ranges.next(blocks));
    let work = || {
        let (mut writer, mut states, mut end) = (Writer::new(env.store), 0, None);
        let mut words = BoundedVec::new(0, env.monitor)?;
        let mut others = BoundedVec::new(0, env.monitor)?;
        while end.is_none()
            && let Some(range) = next()?
        {
            env.poll()?;
            range.decode(0, &mut words)?;
            // This sort merges the ascending stretches that it finds.
            words.sort();
            drop_repeats(&mut words);
            for old in [1, 2] {
                range.decode(old, &mut others)?;
                subtract(&mut words, &others);
            }
            range.decode(3, &mut others)?;
            end = goal(&words).or_else(|| first_in_both(&words, &others));
            writer.append(&words)?;
            states += words.len() as u64;
        }
        Ok::<_, Failure>((writer.finish()?, states, end))
    };
    for result in threads::run(threads, || (work(), *lock(&ranges) = None).0) {
        let (run, states, end) = result?;
        layer.runs.extend(run);
        layer.states += states;
        layer.end = layer.end.into_iter().chain(end).min();
    }
    Ok(layer)
}

/// The least word that is in both ascending lists.
pub fn first_in_both<W: Word>(mut one: &[W], mut other: &[W]) -> Option<W> {
    loop {
        let (&word, &rival) = one.first().zip(other.first())?;
        if word == rival {
            return Some(word);
        }
        (one, other) = (&one[usize::from(word < rival)..], &other[usize::from(rival < word)..]);
    }
}
