//! A checkpoint keeps finished work, and those of earlier releases still open.

use std::path::Path;
use std::time::Duration;

use slidewise_core::{Moves, Puzzle};
use slidewise_search::{Checkpoint, Engine, HeuristicKind, Limits, Options, Outcome, Report};
use tempfile::TempDir;

use crate::oracle::*;

fn options() -> Options {
    one_thread().heuristic(HeuristicKind::LinearConflict)
}

fn batch() -> [Puzzle; 3] {
    ["4 1 2/5 0 3", "2 1/3 0", FIFTY_TWO].map(parse)
}

fn run(path: &Path, limits: Limits) -> [Report<Moves>; 3] {
    let (puzzles, options) = (batch(), options().limits(limits));
    let checkpoint = Checkpoint::open(path, Duration::from_secs(60), &puzzles, &options).unwrap();
    let options = options.checkpoint(&checkpoint);
    let reports = puzzles.map(|puzzle| Engine::new().solve(&puzzle, &options).unwrap());
    checkpoint.close().unwrap();
    reports
}

fn unbroken() -> Report<Moves> {
    Engine::new().solve(&parse(FIFTY_TWO), &options()).unwrap()
}

#[test]
fn a_search_in_slices_repeats_little_and_ends_alike() {
    let (directory, whole) = (TempDir::new().unwrap(), unbroken());
    let nodes = whole.stats.expanded / 5;
    let limits = Limits::new().nodes(nodes);
    let slice = |_| run(&directory.path().join("saved"), limits.clone())[2].clone();
    let mut slices = (0..8).map(slice).enumerate();
    // A slice that is stopped may be solved by its offer, but the search itself goes on.
    let (number, last) = slices.find(|(_, report)| report.stats.expanded < nodes).unwrap();
    assert!(number >= 4);
    assert_eq!(last.outcome, whole.outcome);
}

#[test]
fn a_checkpoint_of_format_1_opens_whole() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("saved");
    std::fs::write(&path, include_bytes!("format-1.checkpoint")).unwrap();
    let [solved, unsolvable, stopped] = run(&path, Limits::new().nodes(0));
    assert_eq!((solved.length(), unsolvable.outcome), (Some(5), Outcome::Unsolvable));
    assert_eq!(stopped.lower_bound, 52);

    let ([.., resumed], whole) = (run(&path, Limits::new().threads(1)), unbroken());
    assert_eq!(resumed.outcome, whole.outcome);
    assert!(resumed.stats.expanded < whole.stats.expanded / 3);
}
