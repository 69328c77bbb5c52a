//! The calls that search, and answer with records.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use serde_json::{Map, json, to_string};
use slidewise_core::{Cell, CornerLayout, CornerPuzzle, Puzzle, Size};
use slidewise_search::frontend::{
    CornerClaims, ExploreRecord, HintRecord, ShortenRecord, VerifyRecord, count_record,
    list_records, run_record, scramble_record,
};
use slidewise_search::{
    Comparison, Document, Input, Outcome, Record, Results, ScrambleError, Scrambler, Settings,
    StopReason, Strategy, Trace,
};

use crate::error::{Answer, Failure};
use crate::heuristic::Heuristic;
use crate::request::{Request, Text};
use crate::worker::{Caller, watched};

#[pyfunction]
pub(crate) fn solve(
    py: Python,
    request: &Request,
    text: Text,
    heuristic: Option<Heuristic>,
) -> PyResult<String> {
    watched(py, request, |caller| {
        Ok(to_string(&solved(request.input(&text)?, heuristic, caller, &caller.settings)?)?)
    })
}

/// `at` holds the blanks' cells, unless there are `blanks` of them in a row, or else a column.
#[pyfunction]
pub(crate) fn corner(
    py: Python,
    request: &Request,
    size: (usize, usize),
    blanks: usize,
    in_a_row: bool,
    at: Option<Vec<(usize, usize)>>,
    heuristic: Option<Heuristic>,
) -> PyResult<String> {
    watched(py, request, |caller| {
        let size = Size::new(size.0, size.1)?;
        let layout = if in_a_row { CornerLayout::Row } else { CornerLayout::Column };
        let cells = Vec::from_iter(at.iter().flatten().map(|&(row, col)| Cell::new(row, col)));
        let puzzle = match at {
            Some(_) => CornerPuzzle::with_cells(size, Cell::new(0, 0), &cells)?,
            None => CornerPuzzle::new(size, blanks, layout)?,
        };
        let mut record = solved(Puzzle::from(puzzle).into(), heuristic, caller, &caller.settings)?;
        CornerClaims::judge(&mut record, at.is_none().then_some(layout), false);
        Ok(to_string(&record)?)
    })
}

fn solved(
    input: Input,
    heuristic: Option<Heuristic>,
    caller: &Caller,
    settings: &Settings,
) -> Answer<Record> {
    let record = match (heuristic, input.puzzle()) {
        (Some(_), _) if settings.method.is_some() => {
            return Err("option `method` cannot be combined with a custom heuristic".into());
        }
        (Some(heuristic), Some(puzzle)) => {
            let heuristic = heuristic.called_through(caller);
            let report = caller.engine.solve_with(puzzle, &heuristic, &settings.search_options());
            Record::new(input, Some(report), settings)
        }
        _ => caller.engine.solve_record(input, settings),
    };
    record.result.as_ref()?;
    Ok(record)
}

#[pyfunction]
pub(crate) fn count_solutions(py: Python, request: &Request, text: Text) -> PyResult<String> {
    watched(py, request, |caller| {
        let (record, _) = count_record(&caller.engine, request.input(&text)?, &caller.settings);
        record.result.as_ref()?;
        Ok(to_string(&record)?)
    })
}

#[pyfunction]
pub(crate) fn all_solutions(
    py: Python,
    request: &Request,
    text: Text,
    most: usize,
) -> PyResult<String> {
    watched(py, request, |Caller { settings, engine, .. }| {
        let mut all = Vec::new();
        let ended = list_records(engine, request.input(&text)?, settings, |record| {
            all.push(record);
            if all.len() < most { Ok(()) } else { Err(()) }
        });
        if let Ok((whole, _)) = ended
            && let Outcome::Stopped(reason) = whole.result?.outcome
        {
            return Err(Failure::Stopped(format!("the list is incomplete, because {reason}")));
        }
        all.truncate(most);
        Ok(to_string(&all)?)
    })
}

