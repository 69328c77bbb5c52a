//! New levels.

use pyo3::prelude::*;
use serde_json::Value;
use slidewise_search::Generator;
use slidewise_search::frontend::{hardest_record, level_record};

use crate::error::Failure;
use crate::request::{Request, Text};
use crate::worker::watched;

/// The levels that `generate` is to make. A range has both its ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Wish {
    moves: Option<(u32, u32)>,
    count: Option<usize>,
    seed: u64,
    pieces: Option<(u32, u32)>,
    walls: Option<(u32, u32)>,
    hardest: bool,
}

#[pyfunction]
pub(crate) fn generate(py: Python, request: &Request, text: Text, wish: Wish) -> PyResult<String> {
    watched(py, request, |caller| {
        let settings = &caller.settings;
        let mut generator = match settings.named_generator(&String::from_utf8_lossy(&text.0)) {
            Some(named) => named?,
            None => Generator::new(request.puzzle(&text)?),
        };
        let ranges = [wish.moves, wish.pieces, wish.walls];
        [generator.moves, generator.pieces, generator.walls] =
            ranges.map(|ends| ends.map(|(least, most)| least..=most));
        (generator.count, generator.seed, generator.hardest) =
            (wish.count, wish.seed, wish.hardest);
        let made = caller.engine.generate(&generator, &settings.search_options())?;
        let record = match made.shortfall {
            _ if wish.hardest => hardest_record(&made, settings),
            Some(shortfall) if shortfall.is_proved() => return Err(shortfall.into()),
            Some(shortfall) => return Err(Failure::Stopped(shortfall.to_string())),
            None => Value::from_iter(made.levels.iter().map(|level| level_record(level, settings))),
        };
        Ok(record.to_string())
    })
}
