//! `--memory-limit` holds for the whole process, by the kernel's count.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::common::Sandbox;

/// The code of a release build. That of a test build is nearly twice as large, and how much of it is
/// resident depends on the page cache.
const CODE_BYTES: u64 = 10 << 20;

/// The peak resident bytes of `solve` once it has printed `lines`, while its input is still open, and
/// the resident bytes of its code.
fn peak(args: &[&str], input: &str, lines: usize) -> [u64; 2] {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&[&["solve"], args].concat()).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.as_ref().unwrap(), child.stdout.as_mut().unwrap());
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()).unwrap());
        let mut stdout = BufReader::new(stdout);
        (0..lines).for_each(|_| assert!(stdout.skip_until(b'\n').unwrap() > 0));
    });
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    ["VmHWM:", "RssFile:"].map(|field| {
        let kib = status.split(field).nth(1).unwrap().split_whitespace().next().unwrap();
        kib.parse::<u64>().unwrap() << 10
    })
}

#[test]
fn threads_fit_the_limit() {
    let args = ["--format=length", "--threads=1024", "--memory-limit=24MiB"];
    let [peak, _] = peak(&args, &"4 1 2/5 0 3\n".repeat(5000), 5000);
    assert!(peak < 24 << 20);
}

#[test]
fn a_solution_is_written_in_less_memory_than_its_text() {
    let board = Sandbox::new().run(&["scramble", "--rows=150", "--cols=150", "--seed=1"]).stdout;
    // Each has 45 MB of moves. The second board shows that the first is written.
    for (format, lines) in [("--format=json", 2), ("--format=csv", 3), ("--format=text", 500_000)] {
        let args = [format, "--fast", "--moves=numbers", "--memory-limit=36MiB", "--threads=1"];
        let [peak, code] = peak(&args, &format!("{board}1 2/0 3\n"), lines);
        assert!(peak - code + CODE_BYTES < 36 << 20, "{format}: {peak}, {code}");
    }
}

#[test]
fn a_huge_board_is_not_drawn() {
    let shown = |side| Sandbox::new().run(&["corner", "--side", side]).stdout;
    assert!(shown("256").contains("\n  X o o "));
    let huge = shown("2048");
    assert!(huge.contains("The board is too large to draw.") && huge.len() < 1 << 20);

    let board = (1..89_999).map(|tile| format!("{tile} ")).collect::<String>() + "0 89999";
    for args in [&["verify", "-", "U"][..], &["solve", "--steps"]] {
        let shown = Sandbox::new().run_with_input(args, &board).stdout;
        assert!(shown.contains("too large to draw") && shown.len() < 1000, "{args:?}");
    }
}

#[test]
fn reading_stops_at_the_limit() {
    let board = (0..1_000_000).map(|tile| format!("{tile} ")).collect::<String>();
    let run = Sandbox::new().run_with_input(&["solve", "--memory-limit=20MiB"], board);
    run.expect_error("--memory-limit");
}

#[test]
fn a_batch_that_must_be_held_is_refused_if_it_cannot_be() {
    let (sandbox, boards) = (Sandbox::new(), |count| "4 1 2/5 0 3\n".repeat(count));
    for args in [&["solve", "--checkpoint=saved"][..], &["compare"]] {
        let run =
            sandbox.run_with_input(&[args, &["--memory-limit=10MiB"]].concat(), boards(50_000));
        run.expect_error("holding all the puzzles at once would take more than");
    }
    let run = sandbox.run_with_input(&["compare", "--memory-limit=10MiB"], boards(5000));
    run.expect_error("the results of the comparison would take");
    assert!(!sandbox.path("saved").exists());
}
