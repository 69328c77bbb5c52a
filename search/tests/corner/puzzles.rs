//! The corner puzzle: its space, its bound, the construction and the engine.

use std::collections::HashSet;

use slidewise_core::{
    CornerConjecture, CornerFormula, CornerLayout, CornerPuzzle, Family, Metric, Moves, Puzzle,
    Size,
};
use slidewise_search::{
    AStar, Algorithm, Bidirectional, CornerBound, CornerSpace, Engine, Heuristic, HeuristicKind,
    Limits, Options, Outcome, PuzzleSpace, Report, RequestError, Solver, StateSpace, StopReason,
};

use crate::oracle;

fn standard(rows: usize, cols: usize, blanks: usize) -> CornerPuzzle {
    CornerPuzzle::new(Size::new(rows, cols).unwrap(), blanks, CornerLayout::Row).unwrap()
}

fn solve(puzzle: impl Into<Puzzle>, options: &Options) -> Report<Moves> {
    Engine::new().solve(&puzzle.into(), options).unwrap()
}

fn metrics() -> impl Iterator<Item = Metric> {
    Family::Corner.metrics().iter().copied()
}

/// Searches a whole space from its goals, and holds the bound against every distance.
fn assert_admissible(rows: usize, cols: usize, blanks: usize, metric: Metric) {
    let (space, _) = CornerSpace::<u64>::new(&standard(rows, cols, blanks), metric).unwrap();
    let mut layer = space.goals(usize::MAX).unwrap();
    let mut seen: HashSet<_, rustc_hash::FxBuildHasher> = layer.iter().copied().collect();
    let (goals, mut distance) = (seen.len(), 0);
    while !layer.is_empty() {
        for state in std::mem::take(&mut layer) {
            assert!(
                CornerBound.estimate(&space, &state) <= distance,
                "{rows}x{cols} {metric}: {:?} with {:?} takes {distance}",
                space.marked(&state),
                space.blanks(&state).collect::<Vec<_>>(),
            );
            space.predecessors(&state, |next| layer.extend(seen.insert(next).then_some(next)));
        }
        distance += 1;
    }
    assert_eq!(seen.len(), goals * rows * cols);
}

#[test]
fn the_bound_never_overestimates() {
    let boards =
        [(2, 2, 3), (3, 3, 8), (3, 4, 11), (2, 7, 6), (4, 4, 4), (7, 3, 3), (4, 8, 2), (9, 12, 1)];
    for (metric, (rows, cols, most)) in metrics().flat_map(|m| boards.map(|board| (m, board))) {
        (1..=most).for_each(|blanks| assert_admissible(rows, cols, blanks, metric));
    }
}

#[test]
#[ignore = "takes minutes; run it in release mode after changing the bound"]
fn the_bound_never_overestimates_on_larger_boards() {
    let boards = [
        (2, 12, 7),
        (3, 8, 6),
        (4, 6, 6),
        (5, 5, 6),
        (3, 12, 4),
        (6, 6, 4),
        (10, 5, 3),
        (9, 14, 2),
    ];
    for (metric, (rows, cols, most)) in metrics().flat_map(|m| boards.map(|board| (m, board))) {
        (1..=most).for_each(|blanks| assert_admissible(rows, cols, blanks, metric));
    }
}

#[test]
fn every_position_of_small_boards_agrees_with_the_plain_rules() {
    for (rows, cols, blanks) in
        [(1, 2, 1), (1, 5, 2), (4, 1, 3), (2, 4, 1), (3, 3, 2), (3, 3, 4), (4, 2, 3)]
    {
        let size = Size::new(rows, cols).unwrap();
        for metric in metrics() {
            let distances = oracle::distances(size, blanks, metric);
            for puzzle in oracle::positions(size, blanks) {
                let expected = distances.get(&puzzle).copied();
                assert_eq!(puzzle.is_solvable(), expected.is_some());
                let report = solve(puzzle, &Options::new().metric(metric));
                assert_eq!(report.length(), expected);
                assert_eq!(report.outcome == Outcome::Unsolvable, expected.is_none());
            }
        }
    }
}

#[test]
fn every_algorithm_and_heuristic_agrees_with_the_plain_rules() {
    use HeuristicKind::{Auto, Manhattan, Misplaced, None};
    let uninformed = [(Algorithm::Bfs, Auto), (Algorithm::Bidirectional, Auto)];
    let informed = [Algorithm::Auto, Algorithm::AStar, Algorithm::IdaStar]
        .map(|algorithm| [Auto, None, Misplaced, Manhattan].map(|kind| (algorithm, kind)));
    for (puzzle, metric) in
        metrics().flat_map(|m| [(3, 4, 1), (4, 3, 3)].map(|(r, c, s)| (standard(r, c, s), m)))
    {
        let expected = oracle::distances(puzzle.size(), puzzle.blanks().len(), metric)[&puzzle];
        for &(algorithm, heuristic) in uninformed.iter().chain(informed.as_flattened()) {
            let options = Options::new().metric(metric).algorithm(algorithm).heuristic(heuristic);
            let report = solve(puzzle.clone(), &options);
            assert_eq!(report.length(), Some(expected), "{metric} {algorithm} {heuristic}");
        }
    }
}

