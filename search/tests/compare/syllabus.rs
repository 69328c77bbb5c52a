//! Every algorithm and heuristic in the tables, against breadth-first search and Dijkstra's algorithm.

use std::sync::{Arc, Mutex};

use slidewise_algorithms::Expansion;
use slidewise_core::{
    CornerLayout, CornerPuzzle, Fixture, Goal, Metric, Puzzle, Random, Size, TilePuzzle,
};
use slidewise_search::frontend::PartitionError;
use slidewise_search::*;

use crate::graph::{Graph, replay};

impl Predecessors for Graph {
    fn moves_into(&self, &at: &usize, mut visit: impl FnMut(usize, usize)) {
        for (from, edges) in self.0.iter().enumerate() {
            (0..edges.len()).filter(|&edge| edges[edge].0 == at).for_each(|edge| visit(from, edge));
        }
    }
    fn goal_states(&self, _: usize) -> Option<Vec<usize>> {
        Some(vec![0])
    }
}

/// Only used where every edge costs 1.
impl UnitCost for Graph {}

fn distances_from(graph: &Graph, start: usize) -> Vec<Option<Cost>> {
    let mut distances = vec![None; graph.0.len()];
    distances[start] = Some(0);
    for from in (0..graph.0.len()).cycle().take(graph.0.len().pow(2)) {
        for &(to, cost) in &graph.0[from] {
            distances[to] =
                [distances[to], distances[from].map(|d| d + cost)].into_iter().flatten().min();
        }
    }
    distances
}

#[test]
fn all_agree_on_random_graphs_with_odd_cycles_and_unequal_costs() {
    let (mut random, mut solved) = (Random::new(16), 0);
    for round in 0..1200 {
        let (vertices, max_cost) = (2 + random.below(11), [1, 9, 200][round % 3]);
        let (graph, start) = (Graph::random(&mut random, vertices, max_cost), vertices - 1);
        let exact = [graph.distances(), distances_from(&graph, start)];
        // Capping exact distances keeps them consistent. Guessing below them does not.
        let cap = random.below(3 * max_cost) as Cost;
        let capped =
            exact.clone().map(|all| Vec::from_iter(all.iter().map(|d| d.unwrap_or(cap).min(cap))));
        let guessed = exact.clone().map(|all| {
            Vec::from_iter(all.iter().map(|d| random.below(d.unwrap_or(50) as usize + 1) as Cost))
        });
        let (h, back) = (|&at: &usize| guessed[0][at], |_: &usize, &at: &usize| guessed[1][at]);
        let mut solvers: Vec<(&str, Box<dyn Solver<Graph>>)> = vec![
            ("dijkstra", Box::new(Dijkstra::new())),
            ("astar", Box::new(AStar::new(h).ties(Ties::ALL[round % Ties::ALL.len()]))),
            ("rbfs", Box::new(Rbfs::new(h))),
            ("astar-ida", Box::new(AStarIda::new(h))),
            ("anytime", Box::new(Anytime::new(h).weight(3.0))),
            ("mm", Box::new(Mm::new(h, back))),
            ("nbs", Box::new(Nbs::new(h, back))),
            (
                "bae",
                Box::new(Bae::new(
                    |&at: &usize| capped[0][at],
                    |_: &usize, &at: &usize| capped[1][at],
                )),
            ),
            ("~dfs", Box::new(Dfs::new())),
            ("~greedy", Box::new(Greedy::new(h))),
            ("~beam", Box::new(Beam::new(h))),
        ];
        if max_cost == 1 {
            solvers.push(("iddfs", Box::new(Iddfs::new())));
            solvers.push(("frontier", Box::new(FrontierSearch::new(h))));
        }
        for (name, solver) in solvers {
            let (report, context) =
                (solver.solve(&graph, &start, &Limits::new()), format!("{name} in round {round}"));
            let Some(distance) = exact[0][start] else {
                assert_eq!(report.outcome, Outcome::Unsolvable, "{context}");
                continue;
            };
            let solution = report.solution().expect(&context);
            assert_eq!(replay(&graph, start, &solution.moves), solution.length, "{context}");
            assert!(report.lower_bound <= distance, "{context}");
            assert!(name.starts_with('~') || solution.is_optimal(), "{context}");
            assert!(!solution.is_optimal() || solution.length == distance, "{context}");
            solved += 1;
        }
    }
    assert!(solved > 5000);
}

