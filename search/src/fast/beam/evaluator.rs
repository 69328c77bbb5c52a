//! The beam's evaluation function. It is not admissible: it only has to rank boards well.
//!
//! It is a sum of terms for single tiles, adjacent tiles, n-tuples and linear conflicts, so a step
//! updates it by a few lookups.

use slidewise_core::{CellGraph, Random};

use super::features;
use super::grid::{Boards, Grid, MAX_SLOTS, Occupant, Patch, SIDES};
use super::network::Network;
use super::tuples::{BLANK, Offset, Tuples, UNCHANGED, WALL};

/// The most [`Shift`]s that are kept.
const MAX_SHIFTS: usize = 1 << 14;
/// The differences of [`Point::wide`] count modulo this.
const OFFSETS: usize = 8 * MAX_SLOTS;

/// All that depends on one tile and the slots between which it moves.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    key: u64,
    score: i32,
    /// What it changes in the fingerprint of a board.
    pub(crate) hash: u32,
    pub(crate) distance: i16,
    /// The score of each linear conflict in the tile's own line, which is negated if the tile leaves
    /// that line, and is 0 unless it enters or leaves.
    conflict: i16,
    /// What then stands on the second slot, and on the tile's home in the inverse.
    pub(crate) occupant: Occupant,
    pub(crate) inverse: Occupant,
}

/// Where a slot lies. Nothing is near the slot of [`Occupant::NAMELESS`].
#[derive(Clone, Copy)]
struct Point {
    /// Its number on a board of twice the width, where the difference of two numbers tells the offset.
    wide: u16,
    /// Its row and its column.
    lines: [u8; 2],
}

/// The change of a score by a step, in two parts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub(crate) lasting: i32,
    /// The terms of the blank, which hold only until the next step.
    pub(crate) blank: i32,
}

/// Scores and fingerprints the boards of one puzzle.
pub(crate) struct Evaluator<'a> {
    pub(crate) grid: &'a Grid<'a>,
    network: &'a Network,
    variant: u64,
    /// A direct-mapped cache. A large board has millions of shifts, of which few are needed at a time.
    shifts: Vec<Shift>,
    points: Box<[Point; MAX_SLOTS]>,
    /// For each offset from one home to another, the score of the second tile on each side of the first.
    pairs: Box<[[i16; 4]; OFFSETS]>,
    /// The score of the only blank on each slot, and the distance for which that holds.
    blanks: (Vec<i32>, u32),
}

impl<'a> Evaluator<'a> {
    /// No evaluator takes more memory.
    pub(crate) const BYTES: usize = MAX_SHIFTS * size_of::<Shift>() + 8 * (OFFSETS + MAX_SLOTS);

    /// Each `variant` but 0 perturbs the weights a little, so that beams with different ones diverge.
    pub(crate) fn new(grid: &'a Grid<'a>, network: &'a Network, variant: u64) -> Self {
        let (size, slots) = (grid.start.size, super::grid::slots(grid.start.size));
        let nowhere = Point { wide: OFFSETS as u16 / 2, lines: [u8::MAX; 2] };
        let mut points = Box::new([nowhere; MAX_SLOTS]);
        for (&slot, cell) in grid.slots.iter().zip(&grid.start.cells) {
            let wide = (2 * cell.row * size.cols() + cell.col) as u16;
            points[slot] = Point { wide, lines: [cell.row as u8, cell.col as u8] };
        }
        let mut pairs = vec![[0; 4]; OFFSETS];
        let (rows, cols) = (size.rows() as isize, size.cols() as isize);
        for [down, right] in (1 - rows..rows).flat_map(|d| (1 - cols..cols).map(move |r| [d, r])) {
            pairs[(2 * down * cols + right) as usize % OFFSETS] = SIDES.map(|side| {
                let offset = turned([down, right], side);
                network.score(|mut all| features::pair(size, offset, &mut all)) as i16
            });
        }
        pairs[0] = [0; 4];
        let pairs = pairs.try_into().expect("there is one for each offset");
        let none = Shift {
            key: 0,
            score: 0,
            hash: 0,
            distance: 0,
            conflict: 0,
            occupant: Occupant::BLANK,
            inverse: Occupant::BLANK,
        };
        let shifts = vec![none; (4 * slots * (slots | 1)).next_power_of_two().min(MAX_SHIFTS)];
        Self { grid, network, variant, shifts, points, pairs, blanks: (vec![0; slots], u32::MAX) }
    }

