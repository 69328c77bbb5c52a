//! Generated levels as records.

use serde_json::{Value, json};
use slidewise_core::{Cell, Direction, Piece};

use super::fields::VERSION;
use crate::frontend::settings::{Settings, style_name};
use crate::generate::level::{Level, Levels, Shortfall};

/// One level, as a game needs it. The reader takes its puzzle, id and length.
pub fn level_record(level: &Level, settings: &Settings) -> Value {
    let blocks = level.puzzle.as_blocks().expect("levels are block puzzles");
    let piece = |piece: &Piece| {
        let (Cell { row, col }, (rows, cols)) = (piece.origin(), piece.extent());
        let axis = if blocks.allows(piece, Direction::Up) { "vertical" } else { "horizontal" };
        json!({
            "label": piece.label(), "row": row, "col": col, "rows": rows, "cols": cols,
            "axis": blocks.is_axis_locked().then_some(axis), "goal": blocks.is_goal_piece(piece),
        })
    };
    json!({
        "id": format!("{:016x}", level.id),
        "puzzle": level.puzzle,
        "text": level.puzzle.to_string(),
        "length": level.length,
        "metric": level.metric,
        "moves": level.puzzle.write_moves(&level.solution, level.metric, settings.move_style),
        "move_style": style_name(settings.move_style),
        "states": level.states,
        "pieces": Value::from_iter(blocks.pieces().iter().map(piece)),
        "version": VERSION,
    })
}

/// The result of a search for the hardest levels.
pub fn hardest_record(made: &Levels, settings: &Settings) -> Value {
    let is_complete = made.shortfall.is_none_or(Shortfall::is_proved);
    json!({
        "status": if is_complete { "complete" } else { "incomplete" },
        "note": made.shortfall.map(|shortfall| shortfall.to_string()),
        "levels": Value::from_iter(made.levels.iter().map(|level| level_record(level, settings))),
        "counts": made.counts,
        "census": made.census.map(|[a, b, c]| json!({ "layouts": a, "sets": b, "largest": c })),
        "version": VERSION,
    })
}
