//! `slidewise hint` and `slidewise scramble`.

use serde_json::json;

use crate::common::{Sandbox, slidewise};

#[test]
fn the_fields_of_a_hint_are_pinned() {
    let run = slidewise(&["hint", "1 2/0 3", "2 1/3 0", "1 1/3 0", "--format=json"]);
    run.expect(2);
    let [mut solved, unsolvable, invalid] = run.json().try_into().unwrap();
    assert!(solved["stats"].take()["expanded"].is_u64());
    let choice = |letter, moves| json!({"move": letter, "distance": moves, "lower_bound": moves});
    let expected = json!({
        "status": "solved", "distance": 1, "lower_bound": 1, "metric": "step", "best": "R",
        "move": "R", "optimal_moves": ["R"], "proved": true, "upper_bound": 1,
        "choices": [choice("U", 2), choice("R", 0)], "stop_reason": null, "stats": null,
        "move_style": "blank", "version": 1,
        "puzzle": {"family": "tiles", "board": [[1, 2], [0, 3]], "goal": [[1, 2], [3, 0]]},
    });
    assert_eq!(solved, expected);
    assert_eq!([&unsolvable["status"], &invalid["status"]], ["unsolvable", "invalid"]);
}

#[test]
fn a_hint_says_what_it_could_not_do() {
    assert!(slidewise(&["hint", "2 1/3 0"]).expect(1).contains("1 and 2 are swapped"));
    let run = slidewise(&["hint", "fifteen", "--algorithm=bfs", "--node-limit=10"]);
    assert!(run.expect(3).contains("No move is proved best"));
    slidewise(&["hint", "1 2/0 3", "--fast"]).expect_error("cannot be combined");
}

#[test]
fn separate_runs_follow_one_solution_from_the_cache() {
    let sandbox = Sandbox::new();
    let hint = |puzzle: &str, limit| {
        sandbox
            .run(&["hint", puzzle, "--metric=step", "--algorithm=bfs", limit, "--format=json"])
            .json()
            .remove(0)
    };
    let mut puzzle = "AAbbcd/AAefcd/gghijj/klhmmn/klopqn/rrss../tuvv.. goal: A r6c5".to_owned();
    let none = hint(&puzzle, "--memory-limit=1");
    assert!(none["move"].is_null() && none["upper_bound"].is_null(), "{none}");
    assert!(
        sandbox
            .run(&["hint", &puzzle, "--memory-limit=1"])
            .expect(3)
            .contains("no move to suggest")
    );
    let length = hint(&puzzle, "--node-limit=1")["upper_bound"].as_u64().unwrap();
    for left in (length - 8..=length).rev() {
        let hint = hint(&puzzle, "--node-limit=1");
        assert_eq!(hint["upper_bound"], left);
        let after =
            sandbox.run(&["verify", &puzzle, hint["move"].as_str().unwrap(), "--format=json"]);
        puzzle = after.json()[0]["position"].to_string();
    }
    assert!(sandbox.run(&["tables", "verify"]).expect(0).contains("hints"));
}

/// These boards are a promise to users. If this test fails, mend the code and not the test.
#[test]
fn a_seed_always_gives_the_same_boards() {
    for (options, boards) in [
        (
            "--rows=3 --cols=3 --count=3",
            "3 5 1/0 6 2/8 7 4\n4 8 5/0 7 6/3 2 1\n8 5 6/1 0 4/2 7 3\n",
        ),
        ("--rows=3 --cols=3 --unsolvable", "7 3 1/2 6 0/5 4 8\n"),
        ("--rows=2 --cols=3 --goal=first", "1 0 3/5 4 2\n"),
        ("--rows=4 --cols=4 --distance=30", "2 3 7 4/5 9 15 8/13 1 0 14/10 6 11 12\n"),
    ] {
        let args: Vec<_> = ["scramble", "--seed=1"].into_iter().chain(options.split(' ')).collect();
        assert_eq!(slidewise(&args).expect(0), boards, "{options}");
    }
}

#[test]
fn scrambles_pipe_into_solve_at_their_distance() {
    let sandbox = Sandbox::new();
    for subject in [
        &["klotski"][..],
        &["klotski", "--goal=A:r1c1"],
        &["--rows=3", "--cols=3", "--goal=snail", "--format=json"],
        &["--rows=4", "--cols=4", "--goal=row"],
        &["--rows=3", "--cols=3", "--goal=fringe"],
    ] {
        let args = [&["scramble", "--distance=12", "--count=3", "--seed=2"], subject].concat();
        let run =
            sandbox.run_with_input(&["solve", "--format=length"], sandbox.run(&args).expect(0));
        assert_eq!(run.expect(0), "12\n12\n12\n");
    }
}

#[test]
fn an_unseeded_scramble_can_be_repeated() {
    let first = slidewise(&["scramble", "--rows=5", "--cols=5"]);
    let seed = first.stderr.split(' ').nth(2).unwrap();
    assert_eq!(
        slidewise(&["scramble", "--rows=5", "--cols=5", "--seed", seed]).stdout,
        first.stdout
    );
}

#[test]
fn impossible_scrambles_are_refused() {
    for (args, cause) in [
        ("scramble", "--rows and --cols"),
        ("scramble --rows=3 --cols=3 --distance=32", "none is more than 31"),
        ("scramble --rows=1 --cols=2 --unsolvable", "every 1×2 board is solvable"),
        ("scramble klotski", "--distance"),
    ] {
        slidewise(&args.split(' ').collect::<Vec<_>>()).expect_error(cause);
    }
}
