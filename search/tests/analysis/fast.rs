//! `Options::fast`. The engine replays every answer, so one that comes back solves its board.

use slidewise_core::{Board, Direction, Goal, Metric, Moves, Puzzle, Random, TilePuzzle};
use slidewise_search::{CancelToken, Engine, Event, Limits, Options, Outcome, Report, StopReason};

use crate::naive;

fn fast(puzzle: &TilePuzzle, metric: Metric, limits: Limits) -> Report<Moves> {
    let options = Options::new().fast(true).metric(metric).limits(limits);
    Engine::new().solve(&puzzle.clone().into(), &options).unwrap()
}

pub(crate) fn random(rows: usize, cols: usize, seed: u64) -> TilePuzzle {
    TilePuzzle::random(&naive::goal(rows, cols, &Goal::Last), &mut Random::new(seed))
}

fn manhattan(puzzle: &TilePuzzle) -> u32 {
    let places = puzzle.size().cells().zip(puzzle.destinations());
    let tiles = places.filter(|&(cell, _)| cell != puzzle.board().blank());
    tiles.map(|(cell, home)| cell.distance(puzzle.size().cell(home as usize)) as u32).sum()
}

#[test]
fn every_shape_is_solved_to_any_goal() {
    let mut random = Random::new(1);
    let small = (1..=8).flat_map(|rows| (1..=8).map(move |cols| (rows, cols)));
    for (rows, cols) in
        small.chain([(2, 300), (300, 2), (1, 5000), (3, 70), (30, 31), (2, 253), (63, 63)])
    {
        // With one node the answer is purely constructive; with more a beam is cut short.
        for (metric, nodes) in [(Metric::Step, 1), (Metric::Step, 20_000), (Metric::Line, 9000)] {
            let last = naive::goal(rows, cols, &Goal::Last);
            let mut tiles = last.tiles().to_vec();
            random.shuffle(&mut tiles);
            let puzzle = TilePuzzle::random(&Board::new(last.size(), tiles).unwrap(), &mut random);
            let report = fast(&puzzle, metric, Limits::new().nodes(nodes));
            let solution = report.solution().unwrap_or_else(|| panic!("{puzzle:?}: {report:?}"));
            assert!(Puzzle::from(puzzle).replay(&solution.moves).unwrap().is_solved());
            assert!(report.lower_bound <= solution.length);
            assert_eq!(solution.is_optimal(), report.lower_bound == solution.length);
        }
    }
}

#[test]
fn the_first_bound_never_overestimates_and_small_boards_are_optimal() {
    for metric in [Metric::Step, Metric::Line] {
        for goal in [naive::goal(2, 3, &Goal::Last), naive::goal(3, 2, &Goal::Snail)] {
            let distances = naive::survey(&naive::solved(&goal), metric);
            let mut random = Random::new(2);
            for puzzle in (0..400).map(|_| TilePuzzle::random(&goal, &mut random)) {
                let (distance, _) = distances[&naive::anonymous(&puzzle.clone().into())];
                let report = fast(&puzzle, metric, Limits::new());
                assert!(report.stats.start_estimate.unwrap() <= distance, "{puzzle:?}");
                assert_eq!((report.length(), report.lower_bound), (Some(distance), distance));
            }
        }
    }
}

#[test]
fn the_answer_brackets_a_published_optimum() {
    let Puzzle::Tiles(puzzle) = naive::tiles("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2") else {
        panic!()
    };
    let report = fast(&puzzle, Metric::Step, Limits::new());
    assert!(report.lower_bound <= 52 && (52..=54).contains(&report.length().unwrap()));
}

#[test]
fn the_default_answer_is_short_and_repeatable() {
    let puzzle = random(10, 10, 3);
    let [one, two] =
        [1, 2].map(|threads| fast(&puzzle, Metric::Step, Limits::new().threads(threads)));
    assert_eq!(one.outcome, two.outcome);
    assert!(one.length().unwrap() <= manhattan(&puzzle) * 3 / 2, "{:?}", one.length());
    assert!(one.lower_bound >= manhattan(&puzzle) && !one.solution().unwrap().is_optimal());
}

#[test]
fn beams_and_sweeps_take_turns_on_boards_of_middling_size() {
    for puzzle in [random(20, 20, 8), random(26, 31, 9)] {
        let steps = fast(&puzzle, Metric::Step, Limits::new()).length().unwrap();
        assert!(steps <= manhattan(&puzzle) * 19 / 10, "{steps}");
    }
}

