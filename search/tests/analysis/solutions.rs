//! `Engine::all_solutions` and `Engine::count_solutions`.

use std::collections::HashSet;
use std::ops::ControlFlow;

use slidewise_core::{Metric, Puzzle};
use slidewise_search::frontend::Count;
use slidewise_search::{Engine, Limits, Options, Outcome, StopReason};

use crate::naive::{self, KLOTSKI};

#[test]
fn lists_and_counts_agree_with_a_naive_count() {
    let engine = Engine::new();
    for (puzzle, metric) in naive::samples() {
        let (length, ways) = naive::survey(&puzzle, metric)[&naive::anonymous(&puzzle)];
        let (options, mut seen) = (Options::new().metric(metric), HashSet::new());
        let listed = engine.all_solutions(&puzzle, &options, |moves| {
            assert_eq!(moves.count(metric), length as usize);
            assert!(puzzle.replay(moves).unwrap().is_solved() && seen.insert(moves.clone()));
            ControlFlow::Continue(())
        });
        let (listed, counted) =
            (listed.unwrap(), engine.count_solutions(&puzzle, &options).unwrap());
        assert_eq!(seen.len() as u128, ways, "{puzzle:?} {metric}");
        assert_eq!((counted.count.to_u128(), counted.report.length()), (Some(ways), Some(length)));
        assert_eq!((listed.count, listed.report.outcome), (counted.count, counted.report.outcome));
    }
}

#[test]
fn a_published_board_has_two_solutions() {
    let puzzle = naive::tiles("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
    let tally = Engine::new().count_solutions(&puzzle, &Options::new()).unwrap();
    assert_eq!((tally.count, tally.report.length()), (Count::from(2), Some(52)));
}

/// One piece crossing an empty square of side `n + 1` has `2n` choose `n` shortest ways.
#[test]
fn a_count_may_pass_every_machine_integer() {
    let crossing = |side: usize| {
        let (mut board, mut goal) = (vec![".".repeat(side); side], vec![".".repeat(side); side]);
        board[0].replace_range(..1, "A");
        goal[side - 1].replace_range(side - 1.., "A");
        Puzzle::Blocks(slidewise_core::BlockSetup::new(&board, &goal).try_into().unwrap())
    };
    let options = Options::new().metric(Metric::Step);
    let tally = Engine::new().count_solutions(&crossing(71), &options).unwrap();
    assert_eq!(tally.count.to_string(), "93820969697840041204785894580506297666600");
}

#[test]
fn solved_unsolvable_broken_off_and_stopped_are_told_apart() {
    let count = |puzzle: &Puzzle| Engine::new().count_solutions(puzzle, &Options::new()).unwrap();
    for puzzle in [naive::tiles("1 2/3 0"), naive::blocks(&["A."], &["A."])] {
        let tally = count(&puzzle);
        assert_eq!((tally.count, tally.report.length()), (Count::from(1), Some(0)));
    }
    for puzzle in [naive::tiles("2 1/3 0"), naive::blocks(&["Ab."], &["..A"])] {
        let tally = count(&puzzle);
        assert_eq!((tally.count, tally.report.outcome), (Count::from(0), Outcome::Unsolvable));
    }
    for (puzzle, length) in
        [(naive::tiles("0 3/2 1"), 6), (naive::blocks(&KLOTSKI.0, &KLOTSKI.1), 81)]
    {
        let tally =
            Engine::new().all_solutions(&puzzle, &Options::new(), |_| ControlFlow::Break(()));
        let tally = tally.unwrap();
        assert_eq!((tally.count, tally.report.length()), (Count::from(1), Some(length)));
    }
    let options = Options::new().limits(Limits::new().nodes(1000));
    let tally = Engine::new().count_solutions(&naive::blocks(&KLOTSKI.0, &KLOTSKI.1), &options);
    assert_eq!(tally.unwrap().report.outcome, Outcome::Stopped(StopReason::Nodes));
}
