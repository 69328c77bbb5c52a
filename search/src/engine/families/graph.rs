//! Choosing the search and the tables for a graph puzzle.
//!
//! `auto` is IDA* with a transposition table, whose moves do not depend on the heuristic. So it uses
//! the tables that are at hand, and gets better ones once the searches for this goal have taken
//! a fair part of the time that this would.

use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::storage::tables::cache::Availability;
use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::{Monitor, SearchResult, StopReason};
use slidewise_core::{GraphPuzzle, Moves, Puzzle, Solvability};

use crate::engine::escalation::Tiers;
use crate::engine::job::Job;
use crate::engine::plan::Plan;
use crate::puzzles::error::RequestError;
use crate::puzzles::graph::bound::GraphBound;
use crate::puzzles::graph::encode::encode;
use crate::puzzles::graph::model::Model;
use crate::puzzles::graph::space::GraphMove;
use crate::puzzles::graph::tables::{Budget, Selection, Table};
use crate::puzzles::table::{Basic, HeuristicKind};
use crate::puzzles::task::Task;

/// The time of one expansion, roughly.
const NANOS_PER_NODE: u64 = 1000;
/// Tables outlive the searches that pay for them, so those pay only a part.
const EXPECTED_REUSE: u64 = 8;
/// Tables that are stored are loaded if this many expansions do not suffice.
const NODES_BEFORE_LOADING: u64 = 200;
/// The goals whose work is remembered.
const MOST_GOALS: usize = 1000;

pub(crate) fn check(puzzle: &GraphPuzzle, plan: &Plan) -> Result<(), RequestError> {
    let (heuristic, kind) = (plan.heuristic, Puzzle::from(puzzle.clone()).kind());
    match heuristic {
        _ if plan.fast => Err(RequestError::Family { what: "fast solving", kind }),
        _ if plan.partition.is_some() => Err(RequestError::Family { what: "a partition", kind }),
        HeuristicKind::Pdb
            if Selection::new(&Model::new(puzzle), Budget::of(plan.tables), false).is_empty() =>
        {
            Err(RequestError::NoTables { size: puzzle.size(), metric: plan.metric })
        }
        HeuristicKind::Pdb => Ok(()),
        _ => heuristic.scope().basic.map(drop).ok_or(RequestError::Heuristic { heuristic, kind }),
    }
}

pub(crate) fn solve(puzzle: &GraphPuzzle, job: &Job) -> SearchResult<Moves> {
    let solvability = puzzle.solvability();
    if let Solvability::Unsolvable(_) = solvability {
        job.monitor.record_strategy("the structure of the board");
        return Ok(None);
    }
    let Plan { heuristic, tables, .. } = job.plan;
    let algorithm = job.plan.algorithm.chosen().unwrap_or(Chosen::IdaStar);
    let (model, may_be_stuck) = (&Model::new(puzzle), solvability == Solvability::Undecided);
    let search = GraphSearch { model, job, algorithm, may_be_stuck };
    match heuristic {
        _ if !algorithm.profile().informed => search.run(Basic::Zero, &[]),
        HeuristicKind::Auto if algorithm.profile().same_moves_with_any_heuristic => {
            let tiers = search.tiers();
            let best_ready = tiers.iter().rposition(|tier| search.build_nodes(tier) == 0);
            let better = &tiers[best_ready.unwrap_or(0)..];
            search.escalate(Vec::new(), better, |tables| search.run(Basic::Best, tables))
        }
        HeuristicKind::Auto if puzzle.is_solved() => search.run(Basic::Best, &[]),
        HeuristicKind::Auto | HeuristicKind::Pdb => search.run(
            Basic::Best,
            &search.tables(&Selection::new(model, Budget::of(tables), may_be_stuck))?,
        ),
        _ => search.run(job.plan.basic_heuristic(), &[]),
    }
}

