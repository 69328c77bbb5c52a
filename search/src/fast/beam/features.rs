//! The features of the evaluation function, besides the n-tuples.
//!
//! Each function visits the numbers of its weights with the values of their features. Only the basic
//! operations of floating point are used, which round alike on every platform.

use slidewise_core::{Cell, Size};

use super::grid::{Grid, Occupant};
use super::tuples::{self, Offset};

/// Where each kind of weight begins, after those of the tuples.
pub(crate) const AXIS: usize = tuples::WEIGHTS;
const TILE: usize = AXIS + 16;
const NEAR_HOME: usize = TILE + 7;
pub(crate) const FREE: usize = NEAR_HOME + 3 * 3 * 7 * 3;
pub(crate) const PAIR: usize = FREE + 2;
const NEAR_PAIR: usize = PAIR + 6;
pub(crate) const CONFLICT: usize = NEAR_PAIR + 8 * 4;
const BLANK: usize = CONFLICT + 3;
pub(crate) const WEIGHTS: usize = BLANK + 6;

pub(crate) trait Visit: FnMut(usize, f32) {}

impl<F: FnMut(usize, f32)> Visit for F {}

fn each<const N: usize>(first: usize, values: [f32; N], visit: &mut impl Visit) {
    (first..).zip(values).for_each(|(weight, value)| visit(weight, value));
}

fn flag(holds: bool) -> f32 {
    u8::from(holds).into()
}

/// For each axis, where a cell lies on the board.
struct Place {
    /// The offset from the middle, from -1 at one edge to 1 at the other.
    offset: [f32; 2],
    /// The square of that, from 0 in the middle to 1 at an edge.
    outer: [f32; 2],
    /// The lines between it and the nearer edge, up to two.
    depth: [usize; 2],
}

impl Place {
    fn new(size: Size, cell: Cell) -> Self {
        let axes = [(cell.row, size.rows() - 1), (cell.col, size.cols() - 1)];
        let offset = axes.map(|(line, last)| 2.0 * line as f32 / last.max(1) as f32 - 1.0);
        let depth = axes.map(|(line, last)| line.min(last - line).min(2));
        Self { offset, outer: offset.map(|offset| offset * offset), depth }
    }
}

/// The mean of the longest ways along the two axes. Squares of distances are divided by it, so that
/// a weight means about the same on every size.
fn side(size: Size) -> f32 {
    (size.rows() + size.cols() - 2).max(2) as f32 / 2.0
}

/// A tile on a slot. Far tiles and outer ones come to count most: a beam that settles the easy ones
/// first has to plough the others through them.
pub(crate) fn alone(grid: &Grid, tile: usize, slot: usize, visit: &mut impl Visit) {
    let (size, distance) = (grid.start.size, f32::from(grid.distance(tile, slot).unwrap_or(0)));
    if tile == Occupant::NAMELESS || distance == 0.0 {
        return each(FREE, [distance, flag(distance > 0.0)], visit);
    }
    let [home, place] = [tile, slot].map(|slot| Place::new(size, grid.cell(slot)));
    let (way, side) = (grid.way(tile, slot).unwrap_or_default(), side(size));
    let late = grid.cell(tile).distance(grid.start.blank_home) as f32 / (2.0 * side);
    for (along, across) in [(0, 1), (1, 0)] {
        let (far, straight) = (f32::from(way[along]), flag(way[across] == 0));
        let ([a, b], u) = ([home.outer[along], home.outer[across]], far / side);
        let [c, d] = [place.outer[along], place.outer[across]];
        #[rustfmt::skip]
        let factors = [
            1.0, u, a, b, c, d, late, u * u, u * a, u * b, u * c, u * d, u * late,
            home.offset[along] * place.offset[along], straight, straight * b,
        ];
        each(AXIS, factors.map(|factor| far * factor), visit);

        let is_outside = (place.offset[along] - home.offset[along]) * home.offset[along] > 0.0;
        let steps = usize::from(way[along].min(3));
        let steps = if is_outside { 3 + steps.max(1) } else { steps };
        let depths = 3 * home.depth[along] + home.depth[across];
        visit(NEAR_HOME + (7 * depths + steps) * 3 + usize::from(way[across].min(2)), 1.0);
    }
    let ([down, right], [a, b]) = (way.map(f32::from), home.outer);
    let length = (down * down + right * right).sqrt();
    each(
        TILE,
        [length, down * right / side, a + b, a * b, late, late * late, length.sqrt()],
        visit,
    );
}

/// Two adjacent tiles. The second one's home lies `ahead` of the first one's as the tiles do, and
/// `aside` of it.
pub(crate) fn pair(size: Size, [ahead, aside]: Offset, visit: &mut impl Visit) {
    let near = 4 * (ahead.clamp(-3, 4) + 3) + aside.abs().min(3);
    visit(NEAR_PAIR + near as usize, 1.0);
    let [behind, beyond, aside] =
        [1 - ahead, ahead - 1, aside.abs()].map(|n| n.max(0) as f32 / 4.0);
    let products = [behind * behind, behind * aside, aside * aside].map(|p| 4.0 * p / side(size));
    each(PAIR, [behind, beyond, aside], visit);
    each(PAIR + 3, products, visit);
}

/// A linear conflict in the row (axis 0) or the column of a cell.
pub(crate) fn conflict(size: Size, cell: Cell, axis: usize, visit: &mut impl Visit) {
    let place = Place::new(size, cell);
    each(CONFLICT, [1.0, flag(place.depth[axis] == 0), place.outer[axis]], visit);
}

/// The only blank, on boards whose tiles are about `distance` from home in all. On a disordered
/// board a blank at an edge has pushed tiles inwards, which would otherwise pass for progress.
pub(crate) fn blank(grid: &Grid, slot: usize, distance: u32, visit: &mut impl Visit) {
    let (size, cell) = (grid.start.size, grid.cell(slot));
    let (Place { outer: [a, b], depth, .. }, side) = (Place::new(size, cell), side(size));
    let disorder = distance as f32 / (size.area() * (size.rows() + size.cols()) / 3).max(1) as f32;
    let (outer, edges) = (side / 4.0 * (a + b), flag(depth[0] == 0) + flag(depth[1] == 0));
    let from_home = cell.distance(grid.start.blank_home) as f32 / 4.0;
    let values = [outer, disorder * outer, disorder.sqrt() * outer, disorder * edges];
    each(BLANK, values, visit);
    each(BLANK + 4, [from_home, disorder.sqrt() * from_home], visit);
}
