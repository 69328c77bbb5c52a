//! An engine's pattern tables, for a solver of one's own.

use std::sync::Arc;

use slidewise_algorithms::{Heuristic, Limits, StopReason};
use slidewise_core::{Board, Metric, Puzzle};

use crate::engine::Engine;
use crate::engine::options::Options;
use crate::puzzles::error::RequestError;
use crate::puzzles::tiles::additive::views::{FEW_PATTERNS, USUAL_PAIR};
use crate::puzzles::tiles::cells::Cells;
use crate::puzzles::tiles::space::TileSpace;
use crate::puzzles::tiles::tables::Tables;
use crate::puzzles::tiles::tier::Tier;

/// An engine's additive pattern databases for one goal, in single steps.
///
/// ```
/// use slidewise_core::Fixture;
/// use slidewise_search::{Comparison, Engine, IdaStar, Limits, Tier};
///
/// let (engine, goal) = (Engine::new(), "1 2 3/4 5 6/7 8 0".parse()?);
/// let tables = engine.pattern_database(&goal, Tier::Small, &Limits::new())??;
/// let mut comparison = Comparison::new()
///     .puzzle_solver("mine", |puzzle, _| Ok(IdaStar::new(tables.heuristic::<u64>(puzzle)?)));
/// let results = comparison.measure(&Fixture::named("eight-hardest").unwrap().puzzles());
/// assert_eq!(results.summaries()[0].total.length, Some(62));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatternDatabase {
    goal: Board,
    tables: Arc<Tables>,
}

impl Engine {
    /// The pattern databases for a goal, loaded or built if they are not ready. [`Tier::Auto`]
    /// means the small ones.
    pub fn pattern_database(
        &self,
        goal: &Board,
        tier: Tier,
        limits: &Limits,
    ) -> Result<Result<PatternDatabase, StopReason>, RequestError> {
        let tier = if tier == Tier::Auto { Tier::Small } else { tier };
        let built = self.build_tables(goal, &Options::new().tables(tier).limits(limits.clone()))?;
        let (all, monitor) = (&self.resources.tiles, self.resources.monitor(limits));
        let board = all.board(goal, Metric::Step, None);
        let tables = built.and_then(|_| all.tables(&board, tier, &monitor));
        Ok(tables.map(|tables| PatternDatabase { goal: goal.clone(), tables }))
    }
}

impl PatternDatabase {
    /// The heuristic for the [`TileSpace`] of a puzzle, as the engine uses it.
    ///
    /// The puzzle must be solvable, and its goal must have the size and the blank of these tables'.
    pub fn heuristic<C: Cells>(
        &self,
        puzzle: &Puzzle,
    ) -> Result<impl Heuristic<TileSpace<C>> + use<'_, C>, RequestError> {
        let shape = |goal: &Board| (goal.size(), goal.blank());
        let misfit = match (puzzle.as_tiles(), &*self.tables) {
            (Some(tiles), _) if shape(tiles.goal()) != shape(&self.goal) => "another goal",
            (Some(tiles), _) if !tiles.is_solvable() => "an unsolvable board",
            (Some(_), Tables::Step { patterns, .. }) => {
                return Ok(
                    patterns.heuristic::<FEW_PATTERNS>(USUAL_PAIR.map(|n| &patterns.partitions[n]))
                );
            }
            _ => "another kind of puzzle",
        };
        let tables = format!("the pattern databases for {}", self.goal);
        Err(RequestError::Conflict(tables, misfit.into()))
    }
}
