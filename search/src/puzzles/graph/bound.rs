//! Lower bounds on the moves of a graph puzzle.

use slidewise_algorithms::contracts::heuristic::memo_is_the_bound;
use slidewise_algorithms::platform::cpu::with_best_instructions;
use slidewise_algorithms::{Cost, Heuristic, StateSpace};
use slidewise_core::MAX_GRAPH_CELLS;

use super::build::UNREACHABLE;
use super::matching::{assignment, is_always_exact};
use super::model::{FAR, Model};
use super::pattern::MAX_CELLS;
use super::space::{GraphMove, GraphSpace, Words};
use super::tables::Table;
use crate::puzzles::table::Basic;

/// The sum over the classes of what each needs alone, or a table that sees more.
pub(crate) struct GraphBound<'a> {
    model: &'a Model,
    kind: Basic,
    tables: &'a [Table],
    /// The classes that are matched to their goal cells, because no table covers them.
    matched: Vec<u8>,
    /// Whether the bound must never drop by more than one in a move.
    must_be_consistent: bool,
}

impl<'a> GraphBound<'a> {
    pub(crate) fn new(
        model: &'a Model,
        kind: Basic,
        tables: &'a [Table],
        must_be_consistent: bool,
    ) -> Self {
        let has =
            |table: &Table, class| table.pattern.groups.iter().any(|group| group.class == class);
        let is_additive = tables.iter().any(|table| !table.pattern.has_blanks());
        let mut matched = model.named();
        matched.retain(|&class| {
            !tables
                .iter()
                .any(|table| table.pattern.has_blanks() != is_additive && has(table, class))
        });
        Self { model, kind, tables, matched, must_be_consistent }
    }

    pub(super) fn name(&self) -> &'static str {
        self.kind.name(if self.tables.is_empty() { "matching" } else { "pdb" })
    }

    pub(super) fn is_zero(&self) -> bool {
        self.kind == Basic::Zero
    }

    /// Whether a table shows that no goal can be reached from the start.
    pub(crate) fn rules_out_start(&self) -> bool {
        let cells = cells_by_class(self.model.start.iter().copied());
        self.tables.iter().any(|table| look_up(table, &cells) == UNREACHABLE)
    }

    #[inline]
    pub(crate) fn of<W: Words>(&self, space: &GraphSpace<W>, state: &W) -> Cost {
        let (mut sum, mut most) = (0, 0);
        if !self.tables.is_empty() {
            with_best_instructions(
                #[inline(always)]
                || {
                    let cells = cells_by_class(space.classes(state));
                    for table in self.tables {
                        let distance = Cost::from(look_up(table, &cells));
                        match table.pattern.has_blanks() {
                            true => most = most.max(distance),
                            false => sum += distance,
                        }
                    }
                },
            );
        }
        if !self.matched.is_empty() && !self.is_zero() {
            let mut classes = [0; MAX_GRAPH_CELLS];
            classes.iter_mut().zip(space.classes(state)).for_each(|(slot, class)| *slot = class);
            sum += self.without_tables(&classes[..self.model.cell_count()]);
        }
        sum.max(most)
    }

    fn without_tables(&self, classes: &[u8]) -> Cost {
        let model = self.model;
        let is_wrong =
            |&(&class, wanted): &(&u8, &Option<u8>)| wanted.is_some_and(|w| w != 0 && w != class);
        if self.kind == Basic::Misplaced {
            return classes.iter().zip(&model.goal).filter(is_wrong).count() as Cost;
        }
        // Where a class has just one tile, this is its cell.
        let mut last_cell = [0; MAX_GRAPH_CELLS];
        classes
            .iter()
            .enumerate()
            .for_each(|(cell, &class)| last_cell[usize::from(class)] = cell as u8);
        let travel = |&class: &u8| match &model.classes[usize::from(class)] {
            only if only.count == 1 => {
                model.distance(last_cell[usize::from(class)], only.targets[0]).into()
            }
            _ => self.match_class(classes, class),
        };
        let sum = self.matched.iter().map(travel).sum();
        match self.kind {
            Basic::Best if sum > 0 && self.tables.is_empty() && !self.must_be_consistent => {
                sum + self.approach(classes)
            }
            _ => sum,
        }
    }

    /// The moves of like tiles to their goal cells, if they could pass through everything.
    fn match_class(&self, classes: &[u8], class: u8) -> Cost {
        let model = self.model;
        let targets = &model.classes[usize::from(class)].targets;
        let (mut open, mut spare, mut counts) =
            ([0; MAX_GRAPH_CELLS], [0; MAX_GRAPH_CELLS], [0; 2]);
        // By the triangle inequality, some cheapest matching leaves a tile on a goal cell there.
        for (cell, (&held, &wanted)) in classes.iter().zip(&model.goal).enumerate() {
            if (held == class) != (wanted == Some(class)) {
                let (list, count) = if held == class {
                    (&mut spare, &mut counts[1])
                } else {
                    (&mut open, &mut counts[0])
                };
                list[*count] = cell as u8;
                *count += 1;
            }
        }
        if self.must_be_consistent && !is_always_exact(targets.len()) {
            return counts[0] as Cost;
        }
        assignment(&open[..counts[0]], &spare[..counts[1]], |a, b| model.distance(a, b))
    }

    /// The moves of other tiles that bring a blank beside one that the goal names.
    fn approach(&self, classes: &[u8]) -> Cost {
        let cells =
            || classes.iter().enumerate().map(|(cell, &class)| (cell as u8, usize::from(class)));
        let named = || cells().filter(|&(_, class)| (1..=self.matched.len()).contains(&class));
        let mut least = FAR;
        for (blank, _) in cells().filter(|&(_, class)| class == 0) {
            for (tile, _) in named() {
                least = least.min(self.model.distance(blank, tile));
                if least == 1 {
                    return 0;
                }
            }
        }
        Cost::from(least) - 1
    }
}

