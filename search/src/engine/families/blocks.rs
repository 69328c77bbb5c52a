//! Choosing the search for a block puzzle.

use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::tuned::external::environment::Communicator;
use slidewise_algorithms::tuned::external::search::{Mode, Verdict};
use slidewise_algorithms::{BidirectionalBfs, Heuristic, SearchResult, Solver, StopReason};
use slidewise_core::{BlockPuzzle, Moves};

use crate::engine::external::{Ending, ExternalMemory, LargeSearch, Role};
use crate::engine::job::Job;
use crate::puzzles::blocks::abstraction::Abstraction;
use crate::puzzles::blocks::encode::{Packing, in_block_space, with_heuristic};
use crate::puzzles::blocks::layout::{CellSet, Layout};
use crate::puzzles::blocks::neighbours::Guided;
use crate::puzzles::table::Basic;

/// A table with no more entries takes about as long as finding out that a search is large.
const CHEAP_TABLE: usize = 1 << 21;

pub(crate) fn solve(puzzle: &BlockPuzzle, job: &Job) -> SearchResult<Moves> {
    let packing = Packing::new(puzzle, job.plan.metric, true, job.monitor)?;
    in_block_space!(packing, |space, start| solve_in(space, start, job))
}

#[inline(never)]
fn solve_in<S: Guided>(space: &S, start: &S::State, job: &Job) -> SearchResult<Moves> {
    let (layout, heuristic) = (space.layout(), job.plan.basic_heuristic());
    let algorithm = match (job.plan.algorithm.chosen(), heuristic) {
        (Some(chosen), _) => chosen,
        (None, _) if layout.has_unreachable_target() => {
            job.monitor.record_strategy("unreachable target");
            return Ok(None);
        }
        (None, Basic::Zero) => Chosen::Bidirectional,
        (None, Basic::Best) if !is_roomy(layout) => Chosen::Bidirectional,
        (None, _) => Chosen::AStar,
    };
    let heuristic = if algorithm.profile().informed { heuristic } else { Basic::Zero };
    let is_auto = job.plan.algorithm.chosen().is_none();
    let is_called_in =
        job.external.is_some_and(|external| matches!(external.role, Role::Member(_)));
    if !is_auto || algorithm == Chosen::AStar && !is_called_in {
        let is_stopped = &|| job.monitor.check().is_err();
        match with_heuristic(space, start, heuristic, is_stopped, job.search(algorithm)) {
            // Layers can go on where A* has run out of memory.
            Err(StopReason::Memory)
                if is_auto && job.external.is_some_and(ExternalMemory::is_available) => {}
            result => return result,
        }
    }
    job.monitor.record_strategy(Chosen::Bidirectional.name());
    let large = LargeSearch { space, start, monitor: job.monitor, external: job.external };
    let abstraction =
        || Abstraction::new(layout).filter(|_| job.plan.basic_heuristic() == Basic::Best);
    let found = large
        .solve(&|| BidirectionalBfs::new().search(space, start, job.monitor), &|comm| {
            search_large(&large, abstraction(), comm)
        })?;
    let decode = |moves: Vec<_>| Moves::Blocks(space.steps(&layout.puzzle, &moves));
    Ok(found.map(|solution| solution.map(decode)))
}

/// Searches from both ends if the goals are few, and else with External A* if there is an abstraction.
fn search_large<S: Guided>(
    large: &LargeSearch<S>,
    abstraction: Option<Abstraction>,
    comm: &dyn Communicator,
) -> Ending<S> {
    let (&LargeSearch { space, start, monitor, .. }, goals) = (large, large.goals()?);
    let Some(abstraction) = abstraction.filter(|_| goals.is_none()) else {
        return large.blind(goals.as_deref(), u64::MAX, comm);
    };
    // A large table is built only after a search of about the same cost has not been enough.
    if abstraction.size() > CHEAP_TABLE {
        match large.blind(None, abstraction.size() as u64 / 2, comm)? {
            Verdict::GaveUp => {}
            verdict => return Ok(verdict),
        }
    }
    let heuristic = &monitor.time_tables(|| abstraction.solve(monitor))?;
    monitor.record_start_estimate(heuristic.estimate(space, start));
    large.search(&*space.guided(heuristic, &space.key(start)), Mode::Estimates, u64::MAX, comm)
}

/// Whether the pieces have so much room that most moves have nothing to do with the goal.
///
/// A heuristic then saves most of the work. On a crowded board it knows too little to make up for
/// the higher cost of a state in A*.
fn is_roomy(layout: &Layout) -> bool {
    let covered = CellSet::of(layout, layout.start.iter().copied());
    let shared = layout.shared_cells().into_iter();
    let (taken, empty): (Vec<_>, Vec<_>) = shared.partition(|&cell| covered.contains(cell));
    empty.len() > taken.len() && layout.places.len() > 64
}
