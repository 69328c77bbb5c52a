//! The batched and parallel IDA* give the moves of the textbook's recursion.

use slidewise_core::{Goal, Random};
use slidewise_search::{
    Algorithm, Engine, HeuristicKind, IdaStar, Limits, Manhattan, Options, Solver, Tier, TileSpace,
};

use crate::oracle::*;

#[test]
fn every_heuristic_and_thread_count_gives_the_moves_of_the_recursion() {
    let (engine, mut random, mut most_expanded) = (Engine::new(), Random::new(4), 0);
    for (rows, cols, steps) in [(2, 3, 30), (3, 3, 60), (3, 4, 50), (4, 4, 46)] {
        let goal = goal(rows, cols, &Goal::Last);
        for board in std::iter::repeat_with(|| walked(&goal, steps, &mut random)).take(4) {
            let (space, start) = TileSpace::<u64>::new(&tiles(&board, &goal)).unwrap();
            let plain = IdaStar::new(Manhattan).recursive().solve(&space, &start, &Limits::new());
            let batched = IdaStar::new(Manhattan).solve(&space, &start, &Limits::new().threads(3));
            assert_eq!(batched.outcome, plain.outcome, "{board}");
            most_expanded = most_expanded.max(batched.stats.expanded);

            let directions = space.directions(&start, &plain.solution().unwrap().moves);
            let ida = Options::new().algorithm(Algorithm::IdaStar);
            for options in
                [ida.clone().heuristic(HeuristicKind::LinearConflict), ida.tables(Tier::Small)]
            {
                let report = engine.solve(&puzzle(&board, &goal), &options).unwrap();
                let moves = &report.solution().unwrap().moves;
                assert_eq!(*moves, slidewise_core::Moves::Tiles(directions.clone()), "{board}");
            }
        }
    }
    assert!(most_expanded > 100_000, "no iteration was large enough to be shared out");
}
