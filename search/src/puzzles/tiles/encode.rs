//! From a run-time choice of storage, metric and heuristic to generic code.

use std::sync::Arc;

use slidewise_algorithms::Heuristic;
use slidewise_algorithms::contracts::heuristic::Virtual;
use slidewise_algorithms::shared::problem::{Estimator, Problem, Searchable};
use slidewise_core::{Direction, Moves, TilePuzzle};

use super::additive::tables::Partition;
use super::additive::views::{FEW_PATTERNS, MOST_PATTERNS, Pair};
use super::cells::Cells;
use super::grid::Grid;
use super::line::crossings::crossings;
use super::line::space::LineSpace;
use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use super::pruner::Pruner;
use super::space::{TileMove, TileSpace, TileState};
use super::tables::{BoardTables, Tables};
use super::tier::Tier;
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::task::{Encoded, Task};

/// A solvable board, and what is to guide its search.
#[derive(Clone, Copy)]
pub(crate) struct Encoding<'a> {
    pub(crate) puzzle: &'a TilePuzzle,
    pub(crate) board: &'a BoardTables,
    /// The heuristic, where there are no tables.
    pub(crate) heuristic: HeuristicKind,
    pub(crate) tables: Option<(Tier, &'a Tables)>,
    /// The partitions to look up, where the tables have a choice.
    pub(crate) pair: Pair,
    /// Whether the search runs from the goal to the start, which has partitions of its own.
    pub(crate) backward: bool,
    /// Whether move pruning must leave every shortest solution, and not only the first.
    pub(crate) keep_all_solutions: bool,
    /// Whether the heuristic must be consistent.
    pub(crate) consistent: bool,
}

impl<'a> Encoding<'a> {
    /// Runs a task. Only the hot pairs of storage and heuristic are monomorphised: the others share
    /// one copy for each storage, which calls its heuristic through a trait object.
    pub(crate) fn run<T: Task<TileMove>>(self, task: T) -> T::Output {
        use HeuristicKind::{Auto, LinearConflict as Conflicts, Manhattan as Distances};
        let cells = self.puzzle.size().area();
        let (small, medium) = (cells <= u64::CAPACITY, cells <= u128::CAPACITY);
        let pair = || self.pair.map(|number| &self.partitions()[number]);
        match (self.tables.map(|(_, tables)| tables), self.heuristic) {
            (Some(Tables::Line(tables)), _) => {
                self.hand_over(&LineSpace(self.space::<u64>()), tables.heuristic(), task)
            }
            (Some(Tables::Step { patterns, .. }), _)
                if patterns.partitions[0].members.len() > FEW_PATTERNS =>
            {
                self.hand_over(
                    &self.space::<u128>(),
                    patterns.heuristic::<MOST_PATTERNS>(pair()),
                    task,
                )
            }
            (Some(Tables::Step { patterns, .. }), _) if small => self.hand_over(
                &self.space::<u64>(),
                patterns.heuristic::<FEW_PATTERNS>(pair()),
                task,
            ),
            (Some(Tables::Step { patterns, .. }), _) => self.hand_over(
                &self.space::<u128>(),
                patterns.heuristic::<FEW_PATTERNS>(pair()),
                task,
            ),
            (None, _) if self.board.line_metric && small => self.in_lines::<u64, T>(task),
            (None, _) if self.board.line_metric => self.in_lines::<Box<[u32]>, T>(task),
            (None, Distances) if small => self.hand_over(&self.space::<u64>(), Manhattan, task),
            (None, Auto | Conflicts) if small => {
                self.hand_over(&self.space::<u64>(), LinearConflict, task)
            }
            (None, _) if small => self.in_steps::<u64, T>(task),
            (None, _) if medium => self.in_steps::<u128, T>(task),
            (None, _) => self.in_steps::<Box<[u32]>, T>(task),
        }
    }

