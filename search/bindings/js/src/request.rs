//! The puzzles, options and progress listener of a call.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde_json::json;
use slidewise_core::{Fixture, OptionSpelling, Puzzle, PuzzleReader, ReadOptions, read_puzzle};
use slidewise_search::{CancelToken, Engine, Event, Input, Setting, Settings};
use wasm_bindgen::prelude::*;

use crate::error::{Refusal, spelled};

/// WebAssembly addresses 4 GiB and never returns any, so freed blocks need room too.
const MAX_MEMORY: u64 = 2 << 30;

/// One engine for all calls, so that tables are built once.
pub(crate) static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Listener;

    /// Hears of progress, and answers whether to go on. It must not throw.
    #[wasm_bindgen(method)]
    pub fn hear(this: &Listener, progress: &str) -> bool;
}

/// Settings from a JSON list of names with values.
pub(crate) fn settings(options: &str) -> Result<Settings, Refusal> {
    let mut settings = Settings::new();
    settings.spelling = OptionSpelling::JavaScript;
    for (name, value) in serde_json::from_str::<Vec<(String, String)>>(options)? {
        if Setting::named(&name).is_err() {
            let known = Vec::from_iter(Setting::ALL.iter().map(|s| format!("option `{}`", s.name)));
            return Err(
                format!("option `{name}` is unknown; there are {}", known.join(", ")).into()
            );
        }
        settings.set(&name, &value)?;
    }
    if settings.limits.memory > Some(MAX_MEMORY) {
        return Err("option `memory-limit` can be at most 2 GiB in WebAssembly".into());
    }
    Ok(settings)
}

/// The same, with a listener that can cancel the search.
pub(crate) fn watched(options: &str, listener: &Listener) -> Result<Settings, Refusal> {
    let (mut settings, listener, token) =
        (settings(options)?, listener.clone(), CancelToken::new());
    settings.limits = settings.limits.cancel_token(token.clone()).observer(move |event| {
        let progress = match event {
            Event::Note(note) => json!(Event::Note(spelled(note))),
            other => json!(other),
        };
        if !listener.hear(&progress.to_string()) {
            token.cancel();
        }
    });
    Ok(settings)
}

/// The one puzzle of a text or fixture, and the input that holds it.
pub(crate) fn one(text: &str, settings: &Settings) -> Result<(Puzzle, Input), Refusal> {
    let entry = read_puzzle(&resolved(text), &read_options(settings)?).map_err(Refusal::in_text)?;
    Ok((entry.puzzle.clone(), Ok(entry).into()))
}

/// All the puzzles of a text or fixture. There is at least one.
pub(crate) fn all(text: &str, settings: &Settings) -> Result<Vec<(Puzzle, Input)>, Refusal> {
    let resolved = resolved(text);
    let mut reader = PuzzleReader::new(resolved.as_bytes(), read_options(settings)?);
    let mut entries = reader.by_ref().collect::<Result<Vec<_>, _>>().map_err(Refusal::in_text)?;
    let Some(first) = entries.first_mut() else { return Ok(vec![one(text, settings)?]) };
    first.notes.extend(reader.notes());
    Ok(entries.into_iter().map(|entry| (entry.puzzle.clone(), Ok(entry).into())).collect())
}

pub(crate) fn read_options(settings: &Settings) -> Result<ReadOptions, Refusal> {
    Ok(settings.read_options().map_err(|error| format!("in the goal, {error}"))?)
}

/// The text itself, or the puzzles of the fixture that it names.
fn resolved(text: &str) -> Cow<'_, str> {
    let Some(fixture) = Fixture::named(text.trim()) else { return text.into() };
    // As text, a tile board takes the goal of the options. As JSON, so do blocks.
    let line = |puzzle: &Puzzle| match puzzle {
        Puzzle::Tiles(tiles) => format!("{tiles}\n"),
        other => format!("{}\n", json!(other)),
    };
    fixture.puzzles().iter().map(line).collect()
}
