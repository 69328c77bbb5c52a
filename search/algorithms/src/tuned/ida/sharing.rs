//! What the engine, a checkpoint or another process needs of a running IDA*.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::schedule::{Findings, Progress, Schedule};
use crate::contracts::outcome::StopReason;
use crate::contracts::space::Cost;
use crate::contracts::stack::Root;

/// A callback that says whether some work is no longer needed.
pub type GiveUp<'a> = dyn Fn() -> bool + 'a;

/// A callback that sends an assignment to the remote worker with a given number, and waits for its
/// findings. `None` means that the worker gave up.
pub type Delegate<'a, M> =
    dyn Fn(usize, Assignment<M>, &GiveUp) -> Result<Option<Findings<M>>, StopReason> + Sync + 'a;

/// A hook that receives the bound of the next iteration and the sizes of the last two. It may stop
/// the search.
pub type BeforeIteration<'a> = dyn Fn(Cost, [u64; 2]) -> Result<(), StopReason> + Sync + 'a;

/// The hooks through which a search is checkpointed, and shared with other processes.
pub struct Sharing<'a, M> {
    /// Where an earlier run of the same search stopped.
    pub resume: Option<Progress>,
    /// This hook receives the schedule of each parallel iteration, from which a checkpoint reads
    /// its progress.
    pub record: Option<&'a (dyn Fn(Arc<Schedule>) + Sync)>,
    pub delegate: Option<&'a Delegate<'a, M>>,
    pub before_iteration: Option<&'a BeforeIteration<'a>>,
}

impl<M> Default for Sharing<'_, M> {
    fn default() -> Self {
        Self { resume: None, record: None, delegate: None, before_iteration: None }
    }
}

/// Subtrees in a form that another process can search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assignment<M> {
    pub bound: Cost,
    pub earlier_work: u64,
    pub roots: Vec<Root<M>>,
}