/// Solves with every algorithm, and holds each answer against that of BFS.
fn check_all(engine: &Engine, puzzle: &Puzzle, options: &Options, nodes: u64) -> usize {
    let length = engine
        .solve(puzzle, &Options::new().metric(options.metric_for(puzzle)).algorithm(Algorithm::Bfs))
        .unwrap()
        .length();
    let mut answered = 0;
    for &algorithm in Algorithm::ALL {
        let options = options.clone().algorithm(algorithm).limits(Limits::new().nodes(nodes));
        let report = match engine.solve(puzzle, &options) {
            Err(RequestError::Conflict(..)) if !algorithm.is_informed() => continue,
            report => report.unwrap(),
        };
        let context = format!("{algorithm} with {options:?} on {puzzle:?}");
        assert!(length.is_none_or(|length| report.lower_bound <= length), "{context}");
        match report.outcome {
            Outcome::Solved(solution) if solution.is_optimal() => {
                assert_eq!(Some(solution.length), length, "{context}")
            }
            Outcome::Solved(_) => {
                assert!(!algorithm.is_optimal() || report.stats.expanded >= nodes, "{context}")
            }
            Outcome::Unsolvable => assert_eq!(length, None, "{context}"),
            Outcome::Stopped(reason) => {
                assert_eq!(reason, StopReason::Nodes, "{context}");
                continue;
            }
        }
        answered += 1;
    }
    answered
}

fn all_boards(rows: usize, cols: usize, goal: &Goal) -> Vec<Puzzle> {
    let goal = goal.board(Size::new(rows, cols).unwrap()).unwrap();
    let (mut random, mut boards) = (Random::new(1), Vec::new());
    while boards.len() < (3..=rows * cols).product() {
        let board = Puzzle::from(TilePuzzle::random(&goal, &mut random));
        boards.extend((!boards.contains(&board)).then_some(board));
    }
    boards
}

#[test]
fn all_agree_on_every_board_of_six_cells() {
    let engine = Engine::new();
    for (index, board) in all_boards(2, 3, &Goal::Last).iter().enumerate() {
        for metric in [Metric::Step, Metric::Line] {
            let answered = check_all(&engine, board, &Options::new().metric(metric), 1 << 30);
            assert_eq!(answered, Algorithm::ALL.len());
        }
        let heuristic = HeuristicKind::ALL[index % HeuristicKind::ALL.len()];
        assert!(check_all(&engine, board, &Options::new().heuristic(heuristic), 1 << 30) >= 12);
    }
}

#[test]
fn all_agree_on_block_and_corner_puzzles_in_each_metric() {
    let blocks = [
        "Ab.\ncb.\n..d\ngoal:\n...\n...\n..A",
        ".A.\nbcd\n.e.\ngoal:\n...\n...\n.A.",
        "AAb\nc.b\nc..\ngoal:\n...\n...\n.AA",
        "Abb\n.cc\ngoal:\n..A\n...",
        "axis: locked\nAAb.\n..b.\n.cc.\n....\ngoal:\n..AA\n....\n....\n....",
    ];
    let corners = [(3, 3, 1), (3, 3, 2), (2, 4, 3)].map(|(rows, cols, blanks)| {
        CornerPuzzle::new(Size::new(rows, cols).unwrap(), blanks, CornerLayout::Row).unwrap().into()
    });
    let engine = Engine::new();
    for puzzle in blocks.map(|text| text.parse::<Puzzle>().unwrap()).into_iter().chain(corners) {
        for &metric in puzzle.metrics() {
            // Those that remember only their path may need more nodes than they are given.
            assert!(
                check_all(&engine, &puzzle, &Options::new().metric(metric), 50_000)
                    >= Algorithm::ALL.len() - 2
            );
        }
    }
    let pennant = Fixture::named("pennant").unwrap().puzzles().remove(0);
    assert!(check_all(&engine, &pennant, &Options::new(), 100_000) >= Algorithm::ALL.len() - 3);
}

