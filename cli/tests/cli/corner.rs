//! `slidewise corner`.

use serde_json::json;

use crate::common::{Run, Sandbox, slidewise};

fn corner(options: &str) -> Run {
    slidewise(&["corner"].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>())
}

#[test]
fn the_minimum_and_the_papers_value_stay_apart() {
    let cases = [
        ("--rows 4 --cols 4 --blanks 2", json!([18, 18, "confirmed"])),
        ("--side 5 --blanks 5", json!([18, 19, "too high"])),
        ("--product 24 --difference 2 --blanks 3", json!([23, 25, "too high"])),
        ("--rows 4 --cols 6 --blanks 3 --layout column", json!([24, 25, "too high"])),
        ("--side 3 --at 1,2", json!([10, 13, "too high"])),
        ("--rows 2 --cols 6 --blanks 11", json!([6, 13, "too high"])),
        ("--side 3 --blanks 8", json!([4, null, "no formula applies"])),
        ("--side 3 --metric line", json!([11, null, "no formula applies"])),
        ("--rows 3 --cols 12 --blanks 35 --layout column", json!([13, 27, "too high"])),
        ("--rows 5 --cols 7 --blanks 34", json!([10, 2, "too low"])),
    ];
    for (options, expected) in cases {
        let run = corner(&format!("{options} --format json"));
        run.expect(0);
        let result = &run.json()[0];
        let found = json!([result["length"], result["paper_value"], result["verdict"]]);
        assert_eq!(found, expected, "{options}");
    }
}

#[test]
fn a_stopped_search_gives_no_length_and_no_verdict() {
    let run = corner("--rows 10 --cols 5 --blanks 5 --node-limit 10 --format json");
    run.expect(3);
    let result = &run.json()[0];
    assert_eq!(json!([result["length"], result["verdict"]]), json!([null, "undecided"]));
}

#[test]
fn one_row_is_unsolvable_unless_the_way_is_clear() {
    assert_eq!(corner("--rows 1 --cols 4 --blanks 2,3 --format length").expect(1), "-1\n3\n");
}

#[test]
fn ranges_make_a_table_in_every_format() {
    let range = "--rows 2 --cols 2..3 --blanks 3-4";
    let text = corner(range);
    assert!(text.expect(0).contains("3 boards: 1 too low, 2 too high."), "{text:?}");
    assert!(text.stderr.contains("left out"));
    assert_eq!(corner(&format!("{range} --format length")).expect(0), "2\n3\n3\n");
    assert_eq!(corner(&format!("{range} --format json")).json().len(), 3);
    let csv = corner(&format!("{range} --format csv"));
    assert!(csv.expect(0).ends_with(",2,3,4,row,4√(1 + 4lw) - 14,6,too high,3\n"), "{csv:?}");
}

#[test]
fn block_text_and_moves_are_read_back() {
    let board = "--rows 3 --cols 4 --blanks 2";
    let blocks = corner(&format!("{board} --blocks"));
    let solve = ["solve", "--metric", "step", "--format", "length"];
    assert_eq!(Sandbox::new().run_with_input(&solve, blocks.expect(0)).expect(0), "14\n");
    let result = &corner(&format!("{board} --metric piece --format json")).json()[0];
    let (puzzle, moves) = (result["puzzle"].to_string(), result["moves"].as_str().unwrap());
    slidewise(&["verify", &puzzle, moves]).expect(0);
}

#[test]
fn bad_requests_name_their_cause() {
    let cases = [
        ("", "--rows and --cols"),
        ("--rows 3", "--cols"),
        ("--side 3 --blanks 0", "at least one blank"),
        ("--side 3 --blanks 0..2", "at least one blank"),
        ("--side 3 --blanks 9", "too many blanks"),
        ("--side 0..3", "at least one row"),
        ("--side 2..99999999999", "over the limit"),
        ("--side 5..3", "is empty"),
        ("--product 25 --difference 2", "no rectangle"),
        ("--side 3 --at 1,1", "already taken"),
        ("--side 3..4 --at 4,4", "not on the board"),
        ("--side 3 --at 0,1", "counted from 1"),
        ("--side 3 --at 2,2 --blanks 2", "does not match"),
        ("--side 3..4 --steps", "one board"),
        ("--side 3..4 --heuristic pdb", "does not apply"),
    ];
    cases.into_iter().for_each(|(options, cause)| corner(options).expect_error(cause));
}

#[test]
fn other_shapes_and_several_marked_tiles_have_exact_minima() {
    let lengths =
        |options: &str| corner(&format!("{options} --format length")).expect(0).to_owned();
    assert_eq!(lengths("--shape triangle --side 4 --blanks 1..5"), "11\n8\n6\n6\n5\n");
    assert_eq!(lengths("--shape hexagon --side 2..3 --blocks 2"), "9\n23\n");
    assert_eq!(lengths("--side 4 --blocks 1..2"), "21\n28\n");
    let result = &corner("--shape Hexagon --side 3 --format json").json()[0];
    let found = json!([result["shape"], result["side"], result["conjectured_value"]]);
    assert_eq!(found, json!(["hexagon", 3, 16]));
    for refused in [
        "--shape triangle --rows 3 --cols 3",
        "--shape triangle --side 1000000",
        "--shape triangle --side 3 --blocks",
        "--side 3 --blocks 9",
        "--side 3 --blocks 0",
        "--side 3 --blocks 2 --at 2,2",
        "--side 3 --blocks --format json",
    ] {
        corner(refused).expect(2);
    }
}
