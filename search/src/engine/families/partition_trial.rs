//! Choosing, for one board, the two partitions that suit it best.
//!
//! Which tiles get in each other's way differs from board to board, and so does the best pair, by
//! a factor of ten and more. A small iteration foretells the size of the large ones well. The value
//! at the start does not. A trial is successive halving: each round measures the candidates on a
//! larger iteration, and keeps the best few.

use std::sync::Mutex;

use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::tuned::ida::subtrees::Work;
use slidewise_algorithms::{Cost, Monitor, StopReason};
use slidewise_core::CompactSort;

use crate::engine::job::{Bounded, Estimate};
use crate::puzzles::tiles::additive::catalogue::FAVOURITES;
use crate::puzzles::tiles::additive::views::{Pair, USUAL_PAIR};
use crate::puzzles::tiles::encode::Encoding;

/// The first pair is judged by an iteration of at least this many expansions. A checkpoint that names
/// no pair counts on that choice.
const FIRST_EXPANSIONS: u64 = 15_000;
/// The least and the most expansions at which later trials begin.
const ROUND_EXPANSIONS: (u64, u64) = (3000, 60_000);
/// One partition in so many goes on to the next iteration, which is about so much larger.
const REDUCTION: usize = 7;
/// A trial has about this many rounds, which cost alike.
const ROUNDS: u64 = 3;

/// The expansions of an iteration, up to a little over `most`, unless it holds a solution.
pub(crate) fn iteration_size(
    encoding: Encoding,
    bound: Cost,
    most: u64,
    monitor: &Monitor,
) -> Result<Option<u64>, StopReason> {
    Ok(match encoding.run(Bounded(Work::Iteration { bound, most }, monitor))? {
        Some(findings) => findings.solution.is_none().then_some(findings.expanded),
        None => Some(most.saturating_add(1)),
    })
}

/// The first bound whose iteration has `least` expansions, and how many, unless a solution is first.
fn first_large_iteration(
    encoding: Encoding,
    least: u64,
    monitor: &Monitor,
) -> Result<Option<(Cost, u64)>, StopReason> {
    let mut bound = encoding.run(Estimate);
    loop {
        monitor.prove_at_least(bound);
        match iteration_size(encoding, bound, u64::MAX, monitor)? {
            Some(size) if size < least => bound += 2,
            size => return Ok(size.map(|size| (bound, size))),
        }
    }
}

/// Tries each favourite in place of one of the usual pair, and then of the other.
pub(crate) fn first_pair(encoding: Encoding, monitor: &Monitor) -> Result<Pair, StopReason> {
    let mut best = USUAL_PAIR;
    if encoding.partitions() <= best.len() {
        return Ok(best);
    }
    let usual = Encoding { pair: best, ..encoding };
    let Some((bound, mut least)) = first_large_iteration(usual, FIRST_EXPANSIONS, monitor)? else {
        return Ok(best);
    };
    for kept in [0, 1] {
        let (kept, replaced) = (best[kept], best[1 - kept]);
        for other in (0..2 * FAVOURITES.len()).filter(|n| ![kept, replaced].contains(n)) {
            let size = iteration_size(
                Encoding { pair: [kept, other], ..encoding },
                bound,
                least,
                monitor,
            )?;
            if let Some(size) = size.filter(|&size| size < least) {
                (best, least) = ([kept, other], size);
            }
        }
    }
    Ok(best)
}

/// Trials that go round all the partitions, as the search grows and can pay for more.
#[derive(Default)]
pub(crate) struct Trials {
    /// The partitions that have entered one so far.
    entered: usize,
}

impl Trials {
    /// Spends about `expansions` on replacing one of the pair, and then the other. No solution is
    /// shorter than `bound`.
    pub(crate) fn better_pair(
        &mut self,
        mut encoding: Encoding,
        bound: Cost,
        expansions: u64,
        monitor: &Monitor,
    ) -> Result<Pair, StopReason> {
        let (all, per_round) = (encoding.partitions(), expansions / 2 / ROUNDS);
        if all <= encoding.pair.len() || per_round < REDUCTION as u64 * ROUND_EXPANSIONS.0 {
            return Ok(encoding.pair);
        }
        // An iteration that has the least expansions can have `REDUCTION` times as many.
        let least = (per_round / all as u64 / 3).clamp(ROUND_EXPANSIONS.0, ROUND_EXPANSIONS.1);
        for _ in 0..2 {
            let Some((first, size)) = first_large_iteration(encoding, least, monitor)? else {
                break;
            };
            let count = all.min((per_round / size) as usize);
            let candidates = (self.entered..self.entered + count).map(|number| number % all);
            let candidates = candidates.filter(|number| !encoding.pair.contains(number)).collect();
            self.entered += count;
            encoding.pair =
                [best_partner(encoding, candidates, first..bound, monitor)?, encoding.pair[0]];
        }
        Ok(encoding.pair)
    }
}

