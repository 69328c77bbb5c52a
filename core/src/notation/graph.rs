//! The written moves of tiles on a graph.

use crate::base::geometry::Direction;
use crate::base::metric::Metric;
use crate::notation::error::Fault;
use crate::notation::parse::Cursor;
use crate::puzzles::graph::label::{canonical, is_number};
use crate::puzzles::graph::moves::GraphStep;
use crate::puzzles::graph::puzzle::GraphPuzzle;
use crate::puzzles::graph::shape::Shape;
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

    /// A move from this position in the shortest form that says which it is. `letter` gives that
    /// of the blank's direction, unless letters are not wanted.
    pub(super) fn write_move(
        &self,
        steps: &[GraphStep],
        letter: Option<impl Fn(Direction) -> char>,
    ) -> String {
        let graph = self.graph();
        let letter =
            |step: &GraphStep| Some(letter.as_ref()?(graph.direction(step.to, step.from)?));
        if steps.iter().any(|step| step.from.max(step.to) >= self.tiles().len()) {
            return "?".to_owned();
        } else if let Some(letters) = steps.iter().map(letter).collect() {
            return letters;
        }
        let path = |path: &[GraphStep]| {
            if self.has_label_moves() {
                return vec![self.label_on(path[0].from); path.len()].join("&");
            }
            let cells = [path[0].from].into_iter().chain(path.iter().map(|step| step.to));
            Vec::from_iter(cells.map(|cell| graph.name(cell))).join(">")
        };
        let mut paths = Vec::from_iter(steps.chunk_by(|a, b| a.to == b.from).map(path));
        // The farthest tile names a line, unless that could go either way round.
        let is_named_by_one = self.has_label_moves() && *graph.shape() != Shape::Torus;
        paths.split_off(if is_named_by_one { paths.len() - 1 } else { 0 }).join("&")
    }

    pub(super) fn label_on(&self, cell: usize) -> &str {
        &self.labels()[usize::from(self.tiles()[cell])]
    }

    /// The step in which the only blank moves in a direction.
    pub(super) fn blank_step(&self, direction: Direction) -> Result<GraphStep, IllegalMove> {
        let to = self.blanks().next().ok_or(IllegalMove::OffBoard)?;
        let wall = self.size().neighbour(self.graph().place(to), direction);
        let illegal = wall.map_or(IllegalMove::OffBoard, IllegalMove::Blocked);
        let from = self.graph().toward(to, direction).ok_or(illegal)?;
        Ok(self.graph().step(from, to))
    }

    /// Reads a path such as `r2c3>r2c2`, or the label of a tile that has just one step to make,
    /// or else just one line to push.
    pub(super) fn read_move(&self, cursor: &mut Cursor) -> Result<Vec<GraphStep>, Fault> {
        const NO_CELL: Fault = Fault::Unreadable("the board has no cell of this name");
        let (graph, mut word, mut path) = (self.graph(), cursor.word(), Vec::new());
        while cursor.arrow() {
            let from = graph.named(std::mem::replace(&mut word, cursor.word())).ok_or(NO_CELL)?;
            path.push(graph.step(from, graph.named(word).ok_or(NO_CELL)?));
        }
        if !path.is_empty() {
            return Ok(path);
        }
        let label =
            canonical(word).filter(|&label| self.labels()[1..].iter().any(|known| known == label));
        let label = label.ok_or(Fault::Unreadable(
            "a tile's label was expected, or two cells as in `r2c3>r2c2`",
        ))?;
        let way = cursor.tile_direction(None);
        let ends_so = |steps: &Vec<GraphStep>| {
            let GraphStep { from, to, .. } = steps[steps.len() - 1];
            self.label_on(from) == label && (way.is_none() || graph.direction(from, to) == way)
        };
        let has_step = self.moves(Metric::Step).any(|steps| ends_so(&steps));
        let mut moves =
            self.moves(if has_step { Metric::Step } else { Metric::Line }).filter(ends_so);
        match (moves.next(), moves.next()) {
            (Some(steps), None) => Ok(steps),
            (None, _) => Err(IllegalMove::NoBlankBeside(label.to_owned()).into()),
            _ => Err(Fault::Unreadable(
                "several steps fit this label; name two cells, as in `r2c3>r2c2`",
            )),
        }
    }
}

/// Whether all of the text is directions and run lengths.
pub(crate) fn is_all_directions(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    while cursor.next_move() {
        if cursor.run(true).is_none() {
            return false;
        }
    }
    true
}
