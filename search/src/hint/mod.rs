//! The best next move, and the distance after every other.

mod fallback;
mod followed;

use slidewise_algorithms::{Algorithm, Cost, Outcome, Report, Solution, Stats, StopReason};
use slidewise_core::{CornerStep, Metric, Moves, Puzzle};

use self::fallback::{advise, needs_solution};
use crate::distances::cache::DistanceCache;
use crate::distances::choices::legal_moves;
use crate::distances::map::Distance;
use crate::distances::oracle::Oracle;
use crate::engine::Engine;
use crate::engine::options::Options;
use crate::fast::splice::after;
use crate::puzzles::error::RequestError;
use crate::puzzles::table::HeuristicKind;

/// One legal move, and where it leaves the puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The steps of the move.
    pub moves: Moves,
    /// The distance after it.
    pub distance: Distance,
}

/// The answer of [`Engine::hint`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The distance of the position itself.
    pub distance: Distance,
    /// The move to play. Playing it every time reaches the goal, if the hints come from one engine
    /// or from engines that share a [store](Engine::with_store). There is none if the position is
    /// solved or unsolvable, or if the limits came before any solution was found.
    pub next_move: Option<Moves>,
    /// Whether `next_move` is proved to begin a shortest solution.
    pub is_proved: bool,
    /// The length of the shortest solution that was found.
    pub upper_bound: Option<Cost>,
    /// Every legal move, as its `moves` and the `distance` after it. The order depends only on the
    /// position and the metric. If they are too many for the limits, the list is cut short.
    pub choices: Vec<Choice>,
    /// Why some distances are only lower bounds, if any are.
    pub stopped: Option<StopReason>,
    /// The work done, in all the searches together.
    pub stats: Stats,
}

impl Hint {
    fn new(distance: Distance, choices: Vec<Choice>, stopped: Option<StopReason>) -> Self {
        let upper_bound = distance.exact();
        let (next_move, is_proved, stats) = Default::default();
        let hint = Self { distance, next_move, is_proved, upper_bound, choices, stopped, stats };
        let next_move = hint.best().map(|best| best.moves.clone());
        Self { is_proved: next_move.is_some(), next_move, ..hint }
    }

    /// The first choice that is proved to begin a shortest solution. There is none if the position
    /// is solved or unsolvable, or if the search stopped before it found a solution.
    pub fn best(&self) -> Option<&Choice> {
        self.optimal().next()
    }

    /// Every such choice. Unless the search was stopped, no other begins a shortest solution.
    pub fn optimal(&self) -> impl Iterator<Item = &Choice> {
        let nearer = self.distance.exact().and_then(|moves| moves.checked_sub(1));
        self.choices.iter().filter(move |c| nearer.is_some() && c.distance.exact() == nearer)
    }
}

impl Engine {
    /// Finds the exact distance of a position, and the distance after each legal move.
    ///
    /// The limits cover the whole call. The engine keeps what it builds, so a game can ask again
    /// after every move, from any thread: for tiles that is the pattern databases, and for a block
    /// puzzle of up to a million positions the distance of each of them.
    ///
    /// ```
    /// use slidewise_core::{Direction, Moves, Puzzle};
    /// use slidewise_search::{Distance, Engine, Options};
    ///
    /// let puzzle: Puzzle = "1 2 3/4 0 5/7 8 6".parse()?;
    /// let hint = Engine::new().hint(&puzzle, &Options::new())?;
    /// assert_eq!(hint.distance, Distance::Exact(2));
    /// assert_eq!(hint.best().unwrap().moves, Moves::Tiles(vec![Direction::Right]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, puzzle: &Puzzle, options: &Options) -> Result<Hint, RequestError> {
        let mut oracle = Oracle::new(self, "a hint", puzzle, options)?;
        let (mut hint, known) = match look_up(puzzle, &oracle) {
            Some(hint) => (hint, None),
            None => search(puzzle, &mut oracle),
        };
        if puzzle.is_solved() {
            hint.upper_bound = Some(0);
        } else if (hint.next_move.is_none() || known.is_some())
            && let Distance::AtLeast(bound) | Distance::Exact(bound) = hint.distance
        {
            let _listed =
                oracle.monitor.reserve(hint.choices.iter().map(|c| choice_bytes(&c.moves)).sum());
            let advice = advise(puzzle, bound, known, &oracle.job());
            (hint.next_move, hint.is_proved) = (advice.next_move, advice.is_proved);
            hint.upper_bound = hint.upper_bound.or(advice.upper_bound);
        }
        Ok(Hint { stats: oracle.stats(), ..hint })
    }
}

