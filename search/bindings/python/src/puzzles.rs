//! What is known without a search.

use pyo3::prelude::*;
use serde_json::{json, to_string};
use slidewise_core::{Animation, Fixture, Puzzle};
use slidewise_search::Setting;
use slidewise_search::frontend::{VerifyRecord, cell_labels, cell_numbers};

use crate::error::{Answer, detached};
use crate::request::{Request, Text};

/// The positions along a solution are refused if they have more cells than this in all.
const MAX_PATH_CELLS: usize = 20_000_000;

/// The options and the built-in puzzles.
#[pyfunction]
pub(crate) fn catalogue() -> String {
    let options = Setting::ALL.iter().map(|setting| {
        json!({
            "name": setting.name.replace('-', "_"),
            "group": format!("{:?}", setting.group).to_lowercase(),
            "help": setting.help,
            "values": Vec::from_iter(setting.values().iter().map(|value| value.name)),
        })
    });
    let fixtures = Fixture::all().iter().map(|fixture| (fixture.name(), fixture.description()));
    json!({ "options": Vec::from_iter(options), "fixtures": Vec::from_iter(fixtures) }).to_string()
}

#[pyfunction]
pub(crate) fn read(py: Python, request: &Request, text: Text, only_one: bool) -> PyResult<String> {
    detached(py, || {
        let all = match only_one {
            true => vec![request.puzzle(&text)?],
            false => request.puzzles(&text.0, text.1.as_deref())?,
        };
        Ok(to_string(&all)?)
    })
}

/// A puzzle's text, its cells, and whether it is solved.
#[pyfunction]
pub(crate) fn cells(py: Python, puzzle: &str) -> PyResult<String> {
    detached(py, || {
        let puzzle: Puzzle = serde_json::from_str(puzzle)?;
        let fields = json!({
            "text": puzzle.to_string(),
            "rows": puzzle.size().rows(),
            "cols": puzzle.size().cols(),
            "numbers": cell_numbers(&puzzle),
            "labels": cell_labels(&puzzle),
            "is_solved": puzzle.is_solved(),
        });
        Ok(fields.to_string())
    })
}

/// The start, and the position after each move.
#[pyfunction]
pub(crate) fn positions(
    py: Python,
    request: &Request,
    text: Text,
    moves: &str,
) -> PyResult<String> {
    detached(py, || {
        let record = replay(request, &text, moves)?;
        if record.length().saturating_mul(record.puzzle.size().area()) > MAX_PATH_CELLS {
            let limit = slidewise_search::frontend::grouped(MAX_PATH_CELLS as u64);
            return Err(format!("the boards along the way have more than {limit} cells").into());
        }
        let mut positions = vec![record.puzzle];
        for one_move in record.replay.moves.split(record.metric) {
            positions.push(positions[positions.len() - 1].replay(&one_move)?);
        }
        Ok(to_string(&positions)?)
    })
}

/// An SVG picture, or with `player` a page.
#[pyfunction]
pub(crate) fn picture(
    py: Python,
    request: &Request,
    text: Text,
    moves: &str,
    title: &str,
    player: bool,
) -> PyResult<String> {
    detached(py, || {
        let VerifyRecord { puzzle, metric, replay, move_style, .. } =
            replay(request, &text, moves)?;
        let stages = request.settings.method.map(|by| puzzle.stages(&replay.moves, metric, by));
        let animation = Animation::new(&puzzle, &replay.moves, metric, move_style)?;
        let animation = animation.title(title).stages(&stages.unwrap_or_default());
        Ok(if player { animation.html() } else { animation.svg() }?)
    })
}

/// The replay of moves that must all be legal.
fn replay(request: &Request, text: &Text, moves: &str) -> Answer<VerifyRecord> {
    let record = VerifyRecord::new(request.puzzle(text)?, moves, &request.settings)?;
    match &record.replay.illegal {
        Some(illegal) => Err(illegal.into()),
        None => Ok(record),
    }
}
