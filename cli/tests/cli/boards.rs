//! Every command on every kind of board, in every metric.

use serde_json::Value;

use crate::common::Sandbox;

const METRICS: [&str; 4] = ["step", "line", "slide", "piece"];
const CORNER: &str = r#"{"family": "corner", "rows": 3, "cols": 3, "marked": {"row": 0, "col": 0},
    "blanks": [{"row": 2, "col": 1}, {"row": 2, "col": 2}]}"#;

/// Each kind of board, with the metrics that mean nothing on it.
fn boards() -> [(&'static str, String, &'static [&'static str]); 14] {
    let large = |marked: usize, rest: &str| {
        let cell = |index: usize| match index {
            _ if index == marked => "X",
            20..30 => "#",
            0 if rest == "o" => ".",
            _ => rest,
        };
        let row = |row: usize| Vec::from_iter((0..17).map(|col| cell(17 * row + col))).join(" ");
        Vec::from_iter((0..16).map(row)).join("/")
    };
    [
        ("numbered", "4 1 2/5 0 3".into(), &[]),
        ("one row", "1 0 2 3 4 goal: 1 2 3 4 0".into(), &[]),
        ("walls", "4 1 2/6 # 3/0 7 5".into(), &[]),
        ("like tiles", "shape: rectangle; a b b/b . a goal: a a b/b b .".into(), &[]),
        ("several blanks", "3 0 2/0 1 4 goal: 1 2 3/4 0 0".into(), &[]),
        ("partial goal", "4 1 3/0 2 5 goal: 1 2 3/* * *".into(), &[]),
        ("rooms", "shape: rectangle; a b # ./c . . . goal: * * # a/* * * b".into(), &[]),
        ("torus", "shape: torus; 3 1 2/0 5 4".into(), &[]),
        ("triangle", "shape: triangle; 5/4 3/2 1 0".into(), &[]),
        ("hexagon", "shape: hexagon; b a/. a b/c . goal: a a/b c b/. .".into(), &[]),
        ("edges", "edges: 1-2-3-4-5 3-6; 2 1 0 0 0 3 goal: 1 2 * * * *".into(), &["line", "slide"]),
        ("large", format!("shape: rectangle; {} goal: {}", large(53, "o"), large(1, "*")), &[]),
        ("corner", CORNER.into(), &[]),
        ("blocks", "AAb\ncd.\ne..\ngoal:\n...\n...\n.AA".into(), &["line"]),
    ]
}

#[test]
fn every_command_works_on_every_board_or_the_metric_means_nothing_there() {
    let sandbox = Sandbox::new();
    for (kind, text, meaningless) in boards() {
        std::fs::write(sandbox.path("board"), text).unwrap();
        for metric in METRICS {
            let run = |args: &[&str]| sandbox.run(&[args, &["--metric", metric]].concat());
            if meaningless.contains(&metric) {
                for command in ["solve", "hint", "explore", "compare"] {
                    run(&[command, "board"]).expect_error("metric does not apply");
                }
                for args in [
                    ["verify", "board", ""],
                    ["shorten", "board", ""],
                    ["scramble", "board", "--distance=1"],
                ] {
                    run(&args).expect_error("metric does not apply");
                }
                continue;
            }
            let json = |args: &[&str]| -> Value {
                let run = run(&[args, &["--format=json"]].concat());
                assert_eq!(run.code, 0, "{kind}, {metric}, {args:?}: {run:#?}");
                run.json().remove(0)
            };
            let same = |value: &Value, expected: &Value, command: &str| {
                assert!(
                    value.is_number() && value == expected,
                    "{kind}, {metric}, {command}: {value} is not {expected}"
                );
            };
            let blind = json(&["solve", "board", "--algorithm=bfs"]);
            let (length, moves) = (&blind["length"], blind["moves"].as_str().unwrap());
            let solved = json(&["solve", "board", "--html=page.html", "--svg=picture.svg"]);
            same(&solved["length"], length, "solve");
            let fast = json(&["solve", "board", "--fast"]);
            assert!(fast["lower_bound"].as_u64() <= length.as_u64(), "{kind}, {metric}: {fast}");
            same(
                &json(&["verify", "board", fast["moves"].as_str().unwrap()])["length"],
                &fast["length"],
                "fast",
            );
            for style in ["blank", "tile", "numbers"] {
                let written = json(&["solve", "board", "--moves", style]);
                let written = written["moves"].as_str().unwrap();
                same(
                    &json(&["verify", "board", written, "--moves", style])["length"],
                    length,
                    style,
                );
            }
            same(&json(&["verify", "board", moves, "--optimal"])["excess"], &0.into(), "verify");
            same(
                &json(&["shorten", "board", fast["moves"].as_str().unwrap()])["length"],
                length,
                "shorten",
            );
            same(&json(&["hint", "board"])["distance"], length, "hint");
            let compared =
                run(&["compare", "board", "--strategy=bidirectional,astar,fast", "--format=csv"]);
            assert_eq!(compared.expect(0).lines().count(), 4, "{kind}, {metric}");

            let census = json(&["explore", "board"]);
            assert!(
                census["histogram"].as_array().unwrap().len() as u64 > length.as_u64().unwrap()
            );
            let near = json(&["scramble", "board", "--distance=1", "--seed=1"]);
            same(&json(&["solve", &near.to_string()])["length"], &1.into(), "scramble");
        }
    }
}

#[test]
#[ignore = "needs ../shared/reference"]
fn a_sample_of_the_devquiz_keeps_to_its_share_of_the_budget() {
    let path =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/reference/walls/devquiz-2011.txt");
    let text = std::fs::read_to_string(path).unwrap();
    let sample = Vec::from_iter(text.lines().skip(2).step_by(50)).join("\n");
    let run = Sandbox::new().run_with_input(&["solve", "--fast", "--format=length"], sample);
    let lengths = Vec::from_iter(run.expect(0).lines().map(|line| line.parse::<u32>().unwrap()));
    assert!(lengths.len() == 100 && lengths.iter().sum::<u32>() <= 308_017 / 50, "{lengths:?}");
    assert!(run.stderr.lines().count() < 20, "each note comes once: {}", run.stderr);
}

#[test]
fn scrambles_of_a_partial_goal_get_out_of_local_maxima() {
    let sandbox = Sandbox::new();
    let scramble = "scramble --rows=4 --cols=4 --goal=column --distance=20 --count=40 --seed=3";
    let boards = sandbox.run(&Vec::from_iter(scramble.split(' ')));
    let lengths = sandbox.run_with_input(&["solve", "--format=length"], boards.expect(0));
    assert_eq!(lengths.expect(0), "20\n".repeat(40));
}
