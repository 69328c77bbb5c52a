//! The runner, its figures, and what it does about wrong answers.

use std::time::Duration;

use slidewise_core::{Fixture, Metric, Puzzle};
use slidewise_search::frontend::StrategyError;
use slidewise_search::{
    AStar, Algorithm, CancelToken, Comparison, Engine, Fault, Guarantee, HeuristicKind, Limits,
    Manhattan, Measure, Monitor, NoHeuristic, Outcome, SearchResult, Solution, Solver, StopReason,
    Strategy,
};

use crate::graph::Graph;

pub(crate) fn strategies(names: &str) -> Vec<Strategy> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

pub(crate) fn fixture(name: &str) -> Vec<Puzzle> {
    Fixture::named(name).unwrap().puzzles()
}

pub(crate) fn no_clock() -> Limits {
    Limits::new().nodes(1 << 30)
}

/// Gives one answer, whatever the question.
struct Canned(SearchResult<Vec<usize>>);

impl Solver<Graph> for Canned {
    fn search(&self, _: &Graph, _: &usize, monitor: &Monitor) -> SearchResult<Vec<usize>> {
        monitor.meter().count(5, 2 + 4 + 8)?;
        self.0.clone()
    }
}

/// From 2 to the goal: 5 at once by move 0, or 3 by moves 1 and 0.
pub(crate) fn fork() -> (Graph, usize) {
    (Graph(vec![vec![], vec![(0, 2)], vec![(0, 5), (1, 1)]]), 2)
}

