//! Solving, hints and scrambles.

use std::sync::{Arc, Mutex};

use serde_json::to_string;
use slidewise_core::{Size, TilePuzzle};
use slidewise_search::Scrambler;
use slidewise_search::frontend::HintRecord;
use wasm_bindgen::prelude::*;

use crate::error::Answer;
use crate::request::{ENGINE, Listener, one, watched};

/// A trace is not counted against the memory limit, so it keeps only this many expansions.
const MAX_TRACED: usize = 100_000;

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

/// Without a text, it scrambles tiles of the size that the options give.
#[wasm_bindgen]
pub fn scramble(
    text: Option<String>,
    distance: Option<u32>,
    seed: u64,
    options: &str,
    listener: &Listener,
) -> Answer {
    let settings = watched(options, listener)?;
    let puzzle = match (text, settings.rows.zip(settings.cols)) {
        (Some(text), _) => one(&text, &settings)?.0,
        (None, Some((rows, cols))) => {
            let goal = settings.read_goal()?.unwrap_or_default();
            TilePuzzle::new(goal.board(Size::new(rows, cols)?)?, &goal)?.into()
        }
        (None, None) => return Err("a size needs both `rows` and `cols`".into()),
    };
    let scrambler = Scrambler::new(puzzle, seed);
    let scrambler = distance.into_iter().fold(scrambler, |s, moves| s.distance(moves..=moves));
    let scrambled = scrambler.positions(&ENGINE, &settings.search_options()).next().transpose()?;
    Ok(to_string(&scrambled)?)
}
