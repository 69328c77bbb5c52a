//! Comparing strategies, and following one.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use serde_json::json;
use slidewise_search::frontend::{RunProgress, SearchTree, run_record};
use slidewise_search::{Comparison, CsvWriter, Outcome, Report, Strategy};
use wasm_bindgen::prelude::*;

use crate::error::Answer;
use crate::request::{ENGINE, Listener, all, one, settings, watched};

/// A search tree is not counted against the memory limit, so it keeps only this many nodes.
const MAX_TREE_NODES: usize = 30_000;

#[wasm_bindgen]
pub fn compare(
    text: &str,
    names: Vec<String>,
    is_textbook: bool,
    options: &str,
    listener: &Listener,
) -> Answer {
    let mut settings = watched(options, listener)?;
    settings.limits.is_textbook = is_textbook;
    let inputs = all(text, &settings)?;
    let puzzles = inputs.iter().map(|(puzzle, _)| puzzle);
    let mut strategies =
        names.iter().map(|name| name.parse()).collect::<Result<Vec<Strategy>, _>>()?;
    if strategies.is_empty() {
        strategies = Strategy::defaults(puzzles.clone(), settings.metric());
    }
    let strategies = Strategy::with_heuristics(strategies, puzzles.clone(), settings.metric());
    for strategy in &strategies {
        let checks = puzzles.clone().map(|puzzle| strategy.check(puzzle, settings.metric()));
        checks.reduce(Result::or).transpose()?;
    }

    let (is_wanted, mut rows_so_far) = (Cell::new(true), CsvWriter::new());
    let comparison = settings.metric().into_iter().fold(Comparison::new(), Comparison::metric);
    let mut comparison =
        comparison.limits(settings.limits.clone()).strategies(&ENGINE, strategies.clone());
    comparison = comparison.observer(|progress| {
        let (Some(run), RunProgress { puzzle, strategy, name, .. }) = (progress.run(), progress)
        else {
            return;
        };
        let (report, input) = (run.result.as_ref().ok(), inputs[puzzle].1.clone());
        let record = run_record(input, puzzle + 1, Some((&strategies[strategy], &run)), &settings);
        let mut csv = Vec::new();
        rows_so_far.write(&mut csv, &record).expect("memory can be written");
        let progress = json!({
            "kind": "run",
            "strategy": name,
            "length": report.and_then(Report::length),
            "stopped": report.is_none_or(|report| matches!(report.outcome, Outcome::Stopped(_))),
            "expanded": report.map_or(0, |report| report.stats.expanded),
            "record": record,
            "csv": String::from_utf8_lossy(&csv),
        });
        is_wanted.set(listener.hear(&progress.to_string()));
    });
    let (mut records, mut writer, mut csv) = (Vec::new(), CsvWriter::new(), Vec::new());
    for (index, (puzzle, input)) in inputs.iter().enumerate().take_while(|_| is_wanted.get()) {
        for run in strategies.iter().zip(&comparison.run(puzzle)) {
            let record = run_record(input.clone(), index + 1, Some(run), &settings);
            writer.write(&mut csv, &record)?;
            records.push(record);
        }
    }
    let results = comparison.results();
    if let Some(fault) = results.faults().first() {
        return Err(fault.into());
    }
    let comparison = json!({
        "records": records,
        "csv": String::from_utf8(csv)?,
        "text": results.to_string(),
        "html": results.to_html("Strategies compared"),
        "svg": results.to_svg(),
    });
    Ok(comparison.to_string())
}

/// Those of some names that are strategies for a puzzle, each once and as `compare` names it.
#[wasm_bindgen]
pub fn applicable(text: &str, names: Vec<String>, options: &str) -> Answer {
    let settings = settings(options)?;
    let (puzzle, metric) = (one(text, &settings)?.0, settings.metric());
    let strategies = names.iter().flat_map(|name| name.parse::<Strategy>());
    let strategies = strategies.filter(|strategy| strategy.check(&puzzle, metric).is_ok());
    let named = Strategy::with_heuristics(strategies, [&puzzle], metric);
    Ok(json!(Vec::from_iter(named.iter().map(Strategy::to_string))).to_string())
}

/// Runs one strategy as `compare` does, and keeps the tree of its first expansions.
#[wasm_bindgen]
pub fn search_tree(text: &str, name: &str, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    let ((puzzle, input), metric) = (one(text, &settings)?, settings.metric());
    let strategy = Strategy::with_heuristics([name.parse()?], [&puzzle], metric)[0];
    let tree = Arc::new(Mutex::new(SearchTree::new(MAX_TREE_NODES)));
    let growing = Arc::clone(&tree);
    let limits = settings.limits.clone();
    let limits = limits.trace(move |step| growing.lock().expect("a panic aborts").add(step));
    let comparison = metric.into_iter().fold(Comparison::new(), Comparison::metric);
    let run = comparison.limits(limits).repeats(1).strategies(&ENGINE, [strategy]).run(&puzzle);
    let mut tree = tree.lock()?;
    if let Some(solution) = run[0].result.as_ref()?.solution() {
        tree.mark_solution(&puzzle, &solution.moves, metric.unwrap_or(puzzle.default_metric()));
    }
    let record = json!(run_record(input, 1, Some((&strategy, &run[0])), &settings));
    let nodes = Vec::from_iter(tree.records().map(|node| node.to_string())).join(",");
    Ok(format!(r#"{{"record":{record},"nodes":[{nodes}]}}"#))
}
