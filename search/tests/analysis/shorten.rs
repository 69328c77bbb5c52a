//! `Engine::shorten`.

use slidewise_core::{Direction, Goal, Metric, MoveStyle, Moves, Puzzle, Random};
use slidewise_search::{Engine, Limits, Options, ShortenError, Shortened};

use crate::fast::random;
use crate::naive;

/// Some random moves, and then a shortest solution.
fn wandering(puzzle: &Puzzle, options: &Options, seed: u64) -> Option<Moves> {
    let (engine, mut random, mut position) = (Engine::new(), Random::new(seed), puzzle.clone());
    let mut text = Vec::new();
    for _ in 0..12 {
        let choices = engine.hint(&position, options).unwrap().choices;
        let moves = &choices.get(random.below(choices.len().max(1)))?.moves;
        text.push(position.write_moves(moves, Metric::Step, MoveStyle::Blank));
        position = position.replay(moves).unwrap();
    }
    let rest = engine.solve(&position, options).unwrap().solution()?.moves.clone();
    text.push(position.write_moves(&rest, Metric::Step, MoveStyle::Blank));
    Some(puzzle.read_moves(&text.join(" "), MoveStyle::Blank).unwrap())
}

/// The stretches are parts of `moves`, and each has a shorter way to the same position.
fn check(puzzle: &Puzzle, moves: &Moves, metric: Metric, shortened: &Shortened) {
    assert!(puzzle.replay(&shortened.solution.moves).unwrap().is_solved());
    assert_eq!(shortened.original_length as usize, moves.count(metric));
    let (moves, mut done, mut lost) = (moves.split(metric), 0, 0);
    for stretch in &shortened.stretches {
        assert!(stretch.start >= done && stretch.fewest < stretch.length);
        let before =
            moves[..stretch.start].iter().fold(puzzle.clone(), |p, m| p.replay(m).unwrap());
        assert_eq!(before, stretch.position);
        done = stretch.start + stretch.length as usize;
        assert_eq!(stretch.made.split(metric), moves[stretch.start..done]);
        assert_eq!(stretch.shortest.count(metric), stretch.fewest as usize);
        let end = |moves| naive::anonymous(&before.replay(moves).unwrap());
        assert_eq!(end(&stretch.made), end(&stretch.shortest));
        lost += stretch.length - stretch.fewest;
    }
    assert!(shortened.solution.length + lost <= shortened.original_length);
}

#[test]
fn a_wandering_solution_of_a_small_puzzle_becomes_a_shortest_one() {
    for (seed, (puzzle, metric)) in (0..).zip(naive::samples()) {
        let options = Options::new().metric(metric);
        let Some(moves) = wandering(&puzzle, &options, seed) else { continue };
        let shortened = Engine::new().shorten(&puzzle, &moves, &options).unwrap();
        check(&puzzle, &moves, metric, &shortened);
        let (distance, _) = naive::survey(&puzzle, metric)[&naive::anonymous(&puzzle)];
        assert_eq!((shortened.solution.length, shortened.lower_bound), (distance, distance));
        assert!(shortened.solution.is_optimal());
    }
}

#[test]
fn a_detour_is_found_where_it_was_made() {
    let Puzzle::Tiles(mut puzzle) = naive::solved(&naive::goal(9, 9, &Goal::Last)) else {
        panic!()
    };
    [[Direction::Up; 6], [Direction::Left; 6]]
        .concat()
        .iter()
        .for_each(|&s| puzzle.step(s).unwrap());
    let puzzle = Puzzle::from(puzzle);
    // Three laps of four cells change nothing.
    let moves = puzzle.read_moves("RRRR ULDRULDRULDR RR DDDDDD", MoveStyle::Blank).unwrap();
    let shortened = Engine::new().shorten(&puzzle, &moves, &Options::new()).unwrap();
    check(&puzzle, &moves, Metric::Step, &shortened);
    let [stretch] = &shortened.stretches[..] else { panic!("{:?}", shortened.stretches) };
    assert!((3..=4).contains(&stretch.start));
    assert_eq!((stretch.length, stretch.fewest, shortened.solution.length), (12, 0, 12));
}

#[test]
fn a_row_by_row_solution_is_shortened_and_limits_never_lengthen_it() {
    let puzzle = Puzzle::from(random(5, 5, 9));
    for metric in [Metric::Step, Metric::Line] {
        let within = |nodes| Options::new().metric(metric).limits(Limits::new().nodes(nodes));
        let report = Engine::new().solve(&puzzle, &within(1).fast(true)).unwrap();
        let given = report.solution().unwrap();
        let [hurried, shortened] = [0, 2_000_000]
            .map(|n| Engine::new().shorten(&puzzle, &given.moves, &within(n)).unwrap());
        assert_eq!(hurried.solution.moves, given.moves);
        check(&puzzle, &given.moves, metric, &shortened);
        assert!(!shortened.stretches.is_empty());
    }
}

