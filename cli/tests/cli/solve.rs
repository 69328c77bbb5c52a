//! Outcomes, exit codes and options.

use crate::ENDLESS;
use crate::common::{Sandbox, slidewise};

const HARDEST: &str = "8 6 7/2 5 4/3 0 1";

#[test]
fn the_exit_status_is_that_of_the_worst_outcome() {
    let (solved, unsolvable, bad) = ("[[4,1,2],[5,0,3]]", "[[1,2,3],[5,4,0]]", "[[1,1],[2,0]]");
    let cases: [(&[&str], _, _); 5] = [
        (&[solved], 0, "5\n"),
        (&[unsolvable], 1, "-1\n"),
        (&[unsolvable, solved], 1, "-1\n5\n"),
        (&[HARDEST, unsolvable, solved], 3, "?\n-1\n5\n"),
        (&[bad, HARDEST, unsolvable, solved], 2, "?\n?\n-1\n5\n"),
    ];
    for (inputs, code, lengths) in cases {
        let options = ["solve", "--format=length", "--algorithm=bfs", "--node-limit=1k"];
        assert_eq!(slidewise(&[&options, inputs].concat()).expect(code), lengths);
    }
}

#[test]
fn goals_and_metrics_give_the_published_lengths() {
    let length = |args: &[&str]| slidewise(&[&["solve", "--format=length"], args].concat()).stdout;
    for (goal, moves) in [("last", 20), ("first", 26), ("snail", -1), ("0 1 2/3 4 5/6 7 8", 26)] {
        assert_eq!(length(&["7 2 4/5 0 6/8 3 1", "--goal", goal]), format!("{moves}\n"));
    }
    for (metric, moves) in [("stm", 116), ("slide", 90), ("piece", 81)] {
        assert_eq!(length(&["klotski", "--metric", metric]), format!("{moves}\n"));
    }
    assert_eq!(length(&["1 2 3/0 4 5", "--metric", "mtm"]), "1\n");
}

#[test]
fn a_limit_reports_its_reason_and_a_true_bound() {
    let limits = [("--time-limit=50ms", "time"), ("--node-limit=1e4", "nodes")];
    for (limit, reason) in limits {
        let run = slidewise(&[&["solve", "--format=json", limit][..], &ENDLESS].concat());
        run.expect(3);
        let record = &run.json()[0];
        assert_eq!(record["stop_reason"], reason);
        // Korf and Felner solve this board in 95 moves.
        assert!((60..=95).contains(&record["lower_bound"].as_u64().unwrap()), "{record}");
    }
    let run = slidewise(&["solve", "fifteen", "--algorithm=bfs", "--memory-limit=12MiB"]);
    assert!(run.expect(3).contains("the memory limit was reached"));
}

#[test]
fn a_hopeless_board_points_to_fast_which_is_labelled() {
    let tiles: Vec<String> = (0..100).rev().map(|tile| tile.to_string()).collect();
    let board = tiles.join(" ");
    let run = slidewise(&["solve", &board, "--goal=first"]);
    assert!(run.expect(3).contains("--fast"));
    let run = slidewise(&["solve", &board, "--goal=first", "--fast", "--time-limit=100ms"]);
    assert!(run.expect(0).contains("not necessarily the fewest"));
}

#[test]
fn a_weighted_solution_states_its_guarantee() {
    let run = slidewise(&["solve", "fifteen-two-solutions", "--weight=3", "--format=json"]);
    let record = &run.json()[0];
    assert_eq!((&record["optimal"], &record["factor"]), (&false.into(), &3.0.into()));
    assert_eq!(record["guarantee"], "within-factor");
    assert!(record["lower_bound"].as_u64() <= Some(52) && record["length"].as_u64() >= Some(52));
}

