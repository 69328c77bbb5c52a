//! Methods in stages, against a search of whole boards.

use std::collections::HashSet;

use slidewise_core::{
    Board, Cell, Goal, Method, Metric, MoveStyle, Moves, Puzzle, Random, Stage, TilePuzzle,
};
use slidewise_search::{Algorithm, Engine, Limits, Options, Outcome, StopReason};

use crate::naive::{KLOTSKI, blocks, goal, neighbours, tiles};

fn are_home(puzzle: &Puzzle, tiles: &[u32]) -> bool {
    let puzzle = puzzle.as_tiles().unwrap();
    let cells = puzzle.board().tiles().iter().zip(puzzle.goal().tiles());
    cells.filter(|(_, wanted)| tiles.contains(wanted)).all(|(tile, wanted)| tile == wanted)
}

/// The fewest moves of a stage, of which none takes a finished tile from its home.
fn fewest(stage: &Stage, metric: Metric) -> usize {
    let (subgoal, mut layer) = (&stage.subgoal, vec![stage.position.clone()]);
    let key = |puzzle: &Puzzle| {
        let tiles = puzzle.as_tiles().unwrap().board().tiles().iter();
        Vec::from_iter(tiles.map(|&t| if t == 0 || subgoal.tiles.contains(&t) { t } else { !0 }))
    };
    let (mut seen, mut distance) = (HashSet::new(), 0);
    while !layer.iter().any(|puzzle| are_home(puzzle, &subgoal.tiles)) {
        let next = layer.iter().flat_map(|puzzle| neighbours(puzzle, metric));
        layer = next.filter(|p| are_home(p, &subgoal.finished) && seen.insert(key(p))).collect();
        assert!(!layer.is_empty(), "{stage:?}");
        distance += 1;
    }
    distance
}

fn solution(puzzle: &Puzzle, method: Method, metric: Metric) -> Moves {
    let report = Engine::new().solve_in_stages(puzzle, method, &Options::new().metric(metric));
    let moves = report.unwrap().solution().unwrap().moves.clone();
    assert!(puzzle.replay(&moves).unwrap().is_solved(), "{puzzle:?}");
    moves
}

fn every_way() -> impl Iterator<Item = (Method, Metric)> {
    Method::ALL.into_iter().flat_map(|method| [Metric::Step, Metric::Line].map(|m| (method, m)))
}

fn shuffled(goal: &Board, random: &mut Random) -> Puzzle {
    TilePuzzle::random(goal, random).into()
}

#[test]
fn each_stage_is_the_shortest_that_moves_no_finished_tile() {
    let mut random = Random::new(1);
    for (rows, cols) in [(1, 5), (4, 1), (2, 2), (2, 5), (4, 2), (3, 3), (3, 4), (4, 4)] {
        for layout in [Goal::Last, Goal::First, Goal::Snail] {
            let puzzle = shuffled(&goal(rows, cols, &layout), &mut random);
            for (method, metric) in every_way() {
                let moves = solution(&puzzle, method, metric);
                let (mut position, mut made) = (puzzle.clone(), 0);
                for stage in puzzle.stages(&moves, metric, method) {
                    assert_eq!((&stage.position, stage.start), (&position, made));
                    assert_eq!(stage.length, fewest(&stage, metric), "{stage:?}");
                    for one in stage.moves.each(metric) {
                        position = position.replay(&one).unwrap();
                        assert!(are_home(&position, &stage.subgoal.finished), "{stage:?}");
                    }
                    made += stage.length;
                }
                assert!(position.is_solved() && made == moves.count(metric), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn the_blank_may_belong_anywhere() {
    let mut random = Random::new(2);
    for cell in (0..5).flat_map(|row| (0..4).map(move |col| Cell::new(row, col))) {
        let size = goal(5, 4, &Goal::Last).size();
        let mut order = Vec::from_iter(1..20);
        order.insert(size.index(cell), 0);
        let puzzle = shuffled(&Board::new(size, order).unwrap(), &mut random);
        every_way().for_each(|(method, metric)| drop(solution(&puzzle, method, metric)));
    }
}

#[test]
fn long_and_large_boards_are_solved() {
    for (rows, cols) in [(10, 10), (2, 16), (16, 3), (1, 16)] {
        let puzzle = shuffled(&goal(rows, cols, &Goal::Last), &mut Random::new(3));
        solution(&puzzle, Method::Fringe, Metric::Line);
    }
}

#[test]
fn stages_are_named_in_the_order_of_their_method() {
    let order = |method: Method| {
        let subgoals = method.subgoals(&goal(4, 4, &Goal::Last)).into_iter();
        Vec::from_iter(subgoals.map(|one| one.name.replace("Place ", "").replace(" together", "")))
    };
    let rows = "1, 2, 3 and 4, 5, 6, 7 and 8, 9 and 13, The last two rows";
    let columns = "1, 5, 9 and 13, 2, 6, 10 and 14, 3 and 4, The last two columns";
    let fringe = "1, 2, 3 and 4, 5, 9 and 13, 6, 7 and 8, The last two rows";
    assert_eq!(Method::ALL.map(|method| order(method).join(", ")), [rows, columns, fringe]);
}

#[test]
fn a_review_finds_the_method_and_the_stage_that_lost_moves() {
    let (puzzle, engine) = (shuffled(&goal(5, 5, &Goal::Last), &mut Random::new(4)), Engine::new());
    for method in Method::ALL {
        let stages = puzzle.stages(&solution(&puzzle, method, Metric::Step), Metric::Step, method);
        let write = |stage: &Stage| {
            stage.position.write_moves(&stage.moves, Metric::Step, MoveStyle::Numbers)
        };
        let mut texts = Vec::from_iter(stages.iter().map(write));
        // The sixth stage slides its first tile there and back before it begins.
        let first = texts[5].split(' ').next().unwrap();
        texts[5] = format!("{first} {first} {}", texts[5]);
        let moves = puzzle.read_moves(&texts.join(" "), MoveStyle::Numbers).unwrap();

        let review = engine.review_stages(&puzzle, &moves, None, &Options::new()).unwrap().unwrap();
        assert_eq!((review.method, review.lost), (method, 2));
        for (index, (stage, way)) in review.stages.iter().enumerate() {
            assert_eq!(stage.length - way.count(Metric::Step), if index == 5 { 2 } else { 0 });
            assert!(are_home(&stage.position.replay(way).unwrap(), &stage.subgoal.tiles));
        }
    }
}

#[test]
fn what_has_no_stages_is_refused_and_limits_hold() {
    let solve = |puzzle: &Puzzle, options| {
        Engine::new().solve_in_stages(puzzle, Method::Rows, &options).map(|report| report.outcome)
    };
    let puzzle = tiles("8 6 7/2 5 4/3 0 1");
    assert!(solve(&blocks(&KLOTSKI.0, &KLOTSKI.1), Options::new()).is_err());
    assert!(solve(&crate::naive::solved(&goal(2, 17, &Goal::Last)), Options::new()).is_err());
    assert!(solve(&puzzle, Options::new().algorithm(Algorithm::Bfs)).is_err());
    assert_eq!(solve(&tiles("2 1/3 0"), Options::new()), Ok(Outcome::Unsolvable));
    let large = shuffled(&goal(8, 8, &Goal::Last), &mut Random::new(5));
    let limited = Options::new().limits(Limits::new().nodes(100));
    assert_eq!(solve(&large, limited), Ok(Outcome::Stopped(StopReason::Nodes)));
}
