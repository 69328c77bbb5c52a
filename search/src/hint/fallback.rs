//! The move of a hint whose optimal search was stopped. Following such moves never leads in circles.

use std::collections::VecDeque;
use std::sync::Mutex;

use slidewise_algorithms::contracts::memory::Evict;
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::{Cost, Limits, Monitor, Solution};
use slidewise_core::{Metric, Moves, Puzzle};

use crate::engine::job::Job;
use crate::fast::offer::{WORK, at_once};
use crate::fast::splice::slice;
use crate::fast::{corner, exact, route};

/// The puzzles whose hinted solution an engine remembers.
const REMEMBERED: usize = 8;

/// A move for a position whose optimal search was stopped.
#[derive(Default)]
pub(super) struct Advice {
    pub(super) next_move: Option<Moves>,
    pub(super) is_proved: bool,
    pub(super) upper_bound: Option<Cost>,
}

impl Advice {
    fn following(solution: &Solution<Moves>, metric: Metric) -> Self {
        let next_move = solution.moves.each(metric).next();
        Self { next_move, is_proved: solution.is_optimal(), upper_bound: Some(solution.length) }
    }
}

/// Advice that does not lead in circles, for a position that is not solved and has this `bound`.
pub(super) fn advise(puzzle: &Puzzle, bound: Cost, job: &Job) -> Advice {
    let metric = job.plan.metric;
    // Mixing the moves of two policies could lead in circles, so the offer can only confirm one.
    let offered = |next_move: Option<Moves>| {
        let found = at_once(puzzle, bound, job).map(|found| Advice::following(&found, metric));
        let found = found.unwrap_or_default();
        Advice { is_proved: found.is_proved && found.next_move == next_move, next_move, ..found }
    };
    match puzzle {
        Puzzle::Tiles(tiles) if tiles.is_solvable() => {
            // This search only gets easier along its own solution, so once it succeeds it always
            // will. No clock may cut it short.
            let limits = Limits::new().memory(job.monitor.limits().memory_bytes());
            let nodes = exact::expansions(tiles, metric, WORK);
            if let Some(shortest) = exact::tableless(tiles, limits.nodes(nodes), job).solution() {
                return Advice::following(shortest, metric);
            }
            // The rollouts need no memory limit: they hold only a few copies of the board.
            let next_move = route::next_move(tiles, metric, &Monitor::new(&Limits::new())).ok();
            offered(next_move)
        }
        Puzzle::Corner(corner) if corner.is_solvable() => {
            offered(Some(Moves::Corner(vec![corner::next_step(corner)])))
        }
        Puzzle::Blocks(_) | Puzzle::Graph(_) => {
            advise_from_memory(puzzle, bound, job).unwrap_or_default()
        }
        _ => Advice::default(),
    }
}

/// For each position that a hint led to lately, the rest of the solution that the hint began.
#[derive(Default)]
struct HintedSolutions(Mutex<VecDeque<(Puzzle, Metric, Solution<Moves>)>>);

impl Evict for HintedSolutions {
    /// The solutions are never evicted: they are small, and the promise to reach the goal needs
    /// them.
    fn evict(&self) {}
}

fn advise_from_memory(puzzle: &Puzzle, bound: Cost, job: &Job) -> Option<Advice> {
    let (hinted, metric) = (job.resources.cache::<HintedSolutions>(), job.plan.metric);
    let known = lock(&hinted.0).iter().find(|game| (&game.0, game.1) == (puzzle, metric)).cloned();
    let solution = known.map(|game| game.2).or_else(|| at_once(puzzle, bound, job))?;
    let advice = Advice::following(&solution, metric);
    let first = advice.next_move.as_ref()?;
    let rest =
        slice(&solution.moves, first.count(Metric::Step)..solution.moves.count(Metric::Step));
    let rest = Solution::new(rest, solution.length - 1, solution.guarantee);
    let mut hinted = lock(&hinted.0);
    hinted.retain(|game| (&game.0, game.1) != (puzzle, metric));
    hinted.truncate(2 * REMEMBERED - 2);
    hinted.push_front((puzzle.clone(), metric, solution.clone()));
    hinted.push_front((puzzle.replay(first).ok()?, metric, rest));
    Some(advice)
}
