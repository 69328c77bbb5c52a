//! The hooks through which a checkpoint and other processes take part in a search.

use std::fmt::Debug;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use slidewise_core::{Moves, Puzzle, TilePuzzle};

use super::plan::Plan;
use crate::puzzles::tiles::additive::views::Pair;
use crate::puzzles::tiles::space::TileMove;
use crate::puzzles::tiles::tier::Tier;
use slidewise_algorithms::contracts::limits::Limits;
use slidewise_algorithms::contracts::monitor::Monitor;
use slidewise_algorithms::contracts::outcome::{Report, StopReason};
use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::tuned::external::site::Team;
use slidewise_algorithms::tuned::ida::schedule::{Findings, Progress, Schedule};
use slidewise_algorithms::tuned::ida::sharing::{Assignment, GiveUp};

/// The tables that a search of a tile board uses. The names are part of the checkpoint format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Strength {
    /// None: the heuristic that was asked for, or else the best that needs no tables.
    #[serde(alias = "blind", alias = "misplaced", alias = "manhattan")]
    Tableless,
    Small,
    Large,
    Huge,
}

impl Strength {
    pub(crate) fn tier(self) -> Option<Tier> {
        match self {
            Self::Tableless => None,
            Self::Small => Some(Tier::Small),
            Self::Large => Some(Tier::Large),
            Self::Huge => Some(Tier::Huge),
        }
    }
}

/// What guides the search of a tile board. The names are part of the checkpoint format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Guidance {
    #[serde(rename = "heuristic")]
    pub(crate) strength: Strength,
    /// Without it, the pair is the one that the first trial chooses.
    pub(crate) partitions: Option<Pair>,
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
    /// Otherwise, where an earlier run stopped.
    fn progress(&self) -> Option<(Guidance, Progress)>;
    /// From now on, the progress is that of this schedule.
    fn follow(&self, guidance: Guidance, schedule: Arc<Schedule>);
    fn finish(&self, report: &Report<Moves>);
}

/// The threads of other processes, numbered from 0.
pub(crate) trait Remote: Debug + Send + Sync {
    fn workers(&self) -> usize;

    /// Has a whole puzzle solved. `None` hands it back, as too hard for one thread.
    fn solve(
        &self,
        worker: usize,
        puzzle: &Puzzle,
        plan: Plan,
        monitor: &Monitor,
    ) -> Option<Report<Moves>>;

    /// Has every other process join a large breadth-first search, while `lead` takes this one's part.
    fn share(
        &self,
        puzzle: &Puzzle,
        plan: Plan,
        monitor: &Monitor,
        lead: &mut dyn FnMut(&dyn Team) -> Result<(), Failure>,
    ) -> Result<(), Failure>;

    /// Has some subtrees searched. `None` means that they were given up.
    fn assist(
        &self,
        worker: usize,
        board: (&TilePuzzle, Plan, Guidance),
        monitor: &Monitor,
        assignment: Assignment<TileMove>,
        give_up: &GiveUp,
    ) -> Result<Option<Findings<TileMove>>, StopReason>;
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Hooks<'a> {
    pub(crate) journal: Option<&'a dyn JournalEntry>,
    pub(crate) remote: Option<&'a dyn Remote>,
}
