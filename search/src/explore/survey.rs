//! Counting the states of any space: in a hash table, or else in compressed layers, which may lie
//! on disk.

use slidewise_algorithms::shared::problem::Searchable;
use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::storage::sorted::word::Storable;
use slidewise_algorithms::tuned::external::environment::SingleProcess;
use slidewise_algorithms::tuned::external::graph::{SpaceGraph, WordOf};
use slidewise_algorithms::tuned::external::survey::{self as external, Root};
use slidewise_algorithms::tuned::layered::flood::{self, Survey};
use slidewise_algorithms::{NoHeuristic, Stats, StopReason};
use slidewise_core::Puzzle;

use crate::engine::external::{ExternalMemory, LargeSearch};

/// The answer of [`Engine::explore`](crate::Engine::explore).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Census {
    /// The positions that the puzzle can reach, its own included. Like pieces are anonymous, and
    /// mirror images count apart.
    pub states: u64,
    /// How many of them lie at each distance from the goal. Empty if the puzzle is unsolvable.
    pub histogram: Vec<u64>,
    /// The first positions at the greatest distance, in a fixed order.
    pub hardest: Vec<Puzzle>,
    /// The work done.
    pub stats: Stats,
}

/// The number of states, and how many lie at each distance from the goal.
pub(crate) type Counts = (u64, Vec<u64>);

/// A callback that receives each state at the greatest distance from the goal.
pub(crate) type OnFarthest<'a, K> = dyn FnMut(&K) -> Result<(), StopReason> + 'a;

pub(crate) fn survey<S: Searchable>(
    large: &LargeSearch<S>,
    on_farthest: &mut OnFarthest<S::Key>,
) -> Result<Counts, StopReason> {
    let &LargeSearch { space, start, monitor, .. } = large;
    let plain = || {
        monitor.record_strategy("bfs");
        flood::survey(space, start, monitor, &mut |_, _| Ok(()))
    };
    // The table is faster, but only layers on disk can be resumed.
    let is_external = large.external.is_some_and(ExternalMemory::is_available);
    let hashed = match is_external {
        true => large.if_small(plain)?,
        false => match plain() {
            Err(StopReason::Memory) => None,
            other => Some(other?),
        },
    };
    let Survey { states, histogram, farthest } = match hashed {
        Some(survey) => survey,
        None => match in_layers(large, Root::Start, on_farthest) {
            Err(Failure::TooWide) if is_external => large.too_wide(plain())?,
            Err(Failure::TooWide) => return Err(StopReason::Memory),
            counts => return counts.map_err(|failure| large.stop(failure)),
        },
    };
    farthest.iter().try_for_each(on_farthest).map(|()| (states, histogram))
}

/// Counts the states by external-memory search. `root` says whether the start of `large` is the
/// goal.
pub(crate) fn in_layers<S: Searchable>(
    large: &LargeSearch<S>,
    root: fn(WordOf<S>) -> Root<WordOf<S>>,
    on_farthest: &mut OnFarthest<S::Key>,
) -> Result<Counts, Failure> {
    let (space, model) = (large.space, &large.space.key(large.start));
    let (graph, start) = (SpaceGraph { space, heuristic: &NoHeuristic, model }, model.to_word());
    let start = start.ok_or(Failure::TooWide)?;
    let widths = large.in_store("complete bfs", (start, 0), &SingleProcess, |env| {
        external::survey(&graph, root(start), env, &mut |words| {
            Ok(words.iter().try_for_each(|&word| on_farthest(&model.with_word(word)))?)
        })
    })?;
    Ok((widths.states(), widths.from_goals))
}
