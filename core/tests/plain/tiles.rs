//! Boards, goals, parity and scrambles.

use std::collections::HashMap;

use slidewise_core::{
    Board, BoardError, Cell, Goal, Obstacle, Random, Size, SizeError, TilePuzzle,
};

use crate::support::{distances, shuffled, size};

fn puzzle(board: &str, goal: &Goal) -> TilePuzzle {
    TilePuzzle::new(board.parse().unwrap(), goal).unwrap()
}

#[test]
fn parity_agrees_with_a_search_on_every_shape_and_goal() {
    let mut random = Random::new(1);
    for (rows, cols) in
        [(1, 1), (1, 2), (1, 3), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)]
    {
        let size = size(rows, cols);
        for goal in Goal::STANDARD.iter().cloned().chain([Goal::Board(shuffled(size, &mut random))])
        {
            let reachable = distances(&goal.board(size).unwrap());
            let boards = (0..1000).map(|_| shuffled(size, &mut random));
            for board in boards.chain(reachable.keys().cloned()) {
                let solvable = TilePuzzle::new(board.clone(), &goal).unwrap().is_solvable();
                assert_eq!(solvable, reachable.contains_key(&board), "{board} to {goal}");
            }
        }
    }
}

#[test]
fn on_large_boards_moves_keep_the_parity_and_a_swap_flips_it() {
    let mut random = Random::new(2);
    for (rows, cols) in [(3, 3), (4, 4), (3, 4), (4, 5), (7, 2), (10, 10)] {
        let goal = Goal::Board(shuffled(size(rows, cols), &mut random));
        let mut puzzle = TilePuzzle::new(goal.board(size(rows, cols)).unwrap(), &goal).unwrap();
        for _ in 0..300 {
            let _ = puzzle.step(slidewise_core::Direction::ALL[random.below(4)]);
            assert!(puzzle.is_solvable());
            let swap = |&tile: &u32| if tile == 1 || tile == 2 { 3 - tile } else { tile };
            let swapped =
                Board::new(puzzle.size(), puzzle.board().tiles().iter().map(swap).collect());
            assert!(!TilePuzzle::new(swapped.unwrap(), &goal).unwrap().is_solvable());
        }
    }
}

#[test]
fn an_obstacle_names_tiles_by_their_labels() {
    let json = r#"{"board":[[2,1,0,3]],"goal":[[1,2,3,0]],"labels":["ash","elm","oak"]}"#;
    let why = serde_json::from_str::<TilePuzzle>(json).unwrap().why_unsolvable().unwrap();
    assert!(why.contains("elm comes before ash"), "{why}");
    assert!(!why.contains(char::is_numeric), "{why}");
}

#[test]
fn an_obstacle_gives_its_reason_and_the_goals_within_reach() {
    let loyd = puzzle("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", &Goal::Last);
    assert_eq!(loyd.obstacle(), Some(Obstacle::Parity { swaps: 1, blank_distance: 0 }));
    assert_eq!(
        puzzle("2 0 1", &Goal::Last).obstacle(),
        Some(Obstacle::Order { tile: 2, other: 1 })
    );
    assert_eq!(
        puzzle("7 2 4/5 0 6/8 3 1", &Goal::Snail).reachable_goals(),
        [Goal::Last, Goal::First]
    );
}

#[test]
fn the_snail_winds_inwards_on_any_shape() {
    let snail = |rows, cols| Goal::Snail.board(size(rows, cols)).unwrap().to_string();
    assert_eq!(snail(3, 3), "1 2 3/8 0 4/7 6 5");
    assert_eq!(snail(4, 4), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
    assert_eq!(snail(2, 3), "1 2 3/0 5 4");
    assert_eq!(snail(3, 1), "1/2/0");
}

#[test]
fn faulty_boards_are_refused() {
    let at = Cell::new(1, 0);
    assert_eq!(
        Board::from_rows(&[[1, 2], [2, 0]]),
        Err(BoardError::Duplicate { tile: 2, at, missing: 3 })
    );
    assert_eq!(
        Board::from_rows(&[[1, 2], [4, 0]]),
        Err(BoardError::OutOfRange { tile: 4, at, missing: 3 })
    );
    assert_eq!(
        Board::from_rows(&[vec![1, 2], vec![0]]),
        Err(BoardError::Ragged { row: 1, expected: 2, found: 1 })
    );
    assert_eq!(Size::new(0, 3), Err(SizeError::Empty));
    assert!(matches!(Size::new(usize::MAX, 2), Err(SizeError::TooLarge { .. })));
}

#[test]
fn scrambles_are_uniform() {
    let mut random = Random::new(3);
    // The bounds on chi-squared are passed by chance about once in a thousand seeds.
    for (rows, cols, solvable, kinds, bound) in [
        (2, 3, true, 360, 448.0),
        (2, 3, false, 360, 448.0),
        (1, 4, true, 4, 16.3),
        (1, 4, false, 20, 43.9),
    ] {
        let goal = Goal::Snail.board(size(rows, cols)).unwrap();
        let (reachable, mut counts) = (distances(&goal), HashMap::new());
        for _ in 0..kinds * 50 {
            let puzzle = match solvable {
                true => TilePuzzle::random(&goal, &mut random),
                false => TilePuzzle::random_unsolvable(&goal, &mut random).unwrap(),
            };
            assert_eq!(reachable.contains_key(puzzle.board()), solvable);
            *counts.entry(puzzle).or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 =
            counts.values().map(|count: &f64| (count - 50.0).powi(2) / 50.0).sum();
        assert_eq!(counts.len(), kinds);
        assert!(chi_squared < bound, "{rows}×{cols}: {chi_squared}");
    }
    assert!(TilePuzzle::random_unsolvable(&"1 0".parse().unwrap(), &mut random).is_err());
}

#[test]
fn seeds_give_the_same_scrambles_for_good() {
    let goal = Goal::Last.board(size(4, 4)).unwrap();
    let pair = |seed| {
        let solvable = TilePuzzle::random(&goal, &mut Random::new(seed));
        let unsolvable = TilePuzzle::random_unsolvable(&goal, &mut Random::new(seed)).unwrap();
        format!("{seed}: {} and {}\n", solvable.board(), unsolvable.board())
    };
    insta::assert_snapshot!([0, 1, u64::MAX].map(pair).concat());
}