    /// `side` tells apart the shifts to one slot. If it fails to, that costs only time.
    #[inline(always)]
    pub(crate) fn shift(&mut self, tile: usize, [from, to]: [usize; 2], side: usize) -> &Shift {
        let key = (tile as u64) << 32 | (from << 16 | to) as u64;
        let index = (4 * (tile * (self.blanks.0.len() | 1) + to) + side) & (self.shifts.len() - 1);
        if self.shifts[index].key != key {
            self.shifts[index] = self.new_shift(key, tile, [from, to]);
        }
        &self.shifts[index]
    }

    #[cold]
    fn new_shift(&self, key: u64, tile: usize, slots: [usize; 2]) -> Shift {
        let (grid, network) = (self.grid, self.network);
        let distances = slots.map(|slot| grid.distance(tile, slot).unwrap_or(0));
        let alone = |end: usize| match grid.start.is_rectangle() {
            true => network.score(|mut all| features::alone(grid, tile, slots[end], &mut all)),
            false => alone_anywhere(tile, distances[end]),
        };
        let emphasis = match self.variant {
            0 => 64,
            variant => 60 + Random::new(variant.rotate_left(32) ^ tile as u64).below(9) as i32,
        };
        let hash = |slot| Random::new((tile * MAX_SLOTS + slot) as u64).below(u32::MAX as usize);
        let axis = usize::from(slots[0].abs_diff(slots[1]) == 1);
        let conflict = |slot: usize| {
            let (size, cell) = (grid.start.size, grid.cell(slot));
            let is_own = self.points[slot].lines[axis] == self.points[tile].lines[axis];
            i32::from(is_own)
                * network.score(|mut all| features::conflict(size, cell, axis, &mut all)).max(0)
        };
        Shift {
            key,
            score: alone(1) * emphasis / 64 - alone(0) * emphasis / 64,
            hash: (hash(slots[0]) ^ hash(slots[1])) as u32,
            distance: i16::from(distances[1]) - i16::from(distances[0]),
            conflict: (conflict(slots[1]) - conflict(slots[0])) as i16,
            occupant: grid.occupant(tile, slots[1]),
            inverse: grid.inverse.map_or(Occupant::BLANK, |_| grid.occupant(slots[1], tile)),
        }
    }

    /// Makes the score of the only blank right for boards of about this distance.
    pub(crate) fn expect_distance(&mut self, distance: u32) {
        if distance.abs_diff(self.blanks.1) > self.blanks.1 / 16 {
            for &slot in &self.grid.slots {
                self.blanks.0[slot] = self
                    .network
                    .score(|mut all| features::blank(self.grid, slot, distance, &mut all));
            }
            self.blanks.1 = distance;
        }
    }

    /// The score of a tile on a cell with its neighbours, but for the one on a side.
    #[inline(always)]
    fn pairs(&self, tile: usize, (patch, [row, col]): (&Patch, Offset), without: usize) -> i32 {
        let pair = |side: usize| {
            let other = patch.at([row + SIDES[side][0], col + SIDES[side][1]]).tile();
            let offset = self.points[other].wide.wrapping_sub(self.points[tile].wide);
            if side == without { 0 } else { self.pairs[usize::from(offset) % OFFSETS][side].into() }
        };
        pair(0) + pair(1) + pair(2) + pair(3)
    }

    /// The steps of the only blank of a board: a bit for each of the `sides` that has no wall, and
    /// the change of the score for each of those.
    #[inline(never)]
    pub(crate) fn steps(
        &mut self,
        (boards, index): (&Boards, usize),
        blank: usize,
        sides: u8,
    ) -> (u8, [Change; 4]) {
        let patch = boards.patch(index, blank);
        let is_wall = |side: usize| u8::from(patch.at(SIDES[side]).class() == WALL) << side;
        let sides = sides & !(is_wall(0) | is_wall(1) | is_wall(2) | is_wall(3));
        let around = ((boards, index), &patch, &patch.tuples());
        let changes = [
            self.step::<0>(around, blank, sides),
            self.step::<1>(around, blank, sides),
            self.step::<2>(around, blank, sides),
            self.step::<3>(around, blank, sides),
        ];
        (sides, changes)
    }

