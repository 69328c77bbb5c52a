//! The benchmarks. `docs/cargo-bench.md` says how to run them.

mod file;
mod peers;
mod suite;

use std::env;
use std::process::ExitCode;

use slidewise_core::{
    Board, CornerLayout, CornerPuzzle, Direction, Fixture, Goal, Metric, Puzzle, Size, TilePuzzle,
};
use slidewise_search::{Algorithm, Engine, Options, Strategy, Tier};
use suite::Suite;

const BLIND: &str = "bfs,bidirectional";
const WEAK: &str = "astar:none,astar:misplaced,ida:misplaced";
const STRONG: &str =
    "astar:manhattan,astar:linear-conflict,astar:pdb,ida:manhattan,ida:linear-conflict,ida:pdb";
const ASTAR: &str = "astar:none,astar:misplaced,astar:manhattan,astar";
const IDA: &str = "ida:none,ida:misplaced,ida:manhattan,ida";
const PEERED: &str = "bfs,bidirectional,astar:manhattan,ida:manhattan";

fn main() -> ExitCode {
    let mut suite = Suite::new();
    if let Some(path) = env::var_os("SLIDEWISE_BENCH_FILE") {
        if let Err(error) = file::run(&mut suite, path.as_ref()) {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    } else {
        families(&mut suite);
        growth(&mut suite);
        for side in [3, 4] {
            suite.tables(&solved(side), Metric::Step, Tier::Small);
        }
        suite.tables(&solved(3), Metric::Line, Tier::Small);
        suite.race("peers/eight-hardest", &fixture("eight-hardest"), PEERED);
        suite.race(
            "peers/fifteen-medium",
            &fixture("fifteen-medium"),
            "astar:manhattan,ida:manhattan",
        );
        if env::var_os("SLIDEWISE_BENCH_LONG")
            .is_some_and(|value| !value.is_empty() && value != "0")
        {
            long(&mut suite);
        }
    }
    ExitCode::SUCCESS
}

/// Each algorithm and heuristic on each family, and the two open lists.
fn families(suite: &mut Suite) {
    let queues = "astar:manhattan:buckets,astar:manhattan:heap";
    let groups: [(_, _, &[_]); 9] = [
        ("tiles", "eight-hardest", &[BLIND, WEAK, STRONG]),
        ("tiles", "fifteen-medium", &[STRONG, "astar:manhattan:w=2,fast"]),
        ("blocks", "klotski", &[BLIND, ASTAR]),
        ("blocks", "pennant", &[BLIND, ASTAR, IDA]),
        ("blocks", "rush-hour-random", &[BLIND, ASTAR]),
        ("corner", "corner-small", &[BLIND, ASTAR, "ida"]),
        ("queues", "eight-hardest", &[queues]),
        ("queues", "fifteen-medium", &[queues]),
        ("queues", "klotski", &[queues]),
    ];
    for (group, name, strategies) in groups {
        suite.solve(&format!("{group}/{name}"), &fixture(name), &strategies.join(","));
    }
    let puzzles = fixture("eight-hardest");
    let lists = [
        ("algorithms", Strategy::every_algorithm(&puzzles, None)),
        ("heuristics", Strategy::every_heuristic(&puzzles, None)),
    ];
    for (group, mut strategies) in lists {
        // Without a heuristic, 31 moves are beyond iterative deepening.
        strategies.retain(|strategy| strategy.algorithm() != Algorithm::Iddfs);
        let names = Vec::from_iter(strategies.iter().map(Strategy::to_string));
        suite.solve(&format!("{group}/eight-hardest"), &puzzles, &names.join(","));
    }
    suite.solve("corner/4x4", &[corner(4)], IDA);
}

/// How the work grows with the depth of the solution, and with the size of the board.
fn growth(suite: &mut Suite) {
    // Each position along a shortest solution is one move nearer to the goal.
    let mut puzzle = fixture("eight-hardest").remove(0);
    let report =
        Engine::new().solve(&puzzle, &Options::new()).expect("the options are the default");
    let moves = report.solution().expect("the fixture is solvable").moves.split(Metric::Step);
    for (step, depth) in moves.iter().zip((1..=moves.len()).rev()) {
        if depth % 5 == 0 {
            suite.solve(&format!("depth/{depth:02}"), &[puzzle.clone()], PEERED);
        }
        puzzle = puzzle.replay(step).expect("a solution is legal");
    }
    for side in [3, 4, 5, 6, 10] {
        suite.solve(&format!("size/tiles-{side}x{side}"), &[twisted(side)], PEERED);
        suite.solve(&format!("size/corner-{side}x{side}"), &[corner(side)], "bfs,astar");
    }
}

fn long(suite: &mut Suite) {
    suite.solve("long/fifteen-random", &fixture("fifteen-random"), "ida:pdb,ida:pdb:large");
    suite.solve("long/fifteen-two-solutions", &fixture("fifteen-two-solutions"), STRONG);
    suite.race("long/fifteen-shallow", &fixture("fifteen-shallow"), BLIND);
    suite.solve("long/klotski-random", &fixture("klotski-random"), "bfs,bidirectional,astar");
    suite.tables(&solved(4), Metric::Step, Tier::Large);
    suite.tables(&solved(4), Metric::Line, Tier::Small);
    suite.tables(&solved(5), Metric::Step, Tier::Small);
}

fn fixture(name: &str) -> Vec<Puzzle> {
    Fixture::named(name).expect("the fixture is in the catalogue").puzzles()
}

fn square(side: usize) -> Size {
    Size::new(side, side).expect("the boards are small")
}

fn solved(side: usize) -> Board {
    Goal::Last.board(square(side)).expect("a standard goal fits every size")
}

/// The same twelve moves in the last corner of a board of any size.
fn twisted(side: usize) -> Puzzle {
    use Direction::{Down, Left, Right, Up};
    let mut board = solved(side);
    for direction in [Up, Up, Left, Down, Left, Down, Right, Up, Up, Left, Down, Right] {
        board.step(direction).expect("the moves stay within three rows and columns");
    }
    TilePuzzle::new(board, &Goal::Last).expect("a standard goal fits every size").into()
}

fn corner(side: usize) -> Puzzle {
    CornerPuzzle::new(square(side), 2, CornerLayout::default()).expect("two blanks fit").into()
}
