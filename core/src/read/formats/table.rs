//! Tables whose header names a column of puzzles, and perhaps columns of goals, ids and rules.

use crate::read::draft::{Body, Draft};
use crate::read::error::Result;
use crate::read::formats::record::Record;
use crate::read::keys::{is_board_name, is_goal_name, names_start};
use crate::read::lex::markup::fields;
use crate::read::spelling::{is_compact_board, permutation};
use crate::read::text::{Text, pattern};

/// What a header says about the lines below it.
#[derive(Debug)]
pub(crate) struct Table {
    /// `None` if runs of spaces separate the fields.
    delimiter: Option<char>,
    names: Vec<Text>,
    goal: Option<usize>,
    /// The column of puzzles, once a line has shown it.
    board: Option<usize>,
}

/// The first fields of a line, without their quotes.
fn split(line: &Text, delimiter: Option<char>) -> Vec<Text> {
    let mut is_quoted = false;
    let ends_field = |symbol| {
        is_quoted ^= symbol == '"';
        Some(symbol) == delimiter && !is_quoted
    };
    let fields: Vec<&str> = match delimiter {
        Some(_) => line.split(ends_field).take(256).collect(),
        None => line.split("  ").filter(|field| !field.trim().is_empty()).take(256).collect(),
    };
    let unquoted = |field: &str| match field.strip_prefix('"').and_then(|f| f.strip_suffix('"')) {
        Some(inside) => Text::new(&inside.replace("\"\"", "\""), line.place_of(inside)),
        None => line.part(field),
    };
    fields.into_iter().map(str::trim).map(unquoted).collect()
}

impl Table {
    /// The table that this line heads, if it does.
    pub(crate) fn under(line: &Text) -> Option<Self> {
        let is_plain = line.len() < 4096 && !line.contains([':', '=', '[', '(', '{', '/', '#']);
        let delimiter = line.chars().find(|symbol| ",;\t|".contains(*symbol));
        let names = is_plain.then(|| split(line, delimiter))?;
        let filled = || (0..names.len()).filter(|&column| !names[column].is_empty());
        // Two names with empty fields between them head two grids.
        let is_header = (filled().count() > 2 || filled().next_back()? == filled().next()? + 1)
            && !names.iter().any(|name| name.starts_with(char::is_numeric) || &**name == ".")
            && names.iter().any(|name| is_board_name(name));
        let goal = || names.iter().position(|name| is_goal_name(name, names_start(line)));
        is_header.then(goal).map(|goal| Self { delimiter, names, goal, board: None })
    }

    /// The puzzle on a line. A line that is no record is left to the lexer, unless a goal would
    /// then be lost.
    pub(crate) fn record(&mut self, line: &Text) -> Option<Result<Draft>> {
        let is_comment = pattern!(r"^(?:[#%][^/]*$|; )").is_match(line);
        let values = (!is_comment && line.contains(char::is_alphanumeric))
            .then(|| split(line, self.delimiter))?;
        // A shorter field is one tile or one row of a grid.
        let holds_board = |(name, value): (&Text, &Text)| {
            let cells = fields(value);
            let is_list = self.delimiter.is_some() || permutation(cells.iter().copied()).is_some();
            let is_word =
                pattern!(r"[/\[({{]|^\S{{36}}$|^\S*[\d.]\S*$").is_match(value) && value.len() > 6;
            is_board_name(name)
                && (is_word || is_compact_board(value) || cells.len() >= 4 && is_list)
        };
        let fits = values.len() == self.names.len();
        let found = || self.names.iter().zip(&values).position(holds_board).filter(|_| fits);
        self.board = self.board.or_else(found);
        let Some(board) = self.board.filter(|_| fits) else {
            let cause = "the header has a column of goals, but this line has not one field for each \
                         board; put quotes around them, or use option `pairs` without the header";
            let loses_goal = self.goal.is_some() && self.delimiter.is_some();
            return (loses_goal && line.contains(char::is_numeric))
                .then(|| Err(line.at.ambiguity(cause)));
        };
        let goal = self.goal.map(|goal| values[goal].clone()).filter(|goal| !goal.is_empty());
        let is_other = |&column: &usize| Some(column) != self.goal && !values[column].is_empty();
        let others = (0..values.len()).filter(is_other);
        let record =
            Record(others.map(|n| (self.names[n].to_string(), values[n].clone())).collect());
        Some(record.draft(line.at, Body::Fields(values[board].clone(), goal), false))
    }
}
