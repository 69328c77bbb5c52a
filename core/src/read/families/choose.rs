//! From a draft to one puzzle, or to a refusal.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::base::text::in_words;
use crate::puzzles::any::{Family, Puzzle};
use crate::puzzles::graph::shape::Shape;
use crate::puzzles::tiles::goal::Goal;
use crate::read::draft::{Body, Draft, Grid, Reading, Target};
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::families::like_labels::{FOR_LIKE_TILES, TILES_OR_BLOCKS, tiles_or_blocks};
use crate::read::families::{
    blocks, edges, klotski, labelled, named, numbered, rush_hour, vehicles,
};
use crate::read::interpret::layout::{Layout, layouts};
use crate::read::interpret::marks::Marked;
use crate::read::interpret::shape::shaped;
use crate::read::options::{Notation, ReadOptions};
use crate::read::spelling::{self, number, permutation};
use crate::read::text::{PASTE, not_a_puzzle};

/// The puzzle of a draft with this goal, wherever that came from.
pub(crate) fn choose(
    draft: &Draft,
    goal: Option<&Target>,
    options: &ReadOptions,
) -> Result<Reading> {
    let (rules, asked, at) = (draft.rules(), options.notation.family(), draft.at);
    rules.fault.clone().map_or(Ok(()), Err)?;
    if rules.shape.is_some() && rules.are_for_blocks() {
        return Err(
            at.error("`shape:` is for tiles, and `axis:`, `match:` and `gates:` for blocks")
        );
    }
    let named = if let Some(Target::Named(goal)) = goal { Some(goal) } else { None };
    let board = match &draft.body {
        Body::Grid(board) => board,
        Body::Board(board) if goal.is_none() || named.is_some() => {
            return named::of_board(board.clone(), named.unwrap_or(&Goal::Last), at);
        }
        Body::Whole(puzzle)
            if (goal.is_none() || named.and(puzzle.as_blocks()).is_some())
                && !rules.name_family() =>
        {
            return named::for_blocks(Reading::new(puzzle.clone(), Vec::new()), named, at);
        }
        Body::Whole(Puzzle::Blocks(_)) if goal.is_some() => {
            let advice = "only a piece and a cell such as `A r4c2` can replace it";
            return Err(at.conflict(format!("this puzzle brings its own goal; {advice}")));
        }
        _ => return Err(at.conflict("this puzzle brings its own goal and rules")),
    };
    let may_be_blocks = asked != Some(Family::Tiles) && rules.shape.is_none();
    let may_be_tiles = !may_be_blocks || asked.is_none() && !rules.are_for_blocks();
    let shape = rules.shape.as_ref().unwrap_or(&Shape::Rectangle);
    let choice = Choice { draft, options, named, shape, may_be_tiles, may_be_blocks };
    let reading = match goal.and_then(Target::grid) {
        None if board.is_flat && board.is_spelled => choice.read_word(board),
        goal => choice.read(board, goal),
    }?;
    named::for_blocks(reading, named, at)
}

/// All that bears on the reading of a grid.
struct Choice<'a> {
    draft: &'a Draft,
    options: &'a ReadOptions,
    named: Option<&'a Goal>,
    shape: &'a Shape,
    may_be_tiles: bool,
    may_be_blocks: bool,
}

