//! Finding the stretches of a solution that fewer moves would cover, by re-solving sliding windows.

use std::collections::BTreeMap;

use slidewise_algorithms::{Cost, Limits, Monitor, Reservation, StopReason};
use slidewise_core::{Goal, Metric, Moves, Puzzle, TilePuzzle};

use crate::engine::job::Job;
use crate::engine::resources::position_bytes;
use crate::fast::splice::{after, append, renamed, slice};
use crate::fast::{detour, exact};
use crate::puzzles::blocks::encode::{Packing, in_block_space};
use crate::puzzles::blocks::space::BlockSpace;
use crate::puzzles::corner::encode::unpacked;
use crate::puzzles::graph::encode::wide;
use crate::puzzles::graph::model::Model;

/// The lengths of the windows that are searched. Each begins a quarter of its length after the last.
const WINDOWS: [usize; 5] = [4, 8, 16, 28, 44];
/// The work of one window's search, and without a time limit that of all.
const WINDOW_WORK: u64 = 1 << 25;
const ALL_WORK: u64 = 1 << 30;
/// The work of setting up a search, for each cell, and of an expansion on a board that is not tiles.
const CELL_WORK: u64 = 200;
const EXPANSION_WORK: u64 = 1000;
/// What a stretch takes beside its position, with as much again for showing it.
const STRETCH_BYTES: usize = 2048;

/// Moves of a solution, and fewer that lead from the same position to the same position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// How many moves of the solution come before it.
    pub start: usize,
    /// The position after those.
    pub position: Puzzle,
    /// The moves that were made.
    pub made: Moves,
    /// Their number.
    pub length: Cost,
    /// A shortest way to the position after them. Like pieces, and tiles that the goal leaves
    /// out, may end in each other's places.
    pub shortest: Moves,
    /// Its number of moves.
    pub fewest: Cost,
}

/// A solution, cut into its moves.
struct Played<'a> {
    puzzle: &'a Puzzle,
    moves: &'a Moves,
    /// The steps before each move, and then all of them.
    offsets: Vec<usize>,
}

impl Played<'_> {
    fn moves(&self, start: usize, end: usize) -> Moves {
        slice(self.moves, self.offsets[start]..self.offsets[end])
    }
}

/// The stretches that lose most moves between them, and the solution with each replaced.
/// It takes at most half of a time limit, and half of the memory.
pub(super) fn find(
    puzzle: &Puzzle,
    moves: &Moves,
    job: &Job,
    memory: &mut Reservation,
) -> Result<(Vec<Stretch>, Moves), StopReason> {
    let (metric, count) = (job.plan.metric, moves.count(job.plan.metric));
    let _offsets = job.monitor.reserve((count + 1) * size_of::<usize>())?;
    let mut offsets = Vec::with_capacity(count + 1);
    offsets.push(0);
    moves.each(metric).for_each(|one| {
        offsets.push(offsets[offsets.len() - 1] + one.count(Metric::Step));
    });
    let played = Played { puzzle, moves, offsets };
    let shortcuts = best_of(shortcuts(&played, job, memory), metric);

    let (mut stretches, mut spliced) = (Vec::<Stretch>::new(), slice(moves, 0..0));
    let (mut position, mut twin, mut done) = (puzzle.clone(), puzzle.clone(), 0);
    let mut play = |made: &Moves, instead: &Moves, position: &mut Puzzle| {
        let instead = renamed(instead, position, &twin);
        (*position, twin) = (after(position, made), after(&twin, &instead));
        append(&mut spliced, &instead);
    };
    for ((end, start), shortest) in shortcuts {
        let (before, made) = (played.moves(done, start), played.moves(start, end));
        play(&before, &before, &mut position);
        let from = position.clone();
        play(&made, &shortest, &mut position);
        let (length, fewest) = ((end - start) as Cost, shortest.count(metric) as Cost);
        match stretches.last_mut() {
            // Loops that follow each other are one loop.
            Some(last) if start == done && (last.fewest, fewest) == (0, 0) => {
                append(&mut last.made, &made);
                last.length += length;
            }
            _ => stretches.push(Stretch { start, position: from, made, length, shortest, fewest }),
        }
        done = end;
    }
    let rest = played.moves(done, played.offsets.len() - 1);
    play(&rest, &rest, &mut position);
    Ok((stretches, spliced))
}

/// For the end and start of some stretches, a shortest way that has fewer moves.
type Shortcuts = BTreeMap<(usize, usize), Moves>;

