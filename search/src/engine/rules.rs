//! Which options go together, and what they imply. The rules read the tables of algorithms and
//! heuristics, and name no entry of their own.

use slidewise_algorithms::{Algorithm, Queue};
use slidewise_core::{Metric, Puzzle};

use super::families::{corner, graph, tiles};
use super::options::Options;
use super::plan::Plan;
use crate::puzzles::blocks::layout::check_size;
use crate::puzzles::error::{MAX_WEIGHT, RequestError};
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::tier::Tier;

impl Options {
    /// Checks that the options do not contradict each other, whatever the puzzle.
    pub fn check(&self) -> Result<(), RequestError> {
        let &Self { algorithm, heuristic, tables, parameters, fast, .. } = self;
        if let Some(weight) =
            parameters.weight.filter(|weight| !(1.0..=MAX_WEIGHT).contains(weight))
        {
            return Err(RequestError::Weight(weight));
        }
        if parameters.queue == Queue::Heap && !cfg!(feature = "priority-queue") {
            return Err(RequestError::Feature { what: "the heap", feature: "priority-queue" });
        }
        // A batch checks for each puzzle, and the defaults need no look at the table below.
        if (algorithm, heuristic, tables) == Default::default()
            && (parameters, self.partition) == Default::default()
        {
            return Ok(());
        }
        let named = |kind, name| (name != "auto").then(|| format!("{kind} `{name}`"));
        let (fast, blind) = (fast.then(|| "fast solving".to_owned()), !algorithm.is_informed());
        let (informed, not_pdb) =
            (heuristic != HeuristicKind::None, heuristic != HeuristicKind::Pdb);
        let accepted =
            self.implied_algorithm().chosen().map_or(&[][..], |chosen| chosen.profile().parameters);
        let (algorithm, heuristic) = (
            named("algorithm", self.implied_algorithm().name()),
            named("heuristic", heuristic.name()),
        );
        let (tables, asked) =
            (named("tables", tables.name()), named("algorithm", self.algorithm.name()));
        let given: Vec<_> =
            parameters.given().into_iter().map(|(kind, name)| (kind, Some(name))).collect();

        let partition = self.partition.map(|_| "a partition".to_owned());

        let mut conflicts =
            vec![(&fast, &asked, true), (&fast, &heuristic, true), (&fast, &tables, true)];
        conflicts.extend(given.iter().map(|(_, name)| (&fast, name, true)));
        conflicts.extend(
            given.iter().rev().map(|(kind, name)| (&algorithm, name, !accepted.contains(kind))),
        );
        conflicts.extend([
            (&algorithm, &heuristic, blind && informed),
            (&algorithm, &tables, blind),
            (&heuristic, &tables, not_pdb),
            (&fast, &partition, true),
            (&tables, &partition, true),
            (&algorithm, &partition, blind),
            (&heuristic, &partition, not_pdb),
        ]);
        conflicts.into_iter().try_for_each(|conflict| match conflict {
            (Some(one), Some(other), true) => {
                Err(RequestError::Conflict(one.clone(), other.clone()))
            }
            _ => Ok(()),
        })
    }

    /// The metric in which a puzzle would be solved.
    pub fn metric_for(&self, puzzle: &Puzzle) -> Metric {
        self.metric.unwrap_or_else(|| puzzle.default_metric())
    }

    /// The same, unless the puzzle has no such metric.
    pub fn checked_metric(&self, puzzle: &Puzzle) -> Result<Metric, RequestError> {
        let metric = self.metric_for(puzzle);
        puzzle
            .metrics()
            .contains(&metric)
            .then_some(metric)
            .ok_or(RequestError::Metric { metric, kind: puzzle.kind() })
    }

    /// The algorithm that was asked for, or else the first one that has a parameter that was.
    pub(crate) fn implied_algorithm(&self) -> Algorithm {
        if self.parameters == Default::default() {
            return self.algorithm;
        }
        let implied = self.parameters.given().first().and_then(|(parameter, _)| {
            let accepts = |a: &&Algorithm| {
                a.chosen().is_some_and(|c| c.profile().parameters.contains(parameter))
            };
            Algorithm::ALL.iter().find(accepts).copied()
        });
        implied.filter(|_| self.algorithm == Algorithm::Auto).unwrap_or(self.algorithm)
    }
}

impl Plan {
    pub(crate) fn new(puzzle: &Puzzle, options: &Options) -> Result<Self, RequestError> {
        options.check()?;
        let &Options { tables, partition, parameters, fast, .. } = options;
        let (kind, metric) = (puzzle.kind(), options.checked_metric(puzzle)?);
        let implies_tables = tables != Tier::Auto || partition.is_some();
        let heuristic = if implies_tables { HeuristicKind::Pdb } else { options.heuristic };
        let algorithm = options.implied_algorithm();
        let plan = Self { metric, algorithm, partition, heuristic, tables, parameters, fast };
        let only_basics = || match heuristic.scope().basic {
            _ if tables != Tier::Auto => {
                Err(RequestError::Family { what: "a choice of tables", kind })
            }
            None => Err(RequestError::Heuristic { heuristic, kind }),
            Some(_) => Ok(()),
        };
        match puzzle {
            Puzzle::Tiles(puzzle) => tiles::check(puzzle.goal(), &plan)?,
            Puzzle::Blocks(puzzle) => only_basics().and_then(|()| check_size(puzzle))?,
            Puzzle::Corner(puzzle) => only_basics().and_then(|()| corner::check(puzzle))?,
            Puzzle::Graph(puzzle) => graph::check(puzzle, kind, &plan)?,
        }
        Ok(plan)
    }
}