#[test]
fn a_triangle_is_shortened_too() {
    let puzzle: Puzzle = "shape: triangle; 5/4 3/2 1 0".parse().unwrap();
    let moves = wandering(&puzzle, &Options::new(), 1).unwrap();
    let shortened = Engine::new().shorten(&puzzle, &moves, &Options::new()).unwrap();
    let lost: u32 = shortened.stretches.iter().map(|stretch| stretch.length - stretch.fewest).sum();
    assert!(lost > 0 && shortened.solution.length + lost <= shortened.original_length);
    let stopped = Options::new().limits(Limits::new().nodes(1));
    let offered = Engine::new().solve(&puzzle, &stopped).unwrap().best_found.unwrap();
    assert_eq!(offered.length, shortened.solution.length);
}

#[test]
fn what_an_optimal_search_proves_within_a_limit_is_proved_here_too() {
    let (engine, mut seed) = (Engine::new(), Random::new(5));
    let mut far = |rows, cols, metric, distance| {
        let solved = naive::solved(&naive::goal(rows, cols, &Goal::Last));
        (
            engine.scramble(&solved, distance, &mut seed, &Options::new().metric(metric)).unwrap(),
            metric,
        )
    };
    let walled = "9 3 7 1/11 # 2 6/5 0 10 4/12 8 13 14 goal: fringe".parse().unwrap();
    for (puzzle, metric) in [
        (random(4, 4, 1).into(), Metric::Step),
        (random(3, 4, 1).into(), Metric::Line),
        far(4, 5, Metric::Step, 48),
        (walled, Metric::Step),
    ] {
        let within = |limits| Options::new().metric(metric).limits(limits);
        let solve = |nodes| engine.solve(&puzzle, &within(Limits::new().nodes(nodes))).unwrap();
        let mut tries = (5..).map(|power| (4_u64.pow(power), solve(4_u64.pow(power))));
        let (nodes, shortest) = tries.find(|(_, report)| report.solution().is_some()).unwrap();
        let rough = solve(0);
        let given = &rough.best_found.as_ref().or(rough.solution()).unwrap().moves;
        for limits in [Limits::new(), Limits::new().nodes(nodes)] {
            let shortened = engine.shorten(&puzzle, given, &within(limits)).unwrap();
            assert!(puzzle.replay(&shortened.solution.moves).unwrap().is_solved());
            assert_eq!(Some(shortened.solution.length), shortest.length(), "{puzzle}");
            assert!(shortened.solution.is_optimal(), "{puzzle}");
        }
    }
}

#[test]
fn moves_that_are_no_solution_are_refused() {
    let puzzle = naive::tiles("1 2 3/0 4 5");
    let shorten = |step| Engine::new().shorten(&puzzle, &Moves::Tiles(vec![step]), &Options::new());
    assert!(matches!(shorten(Direction::Right), Err(ShortenError::Unsolved)));
    assert!(matches!(shorten(Direction::Left), Err(ShortenError::Illegal(_))));
}

#[test]
fn the_stretches_of_a_long_solution_fit_the_memory_limit() {
    let puzzle = naive::tiles("1 2 3/4 0 5");
    let moves = puzzle.read_moves(&("LR".repeat(20_000) + "R"), MoveStyle::Blank).unwrap();
    for bytes in [0, 1 << 20] {
        let options = Options::new().limits(Limits::new().memory(bytes).threads(1));
        let shortened = Engine::new().shorten(&puzzle, &moves, &options).unwrap();
        check(&puzzle, &moves, Metric::Step, &shortened);
        // The loops are joined, and only as many are found as can be held.
        let lengths: Vec<_> = shortened.stretches.iter().map(|stretch| stretch.length).collect();
        assert!(bytes == 0 || matches!(lengths[..], [4..=2000]), "{lengths:?}");
        assert!(bytes == 0 || shortened.solution.length == 1);
    }
}

#[test]
fn lines_on_a_wide_board_take_little_work() {
    let Puzzle::Tiles(mut puzzle) = naive::solved(&naive::goal(2, 400, &Goal::Last)) else {
        panic!()
    };
    let (left, up, down) = (Direction::Left, Direction::Up, Direction::Down);
    [left, left, left, up, left, down].repeat(4).iter().for_each(|&s| puzzle.step(s).unwrap());
    let puzzle = Puzzle::from(puzzle);
    let moves = puzzle.read_moves(&"URDRRR".repeat(4), MoveStyle::Blank).unwrap();
    let shortened = Engine::new().shorten(&puzzle, &moves, &Options::new().metric(Metric::Line));
    let shortened = shortened.unwrap();
    check(&puzzle, &moves, Metric::Line, &shortened);
    // A stored board takes 3 kB. Only the beams, on a small part of it, hold many states.
    assert!(shortened.stats.peak_states < 50_000, "{:?}", shortened.stats);
}
