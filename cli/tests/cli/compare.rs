//! `slidewise compare`.

use std::fs;

use slidewise_search::Algorithm;

use crate::common::{Sandbox, slidewise};

const EASY: &str = "4 1 2/5 0 3";
const HARD: &str = "8 6 7/2 5 4/3 0 1";

fn names(args: &[&str]) -> String {
    let run = slidewise(&[&["compare", EASY, "--format=json"], args].concat());
    run.expect(0);
    run.json().iter().map(|run| run["strategy"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn lists_multiply_only_where_they_apply() {
    assert_eq!(names(&[]).split(' ').count(), 13);
    assert_eq!(names(&["--metric=line"]), "bfs bidirectional astar:pdb ida:pdb");
    assert_eq!(
        names(&["--strategy=fast,bfs,bfs", "--algorithm=bfs,ida"]),
        "fast bfs ida:linear-conflict"
    );
    assert_eq!(names(&["--strategy=astar,ida,ida:pdb", "--metric=line"]), "astar:pdb ida:pdb");
    assert_eq!(names(&["--heuristic=manhattan"]), "astar:manhattan ida:manhattan");
    assert_eq!(names(&["--algorithm=all"]).split(' ').count(), Algorithm::ALL.len() - 1);
    assert_eq!(names(&["--heuristic=all", "--metric=line"]), "astar:pdb ida:pdb");
    assert_eq!(names(&["--algorithm=A*,ucs", "--heuristic=hamming"]), "astar:misplaced dijkstra");
    assert_eq!(
        names(&["--width=9,99"]),
        "beam:linear-conflict:width=9 beam:linear-conflict:width=99"
    );
    assert_eq!(
        names(&["--ties=fifo,lifo"]),
        "astar:linear-conflict:fifo astar:linear-conflict:lifo"
    );
    assert_eq!(
        names(&["--algorithm=ida", "--partition=1,2/3-5", "--partition=1-3/4,5"]),
        "ida:pdb:partition=1,2/3,4,5 ida:pdb:partition=1,2,3/4,5",
    );
    assert_eq!(names(&["--weight=1.5,2"]), "astar:linear-conflict:w=1.5 astar:linear-conflict:w=2");
    assert_eq!(
        names(&["--algorithm=bfs,astar,ida", "--heuristic=none,pdb", "--queue=buckets,heap"]),
        "bfs astar:none:buckets astar:none:heap astar:pdb:buckets astar:pdb:heap ida:none ida:pdb",
    );
    assert_eq!(
        names(&["--algorithm=ida", "--heuristic=manhattan,pdb", "--tables=small,large"]),
        "ida:manhattan ida:pdb ida:pdb:large",
    );
}

#[test]
fn a_choice_that_cannot_be_used_is_refused() {
    let cases: [(&[&str], &str); 9] = [
        (&[EASY, "--strategy=dijkstr"], "did you mean `dijkstra`?"),
        (&[EASY, "--plot=p.jpg"], "writes .svg or .png"),
        (&[EASY, "--by-depth", "--format=csv"], "are for tables"),
        (&[EASY, "--depths=22"], "21"),
        (&[EASY, "--algorithm=bfs", "--queue=heap"], "cannot be combined"),
        (&[EASY, "--weight=0.5"], "the weight must be"),
        (&[EASY, "--heuristic=manhattan", "--metric=line"], "overestimates"),
        (&["klotski", "--strategy=bfs,ida:pdb"], "not available for block puzzles"),
        (&[EASY, "--report=missing/report.html"], "cannot write"),
    ];
    for (args, cause) in cases {
        let run = slidewise(&[&["compare"], args].concat());
        run.expect_error(cause);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn json_has_the_fields_of_solve() {
    let compared = slidewise(&["compare", HARD, "--strategy=astar:manhattan", "--format=json"]);
    let solved =
        slidewise(&["solve", HARD, "--algorithm=astar", "--heuristic=manhattan", "--format=json"]);
    let [mut compared, mut solved] = [compared, solved].map(|run| run.json().remove(0));
    compared["stats"]["search_seconds"].take();
    solved["stats"]["search_seconds"].take();
    for (name, value) in solved.as_object().unwrap() {
        assert_eq!(compared[name], *value, "{name}");
    }
    assert_eq!(
        (compared["length"].as_u64(), compared["time_ratio"].as_f64()),
        (Some(31), Some(1.0))
    );
}

#[test]
fn csv_has_a_row_for_each_puzzle_and_strategy_and_goes_on_after_an_error() {
    let args = ["compare", "--strategy=bfs,ida:manhattan", "--format=csv"];
    let run = Sandbox::new().run_with_input(&args, format!("1 1/2 0\n{EASY}\n2 1/3 0\n"));
    let mut reader = csv::Reader::from_reader(run.expect(2).as_bytes());
    let header = reader.headers().unwrap().clone();
    let columns = ["index", "strategy_name", "status", "length"]
        .map(|name| header.iter().position(|heading| heading == name).unwrap());
    let rows = reader.records().map(|row| columns.map(|at| row.as_ref().unwrap()[at].to_owned()));
    assert_eq!(
        rows.map(|row| row.join(",")).collect::<Vec<_>>(),
        [
            "1,,invalid,",
            "2,bfs,solved,5",
            "2,ida:manhattan,solved,5",
            "3,bfs,unsolvable,",
            "3,ida:manhattan,unsolvable,",
        ],
    );
}

#[test]
fn the_exit_status_is_that_of_the_best_strategy() {
    let run = |puzzle, strategies| slidewise(&["compare", puzzle, strategies, "--node-limit=20k"]);
    assert!(run(HARD, "--strategy=bfs,astar:manhattan").expect(0).contains("stopped at depth"));
    run(HARD, "--strategy=bfs").expect(3);
    assert!(run("2 1/3 0", "--strategy=bfs").expect(1).contains("unsolvable"));
}

#[test]
fn the_report_and_the_plot_are_written() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("a&b.txt"), format!("{EASY}\n1 2 3/4 0 5\n")).unwrap();
    let run = sandbox.run(&["compare", "a&b.txt", "--report=r.html", "--plot=p.svg"]);
    assert!(run.expect(0).contains("Totals") && run.stdout.contains("Medians"));
    let page = fs::read_to_string(sandbox.path("r.html")).unwrap();
    assert!(page.contains("<h1>Strategies compared on a&amp;b.txt</h1>"));
    assert_eq!((page.matches("<figure>").count(), page.matches("<table>").count()), (4, 8));
    assert!(fs::read_to_string(sandbox.path("p.svg")).unwrap().contains("ida:linear-conflict"));
}

#[test]
fn the_json_of_corner_can_be_piped_in() {
    let corner = slidewise(&["corner", "--rows=3", "--cols=3", "--blanks=1", "--format=json"]);
    let run = Sandbox::new().run_with_input(&["compare", "--format=json"], corner.expect(0));
    run.expect(0);
    assert_eq!(run.json().iter().map(|run| &run["length"]).collect::<Vec<_>>(), [13; 6]);
}

#[test]
#[cfg(not(feature = "png"))]
fn a_png_is_refused_with_the_feature_that_writes_it() {
    let sandbox = Sandbox::new();
    sandbox.run(&["compare", EASY, "--plot=p.PNG"]).expect_error("--features png");
    assert!(!sandbox.path("p.PNG").exists());
}

#[test]
#[cfg(feature = "png")]
fn a_png_is_one_and_has_its_text() {
    let sandbox = Sandbox::new();
    sandbox.run(&["compare", EASY, "--strategy=bfs", "--plot=p.PNG"]).expect(0);
    let picture = resvg::tiny_skia::Pixmap::load_png(sandbox.path("p.PNG")).unwrap();
    let count = |colour| {
        picture.pixels().iter().filter(|p| [p.red(), p.green(), p.blue()] == colour).count()
    };
    let [paper, text, bar] = [[0xff; 3], [0x1f, 0x24, 0x37], [0x2f, 0x7d, 0xed]].map(count);
    assert!(paper > picture.pixels().len() / 2 && text > 500 && bar > 500);
}

#[test]
fn the_lengths_in_a_file_are_checked() {
    let run = |length: u32, more: &[&str]| {
        let file = format!("1 1 2 3 4 5 6 0 7 8 2\n2 8 6 7 2 5 4 3 0 1 {length}\n");
        Sandbox::new().run_with_input(&[&["compare", "--strategy=ida:pdb"], more].concat(), file)
    };
    assert!(run(31, &[]).expect(0).contains("No answer contradicts the 2 known lengths."));
    let wrong = run(29, &["--format=json"]);
    assert!(wrong.code == 4 && wrong.stderr.contains("puzzle 2: the known length is 29"));
    let rows = wrong.json();
    assert!(rows[0]["fault"].is_null() && rows[1]["fault"].is_string());
    assert_eq!(rows[1]["known_length"], 29);
    let in_lines = run(31, &["--metric=line"]);
    assert!(in_lines.code == 0 && in_lines.stderr.contains("not checked"));
}

#[test]
#[ignore = "needs ../shared"]
fn korfs_hundred_have_their_lengths_and_their_mean_manhattan_distance() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/reference/tiles/korf100.txt");
    let (sandbox, args) = (Sandbox::new(), ["compare", file, "--goal=first"]);
    let run = sandbox.run(&[&args[..], &["--strategy=ida:pdb", "--node-limit=1000M"]].concat());
    assert!(run.expect(0).contains("5,305") && run.stdout.contains("the 100 known lengths"));
    let check = ["--check-heuristics", "--heuristic=manhattan", "--format=json"];
    assert_eq!(sandbox.run(&[&args[..], &check].concat()).json()[0]["mean_estimate"], 37.05);
}

#[test]
fn heuristics_are_checked_in_every_family() {
    for (puzzle, heuristics) in [(HARD, 7), ("pennant", 3), ("corner-small", 3)] {
        let run = slidewise(&["compare", puzzle, "--check-heuristics", "--format=json"]);
        assert!(run.code == 0 && run.json().len() == heuristics, "{run:?}");
        assert!(run.json().iter().all(|row| row["admissible"] == true));
    }
    let csv = slidewise(&["compare", HARD, "--check-heuristics", "--format=csv"]);
    assert!(csv.expect(0).contains("\nmanhattan,1,21.0,31.0,10.0,10,32,0,"));
}

#[test]
fn a_trace_follows_one_puzzle_and_spares_the_file_otherwise() {
    let sandbox = Sandbox::new();
    let trace = |args: &[&str]| sandbox.run(&[&["solve", "--algorithm=astar"], args].concat());
    trace(&[EASY, "--trace=t.dot"]).expect(0);
    trace(&[EASY, EASY, "--trace=t.dot"]).expect_error("one puzzle");
    trace(&["1 1/2 0", "--trace=t.dot"]).expect(2);
    trace(&[EASY, "--trace=t.png"]).expect_error("Graphviz");
    assert!(fs::read_to_string(sandbox.path("t.dot")).unwrap().starts_with("digraph"));
    sandbox.run(&["corner", "--side=3", "--blanks=1", "--algorithm=bfs", "--trace=t"]).expect(0);
    assert!(fs::read_to_string(sandbox.path("t")).unwrap().starts_with(r#"{"order":1,"#));
}

#[test]
fn depths_may_be_a_range_and_one_table_may_be_chosen() {
    let sandbox = Sandbox::new();
    let args = "compare --rows=3 --cols=3 --depths=2..4,9 --count=5 --strategy=bfs,astar:manhattan \
        --node-limit=1M --only=branching --format=markdown --plot=b.svg";
    insta::assert_snapshot!(sandbox.run(&Vec::from_iter(args.split(' '))).expect(0));
    assert!(std::fs::read_to_string(sandbox.path("b.svg")).unwrap().contains("branching factor"));
    slidewise(&["compare", "five-random", "--only=modes"]).expect_error("medians");
}
