//! No heuristic ever overestimates, and each keeps its value right move by move.

use slidewise_core::{Goal, Metric, Random};
use slidewise_search::{
    Engine, Heuristic, HeuristicKind, LinearConflict, Manhattan, Misplaced, Options, RequestError,
    StateSpace, Tier, TileSpace,
};

use crate::oracle::*;

fn check_step(heuristic: &impl Heuristic<TileSpace>, space: &TileSpace, state: &State) -> u32 {
    let memo = heuristic.evaluate(space, state);
    space.moves(state, |step| {
        let probe = heuristic.probe(space, state, &memo, step);
        let fresh = heuristic.estimate(space, &space.apply(state, step));
        assert_eq!(heuristic.bound_after(&memo, &probe), fresh);
        let mut advanced = memo;
        heuristic.advance(&mut advanced, &probe);
        assert_eq!(heuristic.bound(&advanced), fresh);
        assert!(fresh.abs_diff(heuristic.bound(&memo)) <= 1);
    });
    heuristic.bound(&memo)
}

type State = <TileSpace as StateSpace>::State;

#[test]
fn the_simple_heuristics_are_admissible_and_consistent_on_the_whole_8_puzzle() {
    let goal = goal(3, 3, &Goal::Last);
    let all = distances(&goal, Metric::Step, u32::MAX);
    assert_eq!((all.len(), all.last().unwrap().1), (181_440, 31));
    for (board, distance) in all {
        let (space, state) = TileSpace::new(&tiles(&board, &goal)).unwrap();
        let bounds = [
            check_step(&Misplaced, &space, &state),
            check_step(&Manhattan, &space, &state),
            check_step(&LinearConflict, &space, &state),
            distance,
        ];
        assert!(bounds.is_sorted(), "{board}: {bounds:?}");
    }
}

/// The bound with which a search of the engine starts, and the true distance. The search runs to
/// its end, since a stopped one would spend far longer on an upper bound.
fn start_estimates(goal: &slidewise_core::Board, options: Options, depth: u32) -> Vec<(u32, u32)> {
    let (engine, metric) = (Engine::new(), options.metric_for(&puzzle(goal, goal)));
    let estimate = |(board, distance)| {
        let report = engine.solve(&puzzle(&board, goal), &options).unwrap();
        assert_eq!(report.length(), Some(distance), "{board}");
        (report.stats.start_estimate.unwrap(), distance)
    };
    distances(goal, metric, depth).into_iter().map(estimate).collect()
}

#[test]
fn the_tables_of_the_8_puzzle_are_exact() {
    for metric in [Metric::Step, Metric::Line] {
        let options = Options::new().metric(metric).tables(Tier::Small);
        let estimates = start_estimates(&goal(3, 3, &Goal::Last), options, u32::MAX);
        assert!(estimates.iter().all(|(estimate, distance)| estimate == distance), "{metric}");
    }
}

#[test]
fn tables_of_several_patterns_are_admissible_near_any_goal() {
    let mut random = Random::new(4);
    for (rows, cols, metric, depth) in
        [(2, 5, Metric::Step, 20), (4, 4, Metric::Step, 10), (3, 4, Metric::Line, 7)]
    {
        let options = Options::new().metric(metric).tables(Tier::Small);
        let estimates = start_estimates(&shuffled(rows, cols, &mut random), options, depth);
        assert!(estimates.iter().all(|(estimate, distance)| estimate <= distance));
        assert!(estimates.iter().any(|&(estimate, _)| estimate == depth));
    }
}

#[test]
fn a_heuristic_that_is_unsound_in_the_line_metric_is_refused() {
    use HeuristicKind::{LinearConflict, Manhattan, Misplaced};
    for heuristic in [Misplaced, Manhattan, LinearConflict] {
        let options = Options::new().metric(Metric::Line).heuristic(heuristic);
        let error = Engine::new().solve(&parse("1 2 3/0 4 5"), &options).unwrap_err();
        assert!(matches!(error, RequestError::Unsound { .. }), "{error}");
    }
}
