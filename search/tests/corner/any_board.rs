//! Fast and optimal solving of boards with walls, like tiles, several blanks and partial goals.

use std::collections::HashSet;

use slidewise_core::{GraphPuzzle, Metric, Puzzle, Random, Shape, Solvability};
use slidewise_search::{Algorithm, Engine, HeuristicKind, Limits, Options, Outcome, StopReason};

/// A board from rows of characters: `o` is a tile of its own. The goal is the board, with `*`
/// wherever `is_open` says so.
fn drawn(
    shape: Shape,
    rows: &[&str],
    mut is_open: impl FnMut(usize, usize) -> bool,
) -> GraphPuzzle {
    let mut numbers = 1_u32..;
    let mut word = |symbol: char| {
        if symbol == 'o' { numbers.next().unwrap().to_string() } else { symbol.to_string() }
    };
    let board: Vec<Vec<String>> =
        rows.iter().map(|row| row.chars().map(&mut word).collect()).collect();
    let mut goal = board.clone();
    for (r, row) in goal.iter_mut().enumerate() {
        row.iter_mut()
            .enumerate()
            .filter(|(c, _)| is_open(r, *c))
            .for_each(|(_, word)| *word = "*".into());
    }
    GraphPuzzle::new(shape, &board, &goal).unwrap()
}

/// A board of some shape with random walls, like tiles, blanks and open cells.
fn random_board(random: &mut Random, side: usize, most_blanks: usize) -> GraphPuzzle {
    let (shape, lengths) = match random.below(6) {
        0 => (Shape::Torus, vec![side; side - 1]),
        1 => (Shape::Triangle, Shape::Triangle.row_lengths(side + 1)),
        _ => (Shape::Rectangle, vec![side + 1; side]),
    };
    let [walls, like, open] = [4, 8, 8].map(|most| random.below(most) * random.below(2));
    let mut symbol = |_| match random.below(10) {
        draw if draw < walls => '#',
        _ if random.below(10) < like => ['a', 'b'][random.below(2)],
        _ => 'o',
    };
    let mut rows: Vec<Vec<char>> =
        lengths.iter().map(|&n| (0..n).map(&mut symbol).collect()).collect();
    for _ in 0..=random.below(most_blanks) {
        let row = random.below(rows.len());
        rows[row][random.below(lengths[row])] = '.';
    }
    let rows = Vec::from_iter(rows.into_iter().map(String::from_iter));
    drawn(shape, &Vec::from_iter(rows.iter().map(String::as_str)), |_, _| random.below(10) < open)
}

/// The fewest single steps, by a breadth-first search of plain positions.
fn bfs(puzzle: &GraphPuzzle) -> Option<u32> {
    let (mut seen, mut layer) = (HashSet::from([puzzle.tiles().to_vec()]), vec![puzzle.clone()]);
    for depth in 0.. {
        if layer.is_empty() || layer.iter().any(GraphPuzzle::is_solved) {
            return (!layer.is_empty()).then_some(depth);
        }
        let next = layer.iter().flat_map(|position| {
            position.steps().map(|step| {
                let mut next = position.clone();
                next.step(step).map(|()| next).unwrap()
            })
        });
        layer = next.filter(|next| seen.insert(next.tiles().to_vec())).collect();
    }
    None
}

/// The first solution of `fast`, which the engine has replayed.
fn first_solution(puzzle: &GraphPuzzle) -> Outcome<slidewise_core::Moves> {
    let options = Options::new().fast(true).limits(Limits::new().nodes(1));
    Engine::new().solve(&puzzle.clone().into(), &options).unwrap().outcome
}