#[test]
fn the_block_engine_agrees() {
    for (rows, cols, blanks) in [(2, 5, 2), (3, 3, 1), (3, 4, 3), (4, 3, 5), (4, 4, 2)] {
        let puzzle = standard(rows, cols, blanks);
        for &metric in Family::Blocks.metrics() {
            let options = Options::new().metric(metric);
            let as_blocks = solve(puzzle.to_blocks().unwrap(), &options).length().unwrap();
            assert_eq!(solve(puzzle.clone(), &options).length(), Some(as_blocks));
        }
    }
}

#[test]
fn every_storage_gives_the_same_steps() {
    fn steps<S: PuzzleSpace>(metric: Metric) -> Moves
    where
        CornerBound: Heuristic<S>,
    {
        let (space, start) = S::of(&standard(4, 5, 3).into(), metric).unwrap();
        let report = AStar::new(CornerBound).solve(&space, &start, &Limits::new());
        space.plain_moves(&start, &report.solution().unwrap().moves).unwrap()
    }
    for metric in metrics() {
        let narrow = steps::<CornerSpace<u64>>(metric);
        assert_eq!(narrow, steps::<CornerSpace<u128>>(metric));
        assert_eq!(narrow, steps::<CornerSpace<Box<[u32]>>>(metric));
    }
    assert!(CornerSpace::<u64>::new(&standard(16, 16, 8), Metric::Step).is_none());
    assert_eq!(solve(standard(9, 9, 80), &Options::new()).length(), Some(16));
}

#[test]
fn goals_are_listed_only_within_the_limit() {
    let (space, _) = CornerSpace::<u64>::new(&standard(3, 3, 3), Metric::Step).unwrap();
    assert_eq!(space.goals(55), None);
    assert_eq!(space.goals(56).unwrap().iter().filter(|goal| space.is_goal(goal)).count(), 56);
}

#[test]
fn the_construction_is_as_short_as_a_blind_search() {
    for (rows, cols) in (2..8).flat_map(|rows| (2..8).map(move |cols| (rows, cols))) {
        for metric in metrics() {
            let options = Options::new().metric(metric);
            let built = solve(standard(rows, cols, 1), &options);
            assert!(built.stats.strategy.starts_with("construction"));
            let searched = solve(standard(rows, cols, 1), &options.heuristic(HeuristicKind::None));
            assert_eq!(built.length(), searched.length());
        }
    }
}

#[test]
fn the_construction_confirms_the_one_blank_formulas_on_huge_boards() {
    for (rows, cols) in [(1000, 1000), (999, 1000), (1000, 2), (37, 1000)] {
        let puzzle = standard(rows, cols, 1);
        let claim = CornerFormula::find(puzzle.size(), 1).unwrap().value(puzzle.size(), 1);
        let report = solve(puzzle, &Options::new());
        assert!(report.solution().unwrap().is_optimal() && report.stats.expanded == 0);
        assert_eq!(report.length().map(i64::from), claim);
    }
}

#[test]
fn limits_stop_a_search_and_too_many_blanks_are_refused() {
    let report = solve(standard(10, 7, 5), &Options::new().limits(Limits::new().nodes(10)));
    assert_eq!(report.outcome, Outcome::Stopped(StopReason::Nodes));
    assert!(report.lower_bound > 40);
    let crowded = Engine::new().solve(&standard(50, 50, 2000).into(), &Options::new());
    assert!(matches!(crowded, Err(RequestError::TooLarge(_))));
}

#[test]
fn the_conjectures_hold_on_boards_that_they_were_not_fitted_to() {
    let boards =
        [(13, 13, 5), (14, 6, 3), (15, 13, 4), (5, 20, 6), (20, 24, 7), (9, 11, 9), (14, 3, 5)];
    let crowded = [(15, 2, 5), (6, 9, 10), (6, 11, 25), (5, 9, 21), (8, 4, 21)];
    for (rows, cols, blanks) in boards.into_iter().chain(crowded) {
        let size = Size::new(rows, cols).unwrap();
        for (size, layout) in [(size, CornerLayout::Row), (size.transposed(), CornerLayout::Column)]
        {
            let conjecture = CornerConjecture::find(size, blanks, layout).unwrap();
            let report = solve(CornerPuzzle::new(size, blanks, layout).unwrap(), &Options::new());
            assert_eq!(report.length().map(i64::from), conjecture.value(size, blanks, layout));
        }
    }
}

#[test]
#[ignore = "needs the reference table, which is no part of the repository"]
fn the_reference_table_is_reproduced() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/reference/corner/exact.tsv");
    let table = std::fs::read_to_string(path).unwrap();
    for line in table.lines().skip(1) {
        let numbers: Vec<usize> = line.split('\t').map(|text| text.parse().unwrap()).collect();
        let [rows, cols, blanks, steps] = numbers.try_into().unwrap();
        let found = solve(standard(rows, cols, blanks), &Options::new()).length();
        assert_eq!(found, Some(steps as u32), "{line}");
    }
}
