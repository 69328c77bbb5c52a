//! Traces, as JSON lines and as trees.

use std::fs::{self, File};

use serde_json::Value;
use slidewise_core::Puzzle;
use slidewise_search::{Engine, Limits, Stats, Strategy, Trace};

fn traced(strategy: Strategy, puzzle: &str, new: fn(File) -> Trace) -> (String, Stats) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (trace, puzzle) = (new(file.reopen().unwrap()), puzzle.parse().unwrap());
    trace.name_moves(&puzzle);
    let options = strategy.options().limits(trace.watch(Limits::new()));
    let report = Engine::new().solve(&puzzle, &options).unwrap();
    let moves = &report.solution().unwrap().moves;
    trace.mark_solution(&puzzle, moves, puzzle.default_metric());
    trace.finish().unwrap();
    (fs::read_to_string(file).unwrap(), report.stats)
}

const BOARD: &str = "0 5 2/1 4 3";

#[test]
fn every_algorithm_writes_a_line_for_each_expansion() {
    for strategy in Strategy::every_algorithm([&BOARD.parse::<Puzzle>().unwrap()], None) {
        let (text, stats) = traced(strategy, BOARD, Trace::json_lines);
        let lines: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(lines.len() as u64, stats.expanded, "{strategy}");
        for (line, order) in lines.iter().zip(1_u64..) {
            let [g, h, f] = ["g", "h", "f"].map(|name| line[name].as_u64().unwrap());
            assert_eq!((line["order"].as_u64(), f), (Some(order), g + h));
        }
        assert!(lines.iter().any(|line| line["state"] == BOARD && line["g"] == 0), "{strategy}");
    }
}

#[test]
fn a_textbook_search_expands_as_many_states_as_its_trace() {
    let mut limits = Limits::new();
    limits.is_textbook = true;
    for text in
        ["4 1 3/7 0 8/6 2 5", "Abc/db./... goal: .../.../..A", "shape: triangle; 3/1 0/2 4 5"]
    {
        let puzzle: Puzzle = text.parse().unwrap();
        for strategy in Strategy::every_algorithm([&puzzle], None) {
            let options = strategy.options().limits(limits.clone().threads(1));
            let plain = Engine::new().solve(&puzzle, &options).unwrap().stats;
            let traced = options.limits(Limits::new().trace(|_| {}));
            let traced = Engine::new().solve(&puzzle, &traced).unwrap().stats;
            assert_eq!(plain.expanded, traced.expanded, "{strategy} on {text}");
        }
    }
}

#[test]
fn the_tree_has_a_root_for_each_iteration_and_marks_the_solution() {
    let shape = |strategy: &str| {
        let (dot, stats) = traced(strategy.parse().unwrap(), "1 2 3/4 0 8/7 6 5", Trace::graphviz);
        assert_eq!(dot.matches("label=\"#").count() as u64, stats.expanded);
        (
            dot.matches("fillcolor").count() - dot.matches("->").count(),
            dot.matches("#ffd97a").count(),
        )
    };
    // Six moves: iterative deepening has the bounds 1 to 6.
    assert_eq!([shape("astar:manhattan"), shape("bfs")], [(1, 7); 2]);
    assert_eq!(shape("bidirectional").0, 2);
    assert_eq!(shape("iddfs").0, 6);
}

#[test]
fn labelled_tiles_are_traced_in_their_labels() {
    let (dot, _) = traced("astar:manhattan".parse().unwrap(), "A B C/D . H/G F E", Trace::graphviz);
    assert_eq!(dot.matches("#ffd97a").count(), 7);
    assert!(dot.contains("A B C"));
}

#[test]
fn a_large_tree_says_that_it_is_cut() {
    let (dot, _) = traced("astar:manhattan".parse().unwrap(), "8 6 7/2 5 4/3 0 1", Trace::graphviz);
    assert!(dot.contains("The first ") && dot.matches("fillcolor").count() <= 1000);
}

#[test]
fn edges_name_their_moves() {
    for (puzzle, moves) in [
        ("1 2 3/0 4 5", &["U: 1 down", "R: 4 left", "R: 5 left"][..]),
        ("Ab/c. goal: .A/..", &["b down", "c right"]),
    ] {
        let (dot, _) = traced("bfs".parse().unwrap(), puzzle, Trace::graphviz);
        let edges = Vec::from_iter(dot.lines().filter(|line| line.contains("->")));
        assert!(edges.iter().all(|edge| edge.contains("label=")), "{dot}");
        assert!(moves.iter().all(|name| edges.iter().any(|edge| edge.contains(name))), "{dot}");
    }
}
