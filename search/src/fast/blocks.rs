//! Anytime search of a block puzzle. Each round runs an optimal search, a novelty beam, and a
//! neighbourhood search that shortens the best solution.

use slidewise_algorithms::{Cost, Guarantee, SearchResult, Solution, StopReason};
use slidewise_core::{BlockPuzzle, Moves, Puzzle};

use super::budget::Rounds;
use super::tries::Tries;
use super::{detour, novelty};
use crate::engine::families::blocks;
use crate::engine::job::Job;
use crate::puzzles::blocks::encode::{Packing, in_block_space};
use crate::puzzles::blocks::layout::BlockMove;
use crate::puzzles::blocks::space::BlockSpace;

/// The work of the first round, and without a time limit of the last, once there is a solution.
const ROUND_WORK: (u64, u64) = (1 << 27, 1 << 30);
/// The work of an expansion, for each piece.
const PIECE_WORK: u64 = 64;
/// Beyond this many states, a neighbourhood grows more slowly than the beams.
const NEARBY_STATES: usize = 1 << 18;
/// A beam is given up after this many layers.
const MAX_LAYERS: usize = 1000;

/// The cost of handling one position, counted in pieces.
pub(super) fn position_cost(puzzle: &BlockPuzzle) -> u64 {
    4 + puzzle.pieces().len() as u64
}

/// Shortens `known`, or a solution of its own. Until it has one, only a limit stops it.
pub(super) fn solve(
    puzzle: &BlockPuzzle,
    known: Option<Solution<Moves>>,
    most_work: u64,
    job: &Job,
) -> SearchResult<Moves> {
    let found = Packing::new(puzzle, job.plan.metric, false, job.monitor).and_then(|packing| {
        let known = known.as_ref().map(|known| &known.moves);
        in_block_space!(packing, |space, start| solve_in(space, start, known, most_work, job))
    });
    job.monitor.record_strategy("fast");
    found.or_else(|reason| known.map(Some).ok_or(reason))
}

#[inline(never)]
fn solve_in<S: BlockSpace>(
    space: &S,
    start: &S::State,
    known: Option<&Moves>,
    most_work: u64,
    job: &Job,
) -> SearchResult<Moves> {
    let (monitor, puzzle) = (job.monitor, &space.layout().puzzle);
    let mut best = known.map(|known| encode(space, known));
    let node_work = PIECE_WORK * position_cost(puzzle);
    let (last, mut lacks_memory) = (ROUND_WORK.1.min(most_work), false);
    let mut rounds = Rounds::new(ROUND_WORK.0, last, monitor);
    for number in 0.. {
        let work = match &best {
            Some(best) if best.len() <= monitor.lower_bound() as usize => None,
            Some(_) => rounds.next(),
            None => Some(rounds.next_unless_stopped()?),
        };
        let Some(work) = work else { break };
        let nodes = work / node_work;
        // The first optimal search settles all but hard puzzles. Later ones only raise the bound.
        let share = if number == 0 { nodes } else { nodes / 8 };
        let exact = Job::new(job.resources, job.plan.as_fast(), monitor);
        if let Ok(Some(settled)) = monitor.attempt(share, || blocks::solve(puzzle, &exact)) {
            return Ok(settled);
        }
        let tries = Tries::of_round(number, nodes, best.is_some() && work > last, monitor);
        match improve(space, start, &mut best, tries, job) {
            Err(reason) if best.is_none() => return Err(reason),
            Err(StopReason::Memory) if !std::mem::replace(&mut lacks_memory, true) => {}
            Err(_) => break,
            Ok(()) => {}
        }
    }
    let moves = best.expect("without a solution, the rounds end only by an error");
    let steps = Moves::Blocks(space.steps(puzzle, &moves));
    Ok(Some(Solution::new(steps, moves.len() as Cost, Guarantee::None)))
}

/// Runs the beams of a round, whose work is in expansions, and shortens the best solution.
#[inline(never)]
fn improve<S: BlockSpace>(
    space: &S,
    start: &S::State,
    best: &mut Option<Vec<BlockMove>>,
    tries: Tries,
    job: &Job,
) -> Result<(), StopReason> {
    // Bounds that are proved in a part of the space say nothing about the puzzle.
    let shorten = |moves: &[BlockMove], states| {
        let limits = job.monitor.remaining_limits().threads(job.monitor.threads());
        job.apart(&limits, |job| detour::near(space, start, (moves, states), job.monitor))
    };
    let (nodes, monitor) = (tries.work as usize, job.monitor);
    // A known solution tells how many layers to expect, and after how many a beam is of no use.
    let expected =
        best.as_ref().map_or(MAX_LAYERS, |best| (best.len() * 5 / 4).clamp(1, MAX_LAYERS));
    let layers = best.as_ref().map_or(MAX_LAYERS.max(nodes.isqrt()), |best| 2 * best.len());
    let width = (nodes / expected).max(1);
    // A narrow beam wanders, so shortening pays most in the first rounds.
    let nearby = (nodes / 4).min(NEARBY_STATES).max(nodes / 16);
    let (found, ended) = tries.run(monitor.lower_bound(), monitor, &|_, order| {
        let found = novelty::search(space, start, (width, layers), order, monitor)?;
        let found = found.map(|found| shorten(&found, nearby).unwrap_or(found));
        Ok(found.map(|found| (found.len() as Cost, found)))
    });
    let found = found.map(|(_, moves)| moves);
    *best = found.into_iter().chain(best.take()).min_by_key(Vec::len);
    ended?;
    // A shorter solution has other states around it.
    while let Some(before) = best {
        let (length, after) = (before.len(), shorten(before, nearby)?);
        if best.insert(after).len() == length {
            break;
        }
    }
    Ok(())
}

/// Converts legal moves of the plain puzzle to those of its space, and drops any that change
/// nothing.
fn encode<S: BlockSpace>(space: &S, moves: &Moves) -> Vec<BlockMove> {
    let layout = space.layout();
    let (mut position, mut places) = (Puzzle::from(layout.puzzle.clone()), layout.start.clone());
    let encode = |step: Moves| {
        position = position.replay(&step).expect("the moves are legal");
        let after = position.as_blocks().and_then(|blocks| layout.places_of(blocks));
        let after = after.expect("moves keep every piece on its places");
        let before = std::mem::replace(&mut places, after);
        let only_in = |one: &[_], other: &[_]| one.iter().copied().find(|p| !other.contains(p));
        Some(BlockMove { from: only_in(&before, &places)?, to: only_in(&places, &before)? })
    };
    moves.each(layout.metric).filter_map(encode).collect()
}
