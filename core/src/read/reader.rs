//! A stream of puzzles.

use std::io::BufRead;
use std::iter::FusedIterator;

use crate::base::text::{excerpt, in_words};
use crate::puzzles::any::Puzzle;
use crate::read::draft::{Body, Draft, Reading};
use crate::read::error::{ReadError, ReadErrorKind};
use crate::read::families::choose::choose;
use crate::read::fields::expand;
use crate::read::group::grouper::Grouper;
use crate::read::group::header::Counter;
use crate::read::group::window::Wait;
use crate::read::lex::lines::Stream;
use crate::read::options::ReadOptions;
use crate::read::overview::Overview;
use crate::read::text::{PASTE, Place};

/// A puzzle that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What was assumed in reading it, in sentences for the user.
    pub notes: Vec<String>,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// The index or name that the input gives it.
    pub id: Option<String>,
    /// The length of a solution, if the input states one. It is not checked.
    pub length: Option<u32>,
}

/// The puzzles in a text of any length, in any [notation](crate::Notation) and common encoding.
///
/// A faulty puzzle gives an error in its place, and reading goes on. Only a failed read or a
/// passed limit ends it early. An empty input gives nothing.
///
/// Memory does not grow with the number of puzzles. A board on one line that marks its own end,
/// such as `1 2/3 0`, is given without waiting for another line.
///
/// ```
/// use slidewise_core::{PuzzleReader, ReadOptions};
///
/// let text = "1 2 3/4 0 5\n1 2 3/4 5 5\n[[1, 0], [3, 2]]\n";
/// let results: Vec<_> = PuzzleReader::new(text.as_bytes(), ReadOptions::new()).collect();
/// assert!(results[0].is_ok() && results[2].is_ok());
/// assert_eq!(
///     results[1].as_ref().unwrap_err().to_string(),
///     "line 2, column 11: 5 appears twice; the blank is missing",
/// );
/// ```
#[derive(Debug)]
pub struct PuzzleReader<R> {
    pipeline: Pipeline,
    grouper: Grouper<R>,
}

/// What the reader remembers from puzzle to puzzle.
#[derive(Debug, Default)]
struct Pipeline {
    counter: Counter,
    overview: Overview,
}

impl<R: BufRead> PuzzleReader<R> {
    /// A reader of the input. Nothing is read yet.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self { pipeline: Pipeline::default(), grouper: Grouper::new(input, Place::START, options) }
    }

    /// Remarks on the input as a whole, in sentences for the user. They are complete once the last
    /// entry has been taken and the reader has returned `None`.
    ///
    /// ```
    /// use slidewise_core::{PuzzleReader, ReadOptions};
    ///
    /// let mut reader = PuzzleReader::new("1 2/0 3\n0 2/1 3".as_bytes(), ReadOptions::new());
    /// assert_eq!(reader.by_ref().count(), 2);
    /// assert!(reader.notes()[0].contains("option `pairs`"));
    /// ```
    pub fn notes(&self) -> Vec<String> {
        let Grouper { titles, window, .. } = &self.grouper;
        let notes = self.pipeline.overview.notes().into_iter().chain(titles.ignored.clone());
        notes.map(|note| window.options.spelling.apply(&note)).collect()
    }
}

impl<R: BufRead> Iterator for PuzzleReader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.pipeline.next(&mut self.grouper)
    }
}

impl<R: BufRead> FusedIterator for PuzzleReader<R> {}

impl Pipeline {
    fn next(&mut self, grouper: &mut Grouper<Stream>) -> Option<Result<Entry, ReadError>> {
        let Some(draft) = grouper.next() else { return self.counter.finish().map(Err) };
        // A bare board of tiles has no goal of its own, and no rules or headers.
        let bare = draft.as_ref().ok().filter(|draft| draft.goal.is_none());
        let is_grid =
            bare.is_some_and(|d| d.grid().is_some() && d.rules.is_none() && d.headers.is_empty());
        let is_bare =
            bare.is_some_and(|draft| matches!(draft.body, Body::Grid(_) | Body::Board(_)));
        let entry = draft.and_then(|draft| self.entry(draft, grouper));
        let tiles =
            entry.as_ref().ok().filter(|_| is_bare).and_then(|entry| entry.puzzle.as_tiles());
        self.overview.add(tiles.filter(|_| grouper.given.is_none()));
        if let Some(tiles) = tiles.filter(|_| {
            is_grid && entry.as_ref().is_ok_and(|e| e.notes.is_empty() && e.id.is_none())
        }) {
            grouper.expect_more(tiles.board());
        }
        self.counter.puzzles += 1;
        Some(entry.map_err(|error| error.spelled(grouper.window.options.spelling)))
    }

