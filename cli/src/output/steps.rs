//! The positions along a solution, and its stages.

use std::io::{self, Write};

use slidewise_core::{Metric, MoveStyle, Moves, Puzzle};
use slidewise_search::Record;
use slidewise_search::frontend::counted;

use crate::output::board::Drawing;
use crate::output::text::{paragraph, write_numbered};
use crate::process::signals;
use crate::terminal::style;

/// Each stage with its board, if there is a method; and with `steps`, the position after each move.
pub(super) fn write(out: &mut impl Write, record: &Record, steps: bool) -> io::Result<()> {
    let Some(((puzzle, metric), solution)) = record.subject().zip(record.solution()) else {
        return Ok(());
    };
    if steps && record.method.is_none() && Drawing::refusal(puzzle).is_none() {
        let draw = |at: &Puzzle, last: Option<&Moves>| {
            Drawing::marked(at, &last.map(|moves| at.moved_cells(moves)).unwrap_or_default())
        };
        return write_positions(out, puzzle, (&solution.moves, metric, record.move_style), 0, draw);
    }
    for (index, stage) in record.stages().iter().enumerate() {
        let (subgoal, moves) = (&stage.subgoal, (&stage.moves, metric, record.move_style));
        let (name, length) = (style::BOLD.paint(&subgoal.name), counted(stage.length, "move"));
        let heading = format!("{name}: {length}. {}", subgoal.purpose);
        write!(out, "\n{}", paragraph(&format!("Stage {}", index + 1), heading))?;
        write_numbered(out, &stage.position, moves, stage.start)?;
        let draw = |at: &Puzzle, _: Option<&Moves>| Drawing::staged(at, subgoal);
        match steps {
            true => write_positions(out, &stage.position, moves, stage.start, draw)?,
            false => write!(out, "\n{}", draw(&stage.position, None))?,
        }
    }
    Ok(())
}

/// The start and the position after each move, several abreast. `draw` also gets that move.
fn write_positions(
    out: &mut impl Write,
    start: &Puzzle,
    (moves, metric, style): (&Moves, Metric, MoveStyle),
    before: usize,
    draw: impl Fn(&Puzzle, Option<&Moves>) -> Drawing,
) -> io::Result<()> {
    let (mut position, mut row) = (start.clone(), draw(start, None).captioned("Start"));
    let moves = moves.each(metric).take_while(|_| !signals::is_cancelled());
    for (number, one) in (before + 1..).zip(moves) {
        let caption = format!("{number}. {}", position.write_moves(&one, metric, style));
        position.advance(&one).expect("the engine has replayed the solution");
        if let Err(next) = row.try_append(draw(&position, Some(&one)).captioned(&caption)) {
            write!(out, "\n{}", std::mem::replace(&mut row, next))?;
        }
    }
    write!(out, "\n{row}")
}
