//! The hooks through which a checkpoint, scratch files and other processes take part in a search.

use std::fmt::Debug;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::storage::sorted::run::Store;
use slidewise_algorithms::tuned::external::environment::Communicator;
use slidewise_algorithms::tuned::ida::schedule::{Findings, Progress, Schedule};
use slidewise_algorithms::tuned::ida::sharing::{Assignment, GiveUp};
use slidewise_algorithms::{Cost, Limits, Monitor, Report, StopReason};
use slidewise_core::{Direction, Metric, Moves, Puzzle, TilePuzzle};

use super::plan::Plan;
use crate::puzzles::tiles::additive::views::Pair;
use crate::puzzles::tiles::encode::Encoding;
use crate::puzzles::tiles::space::TileMove;
use crate::puzzles::tiles::tier::Tier;

/// The tables that a search of a tile board uses. The names are part of the checkpoint format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TableChoice {
    /// `None` is the heuristic that was asked for, or else the best that needs no tables.
    #[serde(rename = "heuristic", serialize_with = "write_tier", deserialize_with = "read_tier")]
    pub(crate) tier: Option<Tier>,
    /// The two partitions. If they are absent, the first trial chooses them.
    pub(crate) partitions: Option<Pair>,
    /// Whether the search runs from the goal to the start.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) backward: bool,
}

impl TableChoice {
    pub(crate) fn of(Encoding { tables, pair, backward, .. }: Encoding) -> Self {
        Self { tier: tables.map(|(tier, _)| tier), partitions: Some(pair), backward }
    }

    /// The encoding with these partitions and this direction, if its tables have them.
    pub(crate) fn applied_to(self, encoding: Encoding) -> Option<Encoding> {
        let chosen = Encoding { pair: self.partitions?, backward: self.backward, ..encoding };
        Some(chosen).filter(|_| chosen.pair.iter().all(|&n| n < chosen.partitions().len()))
    }
}

/// A round of a trial, or a part of one: an iteration, with each of some partitions in place of the second.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) candidates: Vec<usize>,
    pub(crate) bound: Cost,
    /// A candidate loses once it has this many expansions.
    pub(crate) to_beat: u64,
}

/// One of the beam searches that may save an iteration.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct BeamOrder {
    pub(crate) backward: bool,
    pub(crate) variant: u64,
    pub(crate) work: u64,
}

fn write_tier<S: Serializer>(tier: &Option<Tier>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(tier.map_or("tableless", Tier::name))
}

fn read_tier<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Tier>, D::Error> {
    match String::deserialize(deserializer)?.as_str() {
        "tableless" | "blind" | "misplaced" | "manhattan" => Ok(None),
        name => name.parse().map(Some).map_err(serde::de::Error::custom),
    }
}

/// Keeps the layers of external searches on disk.
pub(crate) trait LayerFolders: Debug + Send + Sync {
    /// Opens the folder of one process's part in the search that `identity` describes.
    fn open(
        &self,
        subject: (&Puzzle, Metric),
        identity: &[u8],
        rank: (usize, usize),
        monitor: &Monitor,
    ) -> Result<Box<dyn Store>, Failure>;

    /// The best lower bound that any search of a puzzle has saved.
    fn saved_bound(&self, subject: (&Puzzle, Metric)) -> Cost;
}

/// Remembers finished puzzles and finished subtrees.
pub(crate) trait Journal: Debug + Send + Sync {
    fn entry<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        plan: &Plan,
        limits: &Limits,
    ) -> Box<dyn JournalEntry + 'a>;
}

/// What a journal knows about one puzzle.
pub(crate) trait JournalEntry: Sync {
    /// The result, if an earlier run got that far.
    fn finished(&self) -> Option<Report<Moves>>;
    /// Where an earlier run stopped, if it did not finish.
    fn progress(&self) -> Option<(TableChoice, Progress)>;
    /// Makes the journal read its progress from this schedule from now on.
    fn follow(&self, choice: TableChoice, schedule: Arc<Schedule>);
    fn finish(&self, report: &Report<Moves>);
}

/// The threads of other processes, numbered from 0.
pub(crate) trait Remote: Debug + Send + Sync {
    fn workers(&self) -> usize;

    /// Asks a worker to solve a whole puzzle. `None` means that it is too hard for one thread.
    fn solve(
        &self,
        worker: usize,
        puzzle: &Puzzle,
        plan: Plan,
        monitor: &Monitor,
    ) -> Option<Report<Moves>>;

    /// Makes every other process join a large breadth-first search, while `lead` does this one's
    /// part.
    fn share(
        &self,
        puzzle: &Puzzle,
        plan: Plan,
        monitor: &Monitor,
        lead: &mut dyn FnMut(&dyn Communicator) -> Result<(), Failure>,
    ) -> Result<(), Failure>;

    /// Asks a worker to search some subtrees. `None` means that it gave up.
    fn assist(
        &self,
        call: Call,
        choice: TableChoice,
        assignment: Assignment<TileMove>,
        give_up: &GiveUp,
    ) -> Result<Option<Findings<TileMove>>, StopReason>;

    /// Asks a worker for the winners of a round, each after its expansions.
    fn run_round(
        &self,
        call: Call,
        choice: TableChoice,
        round: Round,
    ) -> Result<Vec<(u64, usize)>, StopReason>;

    /// Asks a worker for the solution that a beam finds.
    fn run_beam(&self, call: Call, order: BeamOrder) -> Result<Vec<Direction>, StopReason>;
}

/// The worker that is to help with a tile board, and the search that it helps.
pub(crate) type Call<'a> = (usize, &'a TilePuzzle, Plan, &'a Monitor);

#[derive(Clone, Copy, Default)]
pub(crate) struct Hooks<'a> {
    pub(crate) journal: Option<&'a dyn JournalEntry>,
    pub(crate) remote: Option<&'a dyn Remote>,
}
