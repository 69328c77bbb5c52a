//! Comparing strategies.

use std::cell::Cell;

use serde_json::json;
use slidewise_search::frontend::{RunProgress, run_record};
use slidewise_search::{Comparison, CsvWriter, Outcome, Report, Strategy};
use wasm_bindgen::prelude::*;

use crate::error::Answer;
use crate::request::{ENGINE, Listener, all, one, settings, watched};

#[wasm_bindgen]
pub fn compare(text: &str, names: Vec<String>, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    let inputs = all(text, &settings)?;
    let puzzles = inputs.iter().map(|(puzzle, _)| puzzle);
    let mut strategies =
        names.iter().map(|name| name.parse()).collect::<Result<Vec<Strategy>, _>>()?;
    if strategies.is_empty() {
        strategies = Strategy::defaults(puzzles.clone(), settings.metric());
    }
    for strategy in &strategies {
        let checks = puzzles.clone().map(|puzzle| strategy.check(puzzle, settings.metric()));
        checks.reduce(Result::or).transpose()?;
    }

    let is_wanted = Cell::new(true);
    let comparison = settings.metric().into_iter().fold(Comparison::new(), Comparison::metric);
    let mut comparison =
        comparison.limits(settings.limits.clone()).strategies(&ENGINE, strategies.clone());
    comparison = comparison.observer(|RunProgress { name, result, .. }| {
        let Some(report) = result.map(Result::ok) else { return };
        let progress = json!({
            "kind": "run",
            "strategy": name,
            "length": report.and_then(Report::length),
            "stopped": report.is_none_or(|report| matches!(report.outcome, Outcome::Stopped(_))),
            "expanded": report.map_or(0, |report| report.stats.expanded),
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

/// Those of some names that are strategies for a puzzle, each once and in its standard form.
#[wasm_bindgen]
pub fn applicable(text: &str, names: Vec<String>, options: &str) -> Answer {
    let settings = settings(options)?;
    let (puzzle, mut found) = (one(text, &settings)?.0, Vec::new());
    for strategy in names.iter().flat_map(|name| name.parse::<Strategy>()) {
        if strategy.check(&puzzle, settings.metric()).is_ok()
            && !found.contains(&strategy.to_string())
        {
            found.push(strategy.to_string());
        }
    }
    Ok(json!(found).to_string())
}
