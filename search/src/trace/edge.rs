//! The move between two states of a trace, which has only their pictures.

use slidewise_core::{Direction, Puzzle, Shape};

/// What moved and which way, as `5 right`. Numbered tiles have the blank's letter first.
pub(super) fn move_name(puzzle: &Puzzle, states: [&str; 2]) -> String {
    let has_words = states[0].contains(' ') || puzzle.as_tiles().is_some();
    let [before, after] = states.map(|state| {
        let is_end = |symbol| symbol == ' ' || !has_words;
        let rows = (0_i64..).zip(state.split('/')).flat_map(|(row, cells)| {
            (0_i64..)
                .zip(cells.split_inclusive(is_end))
                .map(move |(col, cell)| (row, col, cell.trim()))
        });
        Vec::from_iter(rows)
    });
    let is_blank = |cell: &str| cell == "." || cell == if has_words { "0" } else { "-" };
    // The cells that were filled, less those that were left, add up to the way that was gone.
    let (mut down, mut right, mut names) = (0, 0, Vec::new());
    for (&(row, col, old), &(.., new)) in before.iter().zip(&after).filter(|(a, b)| a != b) {
        let gain = i64::from(is_blank(old)) - i64::from(is_blank(new));
        (down, right) = (down + gain * row, right + gain * col);
        // Like blocks may trade their labels, so a block is known by the cells that it left.
        let has_moved = if puzzle.as_blocks().is_some() { gain < 0 } else { !is_blank(old) };
        names.extend((has_moved && !names.contains(&old)).then_some(old));
    }
    let is_flat = puzzle.as_graph().is_none_or(|graph| *graph.graph().shape() == Shape::Rectangle);
    let ways = Direction::ALL.into_iter().zip([down < 0, right < 0, right > 0, down > 0]);
    let ways = ways.filter_map(|(way, is_taken)| (is_taken && is_flat).then_some(way));
    ways.fold(names.join(" "), |name, way| match puzzle {
        Puzzle::Tiles(_) => format!("{}: {name} {way}", way.opposite().letter()),
        _ => format!("{name} {way}"),
    })
}