#[test]
fn a_large_board_is_swept_in_either_metric() {
    let puzzle = random(40, 50, 7);
    let steps = fast(&puzzle, Metric::Step, Limits::new()).length().unwrap();
    assert!(steps <= manhattan(&puzzle) * 9 / 4, "{steps}");
    let lines = fast(&puzzle, Metric::Line, Limits::new()).length().unwrap();
    assert!(lines <= manhattan(&puzzle), "{lines}");
}

#[test]
fn small_block_puzzles_are_settled_exactly() {
    for (puzzle, metric) in naive::samples() {
        if puzzle.as_blocks().is_some() {
            let distances = naive::survey(&puzzle, metric);
            let distance = distances.get(&naive::anonymous(&puzzle)).map(|entry| entry.0);
            let report = Engine::new().solve(&puzzle, &Options::new().fast(true).metric(metric));
            assert_eq!(report.unwrap().length(), distance, "{puzzle}");
        }
    }
}

#[test]
fn a_block_puzzle_too_large_to_settle_is_solved_all_the_same() {
    let puzzle = crowded_blocks();
    let options = Options::new().fast(true).limits(Limits::new().nodes(300_000));
    let report = Engine::new().solve(&puzzle, &options).unwrap();
    let solution = report.solution().unwrap();
    assert!(puzzle.replay(&solution.moves).unwrap().is_solved());
    assert!(!solution.is_optimal() && report.lower_bound < solution.length);
}

/// A square has to cross a board that is far too large to search.
pub(crate) fn crowded_blocks() -> Puzzle {
    let board = ["AAbbcd", "AAefcd", "gghijj", "klhmmn", "klopqn", "rrss..", "tuvv.."];
    let goal = ["......", "......", "......", "......", "......", "....AA", "....AA"];
    naive::blocks(&board, &goal)
}

#[test]
fn a_large_board_near_its_goal_is_not_taken_apart() {
    let Puzzle::Tiles(mut puzzle) = naive::solved(&naive::goal(60, 60, &Goal::Snail)) else {
        panic!()
    };
    let mut random = Random::new(4);
    (0..100).for_each(|_| drop(puzzle.step(Direction::ALL[random.below(4)])));
    assert!(fast(&puzzle, Metric::Step, Limits::new()).length().unwrap() <= 100);
}

#[test]
fn cancelling_keeps_the_best_answer_so_far() {
    let (puzzle, token) = (random(6, 6, 5), CancelToken::new());
    let limits = Limits::new().cancel_token(token.clone());
    // The time limit would never be reached: only the cancellation ends the improving.
    #[cfg(feature = "clock")]
    let limits = limits.time(std::time::Duration::from_secs(86_400));
    let cancel = move |event: &Event| match event {
        Event::Search(progress) if progress.expanded > 50_000 => token.cancel(),
        _ => {}
    };
    let limits = limits.observer(cancel);
    assert!(fast(&puzzle, Metric::Step, limits.clone()).solution().is_some());
    assert_eq!(
        fast(&puzzle, Metric::Step, limits).outcome,
        Outcome::Stopped(StopReason::Cancelled)
    );
}

/// The time limit is never reached. A node limit stands in for it, and ends the rounds at a known place.
#[test]
#[cfg(feature = "clock")]
fn more_time_never_gives_a_longer_answer() {
    for puzzle in [random(6, 6, 2).into(), random(4, 7, 3).into(), crowded_blocks()] {
        let solve =
            |limits| Engine::new().solve(&puzzle, &Options::new().fast(true).limits(limits));
        let untimed = solve(Limits::new()).unwrap();
        let (nodes, day) = (untimed.stats.expanded, std::time::Duration::from_secs(86_400));
        let timed = |nodes| solve(Limits::new().time(day).nodes(nodes)).unwrap().length().unwrap();
        let lengths = [timed(nodes / 3), untimed.length().unwrap(), timed(nodes + nodes / 4)];
        assert!(lengths.is_sorted_by(|less, more| more <= less), "{lengths:?} for {puzzle}");
    }
}

#[test]
fn an_answer_too_long_for_memory_stops_with_its_bound() {
    let puzzle = random(300, 300, 6);
    let report = fast(&puzzle, Metric::Step, Limits::new().memory(4 << 20));
    assert_eq!(report.outcome, Outcome::Stopped(StopReason::Memory));
    assert!(report.lower_bound >= manhattan(&puzzle));
}