/// Searches ever longer windows, until most are out of reach or the work or the memory is used up.
fn shortcuts(played: &Played, job: &Job, memory: &mut Reservation) -> Shortcuts {
    let (monitor, metric, count) = (job.monitor, job.plan.metric, played.offsets.len() - 1);
    let (mut found, mut work) = (Shortcuts::new(), 0);
    let each = STRETCH_BYTES + position_bytes(played.puzzle);
    let most = (monitor.free_memory() / 2 / each as u64) as usize;
    let is_over = |work| match monitor.limits().time {
        Some(limit) => monitor.elapsed() > limit / 2,
        None => work > ALL_WORK,
    };
    for window in WINDOWS {
        let (mut position, mut failures) = (played.puzzle.clone(), 0);
        for (tried, start) in (0..count).step_by(window / 4).enumerate() {
            if is_over(work) || monitor.poll().is_err() || failures > 3 + tried / 2 {
                return found;
            }
            let end = count.min(start + window);
            let made = played.moves(start, end);
            let reached = after(&position, &made);
            let (shortest, spent) = shortest_between(&position, &reached, job);
            work += spent + CELL_WORK * position.size().area() as u64;
            failures += usize::from(shortest.is_none());
            if let Some(shortest) = shortest.filter(|moves| moves.count(metric) < end - start) {
                // Moves that both ways begin or end with are no part of the loss.
                let (made, mut way) = (made.split(metric), shortest.split(metric));
                let head = made.iter().zip(&way).take_while(|(one, other)| one == other).count();
                let tails = made.iter().rev().zip(way[head..].iter().rev());
                let same_end = after(&position, &shortest) == reached;
                let tail = tails.take_while(|(one, other)| same_end && one == other).count();
                let mut shortest = slice(&shortest, 0..0);
                way.truncate(way.len() - tail);
                way[head..].iter().for_each(|one| append(&mut shortest, one));
                if found.len() >= most || memory.resize(memory.bytes() + each).is_err() {
                    return found;
                }
                found.insert((end - tail, start + head), shortest);
            }
            if end == count {
                break;
            }
            position = after(&position, &played.moves(start, start + window / 4));
        }
        if window >= count {
            break;
        }
    }
    found
}

/// Picks the disjoint shortcuts that save most, and of those the ones that cover least, by weighted
/// interval scheduling.
fn best_of(mut shortcuts: Shortcuts, metric: Metric) -> Shortcuts {
    // For the end of a stretch: the best saving and the least cover up to there, and the last start.
    let mut best = BTreeMap::from([(0, ((0, 0_isize), 0))]);
    let up_to = |best: &BTreeMap<usize, ((usize, isize), usize)>, end: usize| {
        best.range(..=end).next_back().map(|(&end, &entry)| (end, entry)).expect("0 is there")
    };
    for (&(end, start), shortest) in &shortcuts {
        let (_, ((saved, uncovered), _)) = up_to(&best, start);
        let worth =
            (saved + end - start - shortest.count(metric), uncovered - (end - start) as isize);
        if worth > up_to(&best, end).1.0 {
            best.insert(end, (worth, start));
        }
    }
    let (mut chosen, mut limit) = (Shortcuts::new(), usize::MAX);
    while let (end @ 1.., (_, start)) = up_to(&best, limit) {
        chosen.extend(shortcuts.remove_entry(&(end, start)));
        limit = start;
    }
    chosen
}

/// A shortest way between two positions if it is within reach, and the work that it took.
fn shortest_between(from: &Puzzle, to: &Puzzle, job: &Job) -> (Option<Moves>, u64) {
    let metric = job.plan.metric;
    let limits = |nodes: u64| -> Limits {
        let limits = job.monitor.remaining_limits();
        let nodes = nodes.min(limits.nodes.unwrap_or(u64::MAX));
        limits.nodes(nodes)
    };
    if let (Puzzle::Tiles(from), Puzzle::Tiles(to)) = (from, to) {
        let part = TilePuzzle::new(from.board().clone(), &Goal::Board(to.board().clone()));
        let part = part.expect("the boards have one size");
        let nodes = exact::expansions(&part, metric, WINDOW_WORK).max(WINDOWS[0] as u64);
        let report = exact::tableless(&part, limits(nodes), job);
        let shortest = report.solution().map(|solution| solution.moves.clone());
        return (shortest, report.stats.expanded * (WINDOW_WORK / nodes));
    }
    job.apart(&limits(WINDOW_WORK / EXPANSION_WORK), |&Job { monitor, .. }| {
        (between(from, to, metric, monitor).ok(), monitor.expanded() * EXPANSION_WORK)
    })
}

/// A shortest way between two positions that are not of tiles, by bidirectional search.
fn between(
    from: &Puzzle,
    to: &Puzzle,
    metric: Metric,
    monitor: &Monitor,
) -> Result<Moves, StopReason> {
    Ok(match (from, to) {
        (Puzzle::Blocks(from), Puzzle::Blocks(to)) => {
            let packing = Packing::new(from, metric, false, monitor)?;
            in_block_space!(packing, |space, start| {
                let end = space.state_of(to).expect("moves lead to a position of the same puzzle");
                let moves = detour::between(space, [start, &end], monitor)?;
                Moves::Blocks(BlockSpace::steps(space, from, &moves))
            })
        }
        (Puzzle::Corner(from), Puzzle::Corner(to)) => {
            let ((space, start), (_, end)) = (unpacked(from, metric), unpacked(to, metric));
            Moves::Corner(space.steps(&start, &detour::between(&space, [&start, &end], monitor)?))
        }
        (Puzzle::Graph(from), Puzzle::Graph(to)) => {
            let models = [from, to].map(|position| Model::new(position, metric));
            let [space, end] = models.each_ref().map(wide);
            space.plain_moves(&detour::between(&space, [&space.start, &end.start], monitor)?)
        }
        _ => unreachable!("moves keep a puzzle in its family"),
    })
}
