//! Distances, heuristic values and neighbours of many positions, on every core.

use std::convert::Infallible;
use std::ops::ControlFlow;

use slidewise_algorithms::platform::threads;
use slidewise_algorithms::{Cost, StopReason};
use slidewise_core::{Moves, Puzzle};

use crate::compare::reading::read;
use crate::distances::choices::legal_moves;
use crate::distances::map::Distance;
use crate::engine::Engine;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::puzzles::error::RequestError;
use crate::solve::solvable::known_solvability;

/// The positions that a thread takes at a time.
const CHUNK: usize = 256;

impl Engine {
    /// Gives `visit` the exact distance of each position, in order. It ends early if the search is
    /// cancelled. Options that would not prove a distance are refused.
    ///
    /// ```
    /// use slidewise_search::{Distance, Engine, Options};
    ///
    /// let (boards, mut found) = (["4 1 2/5 0 3".parse()?, "2 1 3/4 5 0".parse()?], Vec::new());
    /// Engine::new().distances(boards.into_iter(), &Options::new(), |d| found.push(d))?;
    /// assert_eq!(found, [Distance::Exact(5), Distance::Unsolvable]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distances(
        &self,
        positions: impl Iterator<Item = Puzzle> + Send,
        options: &Options,
        mut visit: impl FnMut(Distance) + Send,
    ) -> Result<(), RequestError> {
        let Options { fast, parameters, .. } = *options;
        if fast || !options.implied_algorithm().is_optimal() || parameters.weight > Some(1.0) {
            let inexact = "a search that does not prove its solutions shortest".into();
            return Err(RequestError::Conflict("exact distances".into(), inexact));
        }
        let mut result = Ok(());
        self.solve_batch(
            positions,
            |puzzle| Some(puzzle),
            &options.without_offer(),
            |_, answer| {
                let report = answer.expect("every item is a puzzle");
                result = report.map(|report| visit(Distance::of(&report)));
                if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        result
    }

    /// The value of the options' heuristic at each position, or `None` where a rule such as parity
    /// shows that there is no solution. The limits hold for the whole call.
    pub fn estimates(
        &self,
        positions: &[Puzzle],
        options: &Options,
    ) -> Result<Result<Vec<Option<Cost>>, StopReason>, RequestError> {
        let monitor = &self.resources.monitor(&options.limits);
        let estimate = |position: &Puzzle| {
            let job = Job::new(&self.resources, Plan::new(position, options)?, monitor);
            let may_be_solvable = known_solvability(position) != Some(false);
            Ok(may_be_solvable.then(|| Ok(read(position, &job)?.estimate)).transpose())
        };
        Ok(map_on_all_cores(positions, options, estimate)?.into_iter().collect())
    }

    /// The legal moves of each position in the options' metric, each with the position after it.
    /// They are in the order of a [`Hint`](crate::Hint)'s choices.
    pub fn neighbours(
        &self,
        positions: &[Puzzle],
        options: &Options,
    ) -> Result<Vec<Vec<(Moves, Puzzle)>>, RequestError> {
        map_on_all_cores(positions, options, |position| {
            let (metric, mut neighbours) = (Plan::new(position, options)?.metric, Vec::new());
            let Ok(()) = legal_moves::<Infallible>(position, metric, &mut |moves| {
                let next = position.replay(&moves).expect("the move is legal");
                neighbours.push((moves, next));
                Ok(())
            });
            Ok(neighbours)
        })
    }
}

/// The error, if there is one, is that of the first position that has one.
fn map_on_all_cores<T: Send>(
    positions: &[Puzzle],
    options: &Options,
    work: impl Fn(&Puzzle) -> Result<T, RequestError> + Sync,
) -> Result<Vec<T>, RequestError> {
    let mut results = Vec::from_iter(positions.chunks(CHUNK).map(|_| Ok(Vec::new())));
    let threads = options.limits.thread_count().min(results.len());
    let tasks = positions.chunks(CHUNK).zip(&mut results);
    let Ok(()) = threads::try_for_each::<_, Infallible>(threads, tasks, |(chunk, result)| {
        *result = chunk.iter().map(&work).collect();
        Ok(())
    });
    Ok(results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}
