//! A record for each of many answers or boards, on every core.

use pyo3::prelude::*;
use serde_json::{Value, json};
use slidewise_core::{Puzzle, read_submissions};
use slidewise_search::Settings;
use slidewise_search::frontend::{HintRecord, grade_record};

use crate::error::Answer;
use crate::request::{Request, Text};
use crate::worker::{Caller, watched};

#[pyfunction]
pub(crate) fn grade(
    py: Python,
    request: &Request,
    table: &str,
    column: Option<&str>,
) -> PyResult<Vec<String>> {
    watched(py, request, |caller| {
        records(read_submissions(table, column)?, caller, |row, settings| {
            Ok(grade_record(&caller.engine, row, &request.reading, settings))
        })
    })
}

#[pyfunction]
pub(crate) fn hints(py: Python, request: &Request, texts: Vec<Text>) -> PyResult<Vec<String>> {
    watched(py, request, |caller| {
        let puzzles = texts.iter().map(|(text, name)| request.puzzles(text, name.as_deref()));
        records(
            puzzles.collect::<Answer<Vec<_>>>()?.concat(),
            caller,
            |puzzle: &Puzzle, settings| {
                let record = HintRecord::new(&caller.engine, puzzle.clone().into(), settings);
                record.result.as_ref()?;
                Ok(json!(record))
            },
        )
    })
}

fn records<T: Send>(
    items: Vec<T>,
    caller: &Caller,
    record: impl Fn(&T, &Settings) -> Answer<Value> + Sync,
) -> Answer<Vec<String>> {
    let (mut all, mut count) = (Vec::new(), caller.counter(items.len()));
    let written = |item: &T, settings: &Settings| record(item, settings).map(|r| r.to_string());
    caller.engine.map_records(items.into_iter(), &caller.settings, written, |record| {
        count(all.len());
        record.map(|record| all.push(record))
    })?;
    Ok(all)
}
