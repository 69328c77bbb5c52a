//! `Engine::solve_with`.

use std::ops::ControlFlow;
use std::sync::Mutex;

use slidewise_core::{Metric, Moves, Puzzle};
use slidewise_search::{Algorithm, CustomHeuristic, Engine, Guarantee, Limits, Options, Report};

use crate::fast::random;
use crate::naive;

fn manhattan(position: &Puzzle) -> f64 {
    let (size, tiles) = (position.size(), position.as_tiles().unwrap().board().tiles());
    let tiles = size.cells().zip(tiles).filter(|&(_, &tile)| tile != 0);
    tiles.map(|(cell, &tile)| cell.distance(size.cell(tile as usize - 1)) as f64).sum()
}

/// The report of a search with an admissible heuristic, and the size of each call.
fn solve(
    puzzle: &Puzzle,
    (estimate, batch): (fn(&Puzzle) -> f64, usize),
    options: &Options,
) -> (Report<Moves>, Vec<u64>) {
    let calls = Mutex::new(Vec::new());
    let heuristic = CustomHeuristic::new("own", |positions, values| {
        calls.lock().unwrap().push(positions.len() as u64);
        positions.iter().zip(values).for_each(|(position, value)| *value = estimate(position));
        ControlFlow::Continue(())
    });
    let heuristic = heuristic.batch(batch).admissible(true);
    let report = Engine::new().solve_with(puzzle, &heuristic, options).unwrap();
    (report, calls.lock().unwrap().clone())
}

#[test]
fn batches_save_calls_and_ask_about_little_more_than_is_generated() {
    let puzzle = naive::tiles("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
    let options = Options::new().limits(Limits::new().nodes(2000));
    let named = |algorithm| options.clone().algorithm(algorithm);
    for options in [options.clone().weight(2.0), named(Algorithm::Greedy), named(Algorithm::Beam)] {
        let (report, calls) = solve(&puzzle, (manhattan, 256), &options);
        let (asked, generated) = (calls.iter().sum::<u64>(), report.stats.generated);
        assert!(calls.len() < 50 && asked < 2 * generated, "{calls:?} for {generated}");
    }
    for algorithm in [Algorithm::AStar, Algorithm::Anytime, Algorithm::IdaStar] {
        let (report, calls) = solve(&puzzle, (manhattan, 256), &named(algorithm));
        assert!(calls.iter().sum::<u64>() < 5 * report.stats.generated, "{algorithm}");
    }
}

#[test]
fn a_batch_of_nodes_keeps_the_promise_of_its_weight() {
    let distances = naive::survey(&random(2, 4, 0).into(), Metric::Step);
    for (seed, batch) in (0..30).zip([6, 16, 256].into_iter().cycle()) {
        let puzzle = random(2, 4, seed).into();
        let distance = distances[&naive::anonymous(&puzzle)].0;
        let (report, _) = solve(&puzzle, (manhattan, batch), &Options::new().weight(1.25));
        let length = report.length().unwrap();
        assert!(report.lower_bound <= distance && 4 * length <= 5 * distance, "{puzzle}");
    }
}

#[test]
fn a_bound_that_the_solution_refutes_is_withdrawn() {
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar, Algorithm::Rbfs, Algorithm::Beam] {
        let options = Options::new().algorithm(algorithm);
        let (report, _) = solve(&naive::tiles("1 2/0 3"), (|_| 5.0, 1), &options);
        let solution = report.solution().unwrap();
        assert_eq!((report.lower_bound, solution.guarantee), (0, Guarantee::None), "{algorithm}");
    }
}
