//! A heuristic that is written in Python.

use std::ops::ControlFlow;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use slidewise_search::CustomHeuristic;
use slidewise_search::frontend::{cell_labels, cell_numbers};

use crate::worker::Caller;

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