/// The legal moves, each at the given distance, and the limit that cut the list short, if any.
fn list_choices(
    puzzle: &Puzzle,
    distance: Distance,
    oracle: &Oracle,
) -> (Vec<Choice>, Option<StopReason>) {
    /// So many moves are listed whatever the limits.
    const ALWAYS: usize = 256;
    let (monitor, mut choices) = (&oracle.monitor, Vec::new());
    let mut memory = monitor.reserve(0);
    let listed = legal_moves(puzzle, oracle.metric(), &mut |moves| {
        if choices.len() >= ALWAYS {
            monitor.check()?;
            let memory = memory.as_mut().map_err(|reason| *reason)?;
            memory.resize(memory.bytes() + 2 * choice_bytes(&moves))?;
        }
        choices.push(Choice { moves, distance });
        Ok(())
    });
    (choices, listed.err())
}

/// What a choice takes in a list that grows. As much again is left for showing the list.
fn choice_bytes(moves: &Moves) -> usize {
    3 * size_of::<Choice>() + moves.count(Metric::Step) * size_of::<CornerStep>()
}

/// Reads the distances from a map of the whole puzzle, unless none can be had or a particular
/// search was asked for.
fn look_up(puzzle: &Puzzle, oracle: &Oracle) -> Option<Hint> {
    let Puzzle::Blocks(blocks) = puzzle else { return None };
    if (oracle.plan.algorithm, oracle.plan.heuristic) != (Algorithm::Auto, HeuristicKind::Auto) {
        return None;
    }
    let map = oracle.resources.cache::<DistanceCache>().small_map(blocks, &oracle.job())?;
    oracle.monitor.record_strategy("distance map");
    let distance = |position: &Puzzle| match position {
        Puzzle::Blocks(position) => map.distance(position),
        _ => None,
    };
    let here = distance(puzzle)?;
    let (mut choices, stopped) = list_choices(puzzle, here, oracle);
    for choice in &mut choices {
        choice.distance = distance(&after(puzzle, &choice.moves))?;
    }
    Some(Hint::new(here, choices, stopped))
}

/// Solves the position, and then each of its neighbours that the solution says nothing about.
/// It also returns the solution that hints are to follow, if there is one.
fn search(puzzle: &Puzzle, oracle: &mut Oracle) -> (Hint, Option<Solution<Moves>>) {
    let known = followed::recall(puzzle, &oracle.job());
    // Half of the limits may have to go into finding any solution at all.
    let report =
        oracle.solve_part(puzzle, if known.is_none() && needs_solution(puzzle) { 2 } else { 1 });
    let (distance, mut stopped) = rate(&report, 0);
    // Every move can be undone, so none gains more than one or changes what is solvable.
    let floor = report.lower_bound.saturating_sub(1);
    let unrated =
        if distance == Distance::Unsolvable { distance } else { Distance::AtLeast(floor) };
    let (mut choices, cut_short) = list_choices(puzzle, unrated, oracle);
    stopped = stopped.or(cut_short);
    let first = report.solution().and_then(|s| s.moves.each(oracle.metric()).next());
    if let Some(first) = first {
        let on_the_way = after(puzzle, &first);
        let is_like = |moves: &Moves| moves.count(Metric::Step) == first.count(Metric::Step);
        match choices
            .iter_mut()
            .find(|c| is_like(&c.moves) && after(puzzle, &c.moves) == on_the_way)
        {
            Some(choice) => choice.distance = Distance::Exact(floor),
            None if cut_short.is_some() => {
                choices.push(Choice { moves: first, distance: Distance::Exact(floor) })
            }
            None => {}
        }
    }
    for choice in choices.iter_mut().filter(|choice| choice.distance == Distance::AtLeast(floor)) {
        if stopped.is_none() {
            (choice.distance, stopped) = rate(&oracle.solve(&after(puzzle, &choice.moves)), floor);
        }
    }
    // The next search may be stopped sooner than this one, and its hint must not lead back here.
    let shortest = report.solution().filter(|_| known.is_some() || stopped.is_some());
    (Hint::new(distance, choices, stopped), shortest.cloned().or(known))
}

fn rate(report: &Report<Moves>, floor: Cost) -> (Distance, Option<StopReason>) {
    match report.outcome {
        Outcome::Stopped(why) => (Distance::AtLeast(floor.max(report.lower_bound)), Some(why)),
        _ => (Distance::of(report), None),
    }
}