#[test]
fn the_textbook_heuristics_are_consistent_on_whole_small_spaces() {
    fn check(puzzle: &TilePuzzle, heuristic: &impl Heuristic<TileSpace>) -> f64 {
        let (space, start) = TileSpace::new(puzzle).unwrap();
        let check = check_heuristic(&space, &start, heuristic, &Limits::new()).unwrap();
        assert!(check.is_consistent(), "{puzzle:?}: {:?}", check.worst);
        check.accuracy
    }
    for (rows, cols, goal) in [
        (3, 3, Goal::Snail),
        (2, 4, Goal::Last),
        (4, 2, Goal::First),
        (3, 2, Goal::Last),
        (1, 4, Goal::Last),
    ] {
        let puzzle =
            TilePuzzle::new(goal.board(Size::new(rows, cols).unwrap()).unwrap(), &goal).unwrap();
        assert!(check(&puzzle, &WalkingDistance) >= check(&puzzle, &Manhattan));
        assert!(check(&puzzle, &Gaschnig) >= check(&puzzle, &Misplaced));
        // A single row never has an inversion.
        assert_eq!(check(&puzzle, &InversionDistance) > 0.2, rows > 1);
    }
}

#[test]
fn the_textbook_heuristics_have_their_known_values() {
    let space = |text: &str| {
        TileSpace::<u64>::new(&TilePuzzle::new(text.parse().unwrap(), &Goal::Last).unwrap())
            .unwrap()
    };
    // One cycle of three tiles apart from the blank, with two inversions by rows and ten by columns.
    let (cycle, start) = space("2 3 1/4 5 6/7 8 0");
    assert_eq!(Gaschnig.estimate(&cycle, &start), 4);
    assert_eq!(InversionDistance.estimate(&cycle, &start), 1 + 5);
    // The reversed board has the greatest walking distance of all.
    let (reversed, start) = space("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1");
    assert_eq!(WalkingDistance.estimate(&reversed, &start), 70);
}

fn hardest() -> Puzzle {
    "8 6 7/2 5 4/3 0 1".parse().unwrap()
}

#[test]
fn any_partition_is_admissible_and_a_faulty_one_is_named() {
    let engine = Engine::new();
    let solve =
        |text: &str| engine.solve(&hardest(), &Options::new().partition(text.parse().unwrap()));
    let estimates = ["1/2/3/4/5/6/7/8", "1,8/2,7/3-6", "1-8"].map(|text| {
        let report = solve(text).unwrap();
        assert_eq!(report.length(), Some(31));
        report.stats.start_estimate.unwrap()
    });
    assert!(estimates.is_sorted() && estimates[0] == 21 && estimates[2] == 31);
    assert_eq!(
        solve("1-7").unwrap_err().to_string(),
        "the partition does not fit the board: tile 8 is in no group"
    );
    assert_eq!("1,2/2".parse::<TilePartition>(), Err(PartitionError::Repeated(2)));
    assert_eq!("0,1".parse::<TilePartition>(), Err(PartitionError::Tile("0".into())));
}

