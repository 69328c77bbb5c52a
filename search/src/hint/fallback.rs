//! The move of a hint whose optimal search was stopped. Following such moves never leads in circles.
//!
//! Tile boards and corner puzzles have a policy that depends on the position alone. On the others,
//! each hint gives the next move of one solution, whose rest gets shorter every time.

use slidewise_algorithms::{Cost, Limits, Monitor, Solution};
use slidewise_core::{Metric, Moves, Puzzle};

use super::followed;
use crate::engine::job::Job;
use crate::fast::offer::{WORK, at_once};
use crate::fast::{corner, exact, route};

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

/// Whether a position can be given a move only once a search has found a solution.
pub(super) fn needs_solution(puzzle: &Puzzle) -> bool {
    matches!(puzzle, Puzzle::Blocks(_) | Puzzle::Graph(_))
}

/// Advice that does not lead in circles, for a position that is not solved and has this `bound`.
/// `known` is the solution that hints have been following.
pub(super) fn advise(
    puzzle: &Puzzle,
    bound: Cost,
    known: Option<Solution<Moves>>,
    job: &Job,
) -> Advice {
    let metric = job.plan.metric;
    if known.is_some() || needs_solution(puzzle) {
        let fast = Job { plan: job.plan.as_fast(), ..*job };
        let search = || job.monitor.poll().and_then(|()| fast.solve(puzzle)).ok()?;
        let found = known.or_else(search).or_else(|| at_once(puzzle, bound, job));
        let kept = found.map(|found| followed::keep(puzzle, found, job));
        let advice = kept.map(|kept| Advice::following(&kept, metric)).unwrap_or_default();
        return Advice {
            is_proved: advice.is_proved || advice.upper_bound == Some(bound),
            ..advice
        };
    }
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
        _ => Advice::default(),
    }
}
