//! Choosing the search and the tables for a graph puzzle.
//!
//! `auto` is BAE* where the goals can be listed, and otherwise A*, on every core. It gets tables once
//! the searches for this goal have taken a fair part of the time that this would. With one or two
//! blanks it can make its moves independent of the heuristic, and then uses the tables at hand.
//! When memory runs out, IDA* goes on.

use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::storage::tables::cache::Availability;
use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::tuned::best_first::BestFirst;
use slidewise_algorithms::{Bidirectional, Cost, Monitor, SearchResult, StopReason};
use slidewise_core::{GraphMove, GraphPuzzle, Metric, Moves, Solvability};

use super::numberings;
use crate::engine::escalation::Tiers;
use crate::engine::job::{Estimate, Job};
use crate::engine::plan::Plan;
use crate::puzzles::error::RequestError;
use crate::puzzles::graph::bound::GraphBound;
use crate::puzzles::graph::encode::encode;
use crate::puzzles::graph::model::Model;
use crate::puzzles::graph::pairs::paired;
use crate::puzzles::graph::space::{GraphSpace, Medium, Narrow, Wide, Words};
use crate::puzzles::graph::tables::{Budget, Selection, Table};
use crate::puzzles::table::{Basic, HeuristicKind};
use crate::puzzles::task::Task;

/// The time of one expansion, roughly.
pub(crate) const NANOS_PER_NODE: u64 = 1000;
/// Tables outlive the searches that pay for them, so A* pays only a part.
const EXPECTED_REUSE: u64 = 8;
/// Tables that are stored are loaded if this many expansions do not suffice.
const NODES_BEFORE_LOADING: u64 = 200;
/// Tables of a tile and the blank are built after one expansion for so many of their entries.
const PAIRS_PER_NODE: u64 = 1000;
/// The goals whose work is remembered.
const MOST_GOALS: usize = 1000;
/// The most goal positions that a search starts from.
const MOST_ROOTS: usize = 1000;
/// With more blanks, moves that commute make too many shortest solutions to find the first.
const MOST_ORDERED_BLANKS: usize = 2;

