//! Puzzles as they were read, with their places in the input.

use std::io::BufRead;
use std::sync::Arc;

use slidewise_core::{Entry, Fixture, Puzzle, PuzzleReader, ReadError, ReadOptions, read_puzzle};

/// One place in the input: a puzzle, or why there is none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The puzzle, or the message that says what is wrong with it.
    pub puzzle: Result<Puzzle, String>,
    /// What the reader assumed.
    pub notes: Vec<String>,
    /// The name of the file or fixture, if there is one.
    pub source: Option<Arc<str>>,
    /// The line on which the puzzle starts or the error lies, counted from 1.
    pub line: Option<usize>,
    /// The name or number that the input gives the puzzle.
    pub id: Option<String>,
    /// The length of a shortest solution, if the input states one.
    pub length: Option<u32>,
}

impl Input {
    /// A puzzle, or an error, that comes from no text.
    pub fn new(puzzle: Result<Puzzle, String>) -> Self {
        Self { puzzle, notes: Vec::new(), source: None, line: None, id: None, length: None }
    }

    /// The places of a text, read as they are asked for. Text without a puzzle gives an error.
    pub fn read<R: BufRead>(text: R, options: &ReadOptions) -> impl Iterator<Item = Self> + use<R> {
        Self::read_with_notes(text, options, drop)
    }

    /// As [`read`](Self::read). When the text ends, `note` gets each [remark on the text as a whole](PuzzleReader::notes).
    pub fn read_with_notes<R: BufRead, F: FnMut(String)>(
        text: R,
        options: &ReadOptions,
        mut note: F,
    ) -> impl Iterator<Item = Self> + use<R, F> {
        let mut reader = PuzzleReader::new(text, options.clone());
        let next = move || {
            reader.next().map(Self::from).or_else(|| {
                reader.notes().into_iter().for_each(&mut note);
                None
            })
        };
        let mut entries = std::iter::from_fn(next).fuse();
        let first = entries.next().unwrap_or_else(|| Self::new(Err("there is no puzzle".into())));
        std::iter::once(first).chain(entries)
    }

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
        // The options mean for a fixture just what they would mean for its text, except that a
        // piece and a cell replace the goal of blocks, as they do in JSON.
        let entries = fixture.puzzles().into_iter().map(|puzzle| {
            read_puzzle(&puzzle.to_string(), options).or_else(|error| match puzzle {
                Puzzle::Blocks(_) => read_puzzle(&serde_json::json!(puzzle).to_string(), options),
                _ => Err(error),
            })
        });
        let puzzles = entries.map(|entry| entry.map(|e| e.puzzle).map_err(|e| e.to_string()));
        puzzles.map(|puzzle| Self::new(puzzle).source(Some(fixture.name().into()))).collect()
    }

    /// Names the file or fixture.
    #[must_use]
    pub fn source(self, source: Option<Arc<str>>) -> Self {
        Self { source, ..self }
    }

    /// The puzzle, if there is one.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref().ok()
    }

    /// An error after the name of its source. The reader's errors name their own line.
    pub fn locate(&self, error: &str) -> String {
        self.source.as_ref().map_or_else(|| error.to_owned(), |source| format!("{source}: {error}"))
    }
}

impl From<Puzzle> for Input {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(Ok(puzzle))
    }
}

impl From<Result<Entry, ReadError>> for Input {
    fn from(entry: Result<Entry, ReadError>) -> Self {
        match entry {
            Ok(Entry { puzzle, notes, line, id, length, .. }) => {
                Self { notes, id, length, line: Some(line), ..puzzle.into() }
            }
            Err(error) => Self { line: Some(error.line()), ..Self::new(Err(error.to_string())) },
        }
    }
}
