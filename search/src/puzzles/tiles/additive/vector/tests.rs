use std::sync::Arc;

use slidewise_algorithms::IdaStar;
use slidewise_algorithms::storage::tables::cache::TableCache;
use slidewise_algorithms::{Limits, Monitor, Solver, StateSpace};
use slidewise_core::{Random, Size};

use super::*;
use crate::puzzles::tiles::additive::tables::PatternTables;
use crate::puzzles::tiles::additive::views::{Probe, USUAL_PAIR};
use crate::puzzles::tiles::grid::Grid;
use crate::puzzles::tiles::layout::Layout;
use crate::puzzles::tiles::pruner::Pruner;

type Space = TileSpace<u128>;
type State = TileState<u128>;

/// The tables with one instruction set, or node by node.
struct With<'a>(Additive<'a, FEW_PATTERNS>, Option<Instructions>);

impl<'a> Heuristic<Space> for With<'a> {
    type Memo = Memo<FEW_PATTERNS>;
    type Probe = Probe<'a>;

    fn evaluate(&self, space: &Space, state: &State) -> Self::Memo {
        self.0.evaluate(space, state)
    }
    fn bound(&self, memo: &Self::Memo) -> Cost {
        Heuristic::<Space>::bound(&self.0, memo)
    }
    fn probe(&self, space: &Space, state: &State, memo: &Self::Memo, step: TileMove) -> Probe<'a> {
        self.0.probe(space, state, memo, step)
    }
    fn advance(&self, memo: &mut Self::Memo, probe: &Probe<'a>) {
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
    let (limits, mut random) = (Limits::new().threads(1), Random::new(4));
    let cases: [(_, _, &[usize], _); 5] = [
        (3, 2, &[5], 60),
        (4, 3, &[6, 5], 400),
        (4, 4, &[5, 5, 5], 400),
        (5, 4, &[5, 5, 5, 4], 150),
        (9, 2, &[4, 4, 4, 5], 200),
    ];
    let mut largest = 0;
    for (rows, cols, sizes, walk) in cases {
        let size = Size::new(rows, cols).unwrap();
        let grid = Arc::new(Grid::new(size, size.cell(random.below(size.area()))));
        let pair = [cols, 1].map(|width| Layout::strips(size, width, sizes.iter().copied()));
        let layouts = Layout::fit(pair, size, grid.blank_home).into();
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
                let heuristic =
                    With(tables.heuristic(USUAL_PAIR.map(|n| &tables.partitions[n])), instructions);
                let report =
                    IdaStar::new(heuristic).solve(&space, &start, &limits.clone().nodes(400_000));
                (report.stats.expanded, report.stats.generated, report.lower_bound, report.outcome)
            };
            let portable = solve(None);
            largest = largest.max(portable.0);
            for instructions in Instructions::available() {
                assert_eq!(solve(Some(instructions)), portable, "{instructions:?} on {size}");
            }
        }
    }
    assert!(largest > 200_000, "no search was large enough to be cut into units");
}