    /// The partitions that there are to choose a pair from.
    pub(crate) fn partitions(&self) -> &'a [Partition] {
        let (size, blank) = (self.puzzle.size(), self.puzzle.board().blank());
        match self.tables {
            Some((_, Tables::Step { patterns, .. })) if self.backward => {
                patterns.backward(size, size.index(blank))
            }
            Some((_, Tables::Step { patterns, .. })) => &patterns.partitions,
            _ => &[],
        }
    }

    fn in_steps<C: Cells, T: Task<TileMove>>(self, task: T) -> T::Output {
        self.hand_over(&self.space::<C>(), Virtual(self.heuristic.for_tiles()), task)
    }

    fn in_lines<C: Cells, T: Task<TileMove>>(self, task: T) -> T::Output {
        let (space, blind) = (&LineSpace(self.space::<C>()), self.heuristic == HeuristicKind::None);
        self.hand_over(
            space,
            |state: &_| if blind { 0 } else { crossings(&space.0, state, self.consistent) },
            task,
        )
    }

    #[inline(never)]
    fn space<C: Cells>(&self) -> TileSpace<C> {
        let pruner = match self.tables {
            _ if self.keep_all_solutions => Pruner::reversals(),
            Some((_, Tables::Step { pruner, .. })) => Arc::clone(pruner),
            Some((_, Tables::Line(_))) | None => Pruner::shallow(),
        };
        if self.backward {
            let start = self.puzzle.board();
            return TileSpace::on(Grid::new(start.size(), start.blank()).into(), pruner);
        }
        TileSpace::on(Arc::clone(&self.board.grid), pruner).numbered(self.puzzle.goal())
    }

    /// For each cell, where the search must take its tile.
    fn destinations(&self) -> Vec<u32> {
        let forward = self.puzzle.destinations();
        if !self.backward {
            return forward;
        }
        let mut inverse = vec![0; forward.len()];
        (0..).zip(forward).for_each(|(cell, home)| inverse[home as usize] = cell);
        inverse
    }

    /// The moves of the puzzle, given the steps of the search.
    fn moves(&self, mut steps: Vec<Direction>) -> Moves {
        if self.backward {
            steps.reverse();
            steps.iter_mut().for_each(|step| *step = step.opposite());
        }
        Moves::Tiles(steps)
    }

    #[inline(never)]
    fn hand_over<C: Cells, S, T: Task<TileMove>>(
        self,
        space: &S,
        heuristic: impl Heuristic<S>,
        task: T,
    ) -> T::Output
    where
        S: Searchable<State = TileState<C>, Move = TileMove> + Steps<C>,
    {
        let steps = space.steps();
        let start = &steps.position(&self.destinations());
        let decode = &|moves: &[TileMove]| self.moves(steps.directions(start, moves));
        let toward_start = &|| -> Estimator<S> { self.toward_start(steps, start) };
        task.run(Encoded {
            problem: Problem { space, start, heuristic, toward_start },
            heuristic_name: self.name(),
            decode,
        })
    }

    /// Tables toward the start would have to be built for each board, so none are used.
    #[inline(never)]
    fn toward_start<C: Cells>(
        &self,
        steps: &TileSpace<C>,
        start: &TileState<C>,
    ) -> Estimator<'static, TileSpace<C>> {
        match self.heuristic {
            HeuristicKind::None => Box::new(|_| 0),
            _ if self.board.line_metric => {
                Box::new(steps.toward(start, |space, state| crossings(space, state, true)))
            }
            kind => Box::new(
                steps.toward(start, move |space, state| kind.for_tiles().estimate(space, state)),
            ),
        }
    }

    fn name(&self) -> &'static str {
        match (self.tables, self.heuristic) {
            (Some(_), _) if self.board.partition.is_some() => "pdb (own partition)",
            (Some((Tier::Huge, _)), _) if self.board.has_huge_tier() => "pdb (huge)",
            (Some((tier, _)), _) if tier.is_large() => "pdb (large)",
            (Some(_), _) => "pdb (small)",
            (None, HeuristicKind::Auto) if self.board.line_metric => "crossings",
            (None, HeuristicKind::Auto) => HeuristicKind::LinearConflict.name(),
            (None, named) => named.name(),
        }
    }
}

/// A tile space, seen in single steps.
trait Steps<C: Cells> {
    fn steps(&self) -> &TileSpace<C>;
}

impl<C: Cells> Steps<C> for TileSpace<C> {
    fn steps(&self) -> &Self {
        self
    }
}

impl<C: Cells> Steps<C> for LineSpace<C> {
    fn steps(&self) -> &TileSpace<C> {
        &self.0
    }
}
