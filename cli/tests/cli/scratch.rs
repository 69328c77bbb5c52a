//! `--scratch` and `--disk-limit`.

use std::fs;

use crate::common::Sandbox;

/// Minoru Abe's Climb 12, which takes 59 moves and is too large for this memory limit.
pub(crate) const CLIMB: [&str; 4] = [
    "solve",
    "##.##\nc...d\ncaabd\ngabbh\neeAff\niAAAj\ngoal:\n..A..\n.AAA.\n.....\n.....\n.....\n.....",
    "--format=json",
    "--memory-limit=8MB",
];

#[test]
fn a_full_disk_stops_a_search_which_then_resumes() {
    let sandbox = Sandbox::new();
    let stopped = sandbox.run(&[&CLIMB[..], &["--scratch=a/b", "--disk-limit=1MB"]].concat());
    stopped.expect(3);
    assert_eq!(stopped.json()[0]["stop_reason"], "disk");
    let resumed = sandbox.run(&[&CLIMB[..], &["--scratch=a/b"]].concat());
    resumed.expect(0);
    assert!(
        resumed.json()[0]["length"] == 59 && resumed.stderr.contains("resuming"),
        "{resumed:?}"
    );
    assert_eq!(sandbox.path("a/b").read_dir().unwrap().count(), 0);
}

#[test]
fn a_killed_search_resumes_and_a_second_process_is_refused() {
    let sandbox = Sandbox::new();
    let board = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
    let args =
        ["solve", board, "--algorithm=bfs", "--scratch=.", "--memory-limit=20MB", "--threads=1"];
    let mut first = sandbox.command(&args).spawn().unwrap();
    let entries = |path| fs::read_dir(path).into_iter().flatten().flatten().map(|e| e.path());
    while !entries(sandbox.path(""))
        .flat_map(entries)
        .any(|f| f.extension() == Some("swlayers".as_ref()))
    {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let args = [&args[..], &["--node-limit=2M"]].concat();
    let second = sandbox.run(&args);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.code == 2 && format!("{second:?}").contains("another process"), "{second:?}");
    let resumed = sandbox.run(&args);
    assert!(resumed.code == 3 && resumed.stderr.contains("resuming"), "{resumed:?}");
}

#[test]
fn exploring_goes_on_in_files_and_resumes() {
    let sandbox = Sandbox::new();
    let triangle = "shape: triangle; 1/2 3/4 5 6/7 8 9 0 goal: 1/2 3/4 5 6/7 * * *";
    for puzzle in ["AAbc#/AAeeh/fgiih/fg.j./kk.ll goal: ...../...../...../...AA/...AA", triangle] {
        let explore = |options: &[&str]| {
            let run = sandbox.run(&[&["explore", puzzle, "--format=json"], options].concat());
            let mut census = run.json()[0].clone();
            census["stats"].take();
            (census, run.stderr)
        };
        let on_disk = ["--scratch=a", "--memory-limit=8MB"];
        let (stopped, _) = explore(&[&on_disk[..], &["--disk-limit=100kB"]].concat());
        assert_eq!(stopped["stop_reason"], "disk");
        let ((resumed, notes), (plain, _)) = (explore(&on_disk), explore(&[]));
        assert!(notes.contains("resuming") && resumed == plain, "{notes} {resumed} {plain}");
        assert_eq!(sandbox.path("a").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn unusable_scratch_options_are_refused() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("file"), "mine").unwrap();
    sandbox.run(&["solve", "klotski", "--scratch=file"]).expect_error("cannot use file as scratch");
    sandbox.run(&["solve", "klotski", "--scratch=file/below"]).expect_error("file/below");
    sandbox.run(&["solve", "klotski", "--disk-limit=1GB"]).expect_error("--scratch");
    sandbox.run(&["solve", "klotski", "--scratch=a", "--count"]).expect_error("--count");
    sandbox.run(&["explore", "klotski", "--scratch=file"]).expect_error("as scratch");
}

#[test]
fn a_resumed_search_that_is_stopped_at_once_keeps_its_bound() {
    let sandbox = Sandbox::new();
    let bound = |more: &[&str]| {
        let run = sandbox.run(&[&CLIMB[..], more].concat());
        run.json()[0]["lower_bound"].as_u64().unwrap()
    };
    let saved = bound(&["--scratch=a", "--disk-limit=1MB"]);
    assert!(bound(&["--scratch=b", "--node-limit=10"]) + 10 < saved && saved < 59);
    assert_eq!(bound(&["--scratch=a", "--node-limit=10"]), saved);
    assert!(bound(&["--scratch=a", "--node-limit=10", "--metric=slide"]) + 10 < saved);
}

#[cfg(unix)]
#[test]
fn a_search_needs_few_open_files_and_stops_at_a_limit_on_their_size() {
    let sandbox = Sandbox::new();
    let run = |limit: &str| {
        let script = format!(r#"ulimit {limit}; exec "$0" "$@" --scratch=a --threads=2"#);
        crate::common::Run::from(sandbox.script(&script, &CLIMB).output().unwrap()).json().remove(0)
    };
    assert_eq!(run("-f 16")["stop_reason"], "disk");
    assert_eq!(run("-n 14")["length"], 59);
}