/// The record of a search, and its first expansions.
#[pyfunction]
pub(crate) fn trace(
    py: Python,
    request: &Request,
    text: Text,
    heuristic: Option<Heuristic>,
) -> PyResult<(String, Vec<String>)> {
    /// A trace is not counted against the memory limit.
    const MOST: usize = 100_000;
    watched(py, request, |caller| {
        let (mut settings, all) = (caller.settings.clone(), Arc::new(Mutex::new(Vec::new())));
        let kept = Arc::clone(&all);
        settings.limits = settings.limits.trace(move |expansion| {
            if let Some(mut kept) = kept.lock().ok().filter(|kept| kept.len() < MOST) {
                kept.push(json!(expansion).to_string());
            }
        });
        let record = solved(request.input(&text)?, heuristic, caller, &settings)?;
        let expansions = std::mem::take(&mut *all.lock()?);
        Ok((to_string(&record)?, expansions))
    })
}

/// Writes the tree of a search to a file, in the DOT language.
#[pyfunction]
pub(crate) fn search_tree(
    py: Python,
    request: &Request,
    text: Text,
    heuristic: Option<Heuristic>,
    path: PathBuf,
) -> PyResult<()> {
    watched(py, request, |caller| {
        let (trace, mut settings) = (Trace::graphviz(File::create(path)?), caller.settings.clone());
        settings.limits = trace.watch(settings.limits);
        let record = solved(request.input(&text)?, heuristic, caller, &settings)?;
        if let Some((puzzle, metric)) = record.subject() {
            trace.name_moves(puzzle);
            record.solution().inspect(|found| trace.mark_solution(puzzle, &found.moves, metric));
        }
        Ok(trace.finish().map(drop)?)
    })
}

#[pyfunction]
pub(crate) fn is_solvable(py: Python, request: &Request, text: Text) -> PyResult<bool> {
    watched(py, request, |caller| {
        let answer = caller
            .engine
            .is_solvable(&request.puzzle(&text)?, &caller.settings.search_options())?;
        answer.map_err(|reason| Failure::Stopped(format!("undecided, because {reason}")))
    })
}

#[pyfunction]
pub(crate) fn verify(
    py: Python,
    request: &Request,
    text: Text,
    moves: &str,
    optimal: bool,
) -> PyResult<String> {
    watched(py, request, |Caller { settings, engine, .. }| {
        let mut record = VerifyRecord::new(request.puzzle(&text)?, moves, settings)?;
        if optimal {
            record = record.graded(engine, settings)?;
        }
        Ok(to_string(&record)?)
    })
}

#[pyfunction]
pub(crate) fn hint(py: Python, request: &Request, text: Text) -> PyResult<String> {
    watched(py, request, |caller| {
        let record =
            HintRecord::new(&caller.engine, request.puzzle(&text)?.into(), &caller.settings);
        record.result.as_ref()?;
        Ok(to_string(&record)?)
    })
}

#[pyfunction]
pub(crate) fn shorten(py: Python, request: &Request, text: Text, moves: &str) -> PyResult<String> {
    watched(py, request, |caller| {
        Ok(to_string(&ShortenRecord::new(
            &caller.engine,
            request.puzzle(&text)?,
            moves,
            &caller.settings,
        )?)?)
    })
}

#[pyfunction]
pub(crate) fn explore(
    py: Python,
    request: &Request,
    text: Option<Text>,
    hardest: usize,
) -> PyResult<String> {
    watched(py, request, |caller| {
        let puzzle = request.puzzle_or_solved(text.as_ref())?;
        Ok(to_string(&ExploreRecord::new(&caller.engine, &puzzle, hardest, &caller.settings)?)?)
    })
}

/// The positions that `scramble` is to make.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Draw {
    seed: u64,
    count: usize,
    distance: Option<(u32, u32)>,
    unique: bool,
    unsolvable: bool,
}

