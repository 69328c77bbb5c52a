//! Replaying, rewriting and drawing moves.

use serde_json::{Value, json, to_string};
use slidewise_core::{Animation, Metric, read_submissions};
use slidewise_search::Settings;
use slidewise_search::frontend::{ShortenRecord, VerifyRecord, grade_record};
use wasm_bindgen::prelude::*;

use crate::error::{Answer, Refusal};
use crate::request::{ENGINE, Listener, one, read_options, settings, watched};

#[wasm_bindgen]
pub fn verify(
    text: &str,
    moves: &str,
    optimal: bool,
    options: &str,
    listener: &Listener,
) -> Answer {
    let settings = watched(options, listener)?;
    let mut record = VerifyRecord::new(one(text, &settings)?.0, moves, &settings)?;
    if optimal {
        record = record.graded(&ENGINE, &settings)?;
    }
    Ok(to_string(&record)?)
}

#[wasm_bindgen]
pub fn grade(table: &str, column: Option<String>, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    let reading = read_options(&settings)?;
    let rows = read_submissions(table, column.as_deref()).map_err(Refusal::in_text)?;
    Ok(Value::from_iter(rows.iter().map(|row| grade_record(&ENGINE, row, &reading, &settings)))
        .to_string())
}

#[wasm_bindgen]
pub fn shorten(text: &str, moves: &str, options: &str, listener: &Listener) -> Answer {
    let settings = watched(options, listener)?;
    Ok(to_string(&ShortenRecord::new(&ENGINE, one(text, &settings)?.0, moves, &settings)?)?)
}

/// `writing` holds the option `moves` once more, for the style of the result.
#[wasm_bindgen]
pub fn split_moves(text: &str, moves: &str, writing: &str, options: &str) -> Answer {
    let (VerifyRecord { puzzle, metric, replay, .. }, _) = legal(text, moves, options)?;
    let (mut position, style) = (puzzle, settings(writing)?.move_style);
    let mut written = Vec::new();
    for one_move in replay.moves.split(metric) {
        let text = position.write_moves(&one_move, metric, style);
        let mut steps = Vec::new();
        for step in one_move.split(Metric::Step) {
            steps.push(position.write_moves(&step, Metric::Step, style));
            position = position.replay(&step)?;
        }
        written.push(json!({ "text": text, "steps": steps }));
    }
    Ok(to_string(&written)?)
}

/// An SVG picture, or with `player` a page.
#[wasm_bindgen]
pub fn picture(text: &str, moves: &str, player: bool, options: &str) -> Answer {
    let (VerifyRecord { puzzle, metric, replay, .. }, settings) = legal(text, moves, options)?;
    let stages = settings.method.map(|method| puzzle.stages(&replay.moves, metric, method));
    let animation = Animation::new(&puzzle, &replay.moves, metric, settings.move_style)?;
    let mut animation = animation.stages(&stages.unwrap_or_default());
    if replay.moves.count(metric) == 0 {
        animation = animation.title("");
    }
    Ok(to_string(&if player { animation.html() } else { animation.svg() }?)?)
}

/// The replay of moves that must all be legal, and the settings.
fn legal(text: &str, moves: &str, options: &str) -> Result<(VerifyRecord, Settings), Refusal> {
    let settings = settings(options)?;
    let record = VerifyRecord::new(one(text, &settings)?.0, moves, &settings)?;
    match record.replay.illegal {
        Some(illegal) => Err(illegal.into()),
        None => Ok((record, settings)),
    }
}
