//! The options and the puzzles of a call.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use slidewise_core::{Goal, OptionSpelling, Puzzle, ReadOptions};
use slidewise_search::{Input, Settings};

use crate::error::{Answer, detached};

/// A batch could have a different note for every board.
const MAX_NOTES: usize = 10;

/// A text, and the name to put before its errors.
pub(crate) type Text = (PyBackedBytes, Option<String>);

/// Checked options, and the function that hears of progress.
#[pyclass(frozen, module = "slidewise._native")]
pub(crate) struct Request {
    pub(crate) settings: Settings,
    pub(crate) listener: Py<PyAny>,
    /// Raises an exception once the call is cancelled.
    pub(crate) check: Py<PyAny>,
    pub(crate) reading: ReadOptions,
    /// What the reader assumed, where no record says so.
    notes: Mutex<Vec<String>>,
}

#[pymethods]
impl Request {
    #[new]
    fn new(
        py: Python,
        options: Vec<(String, String)>,
        listener: Py<PyAny>,
        check: Py<PyAny>,
    ) -> PyResult<Self> {
        detached(py, || {
            let mut settings = Settings::new();
            settings.spelling = OptionSpelling::Python;
            options.iter().try_for_each(|(name, value)| settings.set(name, value))?;
            settings.search_options().check()?;
            let reading = settings.read_options().map_err(|error| format!("goal: {error}"))?;
            Ok(Self { settings, listener, check, reading, notes: Mutex::default() })
        })
    }

    fn notes(&self) -> Vec<String> {
        self.notes.lock().map(|notes| notes.clone()).unwrap_or_default()
    }
}

impl Request {
    /// The puzzles of a text or fixture, each with its input. There is at least one.
    pub(crate) fn inputs(&self, text: &[u8], name: Option<&str>) -> Answer<Vec<(Puzzle, Input)>> {
        let checked = |mut input: Input| {
            input.source = input.source.or_else(|| name.map(Into::into));
            Ok((input.puzzle.clone().map_err(|error| input.locate(&error))?, input))
        };
        let inputs = Input::read_all(text, &self.reading, |note| self.note(note));
        inputs.into_iter().map(checked).collect()
    }

    pub(crate) fn input(&self, (text, name): &Text) -> Answer<Input> {
        only(self.inputs(text, name.as_deref())?).map(|(_, input)| input)
    }

    /// The puzzles alone. Their notes are kept for the caller.
    pub(crate) fn puzzles(&self, text: &[u8], name: Option<&str>) -> Answer<Vec<Puzzle>> {
        let without_notes = |(puzzle, input): (Puzzle, Input)| {
            input.notes.into_iter().for_each(|note| self.note(note));
            puzzle
        };
        Ok(self.inputs(text, name)?.into_iter().map(without_notes).collect())
    }

    pub(crate) fn puzzle(&self, (text, name): &Text) -> Answer<Puzzle> {
        only(self.puzzles(text, name.as_deref())?)
    }

    /// The puzzle of the text, or else the solved tile board that the size and the goal describe.
    pub(crate) fn puzzle_or_solved(&self, text: Option<&Text>) -> Answer<Puzzle> {
        text.map_or_else(|| Ok(self.settings.solved_puzzle()?), |text| self.puzzle(text))
    }

    pub(crate) fn goal(&self) -> Answer<Goal> {
        Ok(self.settings.read_goal()?.unwrap_or_default())
    }

    fn note(&self, note: String) {
        if let Ok(mut notes) = self.notes.lock()
            && notes.len() < MAX_NOTES
            && !notes.contains(&note)
        {
            notes.push(note);
        }
    }
}

fn only<T>(puzzles: Vec<T>) -> Answer<T> {
    let [one] = puzzles.try_into().map_err(|all: Vec<_>| {
        let count = all.len();
        format!("the input holds {count} puzzles; give just one, or split it with `slidewise.read`")
    })?;
    Ok(one)
}
