//! The contents of a checkpoint.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::tuned::ida::schedule::{Progress, Schedule};
use slidewise_algorithms::{Limits, Report, Ties};
use slidewise_core::{Moves, Puzzle};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::error::CheckpointError;
use super::stored::StoredReport;
use crate::engine::hooks::{Journal, JournalEntry, TableChoice};
use crate::engine::options::Options;
use crate::engine::plan::Plan;

#[derive(Debug)]
pub(super) struct CheckpointState(Mutex<Contents>);

/// Puzzles are filed under their [`key`].
#[derive(Debug, Default, Serialize, Deserialize)]
struct Contents {
    /// A hash of every key of the search, in order.
    search: String,
    finished: BTreeMap<String, StoredReport>,
    unfinished: BTreeMap<String, Unfinished>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Unfinished {
    #[serde(flatten)]
    choice: TableChoice,
    iteration: Progress,
    /// Where newer progress can be read. Reading it only when saving keeps the search's cost nil.
    #[serde(skip)]
    schedule: Option<Arc<Schedule>>,
}

/// A hash of a puzzle and of everything in the options that can change its solution.
fn key(puzzle: &Puzzle, plan: &Plan, limits: &Limits) -> String {
    let Plan { metric, algorithm, heuristic, tables, partition, parameters, fast } = plan;
    let (queue, weight) = (parameters.queue, parameters.weight.unwrap_or(1.0));
    let json = serde_json::to_string(puzzle).expect("a puzzle is plain data");
    let mut text =
        format!("{metric} {algorithm} {heuristic} {tables} {queue} {weight} {fast} {json}");
    // Options that the first release lacked count only where they are set.
    text.extend(partition.map(|partition| format!(" partition {partition}")));
    text.extend((parameters.ties != Ties::Auto).then(|| format!(" ties {}", parameters.ties)));
    text.extend(parameters.width.map(|width| format!(" width {width}")));
    if plan.is_anytime() {
        // Here the limits decide how short the answer gets.
        let nanos = limits.time.map(|time| time.as_nanos());
        text += &serde_json::to_string(&(nanos, limits.nodes)).expect("numbers are plain data");
    }
    format!("{:032x}", xxh3_128(text.as_bytes()))
}

/// About the bytes that a finished puzzle adds to the file. Only the fast solver's moves count.
fn stored_bytes(puzzle: &Puzzle, plan: &Plan) -> u64 {
    let size = puzzle.size();
    400 + u64::from(plan.fast) * 2 * size.area() as u64 * (size.rows() + size.cols()) as u64
}

impl CheckpointState {
    /// Also gives about the size that the file will reach.
    pub(super) fn open<'a>(
        json: Option<&[u8]>,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        options: &Options,
    ) -> Result<(Self, u64), CheckpointError> {
        let saved: Option<Contents> =
            json.map(serde_json::from_slice).transpose().or(Err(CheckpointError::Damaged))?;
        let (mut hasher, mut final_size) = (Xxh3Default::new(), 0);
        for puzzle in puzzles {
            if let Ok(plan) = Plan::new(puzzle, options) {
                hasher.update(key(puzzle, &plan, &options.limits).as_bytes());
                final_size += stored_bytes(puzzle, &plan);
            }
        }
        let search = format!("{:032x}", hasher.digest128());
        if saved.as_ref().is_some_and(|contents| contents.search != search) {
            return Err(CheckpointError::OtherSearch);
        }
        let contents = saved.unwrap_or(Contents { search, ..Contents::default() });
        Ok((Self(Mutex::new(contents)), final_size.max(json.map_or(0, <[u8]>::len) as u64)))
    }

    pub(super) fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let mut contents = lock(&self.0);
        for unfinished in contents.unfinished.values_mut() {
            if let Some(schedule) = &unfinished.schedule {
                unfinished.iteration = schedule.progress();
            }
        }
        serde_json::to_vec(&*contents)
    }
}

impl Journal for CheckpointState {
    fn entry<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        plan: &Plan,
        limits: &Limits,
    ) -> Box<dyn JournalEntry + 'a> {
        Box::new(Entry { state: self, puzzle, key: key(puzzle, plan, limits) })
    }
}

struct Entry<'a> {
    state: &'a CheckpointState,
    puzzle: &'a Puzzle,
    key: String,
}

impl JournalEntry for Entry<'_> {
    fn finished(&self) -> Option<Report<Moves>> {
        let stored = lock(&self.state.0).finished.get(&self.key)?.clone();
        stored.into_report(self.puzzle)
    }

    fn progress(&self) -> Option<(TableChoice, Progress)> {
        let contents = lock(&self.state.0);
        let Unfinished { choice, iteration, schedule } = contents.unfinished.get(&self.key)?;
        Some((*choice, schedule.as_ref().map_or_else(|| iteration.clone(), |s| s.progress())))
    }

    fn follow(&self, choice: TableChoice, schedule: Arc<Schedule>) {
        let unfinished =
            Unfinished { choice, iteration: schedule.progress(), schedule: Some(schedule) };
        lock(&self.state.0).unfinished.insert(self.key.clone(), unfinished);
    }

    fn finish(&self, report: &Report<Moves>) {
        let stored = StoredReport::new(self.puzzle, report);
        let mut contents = lock(&self.state.0);
        contents.unfinished.remove(&self.key);
        contents.finished.insert(self.key.clone(), stored);
    }
}
