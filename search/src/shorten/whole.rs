//! From a solution to one that is no longer.

use slidewise_algorithms::{Cost, Solution, Stats};
use slidewise_core::{Metric, MoveError, Moves, Puzzle, ReplayError};

use super::stretches::{self, Stretch};
use crate::engine::Engine;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::fast::{anytime, splice::unproved};
use crate::puzzles::error::RequestError;

/// The optimal search of a tile board of up to this many cells takes seconds at most.
const QUICK_CELLS: usize = 16;
/// The expansions for the optimal search of a corner or graph puzzle.
const BRIEF_NODES: u64 = 200_000;

/// The answer of [`Engine::shorten`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shortened {
    /// The number of moves that were given.
    pub original_length: Cost,
    /// The shortest solution that was found. It is never longer, and it is the given one unless it
    /// is shorter.
    pub solution: Solution<Moves>,
    /// No solution is shorter than this.
    pub lower_bound: Cost,
    /// Where moves were lost, in order and without overlap. After `start` moves, the `length` moves
    /// `made` can be replaced by the `fewest` of `shortest`. The solution can save more than these
    /// do, by taking another way altogether.
    pub stretches: Vec<Stretch>,
    /// The work done, in all the searches together.
    pub stats: Stats,
}

/// Why moves cannot be shortened.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShortenError {
    /// The options do not suit the puzzle.
    #[error(transparent)]
    Request(#[from] RequestError),
    /// The text is not moves, or one of them is illegal.
    #[error(transparent)]
    Text(#[from] MoveError),
    /// A step is illegal.
    #[error(transparent)]
    Illegal(#[from] ReplayError),
    /// The moves are no solution.
    #[error("every move is legal, but the goal is not reached")]
    Unsolved,
    /// The letters solve the puzzle only if they are read the other way round.
    #[error("the moves solve the puzzle only with option `moves = {0}`")]
    OtherStyle(&'static str),
}

impl Engine {
    /// Finds a solution that is no longer than `moves`, and the stretches in which they lose most.
    ///
    /// Of the options it takes the metric and the limits, which only end the improving. Without a
    /// time limit it does a fixed amount of work, and the result is repeatable.
    ///
    /// ```
    /// use slidewise_core::{MoveStyle, Puzzle};
    /// use slidewise_search::{Engine, Options};
    ///
    /// let puzzle: Puzzle = "1 2 3/0 4 5".parse()?;
    /// let moves = puzzle.read_moves("R U D R", MoveStyle::Blank)?;
    /// let shortened = Engine::new().shorten(&puzzle, &moves, &Options::new())?;
    /// assert_eq!((shortened.original_length, shortened.solution.length), (4, 2));
    /// assert_eq!((shortened.stretches[0].start, shortened.stretches[0].fewest), (1, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(
        &self,
        puzzle: &Puzzle,
        moves: &Moves,
        options: &Options,
    ) -> Result<Shortened, ShortenError> {
        let plan = Plan::new(puzzle, &Options::new().metric(options.metric_for(puzzle)))?;
        if !puzzle.replay(moves)?.is_solved() {
            return Err(ShortenError::Unsolved);
        }
        let monitor = &self.resources.monitor(&options.limits);
        let job = Job::new(&self.resources, plan.as_fast(), monitor);
        // The moves are held as given, spliced and improved. Without room for more, they stay whole.
        let mut memory = monitor.reserve(3 * moves.bytes());
        let found = memory.as_mut().ok().map(|m| stretches::find(puzzle, moves, &job, m));
        let (stretches, spliced) =
            found.and_then(Result::ok).unwrap_or_else(|| (Vec::new(), moves.clone()));
        let spliced = unproved(spliced, plan.metric);
        let exact = Job { plan, ..job };
        let shortest = match puzzle {
            Puzzle::Tiles(_)
                if puzzle.size().area() <= QUICK_CELLS && plan.metric != Metric::Line =>
            {
                exact.solve(puzzle).ok()
            }
            Puzzle::Corner(_) | Puzzle::Graph(_) => {
                monitor.attempt(BRIEF_NODES, || exact.solve(puzzle)).ok().flatten()
            }
            _ => None,
        };
        let improved = || anytime::solve(puzzle, Some(spliced.clone()), u64::MAX, &job).ok()?;
        let found = shortest.flatten().or_else(improved).unwrap_or(spliced);

        let (given, mut found) =
            (unproved(moves.clone(), plan.metric), plan.replayed(puzzle, found));
        let original_length = given.length;
        if found.length >= given.length {
            found = Solution::new(given.moves, given.length, found.guarantee);
        }
        let report = monitor.report(Ok(Some(found)));
        let solution = report.solution().expect("it was given one").clone();
        let (lower_bound, stats) = (report.lower_bound, report.stats);
        Ok(Shortened { original_length, solution, lower_bound, stretches, stats })
    }
}
