//! Boards that stand beside each other, with a wide gap or an arrow between them.

use crate::read::draft::Target;
use crate::read::families::choose::choose;
use crate::read::group::cut::cut;
use crate::read::group::extent::Run;
use crate::read::group::grouper::Grouper;
use crate::read::keys::is_goal_name;
use crate::read::lex::lexer::Item;
use crate::read::lex::lines::Stream;
use crate::read::lex::row::{Link, Row};
use crate::read::spelling::{is_nearly_compact, permutation};
use crate::read::text::{Text, pattern};

/// The row as rows of equally many cells, if the gaps between them are wider than those within
/// them. With `halves`, its two halves whatever the gaps.
fn parts(row: &Row, halves: bool) -> Option<Vec<Row>> {
    let is_cell = |cell: &&Text| !pattern!("^(?:[-=]+>|[→⇒]|)$").is_match(cell);
    let cells = Vec::from_iter(row.cells.iter().filter(|_| row.cells.len() <= 512).filter(is_cell));
    let gap =
        |n: usize| cells[n].at.column.saturating_sub(cells[n - 1].at.after(cells[n - 1]).column);
    let fits = |&width: &usize| {
        let gaps = |between| (1..cells.len()).filter(move |n| (n % width == 0) == between).map(gap);
        let is_two = 2 * width == cells.len();
        let is_spelled = is_two && cells[0].width() > 1 && cells[0].width() == cells[1].width();
        let is_apart =
            (width > 1 || is_spelled) && gaps(true).min() > gaps(false).max().or(Some(1));
        cells.len().is_multiple_of(width) && (is_apart || halves && is_two)
    };
    let width = (1..=cells.len() / 2).find(fits)?;
    Some(cells.chunks(width).map(|cells| with_cells(row, cells)).collect())
}

fn with_cells(row: &Row, cells: &[&Text]) -> Row {
    let cells = cells.iter().copied().cloned().collect();
    Row { cells, line: row.line.clone(), link: Link::Joined, stated: row.stated, ..Row::default() }
}

impl Grouper<Stream<'_>> {
    /// Puts the boards in the first rows one after another, if there are several. Of two with a
    /// gap between them, the right one is the goal, unless a caption says that the left is.
    pub(super) fn split_boards(&mut self, run: &Run) -> Option<()> {
        let (first, pairs) = (self.window.row(0), self.window.options.pairs);
        let is_board = |row: &Row| row.width() > 3 && permutation(row.labels()).is_some();
        let line =
            parts(first, pairs).filter(|parts| parts.iter().all(is_board) && parts[0].width() > 5);
        let is_list = first.filled().nth(1).is_some() && first.filled().all(is_nearly_compact);
        let words =
            || first.cells.iter().filter(|c| !c.is_empty()).map(|c| with_cells(first, &[c]));
        let height = if line.is_some() || is_list { 1 } else { *self.ends(run).first()? };
        let mut is_pair = line.is_some() || !is_list;
        let rows = match line.or_else(|| is_list.then(|| words().collect())) {
            Some(parts) => vec![parts],
            None if height < 2 || self.is_line(0) && self.is_line(1) => return None,
            None => {
                self.window.rows(0..height).map(|row| parts(row, false)).collect::<Option<_>>()?
            }
        };
        let count = Some(rows[0].len()).filter(|&n| rows.iter().all(|parts| parts.len() == n))?;
        let is_reversed =
            count == 2 && self.titles.is_pending() && is_goal_name(&self.titles.word, false);
        let grid = |n: usize| {
            Vec::from_iter(rows.iter().map(|row| row[n ^ usize::from(is_reversed)].clone()))
        };
        let mut grids = Vec::from_iter((0..count).map(grid));
        is_pair &= count == 2;
        // A drawing does not show that cars move along their length, but Rush Hour's goal does.
        let (draft, goal) =
            (self.draft(grid(0)).ok()?, Target::Grid(cut(grid(1), self.rules(), false).ok()?));
        let read = |goal| choose(&draft, goal, &self.window.options).ok().map(|r| r.puzzle);
        let targets = |goal| Some(read(goal)?.as_blocks()?.targets().to_vec());
        read(Some(&goal).filter(|_| is_pair)).map(drop).or((!is_pair && is_list).then_some(()))?;
        grids.truncate(
            if is_pair && targets(None).is_some() && targets(None) == targets(Some(&goal)) {
                1
            } else {
                count
            },
        );
        self.window.take_rows(0..height);
        for (index, mut rows) in grids.into_iter().enumerate().rev() {
            (rows[0].link, rows[height - 1].is_last) = (Link::Edge, true);
            let label = (is_pair && index == 1).then(|| Item::Goal(rows[0].at(), None));
            let items = label.into_iter().chain(rows.into_iter().map(Item::Row));
            items.rev().for_each(|item| self.window.lexer.items.push_front(item));
        }
        Some(())
    }
}
