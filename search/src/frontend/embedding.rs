//! What the packages for other languages share: puzzles from one text.

use slidewise_core::{Fixture, ReadOptions, read_puzzle};

use crate::frontend::inputs::Input;

impl Input {
    /// The places of a text, or the puzzles of the fixture that it names. There is at least one.
    /// `note` is as for [`read_with_notes`](Self::read_with_notes).
    ///
    /// ```
    /// use slidewise_core::ReadOptions;
    /// use slidewise_search::Input;
    ///
    /// assert_eq!(Input::read_all(b"five-random", &ReadOptions::new(), drop).len(), 20);
    /// assert_eq!(Input::read_all(b"1 2/3 0\n\n1 2/0 3", &ReadOptions::new(), drop).len(), 2);
    /// ```
    pub fn read_all(text: &[u8], options: &ReadOptions, note: impl FnMut(String)) -> Vec<Self> {
        let Some(fixture) = str::from_utf8(text).ok().and_then(|name| Fixture::named(name.trim()))
        else {
            return Self::read_with_notes(text, options, note).collect();
        };
        // The options mean for a fixture just what they would mean for its text.
        let entries = fixture.puzzles().into_iter().map(|p| read_puzzle(&p.to_string(), options));
        let puzzles = entries.map(|entry| entry.map(|e| e.puzzle).map_err(|e| e.to_string()));
        puzzles.map(|puzzle| Self::new(puzzle).source(Some(fixture.name().into()))).collect()
    }
}
