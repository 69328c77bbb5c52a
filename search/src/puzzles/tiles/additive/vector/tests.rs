use std::sync::Arc;

use slidewise_algorithms::IdaStar;
use slidewise_algorithms::storage::tables::cache::TableCache;
use slidewise_algorithms::{Limits, Monitor, Solver, StateSpace};
use slidewise_core::{Random, Size};

use super::*;
use crate::puzzles::tiles::additive::tables::PatternTables;
use crate::puzzles::tiles::additive::views::Probe;
use crate::puzzles::tiles::grid::Grid;
use crate::puzzles::tiles::layout::Layout;
use crate::puzzles::tiles::pruner::Pruner;

type Space = TileSpace<u128>;
type State = TileState<u128>;

/// The tables with one instruction set, or node by node.
struct With<'a, const VIEWS: usize>(Additive<'a, VIEWS>, Option<Instructions>);

impl<'a, const VIEWS: usize> Heuristic<Space> for With<'a, VIEWS> {
    type Memo = Memo<VIEWS>;
    type Probe = Probe<'a, VIEWS>;

    fn evaluate(&self, space: &Space, state: &State) -> Self::Memo {
        self.0.evaluate(space, state)
    }
    fn bound(&self, memo: &Self::Memo) -> Cost {
        Heuristic::<Space>::bound(&self.0, memo)
    }
    fn probe(
        &self,
        space: &Space,
        state: &State,
        memo: &Self::Memo,
        step: TileMove,
    ) -> Self::Probe {
        self.0.probe(space, state, memo, step)
    }
    fn advance(&self, memo: &mut Self::Memo, probe: &Self::Probe) {
        Heuristic::<Space>::advance(&self.0, memo, probe);
    }
    fn batch_width(&self, work: u64) -> usize {
        Heuristic::<Space>::batch_width(&self.0, work)
    }
    fn stack<'s>(
        &'s self,
        space: &'s Space,
        start: &State,
        memo: &Self::Memo,
    ) -> Option<Box<dyn NodeStack<TileMove> + 's>> {
        Some(Box::new(Stack::new(&self.0, space, (*start, *memo), self.1?)))
    }
}

#[test]
fn every_instruction_set_meets_the_nodes_of_the_portable_search() {
    let (two, four) =
        (expansions_on_every_instruction_set::<2>(), expansions_on_every_instruction_set::<4>());
    assert!(four.iter().max() > Some(&200_000), "no search was large enough to be cut into units");
    assert!(four.iter().sum::<u64>() < two.iter().sum(), "the last two views prune nothing");
}

fn expansions_on_every_instruction_set<const VIEWS: usize>() -> Vec<u64> {
    let (limits, mut random) = (Limits::new().threads(1), Random::new(4));
    let cases: [(_, _, &[usize], _); 5] = [
        (3, 2, &[5], 60),
        (4, 3, &[6, 5], 400),
        (4, 4, &[5, 5, 5], 400),
        (5, 4, &[5, 5, 5, 4], 150),
        (9, 2, &[4, 4, 4, 5], 200),
    ];
    let mut expansions = Vec::new();
    for (rows, cols, sizes, walk) in cases {
        let size = Size::new(rows, cols).unwrap();
        let grid = Arc::new(Grid::new(size, size.cell(random.below(size.area()))));
        let pair = |sizes: Vec<_>| {
            [cols, 1].map(|width| Layout::strips(size, width, sizes.iter().copied()))
        };
        let pairs = [pair(sizes.to_vec()), pair(sizes.iter().rev().copied().collect())];
        let layouts =
            pairs.into_iter().flat_map(|pair| Layout::fit(pair, size, grid.blank_home)).collect();
        let tables =
            PatternTables::get(&grid, layouts, &TableCache::default(), &Monitor::new(&limits))
                .unwrap();
        let space = Space::on(grid, Pruner::shallow());
        let goal = space.position(&Vec::from_iter(0..size.area() as u32));
        for _ in 0..6 {
            let (mut start, mut history) = (goal, 0);
            for _ in 0..walk {
                let mut moves = Vec::new();
                space.moves_after(&start, history, |step, next| {
                    moves.extend(next.map(|next| (step, next)))
                });
                let Some(&(step, next)) = moves.get(random.below(moves.len().max(1))) else {
                    history = 0;
                    continue;
                };
                (start, history) = (space.apply(&start, step), next);
            }
            let solve = |instructions| {
                let partitions = std::array::from_fn(|view| &tables.partitions[view]);
                let heuristic = With(tables.heuristic::<VIEWS>(partitions), instructions);
                let report =
                    IdaStar::new(heuristic).solve(&space, &start, &limits.clone().nodes(400_000));
                (report.stats.expanded, report.stats.generated, report.lower_bound, report.outcome)
            };
            let portable = solve(None);
            expansions.push(portable.0);
            for instructions in Instructions::available() {
                assert_eq!(solve(Some(instructions)), portable, "{instructions:?} on {size}");
            }
        }
    }
    expansions
}
