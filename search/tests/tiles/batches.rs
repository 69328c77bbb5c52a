//! A batch gives what solving one by one gives, in input order.

use std::ops::ControlFlow;

use slidewise_core::{Cell, Fixture, Goal, Metric, Puzzle};
use slidewise_search::{Algorithm, Engine, HeuristicKind, Limits, Options};

use crate::oracle::*;

#[test]
fn easy_and_hard_boards_come_back_in_order() {
    let mut puzzles = vec![parse(FIFTY_TWO), parse("2 1/3 0")];
    puzzles.extend(Fixture::named("eight-random").unwrap().puzzles());
    let (engine, mut outcomes) = (Engine::new(), Vec::new());
    let options = Options::new().limits(Limits::new().threads(4));
    engine.solve_batch(
        puzzles.iter(),
        |puzzle| Some(puzzle),
        &options,
        |_, result| {
            outcomes.push(result.unwrap().unwrap().outcome);
            ControlFlow::Continue(())
        },
    );
    let alone = |puzzle| engine.solve(puzzle, &one_thread()).unwrap().outcome;
    assert_eq!(outcomes, puzzles.iter().map(alone).collect::<Vec<_>>());
}

#[test]
fn an_endless_batch_ends_when_its_reader_has_enough() {
    let (endless, mut emitted) = (std::iter::repeat(parse("4 1 2/5 0 3")), 0);
    Engine::new().solve_batch(
        endless,
        |p: &Puzzle| Some(p),
        &Options::new(),
        |_, result| {
            assert_eq!(result.unwrap().unwrap().length(), Some(5));
            emitted += 1;
            if emitted < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    assert_eq!(emitted, 100);
}

#[test]
fn a_long_batch_of_small_boards_is_read_from_a_table_with_the_moves_of_a_search() {
    let search = one_thread().algorithm(Algorithm::IdaStar).heuristic(HeuristicKind::Manhattan);
    let goals = [
        goal(3, 3, &Goal::Last),
        goal(3, 3, &Goal::Snail),
        goal(2, 4, &Goal::First),
        goal(4, 2, &Goal::BlankAt(Cell::new(1, 1))),
        goal(2, 3, &Goal::Last),
    ];
    let (engine, options) = (Engine::new(), Options::new().limits(Limits::new().threads(2)));
    for goal in goals {
        let (all, mut read) = (distances(&goal, Metric::Step, u32::MAX), 0);
        // The farthest boards come last, when the table is there.
        let boards = all.iter().rev().step_by(all.len().div_ceil(1000)).rev().cycle().take(1000);
        let boards = boards.map(|(board, distance)| (puzzle(board, &goal), *distance));
        engine.solve_batch(
            boards,
            |(puzzle, _)| Some(puzzle),
            &options,
            |(puzzle, distance), result| {
                let report = result.unwrap().unwrap();
                assert_eq!((report.length(), report.lower_bound), (Some(distance), distance));
                assert_eq!(report.outcome, engine.solve(&puzzle, &search).unwrap().outcome);
                read += usize::from(report.stats.strategy == "all distances");
                ControlFlow::Continue(())
            },
        );
        assert!(read > 0, "no board of {goal} was read from the table");
    }
    // A node limit strikes in the same place whatever came before.
    let limited = Options::new().limits(Limits::new().nodes(10));
    let solve = |engine: &Engine| engine.solve(&parse("8 6 7/2 5 4/3 0 1"), &limited).unwrap();
    assert_eq!(solve(&engine).stats.expanded, solve(&Engine::new()).stats.expanded);
}
