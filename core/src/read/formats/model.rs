//! A shortcut for long lists: a board that is written just like the one before it, and is followed
//! by another such, is read just like it.

use crate::base::geometry::Size;
use crate::puzzles::tiles::board::Board;
use crate::read::draft::{Body, Draft};
use crate::read::lex::lines::{Lines, Stream};
use crate::read::text::Text;

/// The lines of a board whose numbers are its tiles.
#[derive(Debug)]
pub(crate) struct Model {
    lines: Vec<Text>,
    size: Size,
}

impl Model {
    pub(crate) fn new(lines: Vec<Text>, board: &Board) -> Option<Self> {
        let (model, mut tiles) = (Self { lines, size: board.size() }, Vec::new());
        model.lines.iter().try_for_each(|line| model.read(line, line, &mut tiles))?;
        (tiles == board.tiles()).then_some(model)
    }

    pub(crate) fn is_line(&self) -> bool {
        self.lines.len() == 1
    }

    /// Adds the numbers of a line, if only they differ from the model's. Up to nine tiles have one
    /// digit each.
    fn read(&self, line: &str, model: &str, tiles: &mut Vec<u32>) -> Option<()> {
        let most = if self.size.area() > 9 { 6 } else { 0 };
        let more_digits =
            |text: &[u8]| text.iter().take(most).take_while(|b| b.is_ascii_digit()).count();
        let (mut line, mut model) = (line.as_bytes(), model.as_bytes());
        while let ([byte, ..], [other, ..]) = (line, model) {
            let mut lengths = (1, 1);
            if byte.is_ascii_digit() && other.is_ascii_digit() {
                lengths = (1 + more_digits(&line[1..]), 1 + more_digits(&model[1..]));
                let digits = line[..lengths.0].iter();
                tiles.push(digits.fold(0, |n, digit| 10 * n + u32::from(digit - b'0')));
            } else if byte != other {
                return None;
            }
            (line, model) = (&line[lengths.0..], &model[lengths.1..]);
        }
        (line.is_empty() && model.is_empty()).then_some(())
    }

    /// Takes the next board, if it and the start of another have arrived and follow the model.
    pub(crate) fn take(&self, lines: &mut Lines<Stream>) -> Option<Draft> {
        let (mut tiles, height) = (Vec::with_capacity(2 * self.size.area()), self.lines.len());
        for (index, model) in self.lines.iter().enumerate() {
            self.read(lines.arrived(index)?, model, &mut tiles)?;
        }
        let is_apart = lines.arrived(height)?.is_empty();
        let next = (is_apart || height == 1).then(|| lines.arrived(height + usize::from(is_apart)));
        self.read(next??, &self.lines[0], &mut tiles)?;
        tiles.truncate(self.size.area());
        let body = Body::Board(Board::new(self.size, tiles).ok()?);
        let draft = Draft { spans_lines: height > 1, ..Draft::new(lines.peek(0)?.at, body) };
        lines.skip(height);
        Some(draft)
    }
}
