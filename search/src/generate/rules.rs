//! The positions that a request allows, and their names.

use std::ops::RangeInclusive;

use slidewise_algorithms::{Cost, Monitor, StopReason};
use slidewise_core::{BlockPuzzle, Cell, CompactSort, Floor};

use super::generator::Generator;
use crate::engine::{Engine, options::Options};
use crate::puzzles::blocks::layout::{CellSet, Kind, Layout, Place, classify};
use crate::puzzles::error::RequestError;

/// The places of pieces and added walls in the layout of the [`Rules`], in any order.
pub(super) type Position = Vec<Place>;
pub(super) type Stoppable<T = ()> = Result<T, StopReason>;

/// A checked request.
pub(super) struct Rules<'a> {
    pub(super) wish: &'a Generator,
    pub(super) engine: &'a Engine,
    pub(super) monitor: &'a Monitor,
    pub(super) moves: RangeInclusive<Cost>,
    pub(super) count: usize,
    /// Every place of every kind, of which the last is the wall. Pieces are added on its `start`.
    pub(super) layout: Layout,
    /// The places of the puzzle's targets, in their order.
    pub(super) goal: Position,
    /// The cells that pieces and added walls may cover together.
    room: usize,
    /// For each turn and reflection of the board, a hash of each place, and last of the floor.
    hashes: [Vec<u64>; 8],
}

pub(super) fn hash(number: u64, seed: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_le_bytes(), seed)
}

impl<'a> Rules<'a> {
    pub(super) fn new(
        wish: &'a Generator,
        options: &Options,
        engine: &'a Engine,
        monitor: &'a Monitor,
    ) -> Result<Self, RequestError> {
        let refuse = RequestError::Levels;
        let puzzle = wish.puzzle.as_blocks().filter(|puzzle| puzzle.size().area() <= 1024);
        let puzzle = puzzle.ok_or(refuse("that needs a block puzzle of up to 1,024 cells"))?;
        let (moves, count) = if wish.hardest { (1..=Cost::MAX, 10) } else { (10..=20, 1) };
        let (moves, count) = (wish.moves.clone().unwrap_or(moves), wish.count.unwrap_or(count));
        if moves.is_empty() || moves.contains(&0) || moves.contains(&Cost::MAX) && !wish.hardest {
            return Err(refuse("the range of moves must start at 1 or more, and have an end"));
        } else if wish.pieces.as_ref().is_some_and(|n| (*n.end() as usize) < puzzle.targets().len())
        {
            return Err(refuse("the goal alone has more pieces than were asked for"));
        }
        let (size, own) =
            (puzzle.size(), Layout::new(puzzle, options.checked_metric(&wish.puzzle)?));
        let (mut kinds, [_, targets]) = classify(puzzle);
        kinds.push(Kind::wall());
        // New pieces stay out of any area that only the goal pieces can reach.
        let spare = || own.groups.iter().filter(|group| group.spare_pieces() > 0);
        let region = CellSet::of(&own, spare().flat_map(|group| group.places.clone()));
        let added = (0..kinds.len()).flat_map(|kind| (0..size.area()).map(move |at| (kind, at)));
        let added = added.filter(|&(kind, at)| {
            (kind == own.kinds.len() || spare().any(|group| group.kind == kind))
                && (puzzle.is_axis_locked() || region.contains(at))
                && kinds[kind].fits(puzzle, size.cell(at))
        });
        let spots = [added.collect(), targets.clone()];
        let Ok(layout) =
            Layout::of(puzzle, own.metric, kinds, spots, &|| Ok::<_, std::convert::Infallible>(()));
        let goal = targets.into_iter().filter_map(|spot| layout.place(spot)).collect();
        // Two cells stay empty, as in Klotski, unless the puzzle makes do with fewer.
        let floor = size.cells().filter(|&cell| puzzle.floor(cell) != Floor::Wall).count();
        let covered = own.start.iter().flat_map(|&place| own.cells(place)).count();
        let room = covered.max(floor.saturating_sub(if puzzle.is_axis_locked() { 1 } else { 2 }));
        let hashes = std::array::from_fn(|symmetry| hashes(&layout, symmetry));
        Ok(Self { wish, engine, monitor, moves, count, layout, goal, room, hashes })
    }

    /// Fogleman's rules hold wherever the pieces are locked to an axis.
    pub(super) fn is_rush_hour(&self) -> bool {
        self.layout.puzzle.is_axis_locked()
    }

    /// Whether the caller has said how long a search may go on.
    pub(super) fn is_limited(&self) -> bool {
        self.monitor.limits().time.is_some() || self.monitor.limits().nodes.is_some()
    }

