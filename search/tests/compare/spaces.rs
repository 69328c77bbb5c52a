//! IDA* with integer costs, and all four algorithms where cycles are odd.

use slidewise_core::Random;
use slidewise_search::{
    AStar, Bfs, Bidirectional, BidirectionalBfs, Comparison, Cost, IdaStar, Limits, NoHeuristic,
    Outcome, Solver, StateSpace, StopReason, UnitCost,
};

use crate::graph::{Graph, replay};

#[test]
fn ida_agrees_with_dijkstra_under_inconsistent_heuristics() {
    let mut random = Random::new(2);
    let (mut solved, mut unsolvable) = (0, 0);
    for round in 0..400 {
        let vertices = 2 + random.below(14);
        let graph = Graph::random(&mut random, vertices, [1, 9, 200, 50_000_000][round % 4]);
        let distances = graph.distances();
        let guess = |d: &Option<Cost>| random.below(d.unwrap_or(50) as usize + 1) as Cost;
        let estimates: Vec<_> = distances.iter().map(guess).collect();
        let (start, plain) = (vertices - 1, IdaStar::new(|&at: &usize| estimates[at]));
        let remembering = plain.clone().with_transpositions();
        let recursive = plain.clone().recursive();
        for (solver, threads) in [(&recursive, 1), (&plain, 1), (&plain, 3), (&remembering, 1)] {
            let report = solver.solve(&graph, &start, &Limits::new().threads(threads));
            assert_eq!(report.length(), distances[start], "round {round}");
            match report.outcome {
                Outcome::Solved(solution) => {
                    assert_eq!(replay(&graph, start, &solution.moves), solution.length);
                    solved += 1;
                }
                outcome => {
                    assert_eq!(outcome, Outcome::Unsolvable);
                    unsolvable += 1;
                }
            }
        }
    }
    assert!(solved > 500 && unsolvable > 100);
}

#[test]
fn ida_does_not_call_a_path_too_dear_to_count_unsolvable() {
    let graph = Graph(vec![vec![], vec![(0, Cost::MAX)], vec![(1, 1)]]);
    for solver in [IdaStar::new(NoHeuristic), IdaStar::new(NoHeuristic).recursive()] {
        for start in [1, 2] {
            assert_ne!(solver.solve(&graph, &start, &Limits::new()).outcome, Outcome::Unsolvable);
        }
    }
}

#[test]
fn the_recursion_stops_before_it_overflows_the_stack() {
    let line = Graph((0..100_000_usize).map(|at| vec![(at.saturating_sub(1), 1)]).collect());
    let solver = IdaStar::new(|&at: &usize| at as Cost).recursive();
    let solve = |start| solver.solve(&line, &start, &Limits::new());
    assert_eq!(solve(1000).length(), Some(1000));
    assert_eq!(solve(99_999).outcome, Outcome::Stopped(StopReason::Memory));
}

/// Places in a circle, with steps of 1 and of `jump` either way. Place 0 is the goal.
#[derive(Clone, Copy)]
struct Ring {
    places: i32,
    jump: i32,
}

impl StateSpace for Ring {
    type State = i32;
    type Key = i32;
    type Move = i32;

    const REVERSIBLE: bool = true;

    fn moves(&self, _: &i32, visit: impl FnMut(i32)) {
        [1, -1, self.jump, -self.jump].into_iter().for_each(visit);
    }
    fn apply(&self, at: &i32, step: i32) -> i32 {
        (at + step).rem_euclid(self.places)
    }
    fn is_goal(&self, at: &i32) -> bool {
        *at == 0
    }
    fn key(&self, at: &i32) -> i32 {
        *at
    }
    fn state(&self, key: &i32) -> i32 {
        *key
    }
}

impl UnitCost for Ring {}

impl Bidirectional for Ring {
    fn predecessors(&self, at: &i32, mut visit: impl FnMut(i32)) {
        self.moves(at, |step| visit(self.apply(at, -step)));
    }
    fn goals(&self, _: usize) -> Option<Vec<i32>> {
        Some(vec![0])
    }
}

#[test]
fn all_four_find_the_short_way_round_odd_cycles() {
    let mut comparison = Comparison::new()
        .limits(Limits::new().nodes(1 << 30))
        .solver("bfs", Bfs::new())
        .solver("bidirectional", BidirectionalBfs::new())
        .solver("astar", AStar::new(NoHeuristic))
        .solver("ida", IdaStar::new(NoHeuristic));
    for (places, jump) in [(3, 1), (5, 1), (9, 1), (7, 2), (20, 2), (31, 4), (45, 7)] {
        for start in 0..places {
            // The order of steps does not matter, so only their numbers need be tried.
            let counts = (-places..places).flat_map(|a| (-places..places).map(move |b| (a, b)));
            let ways = counts
                .filter(|(steps, jumps): &(i32, i32)| (start + steps + jumps * jump) % places == 0);
            let least =
                ways.map(|(steps, jumps)| steps.unsigned_abs() + jumps.unsigned_abs()).min();
            for run in comparison.run(&(Ring { places, jump }, start)) {
                assert_eq!(run.result.unwrap().length(), least);
            }
        }
    }
    assert_eq!(comparison.results().faults(), []);
}
