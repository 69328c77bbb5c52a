//! A board that is given only as the moves that scramble it, or that solve it.

use crate::base::geometry::{Direction, MAX_CELLS, Size};
use crate::base::text::in_words;
use crate::notation::parse::Cursor;
use crate::puzzles::tiles::board::Board;
use crate::puzzles::tiles::goal::Goal;
use crate::puzzles::tiles::puzzle::TilePuzzle;
use crate::read::draft::Draft;
use crate::read::error::Result;
use crate::read::lex::lines::{Lines, Stream};
use crate::read::options::ReadOptions;
use crate::read::text::Place;

type Runs = Vec<(Direction, usize)>;

/// Takes a line of moves, after any label such as `scramble:` or `blank solution:`.
pub(crate) fn board_from_moves(
    lines: &mut Lines<Stream>,
    options: &ReadOptions,
) -> Option<Result<Draft>> {
    let line = lines.peek(0)?.clone();
    let (label, text) = line.split_once([':', '=']).unwrap_or(("", &line));
    let (runs, label) =
        (direction_runs(text).filter(|_| !text.contains(['/', '.']))?, label.to_lowercase());
    let goal = options.goal.clone().unwrap_or_default();
    // Of sizes such as `4x4`, only a square does not leave open which side is which.
    let square = |word: &str| word.split_once('x').filter(|(a, b)| a == b)?.0.parse().ok();
    let side = label.split(' ').find_map(square).or(options.rows).or(options.cols);
    let size = match (options.rows.or(side), options.cols.or(side), &goal) {
        (Some(rows), Some(cols), _) => Some(Size::new(rows, cols).ok()?),
        (.., Goal::Board(goal)) => Some(goal.size()),
        _ => None,
    };
    // A title or a row of blocks may happen to be spelled with these letters.
    let may_be_other = size.is_none() || label.is_empty() && !text.contains(char::is_numeric);
    let is_other = |next: &str| direction_runs(next).is_none() || next.contains('.');
    let is_alone =
        !may_be_other || !lines.peek(1).is_some_and(|n| !n.trim().is_empty() && is_other(n));
    let draft = match size.filter(|_| is_alone) {
        Some(size) => goal
            .board(size)
            .map_err(|error| line.at.conflict(error))
            .and_then(|solved| draft(&runs, &label, solved, line.at)),
        None if is_alone && runs.len() > 2 && lines.peek(2).is_none_or(|next| !is_other(next)) => {
            Err(line.at.ambiguity("moves give a board only with option `rows` and option `cols`"))
        }
        None => return None,
    };
    (draft.is_ok() || runs.len() > 4 || !text.contains(char::is_lowercase))
        .then(|| lines.skip(1))?;
    Some(draft)
}

/// The moves are a scramble if they can be one, and otherwise a solution. Whether a letter moves a
/// tile or the blank shows in which of the two is legal.
fn draft(runs: &Runs, label: &str, solved: Board, at: Place) -> Result<Draft> {
    let may_be = |word: &str, other: &str| label.contains(word) || !label.contains(other);
    for (kind, other) in [("scramble", "solution"), ("solution", "scramble")] {
        let play = |mover: &str| {
            let (mut board, mut runs) = (solved.clone(), runs.clone());
            if kind == "solution" {
                runs.reverse();
            }
            for (step, count) in runs {
                let step = if (mover == "a tile") == (kind == "solution") {
                    step
                } else {
                    step.opposite()
                };
                (0..count).try_for_each(|_| board.step(step).map(drop)).ok()?;
            }
            let advice = format!(" If they are a {other}, write `{other}:` before them.");
            let advice = if label.contains(kind) { "" } else { &advice };
            let note = format!(
                "The moves were read as a {kind}, in which each letter moves {mover}.{advice}"
            );
            Some(Draft::whole(
                at,
                TilePuzzle::new(board, &Goal::Board(solved.clone())).ok()?,
                vec![note],
            ))
        };
        let movers = [("a tile", may_be("tile", "blank")), ("the blank", may_be("blank", "tile"))];
        let movers =
            movers.into_iter().filter(|&(_, is_possible)| is_possible && may_be(kind, other));
        let mut drafts = movers.filter_map(|(mover, _)| play(mover));
        match (drafts.next(), drafts.next()) {
            (Some(draft), None) => return Ok(draft),
            (Some(_), Some(_)) => {
                return Err(at.ambiguity(format!(
                    "these letters could move tiles or the blank; write `tile {kind}:` or \
                     `blank {kind}:` before them"
                )));
            }
            (None, _) => {}
        }
    }
    let size = in_words(solved.size());
    Err(at
        .error(format!("these moves lead off a board of {size}, as a scramble and as a solution")))
}

/// The directions in a text and how often each is taken, if it holds nothing else.
fn direction_runs(text: &str) -> Option<Runs> {
    let (mut cursor, mut runs) = (Cursor::new(text), Vec::new());
    while cursor.next_move() {
        runs.push(cursor.run(true).filter(|&(_, count)| count > 0)?);
    }
    // The limit keeps a few long runs from taking long.
    let steps = runs.iter().fold(0usize, |sum, &(_, count)| sum.saturating_add(count));
    (1..=text.len() + MAX_CELLS).contains(&steps).then_some(runs)
}
