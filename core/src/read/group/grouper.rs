//! From items to drafts: each board with its goal, its rules and its headers.

use crate::base::text::excerpt;
use crate::puzzles::tiles::board::Board;
use crate::read::draft::{Draft, Grid, Header, Target};
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::formats::model::Model;
use crate::read::group::cut::cut;
use crate::read::group::titles::Titles;
use crate::read::group::window::{Wait, Window};
use crate::read::lex::lexer::Item;
use crate::read::lex::lines::Stream;
use crate::read::lex::row::Link;
use crate::read::options::ReadOptions;
use crate::read::rules::Rules;
use crate::read::spelling::number;
use crate::read::text::{PASTE, Place, Text};

/// The most lines of numbers above one board.
const MAX_HEADERS: usize = 3;

/// How many lines may be consulted on which numbers of a list are its tiles, and how many rows are
/// looked through for a goal before a part of them is taken for a puzzle.
pub(crate) const LOOKAHEAD: usize = 64;

#[derive(Debug)]
pub(crate) struct Grouper<R: ?Sized> {
    pub(crate) titles: Titles,
    /// The goal of the options, for boards that have none.
    pub(crate) given: Option<Target>,
    /// A goal that came before the boards and holds until the next one, and its place while no
    /// board has used it.
    pub(super) leading: Option<(Target, Option<Place>)>,
    /// Whether a goal has come after its board, so that it is worth waiting for the next.
    pub(super) had_trailing_goal: bool,
    /// What stands above the next board.
    pub(crate) rules: Option<(Place, Box<Rules>)>,
    pub(super) headers: Vec<Header>,
    /// The rows of the last valid board and the cells of its first row, and whether it had a header.
    pub(super) last: Option<(usize, usize)>,
    pub(super) had_header: bool,
    /// The cells of a line in a list, and the choices of those that are no tiles.
    pub(super) extras: (usize, Vec<usize>),
    /// The lines of the last grid.
    lines: Vec<Text>,
    pub(crate) window: Window<R>,
}

impl<R> Grouper<R> {
    /// The drafts of an input whose first character stands at `origin`.
    pub(crate) fn new(input: R, origin: Place, options: ReadOptions) -> Self {
        Self {
            titles: Titles::default(),
            given: options.goal.as_ref().map(Target::of),
            leading: None,
            had_trailing_goal: false,
            rules: None,
            headers: Vec::new(),
            last: None,
            had_header: false,
            extras: (0, Vec::new()),
            lines: Vec::new(),
            window: Window::new(input, origin, options),
        }
    }
}

