//! Exploring graph puzzles.

use slidewise_algorithms::storage::sorted::word::Storable;
use slidewise_algorithms::tuned::layered::flood;
use slidewise_algorithms::{Cost, Monitor, StopReason};
use slidewise_core::GraphPuzzle;

use super::smallest::Smallest;
use super::survey::{Census, survey};
use crate::engine::external::{ExternalMemory, LargeSearch};
use crate::puzzles::graph::encode::wide;
use crate::puzzles::graph::model::Model;
use crate::puzzles::graph::space::{GraphSpace, Narrow, Words};

/// Which positions to keep.
#[derive(Clone, Copy)]
pub(crate) enum Wanted<'a> {
    At(Cost),
    /// The positions that are farthest from the goal. Their search may use external memory.
    Farthest(&'a ExternalMemory<'a>),
}

/// Visits every position. The census has up to `most` of those that are wanted as its `hardest`, in
/// the order of their tiles.
pub(crate) fn reach(
    model: &Model,
    wanted: Wanted,
    most: usize,
    monitor: &Monitor,
) -> Result<Census, StopReason> {
    monitor.record_strategy("bfs");
    let puzzle = &model.puzzle;
    match GraphSpace::<Narrow>::new(model) {
        Some(space) => reach_in(&space, puzzle, wanted, most, monitor),
        None => reach_in(&wide(model), puzzle, wanted, most, monitor),
    }
}

fn reach_in<W: Words<Key: Storable>>(
    space: &GraphSpace<W>,
    puzzle: &GraphPuzzle,
    wanted: Wanted,
    most: usize,
    monitor: &Monitor,
) -> Result<Census, StopReason> {
    let start = &space.start;
    let mut first = Smallest::new(most, 2 * puzzle.tiles().len() + 128, monitor)?;
    let mut keep =
        |key: &W::Key| first.offer(|| space.position(&W::from_key(key)).tiles().to_vec());
    let (states, histogram) = match wanted {
        Wanted::Farthest(external) => {
            survey(&LargeSearch { space, start, monitor, external: Some(external) }, &mut keep)?
        }
        Wanted::At(distance) => {
            let all = flood::survey(space, start, monitor, &mut |depth, layer| {
                layer.iter().take_while(|_| depth == Some(distance)).try_for_each(&mut keep)
            })?;
            (all.states, all.histogram)
        }
    };
    let hardest = first.ascending().filter_map(|tiles| Some(puzzle.with_tiles(tiles)?.into()));
    Ok(Census { states, histogram, hardest: hardest.collect(), ..Census::default() })
}