    fn entry(&mut self, draft: Draft, grouper: &mut Grouper<Stream>) -> Result<Entry, ReadError> {
        let draft = expand(draft, &grouper.window.options, 0)?;
        let Reading { puzzle, mut notes } = with_goal(&draft, grouper)?;
        let mut has_more = || grouper.window.look(0, Wait::Always).is_some();
        notes.extend(self.counter.explain(&draft.headers, &puzzle, &mut has_more)?);
        let is_cell = puzzle.size().area() == 1 && draft.goal.is_none() && draft.grid().is_some();
        if is_cell && (self.counter.puzzles > 0 || has_more()) {
            return Err(draft.at.error(format!("this cell belongs to no board; {PASTE}")));
        }
        let options = &grouper.window.options;
        contradiction(&draft, &puzzle, options)
            .map_or(Ok(()), |cause| Err(draft.at.conflict(cause)))?;
        notes.extend(draft.notes);
        if draft.goal.is_some() && puzzle.as_tiles().is_some() {
            notes.push("The goal was taken from the input.".into());
        } else if options.pairs && draft.goal.is_none() {
            notes.push(
                "This puzzle brings its own goal, so option `pairs` does not apply to it.".into(),
            );
        }
        if puzzle.as_blocks().is_some_and(|blocks| !blocks.is_solved() && !blocks.can_move()) {
            let advice = "an empty cell is `.`, and all cells with one label are one piece";
            notes.push(format!("No piece can move, so the board may have been misread: {advice}."));
        }
        notes.iter_mut().for_each(|note| *note = options.spelling.apply(note));
        Ok(Entry {
            puzzle,
            notes,
            line: draft.at.line as usize,
            id: draft.id,
            length: draft.length,
        })
    }
}

/// The puzzle with its own goal or that of the options. If there are both, they must agree.
fn with_goal(draft: &Draft, grouper: &Grouper<Stream>) -> Result<Reading, ReadError> {
    let (options, own) = (&grouper.window.options, draft.goal.as_ref());
    let Some((given, goal)) = grouper.given.as_ref().zip(options.goal.as_ref()) else {
        return choose(draft, own, options);
    };
    // The goal of the options has no place in the text.
    let place = |error: ReadError| {
        if error.line() == 0 {
            draft.at.conflict(format!("in option `goal`: {}", error.cause()))
        } else {
            error
        }
    };
    let other = choose(draft, Some(given), options).map_err(place);
    if own.is_none() && !matches!(draft.body, Body::Whole(Puzzle::Tiles(_))) {
        return other;
    }
    let reading = choose(draft, own, options)?;
    let (tiles, size) =
        (reading.puzzle.as_tiles().map(|tiles| tiles.goal()), reading.puzzle.size());
    let agrees = tiles
        .is_some_and(|own| goal.board(size).is_ok_and(|goal| goal.tiles() == own.tiles()))
        || other.is_ok_and(|other| other.puzzle == reading.puzzle);
    let own = tiles.map(|own| format!(", {}", excerpt(&own.to_string()))).unwrap_or_default();
    let cause = format!("this puzzle has its own goal{own}, which contradicts option `goal`");
    agrees.then_some(reading).ok_or(draft.at.conflict(cause))
}

/// What the options or the stated rows and columns say against a puzzle, if anything.
fn contradiction(draft: &Draft, puzzle: &Puzzle, options: &ReadOptions) -> Option<String> {
    let (size, family, rules) = (puzzle.size(), puzzle.family(), draft.rules());
    let sides = [
        ("rows", options.rows, rules.rows, size.rows()),
        ("cols", options.cols, rules.cols, size.cols()),
    ];
    for (name, asked, stated, actual) in sides {
        let asked =
            asked.filter(|&side| side != actual).map(|side| format!("option `{name} = {side}`"));
        let stated =
            || stated.filter(|&side| side != actual).map(|side| format!("`{name}: {side}`"));
        if let Some(other) = asked.or_else(stated) {
            return Some(format!("the board has {}, which contradicts {other}", in_words(size)));
        }
    }
    let notation = options.notation;
    if notation.family().is_some_and(|asked| asked != family && puzzle.as_graph().is_none()) {
        return Some(format!("this {family} puzzle is not in option `notation = {notation}`"));
    }
    let targets = puzzle.as_blocks().map_or(&[][..], |blocks| blocks.targets());
    let label =
        options.target.filter(|&label| targets.iter().all(|piece| piece.label() != label))?;
    Some(format!("option `target` names {label:?}, which is no goal piece of this puzzle"))
}

/// Reads a text that holds just one puzzle.
///
/// ```
/// use slidewise_core::{ReadOptions, read_puzzle};
///
/// let entry = read_puzzle("4 1 2 5 0 3", &ReadOptions::new().rows(3))?;
/// assert_eq!(entry.puzzle.size().cols(), 2);
/// # Ok::<(), slidewise_core::ReadError>(())
/// ```
pub fn read_puzzle(text: &str, options: &ReadOptions) -> Result<Entry, ReadError> {
    let mut reader = PuzzleReader::new(text.as_bytes(), options.clone());
    let empty = || Place::START.error("there is no puzzle").of_kind(ReadErrorKind::NoPuzzle);
    let mut entry = reader.next().ok_or_else(empty)??;
    let Some(second) = reader.next().transpose()? else {
        entry.notes.extend(reader.grouper.titles.ignored);
        return Ok(entry);
    };
    let may_be_goal = second.puzzle.size() == entry.puzzle.size() && !options.pairs;
    let advice = if may_be_goal { "; if it is the goal, use option `pairs`" } else { "" };
    let cause = format!("one puzzle was expected, but a second starts here{advice}");
    Err(ReadError::new(second.line, 1, cause).spelled(options.spelling))
}
