//! Text inside other text: a board or a goal in a field of a record, or in an option.

use crate::base::text::{excerpt, fold};
use crate::read::draft::{Body, Draft, Target};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::group::grouper::Grouper;
use crate::read::keys::{is_goal_name, named_goal};
use crate::read::lex::lines::Stream;
use crate::read::options::{Notation, ReadOptions};
use crate::read::text::{Text, not_a_puzzle, pattern};

/// The deepest nesting of fields in fields.
const MAX_DEPTH: usize = 4;

/// The draft with the text of its fields read.
pub(crate) fn expand(mut draft: Draft, options: &ReadOptions, depth: usize) -> Result<Draft> {
    let Body::Fields(board, goal) = &draft.body else { return Ok(draft) };
    let options = ReadOptions { pairs: false, goal: None, ..*options };
    let grouper: &mut Grouper<Stream> =
        &mut Grouper::new(board.as_bytes(), board.at, options.clone());
    grouper.rules = draft.rules.take().map(|rules| (draft.at, rules));
    let inner = match (grouper.next(), grouper.next()) {
        _ if depth == MAX_DEPTH => Err(board.at.error("fields are nested too deeply")),
        (Some(Ok(_)), Some(_)) => Err(board.at.error("this field holds more than one board")),
        (first, _) => first.unwrap_or_else(|| Err(not_a_puzzle(board, board.at))),
    };
    let mut inner = expand(inner?, &options, depth + 1)?;
    let outer = goal.as_ref().map(|goal| goal_in(goal, &options)).transpose()?.or(draft.goal);
    if outer.is_some() && inner.goal.is_some() {
        return Err(draft.at.error("this puzzle has two goals"));
    }
    // A list of one list is one row however its lines are broken, and strings are stored rows.
    let is_list = board.starts_with('[');
    inner.stated.rows =
        inner.stated.rows.or((is_list && board.matches('[').count() == 2).then_some(1));
    inner.notes.append(&mut draft.notes);
    inner.headers.splice(..0, draft.headers);
    (inner.at, inner.goal, inner.spans_lines) =
        (draft.at, outer.or(inner.goal), inner.spans_lines || is_list);
    (inner.id, inner.length) = (draft.id.or(inner.id), draft.length.or(inner.length));
    Ok(inner)
}

/// The goal that a text names or shows, with or without a label.
pub(crate) fn goal_in(text: &Text, options: &ReadOptions) -> Result<Target> {
    let folded = Text::new(&String::from_iter(text.chars().filter_map(fold)), text.at);
    let labelled = folded.split_once([':', '=']).filter(|(label, _)| is_goal_name(label, true));
    let bare = folded.part(labelled.map_or(&folded, |(_, rest)| rest));
    if let Some(goal) = named_goal(&bare) {
        return Ok(Target::Named(goal));
    }
    let options = ReadOptions { memory_limit: options.memory_limit, ..ReadOptions::new() };
    let grouper: &mut Grouper<Stream> =
        &mut Grouper::new(bare.as_bytes(), bare.at, options.notation(Notation::Tiles));
    let cause = "is not `last`, `first`, `snail`, `row`, `column`, `fringe`, the blank's cell such \
                 as `r2c2`, a piece and a cell such as `A r4c2`, or one board";
    let refusal =
        || text.at.error(format!("{} {cause}", excerpt(&bare))).of_kind(ReadErrorKind::NoPuzzle);
    // `A r0c1` and `A 3,1` are meant as a piece and a cell.
    let is_place = pattern!(r"^\s*[A-Za-z][ :=@(]+[rR]?\d+(?:[cC]|, ?)\d+\)?\s*$").is_match(&bare);
    Ok(Target::Grid(grouper.only_grid()?.filter(|_| !is_place).ok_or_else(refusal)?))
}
