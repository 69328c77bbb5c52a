//! What can still be said at once when an optimal search has been stopped.
//!
//! The search's time and nodes are used up by then, so this does a small, fixed amount of work.

use std::collections::VecDeque;
use std::sync::Mutex;

use slidewise_core::{GraphPuzzle, Metric, Moves, Puzzle, PuzzleView};

use super::blocks::position_cost;
use super::splice::slice;
use super::{anytime, corner, exact, route};
use crate::engine::job::Job;
use slidewise_algorithms::contracts::limits::Limits;
use slidewise_algorithms::contracts::memory::Evict;
use slidewise_algorithms::contracts::monitor::Monitor;
use slidewise_algorithms::contracts::outcome::Solution;
use slidewise_algorithms::contracts::space::Cost;
use slidewise_algorithms::platform::threads::lock;

/// The work of the last round, and of an optimal search for a hint.
const WORK: u64 = 12 << 20;
/// The expansions for a block puzzle, times its pieces.
const PIECE_NODES: u64 = 4 << 20;
/// The successors, times what one costs. On an open board one expansion can have a million.
const SUCCESSOR_WORK: u64 = 128 << 20;
/// The solution of a board with more cells times rows and columns takes too long to write down.
const MAX_STEPS: usize = 1 << 24;
/// The puzzles whose hinted solution an engine remembers.
const GAMES: usize = 8;

/// The best solution that is no longer than `known`, if one can be had at once.
pub(crate) fn at_once(
    puzzle: &Puzzle,
    known: Option<Solution<Moves>>,
    lower_bound: Cost,
    job: &Job,
) -> Option<Solution<Moves>> {
    let size = puzzle.size();
    let is_quick = size.area().saturating_mul(size.rows() + size.cols()) <= MAX_STEPS;
    let limits = match puzzle.view() {
        PuzzleView::Tiles(tiles) if is_quick && tiles.is_solvable() => limits(job),
        PuzzleView::Corner(corner) if is_quick && corner.is_solvable() => limits(job),
        PuzzleView::Blocks(blocks) => {
            let cost = position_cost(blocks);
            limits(job).nodes(PIECE_NODES / cost).generated(SUCCESSOR_WORK / cost)
        }
        PuzzleView::Graph(graph) => limits(job).generated(SUCCESSOR_WORK / matching_cost(graph)),
        _ => return None,
    };
    let monitor = &job.resources.monitor(&limits);
    monitor.prove_at_least(lower_bound);
    let job = Job::new(job.resources, job.plan.as_fast(), monitor);
    let found = anytime::solve(puzzle, known, WORK, &job).ok()??;
    monitor.report(Ok(Some(job.plan.replayed(puzzle, found)))).solution().cloned()
}

/// The pairs of like tiles, and the cells: what the heuristic looks at for one position.
fn matching_cost(puzzle: &GraphPuzzle) -> u64 {
    let copies = |tile| puzzle.tiles().iter().filter(|&&other| other == tile).count();
    let pairs: usize = puzzle.tiles().iter().filter(|&&tile| tile != 0).map(|&t| copies(t)).sum();
    (pairs + puzzle.tiles().len()) as u64
}

fn limits(job: &Job) -> Limits {
    Limits::new().threads(1).memory(job.monitor.limits().memory_bytes())
}

/// A move for a position whose optimal search was stopped.
#[derive(Default)]
pub(crate) struct Advice {
    pub(crate) next_move: Option<Moves>,
    pub(crate) is_proved: bool,
    pub(crate) upper_bound: Option<Cost>,
}

impl Advice {
    fn following(solution: &Solution<Moves>, metric: Metric) -> Self {
        let next_move = solution.moves.split(metric).into_iter().next();
        Self { next_move, is_proved: solution.is_optimal(), upper_bound: Some(solution.length) }
    }
}

/// Advice that does not lead in circles, for a position that is not solved.
pub(crate) fn advise(puzzle: &Puzzle, job: &Job) -> Advice {
    let metric = job.plan.metric;
    let upper_bound = || at_once(puzzle, None, 0, job).map(|solution| solution.length);
    match puzzle.view() {
        PuzzleView::Tiles(tiles) if tiles.is_solvable() => {
            // This search only gets easier along its own solution, so it keeps the lead once it has it.
            let nodes = exact::expansions(tiles, metric, WORK);
            if let Some(shortest) =
                exact::tableless(tiles, limits(job).nodes(nodes), job).solution()
            {
                return Advice::following(shortest, metric);
            }
            // It holds a few copies of the board, which is in memory already.
            let next_move = route::next_move(tiles, metric, &Monitor::new(&Limits::new())).ok();
            Advice { next_move, is_proved: false, upper_bound: upper_bound() }
        }
        PuzzleView::Corner(corner) if corner.is_solvable() => {
            let next_move = Some(Moves::Corner(vec![corner::next_step(corner)]));
            Advice { next_move, is_proved: false, upper_bound: upper_bound() }
        }
        PuzzleView::Blocks(_) | PuzzleView::Graph(_) => {
            advise_from_memory(puzzle, job).unwrap_or_default()
        }
        _ => Advice::default(),
    }
}

/// For each position that a hint led to lately, the rest of the solution that the hint began.
#[derive(Default)]
struct Games(Mutex<VecDeque<(Puzzle, Metric, Solution<Moves>)>>);

impl Evict for Games {
    /// They are small, and the promise to reach the goal depends on them.
    fn evict(&self) {}
}

fn advise_from_memory(puzzle: &Puzzle, job: &Job) -> Option<Advice> {
    let (games, metric) = (job.resources.cache::<Games>(), job.plan.metric);
    let known = lock(&games.0).iter().find(|game| (&game.0, game.1) == (puzzle, metric)).cloned();
    let solution = known.map(|game| game.2).or_else(|| at_once(puzzle, None, 0, job))?;
    let advice = Advice::following(&solution, metric);
    let first = advice.next_move.as_ref()?;
    let rest =
        slice(&solution.moves, first.count(Metric::Step)..solution.moves.count(Metric::Step));
    let rest = Solution::new(rest, solution.length - 1, solution.guarantee);
    let mut games = lock(&games.0);
    games.retain(|game| (&game.0, game.1) != (puzzle, metric));
    games.truncate(2 * GAMES - 2);
    games.push_front((puzzle.clone(), metric, solution.clone()));
    games.push_front((puzzle.replay(first).ok()?, metric, rest));
    Some(advice)
}