/// A consistent bound on the moves from the start: the distance of each tile from the nearest cell
/// on which one of its class began.
pub(super) fn travel_from_start<'a, W: Words>(
    space: &'a GraphSpace<W>,
) -> impl Fn(&W) -> Cost + Sync + 'a {
    let model = space.model;
    let mut nearest = vec![vec![FAR; model.cell_count()]; model.classes.len()];
    for (origin, &class) in model.start.iter().enumerate() {
        for (cell, least) in nearest[usize::from(class)].iter_mut().enumerate() {
            *least = model.distance(origin as u8, cell as u8).min(*least);
        }
    }
    nearest[0].fill(0);
    move |state| {
        space
            .classes(state)
            .enumerate()
            .map(|(cell, class)| Cost::from(nearest[usize::from(class)][cell]))
            .sum()
    }
}

#[inline(always)]
fn cells_by_class(classes: impl Iterator<Item = u8>) -> [u64; MAX_CELLS] {
    let mut cells = [0; MAX_CELLS];
    classes
        .take(MAX_CELLS)
        .enumerate()
        .for_each(|(cell, class)| cells[usize::from(class) % MAX_CELLS] |= 1 << cell);
    cells
}

#[inline(always)]
fn look_up(Table { pattern, distances }: &Table, cells: &[u64; MAX_CELLS]) -> u8 {
    distances.bytes()[pattern.rank(|group| cells[usize::from(pattern.groups[group].class)])]
}

impl<W: Words> Heuristic<GraphSpace<'_, W>> for &GraphBound<'_> {
    memo_is_the_bound!();

    fn evaluate(&self, space: &GraphSpace<W>, state: &W) -> Cost {
        self.of(space, state)
    }

    fn probe(&self, space: &GraphSpace<W>, state: &W, _: &Cost, step: GraphMove) -> Cost {
        self.of(space, &space.apply(state, step))
    }
}
