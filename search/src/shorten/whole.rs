//! From a solution to one that is no longer.

use slidewise_algorithms::{Cost, Limits, Solution, Stats};
use slidewise_core::{MoveError, Moves, Puzzle, ReplayError};

use super::stretches::{self, Stretch};
use crate::engine::Engine;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::fast::{anytime, exact::expansions, forecast::is_out_of_reach, splice::unproved};
use crate::puzzles::error::RequestError;

/// The optimal search of a tile board of up to this many cells takes seconds at most.
const QUICK_CELLS: usize = 16;
/// Without limits, any other optimal search gets some seconds: this work on numbered tiles, and
/// these expansions and successors on the rest.
const PROOF_WORK: u64 = 1 << 32;
const PROOF_STATES: (u64, u64) = (1 << 22, 1 << 27);
/// If the optimal search uses up a limit, the improving gets one part in so many on top of it.
const EXTRA_PARTS: u32 = 16;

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
    /// Of the options it takes the metric and the limits. It begins with the search of
    /// [`solve`](Self::solve), unless that is out of reach, and so proves whatever that proves
    /// within them. Without a limit it does a fixed amount of work.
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
        let whole = &self.resources.monitor(&options.limits);
        let job = Job::new(&self.resources, plan.as_fast(), whole);
        let mut shortest = None;
        if !is_out_of_reach(puzzle, &job) {
            let limits = for_proof(whole.remaining_limits(), puzzle, plan);
            let exact = Options::new().metric(plan.metric).limits(limits).without_offer();
            let report = self.solve(puzzle, &exact)?;
            whole.record_work(report.stats.expanded, report.stats.generated);
            whole.record_states(report.stats.peak_states as usize);
            whole.prove_at_least(report.lower_bound);
            shortest = report.solution().cloned();
        }
        let (mut rest, extra) =
            (whole.remaining_limits(), options.limits.clone().part(EXTRA_PARTS));
        (rest.time, rest.nodes) = (rest.time.max(extra.time), rest.nodes.max(extra.nodes));
        let (stretches, found) = job.apart(&rest, |job| {
            job.monitor.prove_at_least(whole.lower_bound());
            // The moves are held as given, spliced and improved. Without room for more, they stay whole.
            let mut memory = job.monitor.reserve(3 * moves.bytes());
            let found = memory.as_mut().ok().map(|m| stretches::find(puzzle, moves, job, m));
            let (stretches, spliced) =
                found.and_then(Result::ok).unwrap_or_else(|| (Vec::new(), moves.clone()));
            let spliced = unproved(spliced, plan.metric);
            let improved = || anytime::solve(puzzle, Some(spliced.clone()), u64::MAX, job).ok()?;
            let found = shortest.or_else(improved).unwrap_or(spliced);
            whole.prove_at_least(job.monitor.lower_bound());
            (stretches, found)
        });

        let (given, mut found) =
            (unproved(moves.clone(), plan.metric), plan.replayed(puzzle, found));
        let original_length = given.length;
        if found.length >= given.length {
            found = Solution::new(given.moves, given.length, found.guarantee);
        }
        let report = whole.report(Ok(Some(found)));
        let solution = report.solution().expect("it was given one").clone();
        let (lower_bound, stats) = (report.lower_bound, report.stats);
        Ok(Shortened { original_length, solution, lower_bound, stretches, stats })
    }
}

/// The limits of the optimal search: those that were given, or else some that end it in seconds.
fn for_proof(limits: Limits, puzzle: &Puzzle, plan: Plan) -> Limits {
    match puzzle.as_tiles() {
        _ if limits.time.is_some() || limits.nodes.is_some() => limits,
        Some(tiles) if tiles.size().area() <= QUICK_CELLS => limits,
        Some(tiles) => limits.nodes(expansions(tiles, plan.metric, PROOF_WORK)),
        None => limits.nodes(PROOF_STATES.0).generated(PROOF_STATES.1),
    }
}
