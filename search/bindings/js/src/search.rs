//! Solving, hints, counts and scrambles.

use std::sync::{Arc, Mutex};

use serde_json::{from_str, to_string};
use slidewise_core::{Cell, CornerLayout, CornerPuzzle, Puzzle, Size};
use slidewise_search::frontend::{
    CornerClaims, ExploreRecord, HintRecord, count_record, list_records, scramble_record,
};
use slidewise_search::{Outcome, Scrambler, Settings};
use wasm_bindgen::prelude::*;

use crate::error::{Answer, Refusal};
use crate::request::{ENGINE, Listener, one, watched};

/// A trace is not counted against the memory limit, so it keeps only this many expansions.
const MAX_TRACED: usize = 100_000;
/// Nor is the text of a list of scrambles.
const MAX_SCRAMBLED_BYTES: usize = 128 << 20;

#[wasm_bindgen]
pub fn solve(text: &str, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    let record = ENGINE.solve_record(one(text, &settings)?.1, &settings);
    record.result.as_ref()?;
    Ok(to_string(&record)?)
}

#[wasm_bindgen]
pub fn trace(text: &str, options: &str, listener: &Listener) -> Answer {
    let (mut settings, expansions) =
        (watched(options, listener)?, Arc::new(Mutex::new(Vec::new())));
    let kept = Arc::clone(&expansions);
    settings.limits = settings.limits.trace(move |expansion| {
        let mut kept = kept.lock().expect("a panic aborts");
        if kept.len() < MAX_TRACED {
            kept.push(expansion.clone());
        }
    });
    let record = ENGINE.solve_record(one(text, &settings)?.1, &settings);
    record.result.as_ref()?;
    let expansions = to_string(&*expansions.lock()?)?;
    Ok(format!(r#"{{"record":{},"expansions":{expansions}}}"#, to_string(&record)?))
}

#[wasm_bindgen]
pub fn hint(text: &str, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    let record = HintRecord::new(&ENGINE, one(text, &settings)?.1, &settings);
    record.result.as_ref()?;
    Ok(to_string(&record)?)
}

#[wasm_bindgen]
pub fn is_solvable(text: &str, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    let answer = ENGINE.is_solvable(&one(text, &settings)?.0, &settings.search_options())?;
    Ok(answer.map_err(|reason| format!("undecided, because {reason}"))?.to_string())
}

#[wasm_bindgen]
pub fn count_solutions(text: &str, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    let (record, _) = count_record(&ENGINE, one(text, &settings)?.1, &settings);
    record.result.as_ref()?;
    Ok(to_string(&record)?)
}

#[wasm_bindgen]
pub fn all_solutions(text: &str, most: usize, options: &str, listener: &Listener) -> Answer {
    let (settings, mut all) = (watched(options, listener)?, Vec::new());
    let ended = list_records(&ENGINE, one(text, &settings)?.1, &settings, |record| {
        all.push(record);
        if all.len() < most { Ok(()) } else { Err(()) }
    });
    if let Ok((whole, _)) = ended
        && let Outcome::Stopped(reason) = whole.result?.outcome
    {
        return Err(format!("the list is incomplete, because {reason}").into());
    }
    all.truncate(most);
    Ok(to_string(&all)?)
}

/// `at` holds the blanks' cells, unless there are `blanks` of them in a row, or else a column.
#[wasm_bindgen]
pub fn corner(
    rows: usize,
    cols: usize,
    blanks: usize,
    in_a_row: bool,
    at: Option<String>,
    options: &str,
    listener: &Listener,
) -> Answer {
    let (settings, size) = (watched(options, listener)?, Size::new(rows, cols)?);
    let layout = if in_a_row { CornerLayout::Row } else { CornerLayout::Column };
    let puzzle = match &at {
        Some(at) => CornerPuzzle::with_cells(size, Cell::new(0, 0), &from_str::<Vec<_>>(at)?)?,
        None => CornerPuzzle::new(size, blanks, layout)?,
    };
    let mut record = ENGINE.solve_record(Puzzle::from(puzzle).into(), &settings);
    record.result.as_ref()?;
    CornerClaims::judge(&mut record, at.is_none().then_some(layout), false);
    Ok(to_string(&record)?)
}

#[wasm_bindgen]
pub fn explore(text: Option<String>, hardest: usize, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    Ok(to_string(&ExploreRecord::new(&ENGINE, &subject(text, &settings)?, hardest, &settings)?)?)
}

/// `draw` is JSON: the count, the ends of the distance or `null`, `unique` and `unsolvable`.
#[wasm_bindgen]
pub fn scramble(
    text: Option<String>,
    seed: u64,
    draw: &str,
    options: &str,
    listener: &Listener,
) -> Answer {
    let settings = watched(options, listener)?;
    let (count, distance, unique, unsolvable): (u64, Option<(u32, u32)>, _, _) = from_str(draw)?;
    let scrambler = Scrambler::new(subject(text, &settings)?, seed);
    let scrambler = scrambler.count(count).unique(unique).unsolvable(unsolvable);
    let scrambler = distance.into_iter().fold(scrambler, |s, (near, far)| s.distance(near..=far));
    let (options, mut list) = (settings.search_options(), String::new());
    for position in scrambler.with_distances(&ENGINE, &options) {
        list += if list.is_empty() { "" } else { "," };
        list += &scramble_record(&position?, &settings).to_string();
        if list.len() > MAX_SCRAMBLED_BYTES {
            return Err("these positions take over 128 MiB; ask for fewer at a time".into());
        }
    }
    Ok(format!("[{list}]"))
}

/// The puzzle of the text, or else the solved board that the size and the goal describe.
fn subject(text: Option<String>, settings: &Settings) -> Result<Puzzle, Refusal> {
    text.map_or_else(|| Ok(settings.solved_puzzle()?), |text| Ok(one(&text, settings)?.0))
}
