//! `Engine::scramble`.

use std::collections::HashMap;

use slidewise_core::{BlockSetup, Goal, Metric, Puzzle, Random};
use slidewise_search::{
    Algorithm, Engine, HeuristicKind, Limits, Options, ScrambleError, StopReason,
};

use crate::naive::{self, KLOTSKI};

fn board(rows: usize, cols: usize) -> Puzzle {
    naive::solved(&naive::goal(rows, cols, &Goal::Last))
}

#[test]
fn small_puzzles_reach_every_distance_and_no_more() {
    let (engine, mut random) = (Engine::new(), Random::new(1));
    for (puzzle, metric) in &naive::samples() {
        let (known, options) = (naive::survey(puzzle, *metric), Options::new().metric(*metric));
        let farthest = known.values().map(|&(distance, _)| distance).max().unwrap();
        for distance in 0..=farthest {
            let position = engine.scramble(puzzle, distance, &mut random, &options).unwrap();
            assert_eq!(known[&naive::anonymous(&position)].0, distance);
        }
        let error = engine.scramble(puzzle, farthest + 1, &mut random, &options).unwrap_err();
        assert!(matches!(error, ScrambleError::TooFar { most, .. } if most == farthest));
    }
}

#[test]
fn listed_boards_are_drawn_evenly() {
    let (engine, mut random, mut drawn) = (Engine::new(), Random::new(2), HashMap::new());
    for _ in 0..4400 {
        let position = engine.scramble(&board(2, 3), 14, &mut random, &Options::new()).unwrap();
        *drawn.entry(position).or_insert(0) += 1;
    }
    assert_eq!(drawn.len(), 44);
    assert!(drawn.values().all(|count| (60..=140).contains(count)), "{drawn:?}");
}

#[test]
fn walks_end_at_the_exact_distance() {
    let (engine, mut random) = (Engine::new(), Random::new(3));
    for (rows, cols, metric, distance) in [
        (3, 4, Metric::Step, 0),
        (3, 4, Metric::Step, 37),
        (6, 2, Metric::Step, 25),
        (4, 4, Metric::Line, 9),
        (5, 5, Metric::Step, 30),
        (7, 9, Metric::Step, 15),
        (12, 12, Metric::Step, 120),
    ] {
        let (goal, options) =
            (naive::goal(rows, cols, &Goal::Snail), Options::new().metric(metric));
        let position = engine.scramble(&naive::solved(&goal), distance, &mut random, &options);
        let options = match metric {
            Metric::Line => options.algorithm(Algorithm::Bidirectional),
            _ => options.algorithm(Algorithm::IdaStar).heuristic(HeuristicKind::LinearConflict),
        };
        assert_eq!(engine.solve(&position.unwrap(), &options).unwrap().length(), Some(distance));
    }
}

/// These positions are a promise to users. If this test fails, mend the code and not the test.
#[test]
fn a_seed_always_gives_the_same_position() {
    let klotski = naive::blocks(&KLOTSKI.0, &KLOTSKI.1);
    let mut drawn = Vec::new();
    for (puzzle, metric, distance) in [
        (board(1, 4), Metric::Line, 1),
        (board(3, 3), Metric::Step, 25),
        (board(2, 4), Metric::Line, 12),
        (board(4, 4), Metric::Step, 32),
        (board(3, 4), Metric::Line, 11),
        (board(6, 6), Metric::Step, 60),
        (klotski, Metric::Piece, 40),
    ] {
        let options = Options::new().metric(metric);
        let [position, again] =
            [options.clone(), options.algorithm(Algorithm::AStar)].map(|options| {
                Engine::new().scramble(&puzzle, distance, &mut Random::new(7), &options).unwrap()
            });
        assert_eq!(position, again);
        drawn.push(match position {
            Puzzle::Tiles(puzzle) => puzzle.board().to_string(),
            Puzzle::Blocks(puzzle) => BlockSetup::from(puzzle).board.join("/"),
            _ => unreachable!(),
        });
    }
    let promised = [
        "1 0 2 3/",
        "6 4 7/0 8 5/2 1 3",
        "7 1 3 4/2 5 0 6",
        "0 4 11 8/3 6 5 7/2 10 14 12/9 1 13 15",
        "2 7 6 3/0 1 9 4/5 10 8 11",
        "19 7 8 3 6 12/14 13 1 4 5 18/21 25 2 11 0 10/9 15 27 16 24 17/26 20 33 22 23 35/\
         31 32 34 30 28 29",
        "aAAf/aAAg/b.cd/bhcd/.eei",
    ];
    assert_eq!(drawn, promised);
}

#[test]
fn impossible_requests_are_errors() {
    let scramble = |puzzle: &Puzzle, distance, options: Options| {
        Engine::new().scramble(puzzle, distance, &mut Random::new(4), &options).unwrap_err()
    };
    let line = || Options::new().metric(Metric::Line);
    assert!(matches!(
        scramble(&board(4, 4), 81, Options::new()),
        ScrambleError::TooFar { most: 80, .. }
    ));
    assert!(matches!(scramble(&board(4, 3), 34, line()), ScrambleError::TooFar { most: 33, .. }));
    assert!(matches!(
        scramble(&board(6, 6), u32::MAX, Options::new()),
        ScrambleError::NotFound { .. }
    ));
    assert!(matches!(scramble(&board(6, 6), 1000, line()), ScrambleError::Unprovable { .. }));
    let stuck = naive::blocks(&["Ab."], &["..A"]);
    assert_eq!(scramble(&stuck, 1, Options::new()), ScrambleError::Unsolvable);
    let limited = Options::new().limits(Limits::new().nodes(10));
    assert_eq!(scramble(&board(3, 4), 40, limited), ScrambleError::Stopped(StopReason::Nodes));
}
