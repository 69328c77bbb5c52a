//! How `auto` goes from no tables to ever larger ones.
//!
//! Nobody knows beforehand how hard a board is. So a heuristic is used until the work done with it,
//! by all boards of the kind together, would have paid for the next tier of tables. A long run then
//! takes little more than twice as long as the best choice in hindsight.

use std::sync::Arc;

use slidewise_core::TilePuzzle;

use crate::engine::hooks::Strength;
use crate::engine::job::{Estimate, Job};
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::additive::views::USUAL_PAIR;
use crate::puzzles::tiles::encode::Encoding;
use crate::puzzles::tiles::tables::{BoardTables, Tables, has_tables};
use crate::puzzles::tiles::tier::Tier;
use slidewise_algorithms::contracts::outcome::StopReason;
use slidewise_algorithms::shared::problem::Profile;

/// The time of one expansion.
const NANOS_PER_EXPANSION: u64 = 100;
/// A board that holds out for long without tables nearly always costs them, so those are got
/// this many times sooner than they would have paid.
const HASTE_FOR_SMALL_TABLES: u64 = 4;
/// Counting crossings starts afresh for every state.
const NANOS_PER_CROSSINGS_EXPANSION: u64 = 600;
/// A search that stores its states spends much longer on each.
const NANOS_PER_STORED_EXPANSION: u64 = 400;
/// A board that takes no more expansions than this is not worth a thought about tables.
const TRIVIAL_EXPANSIONS: u64 = 2000;

/// With less, `auto` leaves the huge tables alone.
const MEMORY_FOR_HUGE_TABLES: u64 = 6 << 30;

pub(crate) struct Escalation<'a> {
    puzzle: &'a TilePuzzle,
    job: &'a Job<'a>,
    board: Arc<BoardTables>,
    profile: Profile,
    strengths: &'static [Strength],
    /// Whether earlier boards and stored tables may count. They may not where the tables decide the
    /// result: in which solution is found, or where a node limit strikes.
    adaptive: bool,
}

impl<'a> Escalation<'a> {
    /// The strengths that the plan allows an algorithm with this profile, from `lowest` up.
    pub(crate) fn new(
        puzzle: &'a TilePuzzle,
        job: &'a Job<'a>,
        profile: Profile,
        lowest: Strength,
    ) -> Self {
        use Strength::{Huge, Large, Small, Tableless};
        let plan = job.plan;
        let board = job.resources.tiles.board(puzzle.goal(), plan.metric, plan.partition);
        // Only a search that chooses among partitions gains from more of them.
        let may_be_huge = board.has_huge_tier()
            && profile.same_moves_with_any_heuristic
            && job.monitor.limits().memory_bytes() >= MEMORY_FOR_HUGE_TABLES;
        let huge = usize::from(may_be_huge);
        let strengths: &[Strength] = match (plan.heuristic, plan.tables) {
            (HeuristicKind::Pdb, Tier::Small) => &[Small],
            // An anytime search would lose its solutions by starting again.
            (HeuristicKind::Pdb, Tier::Auto) if profile.anytime || plan.partition.is_some() => {
                &[Small]
            }
            (HeuristicKind::Auto, _) if profile.anytime => &[Tableless],
            (HeuristicKind::Pdb, Tier::Large) => &[Large],
            (HeuristicKind::Pdb, Tier::Huge) => &[Huge],
            (HeuristicKind::Pdb, Tier::Auto) => &[Small, Large, Huge][..2 + huge],
            (HeuristicKind::Auto, _)
                if profile.informed && has_tables(puzzle.size(), plan.metric) =>
            {
                &[Tableless, Small, Large, Huge][..3 + huge]
            }
            _ => &[Tableless],
        };
        let adaptive =
            profile.same_moves_with_any_heuristic && job.monitor.limits().nodes.is_none();
        let is_ready =
            |s: &Strength| adaptive && s.tier().is_some_and(|tier| board.ready(tier).is_some());
        let first =
            strengths.iter().rposition(|strength| *strength <= lowest || is_ready(strength));
        Self { puzzle, job, board, profile, strengths: &strengths[first.unwrap_or(0)..], adaptive }
    }

    /// Runs `search` at one strength after another, until it ends within the budget for that.
    pub(crate) fn run<R>(
        &self,
        mut search: impl FnMut(Strength, Encoding) -> Result<R, StopReason>,
    ) -> Result<R, StopReason> {
        let monitor = self.job.monitor;
        let (mut strength, mut tables) = (self.strengths[0], self.tables(self.strengths[0])?);
        for (&next, tier) in
            self.strengths[1..].iter().filter_map(|next| Some((next, next.tier()?)))
        {
            if !self.has_time_for(tier) {
                break;
            }
            let before = monitor.expanded();
            let result = match self.budget(tier) {
                0 => Ok(None),
                budget => {
                    monitor.attempt(budget, || search(strength, self.encoding(strength, &tables)))
                }
            };
            self.board.add_missed(tier, monitor.expanded() - before);
            match result {
                Ok(Some(found)) => return Ok(found),
                Ok(None) | Err(StopReason::Memory) => {}
                Err(reason) => return Err(reason),
            }
            if !self.has_time_for(tier) {
                break;
            }
            match self.tables(next) {
                Ok(ready) => (strength, tables) = (next, ready),
                Err(StopReason::Memory) => {
                    // The same work must be done again before the next try.
                    self.board.forget_missed(tier);
                    break;
                }
                Err(reason) => return Err(reason),
            }
        }
        search(strength, self.encoding(strength, &tables))
    }

    /// The tables of a strength. Where they cannot be had, the bound that needs none is recorded.
    pub(crate) fn tables(&self, strength: Strength) -> Result<Option<Arc<Tables>>, StopReason> {
        let Job { resources, monitor, .. } = self.job;
        let tables = strength.tier().map(|tier| resources.tiles.tables(&self.board, tier, monitor));
        let tableless = || self.encoding(Strength::Tableless, &None).run(Estimate);
        tables.transpose().inspect_err(|_| monitor.prove_at_least(tableless()))
    }

    pub(crate) fn encoding<'t>(
        &'t self,
        strength: Strength,
        tables: &'t Option<Arc<Tables>>,
    ) -> Encoding<'t> {
        Encoding {
            puzzle: self.puzzle,
            board: &self.board,
            heuristic: if self.profile.informed {
                self.job.plan.heuristic
            } else {
                HeuristicKind::None
            },
            tables: strength.tier().zip(tables.as_deref()),
            pair: USUAL_PAIR,
            keep_all_solutions: false,
            consistent: self.profile.needs_consistency,
        }
    }

    /// The expansions that may still be spent before a tier is made ready.
    fn budget(&self, tier: Tier) -> u64 {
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
        let price = (self.nanos(tier) / nanos / haste).max(TRIVIAL_EXPANSIONS);
        price.saturating_sub(self.board.add_missed(tier, 0))
    }

    fn nanos(&self, tier: Tier) -> u64 {
        let cache = Some(&self.job.resources.tiles.cache);
        self.board.costs(tier).iter().map(|cost| cost.nanos(cache)).sum()
    }

    /// A build that the time limit would cut short is of no use to anyone.
    pub(crate) fn has_time_for(&self, tier: Tier) -> bool {
        let monitor = self.job.monitor;
        monitor.limits().time.is_none_or(|limit| {
            let nanos = self.nanos(tier) / monitor.limits().thread_count().min(4) as u64;
            limit.saturating_sub(monitor.elapsed()).as_nanos() > nanos.into()
        })
    }
}
