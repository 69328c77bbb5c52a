//! Solvers and heuristics of one's own, on the built-in families.

use slidewise_core::{GraphPuzzle, Metric, Puzzle};
use slidewise_search::frontend::Status;
use slidewise_search::{
    AStar, Bfs, BlockPuzzleSpace, Comparison, CornerBound, CornerSpace, Cost, Engine,
    HeuristicSurvey, IdaStar, Limits, Manhattan, Measure, NoHeuristic, Options, PuzzleSpace,
    Solver, Tier, TileSpace, heuristic_fn,
};

use crate::graph::Graph;
use crate::runner::{fixture, fork, no_clock, strategies};

#[test]
fn a_solver_is_made_once_for_each_puzzle_of_its_family() {
    let puzzles = ["five-random", "pennant", "corner-small"].map(|name| fixture(name).remove(0));
    let puzzles =
        [&puzzles[..], &["shape: torus\n4 1 2\n5 . 3\ngoal:\n1 2 3\n4 5 .".parse().unwrap()]]
            .concat();
    let (engine, mut made) = (Engine::new(), 0);
    let mut comparison = Comparison::new()
        .limits(no_clock())
        .repeats(2)
        .strategies(&engine, strategies("bfs"))
        .puzzle_solver("tiles", |_, _: &TileSpace| {
            made += 1;
            Ok(AStar::new(Manhattan))
        })
        .puzzle_solver("blocks", |_, space: &BlockPuzzleSpace| Ok(AStar::new(space.heuristic())))
        .puzzle_solver("corner", |_, _: &CornerSpace| Ok(AStar::new(CornerBound)))
        .puzzle_solver("graph", |_, _: &GraphPuzzle| Ok(Bfs::new()));
    for (family, puzzle) in puzzles.iter().enumerate() {
        let runs = comparison.run(puzzle);
        let lengths: Vec<_> = runs.iter().map(|run| run.result.as_ref().ok()?.length()).collect();
        let expected = (0..4).map(|own| lengths[0].filter(|_| own == family));
        assert!(lengths[0].is_some() && expected.eq(lengths[1..].iter().copied()), "{lengths:?}");
    }
    assert_eq!(comparison.results().faults(), []);
    drop(comparison);
    assert_eq!(made, 1);

    let perfect = |graph: &Graph, _: &usize| {
        let distances = graph.distances();
        AStar::new(move |&at: &usize| distances[at].unwrap())
    };
    let runs = Comparison::new().space_solver("perfect", perfect).run(&fork());
    assert_eq!(runs[0].result.as_ref().unwrap().stats.start_estimate, Some(3));
}

#[test]
fn the_pattern_tables_give_the_engines_estimates_and_refuse_other_boards() {
    let (engine, goal) = (Engine::new(), "1 2 3/4 5 6/7 8 0".parse().unwrap());
    let tables = engine.pattern_database(&goal, Tier::Small, &Limits::new()).unwrap().unwrap();
    let mut comparison = Comparison::new()
        .limits(no_clock())
        .strategies(&engine, strategies("astar:pdb"))
        .puzzle_solver("own", |puzzle, _| Ok(AStar::new(tables.heuristic::<u64>(puzzle)?)));
    let results = comparison.run_all(&fixture("eight-random")[..20]).unwrap();
    for measure in [Measure::StartEstimate, Measure::Expanded] {
        let [built_in, own] = results.statistics(measure)[..] else { panic!("{results}") };
        assert_eq!(own.unwrap(), built_in.unwrap());
    }
    for other in ["1 2/3 0", "2 1 3/4 5 6/7 8 0"] {
        assert!(tables.heuristic::<u64>(&other.parse().unwrap()).is_err());
    }
}

fn times(factor: Cost) -> impl slidewise_search::Heuristic<TileSpace> + Clone {
    heuristic_fn(move |space: &TileSpace, state| {
        space.tiles(state).map(|(at, home)| factor * at.distance(home) as Cost).sum()
    })
}

#[test]
fn a_heuristic_that_overestimates_gets_a_row_that_says_so() {
    let above_zero = |_: &_| 1;
    let mut comparison = Comparison::new()
        .limits(no_clock())
        .tile_solver("fair", AStar::new(times(1)))
        .tile_solver("astar", AStar::new(times(3)))
        .tile_solver("ida", IdaStar::new(times(3)))
        .tile_solver::<u64>("goal", AStar::new(above_zero));
    let results = comparison.measure(&fixture("five-random"));
    let text = results.to_string();
    let rows = text.lines().skip(3).take(4).map(|row| row.contains("overestimates on"));
    assert!(rows.eq([false, true, true, true]), "{text}");
    assert!(results.summaries().iter().all(|summary| summary.solved == 20));
}

#[test]
fn a_survey_finds_what_is_wrong_on_its_sample() {
    let graph = Graph(vec![vec![], vec![(0, 10)], vec![(1, 1)]]);
    let mut survey = HeuristicSurvey::new();
    for (name, estimates) in [("good", [0, 8, 9]), ("jumpy", [0, 0, 11]), ("high", [0, 12, 13])] {
        survey.add(name, &graph, &2, &|&at: &usize| estimates[at], &[0, 0]);
    }
    let found = survey.samples().iter().map(|sample| {
        (
            sample.mean_estimate(),
            sample.mean_error(),
            sample.check.overestimates,
            sample.check.is_consistent(),
        )
    });
    assert!(found.eq([(9.0, 2.0, 0, true), (11.0, 0.0, 0, false), (13.0, 2.0, 2, false)]));
    assert!(survey.document().to_string().contains("NOT on 2 of 3"));
}

#[test]
fn a_built_in_heuristic_is_surveyed_like_ones_own() {
    let (engine, mut survey) = (Engine::new(), HeuristicSurvey::new());
    let built_in = strategies("astar:manhattan ida:manhattan bfs");
    let add = |survey: &mut HeuristicSurvey, puzzle: &Puzzle| {
        survey.add_built_in(&engine, puzzle, &built_in, &Options::new()).unwrap()
    };
    for puzzle in fixture("five-random") {
        assert_eq!(add(&mut survey, &puzzle), Status::Solved);
        let (space, start) = <TileSpace>::of(&puzzle, Metric::Step).unwrap();
        let report = Bfs::new().solve(&space, &start, &Limits::new());
        survey.add("own", &space, &start, &times(1), &report.solution().unwrap().moves);
        survey.add("zero", &space, &start, &NoHeuristic, &report.solution().unwrap().moves);
    }
    assert_eq!(add(&mut survey, &"2 1/3 0".parse().unwrap()), Status::Unsolvable);
    let [manhattan, own, zero] = survey.samples() else { panic!("{survey:?}") };
    assert_eq!(
        (manhattan.mean_error(), manhattan.check.states),
        (own.mean_error(), own.check.states)
    );
    assert!(manhattan.check.is_consistent() && zero.mean_error() == manhattan.mean_distance());
}
