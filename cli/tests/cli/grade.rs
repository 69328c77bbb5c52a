//! `slidewise verify` on tables of answers.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::common::{Sandbox, slidewise};

const TABLE: &str = "\
id,puzzle,response
best,4 1 2/5 0 3,\"Left, I think.\nFinal answer: L U R R D\"
long,4 1 2/5 0 3,<answer>LURDURD</answer>
short,4 1 2/5 0 3,LUD
off,4 1 2/5 0 3,LUU
torn,4 1 2/5 0 3,<answer>LURRD</answer><answer>R</answer>
odd,2 1/3 0,U
blocks,Ab/.. goal: ../.A,Slide the red square down; slide the red square right
";

#[test]
fn every_row_gets_a_verdict() {
    let run = Sandbox::new().run_with_input(&["verify", "-", "--format=csv"], TABLE);
    assert_snapshot!(run.expect(1));
}

#[test]
fn the_exit_status_tells_bad_answers_from_bad_data() {
    let grade = |table| Sandbox::new().run_with_input(&["verify", "-", "--format=json"], table);
    grade("puzzle,answer\n1 2/0 3,R").expect(0);
    grade("puzzle,answer\n1 2/0 3,R\n1 2/0 3,Pass").expect(1);
    let run = grade("puzzle,answer\n1 1/0,R\n1 2/0 3,R");
    run.expect(2);
    let verdicts = Vec::from_iter(run.json().iter().map(|row| row["verdict"].clone()));
    assert_eq!(verdicts, ["unreadable", "solved"]);
    grade("puzzle,solution,reply\n1 2/0 3,R,U").expect_error("--answers");
    slidewise(&["verify", "1 2/0 3"]).expect_error("no moves");
}

#[test]
fn scrambles_carry_a_distance_that_their_grades_confirm() {
    let sandbox = Sandbox::new();
    let args = "scramble --rows=3 --cols=3 --goal=snail --distance=5..14 --count=200 --seed=1";
    let args = Vec::from_iter(args.split(' ').chain(["--format=json"]));
    let scrambles = sandbox.run(&args);
    let solved = sandbox.run_with_input(&["solve", "--format=json"], &scrambles.stdout).json();
    let rows = scrambles.json().into_iter().zip(&solved).map(|(mut row, record)| {
        row["reply"] = json!(format!("Final answer: {}", record["moves"].as_str().unwrap()));
        format!("{row}\n")
    });
    let run = sandbox.run_with_input(&["verify", "-", "--format=json"], String::from_iter(rows));
    run.expect(0);
    assert_eq!(run.json().len(), 200);
    for (grade, scramble) in run.json().iter().zip(scrambles.json()) {
        assert_eq!([&grade["shortest"], &grade["excess"]], [&scramble["distance"], &json!(0)]);
    }
}

#[test]
fn a_table_of_hints_has_every_optimal_move() {
    let boards = "8 6 7/2 5 4/3 0 1\n1 2 3/0 4 5\n2 1/3 0\n";
    assert_snapshot!(Sandbox::new().run_with_input(&["hint", "--format=csv"], boards).expect(1));
}

#[test]
fn own_moves_are_drawn_and_a_partial_goal_is_dated() {
    let sandbox = Sandbox::new();
    let args =
        ["verify", "1 0 2/4 5 3/7 8 6", "RDDL", "--goal=row", "--html=a.html", "--svg=a.svg"];
    assert!(sandbox.run(&args).expect(0).contains("First met at move 2"));
    sandbox.run(&["verify", "1 2 3/0 4 5", "RUU", "--svg=illegal.svg"]).expect(1);
    for name in ["a.html", "a.svg", "illegal.svg"] {
        assert!(fs::read_to_string(sandbox.path(name)).unwrap().contains("<svg"), "{name}");
    }
}