#[test]
fn fast_solving_agrees_with_bfs_on_which_small_boards_have_a_solution() {
    let (engine, mut random, mut counts) = (Engine::new(), Random::new(1), [0; 2]);
    for _ in 0..400 {
        let puzzle = random_board(&mut random, 2, 3);
        let mut tiles = puzzle.tiles().to_vec();
        random.shuffle(&mut tiles);
        let puzzle = puzzle.with_tiles(tiles).unwrap();
        let (expected, report) = (
            bfs(&puzzle),
            engine.solve(&puzzle.clone().into(), &Options::new().fast(true)).unwrap(),
        );
        assert_eq!(report.outcome == Outcome::Unsolvable, expected.is_none(), "{puzzle}");
        assert!(
            report.length() >= expected
                && expected.is_none_or(|fewest| report.lower_bound <= fewest),
            "{puzzle}"
        );
        counts[usize::from(expected.is_some())] += 1;
    }
    assert!(counts[0] > 30 && counts[1] > 200, "{counts:?}");
}

#[test]
fn every_scrambled_board_gets_a_first_solution() {
    let mut random = Random::new(2);
    for number in 0..150 {
        let puzzle =
            random_board(&mut random, 4 + number % 4, 1 + number % 3).wander(3000, &mut random);
        let is_tiny = puzzle.graph().parts().iter().any(|part| (2..9).contains(&part.len()));
        let outcome = first_solution(&puzzle);
        assert!(matches!(outcome, Outcome::Solved(_)) || is_tiny, "{puzzle}: {outcome:?}");
    }
}

#[test]
fn corridors_and_rooms_get_a_first_solution() {
    let mut random = Random::new(3);
    for rows in [
        &["ooooooo", "o#o#o#o", "ooooooo", "o#o#o#o", "oooooo."][..],
        &["ooooooooo", "o###o###o", "o###o###o", "oooooooo."],
        &["ooooooooo", "o###o###o", "o###a###o", "aooooooo."],
        &["oooooo", "o####o", "oooooo", "##o###", "#ooo##", "#oo.##"],
        &["ooooooooo", "oooo#oooo", "oooo#oooo", "oooooooo."],
        &["ooo#ooo", "ooooooo", "ooo#..."],
        &["#o###o#", "ooooooo", "#.#.#.#", "#.#.#.#"],
    ] {
        for _ in 0..3 {
            let puzzle = drawn(Shape::Rectangle, rows, |_, _| false).scrambled(&mut random);
            assert!(matches!(first_solution(&puzzle), Outcome::Solved(_)), "{puzzle}");
        }
    }
}

#[test]
fn beams_come_near_the_bound_on_every_kind_of_board() {
    let (engine, mut random) = (Engine::new(), Random::new(4));
    let (whole, fringe): (fn(_, _) -> _, fn(_, _) -> _) =
        (|_, _| false, |row, col| row > 0 && col > 0);
    for (shape, rows, is_open) in [
        (Shape::Rectangle, &["ssooo", "ssooo", "ooooo", "ooooo", "oooo."][..], whole),
        (Shape::Rectangle, &["ooooo", "ooooo", "oo#oo", "ooooo", "oooo."], whole),
        (Shape::Rectangle, &["ooooo", "ooooo", "ooooo", "ooooo", "ooo.."], whole),
        (Shape::Rectangle, &["ooooo", "ooooo", "ooooo", "ooooo", "oooo."], fringe),
        (Shape::Hexagon, &["ooo", "oooo", "ooooo", "oooo", "oo."], whole),
        (Shape::Torus, &["oooo", "oooo", "oooo", "ooo."], whole),
    ] {
        let puzzle = drawn(shape, rows, is_open).scrambled(&mut random).into();
        let report = engine.solve(&puzzle, &Options::new().fast(true)).unwrap();
        assert!(10 * report.length().unwrap() <= 18 * report.lower_bound, "{puzzle} {report:?}");
    }
}

#[test]
fn fast_solving_works_in_every_metric() {
    let (engine, mut random) = (Engine::new(), Random::new(10));
    for _ in 0..60 {
        let puzzle = Puzzle::from(random_board(&mut random, 4, 2).wander(300, &mut random));
        let solve = |&metric| {
            let options = Options::new()
                .fast(true)
                .metric(metric)
                .limits(Limits::new().nodes(20_000).threads(1));
            engine.solve(&puzzle, &options).unwrap().length().unwrap()
        };
        let [step, _, slide, piece] = Vec::from_iter(puzzle.metrics().iter().map(solve))[..] else {
            panic!()
        };
        let has_one_blank = puzzle.as_graph().unwrap().blanks().count() == 1;
        assert!(!has_one_blank || step == slide && step == piece, "{puzzle}");
    }
}

