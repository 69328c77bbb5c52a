//! Numbers on a line above a board. Each must be explained: as a size, a count, an index
//! or a budget of moves.

use crate::base::text::{counted, excerpt, in_words};
use crate::puzzles::any::Puzzle;
use crate::read::draft::Header;
use crate::read::error::{ReadError, Result};
use crate::read::text::PASTE;

/// Checks the headers against the puzzles below them.
#[derive(Debug, Default)]
pub(crate) struct Counter {
    /// The puzzles so far, faulty ones included.
    pub(crate) puzzles: i64,
    /// The last number that was an index.
    index: Option<i64>,
    /// A number at the top that only the number of puzzles can explain.
    count: Option<Header>,
}

impl Counter {
    /// Accounts for the headers of the next puzzle, and gives a note on any that has no effect.
    pub(crate) fn explain(
        &mut self,
        headers: &[Header],
        puzzle: &Puzzle,
        mut has_more: impl FnMut() -> bool,
    ) -> Result<Option<String>> {
        let budget = headers.first().filter(|header| header.0.len() == 4);
        let headers = &headers[budget.iter().len()..];
        let size = puzzle.size();
        let [rows, cols, area] = [size.rows(), size.cols(), size.area()].map(|n| n as i64);
        let pieces = puzzle.as_blocks().map_or(area - 1, |blocks| blocks.pieces().len() as i64);
        for (index, header @ (numbers, text)) in headers.iter().enumerate() {
            // After the number of tiles may come the index of the goal's blank, or -1 for the last.
            let is_home = index > 0 && headers[index - 1].0 == [area - 1] && !has_more();
            let is_explained = match (&numbers[..], puzzle.as_tiles()) {
                (&[home], Some(tiles)) if is_home && home < area || home == -1 => {
                    let home = size.cell(home.rem_euclid(area) as usize);
                    let cause = format!(
                        "if this is the blank's place in the goal, use option `goal = {}`",
                        home.name()
                    );
                    (home == tiles.goal().blank())
                        .then_some(true)
                        .ok_or(text.at.ambiguity(format!("{cause}; or {PASTE}")))?
                }
                (&[a, b], _) => [a, b] == [rows, cols] || [b, a] == [rows, cols],
                (&[number], tiles) => {
                    let is_ordinal = [0, 1].contains(&(number - self.puzzles));
                    let is_index =
                        index == 0 && self.index.map_or(is_ordinal, |last| number == last + 1);
                    let is_size = [rows, cols, area, pieces].contains(&number)
                        || tiles.is_none() && number == pieces - 1;
                    let is_count =
                        self.puzzles == 0 && index == 0 && !is_size && !is_index && has_more();
                    if is_index || is_count {
                        (self.index, self.count) = (Some(number), is_count.then(|| header.clone()));
                    }
                    is_size || is_index || is_count
                }
                _ => false,
            };
            let cause =
                format!("is no count, no index, and not the size of {} below", in_words(size));
            is_explained
                .then_some(())
                .ok_or(text.at.error(format!("{} {cause}; {PASTE}", excerpt(text))))?;
        }
        let note = "was read as a budget of moves in each direction, which is not enforced.";
        Ok(budget.map(|(_, text)| format!("Line {}, {}, {note}", text.at.line, excerpt(text))))
    }

    /// The error if the count at the top was wrong.
    pub(crate) fn finish(&mut self) -> Option<ReadError> {
        let (_, text) = self.count.take().filter(|count| count.0 != [self.puzzles])?;
        let puzzles = counted(self.puzzles as usize, "puzzle");
        Some(
            text.at.error(format!(
                "{} is no size, and no count of the {puzzles} below",
                excerpt(&text)
            )),
        )
    }
}