/// Which of the candidates, or the second of the pair, goes best with the first. Each round has the next
/// of the `bounds`, and fewer candidates.
fn best_partner(
    encoding: Encoding,
    mut candidates: Vec<usize>,
    bounds: std::ops::Range<Cost>,
    monitor: &Monitor,
) -> Result<usize, StopReason> {
    let ([kept, incumbent], mut winner) = (encoding.pair, None);
    for bound in bounds.step_by(2) {
        let to_beat = iteration_size(encoding, bound, u64::MAX, monitor)?.unwrap_or(0);
        let (better, places) = (Mutex::new(Vec::new()), candidates.len().div_ceil(REDUCTION));
        monitor.on_idle_cores(candidates.into_iter(), |candidate| {
            let size = iteration_size(
                Encoding { pair: [kept, candidate], ..encoding },
                bound,
                to_beat,
                monitor,
            )?;
            lock(&better).extend(size.filter(|&size| size < to_beat).map(|size| (size, candidate)));
            Ok(())
        })?;
        let mut better = std::mem::take(&mut *lock(&better));
        better.compact_sort();
        candidates = better.into_iter().take(places).map(|(_, candidate)| candidate).collect();
        winner = candidates.first().copied();
        if candidates.len() <= 1 {
            break;
        }
    }
    Ok(winner.unwrap_or(incumbent))
}

#[cfg(test)]
mod tests {
    use slidewise_core::{Goal, Metric, TilePuzzle};

    use super::*;
    use crate::puzzles::table::HeuristicKind;
    use crate::puzzles::tiles::additive::tables::PatternTables;
    use crate::puzzles::tiles::layout::Layout;
    use crate::puzzles::tiles::pruner::Pruner;
    use crate::puzzles::tiles::tables::{Tables, TileTables};
    use crate::puzzles::tiles::tier::Tier;
    use slidewise_algorithms::contracts::limits::Limits;

    #[test]
    fn trials_find_a_better_pair_and_the_same_one_on_any_threads() {
        let board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
        let (puzzle, length) = (&TilePuzzle::new(board, &Goal::First).unwrap(), 57);
        let (all, monitor) = (TileTables::default(), &Monitor::new(&Limits::new()));
        let board = &*all.board(puzzle.goal(), Metric::Step, None);
        let drawings = [
            ".aaa/bbbb/cccc/dddd",
            ".abb/aabb/ccdd/ccdd",
            ".aab/aabb/acbb/cccc",
            ".aaa/aabb/ccbb/cccb",
        ];
        let layouts = drawings.map(|drawing| Layout::drawn(puzzle.size(), drawing));
        let layouts =
            layouts.iter().flat_map(|layout| [layout.clone(), layout.reflected()]).collect();
        let tables = Tables::Step {
            patterns: PatternTables::get(&board.grid, layouts, &all.cache, monitor).unwrap(),
            pruner: Pruner::shallow(),
            _pruner_memory: monitor.reserve(0).unwrap(),
        };
        let usual = Encoding {
            puzzle,
            board,
            heuristic: HeuristicKind::Pdb,
            tables: Some((Tier::Large, &tables)),
            pair: USUAL_PAIR,
            keep_all_solutions: false,
            consistent: false,
        };
        let [pair, on_three] = [1, 3].map(|threads| {
            let monitor = &Monitor::new(&Limits::new().threads(threads));
            Trials::default().better_pair(usual, length - 2, 2_000_000, monitor).unwrap()
        });
        let size = |pair| {
            iteration_size(Encoding { pair, ..usual }, length - 2, u64::MAX, monitor)
                .unwrap()
                .unwrap()
        };
        assert_eq!(pair, on_three);
        assert!(3 * size(pair) < 2 * size(USUAL_PAIR));
    }
}
