//! The rows of a flat list.

use crate::base::geometry::{MAX_CELLS, Size};
use crate::base::text::{counted, in_words};
use crate::puzzles::graph::shape::Shape;
use crate::read::draft::{Draft, Grid};
use crate::read::error::Result;
use crate::read::keys::StatedShape;
use crate::read::options::ReadOptions;
use crate::read::spelling::{may_be_blank, permutation};

/// The size that rows or columns give so many cells, if they fit.
fn fitted(count: usize, rows: Option<usize>, cols: Option<usize>) -> Option<Size> {
    let other = |side: Option<usize>| count.checked_div(side?);
    let size = Size::new(rows.or(other(cols))?, cols.or(other(rows))?).ok()?;
    (size.area() == count).then_some(size)
}

/// The size of a list, where the options, the goal or a remark tell it, or it is a square.
pub(crate) fn known_size(
    count: usize,
    stated: StatedShape,
    goal: Option<&Grid>,
    options: &ReadOptions,
) -> Option<Size> {
    if options.rows.or(options.cols).is_some() {
        return fitted(count, options.rows, options.cols);
    }
    let goal = goal.filter(|goal| !goal.is_flat).and_then(Grid::size);
    let is_oblong = stated.sides.is_some_and(|(a, b)| a != b && a.checked_mul(b) == Some(count));
    let side = Some(count.isqrt()).filter(|_| !is_oblong);
    goal.filter(|size| size.area() == count)
        .or_else(|| fitted(count, stated.rows, stated.cols))
        .or_else(|| fitted(count, side, side))
}

/// A flat list in rows, and a note if those are not obvious.
pub(crate) fn shaped(
    list: &Grid,
    draft: &Draft,
    goal: Option<&Grid>,
    options: &ReadOptions,
) -> Result<(Grid, Option<String>)> {
    let (count, rules) = (list.area(), draft.rules());
    let cells = || counted(count, "cell");
    if count > MAX_CELLS {
        return Err(list.at().too_many_cells());
    }
    let is_column =
        list.rows[0].get(1).is_some_and(|next| next.at.line > list.at().line) && list.is_aligned;
    let is_told = options.rows.or(options.cols).or(rules.rows).or(rules.cols).is_some();
    let stated = match rules.rows.or(rules.cols) {
        Some(_) => StatedShape { rows: rules.rows, cols: rules.cols, sides: None },
        None => draft.stated,
    };
    if let Some(shape) = rules.shape.as_ref().filter(|shape| !shape.has_square_cells()) {
        let mut lengths = (1..=count.min(32)).map(|side| Shape::row_lengths(shape, side));
        let lengths = lengths.find(|lengths| lengths.iter().sum::<usize>() == count);
        return Ok((list.reshaped(lengths.unwrap_or(vec![count])), None));
    }
    // Stored text writes a board of one row without a mark.
    let is_stored = rules.shape.is_some()
        || rules.are_for_blocks()
        || list.is_spelled && draft.spans_lines && permutation(list.texts()).is_none();
    let is_one_row = is_stored && !is_told && goal.is_some_and(|goal| goal.rows.len() == 1);
    let size = known_size(count, stated, goal, options).filter(|_| !is_column || is_told);
    let size = match size {
        _ if is_one_row => return Ok((list.reshaped([count]), None)),
        None if options.rows.or(options.cols).is_some() => {
            let asked = [("rows", options.rows), ("cols", options.cols)];
            let asked = asked.map(|(name, value)| Some(format!("option `{name} = {}`", value?)));
            let asked = asked.into_iter().flatten().collect::<Vec<_>>().join(" with ");
            return Err(list.at().conflict(format!("a list of {} does not fit {asked}", cells())));
        }
        None if list.is_spelled && count == 6 && permutation(list.texts()).is_some() => {
            fitted(count, Some(2), None)
        }
        size => size,
    };
    if let Some(size) = size {
        let is_obvious = is_told || size.rows() == size.cols();
        let note = || format!("The {} were read as {}.", cells(), in_words(size));
        return Ok((list.in_size(size), (!is_obvious).then(note)));
    }
    let stated = stated.sides.map(|(a, b)| a.min(b)).filter(|&side| count.is_multiple_of(side));
    let squarest = (2..=count.isqrt()).rev().find(|&side| count.is_multiple_of(side));
    let is_valid = permutation(list.texts()).is_some() || goal.is_some_and(|g| g.area() == count);
    match stated.or(squarest).filter(|_| is_valid) {
        None if count > 3 && is_valid && !list.texts().any(may_be_blank) => {
            Err(list.at().error(format!("the blank is missing (the line has {})", cells())))
        }
        None if is_column => Ok((list.reshaped(vec![1; count]), None)),
        None => {
            Ok((list.reshaped([count]), Some(format!("The {} were read as one row.", cells()))))
        }
        Some(side) => {
            let (name, sides) = match is_column {
                true => ("cols", [1, side]),
                false => ("rows", [side, count / side]),
            };
            let [one, other] = sides.map(|side| {
                let size = Size::new(side, count / side).expect("the list is within the limit");
                let size = if is_column { size.transposed() } else { size };
                format!(
                    "{}, {} (option `{name} = {side}`)",
                    in_words(size),
                    list.in_size(size).excerpt()
                )
            });
            Err(list.at().ambiguity(format!("these {} can be {one}, or {other}", cells())))
        }
    }
}
