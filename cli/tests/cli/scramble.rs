//! Sets of scrambles.

use std::collections::BTreeSet;

use crate::common::{Sandbox, slidewise};

fn scramble(options: &str) -> crate::common::Run {
    slidewise(&["scramble", "--seed=1"].into_iter().chain(options.split(' ')).collect::<Vec<_>>())
}

fn lengths(boards: &str) -> Vec<u32> {
    let run = Sandbox::new().run_with_input(&["solve", "--format=length"], boards);
    run.expect(0).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_range_of_distances_is_covered_evenly() {
    let run = scramble("--rows=3 --cols=3 --distance=10..12 --count=6");
    assert_eq!(lengths(run.expect(0)), [10, 10, 11, 11, 12, 12]);
    scramble("--rows=3 --cols=3 --distance=12-10").expect_error("is empty");
    let too_far = scramble("--rows=3 --cols=3 --distance=30..40 --count=9");
    too_far.expect_error("none is more than 31");
    assert_eq!(too_far.stdout, "");
}

/// A 2×2 board has twelve positions in a ring: one at distances 0 and 6, and two at each other.
#[test]
fn unique_positions_never_repeat_and_can_run_out() {
    for options in ["", " --distance=0..6"] {
        let run = scramble(&format!("--rows=2 --cols=2 --unique --count=12{options}"));
        assert_eq!(run.expect(0).lines().collect::<BTreeSet<_>>().len(), 12);
        scramble(&format!("--rows=2 --cols=2 --unique --count=13{options}"))
            .expect_error("only 12 different positions; ask for fewer, or do without --unique");
    }
}

#[test]
fn another_goal_is_pointed_out_at_both_ends_of_a_pipe() {
    let run = scramble("--rows=3 --cols=3 --goal=snail --count=5");
    assert!(run.stderr.contains("--goal snail"), "{run:?}");
    let solved = Sandbox::new().run_with_input(&["solve", "--format=length"], run.expect(0));
    assert!(solved.expect(1) == "-1\n".repeat(5) && solved.stderr.contains("--goal snail"));
}
