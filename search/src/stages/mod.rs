//! Solving as people do, and holding someone's own stages against the shortest.

mod placement;

use slidewise_algorithms::{Report, StopReason};
use slidewise_core::{Method, Moves, Puzzle, Stage};

use self::placement::place;
use crate::engine::Engine;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::fast::splice::{after, append, no_moves, unproved};
use crate::puzzles::error::RequestError;

/// The answer of [`Engine::review_stages`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StageReview {
    /// The method by which the moves were cut.
    pub method: Method,
    /// Each stage, and a shortest way to do it that moves no finished tile. The moves that were
    /// made stand for that unless it is shorter.
    pub stages: Vec<(Stage, Moves)>,
    /// The moves that those ways save, stage by stage.
    pub lost: usize,
}

impl Engine {
    /// Solves numbered tiles by a method. Each stage is the shortest that moves no finished tile,
    /// and [`Puzzle::stages`] cuts the solution into them. The options give the metric and the limits.
    ///
    /// ```
    /// use slidewise_core::{Method, Metric, Puzzle};
    /// use slidewise_search::{Engine, Options};
    ///
    /// let puzzle: Puzzle = "8 6 7/2 5 4/3 0 1".parse()?;
    /// let report = Engine::new().solve_in_stages(&puzzle, Method::Rows, &Options::new())?;
    /// let stages = puzzle.stages(&report.solution().unwrap().moves, Metric::Step, Method::Rows);
    /// assert_eq!(stages[1].subgoal.name, "Place 2 and 3 together");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_in_stages(
        &self,
        puzzle: &Puzzle,
        method: Method,
        options: &Options,
    ) -> Result<Report<Moves>, RequestError> {
        let plan = checked_plan(puzzle, options)?;
        let Some(tiles) = puzzle.as_tiles().filter(|tiles| tiles.is_solvable()) else {
            return self.solve(puzzle, options);
        };
        let monitor = &self.resources.monitor(&options.limits);
        monitor.record_strategy(format!("{}, in stages", method.name()));
        Job::new(&self.resources, plan, monitor).prove_something(puzzle);
        let mut moves = no_moves(puzzle);
        for subgoal in method.subgoals(tiles.goal()) {
            match place(&after(puzzle, &moves), &subgoal, plan.metric, monitor) {
                Ok(more) => append(&mut moves, &more),
                Err(reason) => return Ok(monitor.report(Err(reason))),
            }
        }
        Ok(monitor.report(Ok(Some(plan.replayed(puzzle, unproved(moves, plan.metric))))))
    }

    /// Finds the stages in legal moves, and the shortest way to do each. Without a `method`, it takes
    /// the one by which the tiles are finished soonest.
    pub fn review_stages(
        &self,
        puzzle: &Puzzle,
        moves: &Moves,
        method: Option<Method>,
        options: &Options,
    ) -> Result<Result<StageReview, StopReason>, RequestError> {
        let metric = checked_plan(puzzle, options)?.metric;
        let (monitor, area) = (&self.resources.monitor(&options.limits), puzzle.size().area());
        let waits = |stage: &Stage| stage.length * (area - stage.subgoal.finished.len());
        let wait = |&by: &Method| puzzle.stages(moves, metric, by).iter().map(waits).sum::<usize>();
        let method = method.or_else(|| Method::ALL.into_iter().min_by_key(wait));
        let (method, mut lost) = (method.expect("there are methods"), 0);
        let stages = puzzle.stages(moves, metric, method).into_iter().map(|stage| {
            let way = place(&stage.position, &stage.subgoal, metric, monitor)?;
            lost += stage.length.saturating_sub(way.count(metric));
            let way = if way.count(metric) < stage.length { way } else { stage.moves.clone() };
            Ok((stage, way))
        });
        Ok(stages.collect::<Result<_, _>>().map(|stages| StageReview { method, stages, lost }))
    }
}

fn checked_plan(puzzle: &Puzzle, options: &Options) -> Result<Plan, RequestError> {
    let (plan, size, most) = (Plan::new(puzzle, options)?, puzzle.size(), Method::MAX_SIDE);
    if puzzle.as_tiles().is_none() {
        Err(RequestError::Family { what: "a method in stages", kind: puzzle.kind() })
    } else if size.rows().max(size.cols()) > most {
        Err(RequestError::TooLarge(format!("a method takes up to {most} rows and columns")))
    } else if plan != (Plan { fast: false, ..plan.as_fast() }) {
        Err(RequestError::Conflict("a method in stages".into(), "another choice of search".into()))
    } else {
        Ok(plan)
    }
}
