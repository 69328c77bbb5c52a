//! Holding someone's moves against the shortest solution.

use slidewise_algorithms::{Cost, Outcome, Report, StopReason};
use slidewise_core::{Moves, Puzzle, Verification};

use crate::distances::map::Distance;
use crate::engine::Engine;
use crate::engine::options::Options;
use crate::fast::splice::after;
use crate::puzzles::error::RequestError;

/// The answer of [`Engine::grade`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The search of the puzzle itself.
    pub shortest: Report<Moves>,
    /// The distance from the goal after the legal moves.
    pub left: Distance,
    /// The first move, from 1, that does not lead nearer to the goal, if one is proved to be that.
    pub first_wasted: Option<usize>,
    /// Why any of that is not known, if a search was stopped.
    pub stopped: Option<StopReason>,
}

impl Engine {
    /// Grades the moves of a puzzle's own `replay`. The limits cover the whole call.
    ///
    /// ```
    /// use slidewise_core::{MoveStyle, Puzzle};
    /// use slidewise_search::{Distance, Engine, Options};
    ///
    /// let puzzle: Puzzle = "1 2 3/0 4 5".parse()?;
    /// let replay = puzzle.verify("R U", MoveStyle::Blank)?;
    /// let grade = Engine::new().grade(&puzzle, &replay, &Options::new())?;
    /// assert_eq!((grade.first_wasted, grade.left), (Some(2), Distance::Exact(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(
        &self,
        puzzle: &Puzzle,
        replay: &Verification,
        options: &Options,
    ) -> Result<Grade, RequestError> {
        let (whole, metric) = (self.resources.monitor(&options.limits), options.metric_for(puzzle));
        let mut stopped = None;
        let mut solve = |position: &Puzzle, options: Options| {
            let report = self.solve(position, &options.limits(whole.remaining_limits()))?;
            whole.record_work(report.stats.expanded, report.stats.generated);
            if let Outcome::Stopped(reason) = report.outcome {
                stopped.get_or_insert(reason);
            }
            Ok::<_, RequestError>(report)
        };
        let (shortest, made) = (solve(puzzle, options.clone())?, replay.moves.count(metric));
        let mut distance = |position: &Puzzle| match position {
            _ if position.is_solved() => Ok(Distance::Exact(0)),
            _ if position == puzzle => Ok(Distance::of(&shortest)),
            _ => solve(position, options.without_offer()).map(|report| Distance::of(&report)),
        };
        let (left, fewest) = (distance(&replay.position)?, Distance::of(&shortest).exact());
        let is_perfect = left.exact().map(|left| left + made as Cost) == fewest;
        let mut first_wasted = None;
        if let Some(fewest) = fewest.filter(|_| !is_perfect) {
            // No move gains more than one, so a loss is never made good, and bisection finds the first.
            let moves = Vec::from_iter(replay.moves.each(metric).take(fewest as usize));
            let (mut good, mut bad, mut position) = (0, moves.len() + 1, puzzle.clone());
            while bad - good > 1 {
                let middle = good.midpoint(bad);
                let there = moves[good..middle].iter().fold(position.clone(), |p, m| after(&p, m));
                let most = fewest - middle as Cost;
                match distance(&there)? {
                    Distance::Exact(rest) | Distance::AtLeast(rest) if rest > most => bad = middle,
                    Distance::Exact(_) => (good, position) = (middle, there),
                    _ => break,
                }
            }
            first_wasted = (bad - good == 1 && bad <= made).then_some(bad);
        }
        Ok(Grade { shortest, left, first_wasted, stopped })
    }
}
