//! Choosing the search and the tables for a graph puzzle.
//!
//! `auto` is IDA* with a transposition table, whose moves do not depend on the heuristic. So it uses
//! the tables that are at hand, and gets better ones once the searches for this goal have taken
//! a fair part of the time that this would.

use std::sync::{Mutex, TryLockError};

use rustc_hash::FxHashMap;
use slidewise_core::{Family, GraphPuzzle, Moves, Solvability};

use crate::engine::job::Job;
use crate::engine::plan::Plan;
use crate::puzzles::error::RequestError;
use crate::puzzles::graph::bound::GraphBound;
use crate::puzzles::graph::encode::{WithBound, with_space};
use crate::puzzles::graph::model::Model;
use crate::puzzles::graph::space::GraphMove;
use crate::puzzles::graph::tables::{Budget, Selection, Table};
use crate::puzzles::table::{Basic, HeuristicKind};
use crate::puzzles::task::Task;
use slidewise_algorithms::contracts::memory::Evict;
use slidewise_algorithms::contracts::outcome::{SearchResult, StopReason};
use slidewise_algorithms::platform::threads::{lock, wait_for};
use slidewise_algorithms::storage::tables::cache::Availability;
use slidewise_algorithms::table::Chosen;

/// The time of one expansion, roughly.
const NANOS_PER_NODE: u64 = 1000;
/// Tables outlive the searches that pay for them, so those pay only a part.
const EXPECTED_REUSE: u64 = 8;
/// Tables that are stored are loaded if this many expansions do not suffice.
const NODES_BEFORE_LOADING: u64 = 200;
/// The goals whose work is remembered.
const MOST_GOALS: usize = 1000;

/// The expansions that were made for want of some tables, by the name of the first.
#[derive(Default)]
struct Spent(Mutex<FxHashMap<String, u64>>);

impl Evict for Spent {
    fn evict(&self) {}
}

/// Held while tables are made ready, so that the puzzles of a batch do not each build them.
#[derive(Default)]
struct Preparing(Mutex<()>);

impl Evict for Preparing {
    fn evict(&self) {}
}

pub(crate) fn check(puzzle: &GraphPuzzle, plan: &Plan) -> Result<(), RequestError> {
    let (heuristic, family) = (plan.heuristic, Family::Graph);
    match heuristic {
        _ if plan.fast => Err(RequestError::Family { what: "fast solving", family }),
        _ if plan.partition.is_some() => Err(RequestError::Family { what: "a partition", family }),
        HeuristicKind::Pdb
            if Selection::new(&Model::new(puzzle), Budget::of(plan.tables), false).is_empty() =>
        {
            Err(RequestError::NoTables { size: puzzle.size(), metric: plan.metric })
        }
        HeuristicKind::Pdb => Ok(()),
        _ => heuristic.scope().basic.map(drop).ok_or(RequestError::Heuristic { heuristic, family }),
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
            search.escalate()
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
    Ok(with_space(model, WithBound(&GraphBound::new(model, kind, &tables, false), task)))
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
        with_space(self.model, WithBound(&bound, self.job.search(self.algorithm)))
    }

    fn tables(&self, selection: &Selection) -> Result<Vec<Table>, StopReason> {
        let Job { resources, monitor, .. } = self.job;
        if selection.is_empty() {
            return Ok(Vec::new());
        }
        let preparing = resources.cache::<Preparing>();
        let try_turn = || match preparing.0.try_lock() {
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            result => result.ok(),
        };
        monitor.time_tables(|| {
            let is_held = self.has_all(selection, |table| table == Availability::Held);
            let _turn = (!is_held).then(|| wait_for(try_turn, || monitor.check())).transpose()?;
            selection.tables(self.model, &resources.tiles.cache, monitor)
        })
    }

    /// The tiers that differ, the smaller first.
    fn tiers(&self) -> Vec<Selection> {
        let mut tiers =
            Vec::from(Budget::ALL.map(|tier| Selection::new(self.model, tier, self.may_be_stuck)));
        tiers.retain(|tier| !tier.is_empty());
        tiers.dedup();
        tiers
    }

    fn has_all(&self, tier: &Selection, is_enough: fn(Availability) -> bool) -> bool {
        tier.costs()
            .all(|table| is_enough(self.job.resources.tiles.cache.availability(&table.name)))
    }

    /// The expansions that take as long as building what is missing of a tier.
    fn build_nodes(&self, tier: &Selection) -> u64 {
        let cache = &self.job.resources.tiles.cache;
        let missing =
            tier.costs().filter(|table| cache.availability(&table.name) == Availability::Missing);
        missing.map(|table| table.build_nanos.div_ceil(NANOS_PER_NODE)).sum()
    }

    fn escalate(&self) -> SearchResult<Moves> {
        let (monitor, spent) = (self.job.monitor, self.job.resources.cache::<Spent>());
        let (tiers, mut tables) = (self.tiers(), Vec::new());
        let best_ready = tiers.iter().rposition(|tier| self.build_nodes(tier) == 0);
        for tier in &tiers[best_ready.unwrap_or(0)..] {
            if !self.has_all(tier, |table| table == Availability::Held) {
                let name: String = tier.costs().take(1).map(|table| table.name).collect();
                let so_far = lock(&spent.0).get(&name).copied().unwrap_or(0);
                let nodes = (self.build_nodes(tier) / EXPECTED_REUSE)
                    .saturating_sub(so_far)
                    .max(NODES_BEFORE_LOADING);
                let before = monitor.expanded();
                let attempt = monitor.attempt(nodes, || self.run(Basic::Best, &tables));
                let mut spent = lock(&spent.0);
                if spent.len() >= MOST_GOALS {
                    spent.clear();
                }
                *spent.entry(name).or_default() += monitor.expanded() - before;
                if let Some(found) = attempt? {
                    return Ok(found);
                }
            }
            match self.tables(tier) {
                Err(StopReason::Memory) => break,
                better => tables = better?,
            }
        }
        self.run(Basic::Best, &tables)
    }
}