/// Runs a task with the plan's heuristic, which for `auto` has no tables.
pub(crate) fn with_heuristic<T: Task<GraphMove>>(
    puzzle: &GraphPuzzle,
    job: &Job,
    task: T,
) -> Result<T::Output, StopReason> {
    let model = &Model::new(puzzle);
    let search = GraphSearch { model, job, algorithm: Chosen::AStar, may_be_stuck: false };
    let (kind, selection) = match job.plan.heuristic {
        HeuristicKind::Pdb => {
            (Basic::Best, Selection::new(model, Budget::of(job.plan.tables), false))
        }
        _ => (job.plan.basic_heuristic(), Selection::default()),
    };
    let tables = search.tables(&selection)?;
    Ok(encode(model, &GraphBound::new(model, kind, &tables, false), task))
}

/// The best tables that are ready without being built, for a search that comes after `solve`.
pub(crate) fn tables_at_hand(model: &Model, job: &Job) -> Result<Vec<Table>, StopReason> {
    let search = GraphSearch { model, job, algorithm: Chosen::IdaStar, may_be_stuck: false };
    let ready = search.tiers().into_iter().rfind(|tier| search.build_nodes(tier) == 0);
    search.tables(&ready.unwrap_or_default())
}

struct GraphSearch<'a> {
    model: &'a Model,
    job: &'a Job<'a>,
    algorithm: Chosen,
    may_be_stuck: bool,
}

impl GraphSearch<'_> {
    fn run(&self, kind: Basic, tables: &[Table]) -> SearchResult<Moves> {
        let bound =
            GraphBound::new(self.model, kind, tables, self.algorithm.profile().needs_consistency);
        if bound.rules_out_start() {
            self.job.monitor.record_strategy("pdb");
            return Ok(None);
        }
        encode(self.model, &bound, self.job.search(self.algorithm))
    }

    /// The tiers that differ, the smaller first.
    fn tiers(&self) -> Vec<Selection> {
        let mut tiers =
            Vec::from(Budget::ALL.map(|tier| Selection::new(self.model, tier, self.may_be_stuck)));
        tiers.retain(|tier| !tier.is_empty());
        tiers.dedup();
        tiers
    }

    fn is_held(&self, tier: &Selection) -> bool {
        let cache = &self.job.resources.tiles.cache;
        tier.costs().all(|table| cache.availability(&table.name) == Availability::Held)
    }

    /// The expansions that take as long as building what is missing of a tier.
    fn build_nodes(&self, tier: &Selection) -> u64 {
        let cache = &self.job.resources.tiles.cache;
        let missing =
            tier.costs().filter(|table| cache.availability(&table.name) == Availability::Missing);
        missing.map(|table| table.build_nanos.div_ceil(NANOS_PER_NODE)).sum()
    }
}

impl Tiers for GraphSearch<'_> {
    type Tier = Selection;
    type Tables = Vec<Table>;

    fn monitor(&self) -> &Monitor {
        self.job.monitor
    }

    fn nanos(&self, tier: &Selection) -> u64 {
        self.build_nodes(tier) * NANOS_PER_NODE
    }

    fn budget(&self, tier: &Selection) -> u64 {
        if self.is_held(tier) {
            return 0;
        }
        let spent = lock(&self.job.resources.graph_work).get(&name(tier)).copied().unwrap_or(0);
        (self.build_nodes(tier) / EXPECTED_REUSE).saturating_sub(spent).max(NODES_BEFORE_LOADING)
    }

    fn charge(&self, tier: &Selection, expanded: Option<u64>) {
        let mut work = lock(&self.job.resources.graph_work);
        if work.len() >= MOST_GOALS {
            work.clear();
        }
        let spent = work.entry(name(tier)).or_default();
        *spent = expanded.map_or(0, |expanded| *spent + expanded);
    }

    fn tables(&self, tier: &Selection) -> Result<Vec<Table>, StopReason> {
        let Job { resources, monitor, .. } = self.job;
        if tier.is_empty() {
            return Ok(Vec::new());
        }
        monitor.time_tables(|| {
            let _turn =
                (!self.is_held(tier)).then(|| resources.tiles.take_turn(monitor)).transpose()?;
            tier.tables(self.model, &resources.tiles.cache, monitor)
        })
    }
}

/// A tier goes by the name of its first table.
fn name(tier: &Selection) -> String {
    tier.costs().take(1).map(|table| table.name).collect()
}
