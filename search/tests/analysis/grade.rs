//! Grades and words for random play in every family, against a naive search.

use slidewise_core::{Metric, MoveStyle, Puzzle, Random};
use slidewise_search::{Distance, Engine, Limits, Options};

use crate::naive::{anonymous, moves_from, samples, survey, tiles};

/// Up to `most` random moves in words, and the position before and after each.
fn play(start: &Puzzle, metric: Metric, most: usize, random: &mut Random) -> (String, Vec<Puzzle>) {
    let (mut text, mut positions) = (String::new(), vec![start.clone()]);
    for _ in 0..most {
        let now = positions.last().unwrap();
        let mut choices = moves_from(now, metric);
        let (one, next) = choices.swap_remove(random.below(choices.len()));
        text += &(now.write_moves(&one, metric, MoveStyle::Words) + "\n");
        positions.push(next);
    }
    (text, positions)
}

#[test]
fn words_and_runs_read_back_in_every_family() {
    let mut random = Random::new(1);
    for (puzzle, metric) in samples() {
        for _ in 0..10 {
            let (text, positions) = play(&puzzle, metric, 12, &mut random);
            let moves = puzzle.read_moves(&text, MoveStyle::Blank).expect(&text);
            assert_eq!(&puzzle.replay(&moves).unwrap(), &positions[12], "{puzzle:?}\n{text}");
            for style in [MoveStyle::Words, MoveStyle::Runs] {
                let text = puzzle.write_moves(&moves, metric, style);
                assert_eq!(puzzle.read_moves(&text, style).as_ref(), Ok(&moves), "{text}");
            }
        }
    }
}

#[test]
fn a_grade_agrees_with_the_distance_of_every_position_on_the_way() {
    let (engine, mut random) = (Engine::new(), Random::new(2));
    for (puzzle, metric) in samples() {
        let known = survey(&puzzle, metric);
        let distance = |position: &Puzzle| known.get(&anonymous(position)).map(|found| found.0);
        for most in [0, 1, 1, 2, 2, 3, 9] {
            let text = play(&puzzle, metric, most, &mut random).0;
            let replay = puzzle.verify(&text, MoveStyle::Blank).unwrap();
            // Two moves of one piece may count as one.
            let mut position = puzzle.clone();
            let wasted = replay.moves.each(metric).map(|one| {
                let before = distance(&position);
                position = position.replay(&one).unwrap();
                distance(&position) >= before
            });
            let wasted = Vec::from_iter(wasted).iter().position(|&is_wasted| is_wasted);

            let grade = engine.grade(&puzzle, &replay, &Options::new().metric(metric)).unwrap();
            let first_wasted = distance(&puzzle).and(wasted).map(|index| index + 1);
            let expected = (distance(&puzzle), distance(&position), first_wasted);
            let left = if let Distance::Exact(left) = grade.left { Some(left) } else { None };
            let found = (grade.shortest.length(), left, grade.first_wasted);
            assert_eq!(found, expected, "{puzzle:?} {metric:?}\n{text}");
        }
    }
}

#[test]
fn the_first_wasted_move_is_found_wherever_it_is() {
    let (puzzle, engine) = (tiles("4 1 2/5 0 3"), Engine::new());
    for (moves, wasted) in [("LURRD", None), ("LURR", None), ("LUD", Some(3)), ("LURRDU", Some(6))]
    {
        let replay = puzzle.verify(moves, MoveStyle::Blank).unwrap();
        assert_eq!(engine.grade(&puzzle, &replay, &Options::new()).unwrap().first_wasted, wasted);
    }
}

#[test]
fn a_stopped_grade_claims_nothing() {
    let puzzle = tiles("14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13");
    let replay = puzzle.verify("UDL", MoveStyle::Blank).unwrap();
    let options = Options::new().limits(Limits::new().nodes(100));
    let grade = Engine::new().grade(&puzzle, &replay, &options).unwrap();
    assert!(grade.stopped.is_some() && matches!(grade.left, Distance::AtLeast(_)), "{grade:?}");
    assert_eq!(grade.first_wasted, None);
}