#[test]
fn the_bound_of_a_large_board_of_many_colours_is_small_and_accounted() {
    let colours = Vec::from_iter(
        (0..4096).map(|cell| if cell == 0 { ".".into() } else { format!("c{}", cell % 128) }),
    );
    let goal = Vec::from_iter(colours.chunks(64).map(<[String]>::to_vec));
    let puzzle = GraphPuzzle::new(Shape::Rectangle, &goal, &goal)
        .unwrap()
        .wander(50, &mut Random::new(1))
        .into();
    let stop = |bytes| {
        Engine::new()
            .solve(&puzzle, &Options::new().limits(Limits::new().nodes(1).memory(bytes)))
            .unwrap()
    };
    assert_eq!(stop(20 << 20).outcome, Outcome::Stopped(StopReason::Memory));
    assert!(stop(200 << 20).stats.expanded > 0);
}

#[test]
fn the_parallel_search_agrees_with_bfs_in_every_metric() {
    let (engine, mut random) = (Engine::new(), Random::new(5));
    for _ in 0..150 {
        let puzzle = Puzzle::from(random_board(&mut random, 3, 3).wander(30, &mut random));
        for &metric in puzzle.metrics() {
            let solve =
                |options: Options| engine.solve(&puzzle, &options.metric(metric)).unwrap().length();
            assert_eq!(
                solve(Options::new()),
                solve(Options::new().algorithm(Algorithm::Bidirectional)),
                "{puzzle} {metric}"
            );
        }
    }
}

#[test]
fn boards_of_every_storage_agree_with_bfs() {
    let mut random = Random::new(11);
    for side in [5, 6, 7] {
        let mut rows = vec!["o".repeat(side); side];
        (rows[1], rows[side - 1]) = (format!("o#{}", &rows[0][2..]), format!("{}.", &rows[0][1..]));
        let rows = Vec::from_iter(rows.iter().map(String::as_str));
        let puzzle = drawn(Shape::Rectangle, &rows, |_, _| false).wander(16, &mut random);
        let report = Engine::new().solve(&puzzle.clone().into(), &Options::new()).unwrap();
        assert!(report.length() == bfs(&puzzle) && report.length() > Some(0), "{puzzle}");
    }
}

#[test]
fn the_moves_are_the_same_on_any_number_of_threads() {
    let mut random = Random::new(6);
    for rows in [["oooo", "o#oo", "oooo", "ooo."], ["aabb", "oooo", "ooo.", "oo.."]] {
        let puzzle = drawn(Shape::Rectangle, &rows, |_, _| false).scrambled(&mut random).into();
        let [one, three] = [1, 3].map(|threads| {
            let options = Options::new()
                .heuristic(HeuristicKind::Manhattan)
                .limits(Limits::new().threads(threads));
            Engine::new().solve(&puzzle, &options).unwrap()
        });
        assert!(one.stats.expanded > 10_000 && one.solution().is_some(), "{one:?}");
        assert_eq!((one.outcome, one.stats.expanded), (three.outcome, three.stats.expanded));
    }
}

#[test]
fn ida_goes_on_when_the_memory_runs_out() {
    let puzzle = drawn(Shape::Triangle, &["o", "oo", "ooo", "ooo."], |_, _| false)
        .scrambled(&mut Random::new(7))
        .into();
    let [roomy, tight] = [1 << 30, 700_000].map(|bytes| {
        let options =
            Options::new().heuristic(HeuristicKind::Manhattan).limits(Limits::new().memory(bytes));
        Engine::new().solve(&puzzle, &options).unwrap()
    });
    assert!(tight.stats.strategy.starts_with("ida") && roomy.length().is_some(), "{tight:?}");
    assert_eq!(roomy.length(), tight.length());
}

