//! The puzzles and the goal that a command's arguments stand for.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};

use slidewise_core::{Board, Goal, Puzzle, Random, ReadError, ReadOptions, Size, TilePuzzle};
use slidewise_search::{Input, Settings};

use crate::input::source::Source;
use crate::input::whole::whole_text;
use crate::process::error::Error;
use crate::process::signals;
use crate::terminal::messages;

/// The puzzles of all the arguments, read as they are asked for, until a signal comes. No argument
/// means standard input.
pub(crate) fn all(
    arguments: &[impl AsRef<OsStr>],
    settings: &Settings,
) -> Result<Box<dyn Iterator<Item = Input> + Send>, Error> {
    let options = read_options(settings)?;
    let mut sources: Vec<_> = arguments.iter().map(|arg| Source::of(arg.as_ref())).collect();
    // A start and its goal may be two arguments.
    let texts = sources
        .iter()
        .map(|source| if let Source::Text(text) = source { Some(&**text) } else { None });
    let has_pairs = options != options.clone().pairs(false);
    if let Some(texts) =
        texts.collect::<Option<Vec<_>>>().filter(|texts| has_pairs && texts.len() > 1)
    {
        sources = vec![Source::Text(texts.join("\n\n"))];
    }
    sources.extend(arguments.is_empty().then_some(Source::Stdin));
    let mut inputs = sources.into_iter().flat_map(move |source| source.read(&options));
    // A puzzle that was being read when the signal came may be cut short.
    let next = move || (!signals::is_cancelled()).then(|| inputs.next()).flatten();
    Ok(Box::new(std::iter::from_fn(next).take_while(|_| !signals::is_cancelled())))
}

/// The options of reading, with a goal that may be in a file.
pub(crate) fn read_options(settings: &Settings) -> Result<ReadOptions, Error> {
    with_goal_text(settings)?.read_options().map_err(bad_goal)
}

/// The only puzzle of an argument. What the reader assumed goes to standard error.
pub(crate) fn one(argument: Option<&OsString>, settings: &Settings) -> Result<Puzzle, Error> {
    let mut inputs = all(argument.as_slice(), settings)?.map(|input| match input.puzzle {
        Ok(puzzle) => Ok((puzzle, input.notes)),
        Err(ref error) => Err(Error::invalid(input.locate(error))),
    });
    let (puzzle, notes) =
        inputs.next().ok_or_else(|| Error::invalid("interrupted before a puzzle was read"))??;
    if inputs.next().transpose()?.is_some() {
        return Err(Error::invalid(
            "the input holds several puzzles; give just one, or use --pairs for a start and its goal",
        ));
    }
    notes.iter().for_each(messages::note);
    Ok(puzzle)
}

/// The puzzle of the argument, or else the solved tile board that the size and the goal describe.
pub(crate) fn one_or_solved(
    argument: Option<&OsString>,
    settings: &Settings,
) -> Result<Puzzle, Error> {
    if argument.is_some() || !describes_a_board(settings) {
        if argument.is_none() && io::stdin().is_terminal() {
            return Err(Error::invalid("give --rows and --cols, or a puzzle"));
        }
        return one(argument, settings);
    }
    with_goal_text(settings)?.solved_puzzle().map_err(Error::invalid)
}

pub(crate) fn describes_a_board(settings: &Settings) -> bool {
    settings.rows.or(settings.cols).is_some() || settings.goal.is_some()
}

/// The goal as a board, for a command that has no puzzle to take the shape from. A side that is not
/// given equals the other, or is 4.
pub(crate) fn goal_board(settings: &Settings) -> Result<Board, Error> {
    let goal = match with_goal_text(settings)?.read_goal().map_err(bad_goal)?.unwrap_or_default() {
        Goal::Board(board) => return Ok(board),
        named => named,
    };
    let Settings { rows, cols, .. } = *settings;
    let size = Size::new(rows.or(cols).unwrap_or(4), cols.or(rows).unwrap_or(4));
    goal.board(size.map_err(Error::invalid)?).map_err(Error::invalid)
}

/// A random solvable board of that shape, whose goal may also be partial.
pub(crate) fn shuffled(settings: &Settings, random: &mut Random) -> Result<Puzzle, Error> {
    let (mut sized, &Settings { rows, cols, .. }) = (settings.clone(), settings);
    (sized.rows, sized.cols) = (rows.or(cols).or(Some(4)), cols.or(rows).or(Some(4)));
    match one_or_solved(None, &sized) {
        Ok(Puzzle::Graph(partial)) => Ok(partial.scrambled(random).into()),
        _ => Ok(TilePuzzle::random(&goal_board(settings)?, random).into()),
    }
}

/// The settings, with a goal that names a file replaced by the file's text.
fn with_goal_text(settings: &Settings) -> Result<Settings, Error> {
    let mut settings = settings.clone();
    // A name is a name even if a file has it too.
    let is_name = |text: &str| Goal::NAMED.iter().any(|goal| goal.to_string() == text);
    if let Some(goal) = settings.goal.as_ref().filter(|goal| !is_name(goal)) {
        settings.goal = Some(whole_text(goal.as_ref(), "the goal", &settings)?);
    }
    Ok(settings)
}

fn bad_goal(error: ReadError) -> Error {
    Error::invalid(format!("--goal: {error}"))
}
