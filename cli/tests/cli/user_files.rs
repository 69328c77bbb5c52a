//! Boards that courses, judges and other solvers saved. They are not ours to ship, so this runs
//! only when asked for, with the files in `../shared` beside the checkout.

use std::fs;
use std::path::Path;

use crate::common::Sandbox;

#[test]
#[ignore = "needs ../shared/reference"]
fn each_file_gives_its_published_answer() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/reference/user-files");
    let answers = fs::read_to_string(folder.join("answers.tsv")).expect("the data is there");
    assert!(answers.lines().count() > 1);
    let sandbox = Sandbox::new();
    for line in answers.lines().skip(1) {
        let [file, goal, answers, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let path = folder.join(file);
        let mut args = vec!["solve", path.to_str().unwrap(), "--format=json"];
        match goal.split_once("metric=") {
            Some((_, metric)) => args.extend(["--metric", metric]),
            None => args.extend(["--goal", goal]),
        }
        args.extend(file.contains("shape_digits").then_some("--notation=shape-digits"));
        // The long ones would need tables, so their answers are only bracketed.
        let is_tiles = !goal.contains("metric=");
        let is_long =
            is_tiles && (answers == "solvable" || answers.parse().is_ok_and(|n: u32| n > 40));
        args.extend(if is_long { &["--fast", "--node-limit=1"][..] } else { &[] });
        let records = sandbox.run(&args).json();
        assert_eq!(records.len(), answers.split(',').count(), "{file}");
        for (record, answer) in records.iter().zip(answers.split(',')) {
            let is_right = match answer.parse::<u64>() {
                Ok(moves) if is_long => (record["lower_bound"].as_u64()
                    ..=record["length"].as_u64())
                    .contains(&Some(moves)),
                Ok(moves) => record["length"] == moves,
                Err(_) => record["status"] == if answer == "solvable" { "solved" } else { answer },
            };
            assert!(is_right, "{file}: {record}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/reference"]
fn each_form_gives_its_length_or_says_what_to_paste() {
    let (reference, sandbox) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/reference"), Sandbox::new());
    for folder in ["typed", "forms", "published"].map(|name| reference.join(name)) {
        let answers = fs::read_to_string(folder.join("answers.tsv")).expect("the data is there");
        assert!(answers.lines().count() > 1);
        for line in answers.lines().skip(1) {
            let [file, options, length, must] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let path = folder.join(file);
            let mut args = vec!["solve", path.to_str().unwrap(), "--format=length"];
            args.extend(options.split_whitespace());
            let run = sandbox.run(&args);
            let is_refused = run.code == 2 && run.stdout.trim().chars().all(|c| c == '?');
            let has_reason = must != "read" && run.stderr.contains("paste");
            assert!(run.stdout.trim() == length || is_refused && has_reason, "{file}: {run:?}");
        }
    }
    let counted =
        ["txt", "moves"].map(|end| reference.join(format!("forms/counted-solution.{end}")));
    sandbox.run(&["verify", counted[0].to_str().unwrap(), counted[1].to_str().unwrap()]).expect(0);
}
