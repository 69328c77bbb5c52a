//! Skipping the last iteration of IDA* on a hard tile board, with an upper bound from beam search.
//!
//! The iterations before the last prove that no solution is shorter, and the last, which is most of
//! the work, only has to find one. A beam nearly always does that sooner.
//!
//! Which beams run depends on the board and the bound alone, so the moves do not depend on the tables
//! or the threads of the search. That is why the work ahead is measured here, with the small tables.

use std::sync::Mutex;

use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::{Algorithm, Cost, SearchResult, StopReason};
use slidewise_core::{Direction, Metric, Moves, TilePuzzle};

use super::beam::BeamSettings;
use super::bound::lower_bound;
use super::budget::Budget;
use super::forecast::growth_and_gain;
use super::round;
use crate::engine::escalation::Tiers;
use crate::engine::families::partition_trial::iteration_size;
use crate::engine::families::tile_tiers::TileTiers;
use crate::engine::families::{deepening, tiles};
use crate::engine::job::Job;
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::encode::Encoding;
use crate::puzzles::tiles::tables::has_tables;
use crate::puzzles::tiles::tier::Tier;

/// Smaller boards are solved before a beam would be.
const FEWEST_CELLS: usize = 17;
/// An iteration is judged by the one whose bound is this much lower.
const LOOK_BACK: Cost = 6;
/// If that earlier iteration has fewer expansions without tables, the board gets no beams.
const EASY_EXPANSIONS: u64 = 20_000;
/// The work of the beams for each expansion that the iteration would take with the small tables.
const WORK_PER_EXPANSION: f64 = 2.0;
/// The least and the most work of a beam, and how many beams one bound gets.
const BEAM_WORK: (u64, u64) = (1 << 20, 1 << 32);
const BEAMS: (u64, u64) = (2, 16);
/// This memory is more than the widest beam needs.
const BEAM_BYTES: u64 = 1 << 30;

/// Solves a solvable board optimally, with beams if the search is left to the engine.
pub(crate) fn solve(puzzle: &TilePuzzle, job: &Job) -> SearchResult<Moves> {
    let (plan, size) = (job.plan, puzzle.size());
    let is_free = plan.algorithm == Algorithm::Auto
        && matches!(plan.heuristic, HeuristicKind::Auto | HeuristicKind::Pdb)
        && (plan.metric, plan.partition) == (Metric::Step, None)
        && !job.monitor.is_tracing();
    if !is_free || size.area() < FEWEST_CELLS || !has_tables(size, plan.metric) {
        return tiles::solve(puzzle, job);
    }
    let mut beams =
        Beams { puzzle, job, next_bound: lower_bound(puzzle, Metric::Step), best: None };
    deepening::solve(puzzle, Chosen::IdaStar, job, &mut |bound| beams.solution_within(bound))
}

struct Beams<'a> {
    puzzle: &'a TilePuzzle,
    job: &'a Job<'a>,
    /// The lowest bound whose beams have not run.
    next_bound: Cost,
    /// The first of the shortest solutions so far.
    best: Option<Vec<Direction>>,
}

impl Beams<'_> {
    fn solution_within(&mut self, bound: Cost) -> Result<Option<Moves>, StopReason> {
        loop {
            if let Some(steps) = self.best.take_if(|steps| steps.len() <= bound as usize) {
                return Ok(Some(Moves::Tiles(steps)));
            } else if self.next_bound > bound {
                return Ok(None);
            }
            match self.work(self.next_bound).and_then(|work| self.run(work)) {
                // Without memory for beams, IDA* goes on alone.
                Ok(()) | Err(StopReason::Memory) => self.next_bound += 2,
                Err(reason) => return Err(reason),
            }
        }
    }

    /// The work of all the beams for a bound.
    fn work(&self, bound: Cost) -> Result<u64, StopReason> {
        let (earlier, monitor) = (bound.saturating_sub(LOOK_BACK), self.job.monitor);
        if earlier < lower_bound(self.puzzle, Metric::Step) {
            return Ok(0);
        }
        let tiers = TileTiers::new(self.puzzle, self.job, Chosen::IdaStar.profile(), None);
        let plain = Encoding { heuristic: HeuristicKind::Auto, ..tiers.encoding(&None) };
        if iteration_size(plain, earlier, EASY_EXPANSIONS, monitor)? <= Some(EASY_EXPANSIONS)
            || !tiers.has_time_for(&Tier::Small)
        {
            return Ok(0);
        }
        let growth = growth_and_gain(self.puzzle.size(), Metric::Step).0;
        let work_per_expansion =
            (0..LOOK_BACK).fold(WORK_PER_EXPANSION, |work, _| work * growth) as u64;
        let (tables, most) =
            (tiers.tables(&Tier::Small)?, BEAMS.1 * BEAM_WORK.1 / work_per_expansion);
        let size = iteration_size(tiers.encoding(&tables), earlier, most, monitor)?;
        Ok(size.unwrap_or(0).min(most) * work_per_expansion)
    }

    /// Runs the beams for one bound, half of them from the goal, and keeps the shortest solution.
    fn run(&mut self, work: u64) -> Result<(), StopReason> {
        let count = work.div_ceil(BEAM_WORK.1).clamp(BEAMS.0, BEAMS.1);
        let budget = Budget { work: work / count };
        if budget.work < BEAM_WORK.0 {
            return Ok(());
        }
        let (monitor, found) = (self.job.monitor, Mutex::new(Vec::new()));
        let is_settled = |number| {
            lock(&found)
                .iter()
                .any(|&(length, other, _)| other < number && length <= self.next_bound as usize)
        };
        monitor.on_idle_cores(0..count, |number| {
            if is_settled(number) {
                return Ok(());
            }
            // Beams that are no wider than those of the last bound must not repeat them.
            let variant =
                number / 2 + if count > BEAMS.0 { u64::from(self.next_bound) << 16 } else { 0 };
            let settings =
                BeamSettings { metric: Metric::Step, variant, bytes: BEAM_BYTES, monitor };
            let solve = if number % 2 == 0 { round::solve } else { round::solve_backwards };
            let steps = solve(self.puzzle, settings, budget)?;
            lock(&found).push((steps.len(), number, steps));
            Ok(())
        })?;
        let first = lock(&found).drain(..).min_by_key(|&(length, number, _)| (length, number));
        self.best =
            self.best.take().into_iter().chain(first.map(|(.., steps)| steps)).min_by_key(Vec::len);
        Ok(())
    }
}
