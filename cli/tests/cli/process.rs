//! Pipes and signals.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use crate::ENDLESS;
use crate::common::{Run, Sandbox, signal};

/// One byte at a time, so that the rest is left for `wait_with_output`.
fn next_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

#[test]
fn a_result_shows_while_the_next_is_searched_and_ctrl_c_reports_the_bound() {
    let sandbox = Sandbox::new();
    let args = [&["solve", "--format=json", "1 0/2 3"][..], &ENDLESS].concat();
    let mut child = sandbox.command(&args).spawn().unwrap();
    assert!(next_line(&mut child).starts_with(r#"{"status":"solved""#));
    // A signal that beats the search to its start leaves nothing to report.
    std::thread::sleep(std::time::Duration::from_millis(200));
    signal(child.id(), "INT");
    let run = Run::from(child.wait_with_output().unwrap());
    run.expect(3);
    for record in run.json() {
        assert_eq!(record["stop_reason"], "cancelled");
        assert!(record["lower_bound"].as_u64() <= Some(95));
    }
}

#[test]
fn open_input_is_answered_line_by_line_until_a_signal() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["solve", "--format=length"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    for (board, length) in [("4 1 2/5 0 3", "5\n"), ("1 2 3/0 4 5", "2\n")] {
        writeln!(stdin, "{board}").unwrap();
        assert_eq!(next_line(&mut child), length);
    }
    write!(stdin, "1 2 3/4").unwrap();
    signal(child.id(), "TERM");
    assert_eq!(Run::from(child.wait_with_output().unwrap()).expect(3), "");
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    for name in ["HUP", "INT", "TERM"] {
        let script = format!(r#"trap '' {name}; exec "$0" "$@""#);
        let mut child = sandbox.script(&script, &["solve", "--format=length"]).spawn().unwrap();
        for _ in 0..3 {
            writeln!(child.stdin.as_ref().unwrap(), "4 1 2/5 0 3").unwrap();
            assert_eq!(next_line(&mut child), "5\n", "after SIG{name}");
            signal(child.id(), name);
        }
        Run::from(child.wait_with_output().unwrap()).expect(0);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["solve"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    drop(child.stdout.take());
    while writeln!(stdin, "4 1 2/5 0 3").is_ok() {}
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let sandbox = Sandbox::new();
    for args in [&["solve", "1 2/0 3"][..], &["fixtures"]] {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        let output = sandbox.command(args).stdout(full).output().unwrap();
        Run::from(output).expect_error("cannot write the results");
    }
}

#[test]
fn a_rank_without_the_flag_is_refused() {
    let sandbox = Sandbox::new();
    let run = |ranks| {
        let mut command = sandbox.command(&["solve", "1 2/0 3"]);
        Run::from(command.env("OMPI_COMM_WORLD_SIZE", ranks).output().unwrap())
    };
    run("4").expect_error("add --mpi");
    run("1").expect(0);
}