fn faults_of(solver: impl Solver<Graph>) -> Vec<Fault> {
    let comparison = Comparison::new().limits(no_clock()).solver("suspect", solver);
    let mut comparison = comparison.solver("dijkstra", AStar::new(NoHeuristic));
    let first = comparison.run_all(&[fork()]).err();
    let results = comparison.results();
    assert_eq!(first.as_ref(), results.faults().first());
    assert_eq!(results.to_string().contains("FAULT: puzzle 1: "), first.is_some());
    assert_eq!(results.to_html("").contains(r#"<p class="fault">"#), first.is_some());
    results.faults().to_vec()
}

#[test]
fn every_kind_of_wrong_answer_is_a_fault() {
    let claim = |moves: &[usize], length| Canned(Ok(Some(Solution::optimal(moves.into(), length))));
    let overestimating = || AStar::new(|&at: &usize| if at == 1 { 9 } else { 0 });
    let faults = faults_of(overestimating());
    assert!(matches!(faults[..], [Fault::Bound { bound: 5, length: 3, .. }]));
    assert!(matches!(faults_of(Canned(Ok(None)))[..], [Fault::Unsolvable { .. }]));
    // An answer that is too good must not get the honest one blamed.
    for liar in [claim(&[0], 1), claim(&[1], 1), claim(&[], 0)] {
        let faults = faults_of(liar);
        assert!(matches!(&faults[..], [Fault::Replay { strategy, .. }] if strategy == "suspect"));
    }
    assert_eq!(faults_of(claim(&[1, 0], 3)), []);
    let within =
        |factor| Canned(Ok(Some(Solution::new(vec![0], 5, Guarantee::WithinFactor(factor)))));
    assert!(matches!(faults_of(within(1.5))[..], [Fault::Factor { length: 5, most: 4, .. }]));
    assert_eq!(faults_of(within(5.0 / 3.0)), []);
    assert_eq!(faults_of(Canned(Err(StopReason::Time))), []);
    assert_eq!(faults_of(AStar::new(|&at: &usize| [0, 2, 2][at]).weight(3.0)), []);
}

#[test]
fn the_branching_factor_is_that_of_an_even_tree() {
    let solver = Canned(Ok(Some(Solution::optimal(vec![1, 0], 3))));
    let runs = Comparison::new().limits(no_clock()).solver("", solver).run(&fork());
    assert_eq!(runs[0].branching_factor, Some(2.0));
}

#[test]
fn summaries_agree_with_solving_one_by_one() {
    let (engine, puzzles) = (Engine::new(), &fixture("eight-random")[..9]);
    let (limits, strategy) = (Limits::new().nodes(1000), strategies("astar:manhattan")[0]);
    let options = strategy.options().limits(limits.clone());
    let reports: Vec<_> = puzzles.iter().map(|p| engine.solve(p, &options).unwrap()).collect();
    let mut generated: Vec<_> = reports.iter().map(|report| report.stats.generated).collect();
    generated.sort_unstable();
    // A comparison makes no offer after a stop.
    let unstopped = reports.iter().filter(|report| report.stats.expanded < 1000);
    let lengths: Vec<_> = unstopped.filter_map(|r| r.length().map(u64::from)).collect();
    assert!((1..9).contains(&lengths.len()));

    let comparison = Comparison::new().limits(limits).strategies(&engine, [strategy]);
    let mut comparison = comparison.tile_solver::<u64>("own", AStar::new(Manhattan));
    let results = comparison.run_all(puzzles).unwrap();
    for (at, summary) in results.summaries().iter().enumerate() {
        let statistics = |measure| results.statistics(measure)[at].unwrap();
        assert_eq!((summary.solved, summary.stopped), (lengths.len(), 9 - lengths.len()));
        assert_eq!(summary.total.length, Some(lengths.iter().sum()));
        assert_eq!(statistics(Measure::Generated).total as u64, generated.iter().sum::<u64>());
        assert_eq!(statistics(Measure::Generated).median as u64, generated[4]);
        assert_eq!(
            reports.iter().map(|r| r.stats.peak_states).max(),
            Some(statistics(Measure::PeakStates).most as u64)
        );
    }
}

#[test]
fn a_stopped_strategy_is_not_the_best_and_the_rest_go_on() {
    let engine = Engine::new();
    let comparison = Comparison::new().limits(Limits::new().nodes(20_000));
    let mut comparison =
        comparison.strategies(&engine, strategies("bfs astar:w=5 astar:manhattan"));
    let runs = comparison.run(&fixture("eight-hardest")[0]);
    let stopped = runs[0].result.as_ref().unwrap();
    assert_eq!(stopped.outcome, Outcome::Stopped(StopReason::Nodes));
    assert_eq!(runs[2].time_ratio, cfg!(feature = "clock").then_some(1.0));
    let text = comparison.results().to_string();
    assert!(text.contains(&format!("stopped at depth {}", stopped.lower_bound)), "{text}");
    assert!(
        text.contains("astar:w=5: the heuristic is linear-conflict; not proved shortest"),
        "{text}"
    );
}

#[test]
fn every_user_of_a_table_is_charged_for_it_once() {
    let engine = Engine::new();
    let mut comparison = Comparison::new()
        .limits(no_clock())
        .strategies(&engine, strategies("astar:pdb ida:pdb bfs"));
    let mut times = |puzzle| -> Vec<_> {
        comparison.run(puzzle).into_iter().map(|run| run.result.unwrap().stats.table_time).collect()
    };
    let puzzles = fixture("five-random");
    let first = times(&puzzles[0]);
    assert!(first[0] == first[1] && first[2].is_zero());
    assert_eq!(first[0].is_zero(), !cfg!(feature = "clock"));
    assert_eq!(times(&puzzles[1]), [Duration::ZERO; 3]);
}

#[test]
fn a_bare_algorithm_has_a_named_heuristic_whatever_ran_before() {
    let engine = Engine::new();
    let mut comparison = Comparison::new()
        .limits(no_clock())
        .strategies(&engine, strategies("ida:pdb ida astar ida:linear-conflict"));
    let runs = comparison.run(&fixture("eight-hardest")[0]);
    let [tables, bare, _, named] = [0, 1, 2, 3].map(|at| runs[at].result.clone().unwrap().stats);
    assert!(tables.expanded < bare.expanded && bare.expanded == named.expanded);
    let text = comparison.results().to_string();
    assert!(text.contains("\nida, astar: the heuristic is linear-conflict."), "{text}");

    let mut comparison = Comparison::new().strategies(&engine, strategies("bfs astar"));
    let text = comparison.measure(&["Ab/c. goal: .A/..".parse().unwrap()]).to_string();
    assert!(text.contains("\nastar: the heuristic is blockers."), "{text}");
}

#[test]
fn a_mixed_set_runs_what_applies() {
    let engine = Engine::new();
    let mut puzzles = vec!["1 2/3 0".parse().unwrap(), "2 1/3 0".parse().unwrap()];
    puzzles.extend(fixture("corner-small").into_iter().take(1));
    let mut comparison = Comparison::new()
        .limits(no_clock())
        .strategies(&engine, Strategy::defaults(&puzzles, None))
        .tile_solver::<u64>("own", AStar::new(Manhattan));
    let results = comparison.run_all(&puzzles).unwrap();
    for summary in results.summaries() {
        let for_tiles =
            summary.name.parse::<Strategy>().map_or(true, |s| s.check(&puzzles[2], None).is_err());
        assert_eq!((summary.runs(), summary.unsolvable), (3 - usize::from(for_tiles), 1));
    }
    assert!(results.to_string().contains("does not apply to 1 puzzle"));
    assert_eq!(Strategy::defaults(&fixture("klotski"), Some(Metric::Line)), strategies("auto"));
}

#[test]
fn cancelling_ends_a_set() {
    let token = CancelToken::new();
    token.cancel();
    let comparison = Comparison::new().limits(Limits::new().cancel_token(token));
    let mut comparison = comparison.solver("", AStar::new(NoHeuristic));
    assert_eq!(comparison.run_all(&[fork()]).unwrap().to_string(), "No puzzle was run.\n");
}

#[test]
fn names_stay_text_and_plots_stay_finite() {
    let name = "</title><script>\u{1b}[2J&\n";
    let unsolvable = || (Graph(vec![vec![], vec![]]), 1);
    let sets =
        [vec![], vec![fork()], vec![unsolvable()], vec![fork(), (fork().0, 0), unsolvable()]];
    for puzzles in sets {
        let mut comparison = Comparison::new().solver(name, AStar::new(NoHeuristic));
        let results = comparison.run_all(&puzzles).unwrap();
        assert!(!results.to_string().contains('\u{1b}'));
        assert!(!results.to_svg().contains("var(") && !results.to_svg().contains("<style"));
        for markup in [results.to_html(name), results.to_svg()] {
            assert!(markup.contains("&lt;/title&gt;&lt;script&gt;"));
            for bad in ["<script", "\u{1b}", "&\u{fffd}", "NaN", "inf", "src=", "href=", "url("] {
                assert!(!markup.contains(bad), "{bad:?} in {markup}");
            }
        }
    }
}

#[test]
fn strategies_read_back_from_their_names() {
    let names = [
        ("auto", "auto"),
        ("fast", "fast"),
        ("Manhattan : ASTAR", "astar:manhattan"),
        ("ida:small", "ida:pdb"),
        ("ida:large", "ida:pdb:large"),
        ("w=1.50:buckets", "astar:buckets:w=1.5"),
        ("manhattan", "auto:manhattan"),
        ("A*:hamming:ties=FIFO", "astar:misplaced:fifo"),
        ("ucs", "dijkstra"),
        ("width=1k", "beam:width=1000"),
        ("anytime:weight=2", "anytime:w=2"),
        ("ida:partition=1-3/4,5", "ida:pdb:partition=1,2,3/4,5"),
    ];
    for (text, name) in names {
        let strategy: Strategy = text.parse().unwrap();
        assert_eq!((strategy.to_string().as_str(), name.parse()), (name, Ok(strategy)));
    }
    let error = |text: &str| text.parse::<Strategy>().unwrap_err();
    for text in ["", "astar:", "sideways", "w=", "w=x", "width=0"] {
        assert!(matches!(error(text), StrategyError::Unknown(_)));
    }
    assert!(error("astar:manhatan").to_string().ends_with("did you mean `manhattan`?"));
    let list = Strategy::parse_list("bfs, ida:partition=1,2/3,4,5,astar").unwrap();
    assert_eq!(list, strategies("bfs ida:partition=1,2/3-5 astar"));
    assert_eq!(error("bfs:ida"), StrategyError::Repeated("ida".into()));
    for text in ["bfs:pdb", "ida:buckets", "fast:bfs", "w=0.5", "w=nan", "manhattan:large"] {
        assert!(matches!(error(text), StrategyError::Request(_)));
    }
}

#[test]
fn answers_are_held_against_a_known_length() {
    let detour = Canned(Ok(Some(Solution::new(vec![0], 5, Guarantee::None))));
    let comparison = Comparison::new().limits(no_clock()).solver("exact", AStar::new(NoHeuristic));
    let mut comparison = comparison.solver("detour", detour);
    let mut flagged = |known| -> Vec<_> {
        let runs = comparison.run_against(&fork(), Some(known));
        runs.iter().map(|run| matches!(run.fault, Some(Fault::Known { .. }))).collect()
    };
    assert_eq!(flagged(3), [false, false]);
    assert_eq!(flagged(2), [true, false]);
    assert_eq!(flagged(4), [true, false]);
    assert_eq!(flagged(6), [true, true]);
    assert!(comparison.results().to_string().contains("not the known length on 3"));
}

#[test]
fn the_observer_hears_of_each_start_and_finish() {
    let mut heard = Vec::new();
    let mut comparison = Comparison::new()
        .solver("a", AStar::new(NoHeuristic))
        .solver("b", Canned(Ok(None)))
        .observer(|run| {
            let length = run.result.map(|result| result.unwrap().length());
            heard.push(format!("{}{}{} {length:?}", run.puzzle, run.strategy, run.name));
        });
    comparison.measure(&[fork(), fork()]);
    drop(comparison);
    assert_eq!(heard[4..], ["10a None", "10a Some(Some(3))", "11b None", "11b Some(None)"]);
}

#[test]
fn the_results_count_against_the_memory_limit() {
    let comparison = Comparison::new().limits(no_clock().memory(100_000));
    let mut comparison = comparison.solver("", Canned(Ok(Some(Solution::optimal(vec![1, 0], 3)))));
    let results = comparison.measure(std::iter::repeat_n(&fork(), 100_000)).clone();
    assert!(results.puzzles() > 100 && comparison.result_bytes(results.puzzles()) <= 100_000);
    assert!(results.to_string().contains("filled the memory limit"));
    let outcome = comparison.run(&fork()).remove(0).result.unwrap().outcome;
    assert_eq!(outcome, Outcome::Stopped(StopReason::Memory));
}

#[test]
fn the_results_count_against_the_default_limit_too() {
    let mut limits = no_clock();
    limits.set_aside = limits.memory_limit() - 100_000;
    let solver = Canned(Ok(Some(Solution::optimal(vec![1, 0], 3))));
    let mut comparison = Comparison::new().limits(limits).solver("", solver);
    let results = comparison.measure(std::iter::repeat_n(&fork(), 100_000));
    assert!(results.puzzles() > 100 && results.to_string().contains("filled the memory limit"));
}

#[test]
fn the_lists_follow_the_tables() {
    let puzzles = fixture("eight-hardest");
    let every = Strategy::every_algorithm(&puzzles, None);
    assert!(every.iter().map(Strategy::algorithm).eq(Algorithm::ALL[1..].iter().copied()));
    for list in [Strategy::defaults(&puzzles, None), Strategy::every_heuristic(&puzzles, None)] {
        let has = |kind| list.iter().any(|strategy| strategy.heuristic() == kind);
        assert!(HeuristicKind::ALL[2..].iter().copied().all(has));
    }
}