impl Grouper<Stream<'_>> {
    /// The goal of a board that no goal follows.
    pub(super) fn goal(&self) -> Option<&Target> {
        self.leading.as_ref().map(|(goal, _)| goal).or(self.given.as_ref())
    }

    pub(super) fn rules(&self) -> &Rules {
        self.rules.as_ref().map_or(Rules::none(), |(_, rules)| rules)
    }

    /// Whether a rule above says what kind of grid follows.
    pub(super) fn has_rules(&self) -> bool {
        self.rules().name_family()
    }

    /// The next puzzle as the text gives it.
    pub(crate) fn next(&mut self) -> Option<Result<Draft>> {
        let mut draft = loop {
            if self.window.look(0, Wait::Always).is_none() {
                return self.finish().map(Err);
            } else if let Some(draft) = self.step().transpose() {
                break draft;
            }
        };
        let Window { lexer, lines, .. } = &mut self.window;
        if let Err(error) = &draft
            && error.kind() == ReadErrorKind::Limit
        {
            *lexer = Default::default();
            lines.abandon(error.clone());
        }
        // What a failure cut short could pass for a faulty puzzle, or for a smaller one.
        let is_whole = draft.as_ref().is_ok_and(|draft| !draft.spans_lines);
        if lexer.items.is_empty() && lines.failure.is_some() && !is_whole {
            return self.finish().map(Err);
        }
        lines.refund();
        (self.had_header, self.rules) = (!self.headers.is_empty(), None);
        self.headers.clear();
        if let (Ok(draft @ Draft { goal: None, .. }), Some((goal, unused))) =
            (&mut draft, &mut self.leading)
        {
            (draft.goal, *unused) = (Some(goal.clone()), None);
        }
        self.titles.hand_to(draft.as_mut().ok());
        Some(draft)
    }

    /// Expects more boards like the last grid, which was this one and nothing else.
    pub(crate) fn expect_more(&mut self, board: &Board) {
        let is_board = |item: &Item| matches!(item, Item::Row(_) | Item::Puzzle(_));
        let Window { lexer, model, .. } = &mut self.window;
        let is_plain = self.given.as_ref().is_none_or(|goal| goal.grid().is_none());
        if is_plain && !lexer.cutter.in_brackets() && lexer.items.iter().all(is_board) {
            *model = Model::new(std::mem::take(&mut self.lines), board);
        }
    }

    /// Accounts for what is left at the end of the input. A last `0` ends a judge's list.
    fn finish(&mut self) -> Option<ReadError> {
        let header = self.headers.drain(..).next().filter(|header| header.0 != [0]);
        let header = header.map(|(_, text)| (text.at, format!("the number {}", excerpt(&text))));
        let (rules, goal) = (self.rules.take(), self.leading.take().and_then(|(_, at)| at));
        let fault = rules.as_ref().and_then(|(_, rules)| rules.fault.clone());
        let left = rules
            .map(|(at, _)| (at, "this rule".into()))
            .or(goal.map(|at| (at, "this goal".into())));
        let left = left.or(header).map(|(at, what)| at.error(format!("no board follows {what}")));
        self.window.lines.failure.take().or(fault).or(left).or(self.titles.finish())
    }

    /// Deals with the next item, or with the board that starts there.
    fn step(&mut self) -> Result<Option<Draft>> {
        if let Some(Item::Row(_)) = self.window.look(0, Wait::Always) {
            return self.height()?.map(|height| self.board(height)).transpose();
        }
        match self.window.take() {
            Some(Item::Prose(line)) => self.titles.add(&line, self.window.options.pairs)?,
            Some(Item::Rules(at, rules)) => {
                self.rules.get_or_insert((at, Box::default())).1.merge(*rules, at)
            }
            Some(Item::Puzzle(draft)) => {
                let mut draft = (*draft)?;
                self.rules.take().into_iter().for_each(|(at, rules)| draft.add_rules(*rules, at));
                draft.headers = self.headers.clone();
                self.complete(&mut draft, 0, Wait::if_expected(self.had_trailing_goal))?;
                return Ok(Some(draft));
            }
            Some(Item::Goal(at, name)) => {
                let rows = name.is_none().then(|| self.goal_rows(0, None)).transpose()?.flatten();
                let grid = rows.map(|rows| cut(self.window.take_rows(rows), self.rules(), false));
                let goal = name.map(Target::Named).or(grid.transpose()?.map(Target::Grid));
                if self.leading.is_none() && self.titles.follows_puzzle() {
                    let advice = "put it first, or use option `goal`";
                    return Err(
                        at.error(format!("this goal comes too late for the board above; {advice}"))
                    );
                }
                self.leading = Some((goal.ok_or(at.error("no grid follows `goal:`"))?, Some(at)));
            }
            Some(Item::Row(_)) | None => {}
        }
        Ok(None)
    }

    /// The rows of the board that starts with the first. If none does, that row is dealt with.
    pub(crate) fn height(&mut self) -> Result<Option<usize>> {
        if let Some(height) = self.plain_height()? {
            return Ok(Some(height));
        }
        // A list of boards, one a line, is not held back for more than one line.
        let (first, is_line) = (self.window.row(0), self.is_line(0));
        let is_sure = self.whole_word(first).is_some() || self.window.options.cols.is_some();
        let (cells, is_alone) = (first.cells.len(), first.is_last);
        let has_next = self
            .window
            .linked(1, Link::EmptyLine, Wait::if_expected(!is_line || !is_sure))
            .is_some();
        let run =
            self.run(0, LOOKAHEAD, Wait::if_expected(!is_line || has_next && !self.is_line(1)));
        let budget = self.budget(&run);
        let is_announced = budget.is_some() || self.is_announcement(&run);
        let mut height = (!is_announced).then(|| self.whole_height(&run)).flatten();
        if height.is_none() && !is_announced && self.split_boards(&run).is_some() {
            return Ok(None);
        }
        height = height.or_else(|| self.batch_height(&run).filter(|_| !is_announced));
        if let Some(height) = height.or(is_alone.then_some(1)) {
            self.last = Some((height, cells));
            return Ok(Some(height));
        } else if !is_announced && (self.headers.len() == MAX_HEADERS || !self.is_above_grid(&run))
        {
            self.last = self.last.or(Some((0, 0)));
            return self.other_height(&run).map(Some);
        }
        let row = self.window.take_rows(0..1).remove(0);
        self.titles.had_names |= row.filled().nth(5).is_some();
        match budget.or(row.numbers()) {
            Some(numbers) => self.headers.push((numbers, row.line.part(row.line.trim_ascii()))),
            None if row.is_bare() || row.may_be_comment() => {}
            None => self.titles.add(&row.line, self.window.options.pairs)?,
        }
        Ok(None)
    }

    /// Takes a board, and what belongs to it.
    fn board(&mut self, height: usize) -> Result<Draft> {
        let (first, last) = (self.window.row(0), self.window.row(height - 1));
        let (line, cells, is_line) =
            (last.at().line, first.cells.len(), height == 1 && self.is_line(0));
        let is_named = first.line.contains([':', '=']) || self.titles.is_pending();
        let is_done = first.at().line == line && (last.is_last || is_line) && !is_named;
        if height == 1 {
            self.learn_extras(cells);
        }
        let (above, rows) = (self.window.taken.clone(), self.window.take_rows(0..height));
        self.lines = Vec::from_iter(rows.iter().map(|row| row.line.clone()));
        self.lines.dedup_by_key(|line| line.at);
        let mut draft = self.draft(rows)?;
        self.complete(&mut draft, line, Wait::if_expected(!is_done || self.had_trailing_goal))?;
        if height == 1 && draft.goal.is_some() {
            self.last = Some((0, 0));
        }
        let below = self.window.look(0, Wait::Never).and_then(Item::line);
        let touches = |text: &&Text| [draft.at.line - 1, line + 1].contains(&text.at.line);
        let grid = draft.grid().filter(|_| draft.goal.is_none() && draft.rules.is_none());
        let goes_on = |text: &&Text| grid.is_some_and(|grid| is_continued(grid, text));
        let cause = "this line and the board beside it look like one board with a slip in it";
        let other = [&above].into_iter().chain(below).filter(touches).find(goes_on);
        other.map_or(Ok(()), |other| Err(other.at.error(format!("{cause}; {PASTE}"))))?;
        Ok(draft)
    }
}

/// Whether the grid lacks a blank or the lowest tiles, and the line has several other numbers. A
/// part of a larger board must not pass for one with other labels, or with its last tile for a blank.
fn is_continued(grid: &Grid, line: &str) -> bool {
    let tiles = || grid.texts().filter_map(number).filter(|&tile| tile > 0);
    let is_part =
        tiles().min() > Some(2) || !grid.texts().any(|cell| number(cell).is_none_or(|n| n == 0));
    let numbers = || line.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(number);
    is_part
        && !grid.is_spelled
        && numbers().nth(1).is_some()
        && numbers().take(LOOKAHEAD).all(|n| tiles().all(|tile| tile != n))
}
