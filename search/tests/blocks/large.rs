//! Searches that go on in compressed layers, in memory and on disk.

use slidewise_core::{CornerLayout, CornerPuzzle, Metric, Moves, Puzzle, Size};
use slidewise_search::{
    Algorithm, Engine, HeuristicKind, Limits, Options, Outcome, Report, RequestError, Scratch,
    StopReason,
};

use crate::limits::climb;
use crate::naive::puzzle;

fn solve(puzzle: &Puzzle, options: &Options, limits: Limits) -> Report<Moves> {
    Engine::new().solve(puzzle, &options.clone().limits(limits)).unwrap()
}

#[test]
fn the_abstraction_heuristic_saves_work_and_the_disk_changes_no_move() {
    let (climb, directory, auto) = (climb().into(), tempfile::tempdir().unwrap(), Options::new());
    let in_memory = solve(&climb, &auto, Limits::new().threads(3).memory(24 << 20));
    assert_eq!(
        (in_memory.length(), &*in_memory.stats.strategy),
        (Some(59), "astar, abstraction (compressed layers)")
    );
    assert!(in_memory.stats.expanded < 2_500_000, "{:?}", in_memory.stats);

    let on_disk = |limit| {
        let options = auto.clone().scratch(&Scratch::open(&directory, limit).unwrap());
        solve(&climb, &options, Limits::new().memory(3 << 20))
    };
    let stopped = on_disk(Some(1 << 20));
    assert_eq!(stopped.outcome, Outcome::Stopped(StopReason::Disk));
    assert!((40..59).contains(&stopped.lower_bound), "{}", stopped.lower_bound);
    let resumed = on_disk(None);
    assert!(resumed.outcome == in_memory.outcome && resumed.stats.peak_bytes <= 3 << 20);
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}

#[test]
fn every_family_goes_on_past_the_memory_limit() {
    let directory = tempfile::tempdir().unwrap();
    let scratch = Scratch::open(&directory, None).unwrap();
    let tiles = |text: &str| text.parse::<Puzzle>().unwrap();
    // Its cells are too many for bitboards.
    let hall = puzzle(
        &format!("Ab.......{}/.......cd", "/.........".repeat(7)),
        &format!(".........{}/...A...../.........", "/.........".repeat(6)),
    );
    let cases = [
        (tiles("0 5 3 2 1/9 4 8 7 6"), Metric::Step, Algorithm::Bfs),
        (tiles("8 6 7/2 5 4/3 0 1"), Metric::Line, Algorithm::Bfs),
        (tiles("0 5 3 2 1/9 4 8 7 6"), Metric::Step, Algorithm::Bidirectional),
        (
            CornerPuzzle::new(Size::new(6, 6).unwrap(), 3, CornerLayout::default()).unwrap().into(),
            Metric::Step,
            Algorithm::Bfs,
        ),
        (
            tiles("8 6 7 #/2 5 4 #/3 . 1 #\ngoal:\n1 2 3 #/4 5 6 #/7 8 . #"),
            Metric::Step,
            Algorithm::Bfs,
        ),
        (hall.into(), Metric::Step, Algorithm::Bfs),
    ];
    for (index, (puzzle, metric, algorithm)) in cases.into_iter().enumerate() {
        let options = Options::new().metric(metric).algorithm(algorithm);
        let expected = solve(&puzzle, &options, Limits::new()).length();
        // The hall's words are the widest, and need the largest buffers.
        let little = Limits::new().memory(if index == 5 { 1_500_000 } else { 700_000 });
        let report = solve(&puzzle, &options.scratch(&scratch), little);
        assert!(expected.is_some() && report.length() == expected, "{index}: {report:?}");
        assert!(report.stats.strategy.ends_with("(layers on disk)"), "{index}: {report:?}");
    }
}

#[test]
fn running_out_of_layers_proves_that_there_is_no_solution() {
    let directory = tempfile::tempdir().unwrap();
    let options = Options::new().heuristic(HeuristicKind::None);
    let options = options.scratch(&Scratch::open(&directory, None).unwrap());
    // Two tiles of the eight-puzzle are swapped.
    let swapped = puzzle("bac/def/gh.", "abc/def/gh.").into();
    let report = solve(&swapped, &options.algorithm(Algorithm::Bfs), Limits::new().memory(700_000));
    assert_eq!(
        (report.outcome, &*report.stats.strategy),
        (Outcome::Unsolvable, "bfs (layers on disk)")
    );
}

#[test]
fn a_directory_that_cannot_be_used_is_an_error() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("scratch");
    let options = Options::new().scratch(&Scratch::open(&path, None).unwrap());
    std::fs::remove_dir(&path).unwrap();
    std::fs::write(&path, "a file").unwrap();
    assert!(Scratch::open(&path, None).unwrap_err().to_string().contains("not a directory"));
    let result =
        Engine::new().solve(&climb().into(), &options.limits(Limits::new().memory(4 << 20)));
    assert!(matches!(result, Err(RequestError::Scratch(_))), "{result:?}");
}