#[pyfunction]
pub(crate) fn scramble(
    py: Python,
    request: &Request,
    text: Option<Text>,
    draw: Draw,
) -> PyResult<Vec<String>> {
    watched(py, request, |caller| {
        let Draw { seed, count, distance, unique, unsolvable } = draw;
        let scrambler = Scrambler::new(request.puzzle_or_solved(text.as_ref())?, seed);
        let scrambler = scrambler.count(count as u64).unique(unique).unsolvable(unsolvable);
        let scrambler =
            distance.into_iter().fold(scrambler, |s, (near, far)| s.distance(near..=far));
        let (options, mut counter) = (caller.settings.search_options(), caller.counter(count));
        let written = scrambler.with_distances(&caller.engine, &options).enumerate().map(
            |(done, position)| {
                counter(done);
                match position {
                    _ if caller.token.is_cancelled() => Err(StopReason::Cancelled.into()),
                    Ok(position) => Ok(scramble_record(&position, &caller.settings).to_string()),
                    Err(error @ ScrambleError::Stopped(_)) => {
                        Err(Failure::Stopped(error.to_string()))
                    }
                    Err(error) => Err(error.into()),
                }
            },
        );
        written.collect()
    })
}

/// `named` holds lists of strategies, and `custom` heuristics with the strategy that each joins.
#[pyfunction]
pub(crate) fn compare(
    py: Python,
    request: &Request,
    texts: Vec<Text>,
    named: Vec<String>,
    custom: Vec<(String, Heuristic)>,
    repeats: Option<usize>,
) -> PyResult<String> {
    watched(py, request, |caller| {
        let Caller { settings, token, .. } = caller;
        let inputs = texts
            .iter()
            .map(|(text, name)| request.inputs(text, name.as_deref()))
            .collect::<Answer<Vec<_>>>()?
            .concat();
        let lists = named.iter().map(|names| Strategy::parse_list(names));
        let mut strategies = lists.collect::<Result<Vec<_>, _>>()?.concat();
        if strategies.is_empty() && custom.is_empty() {
            strategies = Strategy::defaults(inputs.iter().map(|input| &input.0), settings.metric());
        }
        let mut names = Vec::from_iter(strategies.iter().map(|s| (s.to_string(), None)));

        let comparison = settings.metric().into_iter().fold(Comparison::new(), Comparison::metric);
        let comparison = repeats.into_iter().fold(comparison, Comparison::repeats);
        let mut comparison = comparison
            .limits(settings.limits.clone())
            .strategies(&caller.engine, strategies.clone());
        for (strategy, heuristic) in custom {
            let strategy: Strategy = strategy.parse()?;
            let name = format!("{strategy}:{}", heuristic.name);
            names.push((name.clone(), Some(heuristic.name.clone())));
            strategies.push(strategy);
            comparison = comparison.custom_heuristic(
                name,
                &caller.engine,
                strategy,
                heuristic.called_through(caller),
            );
        }

        let (mut records, mut count) = (Vec::new(), caller.counter(inputs.len()));
        for (index, (puzzle, input)) in
            inputs.iter().enumerate().take_while(|_| !token.is_cancelled())
        {
            count(index);
            for run in strategies.iter().zip(&comparison.run(puzzle)) {
                records.push(to_string(&run_record(
                    input.clone(),
                    index + 1,
                    Some(run),
                    settings,
                ))?);
            }
        }
        let results = comparison.results();
        let forms = |tables: Document, name: &str| {
            let (markdown, latex) = (tables.to_markdown(), tables.to_latex());
            json!({ "text": tables.to_string(), "markdown": markdown, "latex": latex, "svg": results.plot(name) })
        };
        let table = |name: &str| Some((name.to_owned(), forms(results.table(name)?, name)));
        let comparison = json!({
            "names": names,
            "records": records,
            "faults": Vec::from_iter(results.faults().iter().map(ToString::to_string)),
            "by_strategy": forms(results.by_strategy(), ""),
            "by_depth": forms(results.by_depth(), ""),
            "tables": Map::from_iter(Results::TABLES.into_iter().filter_map(table)),
            "html": results.to_html("Strategies compared"),
        });
        Ok(comparison.to_string())
    })
}