pub(crate) fn check(
    puzzle: &GraphPuzzle,
    kind: &'static str,
    plan: &Plan,
) -> Result<(), RequestError> {
    let heuristic = plan.heuristic;
    let tables =
        || Selection::new(&Model::new(puzzle, plan.metric), Budget::of(plan.tables), false);
    match heuristic {
        _ if plan.partition.is_some() => Err(RequestError::Family { what: "a partition", kind }),
        HeuristicKind::Pdb if tables().is_empty() => {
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
    let (Plan { heuristic, tables, metric, .. }, monitor) = (job.plan, job.monitor);
    // A trace shows one state at a time.
    let algorithm = job.plan.algorithm.chosen().or(monitor.is_tracing().then_some(Chosen::IdaStar));
    let (model, may_be_stuck) =
        (&Model::new(puzzle, metric), solvability == Solvability::Undecided);
    let _memory = monitor.reserve(model.bytes())?;
    let search = GraphSearch { algorithm, may_be_stuck, ..GraphSearch::new(model, job) };
    let run = |search: &GraphSearch| match heuristic {
        _ if search.algorithm.is_some_and(|a| !a.profile().informed) => {
            search.run(Basic::Zero, &[])
        }
        HeuristicKind::Auto if puzzle.is_solved() => search.run(Basic::Best, &[]),
        HeuristicKind::Auto if search.algorithm.is_none_or(|a| a == Chosen::IdaStar) => {
            search.escalating()
        }
        HeuristicKind::Auto | HeuristicKind::Pdb => search.run(
            Basic::Best,
            &search.tables(&Selection::new(model, Budget::of(tables), may_be_stuck))?,
        ),
        _ => search.run(job.plan.basic_heuristic(), &[]),
    };
    if let (None, HeuristicKind::Auto) = (algorithm, heuristic)
        && let Some(nodes) = numberings::cost(model)
    {
        let quick = monitor.attempt(nodes, || search.run(Basic::Best, &[]));
        return quick?.map_or_else(|| numberings::solve(puzzle, job), Ok);
    }
    match run(&search) {
        Err(StopReason::Memory) if algorithm.is_none() => {
            run(&GraphSearch { algorithm: Some(Chosen::IdaStar), ..search })
        }
        result => result,
    }
}

/// What `auto` does without pattern databases, so that it ends the same way everywhere.
pub(crate) fn tableless(model: &Model, job: &Job) -> SearchResult<Moves> {
    GraphSearch::new(model, job).run(Basic::Best, &[])
}

/// No solution is shorter than this, which takes no search.
pub(crate) fn lower_bound(model: &Model) -> Cost {
    let bound = encode(model, &GraphBound::new(model, Basic::Best, &[], false), Estimate);
    bound.max((!model.puzzle.is_solved()).into())
}

/// Runs a task with the plan's heuristic, which for `auto` has no tables.
pub(crate) fn with_heuristic<T: Task<GraphMove>>(
    puzzle: &GraphPuzzle,
    job: &Job,
    task: T,
) -> Result<T::Output, StopReason> {
    let model = &Model::new(puzzle, job.plan.metric);
    let search = GraphSearch::new(model, job);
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
    let search = GraphSearch {
        algorithm: Some(Chosen::IdaStar),
        is_adaptive: true,
        ..GraphSearch::new(model, job)
    };
    let ready = search.tiers().into_iter().rfind(|tier| search.build_nodes(tier) == 0);
    search.tables(&ready.unwrap_or_default())
}

#[derive(Clone, Copy)]
struct GraphSearch<'a> {
    model: &'a Model,
    job: &'a Job<'a>,
    /// `None` stands for the parallel A* or BAE*.
    algorithm: Option<Chosen>,
    may_be_stuck: bool,
    /// Whether the tables at hand may count. The moves must then be the same with any heuristic.
    is_adaptive: bool,
}

impl<'a> GraphSearch<'a> {
    fn new(model: &'a Model, job: &'a Job<'a>) -> Self {
        Self { model, job, algorithm: None, may_be_stuck: false, is_adaptive: false }
    }

    fn run(&self, kind: Basic, tables: &[Table]) -> SearchResult<Moves> {
        let (Self { model, job, algorithm, .. }, monitor) = (*self, self.job.monitor);
        let has_pairs = kind == Basic::Best && paired(model).next().is_some();
        let two_ways = self.may_go_two_ways() && tables.is_empty() && !has_pairs;
        let is_consistent = algorithm.map_or(two_ways, |chosen| chosen.profile().needs_consistency);
        let mut bound = GraphBound::new(model, kind, tables, is_consistent);
        if bound.rules_out_start() {
            monitor.record_strategy("pdb");
            return Ok(None);
        }
        let search = |bound: &GraphBound| match algorithm {
            Some(algorithm) => encode(model, bound, job.search(algorithm)),
            None => (self.parallel::<Narrow>(bound, two_ways))
                .or_else(|| self.parallel::<Medium>(bound, two_ways))
                .or_else(|| self.parallel::<Wide>(bound, two_ways))
                .expect("a boxed list holds any board"),
        };
        if has_pairs {
            let nodes = (model.cell_count() as u64).pow(2) / PAIRS_PER_NODE / u64::from(model.load);
            if let Some(found) = monitor.attempt(nodes, || search(&bound))? {
                return Ok(found);
            }
        }
        bound.build_pairs(monitor)?;
        search(&bound)
    }

    /// BAE* or A* on every core, unless the storage is too small.
    #[inline(never)]
    fn parallel<W: Words>(
        &self,
        bound: &GraphBound,
        two_ways: bool,
    ) -> Option<SearchResult<Moves>> {
        let (space, monitor) = (&GraphSpace::<W>::new(self.model)?, self.job.monitor);
        monitor.record_strategy([if two_ways { "bae" } else { "astar" }, bound.name()].join(", "));
        let goals = two_ways.then(|| space.goals(MOST_ROOTS)).flatten();
        let reversed = goals.is_some().then(|| bound.reversed());
        let toward_start = &|state: &W| reversed.as_ref().map_or(0, |bound| bound.of(space, state));
        let search = BestFirst {
            space,
            start: &space.start,
            toward_goal: &|state| bound.of(space, state),
            backward: goals.as_deref().map(|goals| (goals, toward_start as _)),
            // On a torus, a line between the same cells may go the other way round.
            undoes: &|a, b| (a.from, a.to) == (b.to, b.from) && self.model.metric != Metric::Line,
            is_exhaustive: self.is_adaptive,
            monitor,
        };
        Some(search.search().map(|found| found.map(|s| s.map(|moves| space.plain_moves(&moves)))))
    }

    /// Searches with ever better tables.
    fn escalating(&self) -> SearchResult<Moves> {
        let (tiers, blanks) = (self.tiers(), self.model.count(0));
        let is_adaptive =
            self.algorithm.is_some() || blanks <= MOST_ORDERED_BLANKS && !tiers.is_empty();
        let search = Self { is_adaptive, ..*self };
        let best_ready = tiers.iter().rposition(|tier| search.build_nodes(tier) == 0);
        let better = &tiers[best_ready.unwrap_or(0)..];
        search.escalate(Vec::new(), better, |tables| search.run(Basic::Best, tables))
    }

    fn may_go_two_ways(&self) -> bool {
        self.algorithm.is_none() && self.model.goal_count() <= MOST_ROOTS as f64
    }

    /// The tiers that differ and are worth having, the smaller first. Tables count steps, and only
    /// exact or large additive ones do better than a search from both ends.
    fn tiers(&self) -> Vec<Selection> {
        let model = self.model;
        let tiers = Budget::ALL.map(|tier| Selection::new(model, tier, self.may_be_stuck));
        let is_worth = |(tier, is_large): &(Selection, bool)| match model.metric {
            _ if self.may_be_stuck || self.algorithm.is_some() => true,
            Metric::Step if self.may_go_two_ways() => {
                tier.is_exact(model) || *is_large && tier.is_additive()
            }
            metric => metric == Metric::Step,
        };
        let tiers = tiers.into_iter().zip([false, false, true]).filter(is_worth);
        let mut tiers = Vec::from_iter(tiers.map(|(tier, _)| tier).filter(|tier| !tier.is_empty()));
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
        let is_missing = |name| cache.availability(name) == Availability::Missing;
        let costs = Vec::from_iter(tier.costs());
        let missing = costs.iter().filter(|table| !self.is_adaptive || is_missing(&table.name));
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
        let price =
            self.build_nodes(tier) / if self.may_go_two_ways() { 1 } else { EXPECTED_REUSE };
        if !self.is_adaptive {
            return price.max(NODES_BEFORE_LOADING);
        } else if self.is_held(tier) {
            return 0;
        }
        let spent = lock(&self.job.resources.graph_work).get(&name(tier)).copied().unwrap_or(0);
        price.saturating_sub(spent).max(NODES_BEFORE_LOADING)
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