    #[inline(always)]
    fn step<const SIDE: usize>(
        &mut self,
        ((boards, index), patch, tuples): ((&Boards, usize), &Patch, &Tuples),
        to: usize,
        sides: u8,
    ) -> Change {
        if sides >> SIDE & 1 == 0 {
            return Change::default();
        }
        let (here, there, from) = ([0, 0], SIDES[SIDE], self.grid.beside(to, SIDE));
        let (tile, class) = (patch.at(there).tile(), patch.at(there).class());
        let &Shift { score, conflict, occupant, inverse, .. } = self.shift(tile, [from, to], SIDE);
        let (scores, after) =
            (&self.network.tuples, [(here, BLANK ^ occupant.class()), (there, class ^ BLANK)]);
        let mut lasting = score + tuples.sum(scores, (here, Some(there)), after)
            - tuples.sum(scores, (there, Some(here)), [UNCHANGED; 2])
            + self.pairs(tile, (patch, here), SIDE)
            - self.pairs(tile, (patch, there), 3 - SIDE);
        let blank = tuples.sum(scores, (there, None), after) + self.blanks.0[from];
        if conflict != 0 {
            let (slot, axis) = (if conflict > 0 { to } else { from }, usize::from(there[0] == 0));
            lasting += i32::from(conflict) * self.passers(boards.get(index), tile, slot, axis);
        }
        if let Some(first) = self.grid.inverse {
            lasting += self.replacement((boards, index), first + tile, inverse);
        }
        Change { lasting, blank }
    }

    /// The change of the tuples and pairs when a slot gets another occupant.
    #[inline(never)]
    fn replacement(&self, (boards, index): (&Boards, usize), slot: usize, new: Occupant) -> i32 {
        let (patch, here) = (boards.patch(index, slot), [0, 0]);
        let (tuples, old, scores) = (patch.tuples(), patch.at(here), &self.network.tuples);
        tuples.sum(scores, (here, None), [(here, old.class() ^ new.class()), UNCHANGED])
            - tuples.sum(scores, (here, None), [UNCHANGED; 2])
            + self.pairs(new.tile(), (&patch, here), SIDES.len())
            - self.pairs(old.tile(), (&patch, here), SIDES.len())
    }

    /// How many tiles must pass one that stands on a slot of its own row (axis 0) or column.
    #[inline(always)]
    pub(crate) fn passers(&self, board: &[Occupant], tile: usize, slot: usize, axis: usize) -> i32 {
        let (size, lines) = (self.grid.start.size, self.points[slot % MAX_SLOTS].lines);
        let (step, count) = [(1, size.cols()), (self.grid.stride, size.rows())][axis];
        let (mut other_slot, mut passers) = (slot - step * usize::from(lines[1 - axis]), 0);
        for _ in 0..count {
            let other = board[other_slot].tile();
            let is_reversed = (other as i32 - tile as i32) * (other_slot as i32 - slot as i32) < 0;
            passers += i32::from(is_reversed & (self.points[other].lines[axis] == lines[axis]));
            other_slot += step;
        }
        passers
    }

    /// The change of the score when a tile of the first of `boards` goes to any blank, on any graph.
    /// It ignores linear conflicts.
    pub(crate) fn any_change(
        &mut self,
        (graph, boards): (&CellGraph, &mut Boards),
        cells: [usize; 2],
    ) -> i32 {
        let (grid, slots) = (self.grid, cells.map(|cell| self.grid.slots[cell]));
        let lifted = std::mem::replace(&mut boards.get_mut(0)[slots[0]], Occupant::BLANK);
        let &Shift { score, occupant, .. } = self.shift(lifted.tile(), slots, cells[0] % 4);
        let with_others = |end: usize, occupant: Occupant| {
            if !grid.start.is_rectangle() {
                let others = graph.neighbours(cells[end]).iter();
                let others = others.map(|&next| boards.get(0)[grid.slots[next]].tile());
                return others
                    .filter_map(|other| grid.way(occupant.tile(), other))
                    .map(beside_anywhere)
                    .sum();
            }
            self.replacement((boards, 0), slots[end], occupant)
        };
        let change = score + with_others(1, occupant) - with_others(0, lifted);
        boards.get_mut(0)[slots[0]] = lifted;
        change
    }
}

/// An offset as the steps towards a side and those across it.
pub(crate) fn turned([down, right]: Offset, side: Offset) -> Offset {
    [down * side[0] + right * side[1], down * side[1] + right * side[0]]
}

/// Scores a tile at a distance from its home, on a board that is no rectangle. This and the next
/// are round numbers that were not fitted.
fn alone_anywhere(tile: usize, distance: u8) -> i32 {
    let distance = i32::from(distance);
    if tile == Occupant::NAMELESS { 200 * distance } else { 24 * distance * (distance + 2) }
}

/// Scores two neighbours by the way between their homes, on such a board.
fn beside_anywhere([down, across]: [u8; 2]) -> i32 {
    32 * (i32::from(down) + i32::from(across) - 1)
}
