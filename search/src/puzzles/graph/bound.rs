//! Lower bounds on the moves of a graph puzzle.

use slidewise_algorithms::contracts::heuristic::memo_is_the_bound;
use slidewise_algorithms::platform::cpu::with_best_instructions;
use slidewise_algorithms::{Cost, Heuristic, Monitor, StateSpace, StopReason};
use slidewise_core::{GraphMove, Metric};

use super::build::UNREACHABLE;
use super::matching::{MOST_TILES, assignment};
use super::model::{FAR, Model, targets};
use super::pairs::{PairTable, paired};
use super::pattern::MAX_CELLS;
use super::space::{GraphSpace, Words};
use super::tables::Table;
use super::travel::Travel;
use crate::puzzles::corner::step_bound::{Offset, by_diagonals};
use crate::puzzles::table::Basic;

/// The sum over the classes of what each needs alone, or a table that sees more.
pub(crate) struct GraphBound<'a> {
    model: &'a Model,
    goal: Vec<Option<u8>>,
    kind: Basic,
    tables: &'a [Table],
    pairs: Vec<PairTable>,
    /// The named classes of few tiles that no additive table covers, with their goal cells.
    marked: Vec<(u8, Vec<u16>)>,
    /// The first has the marked tiles that are alone in their class. Each has one class of many.
    travels: Vec<Travel>,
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
        Self { must_be_consistent, ..Self::toward(model.goal.clone(), model, kind, tables) }
    }

    /// A consistent bound of the same kind on the moves from the start.
    pub(crate) fn reversed(&self) -> Self {
        Self::toward(
            self.model.start.iter().copied().map(Some).collect(),
            self.model,
            self.kind,
            &[],
        )
    }

    fn toward(goal: Vec<Option<u8>>, model: &'a Model, kind: Basic, tables: &'a [Table]) -> Self {
        let additive = tables.iter().filter(|table| !table.pattern.has_blanks());
        let covered = Vec::from_iter(additive.flat_map(|t| &t.pattern.groups).map(|g| g.class));
        let (mut marked, mut many) = (Vec::new(), Vec::new());
        for (class, about) in (0..=u8::MAX).zip(&model.classes).skip(1) {
            match about.targets.len() {
                _ if covered.contains(&class) => {}
                0 if kind != Basic::Best => {}
                1.. if about.count <= MOST_TILES => marked.push((class, targets(&goal, class))),
                _ => many.push(Some(class)),
            }
        }
        many.resize(many.len().max(1), None);
        let mut travels =
            Vec::from_iter(many.iter().map(|&class| Travel::new(model, &goal, class)));
        for (class, targets) in marked.iter().filter(|(class, _)| model.count(*class) == 1) {
            travels[0].add_tile(model, *class, targets[0]);
        }
        Self {
            model,
            goal,
            kind,
            tables,
            pairs: Vec::new(),
            marked,
            travels,
            must_be_consistent: true,
        }
    }

    pub(crate) fn build_pairs(&mut self, monitor: &Monitor) -> Result<(), StopReason> {
        let classes = paired(self.model).filter(|_| self.kind == Basic::Best);
        let tables = classes.map(|class| PairTable::build(self.model, class, monitor));
        self.pairs = monitor.time_tables(|| tables.collect::<Result<_, _>>())?;
        Ok(())
    }

    pub(crate) fn name(&self) -> &'static str {
        let has_tables = !self.tables.is_empty() || !self.pairs.is_empty();
        self.kind.name(if has_tables { "pdb" } else { "matching" })
    }

    /// Whether a table shows that no goal can be reached from the start.
    pub(crate) fn rules_out_start(&self) -> bool {
        let cells = cells_by_class(self.model.start.iter().copied());
        self.tables.iter().any(|table| look_up(table, &cells) == UNREACHABLE)
    }

    #[inline]
    pub(crate) fn of<W: Words>(&self, space: &GraphSpace<W>, state: &W) -> Cost {
        let Model { travel, load, .. } = *self.model;
        let is_wrong =
            |(class, wanted): &(u8, &Option<u8>)| wanted.is_some_and(|w| w != 0 && w != *class);
        let (mut sum, mut most) = (0, 0);
        match self.kind {
            Basic::Zero => {}
            Basic::Misplaced => {
                sum = space.classes(state).zip(&self.goal).filter(is_wrong).count() as Cost;
            }
            _ => sum = self.without_tables(space, state),
        }
        if !self.tables.is_empty() {
            with_best_instructions(
                #[inline(always)]
                || {
                    let cells = cells_by_class(space.classes(state));
                    for table in self.tables {
                        let distance = shared_by(look_up(table, &cells).into(), travel);
                        match table.pattern.has_blanks() {
                            true => most = most.max(distance),
                            false => sum += distance,
                        }
                    }
                },
            );
        }
        let paired = self.pairs.iter().map(|table| table.look_up(space, state));
        paired.fold(shared_by(sum.max(most), load), Cost::max)
    }

    #[inline]
    fn without_tables<W: Words>(&self, space: &GraphSpace<W>, state: &W) -> Cost {
        let (model, mut marked, mut others) = (self.model, 0, 0);
        for travel in &self.travels {
            let (distances, flow) = travel.of(space, state);
            (marked, others) = (marked + distances, others + shared_by(flow, model.travel));
        }
        for (class, targets) in self.marked.iter().filter(|(class, _)| model.count(*class) > 1) {
            marked += shared_by(self.match_class(space, state, *class, targets), model.travel);
        }
        let is_plain = self.kind == Basic::Best && self.tables.is_empty();
        if is_plain && marked > 0 && !self.must_be_consistent && model.metric == Metric::Step {
            others = others.max(self.approach(space, state));
        }
        marked + others
    }

    /// The moves of like tiles to their goal cells, if they could pass through everything.
    fn match_class<W: Words>(
        &self,
        space: &GraphSpace<W>,
        state: &W,
        class: u8,
        targets: &[u16],
    ) -> Cost {
        let (mut open, mut spare, mut counts) = ([0; MOST_TILES], [0; MOST_TILES], [0; 2]);
        // By the triangle inequality, some cheapest matching leaves a tile on a goal cell there.
        for &cell in targets.iter().filter(|&&cell| space.class(state, cell.into()) != class) {
            (open[counts[0]], counts[0]) = (cell, counts[0] + 1);
        }
        space.each_listed(state, |cell, held| {
            if held == class && self.goal[cell] != Some(class) {
                (spare[counts[1]], counts[1]) = (cell as u16, counts[1] + 1);
            }
        });
        let distance =
            |target: u16, tile: u16| self.model.distances(target.into())[usize::from(tile)];
        assignment(&open[..counts[0]], &spare[..counts[1]], distance)
    }

    /// The steps of other tiles that bring a blank beside a marked one. For one marked tile this is
    /// the corner problem, and the levels of its distance take the place of the diagonals.
    fn approach<W: Words>(&self, space: &GraphSpace<W>, state: &W) -> Cost {
        let (model, mut blanks, mut tiles) = (self.model, Vec::new(), Vec::new());
        space.each_listed(state, |cell, class| match class {
            0 => blanks.push(cell),
            _ => tiles.extend(self.marked.iter().any(|marked| marked.0 == class).then_some(cell)),
        });
        let gaps =
            tiles.iter().flat_map(|&tile| blanks.iter().map(move |&b| model.distances(tile)[b]));
        let nearest = Cost::from(gaps.fold(FAR, u16::min)) - 1;
        let &[tile] = &tiles[..] else { return nearest };
        let levels = model.distances(self.marked[0].1[0].into());
        let level = |cell: usize| Offset { x: levels[cell].into(), y: 0 };
        let steps = by_diagonals(level(tile), &mut Vec::from_iter(blanks.into_iter().map(level)));
        nearest.max((steps - level(tile).x) as Cost)
    }
}

/// The moves that make `steps` if each makes at most `most`. Mostly that is 1, which needs no division.
#[inline(always)]
fn shared_by(steps: Cost, most: Cost) -> Cost {
    if most > 1 { steps.div_ceil(most) } else { steps }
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
