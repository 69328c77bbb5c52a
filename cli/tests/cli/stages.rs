//! Methods in stages, in `solve` and `shorten`.

use std::fs;

use insta::assert_snapshot;

use crate::common::{Sandbox, slidewise};

const BOARD: &str = "2 4 3/1 0 5/7 8 6";

#[test]
fn steps_show_the_tiles_in_play_and_the_finished_ones() {
    let run = slidewise(&["solve", BOARD, "--method=rows", "--steps", "--moves=words"]);
    let lines = run.expect(0).lines().filter(|line| !line.starts_with("Work"));
    assert_snapshot!(Vec::from_iter(lines).join("\n"));
}

#[test]
fn the_stages_of_each_record_add_up_to_a_solution() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run(&["scramble", "--rows=4", "--cols=5", "--count=3", "--seed=1"]).stdout;
    let args = ["solve", "--method=fringe", "--metric=line", "--format=json"];
    let records = sandbox.run_with_input(&args, &boards).json();
    assert_eq!(records.len(), 3);
    for (record, board) in records.iter().zip(boards.lines()) {
        let stages = record["stages"].as_array().unwrap();
        let moves = String::from_iter(stages.iter().map(|stage| stage["moves"].as_str().unwrap()));
        let replay = sandbox.run(&["verify", board, &moves, "--format=json"]);
        assert_eq!((replay.code, &record["optimal"]), (0, &false.into()));
        assert_eq!(stages.last().unwrap()["last"], replay.json()[0]["counts"]["line"]);
    }
}

#[test]
fn pictures_name_the_stages() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", BOARD, "--method=rows", "--html=a.html", "--svg=a.svg"]).expect(0);
    for name in ["a.html", "a.svg"] {
        assert!(fs::read_to_string(sandbox.path(name)).unwrap().contains("The last two rows"));
    }
}

#[test]
fn a_method_takes_only_numbered_tiles_and_no_other_search() {
    slidewise(&["solve", "klotski", "--method=rows"]).expect_error("a method in stages");
    slidewise(&["solve", BOARD, "--method=spiral"]).expect_error("fringe");
    for other in ["--fast", "--algorithm=bfs", "--weight=2", "--all", "--count"] {
        slidewise(&["solve", BOARD, "--method=rows", other]).expect_error("method");
    }
    slidewise(&["solve", "2 1/3 0", "--method=rows"]).expect(1);
}

#[test]
fn shorten_finds_the_stage_that_lost_moves() {
    let sandbox = Sandbox::new();
    let board = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12";
    let solved = &sandbox.run(&["solve", board, "--method=rows", "--format=json"]).json()[0];
    let moves = format!("RL{}", solved["moves"].as_str().unwrap());
    let record = &sandbox.run(&["shorten", board, &moves, "--format=json"]).json()[0];
    let first = &record["stages"][0];
    assert_eq!([&first["name"], &first["made"], &first["shortest"]], ["Place 1", "RLUUUR", "UUUR"]);
    assert_eq!([&first["length"], &first["fewest"]], [6, 4]);
}
