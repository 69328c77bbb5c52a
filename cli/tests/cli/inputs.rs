//! Where puzzles come from.

use std::fs;

use crate::common::{Sandbox, slidewise};

#[test]
fn inputs_of_every_kind_are_solved_in_order() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("boards"), "1 2 3/4 0 5\n1 2 3/0 4 5\n").unwrap();
    let args = ["solve", "boards", "-", "klotski", "1 2/3 0", "--format=length"];
    assert_eq!(sandbox.run_with_input(&args, "4 1 2\n5 0 3\n").expect(0), "1\n2\n5\n81\n0\n");
    assert_eq!(sandbox.run_with_input(&["solve", "--format=length"], "1 2/0 3").expect(0), "1\n");
}

#[test]
fn a_board_may_begin_with_a_minus_sign() {
    let run = slidewise(&["solve", "-1 1/3 2", "--format", "length", "-1,2/1,3"]);
    assert_eq!(run.expect(0), "2\n2\n");
    let run = slidewise(&["solve", "1 -1/2 3", "--goal", "-1 1/2 3", "--format", "length"]);
    assert_eq!(run.expect(0), "1\n");
    slidewise(&["solve", "--frmat", "length"]).expect_error("unexpected argument");
}

#[test]
fn a_mistyped_name_is_a_missing_file() {
    for name in ["borads.txt", "puzzles/hard", "klotsky", "123450.txt", "my boards", "p1", "a.b"] {
        slidewise(&["solve", name]).expect_error(&format!("{name}: no such file"));
    }
    slidewise(&["solve", "."]).expect_error("directory");
    slidewise(&["solve"]).expect_error("no puzzle");
    slidewise(&["solve", "1 2 3/4 5 5/7 8 0"]).expect_error("5 appears twice; 6 is missing");
}

#[test]
fn a_bad_board_is_reported_in_its_place() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("b.txt"), "1 2 3/4 0 5\n1 2 3/4 4 0\n1 2 3/0 4 5\n").unwrap();
    let run = sandbox.run(&["solve", "b.txt", "--format=length"]);
    assert_eq!(run.stdout, "1\n?\n2\n");
    run.expect_error("b.txt: line 2");
}

#[test]
fn a_flat_list_and_its_goal_take_the_given_shape() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("goal.txt"), "1 2 3 4 5 0").unwrap();
    for (shape, length) in [("--rows=2", "5\n"), ("--cols=2", "9\n")] {
        let args = ["solve", "4 1 2 5 0 3", shape, "--goal=goal.txt", "--format=length"];
        assert_eq!(sandbox.run(&args).expect(0), length);
    }
}

#[test]
fn every_listed_fixture_prints_as_text_that_reads_back() {
    let sandbox = Sandbox::new();
    let puzzles = |input: &str, text: &str| {
        let args = ["solve", input, "--format=json", "--algorithm=bfs", "--node-limit=1"];
        let records = sandbox.run_with_input(&args, text).json();
        records.iter().map(|record| record["puzzle"].to_string()).collect::<Vec<_>>()
    };
    let listing = sandbox.run(&["fixtures"]).stdout;
    assert!(listing.contains("klotski"));
    for name in listing.lines().skip(1).filter_map(|line| line.split(' ').next()) {
        let text = sandbox.run(&["fixtures", name]).stdout;
        assert_eq!(puzzles("-", &text), puzzles(name, ""), "{name}");
    }
}

#[test]
fn a_mistyped_grid_is_no_missing_file() {
    for grid in [
        "aAAb/aAAb/ceed/cfg/h..i",
        "aAAb/aAAb/ceed/cfg/h00i",
        "abc/dea/gh.",
        "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR",
        "AA...OP..Q.OPXXQ.OP..Q",
        "1 2 3/4 five 6/7 8 0",
    ] {
        let run = slidewise(&["solve", grid]);
        assert!(run.code == 2 && !run.stderr.contains("no such file"), "{run:?}");
    }
}

#[test]
fn two_boards_are_a_pair_only_when_asked() {
    let (sandbox, text) = (Sandbox::new(), "1 2\n0 3\n\n0 2\n1 3\n");
    let apart = sandbox.run_with_input(&["solve", "--format=length"], text);
    assert!(apart.expect(0) == "1\n2\n" && apart.stderr.contains("use --pairs"));
    assert_eq!(
        sandbox.run_with_input(&["solve", "--format=length", "--pairs"], text).expect(0),
        "1\n"
    );
    assert_eq!(
        sandbox.run(&["solve", "1 2/0 3", "2 0/1 3", "--format=length", "--pairs"]).expect(0),
        "2\n"
    );
}

#[test]
fn the_red_car_may_be_named() {
    let jam = "....../....../BB.CC./....../....../......";
    slidewise(&["solve", jam]).expect_error("--target");
    assert_eq!(slidewise(&["solve", jam, "--target=C", "--format=length"]).expect(0), "1\n");
}

#[test]
fn results_in_csv_read_back() {
    let sandbox = Sandbox::new();
    let text = "p1: 1 2 3/4 0 5\np2: 1 2/0 3 goal: 0 2/1 3\np3 1A9BF0C00\n";
    let csv = sandbox.run_with_input(&["solve", "--format=csv"], text);
    let again =
        sandbox.run_with_input(&["solve", "--format=csv", "--columns=id,length"], csv.expect(0));
    assert_eq!(again.expect(0), "id,length\np1,1\np2,1\np3,81\n");
}

#[test]
fn a_move_style_that_does_not_apply_is_noted() {
    for args in [&["solve", "klotski"][..], &["corner", "--side=3"], &["verify", "klotski", "f:D"]]
    {
        let run = slidewise(&[args, &["--moves=tile"]].concat());
        assert!((run.stdout.clone() + &run.stderr).contains("so --moves does"), "{run:?}");
    }
}

#[test]
fn a_board_gets_the_answer_to_what_was_typed() {
    for (args, length) in [
        (&["1 2 0 #/3 4 5 6"][..], "14"),
        (&["2 1 3/4 0 5/# 0 #"], "9"),
        (&["shape: rectangle\n# oak elm\nred blue .\nsun sky ash"], "-1"),
        (&["RATE/YOUR/MIND/PLA. goal: RATE/YOUR/MIND/PAL."], "26"),
        (&[r#"{"board":[[2,1,0],[3,4,5]],"shape":"torus"}"#], "10"),
        (&["cells: a B c; edges: a-B B-c; x y . goal: . x y"], "2"),
        (&["AAbb/AAcc/de../fghh/fgii", "--goal=..../..../..../AA../AA.."], "59"),
        (&["AAbb/AAcc/de../fghh/fgii", "--goal=****/****/****/AA**/AA**"], "59"),
    ] {
        let run = slidewise(&[&["solve", "--format=length"], args].concat());
        assert_eq!(run.stdout.trim(), length, "{run:?}");
    }
}

#[test]
fn distinct_labels_get_the_tile_solver_and_keep_their_names() {
    let board = "ABCD/EFGH/IJKL/.MNO";
    let line = slidewise(&["solve", board, "--metric=line", "--moves=numbers"]);
    assert!(
        line.expect(0).contains(". M N O") && line.stdout.contains("Solved in 1 move"),
        "{line:?}"
    );
    let fast = slidewise(&["solve", board, "--fast", "--moves=numbers", "--format=json"]).json();
    assert_eq!([&fast[0]["puzzle"]["family"], &fast[0]["moves"]], ["tiles", "M N O"]);
    slidewise(&["verify", &fast[0].to_string(), "M, N and O"]).expect(0);
}