#[test]
fn names_have_aliases_and_near_misses_get_a_suggestion() {
    assert_eq!(
        ["A*", "UCS", "a_star"].map(|name| name.parse()),
        [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::AStar].map(Ok)
    );
    assert_eq!("Hamming".parse(), Ok(HeuristicKind::Misplaced));
    assert_eq!("manhatan".parse::<HeuristicKind>().unwrap_err().suggestion(), Some("manhattan"));
    assert_eq!("quantum".parse::<Algorithm>().unwrap_err().suggestion(), None);
    assert!(Algorithm::ALL.iter().all(|&algorithm| algorithm.name().parse() == Ok(algorithm)));
}

#[test]
fn ties_change_the_work_but_not_the_length() {
    let expanded = [Ties::HighG, Ties::Lifo, Ties::Fifo, Ties::LowG].map(|ties| {
        let options = Options::new().ties(ties).heuristic(HeuristicKind::Manhattan);
        let report = Engine::new().solve(&hardest(), &options).unwrap();
        assert_eq!(report.length(), Some(31));
        report.stats.expanded
    });
    assert!(expanded[0].max(expanded[1]) < expanded[2].min(expanded[3]), "{expanded:?}");
}

#[test]
fn those_that_save_memory_solve_where_astar_runs_out() {
    let puzzle: Puzzle = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse().unwrap();
    let options = Options::new()
        .heuristic(HeuristicKind::LinearConflict)
        .limits(Limits::new().memory(1 << 20));
    let solve =
        |algorithm| Engine::new().solve(&puzzle, &options.clone().algorithm(algorithm)).unwrap();
    assert_eq!(solve(Algorithm::AStar).outcome, Outcome::Stopped(StopReason::Memory));
    assert_eq!(solve(Algorithm::AStarIda).length(), Some(52));
    let best_so_far = solve(Algorithm::Anytime);
    let Solution { length, guarantee: Guarantee::WithinFactor(factor), .. } =
        best_so_far.solution().unwrap()
    else {
        panic!()
    };
    assert!(f64::from(*length) <= 52.0 * factor && best_so_far.lower_bound <= 52);
}

#[test]
fn what_cannot_be_proved_is_not_claimed() {
    // The estimate lures a beam of one into a dead end.
    let graph = Graph(vec![vec![], vec![], vec![(0, 1)], vec![(1, 1), (2, 1)]]);
    let report =
        Beam::new(|&at: &usize| Cost::from(at == 2)).width(1).solve(&graph, &3, &Limits::new());
    assert_eq!(report.outcome, Outcome::Stopped(StopReason::Discarded));
    let line = Graph(vec![vec![], vec![(0, 1)], vec![(1, 1)], vec![(2, 1)]]);
    let report = Bae::new(|&at: &usize| 3 * Cost::from(at == 3), NoHeuristic).solve(
        &line,
        &3,
        &Limits::new(),
    );
    assert_eq!(report.outcome, Outcome::Stopped(StopReason::Inconsistent));
    assert!(Engine::new().hint(&hardest(), &Options::new().algorithm(Algorithm::Greedy)).is_err());
}

#[test]
fn a_trace_has_every_expansion_in_order() {
    let puzzle: Puzzle = "4 1 2/5 0 3".parse().unwrap();
    for &algorithm in Algorithm::ALL {
        let trace = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&trace);
        let limits =
            Limits::new().trace(move |expansion| shared.lock().unwrap().push(expansion.clone()));
        let report = Engine::new()
            .solve(&puzzle, &Options::new().algorithm(algorithm).limits(limits))
            .unwrap();
        let trace = trace.lock().unwrap();
        assert_eq!(trace.len() as u64, report.stats.expanded, "{algorithm}");
        let Expansion { node, successors, .. } = &trace[0];
        assert_eq!(
            (&*node.state, node.g, node.h),
            ("4 1 2/5 0 3", 0, if algorithm.is_informed() { 5 } else { 0 })
        );
        assert_eq!(
            Vec::from_iter(successors.iter().map(|next| &*next.state)),
            ["4 0 2/5 1 3", "4 1 2/0 5 3", "4 1 2/5 3 0"]
        );
    }
}
