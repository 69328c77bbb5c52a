//! The tiers of pattern databases for a tile board, and what each must be worth to be made ready.

use std::sync::Arc;

use slidewise_algorithms::shared::problem::Profile;
use slidewise_algorithms::{Monitor, StopReason};
use slidewise_core::TilePuzzle;

use crate::engine::escalation::Tiers;
use crate::engine::job::{Estimate, Job};
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::additive::views::USUAL_PAIR;
use crate::puzzles::tiles::encode::Encoding;
use crate::puzzles::tiles::tables::{BoardTables, Tables, has_tables};
use crate::puzzles::tiles::tier::Tier;

/// The time of one expansion.
const NANOS_PER_EXPANSION: u64 = 100;
/// A board that holds out for long without tables nearly always costs them, so those are got
/// this many times sooner than they would have paid.
const HASTE_FOR_SMALL_TABLES: u64 = 4;
/// Counting crossings starts afresh for every state.
const NANOS_PER_CROSSINGS_EXPANSION: u64 = 600;
/// A search that stores its states spends much longer on each.
const NANOS_PER_STORED_EXPANSION: u64 = 400;
/// Every board gets this many expansions before any tables are loaded or built for it.
const TRIVIAL_EXPANSIONS: u64 = 2000;

/// With less, `auto` leaves the huge tables alone.
const MEMORY_FOR_HUGE_TABLES: u64 = 6 << 30;

pub(crate) struct TileTiers<'a> {
    puzzle: &'a TilePuzzle,
    job: &'a Job<'a>,
    board: Arc<BoardTables>,
    profile: Profile,
    /// The tier to begin with, and the better ones. `None` stands for no tables.
    first: Option<Tier>,
    better: &'static [Tier],
    /// Whether earlier boards and stored tables may count. They may not where the tables decide the
    /// result: in which solution is found, or where a node limit strikes.
    adaptive: bool,
}

impl<'a> TileTiers<'a> {
    /// The tiers that the plan allows an algorithm with this profile, from `lowest` up.
    pub(crate) fn new(
        puzzle: &'a TilePuzzle,
        job: &'a Job<'a>,
        profile: Profile,
        lowest: Option<Tier>,
    ) -> Self {
        use Tier::{Huge, Large, Small};
        let plan = job.plan;
        let board = job.resources.tiles.board(puzzle.goal(), plan.metric, plan.partition);
        // Only a search that chooses among partitions gains from more of them.
        let may_be_huge = board.has_huge_tier()
            && profile.same_moves_with_any_heuristic
            && job.monitor.limits().memory_bytes() >= MEMORY_FOR_HUGE_TABLES;
        let all = &[Small, Large, Huge][..2 + usize::from(may_be_huge)];
        let (mut first, mut better): (_, &[Tier]) = match (plan.heuristic, plan.tables) {
            // An anytime search would lose its solutions by starting again.
            (HeuristicKind::Pdb, Tier::Auto) if profile.anytime || plan.partition.is_some() => {
                (Some(Small), &[])
            }
            (HeuristicKind::Pdb, Tier::Auto) => (Some(Small), &all[1..]),
            (HeuristicKind::Pdb, tier) => (Some(tier), &[]),
            (HeuristicKind::Auto, _)
                if profile.informed
                    && !profile.anytime
                    && has_tables(puzzle.size(), plan.metric) =>
            {
                (None, all)
            }
            _ => (None, &[]),
        };
        let adaptive =
            profile.same_moves_with_any_heuristic && job.monitor.limits().nodes.is_none();
        let is_reached = |&tier: &Tier| {
            lowest.is_some_and(|lowest| tier as u8 <= lowest as u8)
                || adaptive && board.ready(tier).is_some()
        };
        if let Some(at) = better.iter().rposition(is_reached) {
            (first, better) = (Some(better[at]), &better[at + 1..]);
        }
        Self { puzzle, job, board, profile, first, better, adaptive }
    }

    /// Runs `search` with one tier after another, until it ends within the budget for that.
    pub(crate) fn run<R>(
        &self,
        mut search: impl FnMut(Encoding) -> Result<R, StopReason>,
    ) -> Result<R, StopReason> {
        let first = self.first.map_or(Ok(None), |tier| self.tables(&tier))?;
        self.escalate(first, self.better, |tables| search(self.encoding(tables)))
    }

    pub(crate) fn encoding<'t>(&'t self, tables: &'t Option<(Tier, Arc<Tables>)>) -> Encoding<'t> {
        let is_informed = self.profile.informed;
        Encoding {
            puzzle: self.puzzle,
            board: &self.board,
            heuristic: if is_informed { self.job.plan.heuristic } else { HeuristicKind::None },
            tables: tables.as_ref().map(|(tier, tables)| (*tier, &**tables)),
            pair: USUAL_PAIR,
            backward: false,
            keep_all_solutions: false,
            consistent: self.profile.needs_consistency,
        }
    }
}

impl Tiers for TileTiers<'_> {
    type Tier = Tier;
    type Tables = Option<(Tier, Arc<Tables>)>;

    fn monitor(&self) -> &Monitor {
        self.job.monitor
    }

    fn budget(&self, &tier: &Tier) -> u64 {
        if !self.adaptive {
            let nanos = if self.profile.same_moves_with_any_heuristic {
                NANOS_PER_EXPANSION
            } else {
                NANOS_PER_STORED_EXPANSION
            };
            let building: u64 = self.board.costs(tier).iter().map(|cost| cost.nanos(None)).sum();
            return (building / nanos).max(TRIVIAL_EXPANSIONS);
        }
        let haste = if tier == Tier::Small { HASTE_FOR_SMALL_TABLES } else { 1 };
        let by_crossings = self.board.line_metric && tier == Tier::Small;
        let nanos = if by_crossings { NANOS_PER_CROSSINGS_EXPANSION } else { NANOS_PER_EXPANSION };
        let price = (self.nanos(&tier) / nanos / haste).max(TRIVIAL_EXPANSIONS);
        price.saturating_sub(self.board.add_missed(tier, 0))
    }

    fn nanos(&self, &tier: &Tier) -> u64 {
        let cache = Some(&self.job.resources.tiles.cache);
        self.board.costs(tier).iter().map(|cost| cost.nanos(cache)).sum()
    }

    fn charge(&self, &tier: &Tier, expanded: Option<u64>) {
        match expanded {
            Some(expanded) => _ = self.board.add_missed(tier, expanded),
            None => self.board.forget_missed(tier),
        }
    }

    /// Where the tables cannot be had, this records the lower bound that needs none.
    fn tables(&self, &tier: &Tier) -> Result<Self::Tables, StopReason> {
        let Job { resources, monitor, .. } = self.job;
        let tables = resources.tiles.tables(&self.board, tier, monitor);
        let tables =
            tables.inspect_err(|_| monitor.prove_at_least(self.encoding(&None).run(Estimate)));
        Ok(Some((tier, tables?)))
    }
}
