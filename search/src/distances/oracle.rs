//! Exact distances of many positions, within one set of limits.

use std::time::Duration;

use slidewise_algorithms::{Cost, Monitor, Outcome, Report, Stats, StopReason};
use slidewise_core::{Metric, Moves, Puzzle};

use crate::engine::Engine;
use crate::engine::job::Job;
use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::engine::resources::Resources;
use crate::puzzles::error::RequestError;

/// One request that needs exact distances, and the monitor over all the searches that it makes.
pub(crate) struct Oracle<'a> {
    pub(crate) resources: &'a Resources,
    pub(crate) plan: Plan,
    pub(crate) monitor: Monitor,
    table_time: Duration,
}

impl<'a> Oracle<'a> {
    /// Refuses options that give up optimality. `what` names the request for the message.
    pub(crate) fn new(
        engine: &'a Engine,
        what: &str,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Result<Self, RequestError> {
        let is_anytime = options.algorithm.chosen().is_some_and(|chosen| chosen.profile().anytime);
        let inexact = [
            options.fast.then(|| "fast solving".to_owned()),
            options.parameters.weight.map(|_| "a weight".to_owned()),
            (!options.implied_algorithm().is_optimal() || is_anytime)
                .then(|| format!("algorithm `{}`", options.implied_algorithm())),
        ];
        if let Some(other) = inexact.into_iter().flatten().next() {
            return Err(RequestError::Conflict(what.to_owned(), other));
        }
        let (plan, monitor) =
            (Plan::new(puzzle, options)?, engine.resources.monitor(&options.limits));
        Ok(Self { resources: &engine.resources, plan, monitor, table_time: Duration::ZERO })
    }

    pub(crate) fn metric(&self) -> Metric {
        self.plan.metric
    }

    pub(crate) fn job(&self) -> Job<'_> {
        Job::new(self.resources, self.plan, &self.monitor)
    }

    /// Solves a position of the puzzle that the request is about.
    pub(crate) fn solve(&mut self, position: &Puzzle) -> Report<Moves> {
        self.solve_part(position, 1)
    }

    /// The same, with one part in so many of what is left of the limits.
    pub(crate) fn solve_part(&mut self, position: &Puzzle, parts: u32) -> Report<Moves> {
        let report = self.job().apart(&self.monitor.remaining_limits().part(parts), |job| {
            // A small search may end before it ever looks at its limits.
            let ready = self.monitor.poll().inspect_err(|_| job.prove_something(position));
            job.monitor.report(ready.and_then(|()| job.solve(position)))
        });
        if !report.stats.strategy.is_empty() {
            self.monitor.record_strategy(&report.stats.strategy);
        }
        self.table_time += report.stats.table_time;
        report
    }

    /// The distance of a position that is known to be solvable.
    pub(crate) fn distance(&mut self, position: impl Into<Puzzle>) -> Result<Cost, StopReason> {
        match self.solve(&position.into()).outcome {
            Outcome::Solved(solution) => Ok(solution.length),
            Outcome::Stopped(reason) => Err(reason),
            Outcome::Unsolvable => unreachable!("moves keep a position solvable"),
        }
    }

    pub(crate) fn stats(&self) -> Stats {
        let mut stats = self.monitor.stats();
        stats.search_time = stats.search_time.saturating_sub(self.table_time);
        stats.table_time += self.table_time;
        stats
    }
}
