//! The written moves of tiles on a graph.

use crate::base::geometry::Direction;
use crate::notation::error::Fault;
use crate::notation::parse::Cursor;
use crate::puzzles::graph::label::{canonical, is_number};
use crate::puzzles::graph::puzzle::{GraphPuzzle, GraphStep};
use crate::puzzles::illegal::IllegalMove;

impl GraphPuzzle {
    /// Whether `U`, `D`, `L` and `R` say which step is meant: the cells are square, and one is blank.
    pub fn has_letter_moves(&self) -> bool {
        self.graph().shape().has_square_cells() && self.blanks().count() == 1
    }

    /// Whether a label says which step is meant: there is one blank, and every tile has a number
    /// or a character of its own.
    pub fn has_label_moves(&self) -> bool {
        let is_short = |label: &String| is_number(label) || label.chars().count() == 1;
        self.labels().len() == self.tiles().len() && self.labels().iter().all(is_short)
    }

    /// A step from this position in the shortest form that says which it is. `letter` gives that
    /// of the blank's direction, unless letters are not wanted.
    pub(super) fn write_step(
        &self,
        step: GraphStep,
        letter: Option<impl Fn(Direction) -> char>,
    ) -> String {
        let (GraphStep { from, to }, graph) = (step, self.graph());
        match letter.zip(graph.direction(to, from)) {
            _ if from.max(to) >= self.tiles().len() => "?".to_owned(),
            Some((letter, direction)) => letter(direction).to_string(),
            None if self.has_label_moves() => {
                self.labels()[usize::from(self.tiles()[from])].clone()
            }
            None => format!("{}>{}", graph.name(from), graph.name(to)),
        }
    }

    /// The step in which the only blank moves in a direction.
    pub(super) fn blank_step(&self, direction: Direction) -> Result<GraphStep, IllegalMove> {
        let to = self.blanks().next().ok_or(IllegalMove::OffBoard)?;
        Ok(GraphStep { from: self.graph().toward(to, direction).ok_or(IllegalMove::OffBoard)?, to })
    }

    /// Reads `r2c3>r2c2`, or the label of a tile that has just one step to make.
    pub(super) fn read_step(&self, cursor: &mut Cursor) -> Result<GraphStep, Fault> {
        let word = cursor.word();
        if cursor.arrow() {
            const NO_CELL: Fault = Fault::Unreadable("the board has no cell of this name");
            let [from, to] =
                [word, cursor.word()].map(|name| self.graph().named(name).ok_or(NO_CELL));
            return Ok(GraphStep { from: from?, to: to? });
        }
        let label =
            canonical(word).filter(|&label| self.labels()[1..].iter().any(|known| known == label));
        let label = label.ok_or(Fault::Unreadable(
            "a tile's label was expected, or two cells as in `r2c3>r2c2`",
        ))?;
        let way = cursor.tile_direction(None);
        let goes =
            |step: &GraphStep| way.is_none() || self.graph().direction(step.from, step.to) == way;
        let mut steps = self
            .steps()
            .filter(goes)
            .filter(|step| self.labels()[usize::from(self.tiles()[step.from])] == label);
        match (steps.next(), steps.next()) {
            (Some(step), None) => Ok(step),
            (None, _) => Err(IllegalMove::NoBlankBeside(label.to_owned()).into()),
            _ => Err(Fault::Unreadable(
                "several steps fit this label; name two cells, as in `r2c3>r2c2`",
            )),
        }
    }
}

/// Whether all of the text is directions and run lengths.
pub(super) fn is_all_directions(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    while cursor.next_move() {
        if cursor.run(true).is_none() {
            return false;
        }
    }
    true
}
