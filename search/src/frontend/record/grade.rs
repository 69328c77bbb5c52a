//! The verdict on one row of a table of answers.

use serde_json::{Value, json};
use slidewise_core::{ReadOptions, Submission};

use super::fields::VERSION;
use super::verify::VerifyRecord;
use crate::engine::Engine;
use crate::frontend::inputs::Input;
use crate::frontend::settings::Settings;

/// The fields that every row has, in the order of a CSV file.
pub const GRADE_COLUMNS: &str = "line,id,verdict,length,shortest,excess,first_wasted_move,\
    distance_left,illegal_move,solved_by,stop_reason,metric,puzzle,answer,error";

/// The JSON result of one row. Whatever is wrong with the row is in its verdict.
pub fn grade_record(
    engine: &Engine,
    row: &Submission,
    reading: &ReadOptions,
    settings: &Settings,
) -> Value {
    let graded = |(puzzle, answer): (String, String)| {
        let inputs = <[Input; 1]>::try_from(Input::read_all(puzzle.as_bytes(), reading, drop));
        let [input] = inputs.or(Err("the row has several puzzles".to_owned()))?;
        let puzzle = input.puzzle.map_err(|error| format!("in the puzzle, {error}"))?;
        let record = VerifyRecord::new(puzzle.clone(), &answer, settings);
        let unreadable = record.as_ref().err().map(ToString::to_string);
        let record = record.or_else(|_| VerifyRecord::new(puzzle, "", settings));
        let record = record.and_then(|record| record.graded(engine, settings));
        let mut fields = json!(record.map_err(|error| error.to_string())?);
        if let Some(error) = unreadable {
            for name in ["length", "counts", "excess", "distance_left", "goal_met_at", "answer"] {
                fields[name] = Value::Null;
            }
            (fields["verdict"], fields["solved"]) = ("unreadable".into(), false.into());
            fields["error"] = error.into();
        }
        fields["notes"] = input.notes.into();
        Ok(fields)
    };
    let mut fields = row.texts.clone().and_then(graded).unwrap_or_else(|error| {
        let error = settings.spelling.apply(&error);
        json!({ "verdict": "unreadable", "solved": false, "error": error, "version": VERSION })
    });
    (fields["line"], fields["id"]) = (row.line.into(), row.id.clone().into());
    GRADE_COLUMNS.split(',').for_each(|name| _ = &mut fields[name]);
    fields
}
