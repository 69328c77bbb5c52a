//! Writing puzzles as text that the reader gives back unchanged.

use std::fmt;

use crate::puzzles::any::Puzzle;
use crate::puzzles::blocks::puzzle::BlockPuzzle;
use crate::puzzles::blocks::setup::BlockSetup;
use crate::puzzles::graph::label::has_plain_order;
use crate::puzzles::graph::pattern::one_line;
use crate::puzzles::graph::puzzle::GraphPuzzle;
use crate::puzzles::graph::shape::Shape;
use crate::puzzles::tiles::goal::Goal;
use crate::puzzles::tiles::puzzle::TilePuzzle;
use crate::read::group::grouper::LOOKAHEAD;

/// Displays as text that parses to the same puzzle, with no final line end. A corner puzzle has no
/// other text than its JSON.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiles(puzzle) => puzzle.fmt(f),
            Self::Blocks(puzzle) => puzzle.fmt(f),
            Self::Graph(puzzle) => puzzle.fmt(f),
            Self::Corner(_) => f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?),
        }
    }
}

/// Displays as the board, and then `goal:` and the goal unless that is `last`.
impl fmt::Display for TilePuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.board().labels().is_some() {
            return write!(f, "shape: rectangle; {} goal: {}", self.board(), self.goal());
        }
        self.board().fmt(f)?;
        match Goal::Last.board(self.size()) {
            Ok(last) if last == *self.goal() => Ok(()),
            // On one line, a board this small would be taken for a part of the label.
            _ if self.size().area() < 4 => write!(f, "\ngoal: {}", self.goal()),
            _ => write!(f, " goal: {}", self.goal()),
        }
    }
}

/// Displays as one line: the shape, the board and the goal.
impl fmt::Display for GraphPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.graph().shape() {
            Shape::Edges(edges) => {
                let names = self.graph().names();
                if !has_plain_order(names) {
                    write!(f, "cells: {}; ", names.join(" "))?;
                }
                f.write_str("edges:")?;
                edges.iter().try_for_each(|(a, b)| write!(f, " {a}-{b}"))?;
            }
            shape => write!(f, "shape: {shape}")?,
        }
        write!(f, "; {} goal: {}", one_line(&self.board_rows()), one_line(&self.goal_rows()))
    }
}

/// Displays as block text, which reads back as the same puzzle. There is no final line end.
impl fmt::Display for BlockPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = BlockSetup::from(self.clone());
        let gates: Vec<String> = setup.gates.iter().map(|gate| gate.name()).collect();
        let rules = [
            (setup.axis_locked, "axis: locked\n".to_owned()),
            (setup.match_shape, "match: shape\n".to_owned()),
            (!gates.is_empty(), format!("gates: {}\n", gates.join(" "))),
        ];
        let rules: String =
            rules.into_iter().filter_map(|(holds, line)| holds.then_some(line)).collect();
        let text = format!("{rules}{}\ngoal:\n{}", setup.board.join("\n"), setup.goal.join("\n"));
        // A rule marks the grids as blocks, where they would be read as something else.
        let is_plain = !rules.is_empty()
            || setup.board.len() < LOOKAHEAD
                && text.parse().is_ok_and(|read: Puzzle| read.as_blocks() == Some(self));
        write!(f, "{}{text}", if is_plain { "" } else { "axis: free\n" })
    }
}
