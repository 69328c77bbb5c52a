//! What is known without a search: about a text's puzzles, and about the choices on offer.

use serde_json::{Value, from_value, json, to_string};
use slidewise_core::{Cell, Fixture, Goal, GraphPuzzle, Puzzle, Solvability, TilePuzzle};
use slidewise_search::frontend::COLOURS;
use slidewise_search::{Algorithm, HeuristicKind, Setting};
use wasm_bindgen::prelude::*;

use crate::error::{Answer, Refusal};
use crate::request::{all, one, settings};

#[wasm_bindgen]
pub fn read(text: &str, options: &str) -> Answer {
    let readings = all(text, &settings(options)?)?.into_iter().map(|(puzzle, input)| {
        let tiles = puzzle.as_tiles();
        json!({
            "puzzle": puzzle,
            "text": puzzle.to_string(),
            "caption": caption(&puzzle),
            "notes": input.notes,
            "metric": puzzle.default_metric(),
            "metrics": puzzle.metrics(),
            "goal": tiles.map(goal_name),
            "obstacle": obstacle(&puzzle),
            "repair": tiles.and_then(repair),
        })
    });
    Ok(to_string(&readings.collect::<Vec<_>>())?)
}

#[wasm_bindgen]
pub fn layout(text: &str, options: &str) -> Answer {
    let (puzzle, _) = one(text, &settings(options)?)?;
    let cells = puzzle.as_graph().map(|puzzle| {
        let graph = puzzle.graph();
        let cell = |(cell, (x, y))| {
            json!({
                "name": graph.name(cell),
                "place": graph.place(cell),
                "x": f64::from(x) / 100.0,
                "y": f64::from(y) / 100.0,
                "neighbours": graph.neighbours(cell),
            })
        };
        Value::from_iter(graph.cells().zip(graph.layout()).map(cell))
    });
    Ok(to_string(&cells)?)
}

#[wasm_bindgen]
pub fn catalogue() -> Answer {
    let choices = |setting| -> Result<Vec<Value>, Refusal> {
        let values = Setting::named(setting)?.values().into_iter();
        Ok(values.map(|value| choice(value.name, value.help)).collect())
    };
    let algorithms = Algorithm::ALL.iter().map(|a| choice(a.name(), Some(a.description())));
    let heuristics = HeuristicKind::ALL.iter().map(|h| choice(h.name(), Some(h.description())));
    let fixtures = Fixture::all().iter().map(|f| choice(f.name(), Some(f.description())));
    let catalogue = json!({
        "algorithms": Value::from_iter(algorithms),
        "heuristics": Value::from_iter(heuristics),
        "metrics": choices("metric")?,
        "methods": choices("method")?,
        "notations": choices("notation")?,
        "fixtures": Value::from_iter(fixtures),
        "colours": COLOURS,
    });
    Ok(catalogue.to_string())
}

fn choice(name: &str, description: Option<&str>) -> Value {
    json!({ "name": name, "description": description })
}

fn caption(puzzle: &Puzzle) -> String {
    match puzzle.as_graph() {
        Some(graph) => format!("tiles on {} cells", graph.tiles().len()),
        None => format!("{} {}", puzzle.size(), puzzle.family()),
    }
}

fn obstacle(puzzle: &Puzzle) -> Option<String> {
    match puzzle.as_graph().map(GraphPuzzle::solvability) {
        Some(Solvability::Unsolvable(why)) => Some(why.to_string()),
        _ => puzzle.as_tiles()?.why_unsolvable(),
    }
}

fn goal_name(puzzle: &TilePuzzle) -> String {
    puzzle.goal().standard_goal().map_or_else(|| puzzle.goal().to_string(), Goal::to_string)
}

/// A swap of two tiles that makes an unsolvable board solvable. It takes the last misplaced tile
/// home, so that a board with two tiles exchanged gets just those put back.
fn repair(puzzle: &TilePuzzle) -> Option<Value> {
    puzzle.obstacle()?;
    let (board, goal) = (puzzle.board().tiles(), puzzle.goal().tiles());
    let cells = || (0..board.len()).rev().filter(|&cell| board[cell] != 0);
    let homeward = cells().find(|&cell| goal[cell] != 0 && goal[cell] != board[cell]);
    let one = homeward.or_else(|| cells().next())?;
    let other =
        cells().find(|&cell| cell != one && (homeward.is_none() || board[cell] == goal[one]))?;
    let shown = [one, other].map(|cell| puzzle.board().number(board[cell]));
    let mut mended = json!(Puzzle::from(puzzle.clone()));
    for (cell, number) in [(one, shown[1]), (other, shown[0])] {
        let Cell { row, col } = puzzle.size().cell(cell);
        mended["board"][row][col] = number.into();
    }
    let is_mended = from_value::<TilePuzzle>(mended.clone()).ok()?.is_solvable();
    let tiles = [shown[0].min(shown[1]), shown[0].max(shown[1])];
    is_mended.then(|| json!({ "tiles": tiles, "puzzle": mended }))
}