    /// The row or column of a car: whether it is a column, its index, and its length.
    pub(super) fn line(&self, place: Place) -> Option<(bool, usize, usize)> {
        let ((kind, anchor), size) = (self.layout.spot(place), self.layout.puzzle.size());
        let ((rows, cols), Cell { row, col }) = (self.layout.kinds[kind].extent, size.cell(anchor));
        let line = if rows > cols { (true, col, size.rows()) } else { (false, row, size.cols()) };
        (self.is_rush_hour() && rows != cols).then_some(line)
    }

    /// Whether `holds` accepts the numbers of pieces and of walls, given those that were asked for.
    pub(super) fn counts(
        &self,
        all: &[Place],
        holds: fn(&RangeInclusive<u32>, &u32) -> bool,
    ) -> bool {
        let walls = all.iter().filter(|&&place| is_wall(&self.layout, place)).count() as u32;
        holds(self.wish.walls.as_ref().unwrap_or(&(0..=0)), &walls)
            && self.wish.pieces.iter().all(|range| holds(range, &(all.len() as u32 - walls)))
    }

    /// Whether the last piece may join the others, wherever in their groups they stand. No line is
    /// filled by its own cars, and the red car has its line to itself.
    pub(super) fn admits(&self, position: &[Place]) -> bool {
        let area = |&place: &Place| self.layout.cells(place).count();
        self.counts(position, |range, count| count <= range.end())
            && position.iter().map(area).sum::<usize>() <= self.room
            && self.line(position[position.len() - 1]).is_none_or(|line| {
                let is_in_line = |place: &&Place| self.line(**place) == Some(line);
                position.iter().filter(is_in_line).map(area).sum::<usize>() < line.2
                    && !self.goal.iter().any(|place| is_in_line(&place))
            })
    }

    /// The position without one piece, unless the goal needs that.
    pub(super) fn without(&self, position: &[Place], piece: Place) -> Option<Position> {
        let rest = Vec::from_iter(position.iter().copied().filter(|&place| place != piece));
        let group = self.layout.group(piece);
        let left = rest.iter().filter(|place| group.places.contains(place)).count();
        (left >= group.targets.len()).then_some(rest)
    }

    /// A hash that labels, turns and reflections do not change. Users store it, so it is fixed.
    pub(super) fn id(&self, position: &[Place]) -> u64 {
        let sum = |of: &[u64]| position.iter().fold(of[of.len() - 1], |s, &p| s ^ of[p as usize]);
        self.hashes.iter().fold(u64::MAX, |least, of| least.min(sum(of)))
    }

    /// The goal pieces keep their labels, and the others are lettered in reading order.
    pub(super) fn puzzle(&self, mut position: Position) -> BlockPuzzle {
        let layout = &self.layout;
        position.compact_sort_by_key(|&place| layout.info(place).anchor);
        let labels = layout.puzzle.targets().iter().map(|target| target.label());
        let mut named = Vec::from_iter(self.goal.iter().zip(labels.clone()));
        let letters = ('A'..='Z').chain('a'..='z').chain('\u{4e00}'..);
        let mut letters = letters.filter(|&letter| labels.clone().all(|label| label != letter));
        let labelled = position.into_iter().filter_map(|place| {
            let own = named.iter().position(|(to, _)| layout.group(place).places.contains(to));
            let own = own.map(|at| named.remove(at).1).or(is_wall(layout, place).then_some('#'));
            Some((place, own.or_else(|| letters.next())?))
        });
        layout.drawn(labelled.collect())
    }
}

fn is_wall(layout: &Layout, place: Place) -> bool {
    layout.spot(place).0 == layout.kinds.len() - 1
}

/// Zobrist hashes of the places, each with its targets, and of the floor, on one image of the board.
fn hashes(layout: &Layout, symmetry: usize) -> Vec<u64> {
    let (puzzle, size) = (&layout.puzzle, layout.puzzle.size());
    let flip = |at, end, bit: usize| if symmetry & bit == 0 { at } else { end - 1 - at } as u64;
    let cell = |Cell { row, col }, floor: Floor| {
        let (row, col) = (flip(row, size.rows(), 1), flip(col, size.cols(), 2));
        hash(if symmetry & 4 == 0 { row << 16 | col } else { col << 16 | row }, floor as u64)
    };
    let cells = |place, floor| layout.cells(place).fold(0, |s, at| s ^ cell(size.cell(at), floor));
    let goal =
        |place| layout.group(place).targets.iter().map(|&to| hash(cells(to, Floor::Open), 0));
    let place = |place| match is_wall(layout, place) {
        true => cells(place, Floor::Open) ^ cells(place, Floor::Wall),
        false => hash(cells(place, Floor::Open), goal(place).fold(0, u64::wrapping_add)),
    };
    let board = size.cells().fold(0, |sum, at| sum ^ cell(at, puzzle.floor(at)));
    layout.all_places().map(place).chain([board ^ u64::from(puzzle.is_axis_locked())]).collect()
}
