//! What is offered when an optimal search is stopped, and the warning before a very long one.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use slidewise_core::{
    Board, CornerLayout, CornerPuzzle, Direction, Goal, Metric, Puzzle, Random, Size, TilePuzzle,
};
use slidewise_search::{
    Algorithm, CancelToken, Engine, Event, HeuristicKind, Limits, Monitor, Options, Outcome,
    StopReason, StoredBytes, TableStore,
};

use crate::fast::{crowded_blocks, random};
use crate::naive;

fn one_node(metric: Metric) -> Options {
    Options::new().metric(metric).limits(Limits::new().nodes(1))
}

fn corner(rows: usize, cols: usize, blanks: usize) -> Puzzle {
    let size = Size::new(rows, cols).unwrap();
    CornerPuzzle::new(size, blanks, CornerLayout::default()).unwrap().into()
}

#[test]
fn a_stopped_search_brackets_a_published_optimum() {
    let puzzle = naive::tiles("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
    let report = Engine::new().solve(&puzzle, &one_node(Metric::Step)).unwrap();
    assert_eq!((&report.outcome, report.length()), (&Outcome::Stopped(StopReason::Nodes), None));
    let found = report.best_found.unwrap();
    assert!(report.lower_bound <= 52 && (52..=60).contains(&found.length));
    assert!(puzzle.replay(&found.moves).unwrap().is_solved());
}

#[test]
fn a_stopped_search_of_any_family_offers_a_solution() {
    for puzzle in [random(6, 6, 1).into(), crowded_blocks(), corner(9, 12, 5)] {
        let report = Engine::new().solve(&puzzle, &one_node(puzzle.default_metric())).unwrap();
        let found = report.solution().or(report.best_found.as_ref()).unwrap();
        assert!(puzzle.replay(&found.moves).unwrap().is_solved());
    }
}

#[test]
fn an_offer_that_meets_the_bound_is_a_proof_and_no_other_is() {
    let mut proofs = 0;
    let near = [naive::tiles("0 1 2/4 5 3/7 8 6"), naive::blocks(&["A..", "..."], &["...", "..A"])];
    for (puzzle, metric) in naive::samples().into_iter().chain(near.map(|p| (p, Metric::Step))) {
        let survey = naive::survey(&puzzle, metric);
        let Some(&(distance, _)) = survey.get(&naive::anonymous(&puzzle)) else { continue };
        let options = one_node(metric).algorithm(Algorithm::AStar);
        let report = Engine::new().solve(&puzzle, &options).unwrap();
        if let Some(solution) = report.solution() {
            assert!(solution.is_optimal() && report.best_found.is_none());
            assert_eq!((solution.length, report.lower_bound), (distance, distance));
            proofs += u32::from(distance > 1);
        } else {
            let found = report.best_found.unwrap();
            assert!(report.lower_bound < found.length && !found.is_optimal(), "{puzzle}");
            assert!((report.lower_bound..=found.length).contains(&distance));
        }
    }
    assert!(proofs >= 2);
}

#[test]
fn the_offer_ends_with_a_time_limit_and_with_a_cancellation() {
    let token = CancelToken::new();
    token.cancel();
    for limits in [Limits::new().time(Duration::ZERO), Limits::new().cancel_token(token)] {
        let side = Monitor::new(&limits).side_limits();
        let (monitor, guard) = (Monitor::new(&side), Instant::now());
        while monitor.check().is_ok() {
            assert!(guard.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    let token = CancelToken::new();
    let side = Monitor::new(&Limits::new().cancel_token(token.clone())).side_limits();
    assert_eq!(Monitor::new(&side).check(), Ok(()));
    token.cancel();
    assert_eq!(Monitor::new(&side).check(), Err(StopReason::Cancelled));
}

#[test]
fn a_search_without_any_memory_still_has_a_bound() {
    for (puzzle, metric) in naive::samples() {
        let survey = naive::survey(&puzzle, metric);
        let Some(&(distance @ 1.., _)) = survey.get(&naive::anonymous(&puzzle)) else { continue };
        let options = Options::new().metric(metric).limits(Limits::new().memory(0));
        let bound = Engine::new().solve(&puzzle, &options).unwrap().lower_bound;
        assert!((1..=distance).contains(&bound), "{bound} for {puzzle}");
    }
}

#[test]
fn the_offer_gives_up_where_a_position_has_very_many_moves() {
    let (mut board, mut goal) = (vec![".".repeat(64); 64], vec![".".repeat(64); 64]);
    for (index, label) in ('A'..='Z').chain('a'..='z').enumerate() {
        board[index].replace_range(index + 1..index + 2, &label.to_string());
        goal[63 - index].replace_range(index + 1..index + 2, &label.to_string());
    }
    let [board, goal] = [&board, &goal].map(|rows| Vec::from_iter(rows.iter().map(String::as_str)));
    let report = Engine::new().solve(&naive::blocks(&board, &goal), &one_node(Metric::Piece));
    let report = report.unwrap();
    assert_eq!((report.outcome, report.best_found), (Outcome::Stopped(StopReason::Nodes), None));
}

/// Plays hints until the goal, with the engine that `engine` gives for each.
fn follow(mut position: Puzzle, metric: Metric, engine: impl Fn() -> Arc<Engine>) {
    let mut seen = HashSet::new();
    while let Some(next) = engine().hint(&position, &one_node(metric)).unwrap().next_move {
        assert_eq!(next.count(metric), 1);
        assert!(seen.insert(position.to_string()), "hints lead in a circle at {position}");
        position = position.replay(&next).unwrap();
    }
    assert!(position.is_solved());
}

#[test]
fn following_hints_reaches_the_goal_without_any_memory_of_earlier_ones() {
    let mut random = Random::new(3);
    for (rows, cols, metric) in [(4, 4, Metric::Step), (2, 7, Metric::Step), (5, 4, Metric::Line)] {
        let last = naive::goal(rows, cols, &Goal::Last);
        let mut tiles = last.tiles().to_vec();
        random.shuffle(&mut tiles);
        let puzzle = TilePuzzle::random(&Board::new(last.size(), tiles).unwrap(), &mut random);
        follow(puzzle.into(), metric, Arc::default);
    }
    follow(corner(6, 7, 3), Metric::Step, Arc::default);
}

#[test]
fn following_one_engines_hints_solves_a_large_block_puzzle() {
    let engine = Arc::new(Engine::new());
    follow(crowded_blocks(), Metric::Piece, || Arc::clone(&engine));
}

/// What separate processes would share. It keeps nothing unless it is writable.
#[derive(Clone, Debug, Default)]
struct Shared {
    files: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    is_read_only: bool,
}

impl TableStore for Shared {
    fn contains(&self, name: &str) -> bool {
        self.files.lock().unwrap().contains_key(name)
    }

    fn load(&self, name: &str, _: usize) -> io::Result<Option<StoredBytes>> {
        Ok(self.files.lock().unwrap().get(name).map(|bytes| Box::new(bytes.clone()) as _))
    }

    fn save(&self, name: &str, parts: &[&[u8]]) -> io::Result<()> {
        if self.is_read_only {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        self.files.lock().unwrap().insert(name.into(), parts.concat());
        Ok(())
    }
}

impl Shared {
    fn engine(&self) -> Arc<Engine> {
        Arc::new(Engine::with_store(self.clone()))
    }

    fn hints(&self) -> Vec<u8> {
        self.files.lock().unwrap()["hints"].clone()
    }
}

const WALLED: &str = "9 3 7 1/11 # 2 6/5 0 10 4/12 8 13 14 goal: row";

#[test]
fn following_the_hints_of_separate_engines_with_one_store_reaches_the_goal() {
    let store = Shared::default();
    follow(crowded_blocks(), Metric::Piece, || store.engine());
    follow(WALLED.parse().unwrap(), Metric::Step, || store.engine());
    // After the header there is one line for each game.
    assert_eq!(store.hints()[64..].split_inclusive(|&byte| byte == b'\n').count(), 2);
}

#[test]
fn a_followed_solution_survives_new_letters_and_other_games() {
    let (store, options, mut position) =
        (Shared::default(), one_node(Metric::Piece), crowded_blocks());
    let length = store.engine().hint(&position, &options).unwrap().upper_bound.unwrap();
    for left in (length - 5..=length).rev() {
        let hint = store.engine().hint(&position, &options).unwrap();
        assert_eq!(hint.upper_bound, Some(left));
        let text = position.replay(&hint.next_move.unwrap()).unwrap().to_string();
        position = text.replace('b', "?").replace('c', "b").replace('?', "c").parse().unwrap();
        store.engine().hint(&WALLED.parse().unwrap(), &one_node(Metric::Step)).unwrap();
    }
}

#[test]
fn a_shortest_solution_is_followed_when_later_searches_stop_sooner() {
    let (store, mut position) =
        (Shared::default(), naive::tiles("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"));
    store.engine().hint(&position, &Options::new()).unwrap();
    assert!(!store.contains("hints"), "a whole hint needs no memory");
    // The limit lets the search of the position end, but not those of its neighbours.
    let options = Options::new().heuristic(HeuristicKind::LinearConflict);
    let solved = store.engine().solve(&position, &options.clone().limits(Limits::new().threads(1)));
    let mut options = options.limits(Limits::new().nodes(solved.unwrap().stats.expanded + 10_000));
    for left in (1..=52).rev() {
        let hint = store.engine().hint(&position, &options).unwrap();
        assert!(hint.is_proved && hint.upper_bound == Some(left), "{hint:?}");
        (position, options) =
            (position.replay(&hint.next_move.unwrap()).unwrap(), one_node(Metric::Step));
    }
    assert!(position.is_solved());
}

#[test]
fn the_list_of_followed_solutions_is_bounded_and_may_be_damaged_or_unwritable() {
    let (store, puzzle, options) =
        (Shared::default(), WALLED.parse::<Puzzle>().unwrap(), one_node(Metric::Step));
    let first = store.engine().hint(&puzzle, &options).unwrap().next_move;
    let intact = store.hints();
    let line = r#"step 4x4 [{"moves":"#;
    assert!(intact.starts_with(b"slidewise table\n") && intact[64..].starts_with(line.as_bytes()));
    for cut in [0, 70, intact.len() - 1] {
        store.files.lock().unwrap().insert("hints".into(), intact[..cut].to_vec());
        assert_eq!(store.engine().hint(&puzzle, &options).unwrap().next_move, first);
        assert_eq!(store.hints(), intact);
    }
    let mut random = Random::new(1);
    for _ in 0..80 {
        let other = puzzle.as_graph().unwrap().wander(200, &mut random).into();
        store.engine().hint(&other, &options).unwrap();
    }
    assert_eq!(store.hints()[64..].split_inclusive(|&byte| byte == b'\n').count(), 64);

    let (engine, notes) = (
        Shared { is_read_only: true, ..Shared::default() }.engine(),
        Arc::new(Mutex::new(String::new())),
    );
    let heard = Arc::clone(&notes);
    let limits = Limits::new().nodes(1).observer(move |event| {
        if let Event::Note(note) = event {
            heard.lock().unwrap().push_str(note);
        }
    });
    assert_eq!(engine.hint(&puzzle, &Options::new().limits(limits)).unwrap().next_move, first);
    assert!(notes.lock().unwrap().contains("may lead in circles"));
    follow(puzzle, Metric::Step, || Arc::clone(&engine));
}

#[test]
fn without_a_solution_a_hint_has_no_move() {
    let options = Options::new().limits(Limits::new().memory(0));
    let hint = Engine::new().hint(&crowded_blocks(), &options).unwrap();
    assert_eq!(
        (hint.next_move, hint.upper_bound, hint.stopped),
        (None, None, Some(StopReason::Memory))
    );
    assert!(!hint.choices.is_empty());
}

#[test]
fn a_hint_is_called_proved_only_if_it_is() {
    for (puzzle, metric) in naive::samples() {
        let distances = naive::survey(&puzzle, metric);
        let distance = |puzzle: &Puzzle| distances.get(&naive::anonymous(puzzle)).map(|d| d.0);
        let hint = Engine::new().hint(&puzzle, &one_node(metric)).unwrap();
        if let Some(here @ 1..) = distance(&puzzle) {
            let after = puzzle.replay(&hint.next_move.unwrap()).unwrap();
            assert!(!hint.is_proved || distance(&after) == Some(here - 1), "{puzzle}");
            assert!(hint.upper_bound.unwrap() >= here);
        }
    }
    let hint = Engine::new().hint(&random(300, 300, 2).into(), &one_node(Metric::Step)).unwrap();
    assert!(hint.next_move.is_some() && !hint.is_proved);
}

/// The notes of an optimal search that is stopped once it is well under way.
fn notes(puzzle: TilePuzzle) -> Vec<String> {
    let notes = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&notes);
    let limits = Limits::new().nodes(1_500_000).observer(move |event| {
        if let Event::Note(note) = event {
            seen.lock().unwrap().push(note.clone());
        }
    });
    Engine::new().solve(&puzzle.into(), &Options::new().limits(limits)).unwrap();
    notes.lock().unwrap().clone()
}

#[test]
fn the_warning_follows_the_work_ahead_and_not_the_size() {
    let narrow = notes(random(2, 12, 1));
    assert!(narrow.iter().any(|note| note.contains("`fast`")), "{narrow:?}");

    // Five laps of the edge take many tiles far from home, but the way back is plain.
    let Puzzle::Tiles(mut easy) = naive::solved(&naive::goal(6, 6, &Goal::Last)) else { panic!() };
    let lap = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
    lap.repeat(5).into_iter().flat_map(|side| [side; 5]).for_each(|step| easy.step(step).unwrap());
    assert_eq!(notes(easy), Vec::<String>::new());
}