impl Choice<'_> {
    /// Reads one word that has no goal. It may be a code, a string of cars, or just a word.
    fn read_word(&self, board: &Grid) -> Result<Reading> {
        let (word, notation) = (String::from_iter(board.texts()), self.options.notation);
        let is_auto = notation == Notation::Auto && self.may_be_blocks;
        let has_cars = || spelling::is_rush_hour_string(&word) && self.implies(true);
        if notation == Notation::CommonCode
            || is_auto && self.may_be_tiles && spelling::is_code_like(&word)
        {
            return klotski::common_code(&word, board.at());
        } else if notation == Notation::RushHour || is_auto && has_cars() {
            return rush_hour::rush_hour_string(board, self.options);
        } else if board.area() < 4 && word != "0" {
            return Err(not_a_puzzle(&word, board.at()));
        }
        let advice = "; if this is a Klotski code, use option `notation = common-code`";
        self.read(board, None).map_err(|error| match spelling::is_nearly_compact(&word) {
            false if !numbered::is_mostly_numbers(board) => not_a_puzzle(&word, board.at()),
            _ if klotski::is_common_code(&word) => error.adding(advice),
            _ => error,
        })
    }

    /// Gives flat lists their rows, and reads the grids.
    fn read(&self, list: &Grid, goal: Option<&Grid>) -> Result<Reading> {
        let (mut board, mut end, mut note) = (Cow::Borrowed(list), goal.map(Cow::Borrowed), None);
        if let Shape::Edges(names) = self.shape {
            let ordered =
                |grid| edges::in_name_order(grid, names, self.draft.rules()).map(Cow::Owned);
            (board, end) = (ordered(list)?, goal.map(ordered).transpose()?);
        } else if list.is_flat {
            let (grid, assumed) = shaped(list, self.draft, goal, self.options)?;
            (board, note) = (Cow::Owned(grid), assumed);
        }
        if let Some(goal) = end.as_mut().filter(|goal| goal.is_flat && goal.area() == board.area())
        {
            *goal = Cow::Owned(goal.reshaped(board.lengths()));
        }
        let (board, goal) = (&*board, end.as_deref());
        let reading = self.numbered(board, goal).unwrap_or_else(|| self.read_layouts(board, goal));
        Ok(reading?.noting(note))
    }

    fn numbered(&self, board: &Grid, goal: Option<&Grid>) -> Option<Result<Reading>> {
        let may_be = self.may_be_tiles && *self.shape == Shape::Rectangle;
        may_be.then(|| numbered::numbered(board, goal, self.named.unwrap_or(&Goal::Last)))?
    }

    /// Reads the one layout that is valid. Distinct tiles win over others, since no text is a
    /// permutation by chance, and so do layouts that leave no label out.
    fn read_layouts(&self, board: &Grid, goal: Option<&Grid>) -> Result<Reading> {
        let mut layouts = layouts(board, goal, self.draft.rules());
        let sides = |grid: &Grid| [("rows", grid.rows.len()), ("cols", grid.rows[0].len())];
        let asked = [self.options.rows, self.options.cols];
        let fits = |of: &Layout| {
            sides(&of.board).iter().zip(asked).all(|(s, n)| n.is_none_or(|n| n == s.1))
        };
        if layouts.iter().any(fits) {
            layouts.retain(fits);
        }
        // Numbers that would label rows or columns may also be like tiles.
        let may_repeat = goal.is_some() && board.texts().all(|cell| number(cell).is_some());
        let (mut valid, mut error) = (Vec::new(), not_a_puzzle("", board.at()));
        for layout @ Layout { board: grid, dropped, .. } in &layouts {
            let is_whole = dropped.is_empty();
            match self.read_layout(layout) {
                Ok(reading) => {
                    let rank = match reading.puzzle.as_tiles().map(|tiles| tiles.board().labels()) {
                        Some(_) if !is_whole && !reading.notes.is_empty() => continue,
                        Some(None) if is_whole || !may_repeat => 0,
                        Some(Some(_)) if is_whole => 1,
                        Some(None) if board.rows.len() > 2 => 2,
                        _ => 3 - usize::from(is_whole),
                    };
                    valid.push((rank, reading.noting(dropped.clone()), grid, is_whole));
                }
                Err(fault) if is_whole && error.kind() != ReadErrorKind::Ambiguous => error = fault,
                Err(_) => {}
            }
        }
        valid.sort_by_key(|reading| reading.0);
        let mut valid = valid.into_iter();
        let (_, reading, grid, _) = valid.next().ok_or(error)?;
        // Empty rows are kept where they can be, but an empty column may be a margin.
        let is_rival = |(rank, other, rival, is_whole): &(_, Reading, &Grid, bool)| {
            let is_narrower = sides(rival)[1] != sides(grid)[1] || !is_whole;
            *rank == 2
                && is_narrower
                && reading.puzzle.as_tiles().is_none()
                && other.puzzle != reading.puzzle
        };
        let Some((_, _, rival, _)) = valid.find(is_rival) else { return Ok(reading) };
        let side = usize::from(sides(rival)[1] != sides(grid)[1]);
        let [one, other] = [grid, rival].map(|grid| (grid.excerpt(), sides(grid)[side]));
        let [one, other] =
            [one, other].map(|(grid, (name, n))| format!("{grid} (option `{name} = {n}`)"));
        Err(board.at().ambiguity(format!("this can be read as {one} or as {other}")))
    }

    fn read_layout(&self, Layout { board, goal, dropped }: &Layout) -> Result<Reading> {
        if let Some(reading) = self.numbered(board, goal.as_ref()) {
            return reading;
        }
        let (marked, rules) = (Marked::new(board, goal.as_ref()), self.draft.rules());
        let Some(goal) = goal else { return self.without_goal(marked, dropped.is_empty()) };
        if rules.has_square_cells() && board.rectangle()? != goal.rectangle()? {
            let [own, wanted] = [board.rectangle()?, goal.rectangle()?].map(in_words);
            let cause = format!("the board has {own}, but the goal has {wanted}; {PASTE}");
            return Err(goal.at().conflict(cause));
        }
        let is_stored = self.may_be_blocks && self.draft.spans_lines;
        match is_stored.then(|| blocks::without_empty_cells(board, goal, rules)).flatten() {
            Some(reading) => Ok(reading),
            None if !self.may_be_tiles => blocks::blocks(&marked, rules),
            None if !self.may_be_blocks => labelled::labelled(&marked, self.shape.clone()),
            None => tiles_or_blocks(&marked, goal),
        }
    }

    /// Whether the rules say nothing that Rush Hour, or else Klotski, does not say as well.
    fn implies(&self, is_locked: bool) -> bool {
        let rules = self.draft.rules();
        let is_plain = rules.match_shape != Some(true) && rules.gates.is_empty();
        self.may_be_blocks && is_plain && rules.axis_locked != Some(!is_locked)
    }

    /// Reads the block puzzles that bring their goal, and labels that are to be put in order.
    fn without_goal(&self, marked: Marked, is_whole: bool) -> Result<Reading> {
        let (board, rules, options) = (marked.board, self.draft.rules(), self.options);
        let is_numbered = permutation(board.texts()).is_some();
        let [is_free, has_cars] =
            [false, true].map(|is_locked| self.implies(is_locked) && !is_numbered);
        let named = self.named.unwrap_or(&Goal::Last);
        let has_pieces = matches!(named, Goal::Pieces(_));
        let has_bricks = is_free && options.notation.admits(Notation::Blocks);
        let implied = (has_cars.then(|| vehicles::vehicles(board, self.draft, options)).flatten())
            .or_else(|| has_bricks.then(|| blocks::brick_matrix(board))?)
            .or_else(|| {
                let klotski = is_free.then(|| klotski::klotski(&marked, options))?;
                klotski.filter(|reading| reading.is_ok() || !has_pieces)
            })
            .or_else(|| has_cars.then(|| rush_hour::rush_hour(board, rules, options))?);
        let is_flat = self.draft.grid().is_some_and(|grid| grid.is_flat);
        let has_order =
            || self.may_be_tiles && is_whole && labelled::ask_for_order(&marked, named, is_flat);
        let are_tiles =
            || rules.shape.is_some() || has_pieces && !self.may_be_blocks || has_order();
        match implied {
            Some(reading) => reading,
            None if are_tiles() => named::of_labels(marked, named, self.shape),
            None if self.may_be_tiles && named::may_be_like_tiles(&marked, named) => {
                Err(board.at().ambiguity(TILES_OR_BLOCKS))
            }
            None if has_pieces && is_whole => blocks::solved(&marked, rules)
                .map_err(|error| error.adding(if self.may_be_tiles { FOR_LIKE_TILES } else { "" })),
            None => Err(self.refusal(&marked)),
        }
    }

    /// Why a grid is no puzzle without a goal.
    fn refusal(&self, marked: &Marked) -> ReadError {
        let (board, notation, at) = (marked.board, self.options.notation, marked.board.at());
        let repeats = marked.labels().count() - BTreeSet::from_iter(marked.labels()).len();
        let is_slip =
            numbered::is_mostly_numbers(board) && (repeats < 4 || 4 * repeats < board.area());
        let is_asked = notation.family() == Some(Family::Blocks)
            && (repeats == 0 || notation != Notation::Blocks);
        let error = match board.rectangle() {
            Ok(_) if is_asked => {
                at.conflict(format!("this is not in option `notation = {notation}`"))
            }
            _ if is_slip
                && self.may_be_tiles
                && let Some(error) = numbered::fault(board) =>
            {
                error
            }
            Err(error) => error.adding(&format!("; {PASTE}")),
            Ok(size) if size.rows() == 1 && repeats == 0 => {
                not_a_puzzle(board.excerpt().trim_matches('`'), at)
            }
            Ok(_) => at.error(format!(
                "this grid needs a `goal:`, as only distinct tiles, Klotski (5 rows of 4, with one \
                 2×2 piece) and Rush Hour go without; {PASTE}"
            )),
        };
        let is_text = marked.blanks() == 0 && !is_slip && !is_asked;
        if is_text { error.of_kind(ReadErrorKind::NoPuzzle) } else { error }
    }
}