#[test]
fn numberings_agree_with_a_search_of_the_board_as_it_is() {
    let (engine, mut random, mut used) = (Engine::new(), Random::new(8), 0);
    let open: [fn(usize, usize) -> bool; 2] = [|_, _| false, |row, col| row == 2 && col > 0];
    for (rows, is_open) in [
        (["aooo", "ooao", "ooo."], open[0]),
        (["aobo", "obao", "o.oo"], open[0]),
        (["oooo", "oooo", "ooo."], open[1]),
    ] {
        for _ in 0..3 {
            let puzzle = drawn(Shape::Rectangle, &rows, is_open).scrambled(&mut random).into();
            let solve = |options: Options| engine.solve(&puzzle, &options).unwrap();
            let (auto, plain) =
                (solve(Options::new()), solve(Options::new().algorithm(Algorithm::Bidirectional)));
            assert_eq!(auto.length(), plain.length(), "{puzzle}");
            used += usize::from(auto.stats.strategy.contains("numbering"));
        }
    }
    assert!(used >= 5, "{used}");
}

/// A square of like tiles with random walls, and these other cells in its corners.
fn large(
    side: usize,
    corners: [&str; 4],
    goal_corners: [&str; 4],
    random: &mut Random,
) -> GraphPuzzle {
    let [mut board, mut goal] = ["x", "*"].map(|word| vec![vec![word; side]; side]);
    for _ in 0..side * side / 12 {
        board[2 + random.below(side - 4)][2 + random.below(side - 4)] = "#";
    }
    for (index, [row, col]) in
        [[0, 0], [0, side - 1], [side - 1, 0], [side - 1, side - 1]].into_iter().enumerate()
    {
        (board[row][col], goal[row][col]) = (corners[index], goal_corners[index]);
    }
    GraphPuzzle::new(Shape::Rectangle, &board, &goal).unwrap()
}

#[test]
fn large_boards_with_a_few_marked_tiles_are_solved() {
    let (engine, mut random) = (Engine::new(), Random::new(9));
    let puzzle = large(18, ["A", "x", ".", "x"], ["*", "*", "*", "A"], &mut random);
    assert_eq!(
        engine.solve(&puzzle.clone().into(), &Options::new()).unwrap().length(),
        bfs(&puzzle)
    );

    // Without walls this is the corner problem, whose solver has another space and bound.
    for (blanks, metric) in [(1, Metric::Step), (1, Metric::Line), (2, Metric::Step)] {
        let size = slidewise_core::Size::new(17, 17).unwrap();
        let corner = slidewise_core::CornerPuzzle::new(size, blanks, Default::default()).unwrap();
        let [plain, listed] = [corner.clone().into(), corner.to_graph().unwrap().into()]
            .map(|puzzle| engine.solve(&puzzle, &Options::new().metric(metric)).unwrap().length());
        assert!(plain.is_some() && plain == listed, "{blanks} {metric}");
    }
    for corners in [["A", "B", ".", "C"], ["A", "A", ".", "."]] {
        let puzzle = large(64, corners, ["*", "*", corners[1], "A"], &mut random);
        assert!(matches!(first_solution(&puzzle), Outcome::Solved(_)));
    }
}

#[test]
fn a_large_board_with_a_door_is_unsolvable_with_one_blank() {
    let mut board = vec![vec!["x"; 64]; 64];
    (1..64).for_each(|row| board[row][30] = "#");
    let mut goal = vec![vec!["*"; 64]; 64];
    (board[9][9], board[63][63], goal[9][50]) = ("A", ".", "A");
    let puzzle = GraphPuzzle::new(Shape::Rectangle, &board, &goal).unwrap();
    assert!(matches!(puzzle.solvability(), Solvability::Unsolvable(_)));
    board.push(vec!["x"; 64]);
    assert!(
        GraphPuzzle::new(Shape::Rectangle, &board, &board)
            .unwrap_err()
            .to_string()
            .contains("4096 cells")
    );
}
