//! The lengths and node counts of the default strategies. A change that is only about speed must
//! not move them.

use slidewise_core::{Fixture, Metric};
use slidewise_search::{Comparison, Engine, Limits, Measure, Strategy};

#[test]
fn lengths_and_node_counts() {
    let engine = Engine::new();
    let cases = [
        ("eight-hardest", Metric::Step),
        ("five-random", Metric::Line),
        ("pennant", Metric::Piece),
        ("corner-small", Metric::Step),
    ];
    let mut text = String::new();
    for (name, metric) in cases {
        let puzzles = Fixture::named(name).unwrap().puzzles();
        let mut comparison = Comparison::new()
            .metric(metric)
            .limits(Limits::new().nodes(200_000))
            .strategies(&engine, Strategy::defaults(&puzzles, Some(metric)));
        text += &format!("{name}, {metric}\n");
        let results = comparison.run_all(&puzzles).unwrap();
        for (at, summary) in results.summaries().iter().enumerate() {
            let total = |measure| results.statistics(measure)[at].map_or(0.0, |all| all.total);
            text += &format!(
                "  {:21} solved {:2}  length {:3}  estimate {:3}  expanded {:6}  generated {:7}\n",
                summary.name,
                summary.solved,
                total(Measure::Length),
                total(Measure::StartEstimate),
                total(Measure::Expanded),
                total(Measure::Generated),
            );
        }
    }
    insta::assert_snapshot!(text);
}
