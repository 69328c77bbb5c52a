//! A heuristic that is written in Python.

use std::ops::ControlFlow;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;
use slidewise_search::CustomHeuristic;
use slidewise_search::frontend::{cell_labels, cell_numbers};

use crate::error::Failure;
use crate::request::{Request, Text};
use crate::worker::{Caller, watched};

/// The attributes of a `slidewise.Heuristic`.
#[derive(FromPyObject)]
pub(crate) struct Heuristic {
    pub(crate) name: String,
    batch: Option<usize>,
    admissible: bool,
    /// Takes cell numbers as bytes, the rows, the columns and the labels, and gives a value a board.
    #[pyo3(attribute("_evaluate"))]
    evaluate: Py<PyAny>,
}

impl Heuristic {
    pub(crate) fn called_through(self, caller: &Caller) -> CustomHeuristic<'_> {
        let evaluate = Arc::new(self.evaluate);
        let heuristic = CustomHeuristic::new(self.name, move |positions, values| {
            let (size, labels) = (positions[0].size(), cell_labels(positions[0]));
            let cells = positions.iter().flat_map(|position| cell_numbers(position));
            let (cells, evaluate) =
                (Vec::from_iter(cells.flat_map(u32::to_ne_bytes)), evaluate.clone());
            let answer = caller.ask(move |py| {
                let boards = (PyByteArray::new(py, &cells), size.rows(), size.cols(), labels);
                evaluate.bind(py).call1(boards)?.extract::<Vec<f64>>()
            });
            let Some(answer) = answer else { return ControlFlow::Break(()) };
            values.copy_from_slice(&answer);
            ControlFlow::Continue(())
        });
        heuristic.batch(self.batch.unwrap_or(1)).admissible(self.admissible)
    }
}

#[pyfunction]
pub(crate) fn check_heuristic(
    py: Python,
    request: &Request,
    text: Option<Text>,
    heuristic: Heuristic,
) -> PyResult<String> {
    watched(py, request, |caller| {
        let (puzzle, options) =
            (request.puzzle_or_solved(text.as_ref())?, caller.settings.search_options());
        let found =
            caller.engine.check_heuristic(&puzzle, heuristic.called_through(caller), &options)?;
        let (check, is_whole) = found.map_err(|why| {
            Failure::Stopped(format!("not every position was checked, because {why}"))
        })?;
        // A part of the space can refute a heuristic, but not prove it.
        let verdict = |holds: bool| (is_whole || !holds).then_some(holds);
        let fields = json!({
            "admissible": verdict(check.is_admissible()),
            "consistent": verdict(check.is_consistent()),
            "complete": is_whole,
            "states": check.states,
            "overestimates": check.overestimates,
            "moves": check.moves,
            "inconsistent_moves": check.inconsistent_moves,
            "accuracy": check.accuracy,
            "counterexample": check.smallest.as_ref().map(|found| {
                json!({ "puzzle": found.state, "estimate": found.estimate, "distance": found.distance })
            }),
            "inconsistency": check.inconsistency.as_ref().map(|[(before, high), (after, low)]| {
                json!({ "puzzle": before, "estimate": high, "next": after, "next_estimate": low })
            }),
        });
        Ok(fields.to_string())
    })
}