#[test]
fn all_shortest_solutions_are_listed_and_counted() {
    // The blank goes round a 2×2 board in 12 moves, so halfway is as far in either direction.
    let listed = slidewise(&["solve", "0 3/2 1", "1 3/2 0", "--all", "--format=json"]);
    listed.expect(1);
    let fields =
        |r: &serde_json::Value| format!("{} {} {}", r["status"], r["solution"], r["moves"]);
    assert_eq!(
        listed.json().iter().map(fields).collect::<Vec<_>>(),
        [r#""solved" 1 "RDLURD""#, r#""solved" 2 "DRULDR""#, r#""unsolvable" null null"#]
    );
    let text = slidewise(&["solve", "0 3/2 1", "--all"]);
    assert!(text.expect(0).contains("1       RDLURD\n2       DRULDR\n"), "{text:?}");
    assert!(text.stdout.contains("Exactly 2 shortest solutions."));
    assert_eq!(slidewise(&["solve", HARDEST, "--count", "--format=json"]).json()[0]["count"], 40);
}

#[test]
fn impossible_options_are_named() {
    let cases: [(&[&str], _); 10] = [
        (&["--fast", "--algorithm=bfs"], "cannot be combined"),
        (&["--weight=0.5"], "weight must be"),
        (&["--time-limit=3fortnights"], "not a unit of time"),
        (&["--memory-limit=lots"], "like 2GiB"),
        (&["--threads=0"], "--threads"),
        (&["--goal=spiral"], "`last`, `first`, `snail`"),
        (&["--goal=1 2/3 0"], "goal"),
        (&["--metric=line", "--heuristic=manhattan"], "overestimates"),
        (&["--steps", "--format=json"], "--steps needs --format text"),
        (&["--count", "--format=length"], "no place"),
    ];
    for (options, cause) in cases {
        slidewise(&[&["solve", HARDEST], options].concat()).expect_error(cause);
    }
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let is_coloured = |variables: &[&str]| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&["solve", "1 2/0 3"]);
        let output = command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn every_command_has_examples_and_completions() {
    let help = slidewise(&["--help"]).stdout;
    let listing = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listing.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 10, "{help}");
    let scripts = ["bash", "zsh", "fish"].map(|shell| slidewise(&["completions", shell]).stdout);
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = slidewise(&[command, "--help"]).stdout;
        let (_, examples) = help.split_once("Examples:").expect(command);
        assert!(examples.contains(&format!("slidewise {command}")));
        assert!(scripts.iter().all(|script| script.contains(command)));
    }
}

#[test]
fn play_needs_a_terminal() {
    slidewise(&["play"]).expect_error("needs a terminal");
}

#[test]
fn short_help_has_the_common_options_and_long_help_all() {
    let options = |command, flag| -> Vec<String> {
        let help = slidewise(&[command, flag]).stdout;
        let lines = help.lines().filter(|line| line.starts_with("      --"));
        lines.filter_map(|line| line.split_whitespace().next()).map(Into::into).collect()
    };
    for command in "solve hint verify shorten play scramble explore compare corner".split(' ') {
        let (short, long) = (options(command, "-h"), options(command, "--help"));
        assert!(short.iter().all(|option| long.contains(option)), "{command}");
        assert!(short.contains(&"--metric".into()) && short.len() <= 18, "{command}: {short:?}");
        let threads = "--threads".into();
        assert!(long.contains(&threads) && !short.contains(&threads), "{command}");
    }
}

#[test]
fn notes_are_true() {
    let csv = slidewise(&["solve", "1 2/0 3", "--format=csv", "--columns=upper_bound,verdict"]);
    assert_eq!(csv.expect(0), "upper_bound,verdict\n1,\n");
    assert!(csv.stderr.contains("`verdict`") && !csv.stderr.contains("upper_bound"), "{csv:?}");

    let notes = |board, goal| {
        let run = slidewise(&["solve", board, goal, "--moves=tile", "--format=json"]);
        run.json()[0]["notes"].to_string()
    };
    assert!(!notes("1 2 3/4 0 5", "--goal=1 2 */* * 0").contains("does not apply"));
    assert!(notes("shape: triangle; 5/4 3/2 1 0", "--threads=1").contains("does not apply"));
}

#[test]
fn two_swapped_tiles_are_named_first() {
    let board = (1..=22).map(|tile| format!("{tile} ")).collect::<String>() + "24 23 0";
    let run = slidewise(&["solve", &board]);
    assert!(run.expect(1).contains("Unsolvable. Tiles 23 and 24 are swapped."), "{run:?}");
    assert!(!run.stdout.contains("--goal"));
    let mixed = slidewise(&["solve", "4 2 1/5 0 3"]);
    assert!(mixed.expect(1).contains("Unsolvable. Two tiles are swapped"));
}

#[test]
fn an_infinite_time_limit_is_none() {
    let fast = slidewise(&["solve", "fifteen", "--fast", "--time-limit=inf", "--format=length"]);
    assert_eq!(
        fast.expect(0),
        slidewise(&["solve", "fifteen", "--fast", "--format=length"]).stdout
    );
    let limited =
        |limit| slidewise(&["compare", "1 2/0 3", limit]).expect(0).contains("at most 2 s");
    assert!(limited("--threads=1") && !limited("--time-limit=Infinity"));
}
