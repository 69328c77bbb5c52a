//! The solutions that hints are following, in the engine and in its store.
//!
//! Each line of the list is one game: the position of its last hint and the one that the hint leads
//! to, each with the rest of the solution. Moves are replayed before they are believed.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use slidewise_algorithms::contracts::memory::Evict;
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::{Guarantee, Solution};
use slidewise_core::{Metric, MoveStyle, Moves, Puzzle};

use crate::engine::job::Job;
use crate::fast::splice::{after, is_twin, renamed, slice, unproved};

/// The name of the list in the store.
const NAME: &str = "hints";
/// The list drops its oldest games to keep within these.
const MAX_GAMES: usize = 64;
const MAX_BYTES: usize = 4 << 20;

#[derive(Default)]
struct List(Mutex<String>);

impl Evict for List {
    /// The list is never evicted: it is small, and the promise to reach the goal needs it.
    fn evict(&self) {}
}

/// A position, and the steps from there to the goal.
#[derive(Serialize, Deserialize)]
struct Way {
    puzzle: Puzzle,
    moves: String,
    optimal: bool,
}

/// What begins the lines that could be about a position, so that no others need be parsed.
fn heading(puzzle: &Puzzle, metric: Metric) -> String {
    format!("{metric} {}x{} ", puzzle.size().rows(), puzzle.size().cols())
}

/// The solution that a line has for a position.
fn solution_in(line: &str, puzzle: &Puzzle, metric: Metric) -> Option<Solution<Moves>> {
    let ways: Vec<Way> = serde_json::from_str(line.strip_prefix(&heading(puzzle, metric))?).ok()?;
    let way = ways.into_iter().find(|way| is_twin(&way.puzzle, puzzle))?;
    let moves = way.puzzle.read_moves(&way.moves, MoveStyle::Blank).ok()?;
    let mut found = unproved(renamed(&moves, &way.puzzle, puzzle), metric);
    if way.optimal && way.puzzle == *puzzle {
        found.guarantee = Guarantee::Optimal;
    }
    puzzle.replay(&found.moves).is_ok_and(|end| end.is_solved()).then_some(found)
}

/// The shortest of the solutions that are being followed through a position.
pub(super) fn recall(puzzle: &Puzzle, job: &Job) -> Option<Solution<Moves>> {
    let (list, stored) =
        (job.resources.cache::<List>(), job.resources.tiles.cache.load_text(NAME, MAX_BYTES));
    let held = lock(&list.0);
    let lines = held.lines().chain(stored.lines());
    let found = lines.filter_map(|line| solution_in(line, puzzle, job.plan.metric));
    found.min_by_key(|solution| solution.length)
}

/// Keeps a solution for the next hint, and returns it without any loop back to this position.
pub(super) fn keep(puzzle: &Puzzle, found: Solution<Moves>, job: &Job) -> Solution<Moves> {
    let (metric, all) = (job.plan.metric, found.moves.count(Metric::Step));
    let (mut position, mut made, mut start) = (puzzle.clone(), 0, 0);
    for moves in found.moves.each(metric) {
        (position, made) = (after(&position, &moves), made + moves.count(Metric::Step));
        start = if position == *puzzle { made } else { start };
    }
    let moves = slice(&found.moves, start..all);
    let first = moves.each(metric).next().expect("the position is not solved");
    let rest = slice(&found.moves, start + first.count(Metric::Step)..all);
    let ways = [(puzzle.clone(), &moves), (after(puzzle, &first), &rest)].map(|(puzzle, moves)| {
        let moves = puzzle.write_moves(moves, Metric::Step, MoveStyle::Blank);
        Way { puzzle, moves, optimal: found.is_optimal() }
    });
    let line = format!("{}{}\n", heading(puzzle, metric), serde_json::json!(ways));
    let update = |old: &str| {
        let others = old.split_inclusive('\n').filter(|l| solution_in(l, puzzle, metric).is_none());
        others.take(MAX_GAMES - 1).fold(line.clone(), |new, other| {
            if new.len() + other.len() <= MAX_BYTES { new + other } else { new }
        })
    };
    let list = job.resources.cache::<List>();
    let mut held = lock(&list.0);
    *held = update(&held);
    if let Err(error) = job.resources.tiles.cache.update_text(NAME, MAX_BYTES, update) {
        let risk = "so the hints of separate runs may lead in circles";
        job.monitor.note(format!("the solution cannot be saved, {risk}: {error}"));
    }
    let length = moves.count(metric) as u32;
    Solution::new(moves, length, found.guarantee)
}
